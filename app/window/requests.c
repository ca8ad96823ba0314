#include "window/requests.h"

#include "files/clipboard.h"
#include "panels/panel.h"

typedef struct {
    GtkWindow *window;
    StudioHost *host;
    int id;
    json_object *json;
} Request;

static void files_chosen(GtkFileChooser *dialog, int response, Request *request)
{
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(dialog);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        /* One that is not on this computer is refused by its address. */
        g_autofree char *address = g_file_get_parse_name(file);
        g_strv_builder_add(paths, g_file_peek_path(file) ? g_file_peek_path(file) : address);
    }
    g_auto(GStrv) chosen = g_strv_builder_end(paths);
    if (studio_host_studio(request->host))
        scu_studio_answer(studio_host_studio(request->host), request->id,
                          (const char *const *)chosen);
    g_object_unref(request->host);
    g_free(request);
    g_object_unref(dialog);
}

static void choose_file(const Request *request)
{
    json_object *json = request->json, *extensions = json_object_object_get(json, "extensions");
    const char *kind = scu_json_get_text(json, "kind"), *folder = scu_json_get_text(json, "folder");
    GtkFileChooserAction action = g_str_equal(kind, "save") ? GTK_FILE_CHOOSER_ACTION_SAVE
                                  : g_str_equal(kind, "folder")
                                      ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                      : GTK_FILE_CHOOSER_ACTION_OPEN;
    GtkFileChooser *dialog = GTK_FILE_CHOOSER(gtk_file_chooser_native_new(
        scu_json_get_text(json, "title"), request->window, action, NULL, NULL));
    g_object_set(dialog, "modal", TRUE, "select-multiple", g_str_equal(kind, "open-several"), NULL);
    if (scu_json_get_text(json, "filter")) {
        g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
        gtk_file_filter_set_name(filter, scu_json_get_text(json, "filter"));
        for (int i = 0; i < scu_json_length(extensions); i++)
            gtk_file_filter_add_suffix(
                filter, json_object_get_string(json_object_array_get_idx(extensions, i)));
        gtk_file_chooser_add_filter(dialog, filter);
    }
    if (folder && g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GFile) file = g_file_new_for_path(folder);
        gtk_file_chooser_set_current_folder(dialog, file, NULL);
    }
    if (action == GTK_FILE_CHOOSER_ACTION_SAVE)
        gtk_file_chooser_set_current_name(dialog, scu_json_get_text(json, "name"));
    g_object_ref(request->host);
    g_signal_connect(dialog, "response", G_CALLBACK(files_chosen),
                     g_memdup2(request, sizeof *request));
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

static void toggle_fullscreen(const Request *request)
{
    g_object_set(request->window, "fullscreened", !gtk_window_is_fullscreen(request->window), NULL);
}

static void show_about(const Request *request)
{
    adw_show_about_window(request->window, "application-name", _("Scumble"), "application-icon",
                          "org.scumble.Studio", "version", SCU_VERSION, "comments",
                          _("A painting program for people who draw with a pen."), "license-type",
                          GTK_LICENSE_MIT_X11, NULL);
}

/* A program that is not installed has the manual beside it. */
static void show_guide(const Request *request)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *beside = g_canonicalize_filename("../manual/guide.html", program);
    g_autofree char *address = g_filename_to_uri(
        g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : STUDIO_DATA_DIR "/manual/guide.html",
        NULL, NULL);
    gtk_show_uri(request->window, address, GDK_CURRENT_TIME);
}

static void trashed(GObject *file, GAsyncResult *result, void *data)
{
    g_autofree Request *request = data;
    g_autoptr(GError) error = NULL;
    g_file_trash_finish(G_FILE(file), result, &error);
    if (studio_host_studio(request->host))
        scu_studio_answer(studio_host_studio(request->host), request->id,
                          (const char *[]){error ? error->message : "", NULL});
    g_object_unref(request->host);
}

static void move_to_trash(const Request *request)
{
    g_autoptr(GFile) file = g_file_new_for_path(scu_json_get_text(request->json, "path"));
    g_object_ref(request->host);
    g_file_trash_async(file, G_PRIORITY_DEFAULT, NULL, trashed,
                       g_memdup2(request, sizeof *request));
}

static GdkClipboard *clipboard_of(const Request *request)
{
    return gtk_widget_get_clipboard(GTK_WIDGET(request->window));
}

static void offer_copy(const Request *request)
{
    studio_offer_copy(clipboard_of(request), request->host);
}

static void paste(const Request *request)
{
    studio_paste(clipboard_of(request), request->host);
}

static void destroy_window(void *window)
{
    gtk_window_destroy(window);
    g_object_unref(window);
}

/* Not at once: the studio that goes with the window is the one that is asking. */
static void close_window(const Request *request)
{
    /* The close button may be pressed again while the clipboard is being stored. */
    if (!gtk_widget_get_sensitive(GTK_WIDGET(request->window)))
        return;
    gtk_widget_set_sensitive(GTK_WIDGET(request->window), FALSE);
    studio_store_clipboard(clipboard_of(request), destroy_window, g_object_ref(request->window));
}

static void serve(GtkWindow *window, int id, json_object *json, StudioHost *host)
{
    static const struct {
        const char *op;
        void (*serve)(const Request *request);
    } table[] = {
        {"choose-file", choose_file},
        {"fullscreen", toggle_fullscreen},
        {"about", show_about},
        {"close-window", close_window},
        {"trash", move_to_trash},
        {"offer-copy", offer_copy},
        {"paste", paste},
        {"guide", show_guide},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (g_str_equal(table[i].op, scu_json_get_text(json, "op")))
            table[i].serve(&(Request){window, host, id, json});
    }
}

void studio_serve_requests(GtkWindow *window, StudioHost *host)
{
    studio_watch(host, "request", serve, window);
}
