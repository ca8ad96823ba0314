/* Fills the area under a press with the kit's colour; sliding sets the threshold. */
#pragma once

#include "tools/tool.h"

StudioTool *studio_fill_tool_new(Studio *studio);
/* The same with no options bar, drawn as a drop of paint: for the colour dragged from its button.
 */
StudioTool *studio_color_drop_new(Studio *studio);
