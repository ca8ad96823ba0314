#include "store/reading.h"

#include "base/error.h"
#include "base/mix.h"
#include "store/records.h"
#include "tile/codec.h"

static void unref_tile(void *tile)
{
    scu_tile_unref(tile);
}

ScuGathering scu_gathering_start(ScuLoan borrowed)
{
    return (ScuGathering){borrowed, scu_excerpt_new(), g_hash_table_new(NULL, NULL),
                          g_hash_table_new_full(NULL, NULL, NULL, unref_tile),
                          g_hash_table_new_full(NULL, NULL, NULL, unref_tile)};
}

void scu_gathering_clear(ScuGathering *gathering)
{
    g_clear_pointer(&gathering->excerpt, scu_excerpt_free);
    g_hash_table_unref(gathering->layers);
    g_hash_table_unref(gathering->paint);
    g_hash_table_unref(gathering->coverage);
}

static bool makes_no_sense(const ScuGathering *gathering, GError **error)
{
    return scu_rows_damaged(gathering->loan.rows, "a part of it makes no sense", error);
}

static bool add_canvas(ScuGathering *gathering, const ScuRow *row, GError **error)
{
    ScuCanvas *canvas = &gathering->excerpt->canvas;
    int64_t profile_id;
    if (canvas->width != 0 ||
        !scu_canvas_record_read(row->data, row->size, gathering->excerpt, &profile_id))
        return makes_no_sense(gathering, error);
    if (!scu_canvas_check_size(canvas->width, canvas->height, error))
        return false;
    if (profile_id == 0)
        return true;
    canvas->profile = scu_rows_get(gathering->loan.rows, SCU_TABLE_PROFILES, profile_id, error);
    return canvas->profile;
}

void scu_gathering_add_layer(ScuGathering *gathering, ScuLayerRecord taken)
{
    g_array_append_val(gathering->excerpt->records, taken);
    g_hash_table_insert(gathering->layers, GUINT_TO_POINTER(taken.layer->id), taken.layer);
}

bool scu_gathering_add_record(void *context, const ScuRow *row, GError **error)
{
    ScuGathering *gathering = context;
    if (row->id == SCU_CANVAS_ID)
        return add_canvas(gathering, row, error);
    /* There may be as many saved selections again. */
    if (gathering->excerpt->records->len >= 2 * SCU_MAX_LAYERS)
        return scu_fail(error, SCU_ERROR_LIMIT, "A painting can have at most %d layers",
                        SCU_MAX_LAYERS);
    ScuLayerRecord record;
    if (row->id < SCU_FIRST_LAYER_ID || row->id > INT32_MAX ||
        g_hash_table_contains(gathering->layers, GUINT_TO_POINTER(row->id)) ||
        !scu_layer_record_read(row->data, row->size, &record))
        return makes_no_sense(gathering, error);
    record.layer->id = (ScuLayerId)row->id;
    scu_gathering_add_layer(gathering, record);
    return true;
}

static ScuTile *read_coverage(ScuGathering *gathering, ScuRun run, GError **error)
{
    g_autoptr(GBytes) packed = scu_rows_get_blob(gathering->loan.rows, scu_run_blob(run), error);
    ScuCoverage coverage;
    if (!packed || !scu_coverage_unpack(packed, &coverage, error))
        return NULL;
    ScuTile *tile = scu_coverage_tile_new(&coverage);
    if (!tile)
        makes_no_sense(gathering, error);
    return tile;
}

static ScuTile *make_tile(ScuGathering *gathering, ScuRun run, GError **error)
{
    switch (run.kind) {
    case SCU_RUN_PAINT:
    case SCU_RUN_OPAQUE_PAINT:
        return scu_tile_new_backed(scu_file_new_backing(gathering->loan.file, scu_run_blob(run)),
                                   run.kind == SCU_RUN_OPAQUE_PAINT);
    case SCU_RUN_FULL_COVERAGE:
        return scu_coverage_tile_full();
    case SCU_RUN_COVERAGE:
        return read_coverage(gathering, run, error);
    default:
        if (run.kind == SCU_RUN_UNIFORM && run.uniform.channel[SCU_A] > 0)
            return scu_stored_uniform_tile(run.uniform);
        makes_no_sense(gathering, error);
        return NULL;
    }
}

