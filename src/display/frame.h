/* What the painting's thread hands to the window's. */
#pragma once

#include "compose/blocks.h"
#include "display/screen-tile.h"

#include <scumble/display.h>

/* A rectangle of screen tiles at one scale. */
typedef struct {
    int shift;             /* each of their pixels is 2^shift of the canvas's a side */
    ScuRect rect;          /* in tiles */
    ScuScreenTile **tiles; /* row by row */
    uint64_t *sources;     /* the revision of each before it was converted for the screen */
} ScuFrameImage;

struct ScuFrame {
    gatomicrefcount references;
    int width, height; /* of the canvas */
    bool complete;
    ScuFrameImage detail;   /* what is in view */
    ScuFrameImage overview; /* all of the canvas, for where the view has moved since */
    bool has_selection;
    ScuTileMap *selection;
    int selection_shift; /* as an image's, and no more than the detail's */
};

ScuFrame *scu_frame_new(void);
bool scu_frame_equal(const ScuFrame *a, const ScuFrame *b);

/* Gives an image its place, with no tiles yet. */
void scu_frame_image_init(ScuFrameImage *image, int shift, ScuRect rect);
