/* The tools that change the colours or the shape of paint, each with a live preview. */
#pragma once

#include "tools/tool.h"

/* One whose arguments are all sliders. Dragging sideways on the canvas moves the first. */
StudioTool *studio_slider_adjustment_new(Studio *studio, const char *op);
StudioTool *studio_balance_tool_new(Studio *studio);
StudioTool *studio_curves_tool_new(Studio *studio);
StudioTool *studio_gradient_map_tool_new(Studio *studio);
StudioTool *studio_liquify_tool_new(Studio *studio);
