/* Steadies one mark: the brush is pulled on a string behind the pen, and then smoothed. Pressure
 * and tilt trail with it, so that each part of the line gets those that it was drawn with. */
#pragma once

#include "brush/pen/samples.h"

typedef struct {
    double string; /* its length on the canvas */
    double lag;    /* each smoothing stage's time constant, in seconds */

    size_t trailing;        /* the oldest drawn sample that is still within the string's reach */
    ScuPenSample pulled;    /* the string's end */
    ScuPenSample stages[2]; /* two in a row, so that a corner rounds off at both its ends */
} ScuStabilizer;

/* `smoothing` runs from 0 to 1. */
ScuStabilizer scu_stabilizer_start(double smoothing, double string);

/* Both arrays are of ScuPenSample. Call it for each sample that is added to `drawn`. */
void scu_stabilizer_follow(ScuStabilizer *stabilizer, const GArray *drawn, GArray *steady);
/* Brings `steady` to exactly where `drawn` ends, which takes some time beyond its last. */
void scu_stabilizer_catch_up(ScuStabilizer *stabilizer, const GArray *drawn, GArray *steady);
