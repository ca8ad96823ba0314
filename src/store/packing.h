/* Packs tiles on all cores, and has each stored as soon as the file is free. */
#pragma once

#include "store/differences.h"

/* Enough to keep every core busy, and few enough to hold packed. */
enum { SCU_TILES_IN_A_BATCH = 1024 };

/* The packing of one tile: whole, or if that is tried and is better, as a difference. */
typedef struct {
    void *owner;
    ScuTile *tile;
    bool is_coverage;
    size_t stored_size; /* of the whole tile, if the file has that already; otherwise 0 */
    bool tries_difference;
    ScuTile *base_tile;
    ScuRun base;
    /* The results. */
    GBytes *packed;
    ScuBlob blob; /* with no id yet */
    int cost;     /* 0 if it is whole */
} ScuPackingJob;

/* Called on one thread at a time, and not for a tile whose stored blob is the best. */
typedef bool (*ScuStorePacked)(void *context, ScuPackingJob *job, GError **error);

/* Does an array of ScuPackingJob. Nothing more is stored once `rows` have failed. */
bool scu_pack_tiles(GArray *jobs, const ScuRows *rows, ScuStorePacked store, void *context,
                    ScuProgress *progress, GError **error);
