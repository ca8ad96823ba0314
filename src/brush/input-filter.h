/* Makes whatever a device or a script sends fit for the pen stage: finite, in range, and on a clock
 * that always moves on. No sample waits for a later one, so none of this adds lag. */
#pragma once

#include "brush/pen/pen.h"

/* How the pen moved before it landed. Nothing is known if `seconds` is 0. */
typedef struct {
    double speed;   /* at the end, in pixels a second */
    double seconds; /* for which it had been moving */
} ScuApproach;

/* Fill in the first two, and leave the rest 0. */
typedef struct {
    ScuPen *pen;
    bool live; /* see ScuStrokeOptions */

    ScuApproach approach;
    bool begun;
    ScuPenSample last; /* as it was passed on */
    double heard_at;   /* when the last sample came, on the sender's clock */
    double interval;   /* between samples of late */
    double lead;       /* of our clock over the sender's */
    int ticks;         /* of rest since the last sample */
} ScuInputFilter;

/* Of no effect after the first sample. */
void scu_input_approach(ScuInputFilter *input, const ScuPenSample *samples, size_t count);
void scu_input_add(ScuInputFilter *input, ScuPenSample sample);
/* Repeats the last sample on the ticks of a fixed clock, up to a little before that time. */
void scu_input_rest(ScuInputFilter *input, double time);
