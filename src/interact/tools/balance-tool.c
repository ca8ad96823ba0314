#include "interact/tools/adjustments.h"

enum { SHADOWS, MIDTONES, HIGHLIGHTS, RANGES, AXES = 3 };

static const ScuChoice ranges[] = {{N_("Shadows"), NULL, "shadows"},
                                   {N_("Midtones"), NULL, "midtones"},
                                   {N_("Highlights"), NULL, "highlights"},
                                   {0}};

typedef struct {
    ScuCanvasTool tool;
    int range;
    double shifts[RANGES][AXES];
    bool keeps_lightness;
} Balance;

static json_object *command(void *tool)
{
    Balance *self = tool;
    g_autoptr(json_object) json = scu_adjustment_command(tool, "adjust.balance");
    bool does_something = false;
    for (int range = 0; range < RANGES; range++) {
        json_object_object_add(json, ranges[range].value,
                               scu_json_numbers(self->shifts[range], AXES));
        for (int axis = 0; axis < AXES; axis++)
            does_something |= self->shifts[range][axis] != 0;
    }
    scu_json_add(json, "{'keep_luminosity': %i}", self->keeps_lightness);
    return does_something ? g_steal_pointer(&json) : NULL;
}

static void reset(void *tool)
{
    Balance *self = tool;
    memset(self->shifts, 0, sizeof self->shifts);
}

static void init(void *tool)
{
    Balance *self = tool;
    self->range = MIDTONES;
    self->keeps_lightness = true;
}

/* The same three sliders serve whichever tones are chosen. */
static void point_at_range(void *tool, ScuControl *slider)
{
    Balance *self = tool;
    slider->offset += self->range * sizeof self->shifts[0];
}

#define AXIS_SLIDER(axis, name, title)                                                             \
    {                                                                                              \
        name, SCU_CONTROL_SLIDER, title, .offset = offsetof(Balance, shifts[0][axis]), .min = -1,  \
                                         .max = 1, .unit = SCU_UNIT_PERCENT,                       \
                                         .adapt = point_at_range                                   \
    }

static const ScuControl controls[] = {
    {"range", SCU_CONTROL_DROP_DOWN, N_("Tones"), .offset = offsetof(Balance, range),
     .choices = ranges},
    AXIS_SLIDER(0, "cyan-red", N_("Cyan–Red")),
    AXIS_SLIDER(1, "magenta-green", N_("Magenta–Green")),
    AXIS_SLIDER(2, "yellow-blue", N_("Yellow–Blue")),
    {"keep-lightness", SCU_CONTROL_TOGGLE, N_("Keep Lightness"),
     .offset = offsetof(Balance, keeps_lightness)},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_balance_tool = {
    {"adjust-balance", NULL, SCU_PLACE_TOOL, sizeof(Balance), .controls = controls, .init = init},
    .command = command,
    .reset = reset,
};
