#include "interact/layers/rows.h"

struct ScuLayerRows {
    ScuEditor *editor;
    GArray *list; /* of ScuLayerRow */
    bool is_stale;
    ScuDocument *listed; /* keeps the rows' layers alive: flowing paint replaces it with no event */
    GHashTable *folded;
    ScuLayerId revealed;
};

bool scu_layer_rows_is_folded(ScuLayerRows *rows, ScuLayerId group)
{
    return g_hash_table_contains(rows->folded, GUINT_TO_POINTER(group));
}

void scu_layer_rows_toggle_fold(ScuLayerRows *rows, ScuLayerId group)
{
    if (!g_hash_table_remove(rows->folded, GUINT_TO_POINTER(group)))
        g_hash_table_add(rows->folded, GUINT_TO_POINTER(group));
    rows->is_stale = true;
}

void scu_layer_rows_reveal_active(ScuLayerRows *rows)
{
    rows->revealed = 0;
    rows->is_stale = true;
}

/* False if the layer is not in this group. */
static bool unfold_down_to(ScuLayerRows *rows, const ScuLayer *group, ScuLayerId id)
{
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *child = scu_layer_child(group, i);
        if (scu_layer_id(child) == id || unfold_down_to(rows, child, id)) {
            g_hash_table_remove(rows->folded, GUINT_TO_POINTER(scu_layer_id(group)));
            return true;
        }
    }
    return false;
}

static void add_rows(ScuLayerRows *rows, const ScuLayer *group, int depth)
{
    for (int i = scu_layer_child_count(group) - 1; i >= 0; i--) {
        const ScuLayer *layer = scu_layer_child(group, i);
        ScuLayerRow row = {layer, scu_layer_id(layer), depth};
        g_array_append_val(rows->list, row);
        if (scu_layer_child_count(layer) > 0 && !scu_layer_rows_is_folded(rows, row.id))
            add_rows(rows, layer, depth + 1);
    }
}

static void flatten(ScuLayerRows *rows)
{
    const ScuDocument *document = scu_editor_document(rows->editor);
    g_array_set_size(rows->list, 0);
    rows->is_stale = false;
    g_clear_pointer(&rows->listed, scu_document_unref);
    if (!document)
        return;
    rows->listed = scu_document_ref(document);
    if (scu_document_active(document) != rows->revealed) {
        rows->revealed = scu_document_active(document);
        unfold_down_to(rows, scu_document_root(document), rows->revealed);
    }
    add_rows(rows, scu_document_root(document), 0);
}

int scu_layer_rows_count(ScuLayerRows *rows)
{
    if (rows->is_stale || rows->listed != scu_editor_document(rows->editor))
        flatten(rows);
    return (int)rows->list->len;
}

const ScuLayerRow *scu_layer_rows_at(ScuLayerRows *rows, int index)
{
    return index >= 0 && index < scu_layer_rows_count(rows)
               ? &g_array_index(rows->list, ScuLayerRow, index)
               : NULL;
}

int scu_layer_rows_find(ScuLayerRows *rows, ScuLayerId id)
{
    for (int i = 0, count = scu_layer_rows_count(rows); i < count; i++) {
        if (g_array_index(rows->list, ScuLayerRow, i).id == id)
            return i;
    }
    return -1;
}

static void on_event(void *owner, ScuEvent event)
{
    ScuLayerRows *rows = owner;
    rows->is_stale = true;
    g_clear_pointer(&rows->listed, scu_document_unref);
    if (event == SCU_EVENT_OPENED)
        g_hash_table_remove_all(rows->folded);
}

ScuLayerRows *scu_layer_rows_new(ScuEditor *editor)
{
    ScuLayerRows *rows = g_new(ScuLayerRows, 1);
    *rows = (ScuLayerRows){editor, g_array_new(false, false, sizeof(ScuLayerRow)), true,
                           .folded = g_hash_table_new(NULL, NULL)};
    scu_loop_listen(scu_editor_loop(editor), SCU_EVENT_OPENED | SCU_EVENT_DOCUMENT, on_event, rows);
    return rows;
}

void scu_layer_rows_free(ScuLayerRows *rows)
{
    scu_editor_forget(rows->editor, rows);
    g_array_unref(rows->list);
    g_clear_pointer(&rows->listed, scu_document_unref);
    g_hash_table_unref(rows->folded);
    g_free(rows);
}
