/* One tile of a stroke under way. One thread at a time may use a tile.
 *
 * Most strokes paint straight into the copy that the layer shows. Where the selection's edge or a
 * finish comes between, they paint a second one, and what shows is worked out from that and from
 * the tile as the stroke found it.
 *
 * Those buffers cannot be evicted. Closing a tile turns them into tiles, which can, and painting
 * opens it again. */
#pragma once

#include "brush/finish.h"
#include "document/target.h"

typedef struct ScuStrokeTileSnapshot ScuStrokeTileSnapshot;

enum { SCU_MOST_STROKE_TILE_BUFFERS = 4 };

typedef struct {
    ScuDabBuffers buffers;
    ScuTile *before;   /* borrowed from the document */
    ScuTile *selected; /* NULL if no paint may go here */

    ScuDraft *shown;         /* NULL unless it is open */
    const ScuPixels *pinned; /* those of `before`, if the finish needs them */
    ScuPixels *working, *planes, *clone;

    ScuStrokeTileSnapshot *closed; /* its paint, if it has any and is not open */
    ScuStrokeTileSnapshot *kept;   /* what wiping leaves */
    int copies;                    /* made of `before` */
} ScuStrokeTile;

void scu_stroke_tile_init(ScuStrokeTile *tile, const ScuDocument *document, const ScuTarget *target,
                          ScuTilePos pos);
void scu_stroke_tile_clear(ScuStrokeTile *tile);

static inline bool scu_stroke_tile_is_painted(const ScuStrokeTile *tile)
{
    return tile->shown || tile->closed;
}

/* How many tiles' worth of pixels it holds in memory. */
int scu_stroke_tile_buffer_count(const ScuStrokeTile *tile);
void scu_stroke_tile_close(ScuStrokeTile *tile);
/* Keeps the paint that it has now safe from wiping. */
void scu_stroke_tile_keep(ScuStrokeTile *tile);
/* Takes the rest of the stroke's paint off it, and closes it. */
void scu_stroke_tile_wipe(ScuStrokeTile *tile);

/* Opens the tile, so that its buffers may be painted. */
bool scu_stroke_tile_begin(ScuStrokeTile *tile, const ScuTarget *target, const ScuFinish *finish,
                           GError **error);
/* Then brings what shows up to date, in a rectangle of the canvas. */
bool scu_stroke_tile_end(ScuStrokeTile *tile, const ScuFinish *finish, ScuRect changed,
                         GError **error);
/* Stamps the dabs with those indices, in order, and brings what shows up to date. */
bool scu_stroke_tile_paint(ScuStrokeTile *tile, const ScuTarget *target, const ScuFinish *finish,
                           const ScuDab *dabs, const uint16_t *indices, size_t count,
                           GError **error);

/* A new reference to what shows. While the tile is open, that follows its draft. */
ScuTile *scu_stroke_tile_show(const ScuStrokeTile *tile);
/* The pixels that show, until the next change. Then unpin `*pinned`, which may be NULL. */
const ScuPixels *scu_stroke_tile_pin(const ScuStrokeTile *tile, ScuTile **pinned, GError **error);
/* Ends the tile's painting, and gives a new reference to what shows: `before`, if that is alike. */
ScuTile *scu_stroke_tile_freeze(ScuStrokeTile *tile);
