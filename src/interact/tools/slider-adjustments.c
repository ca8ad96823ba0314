/* Each control is named after its setting. Where there is a list of parts, such as channels, the
 * sliders are instead the numbers of the chosen part's setting. Dragging sideways on the canvas
 * moves the first slider. */
#include "interact/tools/slider-adjustments.h"

#include "base/fields.h"
#include "interact/core/slider.h"

enum { MOST_SLIDERS = 5 };

typedef struct {
    ScuAdjustmentTool base;
    json_object *settings;
    bool is_at_work;
    int part;
    double values[MOST_SLIDERS];
    bool flag;
    ScuColor color;
    double pressed_x, value_at_press;
} Sliders;

static const ScuSlidersClass *class_of(const Sliders *self)
{
    return (const ScuSlidersClass *)self->base.tool.panel.class;
}

/* --- Between the controls and the settings --- */

/* NULL if there are no parts, or the chosen one stands for the plain settings. */
static const char *part_name(const Sliders *self)
{
    const ScuControl *first = self->base.tool.panel.controls;
    return first->choices ? first->choices[self->part].value : NULL;
}

static size_t index_of(const ScuControl *slider)
{
    return (slider->offset - offsetof(Sliders, values)) / sizeof(double);
}

/* Gives how many sliders there are. */
static int read_controls(Sliders *self, const ScuControl *controls)
{
    int sliders = 0;
    for (const ScuControl *control = controls; control && control->name; control++) {
        sliders += read_controls(self, control->members);
        json_object *value = json_object_object_get(self->settings, control->name);
        if (control->type == SCU_CONTROL_SLIDER) {
            if (part_name(self))
                value = json_object_object_get(self->settings, part_name(self));
            if (json_object_is_type(value, json_type_array))
                value = json_object_array_get_idx(value, index_of(control));
            self->values[index_of(control)] = json_object_get_double(value);
            sliders++;
        } else if (control->type == SCU_CONTROL_TOGGLE) {
            self->flag = json_object_get_boolean(value);
        } else if (control->type == SCU_CONTROL_SWATCH) {
            scu_color_from_json(value, &self->color);
        }
    }
    return sliders;
}

static void refresh(void *tool)
{
    read_controls(tool, ((ScuPanel *)tool)->controls);
}

static void write_slider(Sliders *self, const ScuControl *slider)
{
    double value = self->values[index_of(slider)];
    int count = read_controls(self, self->base.tool.panel.controls);
    self->values[index_of(slider)] = value;
    json_object_object_add(self->settings, part_name(self) ?: slider->name,
                           part_name(self) && count > 1 ? scu_json_numbers(self->values, count)
                                                        : scu_json_number(value));
}

static void write_control(void *tool, const ScuControl *control)
{
    Sliders *self = tool;
    if (control->type == SCU_CONTROL_SLIDER)
        write_slider(self, control);
    else if (control->type == SCU_CONTROL_TOGGLE)
        json_object_object_add(self->settings, control->name, json_object_new_boolean(self->flag));
    else if (control->type == SCU_CONTROL_SWATCH)
        json_object_object_add(self->settings, control->name,
                               scu_json_color(scu_kit_color(scu_panel_kit(tool))));
    else if (control->type == SCU_CONTROL_BUTTON)
        json_object_object_del(self->settings, control->name + strlen("no-"));
    else
        return;
    self->is_at_work = true;
    if (class_of(self)->mend)
        class_of(self)->mend(self->settings);
    refresh(tool);
}

static json_object *command(void *tool)
{
    Sliders *self = tool;
    const char *amount = class_of(self)->amount;
    if (!self->is_at_work || (amount && scu_json_get_number(self->settings, amount) == 0))
        return NULL;
    /* The engine's thread must have a copy of its own. */
    json_object *copy = NULL;
    json_object_deep_copy(self->settings, &copy, NULL);
    return scu_adjustment_tool_command(tool, copy);
}

static void reset(void *tool)
{
    Sliders *self = tool;
    const char *start = class_of(self)->start;
    json_object_put(self->settings);
    self->settings = start ? json_tokener_parse(start) : scu_adjustment_tool_settings(tool);
    self->is_at_work = false;
    refresh(tool);
}

static void start(void *tool)
{
    Sliders *self = tool;
    scu_adjustment_tool_start(tool, class_of(self)->kind);
    reset(tool);
    self->is_at_work = class_of(self)->acts_at_once;
    if (self->is_at_work)
        scu_canvas_tool_update(tool);
}

static void start_at_midtones(void *tool)
{
    ((Sliders *)tool)->part = 1;
}

static void clear(void *tool)
{
    json_object_put(((Sliders *)tool)->settings);
    scu_adjustment_tool_clear(tool);
}

/* --- On the canvas --- */

