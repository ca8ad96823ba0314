/* Drawing figures into tiles. A tile depends only on the figures, never on which others are drawn
 * with it, so an edited layer equals one drawn afresh. */
#pragma once

#include "shapes/figure.h"
#include "tile/map.h"

typedef struct {
    /* Of ScuFigure, lowest first. Balloons lie over the rest, and those that merge under those that
     * do not. */
    const GPtrArray *figures;
    ScuRect area;          /* tile positions outside it stay empty */
    const GArray *changed; /* of ScuRect: the pixels that may differ from the map's */
    bool masks_panels;     /* a mask of their own shape will give panels their outer edge */
} ScuDrawing;

/* A tile that comes out as it was is kept, so that undo, saving and the screen pass it by. */
bool scu_figures_draw(const ScuDrawing *drawing, ScuTileMap **map, ScuProgress *progress,
                      GError **error);
