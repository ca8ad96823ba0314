#include "interact/core/curve.h"
#include "interact/tools/adjustments.h"

enum { CHANNELS = 4 };

static const ScuChoice channels[] = {{N_("All"), NULL, "all"},
                                     {N_("Red"), NULL, "red"},
                                     {N_("Green"), NULL, "green"},
                                     {N_("Blue"), NULL, "blue"},
                                     {0}};

static const ScuPoint identity[] = {{0, 0}, {1, 1}};

typedef struct {
    ScuCanvasTool tool;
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
    json_object *json = NULL;
    for (int i = 0; i < CHANNELS; i++) {
        if (is_identity(&self->curves[i]))
            continue;
        json = json ? json : scu_adjustment_command(tool, "adjust.curves");
        json_object_object_add(json, channels[i].value,
                               scu_json_points(self->curves[i].points, self->curves[i].count));
    }
    return json;
}

static void reset(void *tool)
{
    Curves *self = tool;
    for (int i = 0; i < CHANNELS; i++) {
        self->curves[i] = (ScuCurveEditor){SCU_CURVE_SMOOTH, .histogram = self->histograms[i]};
        scu_curve_editor_set(&self->curves[i], identity, G_N_ELEMENTS(identity));
    }
}

static void take_histograms(void *tool, json_object *reply)
{
    Curves *self = tool;
    for (int i = 0; i < CHANNELS; i++)
        scu_json_read_numbers(json_object_object_get(reply, i ? channels[i].value : "luminance"),
                              self->histograms[i], SCU_HISTOGRAM_BINS);
    scu_panel_changed(tool);
}

static void ask_for_histograms(void *tool)
{
    ScuEditor *editor = scu_canvas_tool_editor(tool);
    if (scu_editor_document(editor))
        scu_editor_query(editor, scu_adjustment_command(tool, "adjust.histogram"), take_histograms,
                         tool);
}

static void on_event(void *tool, G_GNUC_UNUSED ScuEvent event)
{
    ask_for_histograms(tool);
}

static void point_at_channel(void *tool, ScuControl *curve)
{
    curve->offset += ((Curves *)tool)->channel * sizeof(ScuCurveEditor);
}

static const ScuControl controls[] = {
    {"curve", SCU_CONTROL_CURVE, N_("Curves"), .offset = offsetof(Curves, curves),
     .adapt = point_at_channel},
    {"channel", SCU_CONTROL_CHOICE, N_("Channel"), .offset = offsetof(Curves, channel),
     .choices = channels},
    {"hint", SCU_CONTROL_LABEL, N_("Tap to add a point. Drag one out of the box to remove it.")},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_curves_tool = {
    {"adjust-curves", N_("Curves"), SCU_PLACE_TOOL, sizeof(Curves), .controls = controls,
     .init = reset, .start = ask_for_histograms, .events = SCU_EVENT_DOCUMENT | SCU_EVENT_CHOSEN,
     .on_event = on_event},
    .command = command,
    .reset = reset,
};
