#include "layers/layer-list.h"

G_DEFINE_FINAL_TYPE(StudioLayerItem, studio_layer_item, G_TYPE_OBJECT)

static void studio_layer_item_class_init(G_GNUC_UNUSED StudioLayerItemClass *class)
{
}

static void studio_layer_item_init(G_GNUC_UNUSED StudioLayerItem *self)
{
}

typedef struct {
    ScuLayerId id;
    int depth;
    const ScuLayer *layer;
} Row;

struct _StudioLayerList {
    GObject parent;
    Studio *studio;
    ScuDocument *document;
    GArray *rows;
    GHashTable *positions; /* from an id to its position plus one */
    GHashTable *folded;
    ScuLayerId active;
    bool several;
};

static GType item_type(G_GNUC_UNUSED GListModel *model)
{
    return studio_layer_item_get_type();
}

static guint item_count(GListModel *model)
{
    return STUDIO_LAYER_LIST(model)->rows->len;
}

static void *item_at(GListModel *model, guint position)
{
    GArray *rows = STUDIO_LAYER_LIST(model)->rows;
    if (position >= rows->len)
        return NULL;
    StudioLayerItem *item = g_object_new(studio_layer_item_get_type(), NULL);
    item->id = g_array_index(rows, Row, position).id;
    item->depth = g_array_index(rows, Row, position).depth;
    return item;
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = item_type;
    interface->get_n_items = item_count;
    interface->get_item = item_at;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(StudioLayerList, studio_layer_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

int studio_layer_list_position(StudioLayerList *self, ScuLayerId id)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(self->positions, GUINT_TO_POINTER(id))) - 1;
}

const ScuLayer *studio_layer_list_layer(StudioLayerList *self, ScuLayerId id)
{
    int position = studio_layer_list_position(self, id);
    return position < 0 ? NULL : g_array_index(self->rows, Row, position).layer;
}

bool studio_layer_list_is_folded(StudioLayerList *self, ScuLayerId group)
{
    return g_hash_table_contains(self->folded, GUINT_TO_POINTER(group));
}

static void add_rows(StudioLayerList *self, const ScuLayer *group, int depth)
{
    for (int i = scu_layer_child_count(group) - 1; i >= 0; i--) {
        const ScuLayer *layer = scu_layer_child(group, i);
        Row row = {scu_layer_id(layer), depth, layer};
        g_array_append_val(self->rows, row);
        g_hash_table_insert(self->positions, GUINT_TO_POINTER(row.id),
                            GUINT_TO_POINTER(self->rows->len));
        if (!studio_layer_list_is_folded(self, row.id))
            add_rows(self, layer, depth + 1);
    }
}

/* Unfolds the groups that hold a layer. False if it is not in this one. */
static bool reveal(StudioLayerList *self, const ScuLayer *group, ScuLayerId id)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *child = scu_layer_child(group, i);
        if (scu_layer_id(child) == id || reveal(self, child, id)) {
            g_hash_table_remove(self->folded, GUINT_TO_POINTER(scu_layer_id(group)));
            return true;
        }
    }
    return false;
}

static bool same_row(const GArray *a, guint in_a, const GArray *b, guint in_b)
{
    const Row *first = &g_array_index(a, Row, in_a), *second = &g_array_index(b, Row, in_b);
    return first->id == second->id && first->depth == second->depth;
}

static void refresh(StudioLayerList *self)
{
    g_autoptr(GArray) old = self->rows;
    G_GNUC_UNUSED g_autoptr(ScuDocument) old_document = self->document;
    const ScuDocument *document = studio_document(self->studio);
    self->document = document ? scu_document_ref(document) : NULL;
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_hash_table_remove_all(self->positions);
    if (document && scu_document_active(document) != self->active) {
        self->active = scu_document_active(document);
        reveal(self, scu_document_root(document), self->active);
    }
    if (document)
        add_rows(self, scu_document_root(document), 0);

    const GArray *new = self->rows;
    guint head = 0, tail = 0, shorter = MIN(old->len, new->len);
    while (head < shorter && same_row(old, head, new, head))
        head++;
    while (head + tail < shorter && same_row(old, old->len - 1 - tail, new, new->len - 1 - tail))
        tail++;
    if (head + tail < MAX(old->len, new->len))
        g_list_model_items_changed(G_LIST_MODEL(self), head, old->len - head - tail,
                                   new->len - head - tail);
    g_signal_emit_by_name(self, "refreshed");
}

void studio_layer_list_toggle_fold(StudioLayerList *self, ScuLayerId group)
{
    if (!g_hash_table_remove(self->folded, GUINT_TO_POINTER(group)))
        g_hash_table_add(self->folded, GUINT_TO_POINTER(group));
    refresh(self);
}

void studio_layer_list_choose_several(StudioLayerList *self, bool several)
{
    self->several = several;
    if (!several)
        studio_choose_layers(self->studio, NULL, 0);
}

void studio_layer_list_click(StudioLayerList *self, ScuLayerId id, bool mask, GdkModifierType keys)
{
    Studio *studio = self->studio;
    bool adds = keys & GDK_CONTROL_MASK || self->several, spans = keys & GDK_SHIFT_MASK;
    int clicked = studio_layer_list_position(self, id);
    int anchor = MAX(studio_layer_list_position(self, self->active), 0);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(ScuLayerId));
    bool keeps_active = false;
    for (int i = 0; i < (int)self->rows->len; i++) {
        ScuLayerId each = g_array_index(self->rows, Row, i).id;
        bool chosen = spans  ? i >= MIN(clicked, anchor) && i <= MAX(clicked, anchor)
                      : adds ? studio_layer_is_chosen(studio, each) != (each == id)
                             : each == id;
        if (chosen)
            g_array_append_val(ids, each);
        keeps_active |= chosen && each == self->active;
    }
    if (ids->len == 0)
        return;
    studio_choose_layers(studio, (ScuLayerId *)ids->data, ids->len);
    if (!keeps_active || (ids->len == 1 && mask != scu_document_mask_is_active(self->document)))
        studio_run(studio, "{'op': 'layer.select', 'layer': %u, 'mask': %i}",
                   g_array_index(ids, ScuLayerId, 0), mask && ids->len == 1);
}

static void painting_opened(StudioLayerList *self)
{
    g_hash_table_remove_all(self->folded);
}

static void finalize(GObject *object)
{
    StudioLayerList *self = STUDIO_LAYER_LIST(object);
    g_clear_pointer(&self->document, scu_document_unref);
    g_array_unref(self->rows);
    g_hash_table_unref(self->positions);
    g_hash_table_unref(self->folded);
    G_OBJECT_CLASS(studio_layer_list_parent_class)->finalize(object);
}

static void studio_layer_list_class_init(StudioLayerListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("refreshed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void studio_layer_list_init(StudioLayerList *self)
{
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    self->positions = g_hash_table_new(NULL, NULL);
    self->folded = g_hash_table_new(NULL, NULL);
}

StudioLayerList *studio_layer_list_new(Studio *studio)
{
    StudioLayerList *self = g_object_new(studio_layer_list_get_type(), NULL);
    self->studio = studio;
    studio_watch(studio->engine, "opened", painting_opened, self);
    studio_watch(studio->engine, "changed", refresh, self);
    studio_watch(studio, "chosen-changed", refresh, self);
    refresh(self);
    return self;
}
