/* Recorded pen input, named on a benchmark's command line. Both end the program on failure. */
#pragma once

#include <scumble/stroke.h>

/* Reads the options, and gives the path that follows them. */
const char *recording_from_arguments(int argc, char **argv, const GOptionEntry *entries);
/* A new array of ScuPenSample, up to a time and with the places scaled. */
GArray *recording_read(const char *path, double seconds, double scale);
/* The same of a pen that never lifts, and draws loops all over a square canvas at 200 Hz. */
GArray *recording_of_loops(int side, double seconds);
