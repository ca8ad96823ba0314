#include "color/swatch-grid.h"

#include "color/hsv.h"
#include "color/swatch.h"
#include "widgets/lists.h"

enum { ROW_HEIGHT = 28, GAP = 3 };

G_DECLARE_FINAL_TYPE(StudioSwatchGrid, studio_swatch_grid, STUDIO, SWATCH_GRID, GtkWidget)

struct _StudioSwatchGrid {
    GtkWidget parent;
    Studio *studio;
    GArray *colors;
    GStrv names; /* of a palette's colours, which are sRGB; else NULL */
    int columns, least_count;
    int cursor; /* the last one taken */
};

G_DEFINE_FINAL_TYPE(StudioSwatchGrid, studio_swatch_grid, GTK_TYPE_WIDGET)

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
    return column >= 0 && column < self->columns && index < (int)self->colors->len ? MAX(index, -1)
                                                                                   : -1;
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    StudioSwatchGrid *self = STUDIO_SWATCH_GRID(widget);
    for (int i = 0; i < MAX((int)self->colors->len, self->least_count); i++) {
        graphene_rect_t area = area_of(self, i);
        if (i >= (int)self->colors->len) {
            gtk_snapshot_append_color(snapshot, &(GdkRGBA){1, 1, 1, 0.04F}, &area);
            continue;
        }
        ScuColor color = g_array_index(self->colors, ScuColor, i);
        GdkRGBA shown =
            self->names ? studio_rgba(scu_color_convert(color, NULL, self->studio->screen_profile))
                        : studio_color_on_screen(self->studio, color);
        studio_draw_swatch(snapshot, area, 4, shown);
        if (i == self->cursor && gtk_widget_has_visible_focus(widget))
            studio_draw_marker(snapshot, area.origin.x + area.size.width / 2,
                               area.origin.y + area.size.height / 2, 6, shown);
    }
}

static void take(StudioSwatchGrid *self, int index)
{
    if (index < 0 || index >= (int)self->colors->len)
        return;
    ScuColor color = g_array_index(self->colors, ScuColor, index);
    self->cursor = index;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    studio_kit_set_color(self->studio->kit,
                         self->names ? studio_color_from_srgb(self->studio, color) : color);
}

static void clicked(StudioSwatchGrid *self, G_GNUC_UNUSED int count, double x, double y)
{
    take(self, index_at(self, x, y));
}

static void menu_requested(StudioSwatchGrid *self, double x, double y)
{
    if (index_at(self, x, y) >= 0)
        g_signal_emit_by_name(self, "menu", index_at(self, x, y), x, y);
}

static gboolean key_pressed(StudioSwatchGrid *self, guint key)
{
    int step = (key == GDK_KEY_Right) - (key == GDK_KEY_Left) +
               self->columns * ((key == GDK_KEY_Down) - (key == GDK_KEY_Up));
    graphene_rect_t area = area_of(self, self->cursor);
    if (key == GDK_KEY_Delete || key == GDK_KEY_Menu)
        menu_requested(self, area.origin.x + GAP, area.origin.y + GAP);
    else if (step != 0 || key == GDK_KEY_space || key == GDK_KEY_Return)
        take(self, self->cursor + step);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static gboolean describe(StudioSwatchGrid *self, int x, int y, G_GNUC_UNUSED gboolean by_keyboard,
                         GtkTooltip *tooltip)
{
    int index = index_at(self, x, y);
    if (index < 0)
        return FALSE;
    g_autofree char *hex = studio_color_to_hex(g_array_index(self->colors, ScuColor, index));
    const char *name = self->names ? self->names[index] : "";
    g_autofree char *text = *name ? g_strconcat(name, "\n", hex, NULL) : g_strdup(hex);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

void studio_swatch_grid_set(GtkWidget *grid, const ScuColor *colors, int count)
{
    StudioSwatchGrid *self = STUDIO_SWATCH_GRID(grid);
    g_array_set_size(self->colors, 0);
    g_array_append_vals(self->colors, colors, count);
    g_strfreev(self->names);
    self->names = NULL;
    self->cursor = CLAMP(self->cursor, 0, MAX(count - 1, 0));
    int rows = (MAX(count, self->least_count) + self->columns - 1) / self->columns;
    gtk_widget_set_size_request(grid, -1, MAX(rows * ROW_HEIGHT - GAP, 0));
    gtk_widget_queue_draw(grid);
}

void studio_swatch_grid_show_palette(GtkWidget *grid, const ScuPalette *palette)
{
    int count = palette ? (int)palette->swatches->len : 0;
    g_autofree ScuColor *colors = g_new(ScuColor, count);
    GStrv names = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++) {
        colors[i] = g_array_index(palette->swatches, ScuSwatch, i).color;
        names[i] = g_strdup(g_array_index(palette->swatches, ScuSwatch, i).name);
    }
    studio_swatch_grid_set(grid, colors, count);
    STUDIO_SWATCH_GRID(grid)->names = names;
}

static void finalize(GObject *object)
{
    g_strfreev(STUDIO_SWATCH_GRID(object)->names);
    g_array_unref(STUDIO_SWATCH_GRID(object)->colors);
    G_OBJECT_CLASS(studio_swatch_grid_parent_class)->finalize(object);
}

static void studio_swatch_grid_class_init(StudioSwatchGridClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GRID);
    g_signal_new("menu", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 3, G_TYPE_INT, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void studio_swatch_grid_init(StudioSwatchGrid *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->colors = g_array_new(FALSE, FALSE, sizeof(ScuColor));
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
    gtk_widget_add_css_class(widget, "swatch-grid");
    g_signal_connect(self, "query-tooltip", G_CALLBACK(describe), NULL);
    GtkGesture *click = gtk_gesture_click_new();
    studio_watch(click, "released", clicked, self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
    GtkEventController *keys = gtk_event_controller_key_new();
    studio_watch(keys, "key-pressed", key_pressed, self);
    gtk_widget_add_controller(widget, keys);
    studio_on_menu_request(widget, G_CALLBACK(menu_requested));
}

GtkWidget *studio_swatch_grid_new(Studio *studio, const char *name, int columns, int least_count)
{
    StudioSwatchGrid *self = g_object_new(studio_swatch_grid_get_type(), NULL);
    self->studio = studio;
    self->columns = columns;
    self->least_count = least_count;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    studio_watch(studio, "profile-changed", gtk_widget_queue_draw, self);
    studio_swatch_grid_set(GTK_WIDGET(self), NULL, 0);
    return GTK_WIDGET(self);
}
