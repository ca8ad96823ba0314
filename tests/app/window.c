#include "app/window.h"

#include "application.h"

#include <X11/Xutil.h>
#include <dlfcn.h>
#include <gdk/x11/gdkx.h>
#include <unistd.h>

typedef struct {
    Rig rig;
    GtkWindow *window;
} WindowRig;

GtkWindow *rig_toplevel(Rig *rig)
{
    return ((WindowRig *)rig)->window;
}

GtkWidget *rig_canvas(Rig *rig)
{
    return studio_find_widget(GTK_WIDGET(rig_toplevel(rig)), "canvas");
}

/* The program starts again inside a server of its own, and so never touches the user's screen. */
__attribute__((constructor)) static void enter_private_server(int argc, char **argv)
{
    if (g_getenv("RIG_DATA_DIRS")) {
        /* GLib's tests are about to hide the system's data, of which GTK needs these. */
        g_setenv("XDG_DATA_DIRS", g_getenv("RIG_DATA_DIRS"), TRUE);
        g_settings_schema_source_get_default();
        return;
    }
    g_setenv("RIG_DATA_DIRS", g_strjoinv(":", (char **)g_get_system_data_dirs()), TRUE);
    static const char *const environment[][2] = {
        {"GTK_USE_PORTAL", "0"},
        {"GTK_A11Y", "test"},
        {"ADW_DISABLE_PORTAL", "1"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"GIO_USE_VFS", "local"},
        {"GSETTINGS_BACKEND", "memory"},
        {"GSK_RENDERER", "cairo"},
        {"GDK_SCALE", "1"},
        {"MESA_SHADER_CACHE_DISABLE", "true"},
        {"LC_ALL", "C.UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(environment); i++)
        g_setenv(environment[i][0], environment[i][1], TRUE);
    if (gtk_get_minor_version() >= 16)
        g_setenv("GDK_DISABLE", "gl", TRUE);
    else
        g_setenv("GDK_DEBUG", "gl-disable", TRUE);
    const char **arguments = g_new0(const char *, argc + 4);
    memcpy(arguments, (const char *[]){RIG_TABLET, "run", "--"}, 3 * sizeof *arguments);
    memcpy(arguments + 3, argv, argc * sizeof *argv);
    execv(RIG_TABLET, (char **)arguments);
    g_error("Cannot run %s: %s", RIG_TABLET, g_strerror(errno));
}

/* Nothing is unloaded: what Mesa's driver holds on to would look leaked once the driver had gone.
 */
int dlclose(G_GNUC_UNUSED void *handle)
{
    return 0;
}

static char **system_folders(const char *name)
{
    char **folders = g_strsplit(g_getenv("RIG_DATA_DIRS"), ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *parent = *folder;
        *folder = g_build_filename(parent, name, NULL);
    }
    return folders;
}

static GtkApplication *application(void)
{
    static AdwApplication *made;
    g_auto(GStrv) mime = system_folders("mime");
    g_content_type_set_mime_dirs((const char *const *)mime);
    if (!made) {
        made = studio_application_new(G_APPLICATION_NON_UNIQUE);
        g_assert_true(g_application_register(G_APPLICATION(made), NULL, NULL));
        g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                     FALSE, NULL);
        g_auto(GStrv) icons = system_folders("icons");
        gtk_icon_theme_set_search_path(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                       (const char *const *)icons);
    }
    return GTK_APPLICATION(made);
}

GSubprocess *rig_launch(const char *file)
{
    const char *const folders[][2] = {{"HOME", g_get_home_dir()},
                                      {"XDG_DATA_HOME", g_get_user_data_dir()},
                                      {"XDG_CONFIG_HOME", g_get_user_config_dir()},
                                      {"XDG_CACHE_HOME", g_get_user_cache_dir()},
                                      {"XDG_DATA_DIRS", g_getenv("RIG_DATA_DIRS")}};
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        g_subprocess_launcher_setenv(launcher, folders[i][0], folders[i][1], TRUE);
    g_autoptr(GError) error = NULL;
    GSubprocess *studio = g_subprocess_launcher_spawn(launcher, &error, RIG_STUDIO, file, NULL);
    g_assert_no_error(error);
    return studio;
}

static void set_flag(void *flag)
{
    *(bool *)flag = true;
}

void rig_pause(double seconds)
{
    bool over = false;
    g_timeout_add_once((guint)(1000 * seconds), set_flag, &over);
    while (!over)
        g_main_context_iteration(NULL, TRUE);
}

/* A frame hands over the motion that GTK was holding back, and draws what has changed. */
static void pass_frame(Rig *rig)
{
    gdk_display_sync(gdk_display_get_default());
    while (g_main_context_iteration(NULL, FALSE) && g_main_context_pending(NULL))
        continue;
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(rig_toplevel(rig)));
    bool painted = false;
    gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(set_flag), &painted);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    while (!painted)
        g_main_context_iteration(NULL, TRUE);
    g_signal_handler_disconnect(clock, handler);
}

static void settle(Rig *rig)
{
    /* A frame may ask for more, such as a thumbnail; under a pen that is down, each one does. */
    enum { MOST_ROUNDS = 4 };
    pass_frame(rig);
    for (int round = 0; round == 0 || (round < MOST_ROUNDS && !scu_studio_is_idle(rig->studio));
         round++) {
        while (!scu_studio_is_idle(rig->studio))
            rig_pause(0.002);
        pass_frame(rig);
    }
}

