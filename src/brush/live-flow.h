/* Letting paint flow while somebody watches and paints. Ticks that there is no time for are
 * dropped, so where the machine cannot keep up, the water slows and the pen does not. */
#pragma once

#include <scumble/painting.h>

typedef struct {
    int ticks;        /* that are due */
    bool saves;       /* autosave is to hear of them */
    double tick_cost; /* in seconds, of late: carry it from one step to the next */
    /* What the step found. */
    bool goes_on;   /* more steps will have something to do */
    bool has_shape; /* the stroke under way has snapped, and flow would end the offer to edit it */
} ScuFlowStep;

/* It may come during a stroke or a preview. */
bool scu_painting_step_flow(ScuPainting *painting, ScuFlowStep *step, GError **error);
