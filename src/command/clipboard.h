/* What the clipboard's commands share with others. */
#pragma once

#include "command/command.h"
#include "formats/image.h"

/* What `copy` would take from a layer, in a painting that has a selection. */
ScuImage *scu_call_take_selected(const ScuCall *call, ScuLayerId layer, GError **error);
