/* The eyedropper. In hand, it goes back to the brush once it has picked. */
#pragma once

#include "interact/core/tool.h"

extern const ScuCanvasToolClass scu_pick_tool;

/* Takes up the mean colour round a place on the canvas, once the engine has found it. */
void scu_pick_color(ScuEditor *editor, ScuPoint at, int radius, bool from_layer);
