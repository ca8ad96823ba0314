#include "gallery/listing.h"

#include "files/names.h"

#include <glib/gstdio.h>
#include <scumble/store.h>

typedef struct {
    char *path;
    gint64 changed;
} Entry;

static void add_entry(GArray *entries, const char *path)
{
    GStatBuf status;
    if (!path || g_stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    Entry entry = {g_strdup(path),
                   status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000};
    g_array_append_val(entries, entry);
}

static int latest_first(const void *a, const void *b)
{
    gint64 first = ((const Entry *)a)->changed, second = ((const Entry *)b)->changed;
    return (first < second) - (first > second);
}

static const char *item_text(json_object *list, int index)
{
    return json_object_get_string(json_object_array_get_idx(list, index));
}

char **studio_list_paintings(Studio *studio)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_autofree char *folder = studio_data_folder("gallery");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = dir ? g_dir_read_name(dir) : NULL; name; name = g_dir_read_name(dir)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] != '.' && studio_has_extension(name, SCU_FILE_EXTENSION))
            add_entry(entries, path);
    }
    json_object *elsewhere = studio_settings_recall(studio->settings, "paintings-elsewhere");
    for (int i = 0; i < studio_json_length(elsewhere); i++)
        add_entry(entries, item_text(elsewhere, i));

    g_array_sort(entries, latest_first);
    char **paths = g_new0(char *, entries->len + 1);
    for (guint i = 0; i < entries->len; i++)
        paths[i] = g_array_index(entries, Entry, i).path;
    return paths;
}

bool studio_is_kept_elsewhere(const char *path)
{
    g_autofree char *gallery = studio_data_folder("gallery"), *folder = g_path_get_dirname(path);
    return !g_str_equal(folder, gallery);
}

/* Adds to a list, which is taken, every other path than that one, and keeps it. */
static void keep_with_others(Studio *studio, json_object *paths, const char *path)
{
    enum { MOST_KEPT = 200 };
    json_object *before = studio_settings_recall(studio->settings, "paintings-elsewhere");
    for (int i = 0; i < MIN(studio_json_length(before), MOST_KEPT); i++) {
        if (item_text(before, i) && !g_str_equal(item_text(before, i), path))
            json_object_array_add(paths, json_object_new_string(item_text(before, i)));
    }
    studio_settings_keep(studio->settings, "paintings-elsewhere", paths);
}

void studio_note_painting(Studio *studio, const char *path)
{
    if (path && studio_is_kept_elsewhere(path))
        keep_with_others(studio, studio_json("[%s]", path), path);
    g_signal_emit_by_name(studio, "paintings-changed");
}

void studio_forget_painting(Studio *studio, const char *path)
{
    keep_with_others(studio, json_object_new_array(), path);
    g_signal_emit_by_name(studio, "paintings-changed");
}
