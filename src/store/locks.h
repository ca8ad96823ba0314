/* The advisory locks by which programs share a native file. All but the merge's are taken on a
 * descriptor for reading, since one for writing would rule out a lease.
 *
 * Readers and merges use the bytes that SQLite's own locks do, so an SQL tool never sees half of a
 * merge either. */
#pragma once

#include <scumble/core.h>

/* Keeps merges out. False while one is under way. */
bool scu_lock_reading(int fd);
void scu_unlock_reading(int fd);
bool scu_has_other_readers(int fd);
/* Tells readers that they are in the way. */
void scu_ask_to_merge(int fd, bool asks);
bool scu_is_asked_to_merge(int fd);
/* False while anybody is reading. It ends when the descriptor is closed. */
bool scu_lock_merging(int fd_for_writing);

/* There is one writer at a time, and no SQL tool changes the file or its log meanwhile. */
bool scu_lock_writing(int fd, const char *name, GError **error);
void scu_unlock_writing(int fd);
bool scu_check_no_other_writer(int fd, const char *name, GError **error);
