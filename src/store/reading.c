#include "store/reading.h"

#include "base/error.h"
#include "base/mix.h"
#include "document/omitted-glaze.h"
#include "store/differences.h"
#include "store/records.h"
#include "tile/codec.h"

/* It is its own key. */
typedef struct {
    ScuRun run;
    ScuTile *tile;
} KnownTile;

static guint hash_run(const void *key)
{
    const ScuRun *run = key;
    return (guint)scu_mix(run->checksum, run->blob_id);
}

static gboolean have_same_tile(const void *a, const void *b)
{
    return scu_runs_have_same_tile(*(const ScuRun *)a, *(const ScuRun *)b);
}

static void free_known_tile(void *known)
{
    scu_tile_unref(((KnownTile *)known)->tile);
    g_free(known);
}

ScuExcerptBuilder scu_excerpt_builder_start(ScuLoan borrowed)
{
    return (ScuExcerptBuilder){
        borrowed, scu_excerpt_new(), g_hash_table_new(NULL, NULL),
        g_hash_table_new_full(hash_run, have_same_tile, free_known_tile, NULL)};
}

void scu_excerpt_builder_clear(ScuExcerptBuilder *builder)
{
    g_clear_pointer(&builder->excerpt, scu_excerpt_free);
    g_hash_table_unref(builder->layers);
    g_hash_table_unref(builder->tiles);
}

static bool makes_no_sense(const ScuExcerptBuilder *builder, GError **error)
{
    return scu_rows_damaged(builder->loan.rows, "a part of it makes no sense", error);
}

static bool add_canvas(ScuExcerptBuilder *builder, const ScuRow *row, GError **error)
{
    ScuCanvas *canvas = &builder->excerpt->canvas;
    int64_t profile_id;
    if (canvas->width != 0)
        return makes_no_sense(builder, error);
    if (!scu_canvas_record_read(builder->loan.rows, row, builder->excerpt, &profile_id, error) ||
        !scu_canvas_check_size(canvas->width, canvas->height, error))
        return false;
    if (profile_id == 0)
        return true;
    canvas->profile = scu_rows_get(builder->loan.rows, SCU_TABLE_PROFILES, profile_id, error);
    return canvas->profile;
}

void scu_excerpt_builder_add_layer(ScuExcerptBuilder *builder, ScuLayerRecord taken)
{
    g_array_append_val(builder->excerpt->records, taken);
    g_hash_table_insert(builder->layers, GUINT_TO_POINTER(taken.layer->id), taken.layer);
}

bool scu_excerpt_builder_add_record(void *context, const ScuRow *row, GError **error)
{
    ScuExcerptBuilder *builder = context;
    if (row->id == SCU_CANVAS_ID)
        return add_canvas(builder, row, error);
    /* There may be as many saved selections again. */
    if (builder->excerpt->records->len >= 2 * SCU_MAX_LAYERS)
        return scu_fail(error, SCU_ERROR_LIMIT, "A painting can have at most %d layers",
                        SCU_MAX_LAYERS);
    ScuLayerRecord record;
    if (row->id < SCU_FIRST_LAYER_ID || row->id > INT32_MAX ||
        g_hash_table_contains(builder->layers, GUINT_TO_POINTER(row->id)))
        return makes_no_sense(builder, error);
    if (!scu_layer_record_read(builder->loan.rows, row, &record, error))
        return false;
    record.layer->id = (ScuLayerId)row->id;
    scu_excerpt_builder_add_layer(builder, record);
    return true;
}

static ScuTile *read_coverage(ScuExcerptBuilder *builder, ScuRun run, GError **error)
{
    g_autoptr(GBytes) packed = scu_rows_get_blob(builder->loan.rows, scu_run_blob(run), error);
    ScuCoverage coverage;
    if (!packed || !scu_coverage_unpack(packed, &coverage, error))
        return NULL;
    ScuTile *tile = scu_coverage_tile_new(&coverage);
    if (!tile)
        makes_no_sense(builder, error);
    return tile;
}

