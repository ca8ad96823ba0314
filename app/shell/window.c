#include "shell/window.h"

#include "core/actions.h"
#include "files/clipboard.h"
#include "files/paintings.h"
#include "gallery/gallery.h"
#include "shell/busy-bar.h"
#include "shell/editor.h"
#include "widgets/dialogs.h"

#include <scumble/store.h>

struct _StudioWindow {
    AdwApplicationWindow parent;
    Studio *studio;
    GtkWidget *toasts, *pages, *editor, *gallery;
    AdwToast *toast;
    bool closing;
};

G_DEFINE_FINAL_TYPE(StudioWindow, studio_window, ADW_TYPE_APPLICATION_WINDOW)

Studio *studio_window_studio(StudioWindow *self)
{
    return self->studio;
}

void studio_window_show_gallery(StudioWindow *self)
{
    if (!self->gallery) {
        self->gallery = studio_gallery_new(self->studio);
        gtk_stack_add_child(GTK_STACK(self->pages), self->gallery);
    }
    gtk_stack_set_visible_child(GTK_STACK(self->pages), self->gallery);
    gtk_window_set_title(GTK_WINDOW(self), _("Scumble"));
}

static void painting_opened(StudioWindow *self)
{
    if (!studio_document(self->studio))
        return;
    gtk_stack_set_visible_child(GTK_STACK(self->pages), self->editor);
    gtk_widget_grab_focus(self->studio->canvas);
}

/* The newest replaces the last, so that scribbling on a locked layer does not queue a dozen. */
static void show_problem(StudioWindow *self, const char *message)
{
    if (self->toast)
        adw_toast_dismiss(self->toast);
    /* A toast's own title is markup, and is cut short. */
    GtkWidget *label = g_object_new(
        GTK_TYPE_LABEL, "label", message, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
        "width-chars", (int)MIN(g_utf8_strlen(message, -1), 50), "max-width-chars", 70, NULL);
    g_clear_object(&self->toast);
    self->toast = g_object_new(ADW_TYPE_TOAST, "custom-title", label, "timeout",
                               6 + (int)strlen(message) / 25, NULL);
    adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(self->toasts), g_object_ref(self->toast));
}

static void show_details(Studio *studio, GObject *toast)
{
    GtkLabel *summary = GTK_LABEL(adw_toast_get_custom_title(ADW_TOAST(toast)));
    studio_tell(studio, gtk_label_get_text(summary), g_object_get_data(toast, "details"));
}

static void show_report(StudioWindow *self, const char *summary, const char *details)
{
    show_problem(self, summary);
    g_object_set(self->toast, "button-label", _("Details"), NULL);
    g_object_set_data_full(G_OBJECT(self->toast), "details", g_strdup(details), g_free);
    studio_watch(self->toast, "button-clicked", show_details, self->studio);
}

static void set_memory_budget(StudioSettings *settings)
{
    scu_set_memory_budget((size_t)studio_settings_number(settings, "memory-gigabytes") << 30);
}

static void restore_size(StudioWindow *self)
{
    double size[3] = {1440, 900, true};
    studio_json_read_numbers(studio_settings_recall(self->studio->settings, "window"), size, 3);
    g_autoptr(GdkMonitor) monitor =
        g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
    GdkRectangle screen = {0, 0, 1440, 900};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    gtk_window_set_default_size(GTK_WINDOW(self), (int)fmin(fmax(size[0], 1), screen.width),
                                (int)fmin(fmax(size[1], 1), screen.height));
    g_object_set(self, "maximized", size[2] != 0, NULL);
}

static void close_for_good(Studio *studio)
{
    int width = 0, height = 0;
    gtk_window_get_default_size(studio->window, &width, &height);
    studio_settings_keep(
        studio->settings, "window",
        studio_json("[%d, %d, %d]", width, height, gtk_window_is_maximized(studio->window)));
    gtk_window_destroy(studio->window);
}

/* The close button may be pressed again while the clipboard is being stored. */
static void painting_left(Studio *studio)
{
    StudioWindow *self = STUDIO_WINDOW(studio->window);
    if (self->closing)
        return;
    self->closing = true;
    studio_store_clipboard(studio, close_for_good);
}

static gboolean close_request(GtkWindow *window)
{
    studio_leave_painting(STUDIO_WINDOW(window)->studio, painting_left);
    return TRUE;
}

static void dispose(GObject *object)
{
    StudioWindow *self = STUDIO_WINDOW(object);
    studio_stop(self->studio);
    studio_settings_flush(self->studio->settings);
    g_clear_object(&self->toast);
    G_OBJECT_CLASS(studio_window_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_object_unref(STUDIO_WINDOW(object)->studio);
    G_OBJECT_CLASS(studio_window_parent_class)->finalize(object);
}

static void studio_window_class_init(StudioWindowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WINDOW_CLASS(class)->close_request = close_request;
}

static void studio_window_init(StudioWindow *self)
{
    g_autofree char *path =
        g_build_filename(g_get_user_config_dir(), "scumble", "studio.json", NULL);
    g_autoptr(StudioSettings) settings = studio_settings_new(path);
    g_signal_connect(settings, "notify::memory-gigabytes", G_CALLBACK(set_memory_budget), NULL);
    set_memory_budget(settings);
    self->studio = studio_new(GTK_WINDOW(self), settings);
    studio_install_actions(self->studio);
    studio_look_after_paintings(self->studio);
    studio_watch(self->studio, "problem", show_problem, self);
    studio_watch(self->studio, "report", show_report, self);
    studio_watch(self->studio->engine, "opened", painting_opened, self);
    gtk_window_set_title(GTK_WINDOW(self), _("Scumble"));
    gtk_widget_set_size_request(GTK_WIDGET(self), 960, 600);
    restore_size(self);
}

StudioWindow *studio_window_new(GtkApplication *application)
{
    StudioWindow *self = g_object_new(studio_window_get_type(), "application", application, NULL);
    self->pages = gtk_stack_new();
    self->editor = studio_editor_new(self->studio);
    gtk_stack_add_child(GTK_STACK(self->pages), self->editor);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self->pages, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), studio_busy_bar_new(self->studio));
    self->toasts = g_object_new(ADW_TYPE_TOAST_OVERLAY, "child", overlay, NULL);
    adw_application_window_set_content(ADW_APPLICATION_WINDOW(self), self->toasts);
    studio_follow_screen_profile(self->studio);
    return self;
}
