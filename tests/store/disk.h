/* A disk under the store that can fail, stall, and show what a power cut would leave. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* It is used from now until this goes out of scope. */
typedef int Disk;
Disk disk_attach(void);
void disk_detach(const Disk *attached);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Disk, disk_detach)

/* An operation is a write, a truncation or a sync. After `spared` more, the next `count` fail as on
 * a full disk. */
void disk_fail(int spared, int count);
/* Since the last call of that. */
int disk_failures(void);
uint64_t disk_bytes_written(void);

/* While it stalls, no operation returns. */
void disk_stall(bool stalls);
bool disk_is_stalling(void);

/* Is called before each operation, one call at a time. */
void disk_watch(void (*watcher)(void *context), void *context);
/* For a watcher: a file as it was last synced, with about that share of the later operations as
 * well. NULL if there is no such file. */
GBytes *disk_after_power_cut(const char *path, double share, GRand *rand);
