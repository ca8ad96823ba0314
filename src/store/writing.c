#include "store/writing.h"

#include "base/progress.h"
#include "document/omitted-glaze.h"
#include "store/ids.h"
#include "store/packing.h"
#include "store/records.h"

enum { BLOCK_TILES = SCU_FILE_BLOCK_SIDE * SCU_FILE_BLOCK_SIDE };

/* Parts go to the present state's tables, or else to the end of a step. */
typedef struct {
    ScuBlobWriter *blobs;
    ScuHeader *header;
    ScuProgress *progress;
    GByteArray *step;
    ScuStepPart record_kind, block_kind;
    uint64_t whole_bytes; /* of all that its blocks refer to, but for differences */
    size_t blocks_done, block_count;
} Sink;

static void add_part(GByteArray *step, ScuStepPart kind, int64_t id, const void *data, size_t size)
{
    ScuPartHeading heading = {id, kind, (uint32_t)size};
    g_byte_array_append(step, (const uint8_t *)&heading, sizeof heading);
    g_byte_array_append(step, data, size);
}

/* With no data, it removes the part. */
static bool emit(Sink *sink, ScuTable table, int64_t id, const void *data, size_t size,
                 GError **error)
{
    ScuRows *rows = scu_blob_writer_rows(sink->blobs);
    if (!sink->step)
        return size > 0 ? scu_rows_put(rows, table, id, data, size, &sink->header->state_sum, error)
                        : scu_rows_delete(rows, table, id, id, &sink->header->state_sum, error);
    add_part(sink->step, table == SCU_TABLE_RECORDS ? sink->record_kind : sink->block_kind, id,
             data, size);
    return true;
}

static bool emit_record(Sink *sink, int64_t id, char *taken, GError **error)
{
    g_autofree char *text = taken;
    return emit(sink, SCU_TABLE_RECORDS, id, text, text ? strlen(text) : 0, error);
}

/* A profile's id comes from its bytes, so each is stored once. */
static bool write_profile(ScuRows *rows, GBytes *profile, int64_t *id, GError **error)
{
    ScuBlob blob = scu_blob_describe(profile);
    for (*id = (int64_t)(blob.checksum >> 16) + 1;; ++*id) {
        g_autoptr(GBytes) stored = scu_rows_get(rows, SCU_TABLE_PROFILES, *id, NULL);
        if (!stored)
            return scu_rows_put(rows, SCU_TABLE_PROFILES, *id, g_bytes_get_data(profile, NULL),
                                blob.size, NULL, error);
        if (g_bytes_equal(stored, profile))
            return true;
    }
}

static bool write_canvas(Sink *sink, const ScuExcerpt *excerpt, GError **error)
{
    GBytes *profile = excerpt->canvas.profile;
    int64_t profile_id = 0;
    sink->header->features |= scu_features_of_canvas(&excerpt->canvas, &excerpt->extras);
    return (!profile ||
            write_profile(scu_blob_writer_rows(sink->blobs), profile, &profile_id, error)) &&
           emit_record(sink, SCU_CANVAS_ID, scu_canvas_record_write(excerpt, profile_id), error);
}

static bool emit_block(Sink *sink, int64_t id, const ScuRun *runs, size_t count, GError **error)
{
    for (size_t i = 0; sink->step && i < count; i++) {
        scu_blob_writer_note_in_history(sink->blobs, runs[i]);
        sink->whole_bytes += runs[i].cost == 0 ? runs[i].size : 0;
    }
    return emit(sink, SCU_TABLE_BLOCKS, id, runs, count * sizeof *runs, error);
}

static ScuAttachment *nth_attachment(const ScuExtras *extras, guint index)
{
    return extras && index < scu_extras_attachment_count(extras) ? extras->attachments->pdata[index]
                                                                 : NULL;
}

