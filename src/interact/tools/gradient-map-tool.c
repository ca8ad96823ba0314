/* A gradient is five colours from dark to light. A preset sets them all, and a tap on one gives it
 * the kit's colour. */
#include "compose/ramps.h"
#include "interact/tools/adjustments.h"

enum { STOPS = 5 };

static const ScuChoice presets[] = {
    {N_("Dusk")}, {N_("Sepia")}, {N_("Ember")},           {N_("Sea")},
    {N_("Moss")}, {N_("Neon")},  {N_("Black and White")}, {0}};
static const uint32_t preset_colors[][STOPS] = {
    {0x14102b, 0x4a2a63, 0xb0507a, 0xf2a07b, 0xfff1d0},
    {0x1c120b, 0x4f3520, 0x8f6b45, 0xcfb088, 0xfbf3e1},
    {0x0d0508, 0x6b1016, 0xd6451b, 0xfbaa34, 0xfffbe0},
    {0x041421, 0x0b4661, 0x1d8a99, 0x86d3c4, 0xf4fff6},
    {0x10160f, 0x2f4a2b, 0x6b8443, 0xc2c47c, 0xfbf8df},
    {0x0b0324, 0x4b14b8, 0xe0249a, 0x36d9f2, 0xf2ffff},
    {0x000000, 0x404040, 0x808080, 0xbfbfbf, 0xffffff},
};

typedef struct {
    ScuAdjustmentTool base;
    int preset;
    ScuColor colors[STOPS];
    double amount;
    bool has_new_colors; /* or else a layer keeps its own stops, which may be any number */
} GradientMap;

static json_object *command(void *tool)
{
    GradientMap *self = tool;
    if (self->amount == 0 && !self->base.layer)
        return NULL;
    json_object *settings = scu_adjustment_tool_settings(tool);
    if (self->amount != scu_json_get_number(settings, "amount"))
        scu_json_add(settings, "{'amount': %f}", self->amount);
    if (self->base.layer && !self->has_new_colors)
        return scu_adjustment_tool_command(tool, settings);
    json_object *stops = json_object_new_array();
    for (int i = 0; i < STOPS; i++)
        json_object_array_add(
            stops, scu_json_format("[%f, %p]", i / (STOPS - 1.0), scu_json_color(self->colors[i])));
    json_object_object_add(settings, "stops", stops);
    return scu_adjustment_tool_command(tool, settings);
}

static ScuColor color_at(const ScuStop *stops, int count, double position)
{
    int next = 0;
    while (next + 1 < count && stops[next].position < position)
        next++;
    ScuStop from = stops[MAX(next - 1, 0)], to = stops[next];
    double share =
        fmin(fmax((position - from.position) / fmax(to.position - from.position, 1e-9), 0), 1);
    ScuColor a = from.color, b = to.color;
    return (ScuColor){a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share,
                      a.b + (b.b - a.b) * share, 1};
}

static void reset(void *tool)
{
    GradientMap *self = tool;
    json_object *settings = self->base.settings;
    self->amount = scu_json_get_number(settings, "amount");
    self->has_new_colors = false;
    ScuStop own[SCU_MAX_STOPS];
    int count = scu_stops_from_json(json_object_object_get(settings, "stops"), "stops", own, NULL);
    for (int i = 0; count > 0 && i < STOPS; i++)
        self->colors[i] = color_at(own, count, i / (STOPS - 1.0));
}

static void take_preset(void *tool)
{
    GradientMap *self = tool;
    for (int i = 0; i < STOPS; i++) {
        uint32_t rgb = preset_colors[self->preset][i];
        ScuColor color = {(rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, 1};
        self->colors[i] = scu_editor_color_from_srgb(scu_panel_editor(tool), color);
    }
}

static void reverse(void *tool)
{
    GradientMap *self = tool;
    for (int i = 0; i < STOPS / 2; i++) {
        ScuColor color = self->colors[i];
        self->colors[i] = self->colors[STOPS - 1 - i];
        self->colors[STOPS - 1 - i] = color;
    }
}

static void start(void *tool)
{
    GradientMap *self = tool;
    scu_adjustment_tool_start(tool, "gradient_map");
    if (self->base.layer) {
        self->preset = G_N_ELEMENTS(preset_colors) - 1;
        reset(tool);
        return;
    }
    self->amount = 1;
    take_preset(tool);
    scu_canvas_tool_update(tool);
}

#define STOP(index)                                                                                \
    {                                                                                              \
        "stop-" #index, SCU_CONTROL_SWATCH, N_("Give It the Present Colour"),                      \
            .offset = offsetof(GradientMap, colors[index])                                         \
    }

static const ScuControl stops[] = {
    STOP(0), STOP(1), STOP(2),
    STOP(3), STOP(4), {"reverse", SCU_CONTROL_BUTTON, N_("Reverse"), "swap", .changed = reverse},
    {0},
};

static void follow_control(void *tool, const ScuControl *control)
{
    GradientMap *self = tool;
    if (control->type == SCU_CONTROL_SWATCH)
        self->colors[control - stops] = scu_kit_color(scu_panel_kit(tool));
    self->has_new_colors |= control->type != SCU_CONTROL_SLIDER;
    /* New colours would not show at no amount. */
    if (control->type != SCU_CONTROL_SLIDER && self->amount == 0)
        self->amount = 1;
}

static const ScuControl controls[] = {
    {"preset", SCU_CONTROL_DROP_DOWN, N_("Gradient"), .offset = offsetof(GradientMap, preset),
     .choices = presets, .changed = take_preset},
    {"stops", SCU_CONTROL_GROUP, .members = stops},
    {"amount", SCU_CONTROL_SLIDER, N_("Amount"), .offset = offsetof(GradientMap, amount), .max = 1,
     .unit = SCU_UNIT_PERCENT},
    SCU_PAINT_ON_BUTTON,
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_gradient_map_tool = {
    {"adjust-gradient-map", N_("Gradient Map"), SCU_PLACE_TOOL, sizeof(GradientMap),
     .controls = controls, .start = start, .clear = scu_adjustment_tool_clear,
     .events = SCU_EVENT_DOCUMENT, .on_event = scu_adjustment_tool_follow,
     .changed = follow_control},
    .command = command,
    .reset = reset,
};
