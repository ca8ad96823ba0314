#include "interact/tools/adjustments.h"

enum { PUSH, TWIRL_RIGHT, TWIRL_LEFT };
enum { LEAST_SIZE = 4, GREATEST_SIZE = 2000 };

static const ScuChoice ways[] = {{N_("Push"), NULL, "push"},
                                 {N_("Twirl Right"), NULL, "twirl"},
                                 {N_("Twirl Left"), NULL, "twirl"},
                                 {N_("Pinch"), NULL, "pinch"},
                                 {N_("Expand"), NULL, "expand"},
                                 {N_("Reconstruct"), NULL, "reconstruct"},
                                 {0}};

/* How often a pen at rest goes on twirling or pinching. */
static const double REPEAT_SECONDS = 1.0 / 30;

typedef struct {
    int way;
    double radius, strength;
    GArray *samples; /* of ScuPenSample */
} Pass;

typedef struct {
    ScuCanvasTool tool;
    int way;
    double size, strength;
    GArray *passes;
    bool hovering, dragging;
    ScuPoint pointer;
} Liquify;

static json_object *describe_pass(const Pass *pass)
{
    json_object *points = json_object_new_array();
    for (guint i = 0; i < pass->samples->len; i++) {
        const ScuPenSample *sample = &g_array_index(pass->samples, ScuPenSample, i);
        json_object_array_add(
            points, scu_json_numbers((double[]){sample->x, sample->y, sample->pressure}, 3));
    }
    return scu_json_format("{'tool': %s, 'radius': %f, 'strength': %f, 'points': %p}",
                           ways[pass->way].value, pass->radius,
                           pass->way == TWIRL_LEFT ? -pass->strength : pass->strength, points);
}

static json_object *command(void *tool)
{
    Liquify *self = tool;
    if (self->passes->len == 0)
        return NULL;
    json_object *json = scu_adjustment_command(tool, "liquify"), *strokes = json_object_new_array();
    for (guint i = 0; i < self->passes->len; i++)
        json_object_array_add(strokes, describe_pass(&g_array_index(self->passes, Pass, i)));
    json_object_object_add(json, "strokes", strokes);
    return json;
}

static void reset(void *tool)
{
    Liquify *self = tool;
    self->dragging = false;
    g_array_set_size(self->passes, 0);
}

static void hover(void *tool, const ScuPointer *pointer)
{
    Liquify *self = tool;
    self->hovering = pointer != NULL;
    if (pointer)
        self->pointer = pointer->at;
    scu_editor_redraw_overlay(scu_panel_editor(tool));
}

static Pass *last_pass(const Liquify *self)
{
    return &g_array_index(self->passes, Pass, self->passes->len - 1);
}

static ScuPenSample last_sample(const Pass *pass)
{
    return g_array_index(pass->samples, ScuPenSample, pass->samples->len - 1);
}

static void add_sample(Liquify *self, ScuPenSample sample)
{
    g_array_append_val(last_pass(self)->samples, sample);
    scu_canvas_tool_update(self);
}

static void press(void *tool, const ScuPointer *pointer)
{
    Liquify *self = tool;
    Pass pass = {self->way, self->size / 2, self->strength,
                 g_array_new(false, false, sizeof(ScuPenSample))};
    g_array_append_val(self->passes, pass);
    self->dragging = true;
    add_sample(self, pointer->sample);
    hover(tool, pointer);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    const double least_step_in_radii = 0.04;
    Liquify *self = tool;
    hover(tool, pointer);
    if (!self->dragging)
        return;
    ScuPenSample last = last_sample(last_pass(self));
    if (point_distance((ScuPoint){last.x, last.y}, pointer->at) >
        least_step_in_radii * last_pass(self)->radius)
        add_sample(self, pointer->sample);
}

static void rest(void *tool, double time)
{
    Liquify *self = tool;
    if (!self->dragging)
        return;
    ScuPenSample again = last_sample(last_pass(self));
    if (last_pass(self)->way != PUSH && time - again.time > REPEAT_SECONDS) {
        again.time = time;
        add_sample(self, again);
    }
}

static void release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    ((Liquify *)tool)->dragging = false;
    scu_canvas_tool_update(tool);
}

static bool step_back(void *tool)
{
    Liquify *self = tool;
    if (self->passes->len == 0)
        return false;
    g_array_set_size(self->passes, self->passes->len - 1);
    release(tool, NULL);
    return true;
}

static void cancel(void *tool)
{
    if (((Liquify *)tool)->dragging)
        step_back(tool);
}

static void draw(void *tool, ScuOverlay *overlay)
{
    Liquify *self = tool;
    if (self->hovering)
        scu_overlay_circle(overlay, self->pointer, self->size / 2, SCU_LINE_SOLID);
}

static void clear_pass(void *pass)
{
    g_array_unref(((Pass *)pass)->samples);
}

static void init(void *tool)
{
    const double size_on_screen = 160;
    Liquify *self = tool;
    ScuViewport *viewport = scu_panel_viewport(tool);
    self->size = CLAMP(round(size_on_screen / scu_viewport_magnification(viewport)), LEAST_SIZE,
                       GREATEST_SIZE);
    self->strength = 0.7;
    self->passes = g_array_new(false, false, sizeof(Pass));
    g_array_set_clear_func(self->passes, clear_pass);
}

static void clear(void *tool)
{
    g_array_unref(((Liquify *)tool)->passes);
}

static const ScuControl controls[] = {
    {"way", SCU_CONTROL_DROP_DOWN, N_("Liquify"), .offset = offsetof(Liquify, way),
     .choices = ways},
    {"size", SCU_CONTROL_SLIDER, N_("Size"), .offset = offsetof(Liquify, size), .min = LEAST_SIZE,
     .max = GREATEST_SIZE, .unit = SCU_UNIT_WHOLE_PIXELS, .scale = SCU_SCALE_CUBIC},
    {"strength", SCU_CONTROL_SLIDER, N_("Strength"), .offset = offsetof(Liquify, strength),
     .setting = "liquify-strength", .max = 1, .unit = SCU_UNIT_PERCENT},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_liquify_tool = {
    {"liquify", N_("Liquify"), SCU_PLACE_TOOL, sizeof(Liquify), .controls = controls, .init = init,
     .clear = clear},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .rest = rest,
    .hover = hover,
    .draw = draw,
    .command = command,
    .reset = reset,
    .step_back = step_back,
};
