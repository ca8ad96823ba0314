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

/* Points along one stroke from which it can be played on. Replays add them as they go, if the brush
 * allows. They are only a cache, and threads may share them. */
typedef struct ScuCheckpoints ScuCheckpoints;

ScuCheckpoints *scu_checkpoints_new(void);
ScuCheckpoints *scu_checkpoints_ref(ScuCheckpoints *checkpoints);
void scu_checkpoints_unref(ScuCheckpoints *checkpoints);

typedef struct {
    size_t last_sample; /* the lift counts as one more */
    /* With these, it may leave out dabs that lie within pixels that are not wanted. */
    ScuCheckpoints *checkpoints;
    bool (*wants)(ScuDabRecorder *recorder, ScuRect pixels);
} ScuReplayPart;

/* Plays a part of it in the place of one copy. */
bool scu_stroke_replay(const ScuDrawnStroke *stroke, const ScuStrokeSetup *setup,
                       ScuSymmetryCopy copy, const ScuReplayPart *part, ScuDabRecorder *recorder,
                       GError **error);
