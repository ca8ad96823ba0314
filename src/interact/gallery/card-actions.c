#include "interact/gallery/card-actions.h"

#include "interact/core/file-job.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/core/trash.h"
#include "interact/files/listing.h"
#include "interact/files/notes.h"

#include <errno.h>
#include <glib/gstdio.h>

/* --- Copies --- */

static void copied(void *editor, const char *path)
{
    scu_list_painting(editor, path);
}

void scu_duplicate_painting(ScuEditor *editor, const char *path)
{
    g_autofree char *title = scu_file_stem(path), *copy = scu_unused_gallery_path(title);
    json_object *commands = scu_json_format(
        "[{'op': 'open', 'path': %s}, {'op': 'save', 'path': %s, 'overwrite': false}]", path, copy);
    scu_run_file_job(editor, (ScuFileJob){_("Duplicating…"), commands, .made = copied, editor});
}

static void keep_losses(ScuPainting *painting, const char *losses)
{
    scu_add_notes(painting, _("When it was rescued:"), losses);
}

void scu_rescue_painting(ScuEditor *editor, const char *path)
{
    g_autofree char *title = scu_file_stem(path), *name = g_strdup_printf(_("%s (Rescued)"), title);
    g_autofree char *copy = scu_unused_gallery_path(name);
    json_object *commands =
        scu_json_format("[{'op': 'check', 'path': %s, 'salvage': %s, 'overwrite': false}, "
                        "{'op': 'open', 'path': %s}, {'op': 'save', 'path': %s}]",
                        path, copy, copy, copy);
    scu_run_file_job(editor,
                     (ScuFileJob){_("Rescuing…"), commands, NULL, keep_losses, copied, editor});
}

/* --- Renaming, and the trash --- */

/* Never opened: it holds the path until the painter or the front end has answered. */
typedef struct {
    ScuPanel panel;
    char *path;
} Move;

static void clear_move(void *panel)
{
    g_free(((Move *)panel)->path);
}

static const ScuPanelClass renaming = {"renaming", .size = sizeof(Move), .clear = clear_move};
static const ScuPanelClass trashing = {"trashing", .size = sizeof(Move), .clear = clear_move};

/* With no new path, the file is only made ready to move. */
typedef struct {
    char *path, *new_path;
} Paths;

static void free_paths(void *data)
{
    g_free(((Paths *)data)->path);
    g_free(((Paths *)data)->new_path);
    g_free(data);
}

/* Opening it to write folds in what a crash left beside it, and fails if another program has it. */
static bool make_whole(const char *path, GError **error)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(GError) refusal = NULL;
    scu_job_call(session, scu_json_format("{'op': 'open', 'path': %s, 'autosave': true}", path),
                 NULL, NULL, &refusal);
    if (!g_error_matches(refusal, SCU_ERROR, SCU_ERROR_BUSY))
        return true;
    g_propagate_error(error, g_steal_pointer(&refusal));
    return false;
}

static bool move_file(G_GNUC_UNUSED ScuSession *none, void *data,
                      G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    Paths *paths = data;
    if (!make_whole(paths->path, error))
        return false;
    if (!paths->new_path)
        return true;
    g_autofree char *title = scu_file_stem(paths->new_path);
    if (scu_path_is_taken(paths->new_path))
        return scu_fail(error, SCU_ERROR_INVALID, "There is already a painting named “%s”.", title);
    return g_rename(paths->path, paths->new_path) == 0 ||
           scu_fail(error, SCU_ERROR_IO, "It could not be renamed: %s", g_strerror(errno));
}

static void post_move(ScuEditor *editor, Paths paths,
                      void (*done)(void *owner, void *data, const GError *error), void *owner)
{
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){move_file, done, owner, g_memdup2(&paths, sizeof paths), free_paths,
                              .background = true});
}

static void renamed(void *editor, void *paths, const GError *error)
{
    if (!error)
        scu_list_painting(editor, ((Paths *)paths)->new_path);
}

static void rename_to(void *panel, const char *title)
{
    Move *self = panel;
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_autofree char *new_path = scu_path_for_title(folder, title, SCU_FILE_EXTENSION);
    if (!g_str_equal(new_path, self->path))
        post_move(self->panel.editor, (Paths){g_strdup(self->path), g_steal_pointer(&new_path)},
                  renamed, self->panel.editor);
}

void scu_ask_to_rename_painting(ScuEditor *editor, const char *path)
{
    Move *self = scu_panel_get(editor, &renaming);
    clear_move(self);
    self->path = g_strdup(path);
    g_autofree char *title = scu_file_stem(path);
    scu_ask(editor,
            &(ScuQuestion){_("Rename the Painting"), .name = title, .answer = rename_to, self});
}

static void trashed(void *panel, const char *failure)
{
    Move *self = panel;
    g_autofree char *title = scu_file_stem(self->path);
    if (*failure)
        scu_show_problem(self->panel.editor, "%s", failure);
    else
        scu_show_problem(self->panel.editor, _("“%s” is in the trash"), title);
    scu_list_painting(self->panel.editor, NULL);
    scu_panel_free(panel);
}

static void ready_for_trash(void *panel, G_GNUC_UNUSED void *paths, const GError *error)
{
    Move *self = panel;
    if (error)
        scu_panel_free(panel);
    else
        scu_move_to_trash(self->panel.editor, self->path, trashed, self);
}

void scu_trash_painting(ScuEditor *editor, const char *path)
{
    Move *self = scu_panel_new(editor, &trashing);
    self->path = g_strdup(path);
    post_move(editor, (Paths){g_strdup(path)}, ready_for_trash, self);
}
