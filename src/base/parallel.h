/* Loops over all cores. The caller works through the indices, and the pool's workers help if they
 * are free, so no body may wait for another to start. A loop started from inside another runs on
 * its caller's thread. */
#pragma once

#include <scumble/core.h>

enum { SCU_MAX_THREADS = 256 };

/* SCUMBLE_THREADS, or else the number of cores. */
int scu_thread_count(void);
/* 0 goes back to the default. */
void scu_set_thread_count(int count);

/* Inside a loop's body, a number below scu_thread_count() that no other thread of that loop has:
 * an index for per-worker scratch. */
int scu_worker(void);

/* Calls the body once for each index below `count`, in no fixed order. */
void scu_parallel_for(size_t count, void (*body)(void *context, size_t index), void *context);

/* The same for work that can fail or be cancelled. The first error ends the loop early. */
typedef bool (*ScuTask)(void *context, size_t index, GError **error);
bool scu_parallel_try(size_t count, ScuTask task, void *context, ScuProgress *progress,
                      GError **error);

/* For a body that runs long: lets a worker in a background loop help with urgent loops first. Call
 * it while holding no lock and no per-thread scratch. */
void scu_parallel_yield(void);
