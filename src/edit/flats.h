/* Flats: a colour for every pixel of a page of line art, which changes only under the lines and
 * across their gaps. Scribbles choose the colours, and part what the lines alone would leave
 * joined.
 */
#pragma once

#include "document/target.h"
#include "edit/basins.h"

typedef struct ScuScribbles ScuScribbles;

/* It borrows the rooms. */
ScuScribbles *scu_scribbles_new(const ScuRooms *rooms, ScuRect canvas);
void scu_scribbles_free(ScuScribbles *scribbles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuScribbles, scu_scribbles_free)

void scu_scribbles_add_path(ScuScribbles *scribbles, const ScuPoint *points, size_t count,
                            ScuColor color);
/* Paint that is at least half opaque counts, as an opaque colour of 8 bits a channel. */
bool scu_scribbles_add_paint(ScuScribbles *scribbles, const ScuTileMap *paint, GError **error);

/* What a region with no scribble gets. */
typedef enum { SCU_UNMARKED_DISTINCT, SCU_UNMARKED_NEAREST, SCU_UNMARKED_CLEAR } ScuUnmarked;

typedef struct {
    double gap;      /* the widest opening that parts two regions */
    double smallest; /* a region that is nowhere this wide joins a neighbour */
    ScuUnmarked unmarked;
    /* Of ScuPoint on the canvas, or NULL. The regions there stay clear unless scribbled on. */
    const GArray *gutters;
} ScuFlatsOptions;

/* Replaces the target's paint, and counts the regions that have a colour. */
bool scu_flats_paint(ScuScribbles *scribbles, ScuFlatsOptions options, ScuDocument *draft,
                     const ScuTarget *target, int *regions, ScuProgress *progress, GError **error);
