/* What a writer does between saves, a slice at a time: the overview, the time-lapse, and keeping
 * the history within its budget. A crash may leave any of it undone, and the next writer does it.
 */
#pragma once

#include "store/writer.h"

typedef enum {
    SCU_MAINTAIN_NEEDED,  /* frames are made only of steps that are about to be forgotten */
    SCU_MAINTAIN_ALL,     /* and of every step */
    SCU_MAINTAIN_CLOSING, /* as much as takes a moment, and the least garbage is worth clearing */
} ScuMaintenance;

/* False once there is nothing more that can be done before the next save. */
bool scu_writer_maintain(ScuWriter *writer, ScuHistory *history, ScuMaintenance maintenance);
/* Does at once all that it takes to bring the history and the time-lapse within their budgets. */
void scu_writer_meet_budgets(ScuWriter *writer, ScuHistory *history);
