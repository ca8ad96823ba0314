/* The eyedropper: a ring round the pointer shows the colour under it above the one before. */
#pragma once

#include "tools/tool.h"

StudioTool *studio_pick_tool_new(Studio *studio);
/* The same with its options on show, for when it is taken up as a tool of its own. */
StudioTool *studio_pick_tool_with_options_new(Studio *studio);
