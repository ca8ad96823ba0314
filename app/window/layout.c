#include "window/layout.h"

#include "window/frames.h"

/* What the style sheet makes these, and the air that a fitted canvas keeps round it. */
enum {
    TOP_BAR_HEIGHT = 46,
    SIDE_BAR_WIDTH = 44,
    DOCK_WIDTH = 320,
    TIMELINE_HEIGHT = 120,
    STRIP_HEIGHT = 54,
    AIR = 16
};

struct _StudioLayout {
    AdwBin parent;
    StudioHost *host;
    GtkWidget *canvas;
    GHashTable *panels; /* by name; those in the window stay, hidden, when they close */
    GtkStack *pages;
    GtkOverlay *editor;
    GtkWidget *banners, *chrome, *floating, *side, *show_interface, *tool_beside_dock,
        *tool_under_dock;
};

G_DEFINE_FINAL_TYPE(StudioLayout, studio_layout, ADW_TYPE_BIN)

static guint list_opened_signal;

/* NULL unless it is open. */
static json_object *description_of(StudioLayout *self, const char *name)
{
    GtkWidget *panel = g_hash_table_lookup(self->panels, name);
    return panel && gtk_widget_get_visible(panel) ? studio_panel_description(panel) : NULL;
}

/* A tool's strip always has its room, or the canvas would jump when a tool or a brush shows one. */
static int bottom_margin(StudioLayout *self)
{
    int strips = 1 + (description_of(self, "history") != NULL);
    return (description_of(self, "timeline") ? TIMELINE_HEIGHT : 0) + strips * STRIP_HEIGHT + AIR;
}

static void arrange(StudioLayout *self)
{
    bool on_right = scu_json_get_bool(description_of(self, "side-bar"), "onRight");
    bool hidden = scu_json_get_bool(description_of(self, "top-bar"), "interfaceHidden");
    int left = on_right ? 0 : SIDE_BAR_WIDTH, right = SIDE_BAR_WIDTH - left;
    gtk_widget_set_halign(self->side, on_right ? GTK_ALIGN_END : GTK_ALIGN_START);
    gtk_widget_set_direction(self->side, on_right ? GTK_TEXT_DIR_RTL : GTK_TEXT_DIR_LTR);
    studio_set_style(self->side, "on-right", on_right);
    g_object_set(self->floating, "margin-start", left, "margin-end", right, NULL);
    /* Some banners stay, and must not keep the painter from the menu's tabs. */
    gtk_widget_set_margin_start(self->banners,
                                description_of(self, "actions") ? left + DOCK_WIDTH : 0);
    gtk_widget_set_visible(self->chrome, !hidden);
    gtk_widget_set_visible(self->side, !hidden);
    gtk_widget_set_visible(self->show_interface, hidden);

    bool docked = scu_json_get_bool(description_of(self, "layers"), "pinned") ||
                  scu_json_get_bool(description_of(self, "colors"), "pinned");
    scu_studio_set_margins(studio_host_studio(self->host), TOP_BAR_HEIGHT + AIR,
                           (docked ? right + DOCK_WIDTH : SIDE_BAR_WIDTH) + AIR,
                           bottom_margin(self), SIDE_BAR_WIDTH + AIR);
    const char *title = scu_json_get_text(description_of(self, "painting"), "title");
    gtk_window_set_title(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))),
                         title ? title : _("Scumble"));
}

/* Under the dock, a tool's options would shorten the list of layers: they go there only if they
 * must. */
static void place_tool(StudioLayout *self, GtkWidget *panel)
{
    int width = 0;
    studio_add(self->tool_beside_dock, panel);
    gtk_widget_measure(panel, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    int room = gtk_widget_get_width(self->floating);
    if (room == 0) { /* the window has yet to show */
        /* GTK 4.8 writes the height even to NULL. */
        gtk_window_get_default_size(GTK_WINDOW(gtk_widget_get_root(panel)), &room, &(int){0});
        room -= SIDE_BAR_WIDTH;
    }
    if (width + DOCK_WIDTH + AIR <= room)
        return;
    g_autoptr(GtkWidget) held = g_object_ref(panel);
    gtk_box_remove(GTK_BOX(self->tool_beside_dock), panel);
    studio_add(self->tool_under_dock, panel);
}

static bool is_window(const char *place)
{
    return g_str_equal(place, "dialog") || g_str_equal(place, "window");
}

static void place_panel(StudioLayout *self, GtkWidget *panel, const char *name, const char *place)
{
    g_autofree char *slot_name =
        g_strconcat(g_str_equal(place, "bar") ? name : place, "-place", NULL);
    GtkWidget *slot = studio_find_widget(GTK_WIDGET(self), slot_name);
    studio_frame_panel(STUDIO_PANEL(panel), place);
    if (is_window(place))
        studio_present_panel(STUDIO_PANEL(panel), GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))),
                             g_str_equal(place, "dialog"));
    else if (g_str_equal(place, "tool"))
        place_tool(self, panel);
    else if (g_str_equal(place, "page"))
        gtk_stack_add_child(self->pages, panel);
    else if (g_str_equal(name, "colors"))
        gtk_box_prepend(GTK_BOX(slot), panel); /* above the layers, whose height varies */
    else if (slot)
        studio_add(slot, panel);
    if (g_str_equal(place, "banner"))
        gtk_widget_set_halign(panel, GTK_ALIGN_CENTER);
    if (g_str_equal(place, "free") || g_str_equal(place, "pointer"))
        g_object_set(panel, "hexpand", TRUE, "vexpand", TRUE, NULL);
}

