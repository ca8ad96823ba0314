/* Blobs that nothing in the file refers to, while they wait to be deleted.
 *
 * Most garbage is whole tiles that a later stroke replaced, of which the history has only the
 * differences. So the writer keeps track of its young blobs, which no step has ever referred to,
 * and finds those among them that the picture has let go without reading the history. */
#pragma once

#include "store/file.h"

/* All zero is none. */
typedef struct {
    GArray *queue;     /* of int64_t ids, rising; some may have been kept since */
    GHashTable *ids;   /* those that have not */
    GHashTable *young; /* the size of each, by its id */
} ScuGarbage;

/* Takes an array of int64_t in place of what waits. NULL is none. */
void scu_garbage_set(ScuGarbage *garbage, GArray *taken);
void scu_garbage_clear(ScuGarbage *garbage);
bool scu_garbage_is_empty(const ScuGarbage *garbage);

/* Says that a blob is of use after all, and so is all that it is a difference from. */
void scu_garbage_keep(ScuGarbage *garbage, ScuRows *rows, int64_t id);
/* Within a transaction, deletes a few. `spared` is set if one had to stay, as it backs a tile. */
bool scu_garbage_delete_some(ScuGarbage *garbage, ScuFile *file, ScuRows *rows, bool *spared,
                             GError **error);

/* For a blob that has just been committed. */
void scu_garbage_add_young(ScuGarbage *garbage, int64_t id, uint32_t size);
void scu_garbage_remove_young(ScuGarbage *garbage, int64_t id);
/* Within a transaction, deletes the young blobs that are of no more use, and adds up their sizes.
 */
bool scu_garbage_delete_young(ScuGarbage *garbage, ScuFile *file, ScuRows *rows, uint64_t state_sum,
                              uint64_t *freed, GError **error);
