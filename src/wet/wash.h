/* The wet paint of one layer, at work.
 *
 * All that lasts is in the layer's planes. A wash adds what follows from them, to save working it
 * out at every tick, and knows which tiles of paint are stale. Drawing those changes nothing else,
 * so it may be put off for any number of ticks.
 *
 * After a failure, a wash can only be freed. */
#pragma once

#include "document/paper.h"
#include "glaze/pins.h"
#include "wet/kernels.h"

typedef struct {
    ScuBed bed;
    ScuTilePos pos; /* in the coarse planes */
    bool has_terrain;
    ScuTileBits wet, stale;
    ScuTileBits urgent; /* stale since the brush touched them */
    uint64_t drawn_at;  /* a count of draws */
} ScuBlock;

typedef struct {
    const ScuDocument *document; /* for its canvas and selection; it outlives the wash */
    const ScuPaper *paper;       /* likewise */
    ScuLayer *layer;             /* a copy of its own */
    GHashTable *blocks;          /* one wherever the wash has tiles, by scu_position_key() */
    uint64_t draws;
} ScuWash;

/* A selection is masking fluid, so this dries whatever lies outside it. */
ScuWash *scu_wash_new(const ScuDocument *document, const ScuPaper *paper, const ScuLayer *layer,
                      GError **error);
void scu_wash_free(ScuWash *wash);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuWash, scu_wash_free)

/* `slope` is that of the board. What has dried far from any water leaves the wash. */
bool scu_wash_tick(ScuWash *wash, const float slope[2], GError **error);
/* Draws the urgent tiles, and about `most` of the other stale ones, the stalest first. */
bool scu_wash_draw(ScuWash *wash, size_t most, GError **error);
/* Takes all that has dried out of the wash, so that new water glazes it and does not merge. */
bool scu_wash_shed_dry(ScuWash *wash, GError **error);

/* For the other files of this folder. */

static inline void *scu_position_key(ScuTilePos pos)
{
    G_STATIC_ASSERT(SCU_MAX_TILE_COORDINATE < INT16_MAX);
    return GUINT_TO_POINTER((guint)(uint16_t)pos.y << 16 | (uint16_t)pos.x);
}

static inline ScuBlock *scu_wash_block(const ScuWash *wash, ScuTilePos pos)
{
    return g_hash_table_lookup(wash->blocks, scu_position_key(pos));
}

/* The block there, which is made if need be. */
ScuBlock *scu_wash_add_block(ScuWash *wash, ScuTilePos pos);
/* Says that cells under those tiles have changed, which shows on the tiles beside them too. */
void scu_wash_mark_stale(ScuWash *wash, ScuTilePos block, ScuTileBits tiles, bool urgent);

/* New cells for a block, made on any thread and then set on the wash's own. */
typedef struct {
    ScuBlock *block;
    ScuDraft *drafts[SCU_CELL_PLANES];
} ScuBlockEdit;

/* An array of those, which frees their drafts. */
GArray *scu_block_edits_new(void);
bool scu_block_edit_begin(ScuBlockEdit *edit, const ScuWash *wash, ScuCellsOut *cells,
                          GError **error);
/* Sets those that were begun. */
void scu_wash_apply_edits(ScuWash *wash, GArray *edits);
