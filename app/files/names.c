#include "files/names.h"

#include <string.h>

/* In bytes, with room under the usual limit of 255 for a number and two extensions. */
enum { LONGEST_TITLE = 200 };

char *studio_data_folder(const char *name)
{
    return g_build_filename(g_get_user_data_dir(), "scumble", name, NULL);
}

char *studio_file_title(const char *path)
{
    char *name = g_filename_display_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

char *studio_path_for_title(const char *folder, const char *title, const char *extension)
{
    g_autofree char *name = g_strndup(title, LONGEST_TITLE);
    const char *end = NULL;
    g_utf8_validate(name, -1, &end);
    name[end - name] = '\0';
    g_strdelimit(name, "/", '-');
    if (name[0] == '.')
        name[0] = '_';
    return g_strconcat(folder, G_DIR_SEPARATOR_S, name, extension, NULL);
}

char *studio_unused_path(const char *folder, const char *title, const char *extension)
{
    g_mkdir_with_parents(folder, 0700);
    char *path = studio_path_for_title(folder, title, extension);
    for (int number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_autofree char *ending = g_strdup_printf(" %d%s", number, extension);
        g_free(path);
        path = studio_path_for_title(folder, title, ending);
    }
    return path;
}

bool studio_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

bool studio_has_one_of(const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path, '.');
    for (; dot && *extensions; extensions++) {
        if (g_ascii_strcasecmp(dot + 1, *extensions) == 0)
            return true;
    }
    return false;
}
