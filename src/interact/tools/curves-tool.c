#include "interact/core/curve.h"
#include "interact/tools/adjustments.h"

enum { CHANNELS = 4 };

static const ScuPoint identity[] = {{0, 0}, {1, 1}};

typedef struct {
    ScuAdjustmentTool base;
    int channel;
    ScuCurveEditor curves[CHANNELS];
    double histograms[CHANNELS][SCU_HISTOGRAM_BINS];
} Curves;

static bool is_identity(const ScuCurveEditor *curve)
{
    return curve->count == 2 && point_distance(curve->points[0], identity[0]) == 0 &&
           point_distance(curve->points[1], identity[1]) == 0;
}

static json_object *command(void *tool)
{
    Curves *self = tool;
    g_autoptr(json_object) settings = scu_adjustment_tool_settings(tool);
    bool does_something = self->base.layer;
    for (int i = 0; i < CHANNELS; i++) {
        const ScuCurveEditor *curve = &self->curves[i];
        json_object_object_del(settings, scu_tone_channels[i].value);
        if (is_identity(curve))
            continue;
        json_object_object_add(settings, scu_tone_channels[i].value,
                               scu_json_points(curve->points, curve->count));
        does_something = true;
    }
    return does_something ? scu_adjustment_tool_command(tool, g_steal_pointer(&settings)) : NULL;
}

static void reset(void *tool)
{
    Curves *self = tool;
    g_autoptr(json_object) settings = scu_adjustment_tool_settings(tool);
    bool is_natural = g_strcmp0(scu_json_get_text(settings, "spline"), "natural") == 0;
    for (int i = 0; i < CHANNELS; i++) {
        ScuCurveEditor *curve = &self->curves[i];
        *curve = (ScuCurveEditor){is_natural ? SCU_CURVE_NATURAL : SCU_CURVE_SMOOTH,
                                  .histogram = self->histograms[i]};
        json_object *list = json_object_object_get(settings, scu_tone_channels[i].value);
        for (double pair[2];
             curve->count < scu_json_length(list) &&
             scu_json_read_numbers(json_object_array_get_idx(list, curve->count), pair, 2);)
            curve->points[curve->count++] = (ScuPoint){pair[0], pair[1]};
        if (curve->count == 0)
            scu_curve_editor_set(curve, identity, G_N_ELEMENTS(identity));
    }
}

static void init(void *tool)
{
    scu_adjustment_tool_start(tool, "curves");
    reset(tool);
}

static void take_histograms(void *tool, json_object *reply)
{
    Curves *self = tool;
    for (int i = 0; i < CHANNELS; i++)
        scu_json_read_numbers(
            json_object_object_get(reply, i ? scu_tone_channels[i].value : "luminance"),
            self->histograms[i], SCU_HISTOGRAM_BINS);
    scu_panel_changed(tool);
}

static void ask_for_histograms(void *tool)
{
    ScuEditor *editor = scu_panel_editor(tool);
    if (scu_editor_document(editor))
        scu_editor_query(editor, scu_adjustment_command(tool, "adjust.histogram"), take_histograms,
                         tool);
}

static void on_event(void *tool, ScuEvent event)
{
    ask_for_histograms(tool);
    scu_adjustment_tool_follow(tool, event);
}

static void point_at_channel(void *tool, ScuControl *curve)
{
    curve->offset += ((Curves *)tool)->channel * sizeof(ScuCurveEditor);
}

static const ScuControl controls[] = {
    {"curve", SCU_CONTROL_CURVE, N_("Curves"), .offset = offsetof(Curves, curves),
     .adapt = point_at_channel},
    {"channel", SCU_CONTROL_CHOICE, N_("Channel"), .offset = offsetof(Curves, channel),
     .choices = scu_tone_channels},
    {"hint", SCU_CONTROL_LABEL, N_("Tap to add a point. Drag one out of the box to remove it.")},
    SCU_PAINT_ON_BUTTON,
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_curves_tool = {
    {"adjust-curves", N_("Curves"), SCU_PLACE_TOOL, sizeof(Curves), .controls = controls,
     .init = init, .clear = scu_adjustment_tool_clear, .start = ask_for_histograms,
     .events = SCU_EVENT_DOCUMENT | SCU_EVENT_CHOSEN, .on_event = on_event},
    .command = command,
    .reset = reset,
};
