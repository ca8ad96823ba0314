#include "interact/core/trash.h"

#include "interact/core/file-names.h"
#include "interact/core/sandbox.h"
#include "store/log.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <scumble/formats.h>
#include <scumble/store.h>

/* To the folder under `top` that is named as its own is. With storage full, a painting's log cannot
 * be merged, so that goes with it. */
static bool move_under(const char *top, const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path), *kind = g_path_get_basename(parent);
    g_autofree char *folder = g_build_filename(top, kind, NULL), *title = scu_file_stem(path);
    g_autofree char *moved = scu_unused_path(folder, title, scu_file_extension(path));
    g_autofree char *log = scu_log_path(path), *moved_log = scu_log_path(moved);
    return g_rename(path, moved) == 0 && (g_rename(log, moved_log) == 0 || errno == ENOENT);
}

void scu_move_to_trash(ScuEditor *editor, const char *path, ScuAnswerFunc answer, void *owner)
{
    ScuLoop *loop = scu_editor_loop(editor);
    g_autofree char *trash = scu_data_folder("trash");
    if (scu_is_sandboxed(editor))
        answer(owner, move_under(trash, path) ? "" : g_strerror(errno));
    else
        scu_loop_request(loop, scu_loop_expect(loop, answer, owner),
                         scu_json_format("{'op': 'trash', 'path': %s}", path));
}

char **scu_list_trash(void)
{
    g_autofree char *trash = scu_data_folder("trash");
    g_auto(GStrv) files = scu_files_under(trash);
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    for (char **file = files; *file; file++) {
        if (!scu_has_extension(*file, SCU_FILE_EXTENSION "-wal"))
            g_strv_builder_add(items, *file);
    }
    return g_strv_builder_end(items);
}

bool scu_put_back(const char *trashed)
{
    g_autofree char *top = scu_data_folder(NULL);
    return move_under(top, trashed);
}

bool scu_delete_for_good(const char *trashed)
{
    g_autofree char *log = scu_log_path(trashed);
    return (g_unlink(log) == 0 || errno == ENOENT) && g_unlink(trashed) == 0;
}
