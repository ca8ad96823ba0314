/* Each control's name is the argument of animation.set that it sets. */
#include "animation/timeline.h"

#include "color/swatch.h"
#include "widgets/choice.h"
#include "widgets/controls.h"
#include "widgets/slider.h"

static const double TINT_STRENGTH = 0.8;

static json_object *slider_command(GtkWidget *slider)
{
    return studio_json("{'op': 'animation.set', %s: %f}", gtk_widget_get_name(slider),
                       studio_slider_value(slider));
}

static void slider_changed(Studio *studio, GtkWidget *slider)
{
    studio_engine_preview(studio->engine, slider_command(slider));
}

/* These go straight to the engine, so that playback goes on. */
static void slider_settled(Studio *studio, GtkWidget *slider)
{
    studio_engine_run(studio->engine, slider_command(slider));
}

static void playback_changed(Studio *studio, GtkWidget *choice)
{
    studio_engine_run(studio->engine, studio_json("{'op': 'animation.set', 'playback': %s}",
                                                  studio_choice_value(choice)));
}

static void switch_changed(Studio *studio, G_GNUC_UNUSED GParamSpec *spec, GtkWidget *toggle)
{
    studio_run(studio, "{'op': 'animation.set', %s: %i}", gtk_widget_get_name(toggle),
               gtk_switch_get_active(GTK_SWITCH(toggle)));
}

static void tint_changed(Studio *studio, G_GNUC_UNUSED GParamSpec *spec, GtkSwitch *toggle)
{
    const ScuAnimation *animation = &scu_document_canvas(studio_document(studio))->animation;
    ScuColor before = animation->onion_before, after = animation->onion_after;
    before.a = after.a = gtk_switch_get_active(toggle) ? TINT_STRENGTH : 0;
    studio_run(studio, "{'op': 'animation.set', 'onion_before': %p, 'onion_after': %p}",
               studio_json_color(before), studio_json_color(after));
}

static void show_tint(Studio *studio, GtkWidget *button, ScuColor tint)
{
    tint.a = 1;
    studio_swatch_set(gtk_button_get_child(GTK_BUTTON(button)),
                      studio_color_on_screen(studio, tint));
}

static void tint_clicked(Studio *studio, GtkWidget *button)
{
    ScuColor tint = studio_kit_color(studio->kit);
    tint.a = TINT_STRENGTH;
    show_tint(studio, button, tint);
    studio_run(studio, "{'op': 'animation.set', %s: %p}", gtk_widget_get_name(button),
               studio_json_color(tint));
}

static void add_tint(GtkWidget *row, Studio *studio, const char *argument, const char *title,
                     const char *tooltip, ScuColor tint)
{
    studio_add(row, studio_wide(studio_label(title, NULL)));
    GtkWidget *button = studio_add(row, studio_icon_button("fill", tooltip));
    gtk_button_set_child(GTK_BUTTON(button), studio_swatch_new(44, 22, 4));
    gtk_widget_set_name(button, argument);
    show_tint(studio, button, tint);
    studio_watch(button, "clicked", tint_clicked, studio);
}

static void add_tints(GtkWidget *box, Studio *studio, const ScuAnimation *now)
{
    GtkWidget *toggle = studio_add_switch(box, _("Tint Them"), now->onion_before.a > 0);
    studio_watch(toggle, "notify::active", tint_changed, studio);
    GtkWidget *row = studio_add(box, studio_row(6));
    g_object_bind_property(toggle, "active", row, "sensitive", G_BINDING_SYNC_CREATE);
    add_tint(row, studio, "onion_before", _("Earlier"), _("Give Earlier Frames the Present Colour"),
             now->onion_before);
    add_tint(row, studio, "onion_after", _("Later"), _("Give Later Frames the Present Colour"),
             now->onion_after);
}

static void add_slider(GtkWidget *box, Studio *studio, const char *argument, StudioSliderSpec spec)
{
    GtkWidget *slider = studio_add(box, studio_slider_new(&spec));
    gtk_widget_set_name(slider, argument);
    studio_watch(slider, "changed", slider_changed, studio);
    studio_watch(slider, "settled", slider_settled, studio);
}

static void add_switch(GtkWidget *box, Studio *studio, const char *argument, const char *title,
                       bool on)
{
    GtkWidget *toggle = studio_add_switch(box, title, on);
    gtk_widget_set_name(toggle, argument);
    studio_watch(toggle, "notify::active", switch_changed, studio);
}

GtkWidget *studio_animation_settings_new(Studio *studio)
{
    static const StudioOption playbacks[] = {{N_("Loop"), NULL, "loop"},
                                             {N_("Ping-Pong"), NULL, "ping-pong"},
                                             {N_("Once"), NULL, "once"},
                                             {0}};
    const ScuAnimation *now = &scu_document_canvas(studio_document(studio))->animation;
    GtkWidget *box = studio_column(10);
    gtk_widget_add_css_class(box, "more-options");
    studio_watch(studio_add(box, studio_choice_new(playbacks, now->playback)), "changed",
                 playback_changed, studio);
    add_slider(
        box, studio, "frame_rate",
        (StudioSliderSpec){_("Frames a Second"), 1, 60, now->frame_rate, STUDIO_WHOLE_NUMBER});
    add_slider(box, studio, "onion_count",
               (StudioSliderSpec){_("Onion Skins"), 0, 12, now->onion_count, STUDIO_WHOLE_NUMBER});
    add_slider(box, studio, "onion_opacity",
               (StudioSliderSpec){_("Their Opacity"), 0, 1, now->onion_opacity, STUDIO_PERCENT});
    add_tints(box, studio, now);
    add_switch(box, studio, "fixed_background", _("Lowest Layer Is a Background"),
               now->fixed_background);
    add_switch(box, studio, "fixed_foreground", _("Highest Layer Is a Foreground"),
               now->fixed_foreground);
    return box;
}
