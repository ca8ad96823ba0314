/* Which floating pictures the GPU draws itself. The CPU draws the rest, and they are uploaded. */
#pragma once

#include "compose/floating.h"
#include "gpu/shared.h"

#include "gpu/layout.h"

enum { SCU_MOST_SOURCE_TILES = 100 };

/* Fills in all of a drawing but its slots, and gives the source's tiles that it reads. It is false
 * where the picture shrinks so far that the CPU would reduce it first, nears its horizon, or might
 * pick other pixels with the nearest filter. */
bool scu_gpu_can_draw(const ScuFloating *floating, ScuTilePos pos, ScuGpuDrawing *drawing,
                      ScuRect *sources);
