/* The drags that move the view. */
#pragma once

#include "interact/core/tool.h"

extern const ScuCanvasToolClass scu_pan_tool, scu_zoom_tool, scu_rotate_tool;
