#include "tools/clone-tool.h"

#include "tools/overlay.h"
#include "tools/paint-tool.h"
#include "widgets/controls.h"

enum { SOURCE_RADIUS = 24 };

G_DECLARE_FINAL_TYPE(StudioCloneTool, studio_clone_tool, STUDIO, CLONE_TOOL, StudioPaintTool)

struct _StudioCloneTool {
    StudioPaintTool parent;
    Studio *studio;
    ScuPoint source;
    ScuPoint offset; /* from the pen to the source */
    ScuPoint shown;  /* where the source is drawn: it follows the pen through a stroke */
    bool has_offset, moving_source;
    GtkWidget *aligned;
};

G_DEFINE_FINAL_TYPE(StudioCloneTool, studio_clone_tool, studio_paint_tool_get_type())

static StudioToolClass *painting(void)
{
    return studio_clone_tool_parent_class;
}

static bool is_aligned(StudioCloneTool *self)
{
    return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->aligned));
}

static void prepare(StudioPaintTool *tool, ScuStrokeOptions *options, const StudioPointer *pointer)
{
    StudioCloneTool *self = STUDIO_CLONE_TOOL(tool);
    if (pointer->device == STUDIO_PEN_ERASER)
        return;
    options->tool = SCU_TOOL_CLONE;
    options->clone_x = (int)lrint(self->offset.x);
    options->clone_y = (int)lrint(self->offset.y);
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioCloneTool *self = STUDIO_CLONE_TOOL(tool);
    self->moving_source = studio_distance(studio_view_to_widget(self->studio->view, self->source),
                                          pointer->widget) <= SOURCE_RADIUS;
    if (self->moving_source || !self->has_offset || !is_aligned(self))
        self->offset = (ScuPoint){self->source.x - pointer->at.x, self->source.y - pointer->at.y};
    self->has_offset = !self->moving_source;
    if (!self->moving_source)
        painting()->press(tool, pointer);
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    StudioCloneTool *self = STUDIO_CLONE_TOOL(tool);
    self->shown = (ScuPoint){pointer->at.x + self->offset.x, pointer->at.y + self->offset.y};
    painting()->drag(tool, pointer);
}

static void release(StudioTool *tool, const StudioPointer *pointer)
{
    StudioCloneTool *self = STUDIO_CLONE_TOOL(tool);
    if (self->moving_source || is_aligned(self))
        self->source = self->shown;
    self->shown = self->source;
    painting()->release(tool, pointer);
}

static void cancel(StudioTool *tool)
{
    STUDIO_CLONE_TOOL(tool)->shown = STUDIO_CLONE_TOOL(tool)->source;
    painting()->cancel(tool);
}

static int list_handles(StudioTool *tool, ScuPoint *handles)
{
    handles[0] = STUDIO_CLONE_TOOL(tool)->shown;
    return 1;
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    StudioCloneTool *self = STUDIO_CLONE_TOOL(tool);
    StudioView *view = self->studio->view;
    studio_trace_circle(cr, view, self->shown, SOURCE_RADIUS / studio_view_magnification(view));
    studio_draw_dashes(cr);
    studio_draw_handle(cr, view, self->shown, STUDIO_HANDLE_SMALL);
    painting()->draw(tool, cr);
}

static void studio_clone_tool_class_init(StudioCloneToolClass *class)
{
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->release = release;
    tool_class->cancel = cancel;
    tool_class->draw = draw;
    tool_class->handles = list_handles;
    STUDIO_PAINT_TOOL_CLASS(class)->prepare = prepare;
}

static void studio_clone_tool_init(StudioCloneTool *self)
{
    studio_tool_add_title(self, _("Clone"));
    studio_tool_add(self, studio_label(_("Drag the ring over what to copy, then paint."), "quiet"));
    self->aligned = studio_text_toggle(_("Aligned"));
    gtk_widget_set_tooltip_text(self->aligned, _("Each stroke carries on the same copy"));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->aligned), TRUE);
    studio_tool_add(self, self->aligned);
    studio_tool_add(self, studio_text_button(_("Brush")));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(gtk_widget_get_last_child(GTK_WIDGET(self))),
                                   "studio.brushes");
    studio_tool_add_ending(self, false);
}

StudioTool *studio_clone_tool_new(Studio *studio)
{
    StudioCloneTool *self = g_object_new(studio_clone_tool_get_type(), NULL);
    self->studio = studio;
    self->source = self->shown =
        studio_view_to_canvas(studio->view, studio_view_middle(studio->view));
    studio_paint_tool_set_studio(STUDIO_PAINT_TOOL(self), studio);
    studio_kit_set_mode(studio->kit, STUDIO_PAINT);
    return STUDIO_TOOL(self);
}
