/* Verifying a native file, and rescuing what is left of a damaged one. Neither changes it. */
#pragma once

#include "store/file.h"

typedef struct {
    int layers, steps, frames;
    int64_t tiles; /* each counted once, however many layers and steps share it */
} ScuContents;

/* Reads all that the file holds, and fails at the first flaw. */
bool scu_file_check(ScuFile *file, ScuContents *contents, ScuProgress *progress, GError **error);

/* Writes all that is readable as a new file, and adds a sentence to `losses` for all that is not.
 * Given a `log_path`, it applies that log, whichever file it belongs to. */
bool scu_file_salvage(const char *path, const char *log_path, const char *rescued_path,
                      GPtrArray *losses, ScuProgress *progress, GError **error);
