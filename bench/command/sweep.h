/* The two halves of bench-commands, and the rankings that they add to. */
#pragma once

#include <glib.h>

typedef struct {
    const char *pattern; /* of the commands to run, or NULL */
    gboolean prints_all;
    gboolean library_only; /* no busy core, and no command line */
    const char *sides;     /* of the canvases, rising, with commas between */
    int layers;
    const char *things; /* a pattern of what to multiply, or NULL */
    double count_scale;
} Options;

typedef enum { BY_COST, BY_AREA, BY_COUNT, BY_BUSY_CORE, BY_COMMAND_LINE, RANKINGS } Ranking;

/* `before` and `after` are the times, in ms, that the ratio compares. */
void rank(Ranking ranking, const char *name, double before, double after, double ratio);

void sweep_sizes(const Options *options);
void sweep_counts(const Options *options);
