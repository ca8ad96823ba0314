/* The tiles that a stroke paints on.
 *
 * Dabs wait in a queue for each tile until the pixels are wanted: by the screen, by a smudge or at
 * the end. Each tile then takes its dabs in order on one thread, so neither the number of threads
 * nor the time of that can change a pixel.
 *
 * A stroke may touch more than the memory budget holds, so the tiles painted longest ago are
 * closed.
 *
 * The first failure stops all painting, and scu_surface_flush() reports it. */
#pragma once

#include "brush/finish.h"
#include "document/target.h"

typedef struct ScuSurface ScuSurface;

/* The document, and the image or paper behind the finish's grain, must outlive it. */
ScuSurface *scu_surface_new(const ScuDocument *document, const ScuTarget *target,
                            const ScuFinish *finish);
void scu_surface_free(ScuSurface *surface);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuSurface, scu_surface_free)

void scu_surface_stamp(ScuSurface *surface, const ScuDab *dab);
/* The mean of what shows within the canvas, weighted towards the middle of a circle. `pigment`,
 * from 0 to 1, is how much of it is a mixture of pigments rather than of light. */
ScuColor scu_surface_pick_up(ScuSurface *surface, float x, float y, float radius, float pigment);

/* For a brush that reads and paints tiles itself, and stamps no dabs. */

/* What shows at a position within the canvas. Unpin `*pinned`, which may be NULL, before
 * painting. After a failure, all is transparent. */
const ScuPixels *scu_surface_pin(ScuSurface *surface, ScuTilePos pos, ScuTile **pinned);
/* NULL if no paint may go there. Otherwise, end the work before any other call. */
const ScuDabBuffers *scu_surface_begin_work(ScuSurface *surface, ScuTilePos pos);
/* `changed` is a rectangle of the canvas within that tile. */
void scu_surface_end_work(ScuSurface *surface, ScuRect changed);

bool scu_surface_flush(ScuSurface *surface, GError **error);
/* False after a failure. It paints nothing. */
bool scu_surface_check(const ScuSurface *surface, GError **error);

/* Dates the calls that follow. Moments never fall, except after a roll-back. */
void scu_surface_set_moment(ScuSurface *surface, size_t moment);
/* Makes all before the present moment final. */
void scu_surface_settle(ScuSurface *surface);
/* Undoes all from a moment on. The caller then makes every call since the surface last settled
 * again, but those before that moment cost next to nothing, except on the tiles that were wiped. */
void scu_surface_roll_back(ScuSurface *surface, size_t moment);

/* After a flush, the target's tiles with the stroke so far, borrowed. They follow the drafts. */
const ScuTileMap *scu_surface_show(ScuSurface *surface);
/* After a flush, freezes the tiles into a copy of the target's map. False if none changed. */
bool scu_surface_freeze(ScuSurface *surface, ScuTileMap **map);

/* How often a tile that was there before has been duplicated. */
size_t scu_surface_tile_copies(const ScuSurface *surface);
