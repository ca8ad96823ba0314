#include "document/change.h"

#include "base/error.h"
#include "document/live-layer.h"
#include "document/mask-path.h"
#include "document/omitted-glaze.h"
#include "document/sources.h"
#include "document/wetness.h"

static void clear_record(void *record)
{
    scu_layer_unref(((ScuLayerRecord *)record)->layer);
}

static void free_record(void *record)
{
    clear_record(record);
    g_free(record);
}

ScuExcerpt *scu_excerpt_new(void)
{
    ScuExcerpt *excerpt = g_new0(ScuExcerpt, 1);
    excerpt->canvas = scu_default_canvas;
    excerpt->records = g_array_new(false, false, sizeof(ScuLayerRecord));
    g_array_set_clear_func(excerpt->records, clear_record);
    return excerpt;
}

void scu_excerpt_free(ScuExcerpt *excerpt)
{
    g_bytes_unref(excerpt->canvas.profile);
    scu_extras_clear(&excerpt->extras);
    scu_tile_map_unref(excerpt->selection);
    g_array_unref(excerpt->records);
    g_free(excerpt);
}

/* An index maps ids to records whose layers are whole. */

static ScuLayerRecord *look_up(GHashTable *index, ScuLayerId id)
{
    return g_hash_table_lookup(index, GUINT_TO_POINTER(id));
}

static void put(GHashTable *index, ScuLayerRecord taken)
{
    g_hash_table_insert(index, GUINT_TO_POINTER(taken.layer->id), g_memdup2(&taken, sizeof taken));
}

static ScuLayerId id_below(const ScuLayer *group, int index)
{
    return index > 0 ? scu_layer_child(group, index - 1)->id : 0;
}

/* Indexes what is in a group, less what its twin in another document plainly shares, so that a
 * small change to a large tree is a small job. */
static void index_group(GHashTable *index, const ScuLayer *group, const ScuLayer *twin)
{
    if (group == twin)
        return;
    int end = scu_layer_child_count(group);
    int twin_end = twin ? scu_layer_child_count(twin) : 0;
    int first = 0;
    while (first < MIN(end, twin_end) &&
           scu_layer_child(group, first) == scu_layer_child(twin, first))
        first++;
    /* A layer is unchanged only if the one below it is the same too. */
    while (first + 1 < MIN(end, twin_end) &&
           scu_layer_child(group, end - 1) == scu_layer_child(twin, twin_end - 1) &&
           scu_layer_child(group, end - 2) == scu_layer_child(twin, twin_end - 2)) {
        end--;
        twin_end--;
    }

    g_autoptr(GHashTable) twin_indices = twin ? g_hash_table_new(NULL, NULL) : NULL;
    for (int j = first; j < twin_end; j++)
        g_hash_table_insert(twin_indices, GUINT_TO_POINTER(scu_layer_child(twin, j)->id),
                            GINT_TO_POINTER(j));
    for (int i = first; i < end; i++) {
        const ScuLayer *layer = scu_layer_child(group, i), *other = NULL;
        void *j = NULL;
        if (twin &&
            g_hash_table_lookup_extended(twin_indices, GUINT_TO_POINTER(layer->id), NULL, &j))
            other = scu_layer_child(twin, GPOINTER_TO_INT(j));
        if (other && other == layer && id_below(twin, GPOINTER_TO_INT(j)) == id_below(group, i))
            continue;
        put(index, (ScuLayerRecord){scu_layer_ref(layer), group->id, id_below(group, i)});
        if (layer->children)
            index_group(index, layer, other);
    }
}

static GHashTable *index_document(const ScuDocument *document, const ScuDocument *other)
{
    GHashTable *index = g_hash_table_new_full(NULL, NULL, NULL, free_record);
    if (document) {
        index_group(index, document->root, other ? other->root : NULL);
        index_group(index, document->saved_selections, other ? other->saved_selections : NULL);
    }
    return index;
}

bool scu_layer_records_equal(const ScuLayerRecord *a, const ScuLayerRecord *b)
{
    return a->parent == b->parent && a->below == b->below && a->layer->kind == b->layer->kind &&
           memcmp(a->layer->planes, b->layer->planes, sizeof a->layer->planes) == 0 &&
           scu_extras_equal(&a->layer->extras, &b->layer->extras) &&
           scu_fields_equal(scu_layer_fields, &a->layer->props, &b->layer->props);
}

