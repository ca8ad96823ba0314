/* Makes whatever a device or a script sends fit for the pen stage: finite, in range, and on a clock
 * that always moves on. No sample waits for a later one, so none of this adds lag. */
#pragma once

#include "brush/pen/pen.h"

/* Fill in the first two, and leave the rest 0. */
typedef struct {
    ScuPen *pen;
    bool live; /* see ScuStrokeOptions */

    bool begun;
    ScuPenSample last; /* as it was passed on */
    double heard_at;   /* when the last sample came, on the sender's clock */
    double interval;   /* between samples of late */
    double lead;       /* of our clock over the sender's */
    int ticks;         /* of rest since the last sample */
} ScuIntake;

void scu_intake_add(ScuIntake *intake, ScuPenSample sample);
/* Repeats the last sample on the ticks of a fixed clock, up to a little before that time. */
void scu_intake_rest(ScuIntake *intake, double time);
