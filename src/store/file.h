/* An open native file, as it was when it was opened and with this program's own commits: what other
 * programs write never shows in it. It stays open for as long as any tile is backed by it.
 * Thread-safe. */
#pragma once

#include "store/log.h"
#include "store/rows.h"
#include "tile/backing.h"

typedef struct ScuFile ScuFile;

/* By its extension or its first bytes. */
bool scu_path_is_native(const char *path);
bool scu_path_has_native_extension(const char *path);

/* Checks the schema, and changes nothing. A log is used only if it belongs to the file. */
ScuFile *scu_file_open(const char *path, GError **error);
/* Whether a log belongs to the file with that storage and that path, which may be damaged. */
bool scu_file_owns_log(ScuStorage storage, const char *path, const ScuLog *log);
/* For judging a log: with it or without it, whichever file it belongs to. */
ScuFile *scu_file_open_unproven(const char *path, bool with_log, GError **error);
ScuFile *scu_file_ref(ScuFile *file);
void scu_file_unref(ScuFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuFile, scu_file_unref)

/* Whether it is still at its path, and no other program has changed it or its log. */
bool scu_file_is_intact(ScuFile *file);
bool scu_file_check_intact(ScuFile *file, GError **error);
/* Resolved. */
const char *scu_file_path(const ScuFile *file);
const char *scu_file_name(const ScuFile *file);
unsigned scu_file_permissions(const ScuFile *file);
uint64_t scu_file_size(const ScuFile *file);

/* The latest save that this program knows the file to hold. */
int scu_file_edition(const ScuFile *file);
void scu_file_set_edition(ScuFile *file, int edition);

/* The loan of a connection that reads. Nothing that might load a tile may be done during one. */
typedef struct {
    ScuFile *file;
    ScuRows *rows;
} ScuLoan;

ScuLoan scu_file_borrow(ScuFile *file);
/* Also ends any transaction. */
void scu_loan_end(ScuLoan *loan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuLoan, scu_loan_end)

/* Adds a sentence, once, if a log of another file was found beside it. Neither this nor the calls
 * for writing may run on two threads at once. */
void scu_file_add_notes(ScuFile *file, GPtrArray *notes);

/* Fails if another program is its writer. */
bool scu_file_check_unclaimed(ScuFile *file, GError **error);
/* Becomes the file's one writer, and gives the connection for that. */
ScuRows *scu_file_claim(ScuFile *file, GError **error);
/* Takes that connection back, and leaves the file without a log if it can. */
void scu_file_release(ScuFile *file, ScuRows *taken);

bool scu_file_has_log(const ScuFile *file);
/* Makes the file complete by itself and removes the log, with the writer's connection. It fails
 * with SCU_ERROR_BUSY while a reader is in the way. */
bool scu_file_merge_log(ScuFile *file, ScuRows *rows, GError **error);
/* For a file that has been replaced, once what is in its log is of no more use. */
void scu_file_discard_log(ScuFile *file);

ScuBacking *scu_file_new_backing(ScuFile *file, ScuBlob blob);
/* False unless the backing, which may be NULL, is a blob of this file. */
bool scu_file_holds(const ScuFile *file, const ScuBacking *backing, ScuBlob *blob);
/* Whether some backing is that blob. */
bool scu_file_blob_is_in_use(ScuFile *file, int64_t blob_id);
