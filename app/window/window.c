#include "window/window.h"

#include "canvas/canvas.h"
#include "window/focus.h"
#include "window/layout.h"
#include "window/requests.h"

struct _StudioWindow {
    AdwApplicationWindow parent;
    StudioHost *host;
    GtkWidget *layout;
};

G_DEFINE_FINAL_TYPE(StudioWindow, studio_window, ADW_TYPE_APPLICATION_WINDOW)

ScuStudio *studio_window_studio(StudioWindow *self)
{
    return studio_host_studio(self->host);
}

static gboolean files_dropped(StudioWindow *self, const GValue *value)
{
    g_autoptr(GSList) files = gdk_file_list_get_files(g_value_get_boxed(value));
    bool any = false;
    for (GSList *file = files; file; file = file->next) {
        if (g_file_peek_path(file->data)) {
            scu_studio_drop(studio_window_studio(self), g_file_peek_path(file->data));
            any = true;
        }
    }
    return any;
}

static void restore_size(StudioWindow *self)
{
    double size[3] = {1440, 900, true};
    scu_json_read_numbers(scu_studio_recall(studio_window_studio(self), "window"), size, 3);
    g_autoptr(GdkMonitor) monitor =
        g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
    GdkRectangle screen = {0, 0, 1440, 900};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    gtk_window_set_default_size(GTK_WINDOW(self), (int)CLAMP(size[0], 1, screen.width),
                                (int)CLAMP(size[1], 1, screen.height));
    g_object_set(self, "maximized", size[2] != 0, NULL);
}

/* The studio asks for the window to close once the painting is safe. */
static gboolean close_request(GtkWindow *window)
{
    ScuStudio *studio = studio_window_studio(STUDIO_WINDOW(window));
    int width = 0, height = 0;
    gtk_window_get_default_size(window, &width, &height);
    scu_studio_keep(
        studio, "window",
        scu_json_format("[%d, %d, %d]", width, height, gtk_window_is_maximized(window)));
    return scu_studio_activate(studio, "quit");
}

static void dispose(GObject *object)
{
    StudioWindow *self = STUDIO_WINDOW(object);
    if (self->layout)
        studio_layout_close_windows(g_steal_pointer(&self->layout));
    G_OBJECT_CLASS(studio_window_parent_class)->dispose(object);
    studio_host_stop(self->host);
}

static void finalize(GObject *object)
{
    g_object_unref(STUDIO_WINDOW(object)->host);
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
    self->host = studio_host_new(NULL, NULL);
    gtk_window_set_title(GTK_WINDOW(self), _("Scumble"));
    gtk_widget_set_size_request(GTK_WIDGET(self), 960, 600);
    restore_size(self);
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    studio_watch(target, "drop", files_dropped, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}

StudioWindow *studio_window_new(GtkApplication *application)
{
    StudioWindow *self = g_object_new(studio_window_get_type(), "application", application, NULL);
    GtkWidget *canvas = studio_canvas_new(self->host);
    self->layout = studio_layout_new(self->host, canvas);
    adw_application_window_set_content(ADW_APPLICATION_WINDOW(self), self->layout);
    studio_route_keys(GTK_WINDOW(self), self->host, canvas);
    studio_serve_requests(GTK_WINDOW(self), self->host);
    return self;
}
