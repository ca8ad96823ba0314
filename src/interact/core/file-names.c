#include "interact/core/file-names.h"

#include "base/files.h"
#include "interact/core/messages.h"
#include "store/log.h"

#include <errno.h>
#include <glib/gstdio.h>

/* In bytes, with room under the usual limit of 255 for a number and two extensions. */
enum { LONGEST_TITLE = 200 };

char *scu_data_folder(const char *name)
{
    return g_build_filename(g_get_user_data_dir(), "scumble", name, NULL);
}

char *scu_path_for_title(const char *folder, const char *title, const char *extension)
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

bool scu_path_is_taken(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

char *scu_unused_path(const char *folder, const char *title, const char *extension)
{
    g_mkdir_with_parents(folder, 0700);
    char *path = scu_path_for_title(folder, title, extension);
    for (int number = 2; scu_path_is_taken(path); number++) {
        g_autofree char *ending = g_strdup_printf(" %d%s", number, extension);
        g_free(path);
        path = scu_path_for_title(folder, title, ending);
    }
    return path;
}

static void add_files(GPtrArray *files, const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(files, g_strdup(path));
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        add_files(files, inner);
    }
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **scu_files_under(const char *path)
{
    GPtrArray *files = g_ptr_array_new();
    add_files(files, path);
    g_ptr_array_sort(files, compare_paths);
    g_ptr_array_add(files, NULL);
    return (char **)g_ptr_array_free(files, false);
}

bool scu_rename_with_log(const char *path, const char *new_path)
{
    g_autofree char *log = scu_log_path(path), *new_log = scu_log_path(new_path);
    return g_rename(path, new_path) == 0 && (g_rename(log, new_log) == 0 || errno == ENOENT);
}

bool scu_paths_are_one_file(const char *a, const char *b)
{
    ScuFileStatus first, second;
    return a && b && scu_path_status(a, &first) && scu_path_status(b, &second) &&
           scu_is_same_file(&first, &second);
}

bool scu_has_extension(const char *path, const char *extension)
{
    return g_ascii_strcasecmp(scu_file_extension(path), extension) == 0;
}

bool scu_has_one_of(const char *path, const char *const *extensions)
{
    const char *dot = scu_file_extension(path);
    for (; *dot && *extensions; extensions++) {
        if (g_ascii_strcasecmp(dot + 1, *extensions) == 0)
            return true;
    }
    return false;
}

bool scu_add_output(ScuEditor *editor, json_object *command, const char *chosen,
                    const char *extension)
{
    bool is_as_typed = scu_has_extension(chosen, extension);
    g_autofree char *path = g_strconcat(chosen, is_as_typed ? "" : extension, NULL);
    g_autofree char *name = g_filename_display_basename(path);
    bool replaces = scu_path_is_taken(path);
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        scu_show_problem(
            editor, _("“%s” is a link to another file. Give that file’s own name to replace it."),
            name);
        return false;
    }
    if (replaces && !is_as_typed) {
        scu_show_problem(
            editor, _("There is already a file named “%s”. Give that name to replace it."), name);
        return false;
    }
    scu_json_add(command, "{'path': %s, 'overwrite': %i}", path, replaces);
    return true;
}
