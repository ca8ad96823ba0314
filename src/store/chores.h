/* What a writer does between saves, a slice at a time: the overview, the time-lapse, and keeping
 * the history within its budget. A crash may leave any of it undone, and the next writer does it.
 */
#pragma once

#include "store/writer.h"

typedef enum {
    SCU_CHORES_NEEDED,  /* frames are made only of steps that are about to be forgotten */
    SCU_CHORES_ALL,     /* and of every step */
    SCU_CHORES_CLOSING, /* like the first, and the least litter is worth clearing */
} ScuChores;

/* False once there is nothing more that can be done before the next save. */
bool scu_writer_do_chore(ScuWriter *writer, ScuHistory *history, ScuChores chores);
