#include "interact/files/listing.h"

#include "base/files.h"
#include "interact/core/file-names.h"

#include <scumble/store.h>

typedef struct {
    char *path;
    int64_t modified;
} Entry;

char *scu_unused_gallery_path(const char *title)
{
    g_autofree char *folder = scu_data_folder("gallery");
    return scu_unused_path(folder, title, SCU_FILE_EXTENSION);
}

static void add_entry(GArray *entries, const char *path)
{
    ScuFileStatus status;
    if (path && scu_path_status(path, &status) && status.is_regular)
        g_array_append_val(entries, ((Entry){g_strdup(path), status.modified}));
}

static int latest_first(const void *a, const void *b)
{
    int64_t first = ((const Entry *)a)->modified, second = ((const Entry *)b)->modified;
    return (first < second) - (first > second);
}

static json_object *kept_elsewhere(ScuEditor *editor)
{
    return scu_settings_recall(scu_editor_settings(editor), "paintings-elsewhere");
}

static const char *item_text(json_object *list, int index)
{
    return json_object_get_string(json_object_array_get_idx(list, index));
}

char **scu_listed_paintings(ScuEditor *editor)
{
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    g_autofree char *folder = scu_data_folder("gallery");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = dir ? g_dir_read_name(dir) : NULL; name; name = g_dir_read_name(dir)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] != '.' && scu_has_extension(name, SCU_FILE_EXTENSION))
            add_entry(entries, path);
    }
    json_object *elsewhere = kept_elsewhere(editor);
    for (int i = 0; i < scu_json_length(elsewhere); i++)
        add_entry(entries, item_text(elsewhere, i));

    g_array_sort(entries, latest_first);
    char **paths = g_new0(char *, entries->len + 1);
    for (guint i = 0; i < entries->len; i++)
        paths[i] = g_array_index(entries, Entry, i).path;
    return paths;
}

bool scu_is_kept_elsewhere(const char *path)
{
    g_autofree char *gallery = scu_data_folder("gallery"), *folder = g_path_get_dirname(path);
    return !scu_paths_are_one_file(folder, gallery);
}

/* Adds to a list, which is taken, every other path than that one, and keeps it. */
static void keep_with_others(ScuEditor *editor, json_object *paths, const char *path)
{
    enum { MOST_KEPT = 200 };
    json_object *before = kept_elsewhere(editor);
    for (int i = 0; i < MIN(scu_json_length(before), MOST_KEPT); i++) {
        if (item_text(before, i) && !g_str_equal(item_text(before, i), path))
            json_object_array_add(paths, json_object_new_string(item_text(before, i)));
    }
    scu_settings_keep(scu_editor_settings(editor), "paintings-elsewhere", paths);
}

void scu_list_painting(ScuEditor *editor, const char *path)
{
    if (path && scu_is_kept_elsewhere(path))
        keep_with_others(editor, scu_json_format("[%s]", path), path);
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_GALLERY);
}

void scu_unlist_painting(ScuEditor *editor, const char *path)
{
    keep_with_others(editor, json_object_new_array(), path);
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_GALLERY);
}
