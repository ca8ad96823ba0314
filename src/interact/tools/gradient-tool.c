#include "interact/core/messages.h"
#include "interact/tools/tools.h"

enum { TO_CLEAR, TO_SECOND_COLOR };

static const ScuChoice shapes[] = {
    {N_("Linear"), NULL, "linear"}, {N_("Radial"), NULL, "radial"}, {0}};
static const ScuChoice fades[] = {
    {N_("To Clear"), NULL, "clear"}, {N_("To Second Colour"), NULL, "second"}, {0}};

typedef struct {
    ScuCanvasTool tool;
    int shape, fade;
    double opacity;
    ScuPoint ends[2], before[2];
    int held;
} Gradient;

static bool is_laid(const Gradient *self)
{
    return point_distance(self->ends[0], self->ends[1]) >= 1;
}

static json_object *command(void *tool)
{
    Gradient *self = tool;
    ScuKit *kit = scu_editor_kit(scu_canvas_tool_editor(tool));
    if (!is_laid(self))
        return NULL;
    ScuColor first = scu_kit_color(kit), last = scu_kit_second_color(kit);
    if (self->fade == TO_CLEAR)
        last = (ScuColor){first.r, first.g, first.b, 0};
    return scu_json_format("{'op': 'fill.gradient', 'shape': %s, 'from': [%f, %f], 'to': [%f, %f], "
                           "'stops': [[0, %p], [1, %p]], 'opacity': %f}",
                           shapes[self->shape].value, self->ends[0].x, self->ends[0].y,
                           self->ends[1].x, self->ends[1].y, scu_json_color(first),
                           scu_json_color(last), self->opacity);
}

static void reset(void *tool)
{
    Gradient *self = tool;
    self->ends[1] = self->ends[0];
}

static int list_handles(void *tool, ScuPoint *handles)
{
    Gradient *self = tool;
    memcpy(handles, self->ends, sizeof self->ends);
    return is_laid(self) ? 2 : 0;
}

static void press(void *tool, const ScuPointer *pointer)
{
    Gradient *self = tool;
    self->held =
        scu_canvas_tool_find_handle(tool, self->ends, list_handles(tool, self->before), pointer);
    if (self->held < 0) {
        self->ends[0] = self->ends[1] = pointer->at;
        self->held = 1;
    }
}

static void drag(void *tool, const ScuPointer *pointer)
{
    Gradient *self = tool;
    self->ends[self->held] = pointer->held & SCU_HELD_SHIFT
                                 ? scu_snap_direction(self->ends[!self->held], pointer->at)
                                 : pointer->at;
    scu_canvas_tool_update(self);
}

static void cancel(void *tool)
{
    Gradient *self = tool;
    memcpy(self->ends, self->before, sizeof self->ends);
    scu_canvas_tool_update(self);
}

static void release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    if (!is_laid(tool))
        cancel(tool);
}

static void draw(void *tool, ScuOverlay *overlay)
{
    Gradient *self = tool;
    if (!is_laid(self))
        return;
    scu_overlay_lines(overlay, SCU_PATH_OPEN, self->ends, 2, SCU_LINE_SOLID);
    for (int i = 0; i < 2; i++)
        scu_overlay_handle(overlay, self->ends[i], SCU_HANDLE_PLAIN);
}

static void start(void *tool)
{
    ((Gradient *)tool)->opacity = 1;
    scu_show_notice(scu_canvas_tool_editor(tool), _("Drag across the canvas"));
}

static void follow_color(void *tool, G_GNUC_UNUSED ScuEvent event)
{
    scu_canvas_tool_update(tool);
}

static const ScuControl controls[] = {
    {"shape", SCU_CONTROL_CHOICE, N_("Shape"), .offset = offsetof(Gradient, shape),
     .setting = "gradient-shape", .choices = shapes},
    {"fade", SCU_CONTROL_CHOICE, N_("Colours"), .offset = offsetof(Gradient, fade),
     .setting = "gradient-fade", .choices = fades},
    {"opacity", SCU_CONTROL_SLIDER, N_("Opacity"), .offset = offsetof(Gradient, opacity), .max = 1,
     .unit = SCU_UNIT_PERCENT},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_gradient_tool = {
    {"gradient", N_("Gradient"), SCU_PLACE_TOOL, sizeof(Gradient), .controls = controls,
     .start = start, .events = SCU_EVENT_COLOR, .on_event = follow_color},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .draw = draw,
    .command = command,
    .reset = reset,
    .handles = list_handles,
};
