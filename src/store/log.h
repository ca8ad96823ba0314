/* The write-ahead log beside a native file, in SQLite's format.
 *
 * Invariants:
 * - A log starts with the header page as the file had it then, and every commit adds a version of
 *   that page. So it belongs to a file if, and only if, it holds that file's header page, however
 *   far a merge had come.
 * - A log that does not belong is never read and never deleted.
 * - What is committed in a log is never written over. A merge deletes the log, and the next commit
 *   makes a new one, so a reader that has it open needs no lock and no copy.
 *
 * Reading the storage is thread-safe. The rest is for one thread at a time. */
#pragma once

#include "store/vfs.h"

typedef struct ScuLog ScuLog;

/* Where the log of the file at a resolved path is. */
char *scu_log_path(const char *file_path);

/* Whatever is there now, or nothing. It reads as empty until it is accepted. */
ScuLog *scu_log_open(const char *path, GError **error);
void scu_log_close(ScuLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuLog, scu_log_close)

bool scu_log_belongs_to(const ScuLog *log, ScuStorage file);
void scu_log_accept(ScuLog *log);
ScuStorage scu_log_storage(ScuLog *log);
bool scu_log_has_pages(const ScuLog *log);
/* Adds a sentence that tells of a foreign log and where it is now, once. */
void scu_log_add_note(ScuLog *log, GPtrArray *notes);

/* Visits in order the pages of its whole commits, accepted or not, until the visitor says false. */
typedef bool (*ScuLogVisitor)(void *context, uint32_t number, const uint8_t *page);
void scu_log_each_page(const ScuLog *log, ScuLogVisitor visit, void *context);

/* Whether no other program has made, extended or removed it since it was opened or released. */
bool scu_log_is_current(const ScuLog *log);
/* Gives a foreign log a name of its own beside the file. */
bool scu_log_set_aside(ScuLog *log, const char *file_path, GError **error);
/* For the file's writer, while nobody reads. A foreign log is set aside. */
bool scu_log_claim(ScuLog *log, const char *file_path, unsigned permissions, GError **error);
void scu_log_release(ScuLog *log);
/* Removes an accepted log from its folder. It can still be read. */
void scu_log_unlink(ScuLog *log);