static ScuTile *make_tile(ScuExcerptBuilder *builder, ScuRun run, GError **error)
{
    ScuStoredTile stored = run.cost > 0 ? (ScuStoredTile){.difference = run}
                                        : (ScuStoredTile){true, scu_run_blob(run)};
    switch (run.kind) {
    case SCU_RUN_PAINT:
    case SCU_RUN_OPAQUE_PAINT:
        return scu_tile_new_backed(scu_stored_tile_backing(builder->loan.file, stored),
                                   run.kind == SCU_RUN_OPAQUE_PAINT);
    case SCU_RUN_FULL_COVERAGE:
        return scu_coverage_tile_full();
    case SCU_RUN_COVERAGE:
        return read_coverage(builder, run, error);
    case SCU_RUN_OMITTED_GLAZE:
        return scu_tile_ref(scu_omitted_glaze());
    default:
        if (run.kind == SCU_RUN_UNIFORM && run.uniform.channel[SCU_A] > 0)
            return scu_tile_new_uniform(scu_stored_pixel(run.uniform));
        makes_no_sense(builder, error);
        return NULL;
    }
}

/* Borrowed. */
static ScuTile *find_tile(ScuExcerptBuilder *builder, ScuRun run, GError **error)
{
    const KnownTile *known = g_hash_table_lookup(builder->tiles, &run);
    if (known)
        return known->tile;
    ScuTile *tile = make_tile(builder, run, error);
    if (tile)
        g_hash_table_add(builder->tiles, g_memdup2(&(KnownTile){run, tile}, sizeof(KnownTile)));
    return tile;
}

static void add_hint(ScuFile *file, ScuTile *tile, ScuRun hint)
{
    if (!scu_run_is_difference(hint) || scu_tile_is_uniform(tile, NULL))
        return;
    ScuStoredTile stored = scu_tile_stored_in(file, tile);
    stored.difference = hint;
    if (stored.has_whole)
        scu_tile_set_backing(tile, scu_stored_tile_backing(file, stored));
}

static bool add_tiles(ScuExcerptBuilder *builder, const ScuRow *row, ScuTileMap **map,
                      bool is_coverage, GError **error)
{
    ScuBlockPlace place = scu_block_place(row->id);
    ScuRect block = scu_block_rect(place.index);
    bool is_hint = scu_block_is_hint(row->id);
    int next = 0;
    for (size_t i = 0; i < row->size / sizeof(ScuRun); i++) {
        ScuRun run = scu_nth_run(row, i);
        if (run.first < next || run.last < run.first || (is_hint && is_coverage) ||
            is_coverage != (run.kind == SCU_RUN_FULL_COVERAGE || run.kind == SCU_RUN_COVERAGE) ||
            (run.kind == SCU_RUN_OMITTED_GLAZE && place.plane != SCU_PLANE_PAINT))
            return makes_no_sense(builder, error);
        ScuTile *tile = is_hint ? NULL : find_tile(builder, run, error);
        if (!tile && !is_hint)
            return false;
        for (next = run.first; next <= run.last; next++) {
            ScuTilePos pos = scu_nth_tile(block, next);
            if (is_hint)
                add_hint(builder->loan.file, scu_tile_map_get(*map, pos), run);
            else
                scu_tile_map_set(map, pos, scu_tile_ref(tile));
        }
    }
    return true;
}

static bool add_chunks(ScuExcerptBuilder *builder, const ScuRow *row, const ScuExtras *extras,
                       GError **error)
{
    guint index = scu_block_place(row->id).index;
    if (index >= scu_extras_attachment_count(extras))
        return makes_no_sense(builder, error);
    ScuAttachment *attachment = extras->attachments->pdata[index];
    for (size_t i = 0; i < row->size / sizeof(ScuRun); i++) {
        ScuRun run = scu_nth_run(row, i);
        if (run.kind != SCU_RUN_CHUNK)
            return makes_no_sense(builder, error);
        g_ptr_array_add(attachment->chunks,
                        scu_file_new_backing(builder->loan.file, scu_run_blob(run)));
    }
    return scu_attachment_is_complete(attachment) || makes_no_sense(builder, error);
}