static void keep_unshared(ScuLayer *layer, const ScuLayer *other)
{
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++)
        scu_tile_map_replace(&layer->planes[plane],
                             scu_tile_map_without(layer->planes[plane], other->planes[plane]));
    scu_attachments_keep_unshared(&layer->extras, &other->extras);
}

ScuExcerpt *scu_excerpt_take(const ScuDocument *document, const ScuDocument *other)
{
    ScuExcerpt *excerpt = scu_excerpt_new();
    scu_canvas_assign(&excerpt->canvas, &document->canvas);
    scu_extras_assign(&excerpt->extras, &document->extras);
    if (other)
        scu_attachments_keep_unshared(&excerpt->extras, &other->extras);
    excerpt->has_selection = document->has_selection;
    excerpt->selection = scu_tile_map_without(document->selection, other ? other->selection : NULL);
    excerpt->active = document->active;
    excerpt->mask_active = document->mask_active;

    g_autoptr(GHashTable) own = index_document(document, other);
    g_autoptr(GHashTable) others = index_document(other, document);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, own);
    for (ScuLayerRecord *whole; g_hash_table_iter_next(&iterator, NULL, (void **)&whole);) {
        const ScuLayerRecord *twin = look_up(others, whole->layer->id);
        if (twin && scu_layer_records_equal(whole, twin))
            continue;
        ScuLayerRecord record = {scu_layer_copy_childless(whole->layer), whole->parent,
                                 whole->below};
        if (twin)
            keep_unshared(record.layer, twin->layer);
        if (other)
            scu_layer_omit_glaze(record.layer, whole->layer, twin ? twin->layer : NULL, document);
        g_array_append_val(excerpt->records, record);
    }
    return excerpt;
}

static bool does_not_fit(GError **error)
{
    return scu_fail(error, SCU_ERROR_DAMAGED, "The stored layers do not form a tree");
}

/* Takes the layers of `from` out of the index, and gives what the other side shares of each. */
static GHashTable *take_out(GHashTable *index, const ScuExcerpt *from, GError **error)
{
    g_autoptr(GHashTable) rests = index_document(NULL, NULL);
    for (guint i = 0; from && i < from->records->len; i++) {
        const ScuLayer *part = g_array_index(from->records, ScuLayerRecord, i).layer;
        const ScuLayerRecord *whole = look_up(index, part->id);
        if (!whole) {
            does_not_fit(error);
            return NULL;
        }
        ScuLayer *rest = scu_layer_copy_childless(whole->layer);
        for (int plane = 0; plane < SCU_PLANE_COUNT; plane++)
            scu_tile_map_remove_all(&rest->planes[plane], part->planes[plane]);
        scu_attachments_remove_all(&rest->extras, &part->extras);
        put(rests, (ScuLayerRecord){rest});
        g_hash_table_remove(index, GUINT_TO_POINTER(part->id));
    }
    return g_steal_pointer(&rests);
}

static bool put_in(ScuReplay *replay, const ScuExcerpt *to, GHashTable *rests, GError **error)
{
    for (guint i = 0; i < to->records->len; i++) {
        ScuLayerRecord record = g_array_index(to->records, ScuLayerRecord, i);
        ScuLayerId id = record.layer->id;
        bool is_selection = record.layer->kind == SCU_LAYER_SAVED_SELECTION;
        const ScuLayerRecord *rest = look_up(rests, id);
        if (id < SCU_FIRST_LAYER_ID || id > INT32_MAX || look_up(replay->index, id) ||
            is_selection != (record.parent == SCU_SAVED_SELECTIONS_ID) ||
            (rest && is_selection != (rest->layer->kind == SCU_LAYER_SAVED_SELECTION)))
            return does_not_fit(error);
        const ScuTileMap *paint = record.layer->pixels;
        record.layer = scu_layer_copy_childless(record.layer);
        if (rest) {
            for (int plane = 0; plane < SCU_PLANE_COUNT; plane++)
                scu_tile_map_add_all(&record.layer->planes[plane], rest->layer->planes[plane]);
            scu_attachments_add_all(&record.layer->extras, &rest->layer->extras);
        }
        put(replay->index, record);
        if (!scu_layer_restore_glaze(record.layer, paint, replay->draft, error))
            return false;
        replay->draft->next_id = MAX(replay->draft->next_id, id + 1);
    }
    return true;
}

/* A layer's place is named by the sibling below it or, for the lowest, by its parent. */
static void *place_key(ScuLayerId parent, ScuLayerId below)
{
    return GUINT_TO_POINTER(below ? 2 * below : 2 * parent + 1);
}

