#include "interact/gallery/card-actions.h"

#include "book/book.h"
#include "interact/core/file-job.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/core/trash.h"
#include "interact/files/listing.h"
#include "interact/files/notes.h"
#include "interact/gallery/moves.h"

/* --- Copies --- */

static void copied(void *editor, const char *path)
{
    scu_list_painting(editor, path);
}

void scu_duplicate_painting(ScuEditor *editor, const char *path)
{
    g_autofree char *title = scu_file_stem(path), *stack = scu_stack_of(path);
    g_autofree char *copy = scu_unused_gallery_path(stack, title);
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
    g_autofree char *stack = scu_stack_of(path), *copy = scu_unused_gallery_path(stack, name);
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

static bool is_stack(const char *path)
{
    return !scu_has_extension(path, SCU_FILE_EXTENSION) || g_file_test(path, G_FILE_TEST_IS_DIR);
}

static char *title_of(const char *path)
{
    return is_stack(path) ? scu_book_title(path) : scu_file_stem(path);
}

static void rename_to(void *panel, const char *title)
{
    Move *self = panel;
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_autofree char *new_path =
        scu_path_for_title(folder, title, is_stack(self->path) ? "" : SCU_FILE_EXTENSION);
    if (!g_str_equal(new_path, self->path))
        scu_rename_in_gallery(self->panel.editor, self->path, new_path);
}

void scu_ask_to_rename_painting(ScuEditor *editor, const char *path)
{
    Move *self = scu_panel_get(editor, &renaming);
    clear_move(self);
    self->path = g_strdup(path);
    g_autofree char *title = title_of(path);
    scu_ask(editor,
            &(ScuQuestion){is_stack(path) ? _("Rename the Stack") : _("Rename the Painting"),
                           .name = title, .answer = rename_to, self});
}

static void trashed(void *panel, const char *failure)
{
    Move *self = panel;
    g_autofree char *title = title_of(self->path);
    if (*failure)
        scu_show_problem(self->panel.editor, "%s", failure);
    else
        scu_show_problem(self->panel.editor, _("“%s” is in the trash"), title);
    scu_list_painting(self->panel.editor, NULL);
    scu_panel_free(panel);
}

static bool make_ready(G_GNUC_UNUSED ScuSession *none, void *path,
                       G_GNUC_UNUSED ScuProgress *progress, GError **error)
{
    return scu_make_ready_to_move(path, error);
}

static void ready_for_trash(void *panel, G_GNUC_UNUSED void *path, const GError *error)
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
    scu_engine_post(
        scu_editor_engine(editor),
        &(ScuJob){make_ready, ready_for_trash, self, g_strdup(path), g_free, .background = true});
}
