#include "interact/core/trash.h"

#include "interact/core/file-names.h"
#include "interact/core/sandbox.h"
#include "store/log.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <scumble/formats.h>
#include <scumble/store.h>

/* The trash mirrors the data folders, but keeps whole stacks apart from single pages. */
#define STACKS "trash/stacks"

static bool is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool move_stack(const char *path, const char *data_folder)
{
    g_autofree char *folder = scu_data_folder(data_folder), *title = g_path_get_basename(path);
    g_autofree char *moved = scu_unused_path(folder, title, "");
    return g_rename(path, moved) == 0;
}

/* From its place under one data folder to the same under another. NULL is the top. */
static bool move_file(const char *path, const char *from, const char *to)
{
    g_autofree char *old_top = scu_data_folder(from), *new_top = scu_data_folder(to);
    g_autofree char *parent = g_path_get_dirname(path), *kind = g_path_get_basename(parent);
    const char *within = g_str_has_prefix(parent, old_top) ? parent + strlen(old_top) : kind;
    g_autofree char *folder = g_build_filename(new_top, within, NULL), *title = scu_file_stem(path);
    g_autofree char *moved = scu_unused_path(folder, title, scu_file_extension(path));
    return scu_rename_with_log(path, moved);
}

static bool throw_away(const char *path)
{
    return is_folder(path) ? move_stack(path, STACKS) : move_file(path, NULL, "trash");
}

void scu_move_to_trash(ScuEditor *editor, const char *path, ScuAnswerFunc answer, void *owner)
{
    ScuLoop *loop = scu_editor_loop(editor);
    if (scu_is_sandboxed(editor))
        answer(owner, throw_away(path) ? "" : g_strerror(errno));
    else
        scu_loop_request(loop, scu_loop_expect(loop, answer, owner),
                         scu_json_format("{'op': 'trash', 'path': %s}", path));
}

char **scu_list_trash(void)
{
    g_autofree char *trash = scu_data_folder("trash"), *stacks = scu_data_folder(STACKS "/");
    g_auto(GStrv) files = scu_files_under(trash);
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    const char *last = "";
    for (char **file = files; *file; file++) {
        if (g_str_has_prefix(*file, stacks))
            (*file)[strlen(stacks) + strcspn(*file + strlen(stacks), "/")] = '\0';
        if (!g_str_equal(*file, last) && !scu_has_extension(*file, SCU_FILE_EXTENSION "-wal"))
            g_strv_builder_add(items, last = *file);
    }
    return g_strv_builder_end(items);
}

bool scu_put_back(const char *trashed)
{
    return is_folder(trashed) ? move_stack(trashed, "gallery") : move_file(trashed, "trash", NULL);
}

bool scu_delete_for_good(const char *trashed)
{
    g_autofree char *log = scu_log_path(trashed);
    if (!is_folder(trashed))
        return (g_unlink(log) == 0 || errno == ENOENT) && g_unlink(trashed) == 0;
    g_auto(GStrv) files = scu_files_under(trashed);
    for (char **file = files; *file; file++) {
        if (g_unlink(*file) != 0)
            return false;
    }
    return g_rmdir(trashed) == 0;
}
