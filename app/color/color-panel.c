#include "color/color-panel.h"

#include "color/color-field.h"
#include "color/pages.h"
#include "color/swatch-grid.h"
#include "color/swatch.h"
#include "widgets/choice.h"
#include "widgets/controls.h"

G_DECLARE_FINAL_TYPE(StudioColorPanel, studio_color_panel, STUDIO, COLOR_PANEL, GtkBox)

struct _StudioColorPanel {
    GtkBox parent;
    Studio *studio;
    GtkWidget *first, *second, *page, *recent;
};

G_DEFINE_FINAL_TYPE(StudioColorPanel, studio_color_panel, GTK_TYPE_BOX)

/* The sizes here are the least, for a cramped dock. The style sheet has the usual ones. */
static GtkWidget *disc_page(Studio *studio)
{
    GtkWidget *page = gtk_overlay_new();
    gtk_overlay_set_child(GTK_OVERLAY(page),
                          studio_color_field_new(studio, STUDIO_FIELD_HUE_RING, 136, 136));
    gtk_overlay_add_overlay(GTK_OVERLAY(page),
                            studio_color_field_new(studio, STUDIO_FIELD_DISC, 94, 94));
    return page;
}

static GtkWidget *square_page(Studio *studio)
{
    GtkWidget *page = studio_column(14);
    studio_add(page, studio_color_field_new(studio, STUDIO_FIELD_SQUARE, 264, 100));
    studio_add(page, studio_color_field_new(studio, STUDIO_FIELD_HUE_STRIP, 264, 16));
    return page;
}

static GtkWidget *values_page(Studio *studio)
{
    return studio_scroller(studio_values_page_new(studio));
}

static const StudioOption tabs[] = {{N_("Disc"), "disc"},        {N_("Square"), "square"},
                                    {N_("Harmony"), "harmony"},  {N_("Values"), "sliders"},
                                    {N_("Palettes"), "palette"}, {0}};

static GtkWidget *(*const make_page[])(Studio *studio) = {
    disc_page, square_page, studio_harmony_page_new, values_page, studio_palettes_page_new};

static void show_page(StudioColorPanel *self, GtkWidget *choice)
{
    GtkWidget *page = make_page[studio_choice_index(choice)](self->studio);
    gtk_widget_set_valign(page, GTK_ALIGN_CENTER);
    adw_bin_set_child(ADW_BIN(self->page), page);
}

static void show_colors(StudioColorPanel *self)
{
    Studio *studio = self->studio;
    studio_swatch_set(self->first, studio_color_on_screen(studio, studio_kit_color(studio->kit)));
    studio_swatch_set(self->second,
                      studio_color_on_screen(studio, studio_kit_second_color(studio->kit)));
}

static void show_recent(StudioColorPanel *self)
{
    ScuColor colors[STUDIO_RECENT_COLORS];
    int count = studio_kit_recent_colors(self->studio->kit, colors);
    studio_swatch_grid_set(self->recent, colors, count);
}

static void studio_color_panel_class_init(G_GNUC_UNUSED StudioColorPanelClass *class)
{
}

static void studio_color_panel_init(StudioColorPanel *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "docked");
}

GtkWidget *studio_color_panel_new(Studio *studio)
{
    StudioColorPanel *self = g_object_new(studio_color_panel_get_type(), NULL);
    self->studio = studio;
    GtkWidget *header = studio_make_panel(self, _("Colours"));
    GtkWidget *pair = studio_row(3);
    self->first = studio_add(pair, studio_swatch_new(44, 22, 5));
    self->second = studio_add(pair, studio_swatch_new(22, 22, 5));
    gtk_button_set_child(
        GTK_BUTTON(studio_add(header, studio_action_button(studio, "swap-colors"))), pair);
    studio_add(header, studio_pin_button(studio, "color-pinned"));

    self->page = studio_add(self, adw_bin_new());
    gtk_widget_add_css_class(self->page, "color-page");
    self->recent =
        studio_add(self, studio_swatch_grid_new(studio, _("Recent Colours"), STUDIO_RECENT_COLORS,
                                                STUDIO_RECENT_COLORS));
    GtkWidget *choice = studio_add(self, studio_choice_new(tabs, 0));
    studio_choice_remember(choice, studio, "color-page");
    studio_watch(choice, "changed", show_page, self);
    studio_watch(studio->kit, "color-changed", show_colors, self);
    studio_watch(studio, "profile-changed", show_colors, self);
    studio_watch(studio->kit, "history-changed", show_recent, self);
    show_page(self, choice);
    show_colors(self);
    show_recent(self);
    return GTK_WIDGET(self);
}
