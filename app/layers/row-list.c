#include "layers/row-list.h"

#include <math.h>

typedef struct {
    GtkWidget *widget;
    json_object *description;
    int index; /* -1 while it is spare */
} Slot;

typedef struct {
    GArray *slots;
    GtkAdjustment *adjustments[2]; /* by GtkOrientation */
    json_object *list;
    int first, end; /* the rows that the slots hold */
    int row_size;
    bool must_reveal, is_allocating;
    guint idle;
} StudioRowListPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_CODE(StudioRowList, studio_row_list, GTK_TYPE_WIDGET,
                                 G_ADD_PRIVATE(StudioRowList)
                                     G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

#define FOR_EACH_SLOT(slot, priv)                                                                  \
    for (Slot * (slot) = (Slot *)(priv)->slots->data;                                              \
         (slot) < (Slot *)(priv)->slots->data + (priv)->slots->len; (slot)++)

static StudioRowListPrivate *private_of(void *self)
{
    return studio_row_list_get_instance_private(self);
}

static GtkOrientation orientation_of(void *self)
{
    return STUDIO_ROW_LIST_GET_CLASS(self)->orientation;
}

static GtkAdjustment *adjustment_of(void *self)
{
    return private_of(self)->adjustments[orientation_of(self)];
}

double studio_row_list_place(StudioRowList *self, double distance)
{
    return (gtk_adjustment_get_value(adjustment_of(self)) + distance) / private_of(self)->row_size;
}

int studio_row_list_id_at(StudioRowList *self, double distance)
{
    FOR_EACH_SLOT(slot, private_of(self)) {
        if (slot->index >= 0 && slot->index == floor(studio_row_list_place(self, distance)))
            return scu_json_get_int(slot->description, "id");
    }
    return 0;
}

/* --- Filling the slots --- */

static Slot *add_slot(StudioRowList *self)
{
    GArray *slots = private_of(self)->slots;
    Slot slot = {STUDIO_ROW_LIST_GET_CLASS(self)->make_row(), .index = -1};
    gtk_widget_set_parent(slot.widget, GTK_WIDGET(self));
    g_array_append_val(slots, slot);
    return &g_array_index(slots, Slot, slots->len - 1);
}

/* A spare one that last showed that item or, for an id of 0, any spare one. */
static Slot *find_spare(StudioRowList *self, int id)
{
    FOR_EACH_SLOT(slot, private_of(self)) {
        if (slot->index < 0 && (id == 0 || id == scu_json_get_int(slot->description, "id")))
            return slot;
    }
    return id == 0 ? add_slot(self) : NULL;
}

static void fill_slot(StudioRowList *self, Slot *slot, int index, json_object *row)
{
    g_autoptr(json_object) before = slot->description;
    slot->index = index;
    slot->description = json_object_get(row);
    if (!json_object_equal(before, row))
        STUDIO_ROW_LIST_GET_CLASS(self)->show_row(
            slot->widget, row, scu_json_get_int(before, "id") != scu_json_get_int(row, "id"));
}

/* False if they are the rows that it has already. */
static bool find_rows_in_sight(StudioRowList *self, int *first, int *end)
{
    double page = gtk_widget_get_size(GTK_WIDGET(self), orientation_of(self));
    *first = (int)studio_row_list_place(self, 0);
    *end = (int)ceil(studio_row_list_place(self, page));
    return *first != private_of(self)->first || *end != private_of(self)->end;
}

static void fetch_rows(void *data)
{
    StudioRowList *self = data;
    StudioRowListPrivate *priv = private_of(self);
    g_clear_handle_id(&priv->idle, g_source_remove);
    find_rows_in_sight(self, &priv->first, &priv->end);
    g_autoptr(json_object) rows = studio_panel_ask(
        data, "rows",
        scu_json_format("{'first': %d, 'count': %d}", priv->first, priv->end - priv->first));
    FOR_EACH_SLOT(slot, priv)
        slot->index = -1;
    /* An item keeps its widget, and so its picture, before the others are dealt out. */
    int count = scu_json_length(rows);
    g_autofree bool *placed = g_new0(bool, count);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < count; i++) {
            json_object *row = json_object_array_get_idx(rows, i);
            Slot *slot =
                placed[i] ? NULL : find_spare(self, pass ? 0 : scu_json_get_int(row, "id"));
            if (slot)
                fill_slot(self, slot, priv->first + i, row);
            placed[i] |= slot != NULL;
        }
    }
    FOR_EACH_SLOT(slot, priv)
        gtk_widget_set_child_visible(slot->widget, slot->index >= 0);
    gtk_widget_queue_allocate(data);
}

