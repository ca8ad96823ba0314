#include "tools/gradient-tool.h"

#include "tools/overlay.h"
#include "tools/preview-tool.h"
#include "widgets/choice.h"
#include "widgets/slider.h"

G_DECLARE_FINAL_TYPE(StudioGradientTool, studio_gradient_tool, STUDIO, GRADIENT_TOOL,
                     StudioPreviewTool)

struct _StudioGradientTool {
    StudioPreviewTool parent;
    ScuPoint ends[2], before[2];
    int held;
    GtkWidget *shape, *fade, *opacity;
};

G_DEFINE_FINAL_TYPE(StudioGradientTool, studio_gradient_tool, studio_preview_tool_get_type())

static bool is_laid(const StudioGradientTool *self)
{
    return studio_distance(self->ends[0], self->ends[1]) >= 1;
}

static json_object *command(StudioPreviewTool *tool)
{
    StudioGradientTool *self = STUDIO_GRADIENT_TOOL(tool);
    StudioKit *kit = studio_preview_tool_studio(self)->kit;
    if (!is_laid(self))
        return NULL;
    ScuColor first = studio_kit_color(kit), last = studio_kit_second_color(kit);
    if (studio_choice_index(self->fade) == 0)
        last = (ScuColor){first.r, first.g, first.b, 0};
    return studio_json("{'op': 'fill.gradient', 'shape': %s, 'from': [%f, %f], 'to': [%f, %f], "
                       "'stops': [[0, %p], [1, %p]], 'opacity': %f}",
                       studio_choice_value(self->shape), self->ends[0].x, self->ends[0].y,
                       self->ends[1].x, self->ends[1].y, studio_json_color(first),
                       studio_json_color(last), studio_slider_value(self->opacity));
}

static void reset(StudioPreviewTool *tool)
{
    STUDIO_GRADIENT_TOOL(tool)->ends[1] = STUDIO_GRADIENT_TOOL(tool)->ends[0];
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioGradientTool *self = STUDIO_GRADIENT_TOOL(tool);
    memcpy(self->before, self->ends, sizeof self->ends);
    self->held = studio_find_handle(studio_preview_tool_studio(self)->view, self->ends,
                                    is_laid(self) ? 2 : 0, pointer);
    if (self->held < 0) {
        self->ends[0] = self->ends[1] = pointer->at;
        self->held = 1;
    }
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    StudioGradientTool *self = STUDIO_GRADIENT_TOOL(tool);
    self->ends[self->held] = pointer->keys & GDK_SHIFT_MASK
                                 ? studio_snap_direction(self->ends[!self->held], pointer->at)
                                 : pointer->at;
    studio_preview_tool_update(self);
}

static void cancel(StudioTool *tool)
{
    StudioGradientTool *self = STUDIO_GRADIENT_TOOL(tool);
    memcpy(self->ends, self->before, sizeof self->ends);
    studio_preview_tool_update(self);
}

static void release(StudioTool *tool, G_GNUC_UNUSED const StudioPointer *pointer)
{
    if (!is_laid(STUDIO_GRADIENT_TOOL(tool)))
        cancel(tool);
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    StudioGradientTool *self = STUDIO_GRADIENT_TOOL(tool);
    StudioView *view = studio_preview_tool_studio(self)->view;
    if (!is_laid(self))
        return;
    studio_trace(cr, view, self->ends, 2, false);
    studio_draw_outline(cr);
    for (int i = 0; i < 2; i++)
        studio_draw_handle(cr, view, self->ends[i], STUDIO_HANDLE_PLAIN);
}

static void studio_gradient_tool_class_init(StudioGradientToolClass *class)
{
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->release = release;
    tool_class->cancel = cancel;
    tool_class->draw = draw;
    STUDIO_PREVIEW_TOOL_CLASS(class)->command = command;
    STUDIO_PREVIEW_TOOL_CLASS(class)->reset = reset;
}

static void studio_gradient_tool_init(StudioGradientTool *self)
{
    static const StudioOption shapes[] = {
        {N_("Linear"), NULL, "linear"}, {N_("Radial"), NULL, "radial"}, {0}};
    static const StudioOption fades[] = {{N_("To Clear")}, {N_("To Second Colour")}, {0}};
    studio_tool_add_title(self, _("Gradient"));
    self->shape = studio_preview_tool_add(self, studio_choice_new(shapes, 0));
    self->fade = studio_preview_tool_add(self, studio_choice_new(fades, 0));
    self->opacity = studio_preview_tool_add(
        self, studio_slider_new(&(StudioSliderSpec){_("Opacity"), 0, 1, 1, STUDIO_PERCENT}));
    studio_tool_add_ending(self, true);
}

StudioTool *studio_gradient_tool_new(Studio *studio)
{
    StudioTool *tool = studio_preview_tool_new(studio_gradient_tool_get_type(), studio);
    studio_watch(studio->kit, "color-changed", studio_preview_tool_update, tool);
    studio_notice(studio, _("Drag across the canvas"));
    return tool;
}
