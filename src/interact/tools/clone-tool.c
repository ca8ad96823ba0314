#include "interact/tools/paint-tool.h"
#include "interact/tools/tools.h"

enum { SOURCE_RADIUS = 24 };

typedef struct {
    ScuPaintTool paint;
    ScuPoint source;
    ScuPoint offset; /* from the pen to the source */
    ScuPoint shown;  /* where the source is drawn: it follows the pen through a stroke */
    bool aligned, has_offset, moving_source;
} Clone;

static void prepare(void *tool, ScuStrokeOptions *options, const ScuPointer *pointer)
{
    Clone *self = tool;
    if (pointer->device == SCU_PEN_ERASER)
        return;
    options->tool = SCU_TOOL_CLONE;
    options->clone_x = (int)lrint(self->offset.x);
    options->clone_y = (int)lrint(self->offset.y);
}

static void press(void *tool, const ScuPointer *pointer)
{
    Clone *self = tool;
    self->moving_source =
        point_distance(scu_viewport_to_widget(scu_panel_viewport(tool), self->source),
                       pointer->widget) <= SOURCE_RADIUS;
    if (self->moving_source || !self->has_offset || !self->aligned)
        self->offset = point_sub(self->source, pointer->at);
    self->has_offset = !self->moving_source;
    if (self->moving_source)
        self->paint.handle = -1;
    else
        scu_paint_tool.press(tool, pointer);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    Clone *self = tool;
    self->shown = point_add(pointer->at, self->offset);
    scu_paint_tool.drag(tool, pointer);
}

static void release(void *tool, const ScuPointer *pointer)
{
    Clone *self = tool;
    if (self->moving_source || self->aligned)
        self->source = self->shown;
    self->shown = self->source;
    scu_paint_tool.release(tool, pointer);
}

static void cancel(void *tool)
{
    Clone *self = tool;
    self->shown = self->source;
    scu_paint_tool.cancel(tool);
}

static int list_handles(void *tool, ScuPoint *handles)
{
    handles[0] = ((Clone *)tool)->shown;
    return 1;
}

static void draw(void *tool, ScuOverlay *overlay)
{
    Clone *self = tool;
    scu_overlay_circle(overlay, self->shown, SOURCE_RADIUS / scu_panel_magnification(tool),
                       SCU_LINE_DASHED);
    scu_overlay_handle(overlay, self->shown, SCU_HANDLE_SMALL);
    scu_paint_tool.draw(tool, overlay);
}

static void init(void *tool)
{
    Clone *self = tool;
    self->paint.prepare = prepare;
    self->aligned = true;
    self->source = self->shown = scu_viewport_to_canvas(
        scu_panel_viewport(tool), scu_viewport_middle(scu_panel_viewport(tool)));
    scu_kit_set_mode(scu_panel_kit(tool), SCU_MODE_PAINT);
}

/* --- As the brush does --- */

static void rest(void *tool, double time)
{
    scu_paint_tool.rest(tool, time);
}

static void hover(void *tool, const ScuPointer *pointer)
{
    scu_paint_tool.hover(tool, pointer);
}

static const char *cursor(void *tool)
{
    return scu_paint_tool.cursor(tool);
}

static void on_event(void *tool, ScuEvent event)
{
    scu_paint_tool.panel.on_event(tool, event);
}

static void clear(void *tool)
{
    scu_paint_tool.panel.clear(tool);
}

static const ScuControl controls[] = {
    {"hint", SCU_CONTROL_LABEL, N_("Drag the ring over what to copy, then paint.")},
    {"aligned", SCU_CONTROL_TOGGLE, N_("Aligned"),
     .help = N_("Each stroke carries on the same copy"), .offset = offsetof(Clone, aligned)},
    {"brushes", SCU_CONTROL_ACTION, N_("Brush"), .labeled = true},
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_clone_tool = {
    {"clone", N_("Clone"), SCU_PLACE_TOOL, sizeof(Clone), .controls = controls, .init = init,
     .clear = clear, .events = SCU_EVENT_DOCUMENT | SCU_EVENT_BRUSH, .on_event = on_event},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .rest = rest,
    .hover = hover,
    .cursor = cursor,
    .draw = draw,
    .handles = list_handles,
    .paints = true,
};
