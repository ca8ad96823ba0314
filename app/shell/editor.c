#include "shell/editor.h"

#include "canvas/canvas.h"
#include "files/exchange.h"
#include "files/save-warning.h"
#include "shell/notice.h"
#include "shell/panels.h"
#include "shell/side-bar.h"
#include "shell/top-bar.h"
#include "widgets/controls.h"
#include "widgets/dialogs.h"
#include "widgets/shelf.h"

/* What the style sheet makes these bars, and the air that a fitted canvas keeps round it. */
enum {
    TOP_BAR_HEIGHT = 46,
    SIDE_BAR_WIDTH = 44,

    TIMELINE_HEIGHT = 120,
    AIR = 16
};

G_DECLARE_FINAL_TYPE(StudioEditor, studio_editor, STUDIO, EDITOR, AdwBin)

struct _StudioEditor {
    AdwBin parent;
    Studio *studio;
    GtkWidget *chrome, *panels, *side_bar, *show_interface;
    const GtkWidget *focus_at_tap;
};

G_DEFINE_FINAL_TYPE(StudioEditor, studio_editor, ADW_TYPE_BIN)

static void arrange(StudioEditor *self)
{
    Studio *studio = self->studio;
    bool on_right = studio_settings_flag(studio->settings, "sidebar-on-right");
    int left = on_right ? 0 : SIDE_BAR_WIDTH, right = SIDE_BAR_WIDTH - left;
    gtk_widget_set_halign(self->side_bar, on_right ? GTK_ALIGN_END : GTK_ALIGN_START);
    gtk_widget_set_css_classes(self->side_bar,
                               (const char *[]){"side-bar", on_right ? "right" : "left", NULL});
    gtk_widget_set_margin_start(self->panels, left);
    gtk_widget_set_margin_end(self->panels, right);

    bool docked = studio_settings_flag(studio->settings, "layers-pinned") ||
                  studio_settings_flag(studio->settings, "color-pinned");
    studio_view_set_margins(studio->view, TOP_BAR_HEIGHT + AIR,
                            (docked ? right + STUDIO_DOCK_WIDTH : SIDE_BAR_WIDTH) + AIR,
                            (studio_action_is_on(studio, "animation") ? TIMELINE_HEIGHT : 0) + AIR,
                            SIDE_BAR_WIDTH + AIR);
}

static void show_or_hide_interface(StudioEditor *self)
{
    bool hidden = self->studio->interface_hidden;
    gtk_widget_set_visible(self->chrome, !hidden);
    gtk_widget_set_visible(self->side_bar, !hidden);
    gtk_widget_set_visible(self->show_interface, hidden);
    gtk_widget_grab_focus(self->studio->canvas);
}

static bool is_for_typing(GtkWidget *widget)
{
    return widget && (gtk_widget_get_ancestor(widget, GTK_TYPE_EDITABLE) ||
                      gtk_widget_get_ancestor(widget, GTK_TYPE_TEXT_VIEW));
}

static void focus_canvas(void *data)
{
    g_autoptr(StudioEditor) self = data;
    if (!gtk_widget_get_mapped(data))
        return;
    GtkWidget *focus = gtk_window_get_focus(self->studio->window);
    bool is_in_popover = focus && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER);
    bool tap_began_typing = is_for_typing(focus) && focus != self->focus_at_tap;
    if (!is_in_popover && !tap_began_typing)
        gtk_widget_grab_focus(self->studio->canvas);
}

/* Sliders and rows take the focus when tapped, and with it Space, Tab, Enter and the arrows. So
 * after a tap on anything but a field to type in, the canvas has it back. */
static gboolean watch_taps(StudioEditor *self, GdkEvent *event)
{
    GtkNative *window = GTK_NATIVE(self->studio->window);
    GdkEventType type = gdk_event_get_event_type(event);
    if ((type != GDK_BUTTON_RELEASE && type != GDK_TOUCH_END) ||
        gdk_event_get_surface(event) != gtk_native_get_surface(window))
        return GDK_EVENT_PROPAGATE;
    ScuPoint at, frame;
    gdk_event_get_position(event, &at.x, &at.y);
    gtk_native_get_surface_transform(window, &frame.x, &frame.y);
    GtkWidget *tapped =
        gtk_widget_pick(GTK_WIDGET(window), at.x - frame.x, at.y - frame.y, GTK_PICK_DEFAULT);
    if (tapped && tapped != self->studio->canvas && !is_for_typing(tapped)) {
        self->focus_at_tap = gtk_window_get_focus(self->studio->window);
        g_idle_add_once(focus_canvas, g_object_ref(self));
    }
    return GDK_EVENT_PROPAGATE;
}

static void file_dropped(void *owner, const char *path)
{
    studio_insert_file(STUDIO_EDITOR(owner)->studio, path);
}

static void studio_editor_class_init(G_GNUC_UNUSED StudioEditorClass *class)
{
}

static void studio_editor_init(StudioEditor *self)
{
    GtkEventController *taps = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(taps, GTK_PHASE_CAPTURE);
    studio_watch(taps, "event", watch_taps, self);
    gtk_widget_add_controller(GTK_WIDGET(self), taps);
}

GtkWidget *studio_editor_new(Studio *studio)
{
    StudioEditor *self = g_object_new(studio_editor_get_type(), NULL);
    self->studio = studio;
    GtkOverlay *overlay = GTK_OVERLAY(gtk_overlay_new());
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(overlay));
    gtk_overlay_set_child(overlay, studio_canvas_new(studio));

    self->chrome = studio_shelf_new(GTK_ORIENTATION_VERTICAL, 0);
    studio_add(self->chrome, studio_top_bar_new(studio));
    self->panels = studio_add(self->chrome, studio_panels_new(studio));
    gtk_overlay_add_overlay(overlay, self->chrome);
    self->side_bar = studio_side_bar_new(studio);
    gtk_overlay_add_overlay(overlay, self->side_bar);

    /* The way back for a pen alone. */
    self->show_interface = studio_icon_button("shown", _("Show Interface"));
    g_object_set(self->show_interface, "action-name", "studio.hide-interface", "visible", FALSE,
                 "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(self->show_interface, "show-interface");
    gtk_overlay_add_overlay(overlay, self->show_interface);
    gtk_overlay_add_overlay(overlay, studio_notice_new(studio));
    gtk_overlay_add_overlay(overlay, studio_save_warning_new(studio));

    studio_accept_files(GTK_WIDGET(self), file_dropped);
    studio_watch(studio->settings, "notify::sidebar-on-right", arrange, self);
    studio_watch(studio->settings, "notify::layers-pinned", arrange, self);
    studio_watch(studio->settings, "notify::color-pinned", arrange, self);
    studio_watch(studio->actions, "action-state-changed::hide-interface", show_or_hide_interface,
                 self);
    studio_watch(studio->actions, "action-state-changed::animation", arrange, self);
    arrange(self);
    return GTK_WIDGET(self);
}
