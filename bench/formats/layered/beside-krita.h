/* Times whole processes: our command line, and Krita's `--export` less Krita's start-up. */
#pragma once

#include "support/measure.h"

typedef struct {
    char *folder;
    int side;
    bool has_krita;
    double krita_start_ms;
} Arena;

/* Makes a folder with "dense.psd" in it, a dense painting of 8 or 16 bits, and times Krita's
 * start-up. The arguments are the benchmark's own: [--no-krita] [SIDE [LAYERS]], which are 4096 and
 * 16 by default. */
Arena *arena_new(const char *title, int depth, int count, char **arguments);
/* Removes the folder. */
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Files are named within the folder, and times are in milliseconds. */

/* The median of three runs of `scumble VERB FROM TO`. Each writes a new file, as Krita's does. */
double arena_scumble(const Arena *arena, const char *verb, const char *from, const char *to);
/* One run, as they are long. NAN without Krita. */
double arena_krita(const Arena *arena, const char *from, const char *to);
/* In megabytes. */
double arena_size(const Arena *arena, const char *name);

/* A row beside Krita, with the size of the file that it wrote unless that is NULL. */
void arena_row(const Arena *arena, const char *work, double our_ms, const char *krita_file,
               double krita_ms);
/* A row beside writing and syncing a plain file of the same size as ours. */
void arena_disk_row(const Arena *arena, const char *our_file, double our_ms);
