#include "files/export-form.h"

#include "files/exchange.h"
#include "files/names.h"
#include "widgets/dialogs.h"
#include "widgets/form.h"

#include <scumble/formats.h>
#include <scumble/store.h>

enum { MOST_FORMATS = 32 };

typedef struct {
    Studio *studio;
    const char *op;
    char *from;
    GtkWidget *window;
    AdwPreferencesGroup *group;
    const ScuFormatInfo *formats[MOST_FORMATS];
    GtkWidget *format, *size, *transparent, *depth, *lossless, *quality, *pages, *length, *history;
} Form;

static void free_form(void *form)
{
    g_free(((Form *)form)->from);
    g_free(form);
}

static Form *form_new(Studio *studio, const char *op, const char *from, const char *title,
                      void (*accept)(GObject *window))
{
    Form *form = g_memdup2(&(Form){studio, op, g_strdup(from)}, sizeof(Form));
    form->window = studio_form_new(studio, title, _("Export…"), G_CALLBACK(accept), &form->group);
    g_object_set_data_full(G_OBJECT(form->window), "form", form, free_form);
    return form;
}

/* A control whose row is hidden counts as off. */
static bool applies(GtkWidget *control)
{
    return gtk_widget_get_visible(gtk_widget_get_ancestor(control, ADW_TYPE_ACTION_ROW));
}

static bool is_on(GtkWidget *control)
{
    return applies(control) && gtk_switch_get_active(GTK_SWITCH(control));
}

static int number_in(GtkWidget *control)
{
    return gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(control));
}

static guint choice_in(GtkWidget *control)
{
    return gtk_drop_down_get_selected(GTK_DROP_DOWN(control));
}

/* --- Choosing the file --- */

/* It waits on the studio while the file is chosen. */
typedef struct {
    char *from, *extension;
    bool any_format, animated;
    json_object *commands;
} Request;

static void free_request(void *data)
{
    Request *request = data;
    g_free(request->from);
    g_free(request->extension);
    json_object_put(request->commands);
    g_free(request);
}

static const ScuFormatInfo *format_named_by(const char *path)
{
    for (int i = 0; scu_format_info(i); i++) {
        if (studio_has_one_of(path, scu_format_info(i)->extensions))
            return scu_format_info(i);
    }
    return NULL;
}

/* The painter has agreed to replace one file at most, so numbered frames get a folder. */
static char *in_new_folder(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *title = studio_file_title(path);
    g_autofree char *folder = studio_unused_path(parent, title, "");
    return g_build_filename(folder, name, NULL);
}

static void file_chosen(void *studio, const char *chosen)
{
    Request *request = g_object_get_data(studio, "export");
    g_autofree char *path = request->any_format && format_named_by(chosen)
                                ? g_strdup(chosen)
                                : studio_ensure_extension(studio, chosen, request->extension);
    if (!path)
        return;
    bool is_series =
        request->animated && !(format_named_by(path)->abilities & SCU_FORMAT_ANIMATION);
    g_autofree char *in_folder = is_series ? in_new_folder(path) : NULL;
    studio_export(studio, request->from, g_steal_pointer(&request->commands),
                  is_series ? in_folder : path);
}

/* Takes the commands. */
static void ask_for_file(const Form *form, const char *kind, const char *const *extensions,
                         json_object *commands)
{
    Studio *studio = form->studio;
    Request request = {g_strdup(form->from), g_strconcat(".", extensions[0], NULL),
                       form->format != NULL, g_str_equal(form->op, "export.animation"), commands};
    g_object_set_data_full(G_OBJECT(studio), "export", g_memdup2(&request, sizeof request),
                           free_request);
    g_autofree char *title =
        form->from ? studio_file_title(form->from) : g_strdup(gtk_window_get_title(studio->window));
    g_autofree char *name = g_strconcat(title, request.extension, NULL);
    studio_ask_to_save(studio, gtk_window_get_title(GTK_WINDOW(form->window)), name,
                       studio_file_filter(kind, extensions), file_chosen, studio);
}

/* --- Pictures and animations --- */

