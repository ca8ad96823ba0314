/* One timed run of a command, for both halves of bench-commands. */
#pragma once

#include "support/measure.h"

typedef struct {
    double library; /* the call alone, in ms; NAN if it failed */
    double frame;   /* then a whole 1920 x 1080 frame of the fitted canvas */
} Times;

/* In a command, @0.5 stands for half of `size`, $ for `serial`, which keeps the names of one run
 * from the next, and * for the ids of all top-level layers, if there is a session. */
char *trial_expand(const char *command, ScuSession *session, int size, int serial);
int trial_next_serial(void);

ScuSession *trial_session(const ScuDocument *document);
/* The best of a few runs, or of one if it is long. Each has a new session on the document, and
 * first gives the set-up commands, which end with NULL. */
Times trial_run(const ScuDocument *document, const char *const *setup, const char *command,
                int size);

/* Its "op", and for `export` the extension. */
char *trial_name(const char *command);
/* Whether the pattern, a regular expression or NULL, matches the start of the text. */
bool trial_is_chosen(const char *pattern, const char *text);
/* Times under a millisecond count as one, since nobody waits for them. */
double trial_ratio(double ms, double other_ms);
