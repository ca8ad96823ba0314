/* Sets text in the kit's colour, which becomes a new layer. A drag on the canvas places it. */
#pragma once

#include "tools/tool.h"

StudioTool *studio_text_tool_new(Studio *studio);
