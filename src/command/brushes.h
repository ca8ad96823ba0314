#pragma once

#include "command/command.h"

#include <scumble/brush.h>

/* scu_brush_find(), within the folders that the session may read. */
ScuBrush *scu_session_find_brush(const ScuSession *session, const char *name, GError **error);
