/* Draws the paths of a vector mask or a shape, for which Photoshop does not always store pixels. */
#pragma once

#include "io/reader.h"
#include "tile/map.h"

enum { PSD_OUTLINE_INVERTED = 1, PSD_OUTLINE_UNLINKED = 2, PSD_OUTLINE_OFF = 4 };

typedef struct {
    uint32_t flags;
    ScuReader records;
    ScuRect canvas;
    ScuRect rect; /* the part of the canvas that it may cover */
    ScuColor color;
} PsdOutline;

/* Sets all but the colour from a "vmsk" block. False if it is damaged or too intricate. */
bool scu_psd_outline_parse(PsdOutline *outline, ScuReader block, ScuRect canvas);
/* Fills it with its colour, on all cores. */
bool scu_psd_outline_draw(const PsdOutline *outline, ScuTileMap **tiles, ScuProgress *progress,
                          GError **error);
