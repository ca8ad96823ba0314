/* Paints, through the kit's brush, what lies under a source that can be dragged about. */
#pragma once

#include "tools/tool.h"

StudioTool *studio_clone_tool_new(Studio *studio);