/* NULL if it has none. */
static const ScuControl *first_slider(const Sliders *self)
{
    const ScuControl *control = self->base.tool.panel.controls;
    while (control->name && control->type != SCU_CONTROL_SLIDER)
        control++;
    return control->name ? control : NULL;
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
    write_control(self, first_slider(self));
    scu_canvas_tool_update(self);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    const double pixels_for_all = 900;
    Sliders *self = tool;
    const ScuControl *slider = first_slider(self);
    if (!slider)
        return;
    double position = scu_slider_position(slider, self->value_at_press) +
                      (pointer->widget.x - self->pressed_x) / pixels_for_all;
    set_first(self, scu_slider_value_at(slider, position, true));
}

static void cancel(void *tool)
{
    set_first(tool, ((Sliders *)tool)->value_at_press);
}

static const char *cursor(void *tool)
{
    return first_slider(tool) ? "ew-resize" : "default";
}

/* --- The table --- */

#define SLIDER(index, setting, title, least, most, ...)                                            \
    {                                                                                              \
        setting, SCU_CONTROL_SLIDER, title, .offset = offsetof(Sliders, values[index]),            \
                                            .min = (least), .max = (most), .unit = __VA_ARGS__     \
    }
#define SHARE(index, setting, title) SLIDER(index, setting, title, 0, 1, SCU_UNIT_PERCENT)
#define SIGNED(index, setting, title) SLIDER(index, setting, title, -1, 1, SCU_UNIT_PERCENT)
#define TOGGLE(setting, title)                                                                     \
    {                                                                                              \
        setting, SCU_CONTROL_TOGGLE, title, .offset = offsetof(Sliders, flag)                      \
    }
#define SWATCH(setting)                                                                            \
    {                                                                                              \
        setting, SCU_CONTROL_SWATCH, N_("Give It the Present Colour"),                             \
            .offset = offsetof(Sliders, color)                                                     \
    }
#define PARTS(title, list)                                                                         \
    {                                                                                              \
        "range", SCU_CONTROL_DROP_DOWN, title, .offset = offsetof(Sliders, part),                  \
                                               .choices = (list)                                   \
    }
#define TOOL(name, first, ...)                                                                     \
    {                                                                                              \
        {name,                                                                                     \
         NULL,                                                                                     \
         SCU_PLACE_TOOL,                                                                           \
         sizeof(Sliders),                                                                          \
         .controls =                                                                               \
             (const ScuControl[]){                                                                 \
                 __VA_ARGS__, SCU_PAINT_ON_BUTTON, SCU_CANCEL_BUTTON, SCU_DONE_BUTTON, {0}},       \
         .init = (first),                                                                          \
         .start = start,                                                                           \
         .clear = clear,                                                                           \
         .events = SCU_EVENT_DOCUMENT,                                                             \
         .on_event = scu_adjustment_tool_follow,                                                   \
         .refresh = refresh,                                                                       \
         .changed = write_control},                                                                \
            .press = press, .drag = drag, .cancel = cancel, .cursor = cursor, .command = command,  \
            .reset = reset                                                                         \
    }

/* clang-format off */
#define HUES                                                                                       \
    {N_("Reds"), NULL, "reds"}, {N_("Yellows"), NULL, "yellows"}, {N_("Greens"), NULL, "greens"},  \
    {N_("Cyans"), NULL, "cyans"}, {N_("Blues"), NULL, "blues"}, {N_("Magentas"), NULL, "magentas"}
/* clang-format on */

const ScuChoice scu_tone_channels[] = {{N_("All"), NULL, "all"},
                                       {N_("Red"), NULL, "red"},
                                       {N_("Green"), NULL, "green"},
                                       {N_("Blue"), NULL, "blue"},
                                       {0}};
static const ScuChoice hues[] = {HUES, {0}};
static const ScuChoice all_and_hues[] = {{N_("All")}, HUES, {0}};
static const ScuChoice colors[] = {HUES,
                                   {N_("Whites"), NULL, "whites"},
                                   {N_("Neutrals"), NULL, "neutrals"},
                                   {N_("Blacks"), NULL, "blacks"},
                                   {0}};
static const ScuChoice tones[] = {{N_("Shadows"), NULL, "shadows"},
                                  {N_("Midtones"), NULL, "midtones"},
                                  {N_("Highlights"), NULL, "highlights"},
                                  {0}};

static const double LEAST_SPAN = 2.0 / UINT8_MAX;

static void keep_levels_apart(json_object *settings)
{
    for (const ScuChoice *channel = scu_tone_channels; channel->title; channel++) {
        double levels[5];
        if (!scu_json_read_numbers(json_object_object_get(settings, channel->value), levels, 5) ||
            levels[0] < levels[1])
            continue;
        levels[1] = fmax(levels[1], LEAST_SPAN);
        levels[0] = levels[1] - LEAST_SPAN;
        json_object_object_add(settings, channel->value, scu_json_numbers(levels, 5));
    }
}

