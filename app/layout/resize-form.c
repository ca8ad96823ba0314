#include "layout/layout.h"

#include "widgets/dialogs.h"
#include "widgets/form.h"

#include <scumble/formats.h>

static const char *const filters[] = {"bicubic", "lanczos", "nearest"};
static const char *const profiles[] = {NULL, "srgb", "display-p3", ""}; /* the last is a file */

typedef struct {
    Studio *studio;
    int old_width, old_height, old_dpi;
    bool following;
    GtkWidget *width, *height, *keep_shape, *filter, *dpi, *profile, *convert;
} Form;

static int number_in(GtkWidget *spin)
{
    return gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(spin));
}

static const char *chosen(GtkWidget *drop_down, const char *const *words)
{
    return words[gtk_drop_down_get_selected(GTK_DROP_DOWN(drop_down))];
}

static void convert_to_file(void *studio, const char *path)
{
    studio_run(studio, "{'op': 'profile.convert', 'path': %s}", path);
}

static void assign_file(void *studio, const char *path)
{
    studio_run(studio, "{'op': 'profile.assign', 'path': %s}", path);
}

static void change_profile(Studio *studio, const char *profile, bool converts)
{
    if (*profile)
        studio_run(studio, "{'op': %s, 'profile': %s}",
                   converts ? "profile.convert" : "profile.assign", profile);
    else
        studio_ask_to_open(studio, _("Colour Profile"), studio_profile_filter(), false,
                           converts ? convert_to_file : assign_file, studio);
}

static void accept(GObject *window)
{
    Form *form = g_object_get_data(window, "form");
    if (number_in(form->width) != form->old_width || number_in(form->height) != form->old_height)
        studio_run(form->studio,
                   "{'op': 'canvas.resample', 'width': %d, 'height': %d, 'filter': %s}",
                   number_in(form->width), number_in(form->height), chosen(form->filter, filters));
    if (number_in(form->dpi) != form->old_dpi)
        studio_run(form->studio, "{'op': 'canvas.dpi', 'dpi': %d}", number_in(form->dpi));
    if (chosen(form->profile, profiles))
        change_profile(form->studio, chosen(form->profile, profiles),
                       gtk_switch_get_active(GTK_SWITCH(form->convert)));
}

static void side_changed(Form *form, GtkWidget *side)
{
    if (form->following || !gtk_switch_get_active(GTK_SWITCH(form->keep_shape)))
        return;
    double shape = (double)form->old_width / form->old_height;
    form->following = true;
    if (side == form->width)
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(form->height), round(number_in(side) / shape));
    else
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(form->width), round(number_in(side) * shape));
    form->following = false;
}

static void profile_changed(Form *form)
{
    studio_form_show_row(form->convert, chosen(form->profile, profiles) != NULL);
}

void studio_ask_to_resize(Studio *studio)
{
    const ScuCanvas *canvas = scu_document_canvas(studio_document(studio));
    AdwPreferencesGroup *group = NULL;
    GtkWidget *window =
        studio_form_new(studio, _("Size and Profile"), _("Change"), G_CALLBACK(accept), &group);
    Form *form = g_memdup2(&(Form){studio, canvas->width, canvas->height}, sizeof *form);
    g_object_set_data_full(G_OBJECT(window), "form", form, g_free);
    form->width = studio_form_number(group, _("Width"), 1, SCU_MAX_SIDE, canvas->width);
    form->height = studio_form_number(group, _("Height"), 1, SCU_MAX_SIDE, canvas->height);
    form->keep_shape = studio_form_switch(group, _("Keep the Shape"), true);
    form->filter =
        studio_form_choice(group, _("Resampling"),
                           (const char *[]){N_("Bicubic"), N_("Lanczos"), N_("Nearest"), NULL});
    form->dpi = studio_form_number(group, _("Pixels an Inch"), 1, 9600, round(canvas->dpi));
    form->old_dpi = number_in(form->dpi);
    g_autofree char *name = scu_profile_describe(canvas->profile);
    g_autofree char *as_it_is = g_strdup_printf(_("As it is: %.24s"), name);
    g_autofree char *valid = g_utf8_make_valid(as_it_is, -1);
    form->profile = studio_form_choice(
        group, _("Colour Profile"),
        (const char *[]){valid, N_("sRGB"), N_("Display P3"), N_("From a File…"), NULL});
    form->convert = studio_form_switch(group, _("Keep the Colours Looking the Same"), true);
    g_signal_connect_swapped(form->width, "value-changed", G_CALLBACK(side_changed), form);
    g_signal_connect_swapped(form->height, "value-changed", G_CALLBACK(side_changed), form);
    g_signal_connect_swapped(form->profile, "notify::selected", G_CALLBACK(profile_changed), form);
    profile_changed(form);
    gtk_window_present(GTK_WINDOW(window));
}
