/* The favourite and the recent brushes: two files with a name on each line. */
#include "brush/library/library.h"
#include "io/output.h"

#include <glib/gstdio.h>

enum { MAX_RECENTS = 12 };

static GMutex lock;

static char *favorites_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "scumble", "favorite-brushes", NULL);
}

static char *recents_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "scumble", "recent-brushes", NULL);
}

/* A list that is not there yet is empty. One that cannot be read must not be written over. */
static GPtrArray *read_list(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_get_contents(path, &text, NULL, error))
        return NULL;
    const char *start = !text ? "" : text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0);
    g_auto(GStrv) lines = g_strsplit_set(start, "\r\n", -1);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines; *line; line++) {
        if (**line)
            g_ptr_array_add(names, g_strdup(*line));
    }
    return names;
}

static bool write_list(const char *path, const GPtrArray *names, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)names->pdata[i]);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    return scu_file_write(path, text->str, text->len, error);
}

static char **installed_of(const char *path)
{
    g_autoptr(GPtrArray) names = read_list(path, NULL);
    g_autoptr(GStrvBuilder) installed = g_strv_builder_new();
    for (guint i = 0; names && i < names->len; i++) {
        if (scu_library_origin(names->pdata[i]) != SCU_BRUSH_MISSING)
            g_strv_builder_add(installed, names->pdata[i]);
    }
    return g_strv_builder_end(installed);
}

typedef enum { IN_ITS_PLACE, IN_ITS_PLACE_OR_LAST, FIRST } Placing;

/* Takes a name out of a list, and puts one in unless that is NULL. */
static bool change_list(const char *path, const char *out, const char *in, Placing placing,
                        GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autoptr(GPtrArray) names = read_list(path, error);
    if (!names)
        return false;
    guint place = names->len;
    bool was_listed = g_ptr_array_find_with_equal_func(names, out, g_str_equal, &place);
    if (was_listed ? placing == FIRST && place == 0 : placing == IN_ITS_PLACE)
        return true;
    if (was_listed)
        g_ptr_array_remove_index(names, place);
    if (in)
        g_ptr_array_insert(names, placing == FIRST ? 0 : (int)place, g_strdup(in));
    if (placing == FIRST)
        g_ptr_array_set_size(names, (int)MIN(names->len, MAX_RECENTS));
    return write_list(path, names, error);
}

char **scu_library_favorites(void)
{
    g_autofree char *path = favorites_path();
    return installed_of(path);
}

char **scu_library_recents(void)
{
    g_autofree char *path = recents_path();
    return installed_of(path);
}

bool scu_library_set_favorite(const char *name, bool favorite, GError **error)
{
    if (scu_library_origin(name) == SCU_BRUSH_MISSING)
        return scu_library_fail_unknown(name, error);
    g_autofree char *path = favorites_path();
    return change_list(path, name, favorite ? name : NULL,
                       favorite ? IN_ITS_PLACE_OR_LAST : IN_ITS_PLACE, error);
}

bool scu_library_note_use(const char *name, GError **error)
{
    if (scu_library_origin(name) == SCU_BRUSH_MISSING)
        return scu_library_fail_unknown(name, error);
    g_autofree char *path = recents_path();
    return change_list(path, name, name, FIRST, error);
}

bool scu_library_relist(const char *name, const char *new_name, GError **error)
{
    g_autofree char *favorites = favorites_path();
    g_autofree char *recents = recents_path();
    return change_list(favorites, name, new_name, IN_ITS_PLACE, error) &&
           change_list(recents, name, new_name, IN_ITS_PLACE, error);
}
