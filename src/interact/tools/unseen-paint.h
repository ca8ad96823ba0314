/* Notices that say why paint on the active layer does not show. */
#pragma once

#include "interact/core/editor.h"

void scu_warn_if_layer_is_hidden(ScuEditor *editor);

/* Whether the active layer is in a comic panel, and a point is outside that. */
bool scu_misses_own_panel(ScuEditor *editor, ScuPoint at);
/* The same, for a point that is also within another panel. */
bool scu_is_in_other_panel(ScuEditor *editor, ScuPoint at);
/* Names the panel that the active layer is in, if there is one. */
void scu_warn_of_missed_panel(ScuEditor *editor);
