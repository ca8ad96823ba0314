/* Who has a native file open, and its side files.
 *
 * Readers share a lock on one byte and the writer holds another, both far beyond any data. They
 * belong to a descriptor, not to the process, so they work between the paintings of one program and
 * end with a crash. */
#pragma once

#include <scumble/core.h>

/* These two give a descriptor, which holds the lock until it is ended, or -1. */
int scu_lock_as_reader(const char *path, const char *name, GError **error);
int scu_lock_as_writer(const char *path, const char *name, GError **error);

/* Closes one, or does nothing with -1. */
void scu_lock_end(int lock);

bool scu_lock_has_other_readers(int reader);

/* A process loses SQLite's own locks whenever it closes any descriptor of the file, and then an SQL
 * tool could take itself for the last user and remove the log. The writer's guard prevents that. */
void scu_lock_guard_log(int writer, bool guarded);

/* Whether there are commits beside the file that may not yet be in it. */
bool scu_log_has_content(const char *path);
void scu_log_remove(const char *path);
/* For a file that is about to be replaced: its log would corrupt its successor, but until then it
 * must stay whole. The log of one that is gone or beyond reading is just removed. */
bool scu_log_merge_and_remove(const char *path, const char *name, GError **error);
/* Removes the empty side files that a reader leaves, if nobody has the file open. */
void scu_log_remove_if_unused(const char *path);
