/* Paints, smudges or erases with the kit's brush. Holding at the end of a stroke snaps it to a
 * shape, whose handles can then be moved; a press with Shift draws a line from the last stroke. */
#pragma once

#include "tools/tool.h"

G_DECLARE_DERIVABLE_TYPE(StudioPaintTool, studio_paint_tool, STUDIO, PAINT_TOOL, StudioTool)

struct _StudioPaintToolClass {
    StudioToolClass parent;
    /* Optional: changes a stroke that is about to begin. */
    void (*prepare)(StudioPaintTool *tool, ScuStrokeOptions *options, const StudioPointer *pointer);
};

StudioTool *studio_paint_tool_new(Studio *studio);
/* For a derived tool, once it is made. */
void studio_paint_tool_set_studio(StudioPaintTool *self, Studio *studio);
