/* Makes selections: freehand, by corners, as a rectangle or an ellipse, or with the magic wand.
 * Shift adds, Alt takes away, and both intersect. */
#pragma once

#include "tools/tool.h"

StudioTool *studio_select_tool_new(Studio *studio);
