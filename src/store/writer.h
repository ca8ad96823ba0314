/* The one writer of a native file. One thread at a time may use it.
 *
 * Invariants:
 * - Each transaction takes the file from one whole state to another, and what the writer remembers
 *   changes only once the commit has succeeded.
 * - A save makes the present state and the history durable, and does nothing else. All that can be
 *   derived or put off is maintenance: see maintenance.h.
 * - A blob backs a tile only after the blob is committed, and no blob is deleted while anything,
 *   in the file or in this process, may still refer to it. */
#pragma once

#include "base/files.h"
#include "store/camera.h"
#include "store/frame.h"
#include "store/garbage.h"
#include "store/header.h"

typedef struct {
    ScuFile *file;
    ScuRows *rows;
    ScuHeader header;
    ScuExcerpt *state;     /* all of the document that the file holds */
    ScuTimeline *timeline; /* as it was last saved; NULL until then */

    ScuMiniature overview;
    ScuTileMap *stored_overview;      /* NULL if it is unknown */
    ScuDocument *overview_in_file_of; /* until the stored one has been read */
    ScuCamera camera;
    ScuFrameMerger merger;
    ScuGarbage garbage;
    bool spared_some;           /* of that, as it backed tiles */
    bool has_free_space;        /* that is still to be given back */
    bool surveyed;              /* since the last save */
    int64_t bytes_since_survey; /* of whole blobs, less the young that were deleted */
    uint64_t young_bytes;       /* written since those were last looked at */
    int closing_slices;
    gint64 closing_since;
} ScuWriter;

/* Takes over a file that was read as this document, unless somebody else has changed it since. */
ScuWriter *scu_writer_resume(ScuFile *file, const ScuDocument *document, GError **error);

/* What a new file is made from. */
typedef struct {
    ScuTimeline *timeline; /* taken */
    ScuFile *file;         /* with its frames and the steps that are not in memory; may be NULL */
    int history_mb;
    GPtrArray *notes; /* on history that could not be read; may be NULL */
    ScuProgress *progress;
    const ScuFileStatus *replaceable; /* see scu_replacement_new() */
} ScuSource;

/* These two write a whole file, which takes the path atomically or not at all. */
bool scu_write_copy(const char *path, ScuSource source, GError **error);
/* This one stays its writer, and the file backs the painting's tiles from then on. */
ScuWriter *scu_writer_create(const char *path, ScuSource source, GError **error);

/* Takes a timeline, and commits whatever is new in it. */
bool scu_writer_save(ScuWriter *writer, ScuTimeline *taken, int history_mb, ScuProgress *progress,
                     GError **error);

/* A transaction of maintenance, which need not be durable. It ends with the header as given: if all
 * is `ok`, by a commit. */
bool scu_writer_begin(ScuWriter *writer);
bool scu_writer_end(ScuWriter *writer, const ScuHeader *header, bool ok);

/* Deletes the young garbage, whose room the next save can then use. */
void scu_writer_collect_young(ScuWriter *writer);

/* Leaves the file complete by itself, and free for another writer. */
void scu_writer_free(ScuWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuWriter, scu_writer_free)
