/* Adjustments whose controls are simply their command's arguments, by name. Dragging sideways on
 * the canvas moves the first slider. */
#include "interact/core/slider.h"
#include "interact/tools/adjustments.h"

enum { MOST_SLIDERS = 3 };

typedef struct {
    ScuCanvasTool tool;
    double values[MOST_SLIDERS];
    bool flag;
    double pressed_x, value_at_press;
} Sliders;

typedef struct {
    const ScuCanvasToolClass *class;
    const char *op;
    int amounts; /* how many of the first sliders must all be 0 for it to do nothing */
} Adjustment;

static const Adjustment adjustments[] = {
    {&scu_hsb_tool, "adjust.hsb", 3},
    {&scu_blur_tool, "adjust.blur", 1},
    {&scu_motion_blur_tool, "adjust.motion_blur", 1},
    {&scu_sharpen_tool, "adjust.sharpen", 1},
    {&scu_noise_tool, "adjust.noise", 1},
};

static const Adjustment *adjustment_of(const Sliders *self)
{
    const Adjustment *adjustment = adjustments;
    while (&adjustment->class->panel != self->tool.panel.class)
        adjustment++;
    return adjustment;
}

static json_object *command(void *tool)
{
    Sliders *self = tool;
    const Adjustment *adjustment = adjustment_of(self);
    bool does_something = false;
    for (int i = 0; i < adjustment->amounts; i++)
        does_something |= self->values[i] != 0;
    if (!does_something)
        return NULL;
    json_object *json = scu_adjustment_command(tool, adjustment->op);
    const double *value = self->values;
    for (const ScuControl *control = self->tool.panel.controls; control->offset; control++)
        json_object_object_add(json, control->name,
                               control->type == SCU_CONTROL_SLIDER
                                   ? json_object_new_double(*value++)
                                   : json_object_new_boolean(self->flag));
    return json;
}

static void reset(void *tool)
{
    Sliders *self = tool;
    for (int i = 0; i < adjustment_of(self)->amounts; i++)
        self->values[i] = 0;
}

static void press(void *tool, const ScuPointer *pointer)
{
    Sliders *self = tool;
    self->pressed_x = pointer->widget.x;
    self->value_at_press = self->values[0];
}

static void set_first(Sliders *self, double value)
{
    if (value == self->values[0])
        return;
    self->values[0] = value;
    scu_canvas_tool_update(self);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    const double pixels_for_all = 900;
    Sliders *self = tool;
    const ScuControl *slider = self->tool.panel.controls;
    double position = scu_slider_position(slider, self->value_at_press) +
                      (pointer->widget.x - self->pressed_x) / pixels_for_all;
    set_first(self, scu_slider_value_at(slider, position, true));
}

static void cancel(void *tool)
{
    set_first(tool, ((Sliders *)tool)->value_at_press);
}

static const char *cursor(G_GNUC_UNUSED void *tool)
{
    return "ew-resize";
}

/* A radius or a size starts at one pixel, and a switch starts on. */
static void init(void *tool)
{
    Sliders *self = tool;
    self->flag = true;
    self->values[1] = self->tool.panel.controls[1].min > 0;
}

#define SLIDER(index, argument, title, least, most, ...)                                           \
    {                                                                                              \
        argument, SCU_CONTROL_SLIDER, title, .offset = offsetof(Sliders, values[index]),           \
                                             .min = (least), .max = (most), .unit = __VA_ARGS__    \
    }
#define ADJUSTMENT(name, title, ...)                                                               \
    {                                                                                              \
        {name,                                                                                     \
         title,                                                                                    \
         SCU_PLACE_TOOL,                                                                           \
         sizeof(Sliders),                                                                          \
         .controls = (const ScuControl[]){__VA_ARGS__, SCU_CANCEL_BUTTON, SCU_DONE_BUTTON, {0}},   \
         .init = init},                                                                            \
            .press = press, .drag = drag, .cancel = cancel, .cursor = cursor, .command = command,  \
            .reset = reset                                                                         \
    }

const ScuCanvasToolClass scu_hsb_tool =
    ADJUSTMENT("adjust-hsb", N_("Hue and Saturation"),
               SLIDER(0, "hue", N_("Hue"), -180, 180, SCU_UNIT_DEGREES),
               SLIDER(1, "saturation", N_("Saturation"), -1, 1, SCU_UNIT_PERCENT),
               SLIDER(2, "brightness", N_("Brightness"), -1, 1, SCU_UNIT_PERCENT));

const ScuCanvasToolClass scu_blur_tool =
    ADJUSTMENT("blur", N_("Gaussian Blur"),
               SLIDER(0, "sigma", N_("Radius"), 0, 500, SCU_UNIT_PIXELS, SCU_SCALE_CUBIC));

const ScuCanvasToolClass scu_motion_blur_tool =
    ADJUSTMENT("motion-blur", N_("Motion Blur"),
               SLIDER(0, "length", N_("Length"), 0, 2000, SCU_UNIT_PIXELS, SCU_SCALE_CUBIC),
               SLIDER(1, "angle", N_("Angle"), -90, 90, SCU_UNIT_DEGREES));

const ScuCanvasToolClass scu_sharpen_tool =
    ADJUSTMENT("sharpen", N_("Sharpen"), SLIDER(0, "amount", N_("Amount"), 0, 5, SCU_UNIT_PERCENT),
               SLIDER(1, "sigma", N_("Radius"), 0.3, 50, SCU_UNIT_PIXELS, SCU_SCALE_CUBIC));

const ScuCanvasToolClass scu_noise_tool =
    ADJUSTMENT("noise", N_("Noise"), SLIDER(0, "amount", N_("Amount"), 0, 1, SCU_UNIT_PERCENT),
               SLIDER(1, "size", N_("Size"), 1, 64, SCU_UNIT_WHOLE_PIXELS, SCU_SCALE_CUBIC),
               {"monochrome", SCU_CONTROL_TOGGLE, N_("Grey"), .offset = offsetof(Sliders, flag)});