static const ScuCanvas *canvas_of(const Form *form)
{
    return scu_document_canvas(studio_document(form->studio));
}

static int scaled(const Form *form, int side)
{
    return applies(form->size) ? MAX((int)lrint(side * number_in(form->size) / 100.0), 1) : side;
}

static void show_options(Form *form)
{
    unsigned abilities = form->formats[choice_in(form->format)]->abilities;
    bool has_alpha = abilities & SCU_FORMAT_ALPHA, has_quality = abilities & SCU_FORMAT_QUALITY;
    bool is_flat = !(abilities & SCU_FORMAT_LAYERS);
    const ScuCanvas *canvas = canvas_of(form);
    studio_form_show_row(form->size, is_flat);
    studio_form_show_row(form->transparent, is_flat && has_alpha && canvas->background.a > 0);
    studio_form_show_row(form->depth, abilities & SCU_FORMAT_DEPTH);
    studio_form_show_row(form->lossless, has_quality && has_alpha);
    studio_form_show_row(form->quality, has_quality && !is_on(form->lossless));
    studio_form_show_row(form->pages, abilities & SCU_FORMAT_PAGES);
    g_autofree char *pixels = g_strdup_printf(_("%d × %d pixels"), scaled(form, canvas->width),
                                              scaled(form, canvas->height));
    g_object_set(gtk_widget_get_ancestor(form->size, ADW_TYPE_ACTION_ROW), "subtitle", pixels,
                 NULL);
}

static void accept_picture(GObject *window)
{
    Form *form = g_object_get_data(window, "form");
    const ScuFormatInfo *format = form->formats[choice_in(form->format)];
    const ScuCanvas *canvas = canvas_of(form);
    int width = scaled(form, canvas->width), height = scaled(form, canvas->height);
    json_object *commands = json_object_new_array();
    if (is_on(form->transparent))
        json_object_array_add(commands, studio_json("{'op': 'background'}"));
    if (width != canvas->width || height != canvas->height) {
        json_object_array_add(
            commands,
            studio_json("{'op': 'canvas.resample', 'width': %d, 'height': %d}", width, height));
    }
    json_object *export =
        studio_json("{'op': %s, 'depth': %d}", form->op, is_on(form->depth) ? 16 : 8);
    if (applies(form->quality))
        json_object_object_add(export, "quality", json_object_new_int(number_in(form->quality)));
    if (is_on(form->pages))
        json_object_object_add(export, "pages", json_object_new_string("layers"));
    json_object_array_add(commands, export);

    /* The size and the background start afresh each time: left over, they would spoil a print. */
    studio_settings_keep(form->studio->settings, form->op,
                         studio_json("{'format': %s, 'deep': %i, 'lossy': %i, 'quality': %d}",
                                     format->extensions[0], is_on(form->depth),
                                     applies(form->lossless) && !is_on(form->lossless),
                                     number_in(form->quality)));
    ask_for_file(form, format->name, format->extensions, commands);
}

static bool suits(const ScuFormatInfo *format, bool animated)
{
    bool is_video = g_str_has_prefix(format->media_type, "video/");
    bool is_for_animation = is_video || g_str_equal(format->extensions[0], "apng");
    bool is_numbered_frames = g_str_equal(format->extensions[0], "png");
    return format->abilities & SCU_FORMAT_WRITES &&
           (animated ? format->abilities & SCU_FORMAT_ANIMATION || is_numbered_frames
                     : !is_for_animation);
}

static char *describe(const ScuFormatInfo *format, bool animated)
{
    if (format->abilities & SCU_FORMAT_LAYERS)
        return g_strdup_printf(_("%s, with layers (.%s)"), format->name, format->extensions[0]);
    if (animated && !(format->abilities & SCU_FORMAT_ANIMATION))
        return g_strdup_printf(_("%s, a file a frame"), format->name);
    return g_strdup(format->name);
}

