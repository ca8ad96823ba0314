#include "interact/files/listing.h"

#include "book/book.h"
#include "interact/core/file-names.h"

#include <scumble/store.h>

char *scu_unused_gallery_path(const char *stack, const char *title)
{
    g_autofree char *gallery = scu_data_folder("gallery");
    return scu_unused_path(stack ?: gallery, title, SCU_FILE_EXTENSION);
}

char *scu_unused_stack_path(void)
{
    g_autofree char *gallery = scu_data_folder("gallery");
    return scu_unused_path(gallery, _("Stack"), "");
}

/* Those of its paintings, or of its folders, that are not hidden. */
static void add_contents(GStrvBuilder *paths, const char *folder, GFileTest kind)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] != '.' &&
            (kind == G_FILE_TEST_IS_DIR || scu_has_extension(name, SCU_FILE_EXTENSION)) &&
            g_file_test(path, kind))
            g_strv_builder_add(paths, path);
    }
}

static json_object *kept_elsewhere(ScuEditor *editor)
{
    return scu_settings_recall(scu_editor_settings(editor), "paintings-elsewhere");
}

static const char *item_text(json_object *list, int index)
{
    return json_object_get_string(json_object_array_get_idx(list, index));
}

char **scu_loose_paintings(ScuEditor *editor)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autofree char *gallery = scu_data_folder("gallery");
    add_contents(paths, gallery, G_FILE_TEST_IS_REGULAR);
    json_object *elsewhere = kept_elsewhere(editor);
    for (int i = 0; i < scu_json_length(elsewhere); i++) {
        const char *path = item_text(elsewhere, i);
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR) && scu_is_kept_elsewhere(path))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

char **scu_listed_stacks(void)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autofree char *gallery = scu_data_folder("gallery");
    add_contents(paths, gallery, G_FILE_TEST_IS_DIR);
    return g_strv_builder_end(paths);
}

char **scu_listed_paintings(ScuEditor *editor)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_auto(GStrv) loose = scu_loose_paintings(editor);
    g_auto(GStrv) stacks = scu_listed_stacks();
    g_strv_builder_addv(paths, (const char **)loose);
    for (char **stack = stacks; *stack; stack++)
        add_contents(paths, *stack, G_FILE_TEST_IS_REGULAR);
    return g_strv_builder_end(paths);
}

static bool is_directly_in_gallery(const char *path)
{
    g_autofree char *gallery = scu_data_folder("gallery"), *folder = g_path_get_dirname(path);
    return scu_paths_are_one_file(folder, gallery);
}

char *scu_stack_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return is_directly_in_gallery(folder) ? g_steal_pointer(&folder) : NULL;
}

char *scu_book_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *order = g_build_filename(folder, SCU_BOOK_FILE, NULL);
    return is_directly_in_gallery(folder) || scu_path_is_taken(order) ? g_steal_pointer(&folder)
                                                                      : NULL;
}

bool scu_is_kept_elsewhere(const char *path)
{
    g_autofree char *stack = scu_stack_of(path);
    return !stack && !is_directly_in_gallery(path);
}

char *scu_shown_stack(ScuEditor *editor)
{
    const char *stack =
        json_object_get_string(scu_settings_recall(scu_editor_settings(editor), "shown-stack"));
    return stack && is_directly_in_gallery(stack) && g_file_test(stack, G_FILE_TEST_IS_DIR)
               ? g_strdup(stack)
               : NULL;
}

void scu_show_stack(ScuEditor *editor, const char *stack)
{
    scu_settings_keep(scu_editor_settings(editor), "shown-stack",
                      stack ? json_object_new_string(stack) : NULL);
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
