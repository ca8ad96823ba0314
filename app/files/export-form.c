#include "files/export-form.h"

#include "files/exchange.h"
#include "files/names.h"
#include "widgets/dialogs.h"
#include "widgets/form.h"

#include <scumble/formats.h>

enum { MOST_FORMATS = 32 };

typedef struct {
    Studio *studio;
    const char *op;
    const ScuFormatInfo *formats[MOST_FORMATS];
    GtkWidget *format, *depth, *lossless, *quality, *pages;
} Form;

static bool names_a_format(const char *path)
{
    for (int i = 0; scu_format_info(i); i++) {
        if (studio_has_one_of(path, scu_format_info(i)->extensions))
            return true;
    }
    return false;
}

static const ScuFormatInfo *chosen_format(const Form *form)
{
    return form->formats[gtk_drop_down_get_selected(GTK_DROP_DOWN(form->format))];
}

static bool can_be_lossless(const ScuFormatInfo *format)
{
    return format->abilities & SCU_FORMAT_QUALITY && format->abilities & SCU_FORMAT_ALPHA;
}

static bool takes_quality(const Form *form)
{
    const ScuFormatInfo *format = chosen_format(form);
    return format->abilities & SCU_FORMAT_QUALITY &&
           !(can_be_lossless(format) && gtk_switch_get_active(GTK_SWITCH(form->lossless)));
}

static void show_options(Form *form)
{
    const ScuFormatInfo *format = chosen_format(form);
    studio_form_show_row(form->depth, format->abilities & SCU_FORMAT_DEPTH);
    studio_form_show_row(form->lossless, can_be_lossless(format));
    studio_form_show_row(form->quality, takes_quality(form));
    studio_form_show_row(form->pages, format->abilities & SCU_FORMAT_PAGES);
}

/* The command waits on the studio meanwhile, with the usual extension in the place of its path. */
static void file_chosen(void *studio, const char *chosen)
{
    json_object *command = g_object_steal_data(studio, "export");
    g_autofree char *path =
        names_a_format(chosen)
            ? g_strdup(chosen)
            : studio_ensure_extension(studio, chosen, studio_json_text(command, "path"));
    if (!path) {
        json_object_put(command);
        return;
    }
    json_object_object_add(command, "path", json_object_new_string(path));
    studio_export(studio, NULL, command);
}

static void put_json(void *json)
{
    json_object_put(json);
}

static void accept(GObject *window)
{
    Form *form = g_object_get_data(window, "form");
    Studio *studio = form->studio;
    const ScuFormatInfo *format = chosen_format(form);
    g_autofree char *extension = g_strconcat(".", format->extensions[0], NULL);
    json_object *command = studio_json("{'op': %s, 'path': %s}", form->op, extension);
    if (format->abilities & SCU_FORMAT_DEPTH && gtk_switch_get_active(GTK_SWITCH(form->depth)))
        json_object_object_add(command, "depth", json_object_new_int(16));
    if (takes_quality(form))
        json_object_object_add(
            command, "quality",
            json_object_new_int(gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(form->quality))));
    if (format->abilities & SCU_FORMAT_PAGES && gtk_switch_get_active(GTK_SWITCH(form->pages)))
        json_object_object_add(command, "pages", json_object_new_string("layers"));
    g_object_set_data_full(G_OBJECT(studio), "export", command, put_json);
    studio_settings_keep(studio->settings, form->op, json_object_new_string(format->extensions[0]));

    g_autofree char *name = g_strconcat(gtk_window_get_title(studio->window), extension, NULL);
    studio_ask_to_save(studio, _("Export"), name,
                       studio_file_filter(format->name, format->extensions), file_chosen, studio);
}

static bool suits(const ScuFormatInfo *format, bool animated)
{
    bool is_video = g_str_has_prefix(format->media_type, "video/");
    bool is_numbered_frames = g_str_equal(format->extensions[0], "png");
    return format->abilities & SCU_FORMAT_WRITES &&
           (animated ? format->abilities & SCU_FORMAT_ANIMATION || is_numbered_frames : !is_video);
}

static void list_formats(Form *form, bool animated)
{
    GtkDropDown *drop_down = GTK_DROP_DOWN(form->format);
    const char *last =
        json_object_get_string(studio_settings_recall(form->studio->settings, form->op));
    guint count = 0, chosen = 0;
    for (int i = 0; scu_format_info(i) && count < MOST_FORMATS; i++) {
        const ScuFormatInfo *format = scu_format_info(i);
        if (!suits(format, animated))
            continue;
        g_autofree char *title =
            g_strdup_printf(format->abilities & SCU_FORMAT_LAYERS ? _("%s, with layers (.%s)")
                            : animated && !(format->abilities & SCU_FORMAT_ANIMATION)
                                ? _("%s, a file a frame (.%s)")
                                : _("%s (.%s)"),
                            format->name, format->extensions[0]);
        gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(drop_down)), title);
        if (g_str_equal(format->extensions[0], last ? last : animated ? "gif" : "png"))
            chosen = count;
        form->formats[count++] = format;
    }
    gtk_drop_down_set_selected(drop_down, chosen);
}

static void ask(Studio *studio, const char *title, bool animated)
{
    AdwPreferencesGroup *group = NULL;
    GtkWidget *window = studio_form_new(studio, title, _("Export…"), G_CALLBACK(accept), &group);
    Form *form = g_new0(Form, 1);
    g_object_set_data_full(G_OBJECT(window), "form", form, g_free);
    form->studio = studio;
    form->op = animated ? "export.animation" : "export";
    form->format = studio_form_choice(group, _("Format"), (const char *[]){NULL});
    form->depth = studio_form_switch(group, _("16 Bits a Channel"), false);
    form->lossless = studio_form_switch(group, _("Lossless"), true);
    form->quality = studio_form_number(group, _("Quality"), 1, 100, 92);
    form->pages = studio_form_switch(group, _("A Page for Each Layer"), false);
    list_formats(form, animated);
    g_signal_connect_swapped(form->format, "notify::selected", G_CALLBACK(show_options), form);
    g_signal_connect_swapped(form->lossless, "notify::active", G_CALLBACK(show_options), form);
    show_options(form);
    gtk_window_present(GTK_WINDOW(window));
}

void studio_ask_to_export(Studio *studio)
{
    ask(studio, _("Export"), false);
}

void studio_ask_to_export_animation(Studio *studio)
{
    ask(studio, _("Export Animation"), true);
}
