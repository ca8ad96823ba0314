/* See scu_session_protect_live_layers(). */
#pragma once

#include "command/command.h"

/* The session does this for every SCU_COMMAND_EDIT. A command that commits for itself calls it. */
bool scu_call_check_live_layers(const ScuCall *call, const ScuDocument *draft, GError **error);
