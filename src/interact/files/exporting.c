#include "interact/files/exporting.h"

#include "book/book.h"
#include "interact/core/file-job.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/files/painting-file.h"

#include <scumble/formats.h>

static void clear_request(ScuExportRequest *request)
{
    json_object_put(request->commands);
    g_free(request->from);
    g_free(request->book);
    *request = (ScuExportRequest){0};
}

/* An export first waits its turn with the engine, so as to see every change that has been asked
 * for, and then does its work in the background. */
typedef struct {
    ScuExportRequest request;
    ScuDocument *snapshot;
} Export;

static void free_export(void *data)
{
    Export *export = data;
    clear_request(&export->request);
    g_clear_pointer(&export->snapshot, scu_document_unref);
    g_free(export);
}

static bool find_source(ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                        GError **error)
{
    Export *export = data;
    ScuPainting *painting = scu_session_painting(session);
    if (export->request.book)
        return scu_session_flush(session, error);
    if (export->request.from)
        return true;
    if (export->request.needs_history &&
        scu_painting_save_state(painting, NULL) != SCU_SAVE_UNSAVED) {
        if (!scu_painting_flush(painting, error))
            return false;
        export->request.from = scu_painting_file(painting);
    }
    if (!export->request.from)
        export->snapshot = scu_document_ref(scu_painting_document(painting));
    return true;
}

static void source_found(void *editor, void *data, const GError *error)
{
    Export *export = data;
    const ScuExportRequest *request = &export->request;
    if (error)
        return;
    json_object *commands = request->from
                                ? scu_json_format("[{'op': 'open', 'path': %s}]", request->from)
                                : json_object_new_array();
    for (int i = 0; i < scu_json_length(request->commands); i++)
        json_object_array_add(commands,
                              json_object_get(json_object_array_get_idx(request->commands, i)));
    /* Only one thread may count references to them. */
    clear_request(&export->request);
    scu_run_file_job(editor, (ScuFileJob){_("Exporting…"), commands, export->snapshot});
}

void scu_export(ScuEditor *editor, ScuExportRequest request)
{
    scu_editor_settle(editor);
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){find_source, source_found, editor,
                              g_memdup2(&(Export){request}, sizeof(Export)), free_export});
}

/* --- Choosing the file --- */

/* Never opened: it holds the request while the file is chosen. */
typedef struct {
    ScuPanel panel;
    ScuExportRequest request;
    char *extension;
} Pending;

static void clear_pending(void *panel)
{
    clear_request(&((Pending *)panel)->request);
    g_free(((Pending *)panel)->extension);
}

static const ScuPanelClass pending_export = {"pending-export", .size = sizeof(Pending),
                                             .clear = clear_pending};

static const ScuFormatInfo *format_named_by(const char *path)
{
    for (int i = 0; scu_format_info(i); i++) {
        if (scu_has_one_of(path, scu_format_info(i)->extensions))
            return scu_format_info(i);
    }
    return NULL;
}

/* The painter has agreed to replace one file at most, so numbered files get a new folder. */
static void add_series_output(json_object *export, const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *title = scu_file_stem(path), *folder = scu_unused_path(parent, title, "");
    g_autofree char *in_folder = g_build_filename(folder, name, NULL);
    scu_json_add(export, "{'path': %s, 'overwrite': false}", in_folder);
}

static void file_chosen(void *panel, const char *chosen)
{
    Pending *self = panel;
    ScuEditor *editor = self->panel.editor;
    ScuExportRequest request = self->request;
    if (!request.commands || (!request.from && !request.book && !scu_editor_document(editor)))
        return;
    if (scu_paths_are_one_file(chosen, request.from) ||
        scu_paths_are_one_file(chosen, scu_painting_file_of(editor)->path)) {
        scu_show_problem(editor, _("A copy cannot take the place of the painting itself."));
        return;
    }

    /* A picture's format is the one that was typed, if any was. */
    json_object *export =
        json_object_array_get_idx(request.commands, scu_json_length(request.commands) - 1);
    const char *op = scu_json_get_text(export, "op");
    bool is_picture =
        format_named_by(self->extension) && !request.book && !g_str_equal(op, "export.timelapse");
    const char *extension =
        is_picture && format_named_by(chosen) ? scu_file_extension(chosen) : self->extension;
    if (!scu_add_output(editor, export, chosen, extension))
        return;
    if (request.book ? scu_json_get_int(export, "height") > 0
                     : g_str_equal(op, "export.animation") &&
                           !(format_named_by(extension)->abilities & SCU_FORMAT_ANIMATION))
        add_series_output(export, scu_json_get_text(export, "path"));
    self->request = (ScuExportRequest){0};
    scu_export(editor, request);
}

void scu_ask_where_to_export(ScuEditor *editor, ScuExportRequest request, const char *title,
                             const char *format_name, const char *const *extensions)
{
    Pending *self = scu_panel_get(editor, &pending_export);
    scu_editor_forget(editor, self);
    clear_pending(self);
    self->request = request;
    self->extension = g_strconcat(".", extensions[0], NULL);
    g_autofree char *stem = request.book   ? scu_book_title(request.book)
                            : request.from ? scu_file_stem(request.from)
                                           : g_strdup(scu_painting_file_of(editor)->title);
    g_autofree char *name = g_strconcat(stem, self->extension, NULL);
    scu_ask_for_file(editor, &(ScuFileQuestion){SCU_FILE_TO_SAVE, title, name, format_name,
                                                extensions, file_chosen, self});
}

static void export_layers_to(void *editor, const char *parent)
{
    const char *title = scu_painting_file_of(editor)->title;
    g_autofree char *folder = title ? scu_unused_path(parent, title, "") : NULL;
    if (folder)
        scu_export(editor,
                   (ScuExportRequest){scu_json_format(
                       "[{'op': 'export.layers', 'path': %s, 'overwrite': false}]", folder)});
}

void scu_export_layers(ScuEditor *editor)
{
    scu_ask_for_file(editor,
                     &(ScuFileQuestion){SCU_FOLDER, _("Where to Put a Folder of the Layers"),
                                        .answer = export_layers_to, editor});
}
