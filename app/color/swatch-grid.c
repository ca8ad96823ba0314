/* The list of swatches of the Colours panel that has the widget's name. One becomes the brush's
 * colour when it is tapped, or reached with the arrow keys. */
#include "color/marks.h"
#include "panels/menu.h"
#include "widgets/lists.h"

#include <math.h>

enum { MOST_COLUMNS = 10, ROW_HEIGHT = 27, GAP = 3 };

G_DECLARE_FINAL_TYPE(StudioSwatchGrid, studio_swatch_grid, STUDIO, SWATCH_GRID, GtkWidget)

struct _StudioSwatchGrid {
    GtkWidget parent;
    json_object *swatches;
    int columns;
    int cursor; /* the last one taken */
};

G_DEFINE_FINAL_TYPE(StudioSwatchGrid, studio_swatch_grid, GTK_TYPE_WIDGET)

static bool is_named(StudioSwatchGrid *self, const char *name)
{
    return g_str_equal(gtk_widget_get_name(GTK_WIDGET(self)), name);
}

static int row_count(StudioSwatchGrid *self)
{
    return (MAX(scu_json_length(self->swatches), 1) + self->columns - 1) / self->columns;
}

static void panel_changed(GtkWidget *widget, json_object *panel)
{
    StudioSwatchGrid *self = STUDIO_SWATCH_GRID(widget);
    json_object *swatches = json_object_object_get(json_object_object_get(panel, "swatches"),
                                                   gtk_widget_get_name(widget));
    if (json_object_equal(swatches, self->swatches))
        return;
    json_object_put(self->swatches);
    self->swatches = json_object_get(swatches);
    int count = scu_json_length(swatches);
    self->columns = gtk_widget_has_css_class(widget, "one-row") ? MAX(count, 1) : MOST_COLUMNS;
    self->cursor = CLAMP(self->cursor, 0, MAX(count - 1, 0));
    gtk_widget_set_size_request(widget, -1, row_count(self) * ROW_HEIGHT - GAP);
    gtk_widget_queue_draw(widget);
}

static graphene_rect_t area_of(StudioSwatchGrid *self, int index)
{
    int width = gtk_widget_get_width(GTK_WIDGET(self)) + GAP, column = index % self->columns;
    int left = width * column / self->columns, right = width * (column + 1) / self->columns;
    int top = index / self->columns * ROW_HEIGHT;
    return GRAPHENE_RECT_INIT(left, top, right - left - GAP, ROW_HEIGHT - GAP);
}

/* -1 where there is no colour. */
static int index_at(StudioSwatchGrid *self, double x, double y)
{
    int column = (int)floor(x * self->columns / gtk_widget_get_width(GTK_WIDGET(self)));
    int index = (int)floor(y / ROW_HEIGHT) * self->columns + column;
    bool exists = column >= 0 && column < self->columns && index < scu_json_length(self->swatches);
    return exists ? MAX(index, -1) : -1;
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioSwatchGrid *self = STUDIO_SWATCH_GRID(widget);
    for (int i = 0; i < row_count(self) * self->columns; i++) {
        graphene_rect_t area = area_of(self, i);
        if (i >= scu_json_length(self->swatches)) {
            gtk_snapshot_append_color(snapshot, &(GdkRGBA){1, 1, 1, 0.04F}, &area);
            continue;
        }
        json_object *color =
            json_object_object_get(json_object_array_get_idx(self->swatches, i), "color");
        studio_draw_swatch(snapshot, area, 4, color);
        if (i == self->cursor && gtk_widget_has_visible_focus(widget))
            studio_draw_marker(snapshot, area.origin.x + area.size.width / 2,
                               area.origin.y + area.size.height / 2, 6, color);
    }
}

static void take(StudioSwatchGrid *self, int index)
{
    GtkWidget *widget = GTK_WIDGET(self);
    if (index < 0 || index >= scu_json_length(self->swatches))
        return;
    self->cursor = index;
    gtk_widget_queue_draw(widget);
    studio_panel_send(
        widget, "take",
        scu_json_format("{'list': %s, 'index': %d}", gtk_widget_get_name(widget), index));
}

static void clicked(StudioSwatchGrid *self, G_GNUC_UNUSED int count, double x, double y)
{
    take(self, index_at(self, x, y));
}

static void show_menu(StudioSwatchGrid *self, double x, double y)
{
    if (!is_named(self, "palette") || index_at(self, x, y) < 0)
        return;
    studio_panel_send(GTK_WIDGET(self), "point-at", json_object_new_int(index_at(self, x, y)));
    studio_pop_up_controls(GTK_WIDGET(self), "swatch-menu", x, y);
}

static gboolean key_pressed(StudioSwatchGrid *self, guint key)
{
    int step = (key == GDK_KEY_Right) - (key == GDK_KEY_Left) +
               self->columns * ((key == GDK_KEY_Down) - (key == GDK_KEY_Up));
    graphene_rect_t area = area_of(self, self->cursor);
    if (key == GDK_KEY_Menu)
        show_menu(self, area.origin.x + GAP, area.origin.y + GAP);
    else if (step != 0 || key == GDK_KEY_space || key == GDK_KEY_Return)
        take(self, self->cursor + step);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, G_GNUC_UNUSED gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    StudioSwatchGrid *self = STUDIO_SWATCH_GRID(widget);
    int index = index_at(self, x, y);
    if (index >= 0)
        gtk_tooltip_set_text(
            tooltip, scu_json_get_text(json_object_array_get_idx(self->swatches, index), "title"));
    return index >= 0;
}

static void finalize(GObject *object)
{
    json_object_put(STUDIO_SWATCH_GRID(object)->swatches);
    G_OBJECT_CLASS(studio_swatch_grid_parent_class)->finalize(object);
}

static void studio_swatch_grid_class_init(StudioSwatchGridClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    GTK_WIDGET_CLASS(class)->query_tooltip = query_tooltip;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "swatchgrid");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GRID);
}

static void studio_swatch_grid_init(StudioSwatchGrid *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->columns = MOST_COLUMNS;
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
    GtkGesture *click = gtk_gesture_click_new();
    studio_watch(click, "released", clicked, self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
    studio_on_key(widget, G_CALLBACK(key_pressed));
    studio_on_menu_request(widget, G_CALLBACK(show_menu));
    studio_panel_watch(widget, panel_changed);
}
