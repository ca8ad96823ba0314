/* StudioReference, for its .ui file: a card that is dragged by its title and resized by its grip.
 */
#include "panels/panel.h"

#include <math.h>

enum { LEAST_WIDTH = 280, LEAST_HEIGHT = 180 };

G_DECLARE_FINAL_TYPE(StudioReference, studio_reference, STUDIO, REFERENCE, GtkBox)

struct _StudioReference {
    GtkBox parent;
    GtkWidget *pages;
    ScuPoint grabbed; /* where the pointer took hold, within the card */
};

G_DEFINE_FINAL_TYPE(StudioReference, studio_reference, GTK_TYPE_BOX)

/* The gesture's own offsets are no use, since its widget moves with the drag. */
static ScuPoint pointer_in(GtkGesture *gesture, GtkWidget *space)
{
    ScuPoint at = {0};
    gtk_gesture_get_point(gesture,
                          gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)),
                          &at.x, &at.y);
    gtk_widget_translate_coordinates(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture)),
                                     space, at.x, at.y, &at.x, &at.y);
    return at;
}

static void grabbed(GtkGesture *gesture, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                    GtkWidget *card)
{
    ScuPoint at = pointer_in(gesture, gtk_widget_get_parent(card));
    STUDIO_REFERENCE(card)->grabbed = (ScuPoint){at.x - gtk_widget_get_margin_start(card),
                                                 at.y - gtk_widget_get_margin_top(card)};
}

static void moved(GtkGesture *gesture, G_GNUC_UNUSED double dx, G_GNUC_UNUSED double dy,
                  GtkWidget *card)
{
    GtkWidget *room = gtk_widget_get_parent(card);
    ScuPoint at = pointer_in(gesture, room), held = STUDIO_REFERENCE(card)->grabbed;
    int spare_x = gtk_widget_get_width(room) - gtk_widget_get_allocated_width(card);
    int spare_y = gtk_widget_get_height(room) - gtk_widget_get_allocated_height(card);
    gtk_widget_set_margin_start(card, MAX(MIN((int)(at.x - held.x), spare_x), 0));
    gtk_widget_set_margin_top(card, MAX(MIN((int)(at.y - held.y), spare_y), 0));
}

static void resized(GtkGesture *gesture, G_GNUC_UNUSED double dx, G_GNUC_UNUSED double dy,
                    GtkWidget *card)
{
    const double grip = 10, most_share = 0.8;
    GtkWidget *room = gtk_widget_get_parent(card), *pages = STUDIO_REFERENCE(card)->pages;
    ScuPoint at = pointer_in(gesture, pages);
    gtk_widget_set_size_request(
        pages, (int)fmax(fmin(at.x + grip, most_share * gtk_widget_get_width(room)), LEAST_WIDTH),
        (int)fmax(fmin(at.y + grip, most_share * gtk_widget_get_height(room)), LEAST_HEIGHT));
}

static void on_drag(GtkWidget *card, const char *name, GCallback function, const char *cursor)
{
    GtkWidget *handle = studio_find_widget(card, name);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(grabbed), card);
    g_signal_connect(drag, "drag-update", function, card);
    gtk_widget_add_controller(handle, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_set_cursor_from_name(handle, cursor);
}

static void panel_changed(GtkWidget *card, json_object *description)
{
    StudioReference *self = STUDIO_REFERENCE(card);
    if (!self->pages) {
        self->pages = studio_find_widget(card, "pages");
        on_drag(card, "handle", G_CALLBACK(moved), "grab");
        on_drag(card, "grip", G_CALLBACK(resized), "se-resize");
    }
    gtk_stack_set_visible_child(GTK_STACK(self->pages),
                                scu_json_get_bool(description, "showsImage")
                                    ? gtk_widget_get_last_child(self->pages)
                                    : gtk_widget_get_first_child(self->pages));
}

static gboolean file_dropped(GtkWidget *card, const GValue *value)
{
    const char *path = g_file_peek_path(g_value_get_object(value));
    if (path)
        studio_panel_send(card, "drop", json_object_new_string(path));
    return path != NULL;
}

static void studio_reference_class_init(G_GNUC_UNUSED StudioReferenceClass *class)
{
}

static void studio_reference_init(StudioReference *self)
{
    studio_panel_watch(GTK_WIDGET(self), panel_changed);
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    studio_watch(target, "drop", file_dropped, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
