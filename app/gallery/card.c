#include "gallery/card.h"

#include "panels/menu.h"
#include "panels/thumbnail.h"
#include "widgets/lists.h"

struct _StudioCard {
    GtkBox parent;
    int row;
    char *path;
    GtkWidget *button, *picture, *warning, *more;
    GtkLabel *title, *details;
};

G_DEFINE_FINAL_TYPE(StudioCard, studio_card, GTK_TYPE_BOX)

/* Asking for a row has its file read, so only a card in sight does. */
static void refresh(GtkWidget *widget, G_GNUC_UNUSED json_object *description)
{
    StudioCard *self = STUDIO_CARD(widget);
    g_autoptr(json_object) rows =
        gtk_widget_get_mapped(widget)
            ? studio_panel_ask(widget, "rows",
                               scu_json_format("{'first': %d, 'count': 1}", self->row))
            : NULL;
    if (scu_json_length(rows) == 0)
        return;
    json_object *row = json_object_array_get_idx(rows, 0);
    if (g_strcmp0(self->path, scu_json_get_text(row, "path")) != 0)
        studio_thumbnail_set(self->picture, NULL);
    g_free(self->path);
    self->path = g_strdup(scu_json_get_text(row, "path"));
    studio_thumbnail_set(self->picture, json_object_object_get(row, "picture"));
    gtk_label_set_text(self->title, scu_json_get_text(row, "title"));
    gtk_label_set_text(self->details, scu_json_get_text(row, "details"));
    gtk_widget_set_visible(self->warning, scu_json_get_bool(row, "damaged"));
    studio_set_style(widget, "stack", scu_json_get_bool(row, "stack"));
    gtk_widget_set_tooltip_text(self->button, scu_json_get_text(row, "help"));
    studio_name(self->button, scu_json_get_text(row, "title"));
}

static void map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(studio_card_parent_class)->map(widget);
    refresh(widget, NULL);
}

void studio_card_set_row(StudioCard *self, int row)
{
    self->row = row;
    refresh(GTK_WIDGET(self), NULL);
}

static void open_painting(GtkWidget *card)
{
    studio_panel_send(card, "open", scu_json_format("%s", STUDIO_CARD(card)->path));
}

static void pop_up_menu(GtkWidget *card, double x, double y)
{
    studio_panel_send(card, "choose", scu_json_format("%s", STUDIO_CARD(card)->path));
    studio_pop_up_controls(card, "card-menu", x, y);
}

static void pop_up_under_button(GtkWidget *card, GtkWidget *button)
{
    double x = 0, y = 0;
    gtk_widget_translate_coordinates(button, card, gtk_widget_get_width(button) / 2.0,
                                     gtk_widget_get_height(button), &x, &y);
    pop_up_menu(card, x, y);
}

/* A pen or a finger that sets off up or down is scrolling. */
static bool is_scrolling(GtkDragSource *source, double from_x, double from_y)
{
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(source));
    if (!event)
        return false;
    GdkEventSequence *finger = gdk_event_get_event_sequence(event);
    double x = 0, y = 0;
    gtk_gesture_get_point(GTK_GESTURE(source), finger, &x, &y);
    return (finger || gdk_event_get_device_tool(event)) && fabs(y - from_y) > fabs(x - from_x);
}

/* The path goes as an object, which no other program can take for text or a file. */
static GdkContentProvider *lift(StudioCard *self, double x, double y, GtkDragSource *source)
{
    if (is_scrolling(source, x, y))
        return NULL;
    g_autoptr(GdkPaintable) live = gtk_widget_paintable_new(self->button);
    g_autoptr(GdkPaintable) still = gdk_paintable_get_current_image(live);
    g_autoptr(GtkStringObject) path = gtk_string_object_new(self->path ? self->path : "");
    gtk_drag_source_set_icon(source, still, (int)x, (int)y);
    return gdk_content_provider_new_typed(GTK_TYPE_STRING_OBJECT, path);
}

static gboolean dropped_on(StudioCard *self, const GValue *path)
{
    studio_panel_send(GTK_WIDGET(self), "drop-card",
                      scu_json_format("{'path': %s, 'onto': %s}",
                                      gtk_string_object_get_string(g_value_get_object(path)),
                                      self->path));
    return TRUE;
}

static void let_drag(StudioCard *self)
{
    GtkEventController *source = g_object_new(GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_MOVE,
                                              "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    GtkDropTarget *target = gtk_drop_target_new(GTK_TYPE_STRING_OBJECT, GDK_ACTION_MOVE);
    studio_watch(source, "prepare", lift, self);
    studio_watch(target, "drop", dropped_on, self);
    gtk_widget_add_controller(self->button, source);
    gtk_widget_add_controller(self->button, GTK_EVENT_CONTROLLER(target));
}

static void finalize(GObject *object)
{
    g_free(STUDIO_CARD(object)->path);
    G_OBJECT_CLASS(studio_card_parent_class)->finalize(object);
}

static void studio_card_class_init(StudioCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->map = map;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/scumble/Studio/card.ui");
    gtk_widget_class_bind_template_child(widget_class, StudioCard, button);
    gtk_widget_class_bind_template_child(widget_class, StudioCard, picture);
    gtk_widget_class_bind_template_child(widget_class, StudioCard, warning);
    gtk_widget_class_bind_template_child(widget_class, StudioCard, more);
    gtk_widget_class_bind_template_child(widget_class, StudioCard, title);
    gtk_widget_class_bind_template_child(widget_class, StudioCard, details);
}

static void studio_card_init(StudioCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    studio_watch(self->button, "clicked", open_painting, self);
    studio_watch(self->more, "clicked", pop_up_under_button, self);
    studio_on_menu_request(GTK_WIDGET(self), G_CALLBACK(pop_up_menu));
    let_drag(self);
    studio_panel_watch(GTK_WIDGET(self), refresh);
}
