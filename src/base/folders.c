#include "base/folders.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

char *scu_path_resolve(const char *path)
{
    char *real = realpath(path, NULL);
    if (real || errno != ENOENT || !*path || g_str_has_suffix(path, "/"))
        return real;
    /* The file is not there yet, or a link leads to where it is to be. A loop would be ELOOP. */
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    if (!real_folder)
        return NULL;
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *link = g_file_read_link(path, NULL);
    if (!link)
        return g_build_filename(real_folder, name, NULL);
    g_autofree char *target =
        g_build_filename(g_path_is_absolute(link) ? "/" : real_folder, link, NULL);
    return scu_path_resolve(target);
}

char *scu_path_with_ending(const char *path, size_t stem_length, const char *ending)
{
    enum { HASH_LENGTH = 9 };
    g_autofree char *folder = g_path_get_dirname(path);
    long longest = pathconf(folder, _PC_NAME_MAX);
    long room = (longest > 0 ? MIN(longest, NAME_MAX) : NAME_MAX) - (long)strlen(ending);
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    if (path + stem_length - name <= room)
        return g_strdup_printf("%.*s%s", (int)stem_length, path, ending);
    const char *cut = g_utf8_find_prev_char(name, name + MAX(room - HASH_LENGTH, 0) + 1);
    return g_strdup_printf("%.*s~%08x%s", (int)((cut ? cut : name) - path), path, g_str_hash(name),
                           ending);
}

char *scu_path_dated(const char *path, const char *label, const char *more_ending)
{
    enum { LONGEST_EXTENSION = 16 };
    const char *extension = strrchr(path, '.');
    if (!extension || strchr(extension, '/') || strlen(extension) > LONGEST_EXTENSION)
        extension = strchr(path, '\0');
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F %H%M");
    for (int number = 1;; number++) {
        g_autofree char *count = number > 1 ? g_strdup_printf(" %d", number) : g_strdup("");
        g_autofree char *ending =
            g_strdup_printf(" (%s %s%s)%s%s", label, date, count, extension, more_ending);
        char *dated = scu_path_with_ending(path, extension - path, ending);
        if (!g_file_test(dated, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return dated;
        g_free(dated);
    }
}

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
