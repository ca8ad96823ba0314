/* The arguments that the commands for print share. */
#pragma once

#include "command/command.h"

/* A new reference to the "profile" argument, a name or a file; or NULL if it is left out. */
bool scu_call_profile(const ScuCall *call, const ScuDocument *document, GBytes **profile,
                      GError **error);
/* Whether an export asks for other colours or another size than the painting's. */
bool scu_call_changes_picture(const ScuCall *call);
