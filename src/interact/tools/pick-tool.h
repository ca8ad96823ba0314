/* The eyedropper. In hand, it goes back to the brush once it has picked. */
#pragma once

#include "interact/core/tool.h"

extern const ScuCanvasToolClass scu_pick_tool;