bool scu_excerpt_builder_add_block(void *context, const ScuRow *row, GError **error)
{
    ScuExcerptBuilder *builder = context;
    ScuExcerpt *excerpt = builder->excerpt;
    ScuBlockPlace place = scu_block_place(row->id);
    ScuLayer *layer = g_hash_table_lookup(builder->layers, GUINT_TO_POINTER(place.layer));
    if ((!layer && place.layer != SCU_CANVAS_ID) || place.plane >= 2 * SCU_HINT_PLANES ||
        row->size % sizeof(ScuRun) != 0)
        return makes_no_sense(builder, error);
    if (place.plane == SCU_ATTACHMENT_PLANE)
        return add_chunks(builder, row, layer ? &layer->extras : &excerpt->extras, error);
    int plane = place.plane % SCU_HINT_PLANES;
    if (plane >= SCU_PLANE_COUNT) {
        g_autofree char *number = g_strdup_printf("%d", plane);
        return scu_needs_newer(builder->loan.rows, "plane", number, error);
    }
    if (layer ? !scu_layer_has_plane(layer, plane) : plane != SCU_PLANE_PAINT)
        return makes_no_sense(builder, error);
    return add_tiles(builder, row, layer ? &layer->planes[plane] : &excerpt->selection,
                     !layer || layer->kind == SCU_LAYER_SAVED_SELECTION, error);
}

ScuTimeline *scu_timeline_new_in_file(const ScuDocument *document, const ScuHeader *header)
{
    ScuTimeline *timeline = scu_timeline_new(document);
    timeline->first = header->first;
    timeline->position = header->position;
    timeline->end = timeline->kept = timeline->held = header->end;
    return timeline;
}

static bool lacks_rows(const ScuRows *rows, GError **error)
{
    return scu_rows_damaged(rows, "some of its layers or paint are missing", error);
}

bool scu_each_state_block(ScuRows *rows, uint64_t state_sum, ScuRowVisitor visit, void *context,
                          GError **error)
{
    uint64_t sum = 0;
    return scu_rows_each(rows, SCU_TABLE_RECORDS, 0, INT64_MAX, &sum, NULL, NULL, error) &&
           scu_rows_each(rows, SCU_TABLE_BLOCKS, 0, INT64_MAX, &sum, visit, context, error) &&
           (sum == state_sum || lacks_rows(rows, error));
}

bool scu_step_each_part(const ScuRows *rows, const ScuRow *step, ScuPartVisitor visit,
                        void *context, GError **error)
{
    const char *next = step->data;
    for (size_t left = step->size; left > 0;) {
        ScuPartHeading heading = {0};
        memcpy(&heading, next, MIN(left, sizeof heading));
        uint64_t length = sizeof heading + (uint64_t)heading.size;
        if (length > left || (heading.kind == SCU_PART_LABEL) != (next == step->data))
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
    ScuExcerptBuilder *before, *after;
    char *label;
    bool is_not_filmed;
    ScuUnfinished *unfinished; /* if it has a command */
} StepBuilder;

static bool add_command(StepBuilder *step, const ScuRow *part, GError **error)
{
    g_autoptr(json_object) command = scu_json_parse(part->data, (gssize)part->size, NULL);
    if (!command || step->unfinished)
        return makes_no_sense(step->before, error);
    step->unfinished = scu_unfinished_new_command(command, (int)CLAMP(part->id, 0, INT16_MAX));
    return true;
}

static bool add_part(void *context, ScuStepPart kind, const ScuRow *part, GError **error)
{
    StepBuilder *step = context;
    ScuExcerptBuilder *side = kind < SCU_PART_RECORD_AFTER ? step->before : step->after;
    switch (kind) {
    case SCU_PART_LABEL:
        step->label = g_utf8_make_valid(part->data, (gssize)part->size);
        return true;
    case SCU_PART_RECORD_BEFORE:
    case SCU_PART_RECORD_AFTER:
        return scu_excerpt_builder_add_record(side, part, error);
    case SCU_PART_BLOCK_BEFORE:
    case SCU_PART_BLOCK_AFTER:
        return scu_excerpt_builder_add_block(side, part, error);
    case SCU_PART_NOT_FILMED:
        step->is_not_filmed = true;
        return true;
    case SCU_PART_COMMAND:
        return add_command(step, part, error);
    default:
        return true;
    }
}

/* `command` is set if the row has one. */
static ScuChange *read_step(ScuLoan loan, int step, ScuUnfinished **command, GError **error)
{
    g_autoptr(GBytes) bytes = scu_rows_get(loan.rows, SCU_TABLE_STEPS, step, error);
    if (!bytes)
        return NULL;
    g_auto(ScuExcerptBuilder) before = scu_excerpt_builder_start(loan);
    g_auto(ScuExcerptBuilder) after = scu_excerpt_builder_start(loan);
    StepBuilder builder = {&before, &after};
    ScuRow row = {step, .data = g_bytes_get_data(bytes, NULL), .size = g_bytes_get_size(bytes)};
    bool ok = scu_step_each_part(loan.rows, &row, add_part, &builder, error);
    g_autofree char *label = builder.label;
    *command = builder.unfinished;
    if (!ok)
        return NULL;
    ScuChange *change =
        scu_change_new(label, g_steal_pointer(&before.excerpt), g_steal_pointer(&after.excerpt));
    change->is_not_filmed = builder.is_not_filmed;
    return change;
}

ScuChange *scu_file_read_step(void *file, int step, GError **error)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    g_autoptr(ScuUnfinished) command = NULL;
    return read_step(loan, step, &command, error);
}