/* Either extras may be NULL. */
static bool write_attachments(Sink *sink, ScuLayerId owner, const ScuExtras *extras,
                              const ScuExtras *old, GError **error)
{
    for (guint i = 0; nth_attachment(extras, i) || nth_attachment(old, i); i++) {
        ScuAttachment *attachment = nth_attachment(extras, i);
        if (attachment == nth_attachment(old, i))
            continue;
        const GArray *runs = attachment ? scu_blob_writer_put_attachment(sink->blobs, attachment,
                                                                         sink->progress, error)
                                        : NULL;
        if ((attachment && !runs) ||
            !emit_block(sink, scu_block_id((ScuBlockPlace){owner, SCU_ATTACHMENT_PLANE, (int)i}),
                        runs ? (const ScuRun *)runs->data : NULL, runs ? runs->len : 0, error))
            return false;
    }
    return true;
}

/* One layer in two excerpts. Either may be NULL. */
typedef struct {
    const ScuLayerRecord *record, *old;
} Pair;

static const ScuLayer *layer_of(const ScuLayerRecord *record)
{
    return record ? record->layer : NULL;
}

/* A Pair for each layer that differs. `old` may be NULL. */
static GArray *pair_layers(const ScuExcerpt *excerpt, const ScuExcerpt *old)
{
    GArray *pairs = g_array_new(false, false, sizeof(Pair));
    g_autoptr(GHashTable) gone = g_hash_table_new(NULL, NULL);
    for (guint i = 0; old && i < old->records->len; i++) {
        ScuLayerRecord *record = &g_array_index(old->records, ScuLayerRecord, i);
        g_hash_table_insert(gone, GUINT_TO_POINTER(record->layer->id), record);
    }
    for (guint i = 0; i < excerpt->records->len; i++) {
        Pair pair = {&g_array_index(excerpt->records, ScuLayerRecord, i)};
        g_hash_table_steal_extended(gone, GUINT_TO_POINTER(pair.record->layer->id), NULL,
                                    (void **)&pair.old);
        if (!pair.old || !scu_layer_records_equal(pair.record, pair.old))
            g_array_append_val(pairs, pair);
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, gone);
    for (Pair pair = {0}; g_hash_table_iter_next(&iterator, NULL, (void **)&pair.old);)
        g_array_append_val(pairs, pair);
    return pairs;
}

/* A map that differs between two excerpts. */
typedef struct {
    ScuBlockPlace place; /* with no index */
    bool is_coverage;
    const ScuTileMap *map, *old;
    GArray *blocks; /* the int64_t index of each that differs, rising */
} Plane;

static void clear_plane(void *plane)
{
    g_array_unref(((Plane *)plane)->blocks);
}

static void add_blocks(GArray *blocks, const ScuTileMap *map, const ScuTileMap *other)
{
    g_autoptr(ScuTileMap) unshared = scu_tile_map_without(map, other);
    g_autoptr(GArray) entries = scu_tile_map_list(unshared, SCU_ALL_TILES);
    int64_t last = -1;
    for (guint i = 0; i < entries->len; i++) {
        int64_t index = scu_block_index(g_array_index(entries, ScuTileEntry, i).pos);
        if (index != last)
            g_array_append_val(blocks, index);
        last = index;
    }
}

static void add_plane(GArray *planes, Plane plane)
{
    if (plane.map == plane.old)
        return;
    plane.blocks = g_array_new(false, false, sizeof(int64_t));
    add_blocks(plane.blocks, plane.map, plane.old);
    add_blocks(plane.blocks, plane.old, plane.map);
    g_array_sort(plane.blocks, scu_ids_compare);
    int64_t *blocks = (int64_t *)plane.blocks->data;
    guint count = 0;
    for (guint i = 0; i < plane.blocks->len; i++) {
        if (count == 0 || blocks[i] != blocks[count - 1])
            blocks[count++] = blocks[i];
    }
    g_array_set_size(plane.blocks, count);
    g_array_append_val(planes, plane);
}

