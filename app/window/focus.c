#include "window/focus.h"

#include "canvas/input.h"
#include "panels/panel.h"
#include "window/typing.h"

typedef struct {
    GtkWindow *window;
    StudioHost *host;
    GtkWidget *canvas;
    StudioTyping *typing;
    bool last_was_key;
    bool focused_by_key;
} Router;

static bool is_for_focused_control(const Router *router, guint key)
{
    GtkWidget *focus = gtk_window_get_focus(router->window);
    if (!focus || focus == router->canvas || !gtk_widget_get_mapped(focus))
        return false;
    if (gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER))
        return true;
    if (studio_is_for_typing(focus) && key == GDK_KEY_Escape)
        return gtk_widget_has_css_class(gtk_widget_get_parent(focus), "takes-escape");
    if (studio_is_for_typing(focus))
        return key < GDK_KEY_F1 || key > GDK_KEY_F12;
    return router->focused_by_key &&
           (key == GDK_KEY_Tab || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter ||
            key == GDK_KEY_space || (key >= GDK_KEY_Left && key <= GDK_KEY_Down));
}

static bool route_key(Router *router, GdkEvent *event)
{
    ScuKey key = studio_read_key(event);
    guint keyval = gdk_key_event_get_keyval(event);
    if (key.down && is_for_focused_control(router, keyval))
        return false;
    if (!studio_is_for_typing(gtk_window_get_focus(router->window)) &&
        studio_typing_filter(router->typing, event))
        return true;
    router->last_was_key |= key.down;
    if (!scu_studio_key(studio_host_studio(router->host), &key)) {
        router->focused_by_key |=
            key.down && (keyval == GDK_KEY_Tab || keyval == GDK_KEY_ISO_Left_Tab);
        return false;
    }
    if (key.down && keyval != GDK_KEY_Alt_L && keyval != GDK_KEY_Alt_R) {
        router->focused_by_key = false;
        gtk_widget_grab_focus(router->canvas);
    }
    return key.down;
}

/* A tap anywhere else is the end of typing. */
static void note_tap(Router *router, GdkEvent *event)
{
    GtkNative *native = GTK_NATIVE(router->window);
    router->last_was_key = router->focused_by_key = false;
    studio_typing_reset(router->typing);
    if (gdk_event_get_surface(event) != gtk_native_get_surface(native) ||
        !studio_is_for_typing(gtk_window_get_focus(router->window)))
        return;
    ScuPoint at, frame;
    gdk_event_get_position(event, &at.x, &at.y);
    gtk_native_get_surface_transform(native, &frame.x, &frame.y);
    if (!studio_is_for_typing(
            gtk_widget_pick(GTK_WIDGET(native), at.x - frame.x, at.y - frame.y, GTK_PICK_DEFAULT)))
        gtk_window_set_focus(router->window, NULL);
}

static gboolean event_came(Router *router, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
        note_tap(router, event);
    return (type == GDK_KEY_PRESS || type == GDK_KEY_RELEASE) && route_key(router, event);
}

/* The release of a key may go to another window. */
static void activity_changed(Router *router)
{
    if (studio_host_studio(router->host))
        scu_studio_key(studio_host_studio(router->host), NULL);
}

/* A list that was opened by a key is worked by keys. */
static void panel_opened(Router *router, GtkWidget *panel)
{
    if (!router->last_was_key)
        return;
    router->focused_by_key = true;
    studio_focus_first(panel);
}

void studio_route_keys(GtkWindow *window, StudioHost *host, GtkWidget *canvas)
{
    Router *router = g_new(Router, 1);
    *router = (Router){window, host, canvas, studio_typing_new(canvas, host)};
    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_data(events, "event", G_CALLBACK(event_came), router,
                          (GClosureNotify)(GCallback)g_free, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(window), events);
    g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(activity_changed), router);
    g_signal_connect_swapped(adw_application_window_get_content(ADW_APPLICATION_WINDOW(window)),
                             "list-opened", G_CALLBACK(panel_opened), router);
}
