/* Blobs that nothing in the file refers to, while they wait to be deleted. */
#pragma once

#include "store/file.h"

/* All zero is none. */
typedef struct {
    GArray *queue;   /* of int64_t ids, rising; some may have been kept since */
    GHashTable *ids; /* those that have not */
} ScuGarbage;

/* Takes an array of int64_t. */
void scu_garbage_set(ScuGarbage *garbage, GArray *taken);
void scu_garbage_clear(ScuGarbage *garbage);
bool scu_garbage_is_empty(const ScuGarbage *garbage);

/* Says that a blob is of use after all, and so is all that it is a difference from. */
void scu_garbage_keep(ScuGarbage *garbage, ScuRows *rows, int64_t id);
/* Within a transaction, deletes a few. `spared` is set if one had to stay, as it backs a tile. */
bool scu_garbage_delete_some(ScuGarbage *garbage, ScuFile *file, ScuRows *rows, bool *spared,
                             GError **error);
