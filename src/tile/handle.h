/* The inside of a tile, for tile.c and residence.c alone. */
#pragma once

#include "tile/backing.h"

#include <stdatomic.h>

typedef enum { SCU_FORM_PAINT, SCU_FORM_UNIFORM, SCU_FORM_COVERAGE } ScuTileForm;

/* A tile's state is its number of pins, with this bit set while it has pixels. */
enum { SCU_RESIDENT = 1 << 30 };

struct ScuTile {
    atomic_int references;
    atomic_int state;
    uint8_t form;
    bool opaque;
    atomic_bool pinned_lately;
    uint8_t passes;        /* how often it has been loaded only to pass */
    atomic_bool is_queued; /* to be prefetched */
    uint64_t revision;
    union {
        ScuPixels *pixels;
        ScuCoverage *coverage;
    };
    union {
        ScuBacking *backing;
        ScuPixel uniform;
        GBytes *packed_coverage; /* in place of `coverage` */
    };
    GMutex lock; /* for loading, dropping and the backing */
    GQueue *queue;
    GList link;
};

/* Memory for pixels, after dropping those of other tiles if the budget asks for it. */
ScuPixels *scu_residence_take_pixels(void);
/* From now on the tile's pixels may be dropped. */
void scu_residence_enter(ScuTile *tile);
/* For a tile that is being freed. */
void scu_residence_leave(ScuTile *tile);