/* NULL if there is no such map. */
static ScuTileMap **find_map(ScuGathering *gathering, ScuBlockPlace place, bool *is_coverage)
{
    ScuLayer *layer = g_hash_table_lookup(gathering->layers, GUINT_TO_POINTER(place.layer));
    *is_coverage = !layer || layer->kind == SCU_LAYER_SAVED_SELECTION;
    if (place.is_mask)
        return *is_coverage ? NULL : &layer->mask;
    if (place.layer == SCU_CANVAS_ID)
        return &gathering->excerpt->selection;
    return layer && layer->kind != SCU_LAYER_GROUP ? &layer->pixels : NULL;
}

bool scu_gathering_add_block(void *context, const ScuRow *row, GError **error)
{
    ScuGathering *gathering = context;
    ScuBlockPlace place = scu_block_place(row->id);
    bool is_coverage;
    ScuTileMap **map = find_map(gathering, place, &is_coverage);
    if (!map || scu_block_id(place.layer, place.is_mask, place.corner) != row->id ||
        row->size % sizeof(ScuRun) != 0)
        return makes_no_sense(gathering, error);

    ScuRect block = {place.corner.x, place.corner.y, SCU_FILE_BLOCK_SIDE, SCU_FILE_BLOCK_SIDE};
    GHashTable *known = is_coverage ? gathering->coverage : gathering->paint;
    int next = 0;
    for (size_t i = 0; i < row->size / sizeof(ScuRun); i++) {
        ScuRun run = scu_nth_run(row, i);
        if (run.first < next || run.last < run.first ||
            is_coverage != (run.kind >= SCU_RUN_FULL_COVERAGE))
            return makes_no_sense(gathering, error);
        void *key = GSIZE_TO_POINTER(scu_mix(scu_mix(run.kind, run.checksum), run.blob_id));
        ScuTile *tile = g_hash_table_lookup(known, key);
        if (!tile) {
            tile = make_tile(gathering, run, error);
            if (!tile)
                return false;
            g_hash_table_insert(known, key, tile);
        }
        for (next = run.first; next <= run.last; next++)
            scu_tile_map_set(map, scu_nth_tile(block, next), scu_tile_ref(tile));
    }
    return true;
}

ScuTimeline *scu_timeline_new_in_file(const ScuDocument *document, const ScuHeader *header)
{
    ScuTimeline *timeline = scu_timeline_new(document);
    timeline->first = header->first;
    timeline->position = header->position;
    timeline->end = timeline->kept = timeline->held = header->end;
    return timeline;
}

ScuTimeline *scu_file_read_timeline(ScuFile *file, ScuHeader *header, GError **error)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    g_auto(ScuGathering) gathering = scu_gathering_start(loan);
    g_autoptr(GRefString) memo = NULL;
    uint64_t sum = 0;
    if (!scu_rows_begin(loan.rows, false, error) ||
        !scu_header_read(loan.rows, header, &memo, error) ||
        !scu_rows_each(loan.rows, SCU_TABLE_RECORDS, INT64_MIN, INT64_MAX, &sum,
                       scu_gathering_add_record, &gathering, error) ||
        !scu_rows_each(loan.rows, SCU_TABLE_BLOCKS, INT64_MIN, INT64_MAX, &sum,
                       scu_gathering_add_block, &gathering, error))
        return NULL;
    if (sum != header->state_sum || gathering.excerpt->canvas.width == 0) {
        scu_rows_damaged(loan.rows, "some of its layers or paint are missing", error);
        return NULL;
    }
    g_autoptr(ScuDocument) document = scu_excerpt_build(gathering.excerpt, error);
    if (!document) {
        g_prefix_error(error, _("Could not open \"%s\": "), scu_file_name(file));
        return NULL;
    }
    scu_file_set_edition(file, header->edition);

    ScuTimeline *timeline = scu_timeline_new_in_file(document, header);
    g_ref_string_release(timeline->memo);
    timeline->memo = g_steal_pointer(&memo);
    return timeline;
}

