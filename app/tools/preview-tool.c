#include "tools/preview-tool.h"

typedef struct {
    Studio *studio;
    bool previewing;
} StudioPreviewToolPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(StudioPreviewTool, studio_preview_tool, studio_tool_get_type())

Studio *studio_preview_tool_studio(void *tool)
{
    StudioPreviewToolPrivate *self = studio_preview_tool_get_instance_private(tool);
    return self->studio;
}

void studio_preview_tool_update(void *tool)
{
    StudioPreviewToolPrivate *self = studio_preview_tool_get_instance_private(tool);
    json_object *command = STUDIO_PREVIEW_TOOL_GET_CLASS(tool)->command(tool);
    if (command)
        studio_engine_preview(self->studio->engine, command);
    else if (self->previewing)
        studio_engine_end_preview(self->studio->engine);
    self->previewing = command != NULL;
    studio_redraw_overlay(self->studio);
}

GtkWidget *studio_preview_tool_add(void *tool, GtkWidget *control)
{
    studio_tool_add(tool, control);
    studio_watch(control, "changed", studio_preview_tool_update, tool);
    return control;
}

static bool finish(StudioTool *tool, bool keep)
{
    StudioPreviewTool *preview_tool = STUDIO_PREVIEW_TOOL(tool);
    StudioPreviewToolPrivate *self = studio_preview_tool_get_instance_private(preview_tool);
    StudioPreviewToolClass *class = STUDIO_PREVIEW_TOOL_GET_CLASS(tool);
    if (!self->previewing)
        return false;
    self->previewing = false;
    json_object *command = keep ? class->command(preview_tool) : NULL;
    if (command)
        studio_engine_run(self->studio->engine, command);
    else
        studio_engine_end_preview(self->studio->engine);
    if (class->reset)
        class->reset(preview_tool);
    studio_redraw_overlay(self->studio);
    return true;
}

static void commit(StudioTool *tool)
{
    finish(tool, true);
}

static bool discard(StudioTool *tool)
{
    return finish(tool, false);
}

static void studio_preview_tool_class_init(StudioPreviewToolClass *class)
{
    STUDIO_TOOL_CLASS(class)->commit = commit;
    STUDIO_TOOL_CLASS(class)->discard = discard;
}

static void studio_preview_tool_init(G_GNUC_UNUSED StudioPreviewTool *self)
{
}

void *studio_preview_tool_new(GType type, Studio *studio)
{
    void *tool = g_object_new(type, NULL);
    StudioPreviewToolPrivate *self = studio_preview_tool_get_instance_private(tool);
    self->studio = studio;
    return tool;
}
