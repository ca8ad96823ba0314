/* Work that was in an open tool when its painting was last saved. */
#pragma once

#include "command/command.h"

/* For a session whose painting has just been opened: does that work as one undo step, and gives its
 * command's name, which the caller frees. NULL if there was none, or with a note if it failed. */
char *scu_session_recover(ScuSession *session, GPtrArray *notes, ScuProgress *progress);

/* A new reference to what an editing command makes of a document. It can reach no file. */
ScuDocument *scu_edit_in_isolation(const ScuDocument *document, json_object *command,
                                   ScuProgress *progress, GError **error);
