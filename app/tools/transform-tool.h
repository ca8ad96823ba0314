/* Moves, scales, turns, distorts and warps the selection or the chosen layers. However long it is
 * adjusted, the paint is resampled once, when the tool commits. */
#pragma once

#include "tools/tool.h"

StudioTool *studio_transform_tool_new(Studio *studio);