/* Of Plane. `old` may be NULL. */
static GArray *list_planes(const ScuExcerpt *excerpt, const ScuExcerpt *old)
{
    GArray *planes = g_array_new(false, false, sizeof(Plane));
    g_array_set_clear_func(planes, clear_plane);
    add_plane(planes,
              (Plane){{SCU_CANVAS_ID}, true, excerpt->selection, old ? old->selection : NULL});
    g_autoptr(GArray) pairs = pair_layers(excerpt, old);
    for (guint i = 0; i < pairs->len; i++) {
        const ScuLayer *layer = layer_of(g_array_index(pairs, Pair, i).record);
        const ScuLayer *twin = layer_of(g_array_index(pairs, Pair, i).old);
        const ScuLayer *either = layer ? layer : twin;
        for (int plane = 0; plane < SCU_PLANE_COUNT; plane++)
            add_plane(planes, (Plane){{either->id, plane},
                                      either->kind == SCU_LAYER_SAVED_SELECTION,
                                      layer ? layer->planes[plane] : NULL,
                                      twin ? twin->planes[plane] : NULL});
    }
    return planes;
}

static int nth_block(const Plane *plane, guint n)
{
    return (int)g_array_index(plane->blocks, int64_t, n);
}

static int64_t block_id(const Plane *plane, guint n, ScuRunForm form)
{
    int number = plane->place.plane + (form == SCU_AS_HINT ? SCU_HINT_PLANES : 0);
    return scu_block_id((ScuBlockPlace){plane->place.layer, number, nth_block(plane, n)});
}

/* Gives their number. */
static size_t list_runs(const Sink *sink, const Plane *plane, guint n, ScuRunForm form,
                        ScuRun runs[BLOCK_TILES])
{
    ScuRect rect = scu_block_rect(nth_block(plane, n));
    size_t count = 0;
    for (int i = 0; i < BLOCK_TILES; i++) {
        ScuTile *tile = scu_tile_map_get(plane->map, scu_nth_tile(rect, i));
        if (!tile)
            continue;
        ScuRun run =
            scu_blob_writer_run(sink->blobs, tile, plane->is_coverage ? SCU_AS_COVERAGE : form);
        if (form == SCU_AS_HINT && !scu_run_is_difference(run))
            continue;
        ScuRun *last = count > 0 ? &runs[count - 1] : NULL;
        if (last && last->last == i - 1 && scu_runs_have_same_tile(*last, run)) {
            last->last = i;
            continue;
        }
        run.first = run.last = i;
        runs[count++] = run;
    }
    return count;
}

static bool write_blocks(Sink *sink, const Plane *plane, guint first, guint end, ScuRunForm form,
                         GError **error)
{
    for (guint n = first; n < end; n++) {
        ScuRun runs[BLOCK_TILES];
        if (!emit_block(sink, block_id(plane, n, form), runs, list_runs(sink, plane, n, form, runs),
                        error))
            return false;
    }
    return true;
}

/* Blocks can only be written after their tiles. Their room in a new file is taken before any
 * tile's, so that a file which loses its end still knows what the rest of it is. */
static bool reserve_blocks(Sink *sink, const Plane *plane, GError **error)
{
    static const ScuRun blank[BLOCK_TILES];
    for (guint n = 0; n < plane->blocks->len; n++) {
        ScuRun runs[BLOCK_TILES];
        if (!emit_block(sink, block_id(plane, n, SCU_AS_WHOLE), blank,
                        list_runs(sink, plane, n, SCU_AS_WHOLE, runs), error))
            return false;
    }
    return true;
}

static bool write_plane_whole(Sink *sink, const Plane *plane, GError **error)
{
    for (guint first = 0, end = 0; first < plane->blocks->len; first = end) {
        g_autoptr(GArray) batch = g_array_new(false, false, sizeof(ScuTileEntry));
        for (; end < plane->blocks->len && batch->len < SCU_TILES_IN_A_BATCH; end++) {
            g_autoptr(GArray) entries =
                scu_tile_map_list(plane->map, scu_block_rect(nth_block(plane, end)));
            g_array_append_vals(batch, entries->data, entries->len);
        }
        double done = (double)sink->blocks_done / sink->block_count;
        sink->blocks_done += end - first;
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(sink->progress, done, (double)sink->blocks_done / sink->block_count);
        if (!scu_blob_writer_put(sink->blobs, batch, plane->is_coverage, stage, error) ||
            !write_blocks(sink, plane, first, end, SCU_AS_WHOLE, error))
            return false;
    }
    return true;
}

