#include "store/blob-writer.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "store/ids.h"
#include "tile/codec.h"
#include "tile/difference.h"

enum {
    /* What all the tiles before a step may cost together, which bounds the time of its undo. */
    MOST_COST_OF_A_STEP = 3000,
    MOST_COST_OF_A_BASE = UINT8_MAX - SCU_MOST_COST_OF_ONE,
    /* A larger step is no stroke. Differences would only slow its saving and its redo. */
    MOST_TILES_IN_DIFFERENCES = 256,
};

/* A difference that is larger than this share of the whole tile is not worth a longer chain. */
static const double largest_difference = 0.6;

/* What is known of one tile. */
typedef struct {
    ScuTile *tile; /* a reference, so that its address stays its own */
    bool is_coverage;
    ScuStoredTile stored; /* in the file that is being written */
    ScuRun base;          /* of the difference, once that is known to be in the file */
    bool has_base;
    ScuRun in_source;     /* a difference that can be copied from there */
    bool is_new;          /* no file and no step has had it yet */
    bool is_needed_whole; /* in this transaction */
    bool is_changed;      /* so the tile needs another backing */
    unsigned step;        /* the last one that it was in */
    bool as_difference;   /* in that one */
} Entry;

typedef struct {
    GHashTable *entries;     /* by tile */
    GHashTable *attachments; /* an array of ScuRun by a reference to each */
} Contents;

struct ScuBlobWriter {
    ScuRows *rows;
    ScuFile *file, *source;
    ScuGarbage *garbage;
    Contents contents;
    Contents lasting;   /* while the others are temporary */
    GHashTable *copies; /* a Copy by the id of each of the source's blobs that is in a chain */
    unsigned step;
    int64_t last_id;   /* of all blobs, or -1 until it is needed */
    GHashTable *young; /* as in ScuGarbage, once they are committed */
    GMutex lock;       /* for the rows, and for what follows */
    ScuBytesWritten bytes;
};

static void free_entry(void *entry)
{
    scu_tile_unref(((Entry *)entry)->tile);
    g_free(entry);
}

static void unref_attachment(void *attachment)
{
    scu_attachment_unref(attachment);
}

static Contents no_contents(void)
{
    return (Contents){
        g_hash_table_new_full(NULL, NULL, NULL, free_entry),
        g_hash_table_new_full(NULL, NULL, unref_attachment, (GDestroyNotify)g_array_unref)};
}

static void clear_contents(Contents *contents)
{
    g_hash_table_unref(contents->entries);
    g_hash_table_unref(contents->attachments);
}

ScuBlobWriter *scu_blob_writer_new(ScuRows *rows, ScuFile *file, ScuGarbage *garbage)
{
    ScuBlobWriter *writer = g_new(ScuBlobWriter, 1);
    *writer = (ScuBlobWriter){rows,
                              file,
                              .garbage = garbage,
                              .contents = no_contents(),
                              .copies = scu_ids_new(g_free),
                              .last_id = -1,
                              .young = scu_ids_new(NULL)};
    g_mutex_init(&writer->lock);
    return writer;
}

ScuBlobWriter *scu_blob_writer_new_copy(ScuRows *rows, ScuFile *source)
{
    ScuBlobWriter *writer = scu_blob_writer_new(rows, NULL, NULL);
    writer->source = source;
    return writer;
}

void scu_blob_writer_free(ScuBlobWriter *writer)
{
    clear_contents(&writer->contents);
    g_hash_table_unref(writer->copies);
    g_hash_table_unref(writer->young);
    g_mutex_clear(&writer->lock);
    g_free(writer);
}

ScuRows *scu_blob_writer_rows(const ScuBlobWriter *writer)
{
    return writer->rows;
}

ScuBytesWritten scu_blob_writer_bytes(const ScuBlobWriter *writer)
{
    return writer->bytes;
}

void scu_blob_writer_begin_temporary(ScuBlobWriter *writer)
{
    writer->lasting = writer->contents;
    writer->contents = no_contents();
}

void scu_blob_writer_end_temporary(ScuBlobWriter *writer)
{
    clear_contents(&writer->contents);
    writer->contents = writer->lasting;
}

static void keep_blob(ScuBlobWriter *writer, int64_t id)
{
    if (writer->garbage)
        scu_garbage_keep(writer->garbage, writer->rows, id);
}

void scu_blob_writer_note_in_history(ScuBlobWriter *writer, ScuRun run)
{
    if (!writer->garbage || !scu_run_has_blob(run))
        return;
    scu_ids_remove(writer->young, run.blob_id);
    scu_garbage_remove_young(writer->garbage, run.blob_id);
}

