#include "widgets/basics.h"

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

GtkWidget *studio_label(const char *text, const char *style)
{
    GtkWidget *label = gtk_label_new(text);
    gtk_label_set_xalign(GTK_LABEL(label), 0);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

void studio_set_icon(GtkWidget *image, const char *icon)
{
    g_autofree char *name = icon && *icon ? g_strdup_printf("studio-%s-symbolic", icon) : NULL;
    if (g_strcmp0(name, gtk_image_get_icon_name(GTK_IMAGE(image))) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(image), name);
}

void studio_set_style(GtkWidget *widget, const char *style, gboolean on)
{
    if (on)
        gtk_widget_add_css_class(widget, style);
    else
        gtk_widget_remove_css_class(widget, style);
}

void studio_name(GtkWidget *widget, const char *name)
{
    if (name)
        gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                       -1);
}

GtkWidget *studio_find_widget(GtkWidget *root, const char *name)
{
    GtkWidget *found = g_str_equal(gtk_widget_get_name(root), name) ? root : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(root); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = studio_find_widget(child, name);
    return found;
}

bool studio_is_for_typing(GtkWidget *widget)
{
    return widget && (gtk_widget_get_ancestor(widget, GTK_TYPE_EDITABLE) ||
                      gtk_widget_get_ancestor(widget, GTK_TYPE_TEXT_VIEW));
}

/* GTK's own search goes by where widgets are, and these may have yet to be laid out. */
static bool focus_first_of(GtkWidget *widget, GType type)
{
    if (!gtk_widget_get_visible(widget))
        return false;
    bool found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) && gtk_widget_grab_focus(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = focus_first_of(child, type);
    return found;
}

void studio_focus_first(GtkWidget *root)
{
    if (!focus_first_of(root, GTK_TYPE_EDITABLE) && !focus_first_of(root, GTK_TYPE_TEXT_VIEW))
        focus_first_of(root, GTK_TYPE_BUTTON);
}

GdkRGBA studio_rgba(ScuColor color)
{
    return (GdkRGBA){(float)color.r, (float)color.g, (float)color.b, (float)color.a};
}

void studio_on_drag(GtkWidget *widget, GCallback begin, GCallback update, GCallback end)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    studio_watch(drag, "drag-begin", begin, widget);
    studio_watch(drag, "drag-update", update, widget);
    if (end)
        studio_watch(drag, "drag-end", end, widget);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
}

void studio_on_key(GtkWidget *widget, GCallback pressed)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    studio_watch(keys, "key-pressed", pressed, widget);
    gtk_widget_add_controller(widget, keys);
}

gboolean studio_contains_nothing(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED double x,
                                 G_GNUC_UNUSED double y)
{
    return FALSE;
}