static void list_formats(Form *form, bool animated, const char *last)
{
    GtkDropDown *drop_down = GTK_DROP_DOWN(form->format);
    guint count = 0, chosen = 0;
    for (int i = 0; scu_format_info(i) && count < MOST_FORMATS; i++) {
        const ScuFormatInfo *format = scu_format_info(i);
        if (!suits(format, animated))
            continue;
        gtk_string_list_take(GTK_STRING_LIST(gtk_drop_down_get_model(drop_down)),
                             describe(format, animated));
        if (g_str_equal(format->extensions[0], last ? last : animated ? "gif" : "png"))
            chosen = count;
        form->formats[count++] = format;
    }
    gtk_drop_down_set_selected(drop_down, chosen);
}

static void ask_about_picture(Studio *studio, const char *title, bool animated)
{
    Form *form =
        form_new(studio, animated ? "export.animation" : "export", NULL, title, accept_picture);
    json_object *last = studio_settings_recall(studio->settings, form->op);
    int quality = studio_json_int(last, "quality");
    AdwPreferencesGroup *group = form->group;
    form->format = studio_form_choice(group, _("Format"), (const char *[]){NULL});
    form->size = studio_form_number(group, _("Size in Percent"), 1, 100, 100);
    form->transparent = studio_form_switch(group, _("Leave Out the Background"), false);
    form->depth = studio_form_switch(group, _("16 Bits a Channel"), studio_json_bool(last, "deep"));
    form->lossless = studio_form_switch(group, _("Lossless"), !studio_json_bool(last, "lossy"));
    form->quality = studio_form_number(group, _("Quality"), 1, 100, quality > 0 ? quality : 92);
    form->pages = studio_form_switch(group, _("A Page for Each Layer"), false);
    list_formats(form, animated, studio_json_text(last, "format"));
    g_signal_connect_swapped(form->format, "notify::selected", G_CALLBACK(show_options), form);
    g_signal_connect_swapped(form->size, "value-changed", G_CALLBACK(show_options), form);
    g_signal_connect_swapped(form->lossless, "notify::active", G_CALLBACK(show_options), form);
    show_options(form);
    gtk_window_present(GTK_WINDOW(form->window));
}

void studio_ask_to_export(Studio *studio)
{
    ask_about_picture(studio, _("Export"), false);
}

void studio_ask_to_export_animation(Studio *studio)
{
    ask_about_picture(studio, _("Export Animation"), true);
}

/* --- The time-lapse, and a copy to hand over --- */

static void accept_timelapse(GObject *window)
{
    static const int seconds[] = {0, 15, 30, 60};
    Form *form = g_object_get_data(window, "form");
    ask_for_file(
        form, "MP4", (const char *[]){"mp4", NULL},
        studio_json("[{'op': %s, 'seconds': %d}]", form->op, seconds[choice_in(form->length)]));
}

void studio_ask_to_export_timelapse(Studio *studio, const char *from)
{
    /* Its pictures are kept in the file. */
    Form *form = form_new(studio, "export.timelapse", from ? from : studio->path,
                          _("Export Time-Lapse"), accept_timelapse);
    form->length = studio_form_choice(form->group, _("Length"),
                                      (const char *[]){N_("Every Step"), N_("15 Seconds"),
                                                       N_("30 Seconds"), N_("One Minute"), NULL});
    gtk_window_present(GTK_WINDOW(form->window));
}

static void accept_copy(GObject *window)
{
    Form *form = g_object_get_data(window, "form");
    /* The history is kept in the file too. */
    if (is_on(form->history) && !form->from)
        form->from = g_strdup(form->studio->path);
    ask_for_file(form, _("Scumble paintings"), (const char *[]){&SCU_FILE_EXTENSION[1], NULL},
                 studio_json("[{'op': %s, 'history': %i}]", form->op, is_on(form->history)));
}

void studio_ask_to_share(Studio *studio, const char *from)
{
    Form *form = form_new(studio, "export", from, _("Share a Copy"), accept_copy);
    adw_preferences_group_set_description(
        form->group, _("A copy has all the layers. Without the history, nothing that you erased or "
                       "undid can be seen in it."));
    form->history = studio_form_switch(form->group, _("Include the History and Time-Lapse"), false);
    studio_form_show_row(form->history, from || studio->path);
    gtk_window_present(GTK_WINDOW(form->window));
}
