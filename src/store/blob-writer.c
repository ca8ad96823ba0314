#include "store/blob-writer.h"

#include "base/progress.h"
#include "document/omitted-glaze.h"
#include "store/chain-copies.h"
#include "store/ids.h"
#include "store/packing.h"

enum {
    /* What all the tiles before a step may cost together, which bounds the time of its undo. */
    MOST_COST_OF_A_STEP = 3000,
    MOST_COST_OF_A_BASE = UINT8_MAX - SCU_MOST_COST_OF_ONE,
    /* A larger step is no stroke. Differences would only slow its saving and its redo. */
    MOST_TILES_IN_DIFFERENCES = 256,
};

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
    ScuFile *file; /* NULL for a new one */
    ScuGarbage *garbage;
    Contents contents;
    Contents lasting;      /* while the others are temporary */
    ScuChainCopier copier; /* from the source of a new file */
    unsigned step;
    int64_t last_id;   /* of all blobs, or -1 until it is needed */
    GHashTable *young; /* as in ScuGarbage, once they are committed */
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

static bool store_copied_blob(void *writer, GBytes *bytes, ScuBlob *blob, GError **error)
{
    return store_blob(writer, bytes, blob, true, error);
}

ScuBlobWriter *scu_blob_writer_new(ScuRows *rows, ScuFile *file, ScuGarbage *garbage)
{
    ScuBlobWriter *writer = g_new(ScuBlobWriter, 1);
    *writer = (ScuBlobWriter){rows,
                              file,
                              .garbage = garbage,
                              .contents = no_contents(),
                              .copier = {NULL, scu_ids_new(g_free), store_copied_blob, writer},
                              .last_id = -1,
                              .young = scu_ids_new(NULL)};
    return writer;
}

ScuBlobWriter *scu_blob_writer_new_copy(ScuRows *rows, ScuFile *source)
{
    ScuBlobWriter *writer = scu_blob_writer_new(rows, NULL, NULL);
    writer->copier.source = source;
    return writer;
}

void scu_blob_writer_free(ScuBlobWriter *writer)
{
    clear_contents(&writer->contents);
    g_hash_table_unref(writer->copier.copies);
    g_hash_table_unref(writer->young);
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
    ScuStoredTile stored =
        scu_tile_stored_in(writer->file ? writer->file : writer->copier.source, tile);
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

static ScuPackingJob job_for(Entry *entry)
{
    return (ScuPackingJob){entry, entry->tile, entry->is_coverage,
                           entry->stored.has_whole ? entry->stored.whole.size : 0};
}

static bool store_job(void *context, ScuPackingJob *job, GError **error)
{
    ScuBlobWriter *writer = context;
    Entry *entry = job->owner;
    if (!store_blob(writer, job->packed, &job->blob, job->cost > 0, error))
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

/* Empties the array. */
static bool do_jobs(ScuBlobWriter *writer, GArray *jobs, ScuProgress *progress, GError **error)
{
    bool ok = scu_pack_tiles(jobs, writer->rows, store_job, writer, progress, error);
    for (guint i = 0; i < jobs->len; i++) {
        Entry *entry = g_array_index(jobs, ScuPackingJob, i).owner;
        entry->is_needed_whole &= entry->stored.has_whole;
    }
    g_array_set_size(jobs, 0);
    return ok;
}

static void need_whole(ScuBlobWriter *writer, Entry *entry, GArray *jobs)
{
    if (entry->is_needed_whole)
        return;
    entry->is_needed_whole = true;
    ScuPackingJob job = job_for(entry);
    if (entry->stored.has_whole)
        keep_blob(writer, entry->stored.whole.id);
    else
        g_array_append_val(jobs, job);
}

bool scu_blob_writer_put(ScuBlobWriter *writer, const GArray *entries, bool is_coverage,
                         ScuProgress *progress, GError **error)
{
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(ScuPackingJob));
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entry_of(writer, g_array_index(entries, ScuTileEntry, i).tile, is_coverage);
        if (entry)
            need_whole(writer, entry, jobs);
    }
    return do_jobs(writer, jobs, progress, error);
}

/* Steps */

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
        const ScuChainCopy *copy = scu_chain_copy(&writer->copier, run, &failure);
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
        ScuPackingJob job = job_for(entry);
        job.base_tile = change->before;
        job.base = scu_blob_writer_run(writer, change->before, SCU_AS_IN_STEP);
        /* A tile that is on both sides may have been allowed the higher cost. */
        job.tries_difference = job.base.cost <= MOST_COST_OF_A_BASE;
        g_array_append_val(jobs, job);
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
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(ScuPackingJob));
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
    const ScuChainCopy *copy =
        entry->in_source.cost > 0 ? scu_chain_find_copy(&writer->copier, entry->in_source) : NULL;
    return copy ? copy->run : entry->stored.difference;
}

ScuRun scu_blob_writer_run(const ScuBlobWriter *writer, ScuTile *tile, ScuRunForm form)
{
    bool is_coverage = form == SCU_AS_COVERAGE;
    if (tile == scu_omitted_glaze())
        return (ScuRun){.kind = SCU_RUN_OMITTED_GLAZE};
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
