/* An open native file: its locks, its readers, and the tiles that lean on it. It stays open for as
 * long as any of those tiles lives. Thread-safe. */
#pragma once

#include "store/rows.h"
#include "tile/backing.h"

typedef struct ScuFile ScuFile;

/* By its extension or its first bytes. */
bool scu_path_is_native(const char *path);
bool scu_path_has_native_extension(const char *path);

/* Checks the schema, and changes nothing. */
ScuFile *scu_file_open(const char *path, GError **error);
ScuFile *scu_file_ref(ScuFile *file);
void scu_file_unref(ScuFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuFile, scu_file_unref)

/* Whether the path leads to this very file, and by the name that it was opened under. */
bool scu_file_is_at(const ScuFile *file, const char *path);
const char *scu_file_name(const ScuFile *file);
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

/* Becomes the file's one writer, and gives the connection for that. */
ScuRows *scu_file_claim(ScuFile *file, GError **error);
/* Takes that connection back, and leaves the file without side files if it can. */
void scu_file_release(ScuFile *file, ScuRows *taken);
/* Whether it is open anywhere else, where tiles may lean on blobs that are of no more use here. */
bool scu_file_has_other_readers(const ScuFile *file);

ScuBacking *scu_file_new_backing(ScuFile *file, ScuBlob blob);
/* False unless the backing, which may be NULL, is a blob of this file. */
bool scu_file_holds(const ScuFile *file, const ScuBacking *backing, ScuBlob *blob);
/* Whether some backing is that blob. */
bool scu_file_is_leaned_on(ScuFile *file, int64_t blob_id);