bool scu_step_each_part(const ScuRows *rows, const ScuRow *step, ScuPartVisitor visit,
                        void *context, GError **error)
{
    const char *next = step->data;
    for (size_t left = step->size; left > 0;) {
        ScuPartHeading heading = {0};
        memcpy(&heading, next, MIN(left, sizeof heading));
        size_t length = sizeof heading + heading.size;
        if (length > left || heading.kind > SCU_PART_BLOCK_AFTER ||
            (heading.kind == SCU_PART_LABEL) != (next == step->data))
            return scu_rows_damaged(rows, "a step of its history makes no sense", error);
        ScuRow part = {heading.id, .data = next + sizeof heading, .size = heading.size};
        if (!visit(context, heading.kind, &part, error))
            return false;
        next += length;
        left -= length;
    }
    return true;
}

typedef struct {
    ScuGathering *before, *after;
    char *label;
} StepGathering;

static bool fail_as_changed(const ScuFile *file, GError **error)
{
    return scu_fail(error, SCU_ERROR_BUSY,
                    "The history in \"%s\" has been changed since the file was opened",
                    scu_file_name(file));
}

static bool add_part(void *context, ScuStepPart kind, const ScuRow *part, GError **error)
{
    StepGathering *step = context;
    ScuGathering *side = kind < SCU_PART_RECORD_AFTER ? step->before : step->after;
    if (kind == SCU_PART_RECORD_BEFORE || kind == SCU_PART_RECORD_AFTER)
        return scu_gathering_add_record(side, part, error);
    if (kind != SCU_PART_LABEL)
        return scu_gathering_add_block(side, part, error);
    step->label = g_utf8_make_valid(part->data, (gssize)part->size);
    return part->id <= scu_file_edition(side->loan.file) || fail_as_changed(side->loan.file, error);
}

static GBytes *read_step_row(ScuLoan loan, int step, GError **error)
{
    g_autoptr(GError) failure = NULL;
    GBytes *bytes = scu_rows_get(loan.rows, SCU_TABLE_STEPS, step, &failure);
    ScuHeader header;
    if (!bytes && scu_header_read(loan.rows, &header, NULL, NULL) &&
        (step < header.first || step >= header.end))
        fail_as_changed(loan.file, error);
    else if (!bytes)
        g_propagate_error(error, g_steal_pointer(&failure));
    return bytes;
}

ScuChange *scu_file_read_step(void *file, int step, GError **error)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    g_autoptr(GBytes) bytes = read_step_row(loan, step, error);
    if (!bytes)
        return NULL;
    g_auto(ScuGathering) before = scu_gathering_start(loan);
    g_auto(ScuGathering) after = scu_gathering_start(loan);
    StepGathering gathering = {&before, &after};
    ScuRow row = {step, .data = g_bytes_get_data(bytes, NULL), .size = g_bytes_get_size(bytes)};
    bool ok = scu_step_each_part(loan.rows, &row, add_part, &gathering, error);
    g_autofree char *label = gathering.label;
    if (!ok)
        return NULL;
    return scu_change_new(label, g_steal_pointer(&before.excerpt), g_steal_pointer(&after.excerpt));
}

ScuChange *scu_timeline_step(const ScuTimeline *timeline, ScuFile *file, int step, GError **error)
{
    ScuChange *change = scu_timeline_change(timeline, step);
    return change ? scu_change_ref(change) : scu_file_read_step(file, step, error);
}

static bool read_header(ScuFile *file, ScuHeader *header, GError **error)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    return scu_header_read(loan.rows, header, NULL, error);
}

bool scu_file_count_filmed(ScuFile *file, const ScuTimeline *timeline, int *filmed, GError **error)
{
    ScuHeader header;
    if (!read_header(file, &header, error))
        return false;
    *filmed = MIN(header.filmed, timeline->kept + 1);
    if (header.edition == scu_file_edition(file) || *filmed < 2)
        return true;
    /* Another program has gone on painting. If the last step is still ours, so are all before. */
    g_autoptr(ScuChange) last = scu_file_read_step(file, *filmed - 2, error);
    return last;
}
