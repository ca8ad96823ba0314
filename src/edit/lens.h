/* What a lens does to a picture: bloom, and coloured fringes. */
#pragma once

#include "compose/floating.h"
#include "edit/blur.h"

/* A ScuTileMaker whose context is a float: the paint that is lighter than that. */
bool scu_highlights_tile(void *threshold, ScuTileEntry entry, ScuTile **made, GError **error);

typedef struct {
    ScuBlur *highlights;
    float amount;
} ScuBloom;

/* A ScuTileMaker whose context is one of those. */
bool scu_bloom_tile(void *bloom, ScuTileEntry entry, ScuTile **made, GError **error);

/* The paint, moved one way for its red and another for its blue. */
typedef struct {
    ScuFloating *red, *blue; /* whose sources' edge is the canvas */
} ScuFringes;

/* A ScuTileMaker whose context is one of those. */
bool scu_fringes_tile(void *fringes, ScuTileEntry entry, ScuTile **made, GError **error);
