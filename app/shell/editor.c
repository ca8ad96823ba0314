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
    DOCK_WIDTH = 316,
    TIMELINE_HEIGHT = 120,
    AIR = 16
};

G_DECLARE_FINAL_TYPE(StudioEditor, studio_editor, STUDIO, EDITOR, AdwBin)

struct _StudioEditor {
    AdwBin parent;
    Studio *studio;
    GtkWidget *chrome, *panels, *side_bar, *show_interface;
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
                            (docked ? right + DOCK_WIDTH : SIDE_BAR_WIDTH) + AIR,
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

static void file_dropped(void *owner, const char *path)
{
    studio_insert_file(STUDIO_EDITOR(owner)->studio, path);
}

static void studio_editor_class_init(G_GNUC_UNUSED StudioEditorClass *class)
{
}

static void studio_editor_init(G_GNUC_UNUSED StudioEditor *self)
{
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
