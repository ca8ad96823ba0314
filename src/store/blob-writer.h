/* Puts tiles and attachments into a file as blobs, within one transaction, and remembers where. */
#pragma once

#include "store/differences.h"
#include "store/garbage.h"

typedef struct ScuBlobWriter ScuBlobWriter;

/* For a file that has blobs already. What it backs costs nothing, and is taken out of the garbage.
 */
ScuBlobWriter *scu_blob_writer_new(ScuRows *rows, ScuFile *file, ScuGarbage *garbage);
/* For a new file, into which the differences of `source`, which may be NULL, are copied as they
 * are. */
ScuBlobWriter *scu_blob_writer_new_copy(ScuRows *rows, ScuFile *source);
void scu_blob_writer_free(ScuBlobWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuBlobWriter, scu_blob_writer_free)

ScuRows *scu_blob_writer_rows(const ScuBlobWriter *writer);

typedef struct {
    uint64_t whole, differences;
} ScuBytesWritten;

ScuBytesWritten scu_blob_writer_bytes(const ScuBlobWriter *writer);

/* Stores whole, packing on all cores, whichever of a list of ScuTileEntry need it. */
bool scu_blob_writer_put(ScuBlobWriter *writer, const GArray *entries, bool is_coverage,
                         ScuProgress *progress, GError **error);

/* The paint at one position on the two sides of a step. */
typedef struct {
    ScuTile *before, *after;
} ScuTileChange;

/* Stores every ScuTileChange of one step, and adds to an array of ScuLink. */
bool scu_blob_writer_put_step(ScuBlobWriter *writer, const GArray *changes, GArray *links,
                              ScuProgress *progress, GError **error);

typedef enum {
    SCU_AS_COVERAGE,
    SCU_AS_WHOLE,   /* until the tile has been put, the run only tells it from others */
    SCU_AS_IN_STEP, /* the one that was put last */
    SCU_AS_HINT,    /* its difference, or else a run with no cost */
} ScuRunForm;

/* A run of a tile, with no positions yet. */
ScuRun scu_blob_writer_run(const ScuBlobWriter *writer, ScuTile *tile, ScuRunForm form);

/* Must be told of each run that goes into a step. */
void scu_blob_writer_note_in_history(ScuBlobWriter *writer, ScuRun run);

/* Stores it, and lends an array with the ScuRun of each chunk. */
const GArray *scu_blob_writer_put_attachment(ScuBlobWriter *writer, ScuAttachment *attachment,
                                             ScuProgress *progress, GError **error);

/* Between these, things are put that nobody else will keep, so the writer does not either. */
void scu_blob_writer_begin_temporary(ScuBlobWriter *writer);
void scu_blob_writer_end_temporary(ScuBlobWriter *writer);

/* After the commit: from now on the file backs all that was put, which needs no other copy. */
void scu_blob_writer_set_backings(const ScuBlobWriter *writer, ScuFile *file);
