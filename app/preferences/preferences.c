#include "preferences/preferences.h"

#include "files/paintings.h"
#include "preferences/pen-tester.h"
#include "widgets/controls.h"
#include "widgets/curve.h"
#include "widgets/dialogs.h"
#include "widgets/form.h"
#include "widgets/slider.h"

static const char *const job_titles[] = {N_("Pan"),  N_("Pick a Colour"), N_("Erase"),
                                         N_("Undo"), N_("Nothing"),       NULL};
static const char *const jobs[] = {"pan", "pick", "erase", "undo", "none"};
static const char *const screens[] = {"srgb", "display-p3"};

static AdwPreferencesGroup *add_group(AdwPreferencesPage *page, const char *title)
{
    AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
    adw_preferences_page_add(page, group);
    return group;
}

static void curve_changed(Studio *studio, GtkWidget *curve)
{
    double levels[5];
    studio_pressure_curve_get(curve, levels);
    studio_kit_set_pressure_curve(studio->kit, levels);
}

static void straighten(GtkWidget *curve)
{
    studio_pressure_curve_set(curve, SCU_STROKE_DEFAULTS.pressure_curve);
    g_signal_emit_by_name(curve, "changed");
}

static void add_pressure(AdwPreferencesPage *page, Studio *studio)
{
    AdwPreferencesGroup *group = add_group(page, _("Pen Pressure"));
    adw_preferences_group_set_description(group, _("Raise the curve if you have a light hand."));
    double levels[5];
    studio_kit_pressure_curve(studio->kit, levels);
    GtkWidget *row = studio_row(12);
    GtkWidget *curve = studio_add(row, studio_pressure_curve_new(levels, 200, 200));
    studio_watch(curve, "changed", curve_changed, studio);
    studio_add(row, studio_pen_tester_new(studio));
    adw_preferences_group_add(group, row);
    GtkWidget *reset = studio_icon_button("reset", _("Straighten the Curve"));
    studio_watch(reset, "clicked", straighten, curve);
    adw_preferences_group_set_header_suffix(group, reset);
}

static void job_chosen(Studio *studio, G_GNUC_UNUSED GParamSpec *spec, GtkWidget *drop_down)
{
    g_object_set(studio->settings, gtk_widget_get_name(drop_down),
                 jobs[gtk_drop_down_get_selected(GTK_DROP_DOWN(drop_down))], NULL);
}

static void add_button(AdwPreferencesGroup *group, Studio *studio, const char *setting,
                       const char *title)
{
    GtkWidget *drop_down = studio_form_choice(group, title, job_titles);
    gtk_widget_set_name(drop_down, setting);
    for (guint i = 0; i < G_N_ELEMENTS(jobs); i++) {
        if (g_str_equal(jobs[i], studio_settings_text(studio->settings, setting)))
            gtk_drop_down_set_selected(GTK_DROP_DOWN(drop_down), i);
    }
    studio_watch(drop_down, "notify::selected", job_chosen, studio);
}

static void use_screen_file(void *studio, const char *path)
{
    g_object_set(STUDIO_STUDIO(studio)->settings, "screen-profile", path, NULL);
}

static void show_screen(GtkDropDown *drop_down, G_GNUC_UNUSED GParamSpec *spec,
                        StudioSettings *settings)
{
    guint chosen = 0;
    while (chosen < G_N_ELEMENTS(screens) &&
           !g_str_equal(screens[chosen], studio_settings_text(settings, "screen-profile")))
        chosen++;
    gtk_drop_down_set_selected(drop_down, chosen);
}

static void screen_chosen(Studio *studio, G_GNUC_UNUSED GParamSpec *spec, GtkDropDown *drop_down)
{
    guint chosen = gtk_drop_down_get_selected(drop_down);
    if (chosen < G_N_ELEMENTS(screens))
        g_object_set(studio->settings, "screen-profile", screens[chosen], NULL);
    else if (!g_path_is_absolute(studio_settings_text(studio->settings, "screen-profile")))
        studio_ask_to_open(studio, _("Screen Profile"), studio_profile_filter(), false,
                           use_screen_file, studio);
    show_screen(drop_down, NULL,
                studio->settings); /* the old choice stands until there is a file */
}

