#include "interact/layers/choosing.h"

void scu_choose_row(ScuEditor *editor, ScuLayerRows *rows, ScuLayerId id, bool mask, unsigned held)
{
    int clicked = scu_layer_rows_find(rows, id);
    if (clicked < 0)
        return;
    const ScuDocument *document = scu_editor_document(editor);
    ScuLayerId active = scu_document_active(document);
    int anchor = scu_layer_rows_find(rows, active);
    anchor = anchor < 0 ? clicked : anchor;
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(ScuLayerId));
    bool keeps_active = false;
    for (int i = 0; i < scu_layer_rows_count(rows); i++) {
        ScuLayerId each = scu_layer_rows_at(rows, i)->id;
        bool chosen = each == id;
        if (held & SCU_HELD_SHIFT)
            chosen = i >= MIN(clicked, anchor) && i <= MAX(clicked, anchor);
        else if (held & SCU_HELD_CONTROL)
            chosen = chosen != scu_editor_layer_is_chosen(editor, each);
        if (chosen)
            g_array_append_val(ids, each);
        keeps_active |= chosen && each == active;
    }
    if (ids->len == 0)
        return;
    scu_editor_choose_layers(editor, (ScuLayerId *)ids->data, ids->len);
    /* An earlier click may still be with the engine, so the snapshot cannot rule this one out. */
    bool is_certain = scu_engine_is_idle(scu_editor_engine(editor));
    if (!keeps_active ||
        (ids->len == 1 && (!is_certain || mask != scu_document_mask_is_active(document))))
        scu_editor_run(editor, "{'op': 'layer.select', 'layer': %u, 'mask': %i}",
                       g_array_index(ids, ScuLayerId, 0), mask && ids->len == 1);
}

/* Until the engine has made the dragged layer active, it travels alone. */
static bool travels(ScuEditor *editor, ScuLayerId dragged, ScuLayerId id)
{
    return id == dragged ||
           (scu_editor_layer_is_chosen(editor, dragged) && scu_editor_layer_is_chosen(editor, id));
}

static bool is_within_dragged(ScuEditor *editor, ScuLayerRows *rows, ScuLayerId dragged, int index)
{
    for (int depth = INT_MAX; depth > 0; index--) {
        const ScuLayerRow *row = scu_layer_rows_at(rows, index);
        if (row->depth < depth && travels(editor, dragged, row->id))
            return true;
        depth = MIN(depth, row->depth);
    }
    return false;
}

ScuRowDrop scu_row_drop_at(ScuEditor *editor, ScuLayerRows *rows, ScuLayerId dragged, double place)
{
    int count = scu_layer_rows_count(rows);
    if (scu_layer_rows_find(rows, dragged) < 0)
        return (ScuRowDrop){0};
    int index = (int)fmin(fmax(place, 0), count - 1);
    /* Past the last row is the bottom of the painting, not of the group that ends the list. */
    while (place >= count && scu_layer_rows_at(rows, index)->depth > 0)
        index--;
    if (is_within_dragged(editor, rows, dragged, index))
        return (ScuRowDrop){0};
    double share = place - index;
    ScuDropSide side = share < 1 / 3.0   ? SCU_DROP_ABOVE
                       : share < 2 / 3.0 ? SCU_DROP_ONTO
                                         : SCU_DROP_BELOW;
    /* Just under an open group's row is the top of its inside. */
    const ScuLayerRow *row = scu_layer_rows_at(rows, index);
    const ScuLayerRow *next = scu_layer_rows_at(rows, index + 1);
    if (side == SCU_DROP_BELOW && share < 1 && next && next->depth > row->depth)
        side = SCU_DROP_ONTO;
    return (ScuRowDrop){dragged, row->id, side};
}

void scu_row_drop_finish(ScuEditor *editor, ScuLayerRows *rows, ScuRowDrop drop)
{
    static const char *const sides[] = {"above", "into", "below"};
    const ScuLayerRow *target = scu_layer_rows_at(rows, scu_layer_rows_find(rows, drop.target));
    if (!target)
        return;
    json_object *layers = scu_editor_layer_is_chosen(editor, drop.dragged)
                              ? scu_editor_chosen_layers(editor)
                              : scu_json_format("[%u]", drop.dragged);
    if (drop.side == SCU_DROP_ONTO && scu_layer_kind(target->layer) != SCU_LAYER_GROUP) {
        json_object_array_add(layers, json_object_new_int64(drop.target));
        scu_editor_run(editor, "{'op': 'layer.group', 'layers': %p}", layers);
    } else {
        scu_editor_run(editor, "{'op': 'layer.move', 'layers': %p, %s: %u}", layers,
                       sides[drop.side], drop.target);
    }
}
