#include "store/check.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "store/differences.h"
#include "store/frame.h"
#include "store/ids.h"
#include "store/overview.h"
#include "store/reading.h"
#include "tile/codec.h"

typedef struct {
    ScuFile *file;
    ScuRows *rows;
    GHashTable *seen; /* by a blob's id, its index in the runs + 1 */
    GArray *runs;     /* a ScuRun for each of those */
    ScuScreen screen;
    ScuContents *contents;
} Checking;

static bool list_run(Checking *checking, ScuRun run, GError **error)
{
    if (!scu_run_has_blob(run))
        return true;
    guint known = GPOINTER_TO_UINT(scu_ids_get(checking->seen, run.blob_id));
    if (known > 0)
        return g_array_index(checking->runs, ScuRun, known - 1).checksum == run.checksum ||
               scu_rows_damaged(checking->rows, "a piece of its paint is not the right one", error);
    g_array_append_val(checking->runs, run);
    scu_ids_put(checking->seen, run.blob_id, GUINT_TO_POINTER(checking->runs->len));
    return true;
}

static bool list_block(void *context, const ScuRow *block, GError **error)
{
    for (size_t i = 0; !scu_block_is_hint(block->id) && i < block->size / sizeof(ScuRun); i++) {
        if (!list_run(context, scu_nth_run(block, i), error))
            return false;
    }
    return true;
}

static bool list_part(void *context, ScuStepPart kind, const ScuRow *part, GError **error)
{
    return (kind != SCU_PART_BLOCK_BEFORE && kind != SCU_PART_BLOCK_AFTER) ||
           list_block(context, part, error);
}

static bool list_step(void *context, const ScuRow *step, GError **error)
{
    Checking *checking = context;
    checking->contents->steps++;
    return scu_step_each_part(checking->rows, step, list_part, checking, error);
}

static bool list_unfinished(Checking *checking, GError **error)
{
    g_autoptr(GBytes) bytes =
        scu_rows_get(checking->rows, SCU_TABLE_STEPS, SCU_UNFINISHED_STEP, error);
    return bytes && scu_step_each_part(checking->rows,
                                       &(ScuRow){.data = g_bytes_get_data(bytes, NULL),
                                                 .size = g_bytes_get_size(bytes)},
                                       list_part, checking, error);
}

/* Reads every difference, and lists what it is from. */
static bool list_bases(Checking *checking, GError **error)
{
    for (guint i = 0; i < checking->runs->len; i++) {
        ScuRun run = g_array_index(checking->runs, ScuRun, i);
        if (!scu_run_is_difference(run))
            continue;
        ScuRun base;
        g_autoptr(GBytes) blob = scu_difference_read(checking->rows, run, &base, error);
        if (!blob || !list_run(checking, base, error))
            return false;
    }
    return true;
}

static bool check_frame(void *context, const ScuRow *frame, GError **error)
{
    Checking *checking = context;
    checking->contents->frames++;
    return scu_frame_show(frame->data, frame->size, &checking->screen, error);
}

/* Everything but the blobs, which it lists. `overview` is set to that one's tiles. */
static bool check_rows(Checking *checking, ScuTileMap **overview, GError **error)
{
    g_auto(ScuLoan) loan = scu_file_borrow(checking->file);
    ScuRows *rows = checking->rows = loan.rows;
    ScuHeader header;
    uint64_t frames_sum = 0;
    if (!scu_rows_begin(rows, false, error) || !scu_header_read(rows, &header, NULL, error) ||
        !scu_rows_check_structure(rows, error) ||
        !scu_rows_each(rows, SCU_TABLE_BLOCKS, 0, INT64_MAX, NULL, list_block, checking, error) ||
        !scu_rows_each(rows, SCU_TABLE_STEPS, 0, INT64_MAX, NULL, list_step, checking, error) ||
        (header.has_unfinished && !list_unfinished(checking, error)) ||
        !list_bases(checking, error) ||
        !scu_rows_each(rows, SCU_TABLE_PROFILES, 0, INT64_MAX, NULL, NULL, NULL, error) ||
        !scu_rows_each(rows, SCU_TABLE_FRAMES, 0, INT64_MAX, &frames_sum, check_frame, checking,
                       error) ||
        !scu_overview_read(rows, &header, overview, error))
        return false;
    if (checking->contents->steps != header.end - header.first)
        return scu_rows_damaged(rows, "some of its history is missing", error);
    return frames_sum == header.frames_sum ||
           scu_rows_damaged(rows, "some of its time-lapse is missing", error);
}

static GBytes *read_blob(ScuFile *file, ScuBlob blob, GError **error)
{
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    return scu_rows_get_blob(loan.rows, blob, error);
}

static bool check_blob(void *context, size_t index, GError **error)
{
    const Checking *checking = context;
    ScuRun run = g_array_index(checking->runs, ScuRun, index);
    if (scu_run_is_difference(run))
        return true;
    g_autoptr(GBytes) packed = read_blob(checking->file, scu_run_blob(run), error);
    if (run.kind == SCU_RUN_CHUNK)
        return packed;
    ScuPixels pixels;
    ScuCoverage coverage;
    return packed && (run.kind == SCU_RUN_COVERAGE ? scu_coverage_unpack(packed, &coverage, error)
                                                   : scu_pixels_unpack(packed, &pixels, error));
}

static bool check_tile(void *entries, size_t index, GError **error)
{
    ScuTile *tile = g_array_index((GArray *)entries, ScuTileEntry, index).tile;
    if (!scu_tile_pin(tile, error))
        return false;
    scu_tile_unpin(tile);
    return true;
}

/* Every step must fit the state that it starts from. */
static bool walk(const ScuTimeline *timeline, ScuFile *file, bool back, ScuProgress *progress,
                 GError **error)
{
    g_autoptr(ScuDocument) document = scu_document_ref(timeline->document);
    int goal = back ? timeline->first : timeline->end;
    for (int state = timeline->position; state != goal; state += back ? -1 : 1) {
        g_autoptr(ScuChange) change = scu_file_read_step(file, state - back, error);
        g_autoptr(ScuDocument) left = g_steal_pointer(&document);
        document = change ? scu_change_apply(change, left, back, error) : NULL;
        if (!document || !scu_progress_check(progress, error))
            return false;
    }
    return true;
}

bool scu_file_check(ScuFile *file, ScuContents *contents, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuTimeline) timeline = scu_file_read_timeline(file, &(ScuHeader){0}, error);
    if (!timeline)
        return false;
    g_autoptr(GPtrArray) layers = scu_layer_descendants(timeline->document->root);
    *contents = (ScuContents){(int)layers->len};

    g_autoptr(GHashTable) seen = scu_ids_new(NULL);
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(ScuRun));
    g_autoptr(ScuTileMap) overview = NULL;
    Checking checking = {file, .seen = seen, .runs = runs, .contents = contents};
    bool ok = walk(timeline, file, true, progress, error) &&
              walk(timeline, file, false, progress, error) &&
              check_rows(&checking, &overview, error);
    scu_screen_clear(&checking.screen);
    contents->tiles = runs->len;
    g_autoptr(GArray) overview_tiles = scu_tile_map_list(overview, SCU_ALL_TILES);
    return ok && scu_parallel_try(runs->len, check_blob, &checking, progress, error) &&
           scu_parallel_try(overview_tiles->len, check_tile, overview_tiles, NULL, error);
}
