#include "io/output.h"

#include "base/error.h"
#include "base/files.h"
#include "base/folders.h"
#include "io/write-behind.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 18 };

struct ScuOutput {
    char *path;      /* as it was given, for messages; NULL for memory */
    char *target;    /* with its links followed */
    char *temporary; /* NULL while it has no name, when not even a crash can leave it behind */
    int file;
    uint64_t flushed; /* how much precedes the buffer */
    ScuWriteBehind behind;
    GString *buffer; /* unlike a GByteArray, it may pass 4 GiB */
};

static bool fail_with_errno(const ScuOutput *output, GError **error)
{
    return scu_fail(error, SCU_ERROR_IO, "Could not write \"%s\": %s", output->path,
                    g_strerror(errno));
}

static char *temporary_name(const ScuOutput *output)
{
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *unique = g_uuid_string_random();
    return g_strconcat(folder, "/.scumble-", unique, NULL);
}

static bool open_temporary(ScuOutput *output)
{
    g_autofree char *folder = g_path_get_dirname(output->target);
    output->file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (output->file >= 0)
        return true;
    /* Memory cards and network shares have no nameless files. */
    g_autofree char *name = temporary_name(output);
    output->file = open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    if (output->file >= 0)
        output->temporary = g_steal_pointer(&name);
    return output->file >= 0;
}

ScuOutput *scu_output_new_memory(void)
{
    ScuOutput *output = g_new(ScuOutput, 1);
    *output = (ScuOutput){.file = -1, .buffer = g_string_new(NULL)};
    return output;
}

ScuOutput *scu_output_new_file(const char *path, GError **error)
{
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    output->path = g_filename_display_name(path);
    output->target = scu_path_resolve(path);
    if (!output->target) {
        fail_with_errno(output, error);
        return NULL;
    }
    struct stat old;
    bool replaces = lstat(output->target, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) {
        scu_set_error(error, SCU_ERROR_IO, "Could not write \"%s\": %s", output->path,
                      S_ISDIR(old.st_mode) ? _("it is a folder") : _("it is not an ordinary file"));
        return NULL;
    }
    /* Renaming would replace even a file that its owner has protected. */
    if ((replaces && access(output->target, W_OK) != 0) || !open_temporary(output)) {
        fail_with_errno(output, error);
        return NULL;
    }
    if (replaces)
        fchmod(output->file, old.st_mode & 0777);
    return g_steal_pointer(&output);
}

void scu_output_free(ScuOutput *output)
{
    if (!output)
        return;
    if (output->temporary)
        unlink(output->temporary);
    if (output->file >= 0)
        close(output->file);
    if (output->buffer)
        g_string_free(output->buffer, true);
    scu_write_behind_clear(&output->behind);
    g_free(output->path);
    g_free(output->target);
    g_free(output->temporary);
    g_free(output);
}

static bool write_to_file(ScuOutput *output, uint64_t offset, const char *bytes, size_t size,
                          GError **error)
{
    while (size > 0) {
        ssize_t count = pwrite(output->file, bytes, size, (off_t)offset);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return fail_with_errno(output, error);
        scu_write_behind_note(&output->behind, output->file, (int64_t)offset, count);
        bytes += count;
        offset += count;
        size -= count;
    }
    output->flushed = MAX(output->flushed, offset);
    return true;
}

static bool flush(ScuOutput *output, GError **error)
{
    if (!write_to_file(output, output->flushed, output->buffer->str, output->buffer->len, error))
        return false;
    g_string_truncate(output->buffer, 0);
    return true;
}

bool scu_output_write(ScuOutput *output, const void *bytes, size_t size, GError **error)
{
    if (output->path && output->buffer->len + size > BUFFER_SIZE)
        return scu_output_write_at(output, scu_output_size(output), bytes, size, error);
    g_string_append_len(output->buffer, bytes, (gssize)size);
    return true;
}

bool scu_output_write_at(ScuOutput *output, uint64_t offset, const void *bytes, size_t size,
                         GError **error)
{
    if (output->path)
        return flush(output, error) && write_to_file(output, offset, bytes, size, error);
    g_assert(offset <= output->buffer->len);
    g_string_overwrite_len(output->buffer, offset, bytes, (gssize)size);
    return true;
}

bool scu_output_skip(ScuOutput *output, uint64_t size, GError **error)
{
    if (!output->path) {
        g_string_set_size(output->buffer, output->buffer->len + size);
        return true;
    }
    if (!flush(output, error))
        return false;
    output->flushed += size;
    return true;
}

bool scu_output_read_at(ScuOutput *output, uint64_t offset, void *bytes, size_t size,
                        GError **error)
{
    g_assert(offset + size <= scu_output_size(output));
    if (!output->path) {
        memcpy(bytes, output->buffer->str + offset, size);
        return true;
    }
    return flush(output, error) &&
           (pread(output->file, bytes, size, (off_t)offset) == (ssize_t)size ||
            fail_with_errno(output, error));
}

uint64_t scu_output_size(const ScuOutput *output)
{
    return output->flushed + output->buffer->len;
}

bool scu_output_rewind(ScuOutput *output, GError **error)
{
    g_string_truncate(output->buffer, 0);
    output->flushed = 0;
    scu_write_behind_clear(&output->behind);
    return !output->path || ftruncate(output->file, 0) == 0 || fail_with_errno(output, error);
}

const char *scu_output_temporary_path(ScuOutput *output, GError **error)
{
    if (output->temporary)
        return output->temporary;
    g_autofree char *name = temporary_name(output);
    g_autofree char *open_file = g_strdup_printf("/proc/self/fd/%d", output->file);
    if (linkat(AT_FDCWD, open_file, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0) {
        fail_with_errno(output, error);
        return NULL;
    }
    output->temporary = g_steal_pointer(&name);
    return output->temporary;
}

bool scu_output_commit(ScuOutput *output, GError **error)
{
    if (!flush(output, error))
        return false;
    if (fsync(output->file) != 0)
        return fail_with_errno(output, error);
    if (!scu_output_temporary_path(output, error))
        return false;
    if (rename(output->temporary, output->target) != 0)
        return fail_with_errno(output, error);
    g_clear_pointer(&output->temporary, g_free);

    /* The file is in place by now, so a folder that cannot be synced is no failure. */
    scu_path_sync_folder(output->target);
    return true;
}

GBytes *scu_output_take_bytes(ScuOutput *output)
{
    return g_string_free_to_bytes(g_steal_pointer(&output->buffer));
}

bool scu_file_write(const char *path, const void *bytes, size_t size, GError **error)
{
    g_autoptr(ScuOutput) output = scu_output_new_file(path, error);
    return output && scu_output_write(output, bytes, size, error) &&
           scu_output_commit(output, error);
}
