#include "store/writing.h"

#include "base/progress.h"
#include "store/records.h"

/* Enough to keep every core busy. */
enum { TILES_IN_A_BATCH = 1024 };
enum { BLOCK_TILES = SCU_FILE_BLOCK_SIDE * SCU_FILE_BLOCK_SIDE };

/* Parts go to the present state's tables, or else to the end of a step. */
typedef struct {
    ScuShelf *shelf;
    uint64_t *state_sum;
    GByteArray *step;
    ScuStepPart record_kind, block_kind;
    uint64_t blob_bytes; /* of all that its blocks refer to */
    ScuProgress *progress;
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
    ScuRows *rows = scu_shelf_rows(sink->shelf);
    if (!sink->step)
        return size > 0 ? scu_rows_put(rows, table, id, data, size, sink->state_sum, error)
                        : scu_rows_delete(rows, table, id, id, sink->state_sum, error);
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
    *id = (int64_t)(blob.checksum >> 16) + 1;
    g_autoptr(GBytes) stored = scu_rows_get(rows, SCU_TABLE_PROFILES, *id, NULL);
    return stored || scu_rows_put(rows, SCU_TABLE_PROFILES, *id, g_bytes_get_data(profile, NULL),
                                  blob.size, NULL, error);
}

static bool write_canvas(Sink *sink, const ScuExcerpt *excerpt, GError **error)
{
    GBytes *profile = excerpt->canvas.profile;
    int64_t profile_id = 0;
    return (!profile || write_profile(scu_shelf_rows(sink->shelf), profile, &profile_id, error)) &&
           emit_record(sink, SCU_CANVAS_ID, scu_canvas_record_write(excerpt, profile_id), error);
}

/* The blocks of one map that are to be written. */
typedef struct {
    const ScuTileMap *map;
    bool is_coverage;
    GArray *ids; /* of int64_t, rising */
} Plane;

static void clear_plane(void *plane)
{
    g_array_unref(((Plane *)plane)->ids);
}

