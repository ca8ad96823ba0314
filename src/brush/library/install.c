/* Changing which brushes the user has. */
#include "base/parallel.h"
#include "brush/library/library.h"

#include <errno.h>
#include <glib/gstdio.h>

/* Held from choosing a free name until its file is there. */
static GMutex lock;

static bool fail_on_file(const char *doing, const char *path, GError **error)
{
    const char *reason = g_strerror(errno);
    g_autofree char *shown = g_filename_display_name(path);
    return scu_fail(error, SCU_ERROR_IO, "Cannot %s %s: %s", doing, shown, reason);
}

static bool check_name(const char *name, GError **error)
{
    return scu_library_name_is_valid(name) ||
           scu_fail(error, SCU_ERROR_INVALID,
                    "A brush's name must be SET/BRUSH, where neither part is empty, starts with a "
                    "dot or is longer than 200 bytes");
}

static bool make_folder(const char *folder, GError **error)
{
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           fail_on_file("make the folder", folder, error);
}

static bool make_folder_for(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return make_folder(folder, error);
}

static void remove_folder_if_empty(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_rmdir(folder);
}

static bool write_own(const char *name, const ScuBrush *brush, GError **error)
{
    g_autofree char *path = scu_library_own_path(name);
    return make_folder_for(path, error) && scu_brushes_write(&brush, 1, path, error);
}

static bool remove_own(const char *name, GError **error)
{
    g_autofree char *path = scu_library_own_path(name);
    bool removed = g_unlink(path) == 0 || fail_on_file("remove", path, error);
    remove_folder_if_empty(path);
    return removed;
}

bool scu_library_save(const char *name, const ScuBrush *brush, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    return check_name(name, error) && write_own(name, brush, error);
}

bool scu_library_remove(const char *name, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    ScuBrushOrigin origin = scu_library_origin(name);
    if (origin == SCU_BRUSH_MISSING)
        return scu_library_fail_unknown(name, error);
    if (origin == SCU_BRUSH_STOCK)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" comes with the program, and has no edits to remove", name);
    return remove_own(name, error) &&
           (origin == SCU_BRUSH_EDITED || scu_library_relist(name, NULL, error));
}

bool scu_library_rename(const char *name, const char *new_name, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    ScuBrushOrigin origin = scu_library_origin(name);
    if (origin == SCU_BRUSH_MISSING)
        return scu_library_fail_unknown(name, error);
    if (origin != SCU_BRUSH_OWN)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" comes with the program: save a copy under the new name", name);
    if (g_str_equal(name, new_name))
        return true;
    if (!check_name(new_name, error))
        return false;
    if (scu_library_origin(new_name) != SCU_BRUSH_MISSING)
        return scu_fail(error, SCU_ERROR_INVALID, "There is already a brush \"%s\"", new_name);

    g_autofree char *from = scu_library_own_path(name);
    g_autofree char *to = scu_library_own_path(new_name);
    if (!make_folder_for(to, error) ||
        (g_rename(from, to) != 0 && !fail_on_file("rename", from, error)))
        return false;
    remove_folder_if_empty(from);
    return scu_library_relist(name, new_name, error);
}

/* `by_title` also counts a set that would only look the same in a list, as "ink" does "Ink". */
static bool is_taken(char **sets, const char *set, bool by_title)
{
    g_autofree char *title = scu_library_title(set);
    for (; *sets; sets++) {
        g_autofree char *other = scu_library_title(*sets);
        if (by_title ? g_str_equal(other, title) : g_str_equal(*sets, set))
            return true;
    }
    return false;
}

static char *unused_set(const char *title, bool by_title)
{
    g_auto(GStrv) sets = scu_library_sets();
    g_autofree char *part = scu_library_part_from(title);
    char *set = g_strdup(part);
    for (int number = 2; is_taken(sets, set, by_title); number++) {
        g_free(set);
        set = g_strdup_printf("%s %d", part, number);
    }
    return set;
}

char *scu_library_add_set(const char *title, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autofree char *set = unused_set(title, true), *root = scu_library_folder();
    g_autofree char *folder = g_build_filename(root, set, NULL);
    return make_folder(folder, error) ? g_steal_pointer(&set) : NULL;
}

bool scu_library_remove_set(const char *set, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_auto(GStrv) names = scu_library_names_checked(set, error);
    if (!names)
        return false;
    if (*names)
        return scu_fail(error, SCU_ERROR_INVALID, "The set \"%s\" still has brushes in it", set);
    g_autofree char *root = scu_library_folder(), *folder = g_build_filename(root, set, NULL);
    return g_rmdir(folder) == 0 || fail_on_file("remove", folder, error);
}

/* Titles that differ may still come to the same name, so each is also checked against the rest. */
static void name_for_set(ScuBrushFile *file, const char *set)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < file->brushes->len; i++) {
        ScuBrush *brush = scu_brush_file_at(file, i)->brush;
        char *name = scu_library_unused_name(set, brush->name);
        g_autofree char *plain = g_strdup(name);
        for (guint number = i + 1;
             g_hash_table_contains(taken, name) || scu_library_origin(name) != SCU_BRUSH_MISSING;
             number++) {
            g_free(name);
            name = g_strdup_printf("%s (%u)", plain, number);
        }
        g_free(brush->name);
        brush->name = name;
        g_hash_table_add(taken, name);
    }
}

static bool install_one(void *file, size_t index, GError **error)
{
    const ScuBrush *brush = scu_brush_file_at(file, index)->brush;
    return write_own(brush->name, brush, error);
}

json_object *scu_library_import(const char *path, const char *set, ScuProgress *progress,
                                GError **error)
{
    g_autoptr(ScuBrushFile) file = scu_brush_file_read(path, NULL, progress, error);
    if (!file)
        return NULL;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autofree char *chosen = set ? scu_library_part_from(set) : unused_set(file->title, false);
    name_for_set(file, chosen);
    if (!scu_parallel_try(file->brushes->len, install_one, file, progress, error)) {
        for (guint i = 0; i < file->brushes->len; i++)
            remove_own(scu_brush_file_at(file, i)->brush->name, NULL);
        return NULL;
    }
    json_object *report = scu_brush_file_report(file);
    json_object_object_add(report, "set", json_object_new_string(chosen));
    return report;
}