static void keep_black_below_white(json_object *settings)
{
    double white = fmax(scu_json_get_number(settings, "white"), LEAST_SPAN);
    scu_json_add(settings, "{'white': %f, 'black': %f}", white,
                 fmin(scu_json_get_number(settings, "black"), white - LEAST_SPAN));
}

/* With no saturation, colorizing would give only grey. */
static void give_colorize_a_color(json_object *settings)
{
    if (scu_json_get_bool(settings, "colorize") && scu_json_get_number(settings, "saturation") <= 0)
        scu_json_add(settings, "{'saturation': 0.25}");
}

const ScuSlidersClass scu_brightness_contrast_tool = {
    TOOL("adjust-brightness", NULL,
         SLIDER(0, "brightness", N_("Brightness"), -1.5, 1.5, SCU_UNIT_PERCENT),
         SLIDER(1, "contrast", N_("Contrast"), -0.5, 1, SCU_UNIT_PERCENT)),
    "brightness_contrast"};

static const ScuControl output_levels[] = {
    SHARE(3, "black-out", N_("Black")), SHARE(4, "white-out", N_("White")), {0}};

const ScuSlidersClass scu_levels_tool = {
    TOOL("adjust-levels", NULL, PARTS(N_("Channel"), scu_tone_channels),
         SHARE(0, "black", N_("Black")),
         SLIDER(2, "gamma", N_("Midtones"), 0.1, 9.99, SCU_UNIT_NONE, SCU_SCALE_LOGARITHMIC),
         SHARE(1, "white", N_("White")),
         {"output", SCU_CONTROL_MENU, N_("Output"), .members = output_levels}),
    "levels", .mend = keep_levels_apart};

const ScuSlidersClass scu_exposure_tool = {
    TOOL("adjust-exposure", NULL, SLIDER(0, "exposure", N_("Exposure"), -5, 5, SCU_UNIT_NONE),
         SLIDER(1, "offset", N_("Offset"), -0.5, 0.5, SCU_UNIT_PERCENT),
         SLIDER(2, "gamma", N_("Gamma"), 0.1, 9.99, SCU_UNIT_NONE, SCU_SCALE_LOGARITHMIC)),
    "exposure"};

const ScuSlidersClass scu_vibrance_tool = {TOOL("adjust-vibrance", NULL,
                                                SIGNED(0, "vibrance", N_("Vibrance")),
                                                SIGNED(1, "saturation", N_("Saturation"))),
                                           "vibrance"};

const ScuSlidersClass scu_hue_saturation_tool = {
    TOOL("adjust-hue", NULL, PARTS(N_("Colours"), all_and_hues),
         SLIDER(0, "hue", N_("Hue"), -180, 180, SCU_UNIT_DEGREES),
         SIGNED(1, "saturation", N_("Saturation")), SIGNED(2, "lightness", N_("Lightness")),
         TOGGLE("colorize", N_("Colourize"))),
    "hue_saturation", .mend = give_colorize_a_color};

const ScuSlidersClass scu_hsb_tool = {
    TOOL("adjust-hsb", NULL, SLIDER(0, "hue", N_("Hue"), -180, 180, SCU_UNIT_DEGREES),
         SIGNED(1, "saturation", N_("Saturation")), SIGNED(2, "brightness", N_("Brightness"))),
    "hsb"};

const ScuSlidersClass scu_balance_tool = {
    TOOL("adjust-balance", start_at_midtones, PARTS(N_("Tones"), tones),
         SIGNED(0, "cyan-red", N_("Cyan–Red")), SIGNED(1, "magenta-green", N_("Magenta–Green")),
         SIGNED(2, "yellow-blue", N_("Yellow–Blue")),
         TOGGLE("keep_luminosity", N_("Keep Lightness"))),
    "balance"};

const ScuSlidersClass scu_black_white_tool = {
    TOOL("adjust-black-white", NULL, PARTS(N_("Colours"), hues),
         SLIDER(0, "lightness", N_("Lightness"), -2, 3, SCU_UNIT_PERCENT), SWATCH("tint"),
         {"no-tint", SCU_CONTROL_BUTTON, N_("No Tint")}),
    "black_white", .acts_at_once = true};

const ScuSlidersClass scu_photo_filter_tool = {
    TOOL("adjust-photo-filter", NULL, SWATCH("color"), SHARE(0, "density", N_("Density")),
         TOGGLE("keep_luminosity", N_("Keep Lightness"))),
    "photo_filter", .acts_at_once = true};

#define WEIGHT(index, name, title) SLIDER(index, name, title, -2, 2, SCU_UNIT_PERCENT)

