/* The eyedropper: a ring round the pointer shows the colour under it above the one before. */
#pragma once

#include "tools/tool.h"

StudioTool *studio_pick_tool_new(Studio *studio);
