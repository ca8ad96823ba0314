/* From documents and steps to a native file, within a transaction. */
#pragma once

#include "store/blob-writer.h"
#include "store/header.h"

/* Changes the present state from one excerpt of a whole document, or NULL, to another. It writes
 * only the records and blocks that differ. */
bool scu_write_state(ScuBlobWriter *blobs, ScuHeader *header, const ScuExcerpt *state,
                     const ScuExcerpt *old, ScuProgress *progress, GError **error);
/* After that and the steps, notes by which differences the history knows those blocks' tiles. */
bool scu_write_hints(ScuBlobWriter *blobs, ScuHeader *header, const ScuExcerpt *state,
                     const ScuExcerpt *old, GError **error);

/* Also adds to the header's history_bytes. */
bool scu_write_step(ScuBlobWriter *blobs, ScuHeader *header, int step, const ScuChange *change,
                    ScuProgress *progress, GError **error);
/* NULL removes it. */
bool scu_write_unfinished(ScuBlobWriter *blobs, ScuHeader *header, const ScuUnfinished *unfinished,
                          GError **error);
