#include "widgets/controls.h"

GtkWidget *studio_row(int spacing)
{
    return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing);
}

GtkWidget *studio_column(int spacing)
{
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing);
}

GtkWidget *studio_add(void *box, GtkWidget *child)
{
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

void studio_remove_children(GtkWidget *box)
{
    while (gtk_widget_get_first_child(box))
        gtk_box_remove(GTK_BOX(box), gtk_widget_get_first_child(box));
}

GtkWidget *studio_wide(GtkWidget *widget)
{
    gtk_widget_set_hexpand(widget, TRUE);
    return widget;
}

GtkWidget *studio_scroller(GtkWidget *child)
{
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "overlay-scrolling",
                        FALSE, NULL);
}

void studio_name(GtkWidget *widget, const char *name)
{
    /* A menu is a child of its button, and would have its tooltip too. */
    bool has_menu = GTK_IS_MENU_BUTTON(widget) || GTK_IS_DROP_DOWN(widget);
    gtk_widget_set_tooltip_text(has_menu ? gtk_widget_get_first_child(widget) : widget, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

GtkWidget *studio_label(const char *text, const char *style)
{
    GtkWidget *label = gtk_label_new(text);
    gtk_label_set_xalign(GTK_LABEL(label), 0);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

void studio_set_icon(GtkWidget *image_or_button, const char *icon)
{
    g_autofree char *name = g_strdup_printf("studio-%s-symbolic", icon);
    g_object_set(image_or_button, "icon-name", name, NULL);
}

GtkWidget *studio_icon(const char *icon)
{
    GtkWidget *image =
        g_object_new(GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    studio_set_icon(image, icon);
    return image;
}

static GtkWidget *new_button(GType type)
{
    return g_object_new(type, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
}

static GtkWidget *new_icon_button(GType type, const char *icon, const char *name)
{
    GtkWidget *button = new_button(type);
    studio_set_icon(button, icon);
    studio_name(button, name);
    gtk_widget_add_css_class(button, "flat");
    return button;
}

GtkWidget *studio_icon_button(const char *icon, const char *name)
{
    return new_icon_button(GTK_TYPE_BUTTON, icon, name);
}

GtkWidget *studio_icon_toggle(const char *icon, const char *name)
{
    return new_icon_button(GTK_TYPE_TOGGLE_BUTTON, icon, name);
}

GtkWidget *studio_text_button(const char *label)
{
    GtkWidget *button = new_button(GTK_TYPE_BUTTON);
    gtk_button_set_label(GTK_BUTTON(button), label);
    return button;
}

GtkWidget *studio_text_toggle(const char *label)
{
    GtkWidget *button = new_button(GTK_TYPE_TOGGLE_BUTTON);
    gtk_button_set_label(GTK_BUTTON(button), label);
    gtk_widget_add_css_class(button, "flat");
    return button;
}

GtkWidget *studio_menu_button(const char *icon, const char *name, GMenuModel *menu)
{
    GtkWidget *button = new_icon_button(GTK_TYPE_MENU_BUTTON, icon, name);
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(button), menu);
    return button;
}

GtkWidget *studio_popover_button(const char *icon, const char *name, GtkWidget *child)
{
    GtkWidget *button = new_icon_button(GTK_TYPE_MENU_BUTTON, icon, name);
    gtk_menu_button_set_direction(GTK_MENU_BUTTON(button), GTK_ARROW_UP);
    gtk_menu_button_set_popover(GTK_MENU_BUTTON(button),
                                g_object_new(GTK_TYPE_POPOVER, "child", child, NULL));
    studio_set_icon(button, icon);
    return button;
}

GtkWidget *studio_drop_down(const char *name, const char *const *titles)
{
    GtkStringList *list = gtk_string_list_new(NULL);
    for (; *titles; titles++)
        gtk_string_list_append(list, _(*titles));
    GtkWidget *drop_down = gtk_drop_down_new(G_LIST_MODEL(list), NULL);
    gtk_widget_set_valign(drop_down, GTK_ALIGN_CENTER);
    gtk_widget_set_focus_on_click(gtk_widget_get_first_child(drop_down), FALSE);
    studio_name(drop_down, name);
    return drop_down;
}

GtkWidget *studio_add_switch(void *box, const char *label, bool active)
{
    GtkWidget *row = studio_add(box, studio_row(12));
    studio_add(row, studio_wide(studio_label(label, NULL)));
    GtkWidget *toggle = studio_add(row, new_button(GTK_TYPE_SWITCH));
    gtk_switch_set_active(GTK_SWITCH(toggle), active);
    gtk_accessible_update_property(GTK_ACCESSIBLE(toggle), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                   -1);
    return toggle;
}

/* Asked each time, since the painter may have changed the keys. */
static gboolean describe_action(GtkWidget *button, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                                G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip,
                                Studio *studio)
{
    const char *name = gtk_actionable_get_action_name(GTK_ACTIONABLE(button));
    const StudioAction *action = studio_action_find(strchr(name, '.') + 1);
    g_autofree char *keys = studio_action_key_label(studio, action);
    g_autofree char *text =
        keys ? g_strdup_printf("%s (%s)", _(action->title), keys) : g_strdup(_(action->title));
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

GtkWidget *studio_action_button(Studio *studio, const char *name)
{
    const StudioAction *action = studio_action_find(name);
    bool toggles = action->tool || action->panel || action->checked || action->setting;
    GtkWidget *button = new_icon_button(toggles ? GTK_TYPE_TOGGLE_BUTTON : GTK_TYPE_BUTTON,
                                        action->icon, _(action->title));
    g_autofree char *full_name = g_strconcat("studio.", name, NULL);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), full_name);
    g_signal_connect(button, "query-tooltip", G_CALLBACK(describe_action), studio);
    return button;
}

GMenuModel *studio_action_menu(const char *const *names)
{
    GMenu *menu = g_menu_new();
    while (*names) {
        g_autoptr(GMenu) section = g_menu_new();
        for (; *names && **names; names++) {
            g_autofree char *full_name = g_strconcat("studio.", *names, NULL);
            g_menu_append(section, _(studio_action_find(*names)->title), full_name);
        }
        g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
        names += *names != NULL;
    }
    return G_MENU_MODEL(menu);
}

GMenuModel *studio_item_menu(const StudioMenuItem *items)
{
    GMenu *menu = g_menu_new();
    for (; items->action; items++)
        g_menu_append(menu, _(items->title), items->action);
    return G_MENU_MODEL(menu);
}

void studio_install_items(void *widget_class, const StudioMenuItem *items,
                          GtkWidgetActionActivateFunc activate)
{
    for (; items->action; items++)
        gtk_widget_class_install_action(widget_class, items->action, NULL, activate);
}

static void drop_popover(void *popover)
{
    if (gtk_widget_get_parent(popover))
        gtk_widget_unparent(popover);
    g_object_unref(popover);
}

/* A menu closes before it activates its item, which it finds through its parent. */
static void drop_popover_soon(GtkWidget *popover)
{
    g_idle_add_once(drop_popover, g_object_ref(popover));
}

void studio_pop_up_menu(GtkWidget *widget, GMenuModel *menu, double x, double y)
{
    GtkWidget *popover = gtk_popover_menu_new_from_model(menu);
    gtk_widget_set_parent(popover, widget);
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &(GdkRectangle){(int)x, (int)y, 1, 1});
    g_signal_connect(popover, "closed", G_CALLBACK(drop_popover_soon), NULL);
    gtk_popover_popup(GTK_POPOVER(popover));
}

GtkWidget *studio_make_panel(void *box, const char *title)
{
    gtk_orientable_set_orientation(box, GTK_ORIENTATION_VERTICAL);
    gtk_box_set_spacing(box, 6);
    gtk_widget_add_css_class(box, "card-panel");
    gtk_widget_set_hexpand(box, FALSE);
    gtk_widget_set_vexpand(box, FALSE);
    gtk_accessible_update_property(box, GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
    GtkWidget *header = studio_add(box, studio_row(0));
    gtk_widget_add_css_class(header, "panel-header");
    studio_add(header, studio_wide(studio_label(title, "panel-title")));
    return header;
}

GtkWidget *studio_bind_switch(Studio *studio, const char *setting, GtkWidget *toggle)
{
    g_object_bind_property(studio->settings, setting, toggle, "active",
                           G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
    return toggle;
}

GtkWidget *studio_pin_button(Studio *studio, const char *setting)
{
    return studio_bind_switch(studio, setting, studio_icon_toggle("pin", _("Keep Open")));
}