/* Widgets must not change in the middle of layout. */
static void follow_scrolling(StudioRowList *self)
{
    StudioRowListPrivate *priv = private_of(self);
    bool differs = find_rows_in_sight(self, &(int){0}, &(int){0});
    if (priv->is_allocating && differs && !priv->idle)
        priv->idle = g_idle_add_once(fetch_rows, self);
    else if (!priv->is_allocating && differs)
        fetch_rows(self);
    else if (!priv->is_allocating)
        gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static bool member_differs(json_object *a, json_object *b, const char *name)
{
    return scu_json_get_int(a, name) != scu_json_get_int(b, name);
}

static void panel_changed(GtkWidget *widget, json_object *description)
{
    StudioRowListPrivate *priv = private_of(widget);
    g_autoptr(json_object) before = priv->list;
    json_object *list = priv->list = json_object_get(json_object_object_get(description, "list"));
    if (json_object_equal(before, list))
        return;
    priv->must_reveal |=
        member_differs(before, list, "focusId") || member_differs(before, list, "pinsFocus");
    if (member_differs(before, list, "count"))
        gtk_widget_queue_resize(widget);
    fetch_rows(widget);
}

/* --- Layout --- */

static void measure(GtkWidget *widget, GtkOrientation orientation, G_GNUC_UNUSED int for_size,
                    int *least, int *natural, G_GNUC_UNUSED int *least_baseline,
                    G_GNUC_UNUSED int *natural_baseline)
{
    StudioRowListPrivate *priv = private_of(widget);
    GtkWidget *row = gtk_widget_get_first_child(widget);
    gtk_widget_measure(row, orientation, -1, least, NULL, NULL, NULL);
    if (orientation == orientation_of(widget)) {
        priv->row_size = *least;
        *least *= scu_json_get_int(priv->list, "count");
    }
    *natural = *least;
}

static void size_allocate(GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
    StudioRowListPrivate *priv = private_of(widget);
    GtkAdjustment *scroll = adjustment_of(widget);
    bool across = orientation_of(widget) == GTK_ORIENTATION_HORIZONTAL;
    int page = across ? width : height, size = priv->row_size;
    int focus = scu_json_get_int(priv->list, "focus");
    double value = gtk_adjustment_get_value(scroll);
    if (priv->must_reveal && focus >= 0)
        value = fmin(fmax(value, (focus + 1) * size - page), focus * size);
    priv->must_reveal = false;
    priv->is_allocating = true;
    gtk_adjustment_configure(scroll, value, 0,
                             MAX(size * scu_json_get_int(priv->list, "count"), page), size, page,
                             page);
    follow_scrolling(STUDIO_ROW_LIST(widget));
    priv->is_allocating = false;

    FOR_EACH_SLOT(slot, priv) {
        int at = slot->index * size - (int)gtk_adjustment_get_value(scroll), least = 0;
        gtk_widget_measure(slot->widget, orientation_of(widget), -1, &least, NULL, NULL, NULL);
        GtkAllocation area = across ? (GtkAllocation){at, 0, MAX(size, least), height}
                                    : (GtkAllocation){0, at, width, MAX(size, least)};
        if (slot->index >= 0)
            gtk_widget_size_allocate(slot->widget, &area, -1);
    }
}

/* --- The object --- */

static void set_property(GObject *object, guint id, const GValue *value,
                         G_GNUC_UNUSED GParamSpec *spec)
{
    if (id > PROP_VADJUSTMENT || !g_value_get_object(value))
        return;
    GtkAdjustment **place = &private_of(object)->adjustments[id - PROP_HADJUSTMENT];
    g_set_object(place, g_value_get_object(value));
    studio_watch(*place, "value-changed", follow_scrolling, object);
}

static void get_property(GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
    if (id <= PROP_VADJUSTMENT)
        g_value_set_object(value, private_of(object)->adjustments[id - PROP_HADJUSTMENT]);
}

/* There is always one row to measure. */
static void constructed(GObject *object)
{
    G_OBJECT_CLASS(studio_row_list_parent_class)->constructed(object);
    gtk_widget_set_child_visible(add_slot(STUDIO_ROW_LIST(object))->widget, FALSE);
}

static void clear_slot(void *data)
{
    gtk_widget_unparent(((Slot *)data)->widget);
    json_object_put(((Slot *)data)->description);
}

static void dispose(GObject *object)
{
    StudioRowListPrivate *priv = private_of(object);
    g_clear_handle_id(&priv->idle, g_source_remove);
    g_clear_pointer(&priv->slots, g_array_unref);
    g_clear_pointer(&priv->list, json_object_put);
    g_clear_object(&priv->adjustments[0]);
    g_clear_object(&priv->adjustments[1]);
    G_OBJECT_CLASS(studio_row_list_parent_class)->dispose(object);
}

static void studio_row_list_class_init(StudioRowListClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->set_property = set_property;
    object_class->get_property = get_property;
    object_class->constructed = constructed;
    object_class->dispose = dispose;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_LIST);
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void studio_row_list_init(StudioRowList *self)
{
    StudioRowListPrivate *priv = private_of(self);
    priv->slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    priv->row_size = 1;
    g_array_set_clear_func(priv->slots, clear_slot);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    studio_panel_watch(GTK_WIDGET(self), panel_changed);
}
