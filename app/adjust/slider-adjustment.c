#include "adjust/adjustments.h"

#include "tools/preview-tool.h"
#include "widgets/controls.h"
#include "widgets/slider.h"

enum { MOST_SLIDERS = 3 };

typedef struct {
    const char *op, *title;
    int amounts; /* how many of the first sliders must all be 0 for it to do nothing */
    struct {
        const char *argument;
        StudioSliderSpec spec;
    } sliders[MOST_SLIDERS];
    const char *flag, *flag_title; /* an argument that is true unless it is turned off */
} Adjustment;

static const Adjustment adjustments[] = {
    {"adjust.hsb",
     N_("Hue and Saturation"),
     3,
     {{"hue", {N_("Hue"), -180, 180, 0, STUDIO_DEGREES}},
      {"saturation", {N_("Saturation"), -1, 1, 0, STUDIO_PERCENT}},
      {"brightness", {N_("Brightness"), -1, 1, 0, STUDIO_PERCENT}}}},
    {"adjust.blur",
     N_("Gaussian Blur"),
     1,
     {{"sigma", {N_("Radius"), 0, 500, 0, STUDIO_PIXELS, true}}}},
    {"adjust.motion_blur",
     N_("Motion Blur"),
     1,
     {{"length", {N_("Length"), 0, 2000, 0, STUDIO_PIXELS, true}},
      {"angle", {N_("Angle"), -90, 90, 0, STUDIO_DEGREES}}}},
    {"adjust.sharpen",
     N_("Sharpen"),
     1,
     {{"amount", {N_("Amount"), 0, 5, 0, STUDIO_PERCENT}},
      {"sigma", {N_("Radius"), 0.3, 50, 1, STUDIO_PIXELS, true}}}},
    {"adjust.noise",
     N_("Noise"),
     1,
     {{"amount", {N_("Amount"), 0, 1, 0, STUDIO_PERCENT}},
      {"size", {N_("Size"), 1, 64, 1, STUDIO_WHOLE_PIXELS, true}}},
     "monochrome",
     N_("Grey")},
};

G_DECLARE_FINAL_TYPE(StudioSliderAdjustment, studio_slider_adjustment, STUDIO, SLIDER_ADJUSTMENT,
                     StudioPreviewTool)

struct _StudioSliderAdjustment {
    StudioPreviewTool parent;
    const Adjustment *adjustment;
    GtkWidget *sliders[MOST_SLIDERS], *flag;
    double pressed_x, position_at_press;
};

G_DEFINE_FINAL_TYPE(StudioSliderAdjustment, studio_slider_adjustment,
                    studio_preview_tool_get_type())

static json_object *command(StudioPreviewTool *tool)
{
    StudioSliderAdjustment *self = STUDIO_SLIDER_ADJUSTMENT(tool);
    const Adjustment *adjustment = self->adjustment;
    g_autoptr(json_object) json = studio_json("{'op': %s}", adjustment->op);
    bool does_something = false;
    for (int i = 0; i < MOST_SLIDERS && self->sliders[i]; i++) {
        double value = studio_slider_value(self->sliders[i]);
        json_object_object_add(json, adjustment->sliders[i].argument,
                               json_object_new_double(value));
        does_something |= i < adjustment->amounts && value != 0;
    }
    if (self->flag)
        json_object_object_add(
            json, adjustment->flag,
            json_object_new_boolean(gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->flag))));
    return does_something ? g_steal_pointer(&json) : NULL;
}

static void reset(StudioPreviewTool *tool)
{
    StudioSliderAdjustment *self = STUDIO_SLIDER_ADJUSTMENT(tool);
    for (int i = 0; i < self->adjustment->amounts; i++)
        studio_slider_set_value(self->sliders[i], 0);
}

static GtkRange *first_scale(StudioSliderAdjustment *self)
{
    return GTK_RANGE(studio_slider_scale(self->sliders[0]));
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioSliderAdjustment *self = STUDIO_SLIDER_ADJUSTMENT(tool);
    self->pressed_x = pointer->widget.x;
    self->position_at_press = gtk_range_get_value(first_scale(self));
}

static void slide(StudioSliderAdjustment *self, double pixels)
{
    const double pixels_for_all = 900;
    const StudioSliderSpec *spec = &self->adjustment->sliders[0].spec;
    gboolean handled = FALSE;
    g_signal_emit_by_name(
        first_scale(self), "change-value", GTK_SCROLL_JUMP,
        self->position_at_press + pixels / pixels_for_all * (spec->max - spec->min), &handled);
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    StudioSliderAdjustment *self = STUDIO_SLIDER_ADJUSTMENT(tool);
    slide(self, pointer->widget.x - self->pressed_x);
}

static void cancel(StudioTool *tool)
{
    slide(STUDIO_SLIDER_ADJUSTMENT(tool), 0);
}

static const char *cursor(G_GNUC_UNUSED StudioTool *tool)
{
    return "ew-resize";
}

static void studio_slider_adjustment_class_init(StudioSliderAdjustmentClass *class)
{
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->cancel = cancel;
    tool_class->cursor = cursor;
    STUDIO_PREVIEW_TOOL_CLASS(class)->command = command;
    STUDIO_PREVIEW_TOOL_CLASS(class)->reset = reset;
}

static void studio_slider_adjustment_init(G_GNUC_UNUSED StudioSliderAdjustment *self)
{
}

StudioTool *studio_slider_adjustment_new(Studio *studio, const char *op)
{
    StudioSliderAdjustment *self =
        studio_preview_tool_new(studio_slider_adjustment_get_type(), studio);
    const Adjustment *adjustment = adjustments;
    while (!g_str_equal(adjustment->op, op))
        adjustment++;
    self->adjustment = adjustment;
    studio_tool_add_title(self, _(adjustment->title));
    for (int i = 0; i < MOST_SLIDERS && adjustment->sliders[i].argument; i++) {
        StudioSliderSpec spec = adjustment->sliders[i].spec;
        spec.title = _(spec.title);
        self->sliders[i] = studio_preview_tool_add(self, studio_slider_new(&spec));
    }
    if (!self->sliders[1])
        gtk_widget_set_size_request(self->sliders[0], 340, -1);
    if (adjustment->flag) {
        self->flag = studio_text_toggle(_(adjustment->flag_title));
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->flag), TRUE);
        studio_watch(self->flag, "toggled", studio_preview_tool_update, self);
        studio_tool_add(self, self->flag);
    }
    studio_tool_add_ending(self, true);
    return STUDIO_TOOL(self);
}