/* A new reference to the group with the children that `places` gives it, which it uses up. */
static ScuLayer *assemble(const ScuLayer *group, GHashTable *places, int depth)
{
    if (!group->children)
        return scu_layer_ref(group);
    g_autoptr(ScuLayer) built = scu_layer_copy_childless(group);
    ScuLayerId below = 0;
    const ScuLayerRecord *record;
    while (depth <= SCU_MAX_GROUP_DEPTH &&
           (record = g_hash_table_lookup(places, place_key(group->id, below))) &&
           record->parent == group->id) {
        g_hash_table_remove(places, place_key(group->id, below));
        scu_layer_insert_child(built, -1, assemble(record->layer, places, depth + 1));
        below = record->layer->id;
    }
    return g_steal_pointer(&built);
}

static bool rebuild_tree(ScuDocument *draft, GHashTable *index, GError **error)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, index);
    for (ScuLayerRecord *record; g_hash_table_iter_next(&iterator, NULL, (void **)&record);) {
        if (!g_hash_table_insert(places, place_key(record->parent, record->below), record))
            return does_not_fit(error);
    }
    g_autoptr(ScuLayer) root = draft->root;
    g_autoptr(ScuLayer) saved_selections = draft->saved_selections;
    draft->root = assemble(root, places, 0);
    draft->saved_selections = assemble(saved_selections, places, 0);
    return g_hash_table_size(places) == 0 || does_not_fit(error);
}

ScuReplay scu_replay_begin(const ScuDocument *document)
{
    return (ScuReplay){scu_document_copy(document), index_document(document, NULL)};
}

void scu_replay_clear(ScuReplay *replay)
{
    g_clear_pointer(&replay->draft, scu_document_unref);
    g_clear_pointer(&replay->index, g_hash_table_unref);
}

/* Exchanges the parts in `from`, which may be NULL, for those in `to`. */
static bool exchange(ScuReplay *replay, const ScuExcerpt *from, const ScuExcerpt *to,
                     GError **error)
{
    ScuDocument *draft = replay->draft;
    if (!scu_canvas_check_size(to->canvas.width, to->canvas.height, error))
        return false;
    scu_document_set_canvas(draft, &to->canvas);
    /* The painter stays on their layer, unless the step itself went to another. */
    if (!from || from->active != to->active || from->mask_active != to->mask_active) {
        draft->active = to->active;
        draft->mask_active = to->mask_active;
    }
    draft->has_selection = to->has_selection;
    if (from) {
        scu_tile_map_remove_all(&draft->selection, from->selection);
        scu_attachments_remove_all(&draft->extras, &from->extras);
    }
    scu_tile_map_add_all(&draft->selection, to->selection);
    scu_attachments_add_all(&draft->extras, &to->extras);
    scu_extras_assign(&draft->extras, &(ScuExtras){to->extras.members, draft->extras.attachments});

    g_autoptr(GHashTable) rests = take_out(replay->index, from, error);
    return rests && put_in(replay, to, rests, error);
}

bool scu_replay_step(ScuReplay *replay, const ScuChange *change, bool back, GError **error)
{
    return exchange(replay, back ? change->after : change->before,
                    back ? change->before : change->after, error);
}

ScuDocument *scu_replay_end(ScuReplay *replay, GError **error)
{
    bool ok = rebuild_tree(replay->draft, replay->index, error) &&
              scu_document_settle(replay->draft, error);
    return ok ? g_steal_pointer(&replay->draft) : NULL;
}

ScuDocument *scu_excerpt_build(const ScuExcerpt *whole, GError **error)
{
    g_autoptr(ScuDocument) blank = scu_document_new(1, 1, NULL);
    g_auto(ScuReplay) replay = scu_replay_begin(blank);
    return exchange(&replay, NULL, whole, error) ? scu_replay_end(&replay, error) : NULL;
}

ScuChange *scu_change_new(const char *label, ScuExcerpt *before, ScuExcerpt *after)
{
    ScuChange *change = g_atomic_rc_box_new(ScuChange);
    *change = (ScuChange){g_strdup(label), before, after};
    return change;
}

static bool loses_described_paint(GHashTable *before, GHashTable *after)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, before);
    for (ScuLayerRecord *was; g_hash_table_iter_next(&iterator, NULL, (void **)&was);) {
        const ScuLayerRecord *now = look_up(after, was->layer->id);
        if ((was->layer->extras.attachments || scu_layer_is_live(was->layer)) &&
            (!now || now->layer->pixels != was->layer->pixels ||
             now->layer->kind != was->layer->kind))
            return true;
    }
    return false;
}

