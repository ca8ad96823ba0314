/* Tiles, frozen and writable.
 *
 * A ScuTile is a counted handle to pixels that never change, so any number of layers, undo steps
 * and threads may share it. NULL is the transparent tile, and every function takes it. Only a
 * ScuDraft can be written, and freezing it gives a tile. */
#pragma once

#include "tile/pixels.h"

typedef struct ScuTile ScuTile;
typedef struct ScuDraft ScuDraft;

/* One colour all over, which needs no pixels. */
ScuTile *scu_tile_new_uniform(ScuPixel pixel);

ScuTile *scu_tile_ref(ScuTile *tile);
void scu_tile_unref(ScuTile *tile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuTile, scu_tile_unref)

/* Names these pixels: no other pixels in the process ever have the same. 0 for NULL. */
uint64_t scu_tile_revision(const ScuTile *tile);
uint64_t scu_next_revision(void);

/* Set in the revision of a derived tile, which is a signature of all that it is drawn from, and so
 * the same whenever such a tile is made again. */
#define SCU_DERIVED_REVISION ((uint64_t)1 << 63)

static inline bool scu_tile_is_derived(const ScuTile *tile)
{
    return scu_tile_revision(tile) & SCU_DERIVED_REVISION;
}

/* The same for paint that can be drawn again from frozen tiles, and is otherwise like any other. */
static inline uint64_t scu_signed_revision(uint64_t signature)
{
    return (signature & ~SCU_DERIVED_REVISION) | SCU_DERIVED_REVISION >> 1;
}

/* What is known without the pixels. `pixel` may be NULL. */
bool scu_tile_is_uniform(const ScuTile *tile, ScuPixel *pixel);
bool scu_tile_is_opaque(const ScuTile *tile);

/* The only way to the pixels, which stay put until the matching unpin. It can fail, as they may
 * have to be read from a file. Thread-safe. */
const ScuPixels *scu_tile_pin(ScuTile *tile, GError **error);
void scu_tile_unpin(ScuTile *tile);
/* The one of a tile's pixels that lies at a place on the canvas. */
bool scu_tile_read_pixel(ScuTile *tile, int x, int y, ScuPixel *pixel, GError **error);
/* Whether a pin would find the pixels at hand, with nothing to read or unpack. */
bool scu_tile_is_resident(const ScuTile *tile);
/* Says that it will soon be pinned. It never waits: tiles are loaded in the background, the latest
 * request first. */
void scu_tile_prefetch(ScuTile *tile);

/* Drafts. One thread at a time may use one. */

/* With undefined pixels. */
ScuDraft *scu_draft_new(void);
ScuDraft *scu_draft_copy(ScuTile *tile, GError **error);
void scu_draft_discard(ScuDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuDraft, scu_draft_discard)

const ScuPixels *scu_draft_read(const ScuDraft *draft);
/* Renews the revision: call it again for each round of writing. */
ScuPixels *scu_draft_write(ScuDraft *draft);

/* A new reference to a tile that follows the draft as it is written, to show unfinished work
 * without a copy. It belongs in previews only, and must not be read while the draft is being
 * written. */
ScuTile *scu_draft_show(ScuDraft *draft);

/* Ends the draft. Gives NULL if it is transparent, and a uniform tile if it is one colour. */
ScuTile *scu_draft_freeze(ScuDraft *draft);
/* With a revision from scu_signed_revision(), unless it is uniform. */
ScuTile *scu_draft_freeze_as(ScuDraft *draft, uint64_t revision);

/* Coverage tiles, for selections. They share the handle and the maps of paint tiles, but are
 * always in memory and are never pinned. Once their share of the budget is used, new ones are kept
 * packed. NULL covers nothing. */

/* Copies the values. Gives NULL if all are 0, and the full tile if all are 255. */
ScuTile *scu_coverage_tile_new(const ScuCoverage *coverage);
/* A new reference to the one tile that covers everything. */
ScuTile *scu_coverage_tile_full(void);
bool scu_coverage_tile_is_full(const ScuTile *tile);
/* The tile's own, or else `scratch` with them unpacked into it. */
const ScuCoverage *scu_coverage_tile_values(const ScuTile *tile, ScuCoverage *scratch);
/* How much memory their values take just now. */
size_t scu_coverage_bytes(void);
