#include "exchange/export-record.h"

#include "base/files.h"

static char *record_path(const char *path)
{
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
    return g_build_filename(g_get_user_cache_dir(), "scumble", "exports", name, NULL);
}

/* NULL if there is no such file. */
static char *record_text(const char *path, const char *origin)
{
    ScuFileStatus status;
    if (!scu_path_status(path, &status))
        return NULL;
    return g_strdup_printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s", (gint64)status.size,
                           (gint64)status.modified, origin);
}

void scu_export_record(const char *path, const char *origin)
{
    g_autofree char *record = record_path(path);
    g_autofree char *folder = g_path_get_dirname(record);
    g_autofree char *text = record_text(path, origin);
    if (text && g_mkdir_with_parents(folder, 0700) == 0)
        g_file_set_contents_full(record, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

bool scu_export_is_from(const char *path, const char *origin)
{
    g_autofree char *record = record_path(path);
    g_autofree char *expected = record_text(path, origin);
    g_autofree char *found = NULL;
    return g_file_get_contents(record, &found, NULL, NULL) && g_strcmp0(found, expected) == 0;
}
