/* A gradient is five colours from dark to light. A preset sets them all, and a tap on one gives it
 * the kit's colour. */
#include "adjust/adjustments.h"

#include "color/hsv.h"
#include "color/swatch.h"
#include "tools/preview-tool.h"
#include "widgets/controls.h"
#include "widgets/slider.h"

enum { STOPS = 5 };

static const char *const preset_titles[] = {
    N_("Dusk"), N_("Sepia"), N_("Ember"),           N_("Sea"),
    N_("Moss"), N_("Neon"),  N_("Black and White"), NULL};
static const char *const presets[][STOPS] = {
    {"14102b", "4a2a63", "b0507a", "f2a07b", "fff1d0"},
    {"1c120b", "4f3520", "8f6b45", "cfb088", "fbf3e1"},
    {"0d0508", "6b1016", "d6451b", "fbaa34", "fffbe0"},
    {"041421", "0b4661", "1d8a99", "86d3c4", "f4fff6"},
    {"10160f", "2f4a2b", "6b8443", "c2c47c", "fbf8df"},
    {"0b0324", "4b14b8", "e0249a", "36d9f2", "f2ffff"},
    {"000000", "404040", "808080", "bfbfbf", "ffffff"},
};

G_DECLARE_FINAL_TYPE(StudioGradientMapTool, studio_gradient_map_tool, STUDIO, GRADIENT_MAP_TOOL,
                     StudioPreviewTool)

struct _StudioGradientMapTool {
    StudioPreviewTool parent;
    ScuColor colors[STOPS];
    GtkWidget *preset, *swatches[STOPS], *amount;
};

G_DEFINE_FINAL_TYPE(StudioGradientMapTool, studio_gradient_map_tool, studio_preview_tool_get_type())

static json_object *command(StudioPreviewTool *tool)
{
    StudioGradientMapTool *self = STUDIO_GRADIENT_MAP_TOOL(tool);
    if (studio_slider_value(self->amount) == 0)
        return NULL;
    json_object *stops = json_object_new_array();
    for (int i = 0; i < STOPS; i++)
        json_object_array_add(
            stops, studio_json("[%f, %p]", i / (STOPS - 1.0), studio_json_color(self->colors[i])));
    return studio_json("{'op': 'adjust.gradient_map', 'stops': %p, 'amount': %f}", stops,
                       studio_slider_value(self->amount));
}

static void reset(StudioPreviewTool *tool)
{
    studio_slider_set_value(STUDIO_GRADIENT_MAP_TOOL(tool)->amount, 0);
}

static void colors_changed(StudioGradientMapTool *self)
{
    for (int i = 0; i < STOPS; i++)
        studio_swatch_set(
            self->swatches[i],
            studio_color_on_screen(studio_preview_tool_studio(self), self->colors[i]));
    if (studio_slider_value(self->amount) == 0)
        studio_slider_set_value(self->amount, 1);
    studio_preview_tool_update(self);
}

static void take_preset(StudioGradientMapTool *self)
{
    guint preset = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->preset));
    for (int i = 0; i < STOPS; i++) {
        studio_color_from_text(presets[preset][i], &self->colors[i]);
        self->colors[i] = studio_color_from_srgb(studio_preview_tool_studio(self), self->colors[i]);
    }
    colors_changed(self);
}

static void stop_clicked(StudioGradientMapTool *self, GtkButton *button)
{
    for (int i = 0; i < STOPS; i++) {
        if (self->swatches[i] == gtk_button_get_child(button))
            self->colors[i] = studio_kit_color(studio_preview_tool_studio(self)->kit);
    }
    colors_changed(self);
}

static void reverse(StudioGradientMapTool *self)
{
    for (int i = 0; i < STOPS / 2; i++) {
        ScuColor color = self->colors[i];
        self->colors[i] = self->colors[STOPS - 1 - i];
        self->colors[STOPS - 1 - i] = color;
    }
    colors_changed(self);
}

static void studio_gradient_map_tool_class_init(StudioGradientMapToolClass *class)
{
    STUDIO_PREVIEW_TOOL_CLASS(class)->command = command;
    STUDIO_PREVIEW_TOOL_CLASS(class)->reset = reset;
}

static void studio_gradient_map_tool_init(StudioGradientMapTool *self)
{
    studio_tool_add_title(self, _("Gradient Map"));
    self->preset = studio_drop_down(_("Gradient"), preset_titles);
    studio_watch(self->preset, "notify::selected", take_preset, self);
    studio_tool_add(self, self->preset);
    GtkWidget *row = studio_row(0);
    for (int i = 0; i < STOPS; i++) {
        GtkWidget *button =
            studio_add(row, studio_icon_button("fill", _("Give It the Present Colour")));
        self->swatches[i] = studio_swatch_new(26, 26, 5);
        gtk_button_set_child(GTK_BUTTON(button), self->swatches[i]);
        gtk_widget_add_css_class(button, "color-button");
        studio_watch(button, "clicked", stop_clicked, self);
    }
    studio_watch(studio_add(row, studio_icon_button("swap", _("Reverse"))), "clicked", reverse,
                 self);
    studio_tool_add(self, row);
    self->amount = studio_preview_tool_add(
        self, studio_slider_new(&(StudioSliderSpec){_("Amount"), 0, 1, 1, STUDIO_PERCENT}));
    studio_tool_add_ending(self, true);
}

StudioTool *studio_gradient_map_tool_new(Studio *studio)
{
    StudioGradientMapTool *self =
        studio_preview_tool_new(studio_gradient_map_tool_get_type(), studio);
    take_preset(self);
    return STUDIO_TOOL(self);
}