static const ScuControl more_mixing[] = {
    WEIGHT(3, "constant", N_("Constant")), TOGGLE("monochrome", N_("Grey")), {0}};

const ScuSlidersClass scu_channel_mixer_tool = {
    TOOL("adjust-channel-mixer", NULL, PARTS(N_("Channel"), scu_tone_channels + 1),
         WEIGHT(0, "from-red", N_("Red")), WEIGHT(1, "from-green", N_("Green")),
         WEIGHT(2, "from-blue", N_("Blue")),
         {"more", SCU_CONTROL_MENU, N_("More"), "more", .members = more_mixing}),
    "channel_mixer"};

static const ScuControl more_inks[] = {
    SIGNED(3, "black", N_("Black")), TOGGLE("absolute", N_("Absolute")), {0}};

const ScuSlidersClass scu_selective_color_tool = {
    TOOL("adjust-selective-color", NULL, PARTS(N_("Colours"), colors),
         SIGNED(0, "cyan", N_("Cyan")), SIGNED(1, "magenta", N_("Magenta")),
         SIGNED(2, "yellow", N_("Yellow")),
         {"more", SCU_CONTROL_MENU, N_("More"), "more", .members = more_inks}),
    "selective_color"};

const ScuSlidersClass scu_posterize_tool = {
    TOOL("adjust-posterize", NULL,
         SLIDER(0, "levels", N_("Levels"), 2, 255, SCU_UNIT_COUNT, SCU_SCALE_LOGARITHMIC)),
    "posterize", .acts_at_once = true};

const ScuSlidersClass scu_threshold_tool = {
    TOOL("adjust-threshold", NULL, SHARE(0, "level", N_("Level"))), "threshold",
    .acts_at_once = true};

const ScuSlidersClass scu_solid_tool = {TOOL("solid-fill", NULL, SWATCH("color")), "solid"};

const ScuSlidersClass scu_pattern_tool = {
    TOOL("pattern-fill", NULL,
         SLIDER(0, "scale", N_("Scale"), 0.1, 10, SCU_UNIT_PERCENT, SCU_SCALE_LOGARITHMIC),
         SLIDER(1, "angle", N_("Angle"), -180, 180, SCU_UNIT_DEGREES)),
    "pattern"};

#define PIXELS(index, setting, title, least, most)                                                 \
    SLIDER(index, setting, title, least, most, SCU_UNIT_PIXELS, SCU_SCALE_CUBIC)

const ScuSlidersClass scu_blur_tool = {TOOL("blur", NULL, PIXELS(0, "sigma", N_("Radius"), 0, 500)),
                                       "blur", "{}", "sigma"};

const ScuSlidersClass scu_motion_blur_tool = {
    TOOL("motion-blur", NULL, PIXELS(0, "length", N_("Length"), 0, 2000),
         SLIDER(1, "angle", N_("Angle"), -90, 90, SCU_UNIT_DEGREES)),
    "motion_blur", "{}", "length"};

const ScuSlidersClass scu_sharpen_tool = {
    TOOL("sharpen", NULL, SLIDER(0, "amount", N_("Amount"), 0, 5, SCU_UNIT_PERCENT),
         PIXELS(1, "sigma", N_("Radius"), 0.3, 50)),
    "sharpen", "{'sigma': 1}", "amount"};

const ScuSlidersClass scu_noise_tool = {
    TOOL("noise", NULL, SHARE(0, "amount", N_("Amount")),
         SLIDER(1, "size", N_("Size"), 1, 64, SCU_UNIT_WHOLE_PIXELS, SCU_SCALE_CUBIC),
         TOGGLE("monochrome", N_("Grey"))),
    "noise", "{'size': 1, 'monochrome': true}", "amount"};

const ScuSlidersClass scu_bloom_tool = {
    TOOL("bloom", NULL, SLIDER(0, "amount", N_("Amount"), 0, 4, SCU_UNIT_PERCENT),
         PIXELS(1, "sigma", N_("Radius"), 1, 300), SHARE(2, "threshold", N_("Threshold"))),
    "bloom", "{'sigma': 20, 'threshold': 0.7}", "amount"};

const ScuSlidersClass scu_aberration_tool = {
    TOOL("chromatic-aberration", NULL, PIXELS(0, "distance", N_("Distance"), 0, 200)),
    "chromatic_aberration", "{}", "distance"};

const ScuSlidersClass scu_lightness_to_alpha_tool = {
    TOOL("lightness-to-alpha", NULL, SHARE(0, "white", N_("Paper")), SHARE(1, "black", N_("Ink")),
         SWATCH("color"), {"no-color", SCU_CONTROL_BUTTON, N_("Own Colours")}),
    "lightness_to_alpha", "{'white': 1}", .acts_at_once = true, .mend = keep_black_below_white};