static bool write_records(Sink *sink, const GArray *pairs, GError **error)
{
    for (guint i = 0; i < pairs->len; i++) {
        Pair pair = g_array_index(pairs, Pair, i);
        if (pair.record)
            sink->header->features |= scu_features_of_layer(pair.record->layer);
        if (!emit_record(sink, (pair.record ? pair.record : pair.old)->layer->id,
                         pair.record ? scu_layer_record_write(pair.record) : NULL, error))
            return false;
    }
    return true;
}

static bool write_layers_attachments(Sink *sink, const GArray *pairs, GError **error)
{
    for (guint i = 0; i < pairs->len; i++) {
        const ScuLayer *layer = layer_of(g_array_index(pairs, Pair, i).record);
        const ScuLayer *twin = layer_of(g_array_index(pairs, Pair, i).old);
        if (!write_attachments(sink, (layer ? layer : twin)->id, layer ? &layer->extras : NULL,
                               twin ? &twin->extras : NULL, error))
            return false;
    }
    return true;
}

/* The paint of a step has been put already. */
static bool write_excerpt(Sink *sink, const ScuExcerpt *excerpt, const ScuExcerpt *old,
                          GError **error)
{
    g_autoptr(GArray) pairs = pair_layers(excerpt, old);
    g_autoptr(GArray) planes = list_planes(excerpt, old);
    bool ok = write_canvas(sink, excerpt, error) && write_records(sink, pairs, error);
    for (guint i = 0; ok && i < planes->len; i++) {
        const Plane *plane = &g_array_index(planes, Plane, i);
        sink->block_count += plane->blocks->len;
        ok = old || sink->step || reserve_blocks(sink, plane, error);
    }
    for (guint i = 0; ok && i < planes->len; i++) {
        const Plane *plane = &g_array_index(planes, Plane, i);
        ok = sink->step && !plane->is_coverage
                 ? write_blocks(sink, plane, 0, plane->blocks->len, SCU_AS_IN_STEP, error)
                 : write_plane_whole(sink, plane, error);
    }
    return ok &&
           write_attachments(sink, SCU_CANVAS_ID, &excerpt->extras, old ? &old->extras : NULL,
                             error) &&
           write_layers_attachments(sink, pairs, error);
}

bool scu_write_state(ScuBlobWriter *blobs, ScuHeader *header, const ScuExcerpt *state,
                     const ScuExcerpt *old, ScuProgress *progress, GError **error)
{
    return write_excerpt(&(Sink){blobs, header, progress}, state, old, error);
}

bool scu_write_hints(ScuBlobWriter *blobs, ScuHeader *header, const ScuExcerpt *state,
                     const ScuExcerpt *old, GError **error)
{
    g_autoptr(GArray) planes = list_planes(state, old);
    for (guint i = 0; i < planes->len; i++) {
        const Plane *plane = &g_array_index(planes, Plane, i);
        if (!plane->is_coverage &&
            !write_blocks(&(Sink){blobs, header}, plane, 0, plane->blocks->len, SCU_AS_HINT, error))
            return false;
    }
    return true;
}

static ScuTile *stored_tile(const ScuTileMap *map, ScuTilePos pos)
{
    ScuTile *tile = scu_tile_map_get(map, pos);
    return tile == scu_omitted_glaze() ? NULL : tile;
}

