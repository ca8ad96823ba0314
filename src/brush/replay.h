/* Makes the dabs of a stroke again, from its path, and paints nothing. Thread-safe. */
#pragma once

#include "brush/dynamics.h"
#include "brush/setup.h"

/* All is borrowed. */
typedef struct ScuDrawnStroke {
    const ScuStrokeOptions *options;
    const ScuPathSample *samples;
    size_t count;
    ScuApproach approach;
    /* For an eraser: the tiles that it changed, and what it left of opaque paint in their places.
     */
    bool erases;
    const ScuTileMap *erased, *kept;
} ScuDrawnStroke;

/* Whether its dabs depend on nothing but its path: it neither picks up paint nor leaves it wet. */
bool scu_stroke_setup_can_replay(const ScuStrokeSetup *setup);

bool scu_stroke_setup_erases(const ScuStrokeSetup *setup);
/* Fails with SCU_ERROR_LIVE_LAYER unless such a stroke can draw or erase a layer's lines. */
bool scu_stroke_check_draws_lines(const ScuStrokeOptions *options, const ScuLayer *layer,
                                  GError **error);

/* Plays it in the place of one copy, up to and including a sample. The lift counts as one more. */
bool scu_stroke_replay(const ScuDrawnStroke *stroke, const ScuStrokeSetup *setup,
                       ScuSymmetryCopy copy, size_t last_sample, ScuDabRecorder *recorder,
                       GError **error);
