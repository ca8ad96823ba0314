/* Where an export goes: a file that appears whole or not at all, or memory. One thread at a time
 * may use an output. */
#pragma once

#include <scumble/core.h>

typedef struct ScuOutput ScuOutput;

/* Leaves the path alone until the commit. A symbolic link is followed, and a file that is replaced
 * keeps its permissions. */
ScuOutput *scu_output_new_file(const char *path, GError **error);
ScuOutput *scu_output_new_memory(void);
/* Discards whatever was not committed. */
void scu_output_free(ScuOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuOutput, scu_output_free)

/* Adds to the end. Small writes are buffered. */
bool scu_output_write(ScuOutput *output, const void *bytes, size_t size, GError **error);
/* Writes anywhere, such as over a length that was not yet known. */
bool scu_output_write_at(ScuOutput *output, uint64_t offset, const void *bytes, size_t size,
                         GError **error);
/* Leaves room at the end, all of which must be written later. */
bool scu_output_skip(ScuOutput *output, uint64_t size, GError **error);
/* Reads back what was written, which must be there. */
bool scu_output_read_at(ScuOutput *output, uint64_t offset, void *bytes, size_t size,
                        GError **error);
uint64_t scu_output_size(const ScuOutput *output);
/* Empties it, to start again. */
bool scu_output_rewind(ScuOutput *output, GError **error);

/* Of a file: a temporary name, for a library or program that writes into it by itself. */
const char *scu_output_temporary_path(ScuOutput *output, GError **error);
/* Of a file: puts it on the disk, and then in the path's place. */
bool scu_output_commit(ScuOutput *output, GError **error);
/* Of memory: takes what was written. */
GBytes *scu_output_take_bytes(ScuOutput *output);

/* A whole file in one call. */
bool scu_file_write(const char *path, const void *bytes, size_t size, GError **error);
