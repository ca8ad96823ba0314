/* Composing on the CPU, a tile at a time. Thread-safe; callers spread tiles over the cores. */
#pragma once

#include "compose/plan.h"

/* The exact picture at a position, unrounded. */
bool scu_compose_tile(const ScuPlan *plan, ScuTilePos pos, ScuFloatPixels *picture, GError **error);

/* Runs ops, whose frames must balance, over a colour or (with NULL) over what `picture` holds. */
bool scu_compose_ops(const ScuOp *ops, size_t count, ScuTilePos pos, const ScuColor *background,
                     ScuFloatPixels *picture, GError **error);

/* A tile is composed in strips of whole rows. A set of them has a bit for each, from the top. */
enum { SCU_STRIP_AREA = 1024, SCU_STRIP_COUNT = SCU_TILE_AREA / SCU_STRIP_AREA };
enum { SCU_ALL_STRIPS = (1 << SCU_STRIP_COUNT) - 1 };
typedef unsigned ScuStrips;

/* Like scu_compose_ops(), but it leaves the other strips of the picture as they are. */
bool scu_compose_strips(const ScuOp *ops, size_t count, ScuTilePos pos, const ScuColor *background,
                        ScuStrips strips, ScuFloatPixels *picture, GError **error);

/* The plan's picture rounded to fix15, as a new reference. A tile that shows as it is is shared. */
bool scu_compose_frozen(const ScuPlan *plan, ScuTilePos pos, ScuTile **made, GError **error);

/* The picture in fix15, for a tile that is drawn when it is pinned: that may happen in the middle
 * of composing another. */
bool scu_compose_nested(const ScuPlan *plan, ScuTilePos pos, ScuPixels *pixels, GError **error);
/* Whether the op, alone over that colour, gives just its tile. */
bool scu_op_shows_as_it_is(const ScuOp *op, ScuColor background);

/* Composes, on all cores, each position within `tiles` where a step has paint. */
bool scu_compose_map(const ScuPlan *plan, ScuRect tiles, ScuTileMap **made, ScuProgress *progress,
                     GError **error);

/* One tile blended into another, as a new reference. */
bool scu_compose_pair(ScuTile *below, ScuTile *above, ScuBlending how, ScuTilePos pos,
                      ScuTile **made, GError **error);