static void close_panel(StudioLayout *self, GtkWidget *panel, const char *name)
{
    const char *place = scu_json_get_text(studio_panel_description(panel), "place");
    GtkRoot *root = gtk_widget_get_root(panel);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (is_window(place)) {
        gtk_window_destroy(GTK_WINDOW(root));
        g_hash_table_remove(self->panels, name);
        return;
    }
    if (g_str_equal(place, "page"))
        gtk_stack_set_visible_child(self->pages, GTK_WIDGET(self->editor));
    if (focus && gtk_widget_is_ancestor(focus, panel))
        gtk_widget_grab_focus(self->canvas);
    gtk_widget_set_visible(panel, FALSE);
    if (g_str_equal(place, "tool")) {
        gtk_box_remove(GTK_BOX(gtk_widget_get_parent(panel)), panel);
        g_hash_table_remove(self->panels, name);
    }
}

static void show_panel(StudioLayout *self, const char *name, json_object *description)
{
    GtkWidget *panel = g_hash_table_lookup(self->panels, name);
    const char *place = scu_json_get_text(description, "place");
    bool opens = description && !description_of(self, name);
    if (!description) {
        close_panel(self, panel, name);
    } else if (panel) {
        studio_panel_show(STUDIO_PANEL(panel), description);
        gtk_widget_set_visible(panel, TRUE);
    } else {
        panel = g_object_ref_sink(GTK_WIDGET(studio_panel_new(self->host, name, description)));
        g_hash_table_insert(self->panels, g_strdup(name), panel);
        place_panel(self, panel, name, place);
    }
    if (opens && g_str_equal(place, "page"))
        gtk_stack_set_visible_child(self->pages, panel);
    if (opens && g_strv_contains((const char *[]){"left", "right", "side", NULL}, place))
        g_signal_emit(self, list_opened_signal, 0, panel);
    arrange(self);
}

static void show_interface(StudioLayout *self)
{
    scu_studio_activate(studio_host_studio(self->host), "hide-interface");
}

void studio_layout_close_windows(GtkWidget *layout)
{
    StudioLayout *self = STUDIO_LAYOUT(layout);
    g_autoptr(GList) panels = g_hash_table_get_values(self->panels);
    for (GList *panel = panels; panel; panel = panel->next) {
        if (is_window(scu_json_get_text(studio_panel_description(panel->data), "place")))
            gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(panel->data)));
    }
    g_signal_handlers_disconnect_by_data(self->host, self);
    g_hash_table_remove_all(self->panels);
}

static void finalize(GObject *object)
{
    g_hash_table_unref(STUDIO_LAYOUT(object)->panels);
    G_OBJECT_CLASS(studio_layout_parent_class)->finalize(object);
}

static void studio_layout_class_init(StudioLayoutClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/scumble/Studio/layout.ui");
    gtk_widget_class_bind_template_child(widget_class, StudioLayout, pages);
    gtk_widget_class_bind_template_child(widget_class, StudioLayout, editor);
    gtk_widget_class_bind_template_child(widget_class, StudioLayout, banners);
    gtk_widget_class_bind_template_child(widget_class, StudioLayout, chrome);
    gtk_widget_class_bind_template_child(widget_class, StudioLayout, floating);
    gtk_widget_class_bind_template_child(widget_class, StudioLayout, side);
    gtk_widget_class_bind_template_child(widget_class, StudioLayout, show_interface);
    gtk_widget_class_bind_template_child(widget_class, StudioLayout, tool_beside_dock);
    gtk_widget_class_bind_template_child(widget_class, StudioLayout, tool_under_dock);
    list_opened_signal = g_signal_new("list-opened", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 1, GTK_TYPE_WIDGET);
}

static void studio_layout_init(StudioLayout *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->panels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    studio_watch(self->show_interface, "clicked", show_interface, self);
}

GtkWidget *studio_layout_new(StudioHost *host, GtkWidget *canvas)
{
    StudioLayout *self = g_object_new(studio_layout_get_type(), NULL);
    self->host = host;
    self->canvas = canvas;
    gtk_overlay_set_child(self->editor, canvas);
    studio_watch(host, "panel", show_panel, self);
    return GTK_WIDGET(self);
}
