/* The canvas's own size and shape, and the aids that are laid out on it. */
#pragma once

#include "tools/tool.h"

/* Crops, extends and straightens the canvas with a box. */
StudioTool *studio_crop_tool_new(Studio *studio);
/* Asks for a new size, resolution and profile for the whole painting. */
void studio_ask_to_resize(Studio *studio);
/* Chooses a grid or a perspective, and drags its handles. */
StudioTool *studio_guides_tool_new(Studio *studio);
/* Chooses a symmetry for strokes, and drags its centre and angle. */
StudioTool *studio_symmetry_tool_new(Studio *studio);
