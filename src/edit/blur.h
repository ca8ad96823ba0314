/* Gaussian blur, sharpening and motion blur. They work on premultiplied paint, so transparency
 * lends no colour, and they repeat the canvas's edge. */
#pragma once

#include "compose/window.h"

typedef struct ScuBlur ScuBlur;

/* Gets ready to make the tiles that `wanted`, a rectangle of pixels, touches. The source's tiles
 * are borrowed, and its edge is the canvas. */
ScuBlur *scu_blur_new(ScuSource source, ScuRect wanted, double sigma, ScuProgress *progress,
                      GError **error);
void scu_blur_free(ScuBlur *blur);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuBlur, scu_blur_free)
/* A wide blur has read the source's tiles by the time that it is made. */
bool scu_blur_needs_source(const ScuBlur *blur);

/* How many pixels paint spreads. */
int scu_blur_reach(double sigma);

/* A ScuFloatTileMaker and a ScuTileMaker whose context is the blur. */
bool scu_blur_float_tile(void *blur, ScuTilePos pos, ScuFloatTile *made, GError **error);
bool scu_blur_tile(void *blur, ScuTileEntry entry, ScuTile **made, GError **error);

typedef struct {
    ScuBlur *blur;
    double amount;
} ScuSharpening;

/* A ScuTileMaker whose context is one of those. */
bool scu_sharpen_tile(void *sharpening, ScuTileEntry entry, ScuTile **made, GError **error);

typedef struct {
    ScuSource source;
    double x, y; /* the whole streak, which is centred on each pixel */
} ScuMotionBlur;

/* A ScuTileMaker whose context is one of those. */
bool scu_motion_blur_tile(void *blur, ScuTileEntry entry, ScuTile **made, GError **error);
