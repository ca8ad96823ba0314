/* The sound rows are first carved into a temporary file, and a painting is made of what is there.
 */
#include "store/check.h"

#include "base/error.h"
#include "base/folders.h"
#include "base/progress.h"
#include "formats/format.h"
#include "io/reader.h"
#include "store/carve.h"
#include "store/guard.h"
#include "store/ids.h"
#include "store/log.h"
#include "store/reading.h"
#include "store/records.h"
#include "store/writer.h"

typedef struct {
    ScuExcerptBuilder *builder;
    ScuHeader header;
    GHashTable *remembered; /* by id, the GBytes of a record as the history last saw it */
    GPtrArray *losses;
    bool is_intact;
} Rescue;

/* A stand-in's place is not known. */
static const ScuLayerId somewhere = UINT32_MAX;

static bool remember_record(void *context, ScuStepPart kind, const ScuRow *part,
                            G_GNUC_UNUSED GError **error)
{
    if (kind == SCU_PART_RECORD_AFTER)
        scu_ids_put(((Rescue *)context)->remembered, part->id, g_bytes_new(part->data, part->size));
    return true;
}

static bool remember_step(void *context, const ScuRow *step, G_GNUC_UNUSED GError **error)
{
    Rescue *rescue = context;
    if (step->id < rescue->header.position)
        scu_step_each_part(rescue->builder->loan.rows, step, remember_record, rescue, NULL);
    return true;
}

static bool add_remembered(Rescue *rescue, ScuLayerId id)
{
    GBytes *text = scu_ids_get(rescue->remembered, id);
    return text &&
           scu_excerpt_builder_add_record(
               rescue->builder,
               &(ScuRow){id, 0, g_bytes_get_data(text, NULL), g_bytes_get_size(text)}, NULL);
}

/* For a layer that something refers to. */
static void ensure_layer(Rescue *rescue, ScuLayerId id, ScuLayerKind kind, ScuLayerId parent)
{
    if (id < SCU_FIRST_LAYER_ID || id > INT32_MAX ||
        g_hash_table_contains(rescue->builder->layers, GUINT_TO_POINTER(id)) ||
        rescue->builder->excerpt->records->len >= SCU_MAX_LAYERS || add_remembered(rescue, id))
        return;
    g_autofree char *name = g_strdup_printf("Recovered %u", id);
    ScuLayer *layer =
        scu_layer_new(parent == SCU_SAVED_SELECTIONS_ID ? SCU_LAYER_SAVED_SELECTION : kind, name);
    layer->id = id;
    scu_excerpt_builder_add_layer(rescue->builder, (ScuLayerRecord){layer, parent, somewhere});
    scu_note(rescue->losses, "A layer has lost its name and settings, and is now \"%s\".", name);
}

static void ensure_neighbours(Rescue *rescue)
{
    const GArray *records = rescue->builder->excerpt->records;
    for (guint i = 0; i < records->len; i++)
        ensure_layer(rescue, g_array_index(records, ScuLayerRecord, i).parent, SCU_LAYER_GROUP,
                     SCU_ROOT_ID);
    for (guint i = 0; i < records->len; i++) {
        ScuLayerRecord record = g_array_index(records, ScuLayerRecord, i);
        ensure_layer(rescue, record.parent, SCU_LAYER_GROUP, SCU_ROOT_ID);
        ensure_layer(rescue, record.below, SCU_LAYER_PAINT, record.parent);
    }
}

static bool add_record(void *context, const ScuRow *row, G_GNUC_UNUSED GError **error)
{
    Rescue *rescue = context;
    rescue->is_intact &= scu_excerpt_builder_add_record(rescue->builder, row, NULL);
    return true;
}

static bool add_block(void *context, const ScuRow *row, G_GNUC_UNUSED GError **error)
{
    Rescue *rescue = context;
    /* The tiles that they are for may be others now. */
    if (scu_block_is_hint(row->id))
        return true;
    ScuBlockPlace place = scu_block_place(row->id);
    ensure_layer(rescue, place.layer, SCU_LAYER_PAINT, SCU_ROOT_ID);
    bool ok = scu_excerpt_builder_add_block(rescue->builder, row, NULL);
    ScuLayer *layer = g_hash_table_lookup(rescue->builder->layers, GUINT_TO_POINTER(place.layer));
    if (ok && place.plane == SCU_PLANE_MASK)
        layer->props.has_mask = true;
    rescue->is_intact &= ok;
    return true;
}

