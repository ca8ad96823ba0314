#include "base/folders.h"

#include "base/error.h"

#include <stdlib.h>

GStrv scu_folders_resolve(const char *const *folders, GError **error)
{
    g_autoptr(GStrvBuilder) resolved = g_strv_builder_new();
    for (; *folders; folders++) {
        g_autofree char *real = realpath(*folders, NULL);
        if (!real || !g_file_test(real, G_FILE_TEST_IS_DIR)) {
            g_autofree char *shown = g_filename_display_name(*folders);
            scu_set_error(error, SCU_ERROR_NOT_FOUND, "There is no folder \"%s\"", shown);
            return NULL;
        }
        g_strv_builder_add(resolved, real);
    }
    return g_strv_builder_end(resolved);
}

/* The real path of the file or of its nearest folder that exists; NULL if that cannot be told. */
static char *nearest_real_path(const char *path)
{
    g_autofree char *rest = g_strdup(path);
    for (;;) {
        char *real = realpath(rest, NULL);
        if (real)
            return real;
        /* A broken link, or a way back up from a missing folder, could lead anywhere. */
        size_t length = strlen(rest);
        while (length > 1 && rest[length - 1] == '/')
            rest[--length] = '\0';
        g_autofree char *name = g_path_get_basename(rest);
        g_autofree char *missing = rest;
        rest = g_path_get_dirname(missing);
        if (g_file_test(missing, G_FILE_TEST_IS_SYMLINK) || g_str_equal(name, "..") ||
            g_str_equal(rest, missing))
            return NULL;
    }
}

bool scu_folders_hold(const char *const *resolved, const char *path)
{
    g_autofree char *real = nearest_real_path(path);
    for (; real && *resolved; resolved++) {
        if (!g_str_has_prefix(real, *resolved))
            continue;
        char next = real[strlen(*resolved)];
        if (next == '/' || next == '\0' || g_str_equal(*resolved, "/"))
            return true;
    }
    return false;
}
