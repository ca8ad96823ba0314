/* Partial composites, so that painting on a deep stack does not recompose the rest of it.
 *
 * In each frame around the hot layer, everything under it is flattened into one tile. So is any run
 * of layers in normal mode, as laying them over one another first gives the same picture. The
 * results are rounded to fix15, which makes them fit for the screen only. */
#pragma once

#include "compose/scene.h"

typedef struct ScuPartials ScuPartials;

ScuPartials *scu_partials_new(void);
void scu_partials_free(ScuPartials *partials);

/* Like scu_compose_ops() for the scene's ops at a position, and thread-safe too. It adds the number
 * of tiles that it read to `reads`. `tiles_changed` counts all that are being composed with it. */
bool scu_partials_compose(ScuPartials *partials, const ScuScene *scene, const GArray *ops,
                          ScuTilePos pos, size_t tiles_changed, ScuFloatPixels *picture,
                          size_t *reads, GError **error);

/* These two are not for use while that runs. Trimming drops what was used longest ago. */
void scu_partials_trim(ScuPartials *partials, size_t bytes);
size_t scu_partials_bytes(const ScuPartials *partials);

/* How many of the ops have a tile of paint. */
size_t scu_count_reads(const ScuOp *ops, size_t count);