/* Stacks the runs of siblings that still hold together, from the lowest one up. */
static void restack(GArray *records)
{
    g_autoptr(GHashTable) above = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unplaced = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tops = g_hash_table_new(NULL, NULL); /* by parent */
    for (guint i = 0; i < records->len; i++) {
        ScuLayerRecord *record = &g_array_index(records, ScuLayerRecord, i);
        g_hash_table_add(unplaced, record);
        if (record->below != 0 && record->below != somewhere)
            g_hash_table_insert(above, GUINT_TO_POINTER(record->below), record);
    }
    for (int round = 0; round < 3; round++) {
        for (guint i = 0; i < records->len; i++) {
            ScuLayerRecord *record = &g_array_index(records, ScuLayerRecord, i);
            if (round < 2 && record->below != (round == 0 ? 0 : somewhere))
                continue;
            while (g_hash_table_remove(unplaced, record)) {
                void *id = GUINT_TO_POINTER(record->layer->id);
                void *parent = GUINT_TO_POINTER(record->parent);
                record->below = GPOINTER_TO_UINT(g_hash_table_lookup(tops, parent));
                g_hash_table_insert(tops, parent, id);
                record = g_hash_table_lookup(above, id);
            }
        }
    }
}

static void ensure_canvas(Rescue *rescue)
{
    ScuExcerpt *excerpt = rescue->builder->excerpt;
    ScuCanvas *canvas = &excerpt->canvas;
    if (scu_canvas_check_size(canvas->width, canvas->height, NULL))
        return;
    canvas->width = 0;
    if (add_remembered(rescue, SCU_CANVAS_ID))
        return;
    ScuRect painted = {0};
    for (guint i = 0; i < excerpt->records->len; i++) {
        const ScuLayer *layer = g_array_index(excerpt->records, ScuLayerRecord, i).layer;
        painted = scu_rect_union(painted, scu_tile_map_bounds(layer->pixels));
    }
    canvas->width = CLAMP(scu_rect_right(painted) * SCU_TILE_SIDE, 1, SCU_MAX_SIDE);
    canvas->height = CLAMP(scu_rect_bottom(painted) * SCU_TILE_SIDE, 1, SCU_MAX_SIDE);
    scu_note(rescue->losses, "The canvas has lost its size, background and colour profile.");
}

/* The excerpt of all sound rows, and the timeline's numbers in `header`. */
static ScuExcerpt *gather(ScuFile *file, ScuHeader *header, GPtrArray *losses)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    g_auto(ScuExcerptBuilder) builder = scu_excerpt_builder_start(loan);
    g_autoptr(GHashTable) remembered = scu_ids_new((GDestroyNotify)g_bytes_unref);
    Rescue rescue = {&builder, .remembered = remembered, .losses = losses};
    scu_rows_begin(loan.rows, false, NULL);
    rescue.is_intact = scu_header_read(loan.rows, &rescue.header, NULL, NULL);
    if (!rescue.is_intact)
        rescue.header = (ScuHeader){.history_mb = SCU_DEFAULT_HISTORY_MB};

    uint64_t sum = 0;
    scu_rows_each(loan.rows, SCU_TABLE_STEPS, 0, INT64_MAX, NULL, remember_step, &rescue, NULL);
    scu_rows_each(loan.rows, SCU_TABLE_RECORDS, 0, INT64_MAX, &sum, add_record, &rescue, NULL);
    ensure_neighbours(&rescue);
    scu_rows_each(loan.rows, SCU_TABLE_BLOCKS, 0, INT64_MAX, &sum, add_block, &rescue, NULL);
    ensure_neighbours(&rescue);
    ensure_canvas(&rescue);
    restack(builder.excerpt->records);

    *header = rescue.header;
    if (!rescue.is_intact || sum != header->state_sum) {
        scu_note(losses, "The file's own list of its contents is damaged, so some layers, settings "
                         "or areas of paint may be missing. The undo history is left out.");
        header->first = header->end = header->position;
    }
    return g_steal_pointer(&builder.excerpt);
}

static bool keep_if_readable(G_GNUC_UNUSED void *context, ScuTileEntry entry, ScuTile **made,
                             G_GNUC_UNUSED GError **error)
{
    if (scu_tile_is_uniform(entry.tile, NULL)) {
        *made = scu_tile_ref(entry.tile);
    } else if (scu_tile_pin(entry.tile, NULL)) {
        scu_tile_unpin(entry.tile);
        *made = scu_tile_ref(entry.tile);
    }
    return true;
}