/* Sets the blob's id. */
static bool store_blob(ScuBlobWriter *writer, GBytes *bytes, ScuBlob *blob, bool is_of_chain,
                       GError **error)
{
    if (writer->last_id < 0) {
        writer->last_id = 0;
        if (!scu_rows_last_id(writer->rows, SCU_TABLE_BLOBS, &writer->last_id, error))
            return false;
    }
    if (!scu_rows_share_blob(writer->rows, bytes, blob, error))
        return false;
    if (writer->garbage && blob->id > writer->last_id && !is_of_chain)
        scu_ids_put(writer->young, blob->id, GUINT_TO_POINTER(blob->size));
    writer->last_id = MAX(writer->last_id, blob->id);
    keep_blob(writer, blob->id);
    *(is_of_chain ? &writer->bytes.differences : &writer->bytes.whole) += blob->size;
    return true;
}

/* Tiles */

static bool needs_blob(ScuTile *tile, bool is_coverage)
{
    return is_coverage ? !scu_coverage_tile_is_full(tile) : !scu_tile_is_uniform(tile, NULL);
}

/* NULL for a tile that needs no blob. */
static Entry *entry_of(ScuBlobWriter *writer, ScuTile *tile, bool is_coverage)
{
    if (!needs_blob(tile, is_coverage))
        return NULL;
    Entry *entry = g_hash_table_lookup(writer->contents.entries, tile);
    if (entry)
        return entry;
    entry = g_new(Entry, 1);
    *entry = (Entry){scu_tile_ref(tile), is_coverage};
    g_hash_table_insert(writer->contents.entries, tile, entry);
    if (is_coverage)
        return entry;
    ScuStoredTile stored = scu_tile_stored_in(writer->file ? writer->file : writer->source, tile);
    entry->is_new = !stored.has_whole && stored.difference.cost == 0;
    if (writer->file)
        entry->stored = stored;
    else
        entry->in_source = stored.difference;
    return entry;
}

static ScuRunKind kind_of(ScuTile *tile, bool is_coverage)
{
    return is_coverage                ? SCU_RUN_COVERAGE
           : scu_tile_is_opaque(tile) ? SCU_RUN_OPAQUE_PAINT
                                      : SCU_RUN_PAINT;
}

/* The packing of one tile: whole, or if that is better, as a difference. */
typedef struct {
    Entry *entry;
    bool tries_difference;
    ScuTile *base_tile;
    ScuRun base;
    /* The results. */
    GBytes *packed;
    ScuBlob blob;
    int cost; /* 0 if it is whole */
} Job;

typedef struct {
    ScuBlobWriter *writer;
    Job *jobs;
    GAsyncQueue *packed; /* of jobs */
} Packing;

static bool store_job(ScuBlobWriter *writer, Job *job, GError **error)
{
    Entry *entry = job->entry;
    g_autoptr(GBytes) packed = g_steal_pointer(&job->packed);
    if (!store_blob(writer, packed, &job->blob, job->cost > 0, error))
        return false;
    entry->is_changed = true;
    if (job->cost == 0) {
        entry->stored.has_whole = entry->is_needed_whole = true;
        entry->stored.whole = job->blob;
        return true;
    }
    ScuRun *run = &entry->stored.difference;
    *run = scu_run_of_blob(kind_of(entry->tile, false), job->blob);
    run->cost = job->cost;
    run->size += job->base.size;
    scu_blob_writer_note_in_history(writer, job->base);
    entry->base = job->base;
    entry->has_base = entry->as_difference = true;
    return true;
}

/* With the lock held, or on the only thread. */
static bool store_packed(const Packing *packing, GError **error)
{
    /* SQLite may end a transaction when it fails, and what came next would be outside it. */
    for (Job *job; !scu_rows_have_failed(packing->writer->rows) &&
                   (job = g_async_queue_try_pop(packing->packed));) {
        if (!store_job(packing->writer, job, error))
            return false;
    }
    return true;
}

