/* The end of a fine line, from where its paint has got to on to where the pen is expected next.
 * It hides the delay of the screen, and is only ever drawn over the picture. */
#pragma once

#include "interact/core/editor.h"
#include "interact/core/overlay.h"

#include <scumble/stroke.h>

enum { SCU_TIP_SAMPLES = 32, SCU_TIP_PREDICTIONS = 8 };

/* All zero, it never shows. */
typedef struct {
    ScuColor color;
    double width; /* in widget pixels, at full pressure */
    double delay; /* by which the stabiliser keeps the paint behind the pen, in seconds */
    ScuPenSample samples[SCU_TIP_SAMPLES]; /* those within that delay */
    ScuPoint predictions[SCU_TIP_PREDICTIONS];
    int sample_count, prediction_count;
} ScuPredictedTip;

/* A stroke that a plain line cannot stand for, such as a broad one or an eraser's, gets none. */
void scu_predicted_tip_begin(ScuPredictedTip *tip, ScuEditor *editor,
                             const ScuStrokeOptions *options);
/* The pen has really come here, which ends the predictions so far. */
void scu_predicted_tip_follow(ScuPredictedTip *tip, const ScuPenSample *sample);
void scu_predicted_tip_extend(ScuPredictedTip *tip, ScuPoint to);
void scu_predicted_tip_draw(const ScuPredictedTip *tip, ScuOverlay *overlay);
