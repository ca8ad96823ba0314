/* The wheel and the touchpad move the view. */
#pragma once

#include "interact/core/editor.h"

void scu_scroll_view(ScuEditor *editor, const ScuScroll *scroll);
