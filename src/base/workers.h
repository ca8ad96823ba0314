/* The process's one pool of worker threads, which help whichever thread is running a loop. */
#pragma once

#include <scumble/core.h>

/* Runs the loop on this thread, helped by those of the workers numbered from 1 to `threads` - 1
 * that get to it in time. */
void scu_workers_run(int threads, size_t count, void (*body)(void *context, size_t index),
                     void *context);

/* Whether this thread is inside a body that scu_workers_run() called. */
bool scu_workers_in_loop(void);