/* Drops the attachments and the water that the draft's new paint has made untrue. */
static void drop_outdated(const ScuDocument *document, ScuDocument *draft)
{
    g_autoptr(GHashTable) before = index_document(document, draft);
    g_autoptr(GHashTable) after = index_document(draft, document);
    bool loses_paint = scu_extras_attachment(&draft->extras, SCU_LAYERS_SOURCE) &&
                       loses_described_paint(before, after);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, after);
    for (ScuLayerRecord *now; g_hash_table_iter_next(&iterator, NULL, (void **)&now);) {
        const ScuLayer *layer = now->layer;
        const ScuLayerRecord *was = look_up(before, layer->id);
        if (layer->extras.attachments && was && was->layer->pixels != layer->pixels)
            scu_attachments_drop_outdated(&scu_document_edit_layer(draft, layer->id)->extras,
                                          &was->layer->extras);
        if (was && scu_layer_is_disturbed(layer, was->layer))
            scu_layer_dry_changes(scu_document_edit_layer(draft, layer->id), was->layer);
        if (was && scu_layer_mask_path_is_outdated(layer, was->layer))
            scu_layer_drop_mask_path(scu_document_edit_layer(draft, was->layer->id));
        if (was && was->layer->mask != layer->mask &&
            scu_extras_attachment(&was->layer->extras, SCU_MASK_SOURCE))
            scu_extras_attach(&scu_document_edit_layer(draft, was->layer->id)->extras,
                              SCU_MASK_SOURCE, NULL, SCU_ATTACHED_ALWAYS);
    }
    if (loses_paint)
        scu_extras_attach(&draft->extras, SCU_LAYERS_SOURCE, NULL, SCU_ATTACHED_ALWAYS);
}

GArray *scu_change_list_painted_over(const ScuDocument *document, const ScuDocument *draft)
{
    g_autoptr(GHashTable) before = index_document(document, draft);
    g_autoptr(GHashTable) after = index_document(draft, document);
    GArray *ids = g_array_new(false, false, sizeof(ScuLayerId));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, after);
    for (ScuLayerRecord *now; g_hash_table_iter_next(&iterator, NULL, (void **)&now);) {
        const ScuLayerRecord *was = look_up(before, now->layer->id);
        if (was && scu_live_layer_is_painted_over(now->layer, was->layer))
            g_array_append_val(ids, now->layer->id);
    }
    return ids;
}

ScuChange *scu_change_between(const char *label, const ScuDocument *document, ScuDocument *draft)
{
    g_autoptr(GArray) painted_over = scu_change_list_painted_over(document, draft);
    for (guint i = 0; i < painted_over->len; i++)
        scu_live_layer_rasterize(
            scu_document_edit_layer(draft, g_array_index(painted_over, ScuLayerId, i)));
    drop_outdated(document, draft);
    return scu_change_new(label, scu_excerpt_take(document, draft),
                          scu_excerpt_take(draft, document));
}

ScuChange *scu_change_ref(ScuChange *change)
{
    return g_atomic_rc_box_acquire(change);
}

static void clear_change(void *data)
{
    ScuChange *change = data;
    g_free(change->label);
    scu_excerpt_free(change->before);
    scu_excerpt_free(change->after);
}

void scu_change_unref(ScuChange *change)
{
    g_atomic_rc_box_release_full(change, clear_change);
}

ScuDocument *scu_change_apply(const ScuChange *change, const ScuDocument *document, bool back,
                              GError **error)
{
    g_auto(ScuReplay) replay = scu_replay_begin(document);
    return scu_replay_step(&replay, change, back, error) ? scu_replay_end(&replay, error) : NULL;
}

ScuChange *scu_change_extend(const ScuChange *change, const ScuDocument *document,
                             const ScuDocument *later, GError **error)
{
    g_autoptr(ScuDocument) start = scu_change_apply(change, document, true, error);
    if (!start)
        return NULL;
    ScuChange *extended = scu_change_new(change->label, scu_excerpt_take(start, later),
                                         scu_excerpt_take(later, start));
    extended->is_not_filmed = change->is_not_filmed;
    /* The painter may have gone to another layer since, which is no part of the step. */
    extended->before->active = change->before->active;
    extended->before->mask_active = change->before->mask_active;
    extended->after->active = change->after->active;
    extended->after->mask_active = change->after->mask_active;
    return extended;
}
