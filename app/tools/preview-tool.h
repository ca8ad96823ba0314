/* A tool whose whole effect is one command, which is previewed until the tool commits it. */
#pragma once

#include "tools/tool.h"

G_DECLARE_DERIVABLE_TYPE(StudioPreviewTool, studio_preview_tool, STUDIO, PREVIEW_TOOL, StudioTool)

struct _StudioPreviewToolClass {
    StudioToolClass parent;
    /* A new command for how things stand, or NULL if it would do nothing. */
    json_object *(*command)(StudioPreviewTool *tool);
    /* Optional: goes back to doing nothing, after a commit or a discard. */
    void (*reset)(StudioPreviewTool *tool);
};

/* Makes an object of a derived type. */
void *studio_preview_tool_new(GType type, Studio *studio);
Studio *studio_preview_tool_studio(void *tool);
/* Call it whenever the command has changed. */
void studio_preview_tool_update(void *tool);
/* Adds a control to the options bar, and updates on its "changed". Gives the control back. */
GtkWidget *studio_preview_tool_add(void *tool, GtkWidget *control);