static void drop_unreadable(ScuTileMap **map, const char *what, const char *name, GPtrArray *losses)
{
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(*map);
    g_autoptr(GArray) entries = scu_tile_map_list(before, SCU_ALL_TILES);
    scu_tile_map_make(map, entries, keep_if_readable, NULL, NULL, NULL);
    g_autoptr(ScuTileMap) lost = scu_tile_map_without(before, *map);
    g_autoptr(GArray) lost_entries = scu_tile_map_list(lost, SCU_ALL_TILES);
    ScuRect rect = scu_tiles_rect(scu_tile_map_bounds(lost));
    if (lost)
        scu_note(losses, "%s \"%s\" has lost %u of its %u tiles, within %d × %d pixels at %d, %d.",
                 what, name, lost_entries->len, entries->len, rect.width, rect.height, rect.x,
                 rect.y);
}

static void drop_unreadable_attachments(ScuExtras *extras, GPtrArray *losses)
{
    for (guint i = scu_extras_attachment_count(extras); i-- > 0;) {
        ScuAttachment *attachment = extras->attachments->pdata[i];
        g_autoptr(GBytes) bytes = scu_attachment_read(attachment, NULL);
        if (bytes)
            continue;
        scu_note(losses, "The attachment \"%s\" is lost.", attachment->name);
        scu_extras_attach(extras, attachment->name, NULL, SCU_ATTACHED_ALWAYS);
    }
}

static bool rescue_from(ScuFile *file, const char *name, const char *rescued_path,
                        GPtrArray *losses, ScuProgress *progress, GError **error)
{
    ScuHeader header;
    g_autoptr(ScuExcerpt) excerpt = gather(file, &header, losses);
    if (excerpt->records->len == 0)
        return scu_fail(error, SCU_ERROR_DAMAGED, "Nothing of \"%s\" could be recovered", name);
    for (guint i = 0; i < excerpt->records->len; i++) {
        ScuLayer *layer = g_array_index(excerpt->records, ScuLayerRecord, i).layer;
        if (!scu_progress_report(progress, 0.5 * i / excerpt->records->len, error))
            return false;
        for (int plane = 0; layer->kind != SCU_LAYER_SAVED_SELECTION && plane < SCU_PLANE_COUNT;
             plane++) {
            g_autofree char *what = g_strdup_printf("The %s of", scu_planes[plane].name);
            drop_unreadable(&layer->planes[plane], plane == SCU_PLANE_PAINT ? "The layer" : what,
                            layer->props.name, losses);
        }
        drop_unreadable_attachments(&layer->extras, losses);
    }
    drop_unreadable_attachments(&excerpt->extras, losses);
    g_autoptr(ScuDocument) document = scu_excerpt_build(excerpt, error);
    if (!document)
        return false;

    scu_file_set_edition(file, header.edition);
    ScuTimeline *timeline = scu_timeline_new_in_file(document, &header);
    scu_file_read_settings(file, timeline);
    g_autoptr(ScuProgress) writing = scu_progress_stage(progress, 0.5, 1);
    return scu_write_copy(rescued_path,
                          (ScuSource){timeline, file, header.history_mb, losses, writing}, error);
}

typedef struct {
    ScuOutput *copy;
    uint64_t most_pages; /* that the file and the log can fill between them */
    uint64_t page_count; /* as the log last gave it */
    GError *failure;
} Overlay;

static bool overlay_page(void *context, uint32_t number, const uint8_t *page)
{
    enum { PAGE_COUNT_OFFSET = 28 };
    Overlay *overlay = context;
    if (number == 1)
        overlay->page_count =
            scu_read_u32(&(ScuReader){page + PAGE_COUNT_OFFSET, sizeof(uint32_t)});
    return number < 1 || number > overlay->most_pages ||
           scu_output_write_at(overlay->copy, (uint64_t)(number - 1) * SCU_PAGE_SIZE, page,
                               SCU_PAGE_SIZE, &overlay->failure);
}

