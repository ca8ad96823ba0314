/* StudioQuickMenu, for its .ui file: the panel's controls, each centred on its place in the ring.
 */
#include "panels/control.h"

#include <math.h>

G_DECLARE_FINAL_TYPE(StudioQuickMenu, studio_quick_menu, STUDIO, QUICK_MENU, GtkFixed)

struct _StudioQuickMenu {
    GtkFixed parent;
};

G_DEFINE_FINAL_TYPE(StudioQuickMenu, studio_quick_menu, GTK_TYPE_FIXED)

static void panel_changed(GtkWidget *widget, json_object *description)
{
    json_object *controls = json_object_object_get(description, "controls");
    json_object *places = json_object_object_get(description, "places");
    while (gtk_widget_get_first_child(widget))
        gtk_fixed_remove(GTK_FIXED(widget), gtk_widget_get_first_child(widget));
    /* While it is held, the canvas must go on hearing the pen. */
    gtk_widget_set_can_target(widget, !scu_json_get_bool(description, "held"));
    for (int i = 0; i < scu_json_length(controls); i++) {
        GtkWidget *item = studio_control_new(
            scu_json_get_text(json_object_array_get_idx(controls, i), "name"), "bar");
        studio_set_style(item, "aimed", i == scu_json_get_int(description, "aimed"));
        gtk_fixed_put(GTK_FIXED(widget), item, 0, 0);
        GtkRequisition size;
        double place[2] = {0};
        gtk_widget_get_preferred_size(item, NULL, &size);
        scu_json_read_numbers(json_object_array_get_idx(places, i), place, 2);
        gtk_fixed_move(GTK_FIXED(widget), item,
                       round(scu_json_get_number(description, "x") + place[0] - size.width / 2.0),
                       round(scu_json_get_number(description, "y") + place[1] - size.height / 2.0));
    }
}

static void studio_quick_menu_class_init(StudioQuickMenuClass *class)
{
    GTK_WIDGET_CLASS(class)->contains = studio_contains_nothing;
}

static void studio_quick_menu_init(StudioQuickMenu *self)
{
    studio_panel_watch(GTK_WIDGET(self), panel_changed);
}
