#include "color/pages.h"

#include "color/color-field.h"
#include "color/hsv.h"
#include "color/swatch-grid.h"
#include "widgets/controls.h"

enum { MOST_COMPANIONS = 3 };

static const char *const rule_titles[] = {N_("Complementary"), N_("Split Complementary"),
                                          N_("Analogous"),     N_("Triadic"),
                                          N_("Tetradic"),      NULL};

static const struct {
    int count;
    double turns[MOST_COMPANIONS];
} rules[] = {
    {1, {1 / 2.0}},          {2, {5 / 12.0, 7 / 12.0}},        {2, {-1 / 12.0, 1 / 12.0}},
    {2, {1 / 3.0, 2 / 3.0}}, {3, {1 / 4.0, 1 / 2.0, 3 / 4.0}},
};

G_DECLARE_FINAL_TYPE(StudioHarmonyPage, studio_harmony_page, STUDIO, HARMONY_PAGE, GtkBox)

struct _StudioHarmonyPage {
    GtkBox parent;
    Studio *studio;
    GtkWidget *wheel, *rule, *companions;
};

G_DEFINE_FINAL_TYPE(StudioHarmonyPage, studio_harmony_page, GTK_TYPE_BOX)

static void refresh(StudioHarmonyPage *self)
{
    guint rule = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->rule));
    StudioHsv hsv = studio_hsv(self->studio);
    ScuColor colors[MOST_COMPANIONS];
    for (int i = 0; i < rules[rule].count; i++)
        colors[i] = studio_hsv_to_color((StudioHsv){hsv.h + rules[rule].turns[i], hsv.s, hsv.v});
    studio_swatch_grid_set(self->companions, colors, rules[rule].count);
    studio_color_field_mark_hues(self->wheel, rules[rule].turns, rules[rule].count);
}

static void studio_harmony_page_class_init(G_GNUC_UNUSED StudioHarmonyPageClass *class)
{
}

static void studio_harmony_page_init(StudioHarmonyPage *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, NULL);
}

static void rule_chosen(StudioHarmonyPage *self)
{
    studio_settings_keep(
        self->studio->settings, "harmony",
        json_object_new_int((int)gtk_drop_down_get_selected(GTK_DROP_DOWN(self->rule))));
    refresh(self);
}

GtkWidget *studio_harmony_page_new(Studio *studio)
{
    StudioHarmonyPage *self = g_object_new(studio_harmony_page_get_type(), NULL);
    self->studio = studio;
    self->wheel = studio_add(self, studio_color_field_new(studio, STUDIO_FIELD_WHEEL, 90, 90));
    studio_add(self, studio_color_field_new(studio, STUDIO_FIELD_BRIGHTNESS_STRIP, 264, 16));
    GtkWidget *row = studio_add(self, studio_row(8));
    gtk_widget_set_margin_start(row, 6);
    self->rule = studio_add(row, studio_drop_down(_("Harmony"), rule_titles));
    self->companions = studio_add(
        row, studio_wide(studio_swatch_grid_new(studio, _("Harmony"), MOST_COMPANIONS, 0)));
    gtk_widget_set_valign(self->companions, GTK_ALIGN_CENTER);
    int last = json_object_get_int(studio_settings_recall(studio->settings, "harmony"));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->rule),
                               CLAMP(last, 0, (int)G_N_ELEMENTS(rules) - 1));
    studio_watch(self->rule, "notify::selected", rule_chosen, self);
    studio_watch(studio->kit, "color-changed", refresh, self);
    refresh(self);
    return GTK_WIDGET(self);
}
