/* Draws the paths of a vector mask or a shape, for which Photoshop does not always store pixels. */
#pragma once

#include "base/projection.h"
#include "formats/layered/path-stroke.h"
#include "io/reader.h"
#include "tile/map.h"

enum { PSD_OUTLINE_INVERTED = 1, PSD_OUTLINE_UNLINKED = 2, PSD_OUTLINE_OFF = 4 };

typedef enum { PSD_STROKE_CENTER, PSD_STROKE_INSIDE, PSD_STROKE_OUTSIDE } PsdStrokeSide;

typedef struct {
    uint32_t flags;
    ScuReader records;
    ScuRect canvas;
    ScuRect rect; /* the part of the canvas that it may cover */
    ScuColor color;
    ScuLineStyle stroke; /* if it has a width; off center, only its half on one side shows */
    PsdStrokeSide stroke_side;
    ScuColor stroke_color;
} PsdOutline;

/* Sets all but the colour from a "vmsk" block. False if it is damaged or too intricate. */
bool scu_psd_outline_parse(PsdOutline *outline, ScuReader block, ScuRect canvas);
/* Gives it the stroke that a "vstk" descriptor has, but for its colour. False if that is too wide
 * or has too many dashes. */
bool scu_psd_outline_add_stroke(PsdOutline *outline, json_object *stroke);
/* A copy of a "vmsk" block with other flags for its link and switch, and its knots, which are
 * shares of the canvas, moved. NULL if any ends out of range. */
GByteArray *scu_psd_outline_moved(ScuReader block, const ScuMatrix *matrix, uint32_t flags);
/* Fills it with its colour, on all cores. */
bool scu_psd_outline_draw(const PsdOutline *outline, ScuTileMap **tiles, ScuProgress *progress,
                          GError **error);
