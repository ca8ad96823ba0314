/* Guards the bytes of an open native file against other programs. A painting's tiles and history
 * stay in its file until they are needed, and `cp` or a sync client may overwrite that at any time.
 *
 * Invariants:
 * - Reads give the file as it was opened, with this guard's own writes and nobody else's.
 * - To that end a thread makes a private copy, a nameless file from which reads are then served.
 *   Until it is complete, a lease makes other programs wait before they write, and a lock keeps
 *   merges out. A large file that is only being read is not copied until somebody is waiting.
 * - The file is open for writing only during a merge, and is not written once it is another's.
 *
 * With no lease, the copy is made at once and may lose the race. With no room for it, reads go to
 * the file. Either way the rows' checksums still catch what another program has written.
 *
 * Reading is thread-safe and never waits for a write. The rest is for one thread at a time. */
#pragma once

#include "store/vfs.h"

typedef struct ScuGuard ScuGuard;

/* `path` is resolved, and `name` stands for it in messages. Until scu_guard_start(), no merge can
 * change the file or its log, so the two can be opened as a pair. */
ScuGuard *scu_guard_open(const char *path, const char *name, GError **error);
void scu_guard_start(ScuGuard *guard);
void scu_guard_close(ScuGuard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuGuard, scu_guard_close)

ScuStorage scu_guard_storage(ScuGuard *guard);
unsigned scu_guard_permissions(const ScuGuard *guard);

/* Whether the path still leads to this file, and no other program has changed its bytes. Its times,
 * permissions and number of links do not count. Thread-safe. */
bool scu_guard_is_intact(ScuGuard *guard);
bool scu_guard_check_intact(ScuGuard *guard, GError **error);
/* Whether reads may be giving another program's bytes. Thread-safe. */
bool scu_guard_has_failed(ScuGuard *guard);

bool scu_guard_check_unclaimed(const ScuGuard *guard, GError **error);
/* Becomes the file's one writer. */
bool scu_guard_claim(ScuGuard *guard, GError **error);
void scu_guard_release(ScuGuard *guard);

/* The storage takes writes only between these. It waits that long for readers to finish their
 * copies, and then fails with SCU_ERROR_BUSY. */
bool scu_guard_begin_merge(ScuGuard *guard, int patience_ms, GError **error);
void scu_guard_end_merge(ScuGuard *guard);
