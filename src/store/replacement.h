/* A new native file, which takes a path atomically or not at all. */
#pragma once

#include "base/files.h"

typedef struct ScuReplacement ScuReplacement;

/* Fails if the file that is there has a writer, or is not the `expected` one. That is all zero to
 * replace no file, and NULL to replace any. */
ScuReplacement *scu_replacement_new(const char *path, const ScuFileStatus *expected,
                                    GError **error);
/* Discards it, unless it was committed. */
void scu_replacement_free(ScuReplacement *replacement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuReplacement, scu_replacement_free)

/* Of the empty file that is to be filled. */
const char *scu_replacement_path(const ScuReplacement *replacement);
/* Fails if another program has put or changed a file at the path meanwhile. The old file's log goes
 * with it, and one of another file is set aside, with a note. */
bool scu_replacement_commit(ScuReplacement *replacement, GPtrArray *notes, GError **error);
