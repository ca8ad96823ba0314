#include "color/pages.h"

#include "color/hsv.h"
#include "widgets/controls.h"
#include "widgets/slider.h"

enum { HUE, SATURATION, BRIGHTNESS, RED, GREEN, BLUE, SLIDER_COUNT };

G_DECLARE_FINAL_TYPE(StudioValuesPage, studio_values_page, STUDIO, VALUES_PAGE, GtkBox)

struct _StudioValuesPage {
    GtkBox parent;
    Studio *studio;
    GtkWidget *sliders[SLIDER_COUNT], *hex;
};

G_DEFINE_FINAL_TYPE(StudioValuesPage, studio_values_page, GTK_TYPE_BOX)

static void refresh(StudioValuesPage *self)
{
    StudioHsv hsv = studio_hsv(self->studio);
    ScuColor color = studio_kit_color(self->studio->kit);
    const double values[SLIDER_COUNT] = {360 * hsv.h,   hsv.s,         hsv.v,
                                         255 * color.r, 255 * color.g, 255 * color.b};
    for (int i = 0; i < SLIDER_COUNT; i++)
        studio_slider_set_value(self->sliders[i], values[i]);
    g_autofree char *hex = studio_color_to_hex(color);
    gtk_editable_set_text(GTK_EDITABLE(self->hex), hex);
    gtk_widget_remove_css_class(self->hex, "error");
}

static void slider_changed(StudioValuesPage *self, GtkWidget *slider)
{
    double values[SLIDER_COUNT];
    int moved = 0;
    for (int i = 0; i < SLIDER_COUNT; i++) {
        values[i] = studio_slider_value(self->sliders[i]);
        moved = self->sliders[i] == slider ? i : moved;
    }
    if (moved < RED)
        studio_set_hsv(self->studio,
                       (StudioHsv){values[HUE] / 360, values[SATURATION], values[BRIGHTNESS]});
    else
        studio_kit_set_color(self->studio->kit, (ScuColor){values[RED] / 255, values[GREEN] / 255,
                                                           values[BLUE] / 255, 1});
}

static bool take_hex(StudioValuesPage *self)
{
    const char *text = gtk_editable_get_text(GTK_EDITABLE(self->hex));
    g_autofree char *shown = studio_color_to_hex(studio_kit_color(self->studio->kit));
    ScuColor color;
    if (!studio_color_from_text(text, &color))
        return false;
    if (!g_str_equal(text, shown))
        studio_kit_set_color(self->studio->kit, color);
    return true;
}

static void hex_entered(StudioValuesPage *self)
{
    if (take_hex(self))
        gtk_widget_grab_focus(self->studio->canvas);
    else
        gtk_widget_add_css_class(self->hex, "error");
}

static void hex_left(StudioValuesPage *self)
{
    if (!take_hex(self))
        refresh(self);
}

static void studio_values_page_class_init(G_GNUC_UNUSED StudioValuesPageClass *class)
{
}

static void studio_values_page_init(StudioValuesPage *self)
{
    const StudioSliderSpec specs[SLIDER_COUNT] = {
        {_("Hue"), 0, 360, 0, STUDIO_DEGREES},        {_("Saturation"), 0, 1, 0, STUDIO_PERCENT},
        {_("Brightness"), 0, 1, 0, STUDIO_PERCENT},   {_("Red"), 0, 255, 0, STUDIO_WHOLE_NUMBER},
        {_("Green"), 0, 255, 0, STUDIO_WHOLE_NUMBER}, {_("Blue"), 0, 255, 0, STUDIO_WHOLE_NUMBER},
    };
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    for (int i = 0; i < SLIDER_COUNT; i++) {
        self->sliders[i] = studio_add(self, studio_slider_new(&specs[i]));
        studio_watch(self->sliders[i], "changed", slider_changed, self);
    }
    GtkWidget *row = studio_add(self, studio_row(8));
    gtk_widget_add_css_class(row, "slider-row");
    studio_add(row, studio_wide(studio_label(_("Hex"), NULL)));
    self->hex =
        studio_add(row, g_object_new(GTK_TYPE_ENTRY, "width-chars", 9, "max-width-chars", 9, NULL));
    studio_name(self->hex, _("Hex"));
    studio_watch(self->hex, "activate", hex_entered, self);
    GtkEventController *focus = gtk_event_controller_focus_new();
    studio_watch(focus, "leave", hex_left, self);
    gtk_widget_add_controller(self->hex, focus);
}

GtkWidget *studio_values_page_new(Studio *studio)
{
    StudioValuesPage *self = g_object_new(studio_values_page_get_type(), NULL);
    self->studio = studio;
    studio_watch(studio->kit, "color-changed", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}