static int compare_ids(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static void add_block_ids(GArray *ids, ScuBlockPlace place, const ScuTileMap *map,
                          const ScuTileMap *other)
{
    g_autoptr(ScuTileMap) unshared = scu_tile_map_without(map, other);
    g_autoptr(GArray) entries = scu_tile_map_list(unshared, SCU_ALL_TILES);
    int64_t last = -1;
    for (guint i = 0; i < entries->len; i++) {
        int64_t id =
            scu_block_id(place.layer, place.is_mask, g_array_index(entries, ScuTileEntry, i).pos);
        if (id != last)
            g_array_append_val(ids, id);
        last = id;
    }
}

static void add_plane(GArray *planes, ScuBlockPlace place, bool is_coverage, const ScuTileMap *map,
                      const ScuTileMap *old)
{
    if (map == old)
        return;
    Plane plane = {map, is_coverage, g_array_new(false, false, sizeof(int64_t))};
    add_block_ids(plane.ids, place, map, old);
    add_block_ids(plane.ids, place, old, map);
    g_array_sort(plane.ids, compare_ids);
    int64_t *ids = (int64_t *)plane.ids->data;
    guint count = 0;
    for (guint i = 0; i < plane.ids->len; i++) {
        if (count == 0 || ids[i] != ids[count - 1])
            ids[count++] = ids[i];
    }
    g_array_set_size(plane.ids, count);
    g_array_append_val(planes, plane);
}

/* Either layer may be NULL. */
static void add_layer_planes(GArray *planes, const ScuLayer *layer, const ScuLayer *old)
{
    const ScuLayer *either = layer ? layer : old;
    add_plane(planes, (ScuBlockPlace){either->id}, either->kind == SCU_LAYER_SAVED_SELECTION,
              layer ? layer->pixels : NULL, old ? old->pixels : NULL);
    add_plane(planes, (ScuBlockPlace){either->id, .is_mask = true}, false,
              layer ? layer->mask : NULL, old ? old->mask : NULL);
}

static ScuRect block_rect(int64_t id)
{
    ScuTilePos corner = scu_block_place(id).corner;
    return (ScuRect){corner.x, corner.y, SCU_FILE_BLOCK_SIDE, SCU_FILE_BLOCK_SIDE};
}

/* Gives their number. */
static size_t list_runs(const Sink *sink, const Plane *plane, int64_t id, ScuRun runs[BLOCK_TILES])
{
    ScuRect rect = block_rect(id);
    size_t count = 0;
    for (int i = 0; i < BLOCK_TILES; i++) {
        ScuTile *tile = scu_tile_map_get(plane->map, scu_nth_tile(rect, i));
        if (!tile)
            continue;
        ScuRun run = scu_shelf_run(sink->shelf, tile, plane->is_coverage);
        ScuRun *last = count > 0 ? &runs[count - 1] : NULL;
        if (last && last->last == i - 1 && last->kind == run.kind && last->blob_id == run.blob_id) {
            last->last = i;
            continue;
        }
        run.first = run.last = i;
        runs[count++] = run;
    }
    return count;
}

static bool write_block(Sink *sink, const Plane *plane, int64_t id, GError **error)
{
    ScuRun runs[BLOCK_TILES];
    size_t count = list_runs(sink, plane, id, runs);
    for (size_t i = 0; i < count; i++)
        sink->blob_bytes += runs[i].size;
    return emit(sink, SCU_TABLE_BLOCKS, id, runs, count * sizeof *runs, error);
}

/* Blocks can only be written after their tiles. Their room in a new file is taken before any
 * tile's, so that a file which loses its end still knows what the rest of it is. */
static bool reserve_blocks(Sink *sink, const Plane *plane, GError **error)
{
    static const ScuRun blank[BLOCK_TILES];
    for (guint i = 0; i < plane->ids->len; i++) {
        int64_t id = g_array_index(plane->ids, int64_t, i);
        ScuRun runs[BLOCK_TILES];
        if (!emit(sink, SCU_TABLE_BLOCKS, id, blank,
                  list_runs(sink, plane, id, runs) * sizeof *runs, error))
            return false;
    }
    return true;
}

static bool write_plane(Sink *sink, const Plane *plane, GError **error)
{
    const int64_t *ids = (const int64_t *)plane->ids->data;
    for (guint first = 0, end = 0; first < plane->ids->len; first = end) {
        g_autoptr(GArray) batch = g_array_new(false, false, sizeof(ScuTileEntry));
        for (; end < plane->ids->len && batch->len < TILES_IN_A_BATCH; end++) {
            g_autoptr(GArray) entries = scu_tile_map_list(plane->map, block_rect(ids[end]));
            g_array_append_vals(batch, entries->data, entries->len);
        }
        double done = (double)sink->blocks_done / sink->block_count;
        sink->blocks_done += end - first;
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(sink->progress, done, (double)sink->blocks_done / sink->block_count);
        if (!scu_shelf_put(sink->shelf, batch, plane->is_coverage, stage, error))
            return false;
        for (guint i = first; i < end; i++) {
            if (!write_block(sink, plane, ids[i], error))
                return false;
        }
    }
    return true;
}

/* Writes the layers' records, and lists their planes. */
static bool write_layers(Sink *sink, const ScuExcerpt *excerpt, const ScuExcerpt *old,
                         GArray *planes, GError **error)
{
    g_autoptr(GHashTable) gone = g_hash_table_new(NULL, NULL);
    for (guint i = 0; old && i < old->records->len; i++) {
        ScuLayerRecord *record = &g_array_index(old->records, ScuLayerRecord, i);
        g_hash_table_insert(gone, GUINT_TO_POINTER(record->layer->id), record);
    }
    for (guint i = 0; i < excerpt->records->len; i++) {
        const ScuLayerRecord *record = &g_array_index(excerpt->records, ScuLayerRecord, i);
        const ScuLayerRecord *twin = NULL;
        g_hash_table_steal_extended(gone, GUINT_TO_POINTER(record->layer->id), NULL,
                                    (void **)&twin);
        if (twin && scu_layer_records_equal(record, twin))
            continue;
        if (!emit_record(sink, record->layer->id, scu_layer_record_write(record), error))
            return false;
        add_layer_planes(planes, record->layer, twin ? twin->layer : NULL);
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, gone);
    for (const ScuLayerRecord *record; g_hash_table_iter_next(&iterator, NULL, (void **)&record);) {
        if (!emit_record(sink, record->layer->id, NULL, error))
            return false;
        add_layer_planes(planes, NULL, record->layer);
    }
    return true;
}

static bool write_excerpt(Sink *sink, const ScuExcerpt *excerpt, const ScuExcerpt *old,
                          GError **error)
{
    g_autoptr(GArray) planes = g_array_new(false, false, sizeof(Plane));
    g_array_set_clear_func(planes, clear_plane);
    add_plane(planes, (ScuBlockPlace){SCU_CANVAS_ID}, true, excerpt->selection,
              old ? old->selection : NULL);
    bool ok = write_canvas(sink, excerpt, error) && write_layers(sink, excerpt, old, planes, error);
    for (guint i = 0; ok && i < planes->len; i++) {
        const Plane *plane = &g_array_index(planes, Plane, i);
        sink->block_count += plane->ids->len;
        ok = old || sink->step || reserve_blocks(sink, plane, error);
    }
    for (guint i = 0; ok && i < planes->len; i++)
        ok = write_plane(sink, &g_array_index(planes, Plane, i), error);
    return ok;
}

bool scu_write_state(ScuShelf *shelf, ScuHeader *header, const ScuExcerpt *state,
                     const ScuExcerpt *old, ScuProgress *progress, GError **error)
{
    return write_excerpt(&(Sink){shelf, &header->state_sum, .progress = progress}, state, old,
                         error);
}

bool scu_write_step(ScuShelf *shelf, ScuHeader *header, int step, const ScuChange *change,
                    ScuProgress *progress, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    add_part(bytes, SCU_PART_LABEL, header->edition, change->label, strlen(change->label));
    Sink before = {shelf, NULL, bytes, SCU_PART_RECORD_BEFORE, SCU_PART_BLOCK_BEFORE, 0, progress};
    Sink after = {shelf, NULL, bytes, SCU_PART_RECORD_AFTER, SCU_PART_BLOCK_AFTER, 0, progress};
    if (!write_excerpt(&before, change->before, NULL, error) ||
        !write_excerpt(&after, change->after, NULL, error))
        return false;
    /* Of a step that is done, the later side is in the painting or in the next step. */
    header->history_bytes +=
        bytes->len + (double)(step < header->position ? before : after).blob_bytes;
    return scu_rows_put(scu_shelf_rows(shelf), SCU_TABLE_STEPS, step, bytes->data, bytes->len, NULL,
                        error);
}
