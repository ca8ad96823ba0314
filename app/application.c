#include "application.h"

#include "window/window.h"

#include <epoxy/gl.h>

/* Where GL is only software, GTK's own Cairo renderer is several times quicker, to start and to
 * draw: it repaints what has changed, where GL would fill the whole window. */
static void prefer_cairo_to_software_gl(void)
{
    if (g_getenv("GSK_RENDERER"))
        return;
    g_autoptr(GdkGLContext) context =
        gdk_display_create_gl_context(gdk_display_get_default(), NULL);
    if (!context || !gdk_gl_context_realize(context, NULL))
        return;
    gdk_gl_context_make_current(context);
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    if (renderer && (strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe")))
        g_setenv("GSK_RENDERER", "cairo", TRUE);
    gdk_gl_context_clear_current();
}

static void start_up(AdwApplication *application)
{
    prefer_cairo_to_software_gl();
    adw_style_manager_set_color_scheme(adw_application_get_style_manager(application),
                                       ADW_COLOR_SCHEME_FORCE_DARK);
    gtk_window_set_default_icon_name("org.scumble.Studio");
}

static StudioWindow *existing_window(GtkApplication *application)
{
    for (GList *window = gtk_application_get_windows(application); window; window = window->next) {
        if (STUDIO_IS_WINDOW(window->data))
            return window->data;
    }
    return NULL;
}

static void activate(GtkApplication *application)
{
    StudioWindow *window = existing_window(application);
    if (!window) {
        window = studio_window_new(application);
        scu_studio_resume(studio_window_studio(window));
    }
    gtk_window_present(GTK_WINDOW(window));
}

static void open_files(GtkApplication *application, GFile **files, int count)
{
    StudioWindow *window = existing_window(application);
    if (!window)
        window = studio_window_new(application);
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_file_get_parse_name(files[i]);
        const char *path = g_file_peek_path(files[i]);
        scu_studio_open(studio_window_studio(window), path ? path : name);
    }
    gtk_window_present(GTK_WINDOW(window));
}

AdwApplication *studio_application_new(GApplicationFlags flags)
{
    AdwApplication *application =
        adw_application_new("org.scumble.Studio", flags | G_APPLICATION_HANDLES_OPEN);
    g_signal_connect_after(application, "startup", G_CALLBACK(start_up), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(activate), NULL);
    g_signal_connect(application, "open", G_CALLBACK(open_files), NULL);
    return application;
}
