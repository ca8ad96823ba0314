#include "interact/core/messages.h"
#include "interact/tools/adjustments.h"
#include "interact/tools/tools.h"

enum { TO_CLEAR, TO_SECOND_COLOR };

static const ScuChoice shapes[] = {
    {N_("Linear"), NULL, "linear"},       {N_("Radial"), NULL, "radial"},
    {N_("Reflected"), NULL, "reflected"}, {N_("Angle"), NULL, "angle"},
    {N_("Diamond"), NULL, "diamond"},     {0}};
static const ScuChoice fades[] = {
    {N_("To Clear"), NULL, "clear"}, {N_("To Second Colour"), NULL, "second"}, {0}};

typedef struct {
    ScuAdjustmentTool base;
    int shape, fade;
    double opacity;
    ScuPoint ends[2], before[2];
    int held;
    bool has_new_colors; /* or else a fill layer keeps its own */
} Gradient;

static bool is_laid(const Gradient *self)
{
    return point_distance(self->ends[0], self->ends[1]) >= 1;
}

static json_object *command(void *tool)
{
    Gradient *self = tool;
    ScuKit *kit = scu_panel_kit(tool);
    if (!is_laid(self))
        return NULL;
    ScuColor first = scu_kit_color(kit), last = scu_kit_second_color(kit);
    if (self->fade == TO_CLEAR)
        last = (ScuColor){first.r, first.g, first.b, 0};
    json_object *json =
        self->base.layer ? scu_adjustment_tool_settings(tool)
                         : scu_json_format("{'op': 'fill.gradient', 'opacity': %f}", self->opacity);
    scu_json_add(json, "{'shape': %s, 'from': %p, 'to': %p}", shapes[self->shape].value,
                 scu_json_numbers((double[]){self->ends[0].x, self->ends[0].y}, 2),
                 scu_json_numbers((double[]){self->ends[1].x, self->ends[1].y}, 2));
    if (!self->base.layer || self->has_new_colors)
        scu_json_add(json, "{'stops': [[0, %p], [1, %p]]}", scu_json_color(first),
                     scu_json_color(last));
    return self->base.layer ? scu_adjustment_tool_command(tool, json) : json;
}

static void reset(void *tool)
{
    Gradient *self = tool;
    json_object *settings = self->base.settings;
    self->ends[1] = self->ends[0];
    self->has_new_colors = false;
    for (int i = 0; i < 2; i++) {
        double end[2];
        if (scu_json_read_numbers(json_object_object_get(settings, i ? "to" : "from"), end, 2))
            self->ends[i] = (ScuPoint){end[0], end[1]};
    }
    for (int i = 0; shapes[i].title; i++) {
        if (g_strcmp0(shapes[i].value, scu_json_get_text(settings, "shape")) == 0)
            self->shape = i;
    }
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
    scu_adjustment_tool_start(tool, "gradient");
    reset(tool);
    scu_show_notice(scu_panel_editor(tool), _("Drag across the canvas"));
}

static void take_colors(void *tool)
{
    ((Gradient *)tool)->has_new_colors = true;
}

static void on_event(void *tool, ScuEvent event)
{
    if (event == SCU_EVENT_COLOR) {
        take_colors(tool);
        scu_canvas_tool_update(tool);
    } else {
        scu_adjustment_tool_follow(tool, event);
    }
}

static bool lays_paint(void *tool)
{
    return !((Gradient *)tool)->base.layer;
}

static const ScuControl controls[] = {
    {"shape", SCU_CONTROL_DROP_DOWN, N_("Shape"), .offset = offsetof(Gradient, shape),
     .setting = "gradient-shape", .choices = shapes},
    {"fade", SCU_CONTROL_CHOICE, N_("Colours"), .offset = offsetof(Gradient, fade),
     .setting = "gradient-fade", .choices = fades, .changed = take_colors},
    {"opacity", SCU_CONTROL_SLIDER, N_("Opacity"), .offset = offsetof(Gradient, opacity), .max = 1,
     .unit = SCU_UNIT_PERCENT, .visible = lays_paint},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_gradient_tool = {
    {"gradient", N_("Gradient"), SCU_PLACE_TOOL, sizeof(Gradient), .controls = controls,
     .start = start, .clear = scu_adjustment_tool_clear,
     .events = SCU_EVENT_COLOR | SCU_EVENT_DOCUMENT, .on_event = on_event},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .draw = draw,
    .command = command,
    .reset = reset,
    .handles = list_handles,
};