/* Leaves nothing packed if the whole tile is better and is stored already. */
static void pack_the_smaller(Job *job, const ScuPixels *base, const ScuPixels *pixels)
{
    const ScuStoredTile *stored = &job->entry->stored;
    g_autoptr(GBytes) difference = scu_difference_make(job->base, base, pixels, &job->cost);
    /* Where little has changed, the whole tile is not worth a try. */
    bool is_slight = job->cost - job->base.cost <= SCU_MOST_COST_OF_ONE / 2;
    g_autoptr(GBytes) whole = stored->has_whole || is_slight ? NULL : scu_pixels_pack(pixels);
    size_t whole_size = stored->has_whole ? stored->whole.size
                        : whole           ? g_bytes_get_size(whole)
                                          : sizeof *pixels;
    bool is_worth_it =
        (double)g_bytes_get_size(difference) <= largest_difference * (double)whole_size;
    job->packed = is_worth_it ? g_steal_pointer(&difference) : g_steal_pointer(&whole);
    job->cost = is_worth_it ? job->cost : 0;
}

static bool pack(Job *job, GError **error)
{
    const Entry *entry = job->entry;
    /* A base that cannot be read is no reason to fail. */
    const ScuPixels *base = job->tries_difference ? scu_tile_pin(job->base_tile, NULL) : NULL;
    const ScuPixels *pixels = base ? scu_tile_pin(entry->tile, NULL) : NULL;
    if (pixels && scu_pixels_are_valid(base))
        pack_the_smaller(job, base, pixels);
    if (pixels)
        scu_tile_unpin(entry->tile);
    if (base)
        scu_tile_unpin(job->base_tile);
    if (job->packed || entry->stored.has_whole)
        return true;
    ScuCoverage scratch;
    job->packed = entry->is_coverage
                      ? scu_coverage_pack(scu_coverage_tile_values(entry->tile, &scratch))
                      : scu_tile_pack(entry->tile, error);
    return job->packed;
}

/* No thread waits for the rows: whichever has them also stores what the others pack meanwhile. */
static bool do_job(void *context, size_t index, GError **error)
{
    const Packing *packing = context;
    Job *job = &packing->jobs[index];
    if (!pack(job, error))
        return false;
    if (!job->packed)
        return true;
    job->blob = scu_blob_describe(job->packed);
    g_async_queue_push(packing->packed, job);
    if (!g_mutex_trylock(&packing->writer->lock))
        return true;
    bool stored = store_packed(packing, error);
    g_mutex_unlock(&packing->writer->lock);
    return stored;
}

/* Empties the array. */
static bool do_jobs(ScuBlobWriter *writer, GArray *jobs, ScuProgress *progress, GError **error)
{
    g_autoptr(GAsyncQueue) packed = g_async_queue_new();
    bool ok = true;
    for (guint first = 0; ok && first < jobs->len; first += SCU_TILES_IN_A_BATCH) {
        guint count = MIN(jobs->len - first, SCU_TILES_IN_A_BATCH);
        Packing packing = {writer, &g_array_index(jobs, Job, first), packed};
        g_autoptr(ScuProgress) stage = scu_progress_stage(progress, (double)first / jobs->len,
                                                          (double)(first + count) / jobs->len);
        ok = scu_parallel_try(count, do_job, &packing, stage, error) &&
             store_packed(&packing, error);
    }
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = &g_array_index(jobs, Job, i);
        job->entry->is_needed_whole &= job->entry->stored.has_whole;
        g_bytes_unref(job->packed);
    }
    g_array_set_size(jobs, 0);
    return ok;
}

static void need_whole(ScuBlobWriter *writer, Entry *entry, GArray *jobs)
{
    if (entry->is_needed_whole)
        return;
    entry->is_needed_whole = true;
    if (entry->stored.has_whole)
        keep_blob(writer, entry->stored.whole.id);
    else
        g_array_append_vals(jobs, &(Job){entry}, 1);
}

bool scu_blob_writer_put(ScuBlobWriter *writer, const GArray *entries, bool is_coverage,
                         ScuProgress *progress, GError **error)
{
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(Job));
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entry_of(writer, g_array_index(entries, ScuTileEntry, i).tile, is_coverage);
        if (entry)
            need_whole(writer, entry, jobs);
    }
    return do_jobs(writer, jobs, progress, error);
}

/* Steps */

typedef struct {
    ScuRun original, run, base;
} Copy;

static const Copy *find_copy(const ScuBlobWriter *writer, ScuRun original)
{
    const Copy *copy = scu_ids_get(writer->copies, original.blob_id);
    return copy && scu_runs_have_same_tile(copy->original, original) ? copy : NULL;
}

static GBytes *read_from_source(const ScuBlobWriter *writer, ScuRun run, ScuRun *base)
{
    g_auto(ScuLoan) loan = scu_file_borrow(writer->source);
    return scu_run_is_difference(run) ? scu_difference_read(loan.rows, run, base, NULL)
                                      : scu_rows_get_blob(loan.rows, scu_run_blob(run), NULL);
}