static void close_window(Rig *rig)
{
    /* GTK leaks a little in a program that starts while another owns the clipboard. */
    gdk_clipboard_set_content(gtk_widget_get_clipboard(rig_canvas(rig)), NULL);
    GtkWindow *window = NULL;
    g_set_weak_pointer(&window, rig_toplevel(rig));
    gtk_window_close(window);
    RIG_WAIT_FOR(g_atomic_pointer_get(&window) == NULL);
}

Rig *rig_window(void)
{
    return rig_window_after(NULL);
}

Rig *rig_window_after(void (*prepare)(ScuStudio *studio))
{
    StudioWindow *window = studio_window_new(application());
    ScuStudio *studio = studio_window_studio(window);
    WindowRig made = {{studio, scu_studio_editor(studio), .settle = settle, close_window},
                      GTK_WINDOW(window)};
    Rig *rig = g_memdup2(&made, sizeof made);
    g_object_set(window, "maximized", FALSE, "default-width", 1024, "default-height", 700, NULL);
    if (prepare)
        prepare(studio);
    gtk_window_present(GTK_WINDOW(window));
    RIG_WAIT_FOR(gtk_widget_get_width(GTK_WIDGET(window)) > 0);
    /* With no window manager, nothing else would. */
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    XSetInputFocus(GDK_SURFACE_XDISPLAY(surface), PointerRoot, RevertToPointerRoot, CurrentTime);
    XWarpPointer(GDK_SURFACE_XDISPLAY(surface), None, GDK_SURFACE_XID(surface), 0, 0, 0, 0, 500,
                 25);
    return rig;
}

Rig *rig_window_with_painting(void)
{
    Rig *rig = rig_window();
    /* On a busy machine any stroke may seem to pause. Tests of holding turn these on. */
    rig_prefer(rig, "hold-to-pick", "false");
    rig_prefer(rig, "hold-to-snap", "false");
    rig_start_painting(rig);
    return rig;
}

/* --- The screen --- */

static ScuPoint widget_to_screen(GtkWidget *widget, ScuPoint at)
{
    GtkNative *native = gtk_widget_get_native(widget);
    GdkSurface *surface = gtk_native_get_surface(native);
    Display *display = GDK_SURFACE_XDISPLAY(surface);
    ScuPoint frame;
    int left = 0, top = 0, scale = gdk_surface_get_scale_factor(surface);
    gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), at.x, at.y, &at.x, &at.y);
    gtk_native_get_surface_transform(native, &frame.x, &frame.y);
    XTranslateCoordinates(display, GDK_SURFACE_XID(surface), DefaultRootWindow(display), 0, 0,
                          &left, &top, &(Window){0});
    return (ScuPoint){left + scale * (at.x + frame.x), top + scale * (at.y + frame.y)};
}

ScuPoint rig_on_screen(Rig *rig, double x, double y)
{
    return widget_to_screen(
        rig_canvas(rig),
        scu_viewport_to_widget(scu_editor_viewport(rig->editor), (ScuPoint){x, y}));
}

ScuPoint rig_place_in(GtkWidget *widget, double across, double down)
{
    return widget_to_screen(widget, (ScuPoint){across * gtk_widget_get_width(widget),
                                               down * gtk_widget_get_height(widget)});
}

ScuColor rig_screen_color(ScuPoint on_screen)
{
    application();
    Display *display = GDK_DISPLAY_XDISPLAY(gdk_display_get_default());
    XImage *image = XGetImage(display, DefaultRootWindow(display), (int)on_screen.x,
                              (int)on_screen.y, 1, 1, AllPlanes, ZPixmap);
    unsigned long pixel = XGetPixel(image, 0, 0);
    XDestroyImage(image);
    return (ScuColor){(double)(pixel >> 16 & 255) / 255, (double)(pixel >> 8 & 255) / 255,
                      (double)(pixel & 255) / 255, 1};
}

ScuColor rig_screen_pixel(Rig *rig, int x, int y)
{
    return rig_screen_color(rig_on_screen(rig, x + 0.5, y + 0.5));
}

static bool has_name(GtkWidget *widget, const char *name)
{
    const char *tooltip = gtk_widget_get_tooltip_text(widget);
    g_autofree char *before_keys = g_strconcat(name, " (", NULL);
    return (tooltip && (g_str_equal(tooltip, name) || g_str_has_prefix(tooltip, before_keys))) ||
           (GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), name));
}

static bool has_type(GtkWidget *widget, const char *name)
{
    return g_str_equal(G_OBJECT_TYPE_NAME(widget), name);
}

static GtkWidget *search(GtkWidget *widget, bool (*matches)(GtkWidget *, const char *),
                         const char *name)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    GtkWidget *found = matches(widget, name) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = search(child, matches, name);
    return found;
}

GtkWidget *rig_try_find(const char *name)
{
    GListModel *windows = gtk_window_get_toplevels();
    GtkWidget *found = NULL;
    for (guint i = g_list_model_get_n_items(windows); i > 0 && !found; i--) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i - 1);
        found = search(window, has_name, name);
    }
    return found;
}

GtkWidget *rig_find(const char *name)
{
    RIG_WAIT_FOR(rig_try_find(name) && gtk_widget_get_width(rig_try_find(name)) > 0);
    return rig_try_find(name);
}

GtkWidget *rig_find_type(void *root, const char *type_name)
{
    return search(root, has_type, type_name);
}
