/* A gradient is five colours from dark to light. A preset sets them all, and a tap on one gives it
 * the kit's colour. */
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
    ScuCanvasTool tool;
    int preset;
    ScuColor colors[STOPS];
    double amount;
} GradientMap;

static json_object *command(void *tool)
{
    GradientMap *self = tool;
    if (self->amount == 0)
        return NULL;
    json_object *stops = json_object_new_array();
    for (int i = 0; i < STOPS; i++)
        json_object_array_add(
            stops, scu_json_format("[%f, %p]", i / (STOPS - 1.0), scu_json_color(self->colors[i])));
    json_object *json = scu_adjustment_command(tool, "adjust.gradient_map");
    scu_json_add(json, "{'stops': %p, 'amount': %f}", stops, self->amount);
    return json;
}

static void reset(void *tool)
{
    ((GradientMap *)tool)->amount = 0;
}

static void take_preset(void *tool)
{
    GradientMap *self = tool;
    for (int i = 0; i < STOPS; i++) {
        uint32_t rgb = preset_colors[self->preset][i];
        ScuColor color = {(rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, 1};
        self->colors[i] = scu_editor_color_from_srgb(scu_canvas_tool_editor(tool), color);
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
    ((GradientMap *)tool)->amount = 1;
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
        self->colors[control - stops] = scu_kit_color(scu_editor_kit(scu_canvas_tool_editor(tool)));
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
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_gradient_map_tool = {
    {"adjust-gradient-map", N_("Gradient Map"), SCU_PLACE_TOOL, sizeof(GradientMap),
     .controls = controls, .start = start, .changed = follow_control},
    .command = command,
    .reset = reset,
};