/* Copies a blob with its chain. NULL if that cannot be read, or with an error if not written. */
static const Copy *copy_chain(ScuBlobWriter *writer, ScuRun original, GError **error)
{
    const Copy *known = find_copy(writer, original);
    if (known)
        return known;
    Copy copy = {original};
    g_autoptr(GBytes) bytes = read_from_source(writer, original, &copy.base);
    if (!bytes)
        return NULL;
    if (scu_run_has_blob(copy.base)) {
        const Copy *base = copy_chain(writer, copy.base, error);
        if (!base)
            return NULL;
        copy.base = base->run;
        g_autoptr(GBytes) as_read = bytes;
        bytes = scu_difference_rebase(as_read, copy.base);
    }
    ScuBlob blob = scu_blob_describe(bytes);
    if (!store_blob(writer, bytes, &blob, true, error))
        return NULL;
    copy.run = scu_run_of_blob(original.kind, blob);
    copy.run.cost = original.cost;
    copy.run.size += copy.base.size;
    scu_ids_put(writer->copies, original.blob_id, g_memdup2(&copy, sizeof copy));
    return find_copy(writer, original);
}

/* Makes sure of the tile's difference, if it has one that costs no more than that. */
static bool try_difference(ScuBlobWriter *writer, Entry *entry, int most_cost, GError **error)
{
    ScuRun *own = &entry->stored.difference;
    ScuRun run = own->cost > 0 ? *own : entry->in_source;
    entry->step = writer->step;
    entry->as_difference = false;
    if (run.cost == 0 || run.cost > most_cost)
        return true;
    g_autoptr(GError) failure = NULL;
    if (!entry->has_base && writer->file) {
        g_autoptr(GBytes) found = scu_difference_read(writer->rows, run, &entry->base, &failure);
        entry->has_base = found;
        if (found)
            keep_blob(writer, run.blob_id);
        else
            *own = (ScuRun){0};
    } else if (!entry->has_base) {
        const Copy *copy = copy_chain(writer, run, &failure);
        entry->has_base = copy;
        if (copy) {
            *own = copy->run;
            entry->base = copy->base;
        }
    }
    entry->as_difference = entry->has_base;
    entry->is_changed |= entry->has_base;
    if (!failure || !scu_rows_have_failed(writer->rows))
        return true;
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

/* For the side before, `change` is NULL. */
static bool plan_tile(ScuBlobWriter *writer, ScuTile *tile, const ScuTileChange *change,
                      int most_cost, GArray *jobs, GError **error)
{
    Entry *entry = entry_of(writer, tile, false);
    if (!entry || entry->step == writer->step)
        return true;
    if (!try_difference(writer, entry, most_cost, error))
        return false;
    if (change && entry->is_new) {
        ScuRun base = scu_blob_writer_run(writer, change->before, SCU_AS_IN_STEP);
        /* A tile that is on both sides may have been allowed the higher cost. */
        bool can_extend = base.cost <= MOST_COST_OF_A_BASE;
        g_array_append_vals(jobs, &(Job){entry, can_extend, change->before, base}, 1);
    } else if (!entry->as_difference) {
        need_whole(writer, entry, jobs);
    }
    entry->is_new = false;
    return true;
}

static void add_link(const ScuBlobWriter *writer, const ScuTileChange *change, GArray *links)
{
    const Entry *entry = g_hash_table_lookup(writer->contents.entries, change->after);
    if (entry && entry->as_difference &&
        scu_runs_have_same_tile(entry->base,
                                scu_blob_writer_run(writer, change->before, SCU_AS_IN_STEP)))
        g_array_append_vals(links, &(ScuLink){entry->stored.difference.blob_id, entry->base.size},
                            1);
}

bool scu_blob_writer_put_step(ScuBlobWriter *writer, const GArray *changes, GArray *links,
                              ScuProgress *progress, GError **error)
{
    const ScuTileChange *all = (const ScuTileChange *)changes->data;
    int most_cost = (int)MIN(MOST_COST_OF_A_STEP / MAX(changes->len, 1), MOST_COST_OF_A_BASE);
    bool is_small = changes->len <= MOST_TILES_IN_DIFFERENCES;
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(Job));
    g_autoptr(ScuProgress) first_half = scu_progress_stage(progress, 0, 0.5);
    g_autoptr(ScuProgress) second_half = scu_progress_stage(progress, 0.5, 1);
    writer->step++;
    bool ok = true;
    for (guint i = 0; ok && i < changes->len; i++)
        ok = plan_tile(writer, all[i].before, NULL, most_cost, jobs, error);
    ok = ok && do_jobs(writer, jobs, first_half, error);
    for (guint i = 0; ok && i < changes->len; i++)
        ok = plan_tile(writer, all[i].after, is_small ? &all[i] : NULL,
                       most_cost + is_small * SCU_MOST_COST_OF_ONE, jobs, error);
    ok = ok && do_jobs(writer, jobs, second_half, error);
    for (guint i = 0; ok && i < changes->len; i++)
        add_link(writer, &all[i], links);
    return ok;
}