static void add_screen(AdwPreferencesGroup *group, Studio *studio)
{
    GtkWidget *drop_down = studio_form_choice(
        group, _("Screen Profile"),
        (const char *[]){N_("sRGB"), N_("Display P3"), N_("From a File…"), NULL});
    show_screen(GTK_DROP_DOWN(drop_down), NULL, studio->settings);
    studio_watch(studio->settings, "notify::screen-profile", show_screen, drop_down);
    studio_watch(drop_down, "notify::selected", screen_chosen, studio);
}

static void add_switch(AdwPreferencesGroup *group, Studio *studio, const char *setting,
                       const char *title)
{
    studio_bind_switch(studio, setting, studio_form_switch(group, title, false));
}

static void add_gigabytes(AdwPreferencesGroup *group, Studio *studio, const char *setting,
                          const char *title)
{
    g_object_bind_property(studio->settings, setting, studio_form_number(group, title, 0, 256, 0),
                           "value", G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
}

/* Only now, since a number that was passed on the way to a larger one must not cost any undo. */
static gboolean closing(GtkWindow *window, Studio *studio)
{
    gtk_window_set_focus(window, NULL); /* a number that has been typed counts without Enter */
    studio_apply_history_budget(studio);
    return GDK_EVENT_PROPAGATE;
}

void studio_show_preferences(Studio *studio)
{
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    add_pressure(page, studio);

    AdwPreferencesGroup *group = add_group(page, _("Pen Buttons"));
    add_button(group, studio, "lower-button", _("Lower Button"));
    add_button(group, studio, "upper-button", _("Upper Button"));

    group = add_group(page, _("Holding Still"));
    add_switch(group, studio, "hold-to-pick", _("At the Start of a Stroke, Pick a Colour"));
    add_switch(group, studio, "hold-to-snap", _("At the End of a Stroke, Snap to a Shape"));
    GtkWidget *delay =
        studio_setting_slider_new(studio, "hold-seconds", _("Seconds"), STUDIO_NUMBER);
    gtk_widget_set_size_request(studio_form_row(group, _("Delay"), delay), 220, -1);

    group = add_group(page, _("Touch"));
    add_switch(group, studio, "finger-paints", _("Paint with a Finger"));
    add_switch(group, studio, "pinch-rotates", _("Rotate with a Pinch"));

    group = add_group(page, _("Interface"));
    add_switch(group, studio, "sidebar-on-right", _("Sliders on the Right"));
    add_switch(group, studio, "brush-cursor", _("Brush Outline"));
    add_screen(group, studio);

    group = add_group(page, _("Memory"));
    adw_preferences_group_set_description(group,
                                          _("Paint beyond this much is kept on the disk until it "
                                            "is needed. At 0 it is half of the computer’s."));
    add_gigabytes(group, studio, "memory-gigabytes", _("Gigabytes"));

    group = add_group(page, _("History"));
    adw_preferences_group_set_description(
        group, _("When undo takes more of a painting’s file than this, its oldest steps go. "
                 "At 0 each painting keeps the limit that it has, which starts at 2."));
    add_gigabytes(group, studio, "history-gigabytes", _("Gigabytes a Painting"));

    AdwPreferencesWindow *window = g_object_new(
        ADW_TYPE_PREFERENCES_WINDOW, "transient-for", studio->window, "destroy-with-parent", TRUE,
        "search-enabled", FALSE, "default-height", 660, NULL);
    adw_preferences_window_add(window, page);
    g_signal_connect(window, "close-request", G_CALLBACK(closing), studio);
    gtk_window_present(GTK_WINDOW(window));
}
