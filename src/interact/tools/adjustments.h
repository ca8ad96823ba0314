/* The tools that change the colours or the shape of paint, each with a live preview. */
#pragma once

#include "interact/core/tool.h"

extern const ScuCanvasToolClass scu_hsb_tool, scu_blur_tool, scu_motion_blur_tool, scu_sharpen_tool,
    scu_noise_tool, scu_balance_tool, scu_curves_tool, scu_gradient_map_tool, scu_liquify_tool;

/* A new command that acts on all the chosen layers, and on all that is in a chosen group. */
json_object *scu_adjustment_command(void *tool, const char *op);
