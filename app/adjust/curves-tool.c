#include "adjust/adjustments.h"

#include "tools/preview-tool.h"
#include "widgets/choice.h"
#include "widgets/controls.h"
#include "widgets/curve.h"

enum { CHANNELS = 4 };

static const StudioOption channels[] = {{N_("All"), NULL, "all"},
                                        {N_("Red"), NULL, "red"},
                                        {N_("Green"), NULL, "green"},
                                        {N_("Blue"), NULL, "blue"},
                                        {0}};

G_DECLARE_FINAL_TYPE(StudioCurvesTool, studio_curves_tool, STUDIO, CURVES_TOOL, StudioPreviewTool)

struct _StudioCurvesTool {
    StudioPreviewTool parent;
    StudioCurvePoints curves[CHANNELS]; /* with no points until they are touched */
    double histograms[CHANNELS][STUDIO_HISTOGRAM_BINS];
    GtkWidget *channel, *curve;
};

G_DEFINE_FINAL_TYPE(StudioCurvesTool, studio_curves_tool, studio_preview_tool_get_type())

static json_object *command(StudioPreviewTool *tool)
{
    StudioCurvesTool *self = STUDIO_CURVES_TOOL(tool);
    json_object *json = studio_json("{'op': 'adjust.curves'}");
    for (int i = 0; i < CHANNELS; i++) {
        if (self->curves[i].count > 0)
            json_object_object_add(
                json, channels[i].value,
                studio_json_points(self->curves[i].points, self->curves[i].count));
    }
    return json;
}

static void show_channel(StudioCurvesTool *self)
{
    int channel = studio_choice_index(self->channel);
    studio_curve_set_histogram(self->curve, self->histograms[channel]);
    studio_curve_set_points(self->curve, self->curves[channel].count > 0
                                             ? &self->curves[channel]
                                             : &(StudioCurvePoints){2, {{0, 0}, {1, 1}}});
}

static void curve_changed(StudioCurvesTool *self)
{
    self->curves[studio_choice_index(self->channel)] = *studio_curve_points(self->curve);
    studio_preview_tool_update(self);
}

static void histograms_known(void *owner, json_object *reply)
{
    StudioCurvesTool *self = owner;
    for (int i = 0; i < CHANNELS; i++)
        studio_json_read_numbers(json_object_object_get(reply, i ? channels[i].value : "luminance"),
                                 self->histograms[i], STUDIO_HISTOGRAM_BINS);
    studio_curve_set_histogram(self->curve, self->histograms[studio_choice_index(self->channel)]);
}

static void ask_for_histograms(StudioCurvesTool *self)
{
    Studio *studio = studio_preview_tool_studio(self);
    const ScuLayer *layer = studio_active_layer(studio);
    if (layer && scu_layer_kind(layer) == SCU_LAYER_PAINT)
        studio_engine_ask(studio->engine, studio_json("{'op': 'adjust.histogram'}"),
                          histograms_known, self);
}

static void reset(StudioPreviewTool *tool)
{
    StudioCurvesTool *self = STUDIO_CURVES_TOOL(tool);
    memset(self->curves, 0, sizeof self->curves);
    show_channel(self);
}

static void studio_curves_tool_class_init(StudioCurvesToolClass *class)
{
    STUDIO_PREVIEW_TOOL_CLASS(class)->command = command;
    STUDIO_PREVIEW_TOOL_CLASS(class)->reset = reset;
}

static void studio_curves_tool_init(StudioCurvesTool *self)
{
    self->curve = studio_curve_new(_("Curves"), STUDIO_CURVE_SMOOTH, 272, 190);
    studio_tool_add(self, self->curve);
    GtkWidget *side = studio_column(8);
    studio_tool_add(self, side);
    studio_add(side, studio_label(_("Curves"), "tool-title"));
    self->channel = studio_add(side, studio_choice_new(channels, 0));
    GtkWidget *hint = studio_add(
        side,
        studio_label(_("Tap to add a point. Drag one out of the box to remove it."), "quiet"));
    g_object_set(hint, "wrap", TRUE, "max-width-chars", 28, "yalign", 0.0, "vexpand", TRUE, NULL);
    studio_add(side, studio_tool_ending_new(true));
    gtk_widget_set_vexpand(GTK_WIDGET(self), FALSE);
    studio_watch(self->channel, "changed", show_channel, self);
    studio_watch(self->curve, "changed", curve_changed, self);
}

StudioTool *studio_curves_tool_new(Studio *studio)
{
    StudioCurvesTool *self = studio_preview_tool_new(studio_curves_tool_get_type(), studio);
    studio_watch(studio->engine, "changed", ask_for_histograms, self);
    ask_for_histograms(self);
    return STUDIO_TOOL(self);
}
