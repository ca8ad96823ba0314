/* Timing, and the table that every benchmark prints. */
#pragma once

#include "support/pictures.h"

double bench_now_ms(void);

/* The median time of some runs, after one that warms the caches. */
double bench_median_ms(void (*work)(void *context), void *context, int runs);
/* Sorts the samples. A share of 0.99 gives the 99th percentile. */
double bench_percentile(double *samples, size_t count, double share);

/* What the disk takes to write and sync a new file of that size. */
double bench_plain_write_ms(const char *folder, size_t size);

/* Starts a Markdown table, under a line that names the processor, threads and vector width. */
void bench_heading(const char *title);
/* One row: our time, the peer's, and how many times faster we are. */
void bench_row(const char *work, double our_ms, const char *peer, double peer_ms);

/* Goes into a new temporary folder, which also holds the user's data and is removed at exit. */
void bench_enter_scratch_folder(void);

/* Ends the program if there is an error. */
void bench_check(GError *error);
/* Runs a command, a printf format of JSON in which 'single quotes' will do, and gives its time. */
double bench_run(ScuSession *session, const char *command, ...) G_GNUC_PRINTF(2, 3);
