#pragma once

#include <scumble/session.h>

/* Replaces the session's painting with one that has that document, no history and no file. */
void scu_session_start_from(ScuSession *session, const ScuDocument *document);
