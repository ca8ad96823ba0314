/* Stamps dabs on a session's active layer with no pen and no libmypaint in between. */
#pragma once

#include "brush/setup.h"
#include "brush/stamper.h"
#include "brush/strokes.h"
#include "support/test.h"

typedef struct {
    ScuStrokeSetup setup;
    ScuSymmetryCopy copy;
    ScuStamper stamper;
} Rig;

/* The painting must not change while the rig lasts. */
Rig *rig_new(ScuSession *session, const ScuBrush *brush);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

/* Opaque, black and hard, at full pressure. */
ScuMappedDab rig_dab(float x, float y, float radius);
void rig_stamp(Rig *rig, ScuMappedDab dab);
/* What the layer shows now, borrowed until the next dab. */
const ScuTileMap *rig_tiles(Rig *rig);

/* From 0 to 1. */
double alpha_at(const ScuTileMap *tiles, int x, int y);
/* The sum of that over an area. */
double ink_in(const ScuTileMap *tiles, ScuRect area);
/* The largest in any channel, in fix15 steps. */
int pixel_difference(ScuPixel a, ScuPixel b);
int largest_difference(const ScuTileMap *a, const ScuTileMap *b, ScuRect area);

ScuStrokeOptions options_for(const ScuBrush *brush);
/* The layer's tiles after a stroke, which is then undone. */
ScuTileMap *try_stroke(ScuSession *session, const ScuStrokeOptions *options, const GArray *samples,
                       size_t batch);
