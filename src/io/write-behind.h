/* Keeps the disk busy while a large file is being written, so that little is left for its sync.
 * What has reached the disk then leaves the system's cache: it would push all else out, and fresh
 * pages cost the kernel several times as much as used ones. */
#pragma once

#include <scumble/core.h>

/* All zero is one for a new file. */
typedef struct {
    GQueue ranges; /* those that are still cached, oldest first */
    int64_t cached, unsent;
} ScuWriteBehind;

/* After each write. It never waits for the disk. */
void scu_write_behind_note(ScuWriteBehind *behind, int fd, int64_t offset, size_t size);
void scu_write_behind_clear(ScuWriteBehind *behind);