/* Of ScuTileChange. */
static GArray *list_tile_changes(const ScuChange *change)
{
    GArray *changes = g_array_new(false, false, sizeof(ScuTileChange));
    g_autoptr(GArray) planes = list_planes(change->after, change->before);
    for (guint i = 0; i < planes->len; i++) {
        const Plane *plane = &g_array_index(planes, Plane, i);
        if (plane->is_coverage)
            continue;
        g_autoptr(ScuTileMap) either = scu_tile_map_ref(plane->old);
        scu_tile_map_add_all(&either, plane->map);
        g_autoptr(GArray) entries = scu_tile_map_list(either, SCU_ALL_TILES);
        for (guint j = 0; j < entries->len; j++) {
            ScuTilePos pos = g_array_index(entries, ScuTileEntry, j).pos;
            ScuTileChange one = {stored_tile(plane->old, pos), stored_tile(plane->map, pos)};
            if (one.before || one.after)
                g_array_append_val(changes, one);
        }
    }
    return changes;
}

static GByteArray *begin_step(const ScuHeader *header, const char *label)
{
    GByteArray *bytes = g_byte_array_new();
    add_part(bytes, SCU_PART_LABEL, header->edition, label, strlen(label));
    return bytes;
}

static bool put_step(ScuBlobWriter *blobs, int step, const GByteArray *bytes, GError **error)
{
    return scu_rows_put(scu_blob_writer_rows(blobs), SCU_TABLE_STEPS, step, bytes->data, bytes->len,
                        NULL, error);
}

bool scu_write_step(ScuBlobWriter *blobs, ScuHeader *header, int step, const ScuChange *change,
                    ScuProgress *progress, GError **error)
{
    g_autoptr(GByteArray) bytes = begin_step(header, change->label);
    g_autoptr(GArray) changes = list_tile_changes(change);
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(ScuLink));
    g_autoptr(ScuProgress) painting = scu_progress_stage(progress, 0, 0.9);
    g_autoptr(ScuProgress) rest = scu_progress_stage(progress, 0.9, 1);
    uint64_t differences = scu_blob_writer_bytes(blobs).differences;
    Sink before = {blobs, header, rest, bytes, SCU_PART_RECORD_BEFORE, SCU_PART_BLOCK_BEFORE};
    Sink after = {blobs, header, rest, bytes, SCU_PART_RECORD_AFTER, SCU_PART_BLOCK_AFTER};
    if (!scu_blob_writer_put_step(blobs, changes, links, painting, error) ||
        !write_excerpt(&before, change->before, NULL, error) ||
        !write_excerpt(&after, change->after, NULL, error))
        return false;
    if (links->len > 0)
        add_part(bytes, SCU_PART_LINKS, 0, links->data, links->len * sizeof(ScuLink));
    if (change->is_not_filmed)
        add_part(bytes, SCU_PART_NOT_FILMED, 0, "", 0);
    /* Of a step that is done, what is whole on the later side is in the painting or in the next. */
    header->history_bytes += bytes->len +
                             (double)(step < header->position ? before : after).whole_bytes +
                             (double)(scu_blob_writer_bytes(blobs).differences - differences);
    return put_step(blobs, step, bytes, error);
}

bool scu_write_unfinished(ScuBlobWriter *blobs, ScuHeader *header, const ScuUnfinished *unfinished,
                          GError **error)
{
    header->has_unfinished = unfinished;
    if (!unfinished)
        return scu_rows_delete(scu_blob_writer_rows(blobs), SCU_TABLE_STEPS, SCU_UNFINISHED_STEP,
                               SCU_UNFINISHED_STEP, NULL, error);
    if (unfinished->change) {
        ScuHeader outside_budget = *header;
        bool ok = scu_write_step(blobs, &outside_budget, SCU_UNFINISHED_STEP, unfinished->change,
                                 NULL, error);
        header->features = outside_budget.features;
        return ok;
    }
    g_autoptr(GByteArray) bytes = begin_step(header, "");
    g_autofree char *command = scu_unfinished_command(unfinished);
    add_part(bytes, SCU_PART_COMMAND, unfinished->attempts, command, strlen(command));
    return put_step(blobs, SCU_UNFINISHED_STEP, bytes, error);
}