/* A flaw in it must not keep the painting from opening, so it comes as a command that fails. */
static ScuUnfinished *read_unfinished(ScuLoan loan)
{
    g_autoptr(ScuUnfinished) command = NULL;
    g_autoptr(ScuChange) change = read_step(loan, SCU_UNFINISHED_STEP, &command, NULL);
    if (!change)
        return scu_unfinished_new_command(NULL, 0);
    return command ? g_steal_pointer(&command)
                   : scu_unfinished_new_change(g_steal_pointer(&change));
}

static ScuDocument *read_document(ScuLoan loan, const ScuHeader *header, GError **error)
{
    g_auto(ScuExcerptBuilder) builder = scu_excerpt_builder_start(loan);
    uint64_t sum = 0;
    if (!scu_rows_each(loan.rows, SCU_TABLE_RECORDS, INT64_MIN, INT64_MAX, &sum,
                       scu_excerpt_builder_add_record, &builder, error) ||
        !scu_rows_each(loan.rows, SCU_TABLE_BLOCKS, INT64_MIN, INT64_MAX, &sum,
                       scu_excerpt_builder_add_block, &builder, error))
        return NULL;
    if (sum != header->state_sum || builder.excerpt->canvas.width == 0) {
        lacks_rows(loan.rows, error);
        return NULL;
    }
    ScuDocument *document = scu_excerpt_build(builder.excerpt, error);
    if (!document)
        g_prefix_error(error, _("Could not open \"%s\": "), scu_file_name(loan.file));
    return document;
}

static void read_the_rest(ScuLoan loan, ScuTimeline *timeline)
{
    ScuHeader header;
    if (scu_header_read(loan.rows, &header, &timeline->settings, NULL) && header.has_unfinished)
        timeline->unfinished = read_unfinished(loan);
}

void scu_file_read_settings(ScuFile *file, ScuTimeline *timeline)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    read_the_rest(loan, timeline);
}

ScuTimeline *scu_file_read_timeline(ScuFile *file, ScuHeader *header, GError **error)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    if (!scu_rows_begin(loan.rows, false, error) ||
        !scu_header_read(loan.rows, header, NULL, error))
        return NULL;
    g_autoptr(ScuDocument) document = read_document(loan, header, error);
    if (!document)
        return NULL;
    scu_file_set_edition(file, header->edition);
    ScuTimeline *timeline = scu_timeline_new_in_file(document, header);
    read_the_rest(loan, timeline);
    return timeline;
}

ScuChange *scu_timeline_step(const ScuTimeline *timeline, ScuFile *file, int step, GError **error)
{
    ScuChange *change = scu_timeline_change(timeline, step);
    return change ? scu_change_ref(change) : scu_file_read_step(file, step, error);
}

bool scu_file_read_film(ScuFile *file, const ScuTimeline *timeline, ScuFilm *film, GError **error)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    ScuHeader header;
    if (!scu_header_read(loan.rows, &header, NULL, error))
        return false;
    *film = header.film;
    film->filmed = MIN(film->filmed, timeline->kept + 1);
    if (film->shown >= film->filmed)
        film->shown = -1;
    return true;
}
