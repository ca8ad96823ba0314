#include "interact/files/importing.h"

#include "interact/brushes/files.h"
#include "interact/color/palettes.h"
#include "interact/core/actions.h"
#include "interact/core/file-job.h"
#include "interact/core/file-names.h"
#include "interact/files/backups.h"
#include "interact/files/listing.h"
#include "interact/files/notes.h"
#include "interact/files/paintings.h"
#include "interact/tools/fonts.h"

/* --- Into the open painting --- */

typedef struct {
    char *path;
    bool as_layers;
    char *losses, *all_notes;
} Insertion;

static void turn_on(ScuEditor *editor, const char *name)
{
    const ScuAction *action = scu_action_find(editor, name);
    if (action && !scu_action_is_on(editor, action))
        scu_action_activate(editor, name);
}

void scu_place_new_layer(ScuEditor *editor)
{
    turn_on(editor, "transform");
}

static bool insert(ScuSession *session, void *data, ScuProgress *progress, GError **error)
{
    Insertion *self = data;
    g_autoptr(json_object) reply = NULL;
    json_object *import =
        scu_json_format("{'op': 'layer.import', 'path': %s, 'center': true, 'layers': %i}",
                        self->path, self->as_layers);
    if (!scu_job_call(session, import, &reply, progress, error))
        return false;
    self->losses = scu_reply_notes(reply);
    scu_add_losses(scu_session_painting(session), self->path, self->losses);
    self->all_notes = scu_read_notes(scu_session_painting(session));
    return true;
}

static void inserted(void *editor, void *data, const GError *error)
{
    Insertion *self = data;
    if (error)
        return;
    scu_take_notes(scu_painting_file_of(editor), g_steal_pointer(&self->all_notes), self->losses);
    if (self->as_layers)
        turn_on(editor, "layers");
    else
        scu_place_new_layer(editor);
}

static void free_insertion(void *data)
{
    Insertion *self = data;
    g_free(self->path);
    g_free(self->losses);
    g_free(self->all_notes);
    g_free(self);
}

static void post_insertion(ScuEditor *editor, const char *path, bool as_layers)
{
    if (!scu_editor_document(editor))
        return;
    scu_editor_put_tool_down(editor);
    scu_editor_settle(editor);
    if (scu_editor_has_selection(editor))
        scu_editor_run(editor, "{'op': 'select.none'}");
    Insertion self = {g_strdup(path), as_layers};
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){insert, inserted, editor, g_memdup2(&self, sizeof self),
                              free_insertion, _("Importing…")});
}

void scu_insert_layers(ScuEditor *editor, const char *path)
{
    post_insertion(editor, path, true);
}

/* --- Into the gallery --- */

/* Never opened. Files are imported in turn, so that each finds a free name. */
typedef struct {
    ScuPanel panel;
    GQueue paths;
    bool is_working;
} ImportQueue;

static void clear_queue(void *panel)
{
    g_queue_clear_full(&((ImportQueue *)panel)->paths, g_free);
}

static const ScuPanelClass import_queue = {"import-queue", .size = sizeof(ImportQueue),
                                           .clear = clear_queue};

static void keep_losses(ScuPainting *painting, const char *losses)
{
    scu_add_notes(painting, _("From the file that was imported:"), losses);
}

static void import_next(void *panel, const char *imported)
{
    ImportQueue *self = panel;
    scu_list_painting(self->panel.editor, imported);
    g_autofree char *path = g_queue_pop_head(&self->paths);
    self->is_working = path != NULL;
    if (path && scu_has_extension(path, SCU_FILE_EXTENSION)) {
        import_next(self, path);
    } else if (path) {
        g_autofree char *title = scu_file_stem(path), *stack = scu_shown_stack(self->panel.editor);
        g_autofree char *copy = scu_unused_gallery_path(stack, title);
        json_object *commands = scu_json_format(
            "[{'op': 'open', 'path': %s}, {'op': 'save', 'path': %s, 'overwrite': false}]", path,
            copy);
        scu_run_file_job(self->panel.editor, (ScuFileJob){_("Importing…"), commands, NULL,
                                                          keep_losses, import_next, self});
    }
}

static void start_importing(void *panel)
{
    ImportQueue *self = panel;
    if (self->paths.length > 1) {
        import_next(self, NULL);
        return;
    }
    g_autofree char *path = g_queue_pop_head(&self->paths);
    scu_open_painting(self->panel.editor, path);
}

void scu_drop_file(ScuEditor *editor, const char *path)
{
    if (scu_is_backup(editor, path) &&
        (!scu_editor_document(editor) || g_file_test(path, G_FILE_TEST_IS_DIR))) {
        scu_restore_backup(editor, path, NULL);
    } else if (scu_has_one_of(path, scu_brush_extensions)) {
        scu_brushes_import_file(editor, path);
    } else if (scu_is_font_file(path)) {
        scu_import_font(editor, path);
    } else if (scu_is_palette_file(path)) {
        scu_import_palette(editor, path);
    } else if (scu_editor_document(editor)) {
        post_insertion(editor, path, false);
    } else {
        ImportQueue *queue = scu_panel_get(editor, &import_queue);
        g_queue_push_tail(&queue->paths, g_strdup(path));
        if (!queue->is_working)
            scu_loop_post(scu_editor_loop(editor), start_importing, queue);
    }
}
