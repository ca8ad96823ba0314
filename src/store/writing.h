/* From documents and steps to a native file, within a transaction. */
#pragma once

#include "store/header.h"
#include "store/shelf.h"

/* Changes the present state from one excerpt of a whole document, or NULL, to another. It writes
 * only the records and blocks that differ. */
bool scu_write_state(ScuShelf *shelf, ScuHeader *header, const ScuExcerpt *state,
                     const ScuExcerpt *old, ScuProgress *progress, GError **error);

/* Also adds to the header's history_bytes. */
bool scu_write_step(ScuShelf *shelf, ScuHeader *header, int step, const ScuChange *change,
                    ScuProgress *progress, GError **error);