/* A file's bytes with a log's pages laid over them, in a temporary file beside a path. */
static GBytes *apply_log(GBytes *file, ScuLog *log, const char *beside, GError **error)
{
    size_t size;
    const void *bytes = g_bytes_get_data(file, &size);
    g_autoptr(ScuOutput) copy = scu_output_new_file(beside, error);
    if (!copy || !scu_output_write_at(copy, 0, bytes, size, error))
        return NULL;
    scu_log_accept(log);
    ScuStorage storage = scu_log_storage(log);
    Overlay overlay = {copy, (size + storage.kind->size(storage.self)) / SCU_PAGE_SIZE + 1,
                       UINT32_MAX};
    scu_log_each_page(log, overlay_page, &overlay);
    if (overlay.failure) {
        g_propagate_error(error, overlay.failure);
        return NULL;
    }
    const char *path = scu_output_temporary_path(copy, error);
    g_autoptr(GBytes) whole = path ? scu_file_read(path, error) : NULL;
    return whole ? g_bytes_new_from_bytes(
                       whole, 0, MIN(g_bytes_get_size(whole), overlay.page_count * SCU_PAGE_SIZE))
                 : NULL;
}

/* After a crash the latest saves are in the log. `path` is resolved. */
static GBytes *read_with_log(ScuGuard *guard, const char *path, const char *given_log,
                             const char *beside, GPtrArray *losses, GError **error)
{
    g_autofree char *log_path = given_log ? scu_path_resolve(given_log) : scu_log_path(path);
    g_autoptr(GBytes) file = scu_file_read(path, error);
    g_autoptr(ScuLog) log = file ? scu_log_open(log_path ? log_path : given_log, error) : NULL;
    if (!log)
        return NULL;
    if (!scu_log_has_pages(log) && given_log) {
        g_autofree char *name = g_filename_display_name(given_log);
        scu_set_error(error, SCU_ERROR_NOT_FOUND, "There is no log \"%s\", or it is empty", name);
        return NULL;
    }
    if (scu_log_has_pages(log) &&
        (given_log || scu_file_owns_log(scu_guard_storage(guard), path, log)))
        return apply_log(file, log, beside, error);
    scu_log_add_note(log, losses);
    return g_steal_pointer(&file);
}

static ScuFile *carve(GBytes *damaged, ScuOutput *output, const char *name, ScuProgress *progress,
                      GError **error)
{
    const char *path = scu_output_temporary_path(output, error);
    g_autoptr(ScuRows) rows = path ? scu_rows_create(path, name, error) : NULL;
    bool ok = rows && scu_rows_begin(rows, false, error) &&
              scu_carve(damaged, rows, progress, error) && scu_rows_commit(rows, error);
    g_clear_pointer(&rows, scu_rows_close);
    return ok ? scu_file_open(path, error) : NULL;
}

bool scu_file_salvage(const char *path, const char *log_path, const char *rescued_path,
                      GPtrArray *losses, ScuProgress *progress, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *real = scu_path_resolve(path);
    g_autofree char *real_rescued = scu_path_resolve(rescued_path);
    if (real && g_strcmp0(real, real_rescued) == 0)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "What is rescued from \"%s\" needs another name, so that nothing is lost",
                        name);
    g_autoptr(GError) failure = NULL;
    ScuFile *original = scu_file_open(path, &failure);
    ScuTimeline *readable =
        original ? scu_file_read_timeline(original, &(ScuHeader){0}, &failure) : NULL;
    g_clear_pointer(&readable, scu_timeline_free);
    g_clear_pointer(&original, scu_file_unref);
    if (g_error_matches(failure, SCU_ERROR, SCU_ERROR_UNSUPPORTED)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    /* While it is not started, the guard keeps the file itself as it is. */
    g_autoptr(ScuGuard) guard = scu_guard_open(real ? real : path, name, error);
    g_autoptr(GBytes) damaged =
        guard ? read_with_log(guard, real ? real : path, log_path, rescued_path, losses, error)
              : NULL;
    g_autoptr(ScuOutput) temporary = damaged ? scu_output_new_file(rescued_path, error) : NULL;
    g_autoptr(ScuProgress) carving = scu_progress_stage(progress, 0, 0.3);
    g_autoptr(ScuProgress) rescuing = scu_progress_stage(progress, 0.3, 1);
    g_autoptr(ScuFile) file =
        temporary ? carve(damaged, temporary, rescued_path, carving, error) : NULL;
    g_clear_pointer(&damaged, g_bytes_unref);
    g_clear_pointer(&guard, scu_guard_close);
    return file && rescue_from(file, name, rescued_path, losses, rescuing, error);
}
