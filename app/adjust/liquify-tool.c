#include "adjust/adjustments.h"

#include "tools/overlay.h"
#include "tools/preview-tool.h"
#include "widgets/controls.h"
#include "widgets/slider.h"

static const char *const way_titles[] = {N_("Push"),  N_("Twirl Right"), N_("Twirl Left"),
                                         N_("Pinch"), N_("Expand"),      N_("Reconstruct"),
                                         NULL};
static const struct {
    const char *tool;
    double sign;
} ways[] = {{"push", 1},  {"twirl", 1},  {"twirl", -1},
            {"pinch", 1}, {"expand", 1}, {"reconstruct", 1}};

/* How often a pen at rest goes on twirling or pinching. */
static const double REPEAT_SECONDS = 1.0 / 30;

typedef struct {
    guint way;
    double radius, strength;
    GArray *samples; /* of ScuPenSample */
} Pass;

G_DECLARE_FINAL_TYPE(StudioLiquifyTool, studio_liquify_tool, STUDIO, LIQUIFY_TOOL,
                     StudioPreviewTool)

struct _StudioLiquifyTool {
    StudioPreviewTool parent;
    GArray *passes;
    bool hovering, stale;
    ScuPoint pointer;
    GtkWidget *way, *size, *strength;
};

G_DEFINE_FINAL_TYPE(StudioLiquifyTool, studio_liquify_tool, studio_preview_tool_get_type())

static void clear_pass(void *pass)
{
    g_array_unref(((Pass *)pass)->samples);
}

static json_object *describe_pass(const Pass *pass)
{
    json_object *json = studio_json("{'tool': %s, 'radius': %f, 'strength': %f, 'points': []}",
                                    ways[pass->way].tool, pass->radius, pass->strength);
    for (guint i = 0; i < pass->samples->len; i++) {
        const ScuPenSample *sample = &g_array_index(pass->samples, ScuPenSample, i);
        json_object_array_add(
            json_object_object_get(json, "points"),
            studio_json_numbers((double[]){sample->x, sample->y, sample->pressure}, 3));
    }
    return json;
}

static json_object *command(StudioPreviewTool *tool)
{
    StudioLiquifyTool *self = STUDIO_LIQUIFY_TOOL(tool);
    if (self->passes->len == 0)
        return NULL;
    json_object *json = studio_json("{'op': 'liquify', 'strokes': []}");
    for (guint i = 0; i < self->passes->len; i++)
        json_object_array_add(json_object_object_get(json, "strokes"),
                              describe_pass(&g_array_index(self->passes, Pass, i)));
    return json;
}

static void reset(StudioPreviewTool *tool)
{
    g_array_set_size(STUDIO_LIQUIFY_TOOL(tool)->passes, 0);
}

static void hover(StudioTool *tool, const StudioPointer *pointer)
{
    StudioLiquifyTool *self = STUDIO_LIQUIFY_TOOL(tool);
    self->hovering = pointer != NULL;
    if (pointer)
        self->pointer = pointer->at;
    studio_redraw_overlay(studio_preview_tool_studio(self));
}

static Pass *last_pass(StudioLiquifyTool *self)
{
    return &g_array_index(self->passes, Pass, self->passes->len - 1);
}

static ScuPenSample last_sample(const Pass *pass)
{
    return g_array_index(pass->samples, ScuPenSample, pass->samples->len - 1);
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioLiquifyTool *self = STUDIO_LIQUIFY_TOOL(tool);
    guint way = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->way));
    Pass pass = {way, studio_slider_value(self->size) / 2,
                 ways[way].sign * studio_slider_value(self->strength),
                 g_array_new(FALSE, FALSE, sizeof(ScuPenSample))};
    g_array_append_vals(pass.samples, &pointer->sample, 1);
    g_array_append_val(self->passes, pass);
    self->stale = true;
    hover(tool, pointer);
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    const double least_step_in_radii = 0.04;
    StudioLiquifyTool *self = STUDIO_LIQUIFY_TOOL(tool);
    Pass *pass = last_pass(self);
    ScuPenSample last = last_sample(pass);
    if (studio_distance((ScuPoint){last.x, last.y}, pointer->at) >
        least_step_in_radii * pass->radius) {
        g_array_append_vals(pass->samples, &pointer->sample, 1);
        self->stale = true;
    }
    hover(tool, pointer);
}

/* The command holds every pass, so it is written once a frame, not once a sample. */
static void rest(StudioTool *tool, double time)
{
    StudioLiquifyTool *self = STUDIO_LIQUIFY_TOOL(tool);
    Pass *pass = last_pass(self);
    ScuPenSample again = last_sample(pass);
    if (pass->way > 0 && time - again.time > REPEAT_SECONDS) {
        again.time = time;
        g_array_append_val(pass->samples, again);
        self->stale = true;
    }
    if (self->stale)
        studio_preview_tool_update(self);
    self->stale = false;
}

static void release(StudioTool *tool, G_GNUC_UNUSED const StudioPointer *pointer)
{
    studio_preview_tool_update(tool);
}

static bool step_back(StudioTool *tool)
{
    StudioLiquifyTool *self = STUDIO_LIQUIFY_TOOL(tool);
    if (self->passes->len == 0)
        return false;
    g_array_set_size(self->passes, self->passes->len - 1);
    studio_preview_tool_update(self);
    return true;
}

static void cancel(StudioTool *tool)
{
    step_back(tool);
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    StudioLiquifyTool *self = STUDIO_LIQUIFY_TOOL(tool);
    if (!self->hovering)
        return;
    studio_trace_circle(cr, studio_preview_tool_studio(self)->view, self->pointer,
                        studio_slider_value(self->size) / 2);
    studio_draw_outline(cr);
}

static void finalize(GObject *object)
{
    g_array_unref(STUDIO_LIQUIFY_TOOL(object)->passes);
    G_OBJECT_CLASS(studio_liquify_tool_parent_class)->finalize(object);
}

static void studio_liquify_tool_class_init(StudioLiquifyToolClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->rest = rest;
    tool_class->release = release;
    tool_class->cancel = cancel;
    tool_class->hover = hover;
    tool_class->draw = draw;
    tool_class->step_back = step_back;
    STUDIO_PREVIEW_TOOL_CLASS(class)->command = command;
    STUDIO_PREVIEW_TOOL_CLASS(class)->reset = reset;
}

static void studio_liquify_tool_init(StudioLiquifyTool *self)
{
    self->passes = g_array_new(FALSE, FALSE, sizeof(Pass));
    g_array_set_clear_func(self->passes, clear_pass);
    studio_tool_add_title(self, _("Liquify"));
    self->way = studio_drop_down(_("Liquify"), way_titles);
    self->size =
        studio_slider_new(&(StudioSliderSpec){_("Size"), 4, 2000, 200, STUDIO_WHOLE_PIXELS, true});
    self->strength =
        studio_slider_new(&(StudioSliderSpec){_("Strength"), 0, 1, 0.7, STUDIO_PERCENT});
    studio_tool_add(self, self->way);
    studio_tool_add(self, self->size);
    studio_tool_add(self, self->strength);
    studio_tool_add_ending(self, true);
}

StudioTool *studio_liquify_tool_new(Studio *studio)
{
    const double size_on_screen = 160;
    StudioLiquifyTool *self = studio_preview_tool_new(studio_liquify_tool_get_type(), studio);
    studio_slider_set_value(self->size, size_on_screen / studio_view_magnification(studio->view));
    return STUDIO_TOOL(self);
}
