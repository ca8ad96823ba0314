/* Lays a gradient of the kit's colour between two handles. */
#pragma once

#include "tools/tool.h"

StudioTool *studio_gradient_tool_new(Studio *studio);
