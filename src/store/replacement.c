#include "store/replacement.h"

#include "base/error.h"
#include "base/files.h"
#include "base/folders.h"
#include "io/output.h"
#include "store/file.h"
#include "store/guard.h"
#include "store/locks.h"
#include "store/log.h"

#include <glib/gstdio.h>

struct ScuReplacement {
    ScuOutput *output;
    const char *temporary;
    char *path; /* resolved */
    char *name;
    ScuFileStatus old; /* zeros if there was none */
    int lock;          /* a descriptor of the old file, as its writer */
};

/* A crash in the middle of a first save leaves its temporary file behind, hidden and large. */
static void remove_abandoned_files(const char *temporary)
{
    enum { UUID_LENGTH = 36, ABANDONED_AFTER_SECONDS = 3600 };
    g_autofree char *folder_path = g_path_get_dirname(temporary);
    g_autofree char *prefix = g_path_get_basename(temporary);
    prefix[strlen(prefix) - UUID_LENGTH] = '\0';
    g_autoptr(GDir) folder = g_dir_open(folder_path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_str_has_prefix(name, prefix) || !g_uuid_string_is_valid(name + strlen(prefix)))
            continue;
        g_autofree char *path = g_build_filename(folder_path, name, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) == 0 && time(NULL) - status.st_mtime > ABANDONED_AFTER_SECONDS &&
            scu_path_is_native(path))
            g_unlink(path);
    }
}

static bool check_unchanged(const ScuReplacement *replacement, const ScuFileStatus *expected,
                            GError **error)
{
    ScuFileStatus found;
    if (scu_path_status(replacement->path, &found) && !scu_is_unchanged_file(&found, expected))
        return scu_fail(error, SCU_ERROR_BUSY, "Another program is saving \"%s\" too",
                        replacement->name);
    return true;
}

ScuReplacement *scu_replacement_new(const char *path, const ScuFileStatus *expected, GError **error)
{
    g_autoptr(ScuReplacement) replacement = g_new(ScuReplacement, 1);
    char *resolved = scu_path_resolve(path);
    *replacement = (ScuReplacement){.path = resolved ? resolved : g_strdup(path),
                                    .name = g_filename_display_name(path),
                                    .lock = -1};
    replacement->output = scu_output_new_file(replacement->path, error);
    if (!replacement->output)
        return NULL;
    if (scu_path_status(replacement->path, &replacement->old))
        replacement->lock = scu_fd_open(replacement->path, false);
    if (expected && !check_unchanged(replacement, expected, error))
        return NULL;
    if (replacement->lock >= 0 && !scu_lock_writing(replacement->lock, replacement->name, error))
        return NULL;
    replacement->temporary = scu_output_temporary_path(replacement->output, error);
    if (!replacement->temporary)
        return NULL;
    remove_abandoned_files(replacement->temporary);
    return g_steal_pointer(&replacement);
}

void scu_replacement_free(ScuReplacement *replacement)
{
    scu_output_free(replacement->output);
    scu_fd_close(&replacement->lock);
    g_free(replacement->path);
    g_free(replacement->name);
    g_free(replacement);
}

const char *scu_replacement_path(const ScuReplacement *replacement)
{
    return replacement->temporary;
}

static bool old_file_owns(const ScuReplacement *replacement, const ScuLog *log)
{
    g_autoptr(ScuGuard) guard = scu_guard_open(replacement->path, replacement->name, NULL);
    return guard && scu_file_owns_log(scu_guard_storage(guard), replacement->path, log);
}

bool scu_replacement_commit(ScuReplacement *replacement, GPtrArray *notes, GError **error)
{
    if (!check_unchanged(replacement, &replacement->old, error))
        return false;
    g_autofree char *log_path = scu_log_path(replacement->path);
    g_autoptr(ScuLog) log = scu_log_open(log_path, error);
    if (!log)
        return false;
    /* The old file needs its log to the last. Any other is out of the way before the new one comes.
     */
    if (scu_log_has_pages(log) && old_file_owns(replacement, log))
        scu_log_accept(log);
    else if (!scu_log_set_aside(log, replacement->path, error))
        return false;
    scu_log_add_note(log, notes);
    if (!scu_output_commit(replacement->output, error))
        return false;
    scu_log_unlink(log);
    return true;
}