static ScuRun hint_of(const ScuBlobWriter *writer, const Entry *entry)
{
    const Copy *copy = entry->in_source.cost > 0 ? find_copy(writer, entry->in_source) : NULL;
    return copy ? copy->run : entry->stored.difference;
}

ScuRun scu_blob_writer_run(const ScuBlobWriter *writer, ScuTile *tile, ScuRunForm form)
{
    bool is_coverage = form == SCU_AS_COVERAGE;
    if (!needs_blob(tile, is_coverage)) {
        ScuRun run = {.kind = is_coverage ? SCU_RUN_FULL_COVERAGE : SCU_RUN_UNIFORM};
        scu_tile_is_uniform(tile, &run.uniform);
        return run;
    }
    const Entry *entry = g_hash_table_lookup(writer->contents.entries, tile);
    if (entry && form == SCU_AS_HINT)
        return hint_of(writer, entry);
    if (entry && form == SCU_AS_IN_STEP && entry->as_difference)
        return entry->stored.difference;
    return scu_run_of_blob(kind_of(tile, is_coverage),
                           entry ? entry->stored.whole
                                 : (ScuBlob){(int64_t)scu_tile_revision(tile)});
}

/* Attachments */

static bool put_chunk(ScuBlobWriter *writer, ScuBacking *chunk, ScuBlob *blob, GError **error)
{
    if (scu_file_holds(writer->file, chunk, blob)) {
        keep_blob(writer, blob->id);
        return true;
    }
    g_autoptr(GBytes) bytes = chunk->kind->read(chunk, error);
    if (!bytes)
        return false;
    *blob = scu_blob_describe(bytes);
    return store_blob(writer, bytes, blob, false, error);
}

const GArray *scu_blob_writer_put_attachment(ScuBlobWriter *writer, ScuAttachment *attachment,
                                             ScuProgress *progress, GError **error)
{
    const GArray *known = g_hash_table_lookup(writer->contents.attachments, attachment);
    if (known)
        return known;
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(ScuRun));
    for (guint i = 0; i < attachment->chunks->len; i++) {
        g_autoptr(ScuBacking) chunk = scu_attachment_chunk(attachment, i);
        ScuBlob blob;
        if (!scu_progress_check(progress, error) || !put_chunk(writer, chunk, &blob, error))
            return NULL;
        ScuRun run = scu_run_of_blob(SCU_RUN_CHUNK, blob);
        g_array_append_val(runs, run);
    }
    g_hash_table_insert(writer->contents.attachments, scu_attachment_ref(attachment), runs);
    return g_steal_pointer(&runs);
}

void scu_blob_writer_set_backings(const ScuBlobWriter *writer, ScuFile *file)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, writer->contents.entries);
    for (const Entry *entry; g_hash_table_iter_next(&iterator, NULL, (void **)&entry);) {
        if (!entry->is_changed || entry->is_coverage)
            continue;
        ScuStoredTile stored = {entry->stored.has_whole, entry->stored.whole,
                                hint_of(writer, entry)};
        /* A tile that has left the picture lets go of its whole blob, which is now garbage. */
        if (entry->has_base && !entry->is_needed_whole)
            stored.has_whole = false;
        scu_tile_set_backing(entry->tile, scu_stored_tile_backing(file, stored));
    }
    const int64_t *id;
    g_hash_table_iter_init(&iterator, writer->young);
    for (void *size; g_hash_table_iter_next(&iterator, (void **)&id, &size);)
        scu_garbage_add_young(writer->garbage, *id, GPOINTER_TO_UINT(size));
    ScuAttachment *attachment;
    g_hash_table_iter_init(&iterator, writer->contents.attachments);
    for (GArray *runs; g_hash_table_iter_next(&iterator, (void **)&attachment, (void **)&runs);) {
        for (guint i = 0; i < runs->len; i++)
            scu_attachment_set_chunk(
                attachment, i,
                scu_file_new_backing(file, scu_run_blob(g_array_index(runs, ScuRun, i))));
    }
}
