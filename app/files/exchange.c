#include "files/exchange.h"

#include "brushes/brush-files.h"
#include "color/palettes.h"
#include "core/actions.h"
#include "files/names.h"
#include "widgets/dialogs.h"

#include <scumble/store.h>

void studio_tell_notes(Studio *studio, json_object *reply)
{
    json_object *notes = json_object_object_get(reply, "notes");
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < studio_json_length(notes); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "",
                               json_object_get_string(json_object_array_get_idx(notes, i)));
    if (text->len > 0)
        g_signal_emit_by_name(studio, "report", _("Not everything could be kept as it was."),
                              text->str);
}

char *studio_ensure_extension(Studio *studio, const char *path, const char *extension)
{
    if (studio_has_extension(path, extension))
        return g_strdup(path);
    g_autofree char *longer = g_strconcat(path, extension, NULL);
    if (!g_file_test(longer, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&longer);
    g_autofree char *name = g_filename_display_basename(longer);
    studio_problem(studio, _("There is already a file named “%s”. Give that name to replace it."),
                   name);
    return NULL;
}

static void inserted(void *studio, json_object *reply)
{
    studio_tell_notes(studio, reply);
    if (reply && !studio_action_is_on(studio, "transform"))
        studio_activate(studio, "transform");
}

void studio_insert_file(Studio *studio, const char *path)
{
    if (studio_is_brush_file(path)) {
        studio_import_brushes(studio, path);
    } else if (studio_is_palette_file(path)) {
        studio_import_palette(studio, path);
    } else if (studio_document(studio)) {
        studio_put_tool_down(studio);
        studio_settle(studio);
        if (studio_has_selection(studio))
            studio_run(studio, "{'op': 'select.none'}");
        studio_engine_run_then(studio->engine, _("Importing…"),
                               studio_json("{'op': 'layer.import', 'path': %s}", path), inserted,
                               studio);
    }
}

/* An export is two jobs. The first waits its turn with the engine, so as to see every change that
 * has been asked for; the second does the work aside, in a session of its own. */
typedef struct {
    char *from, *name;
    json_object *command, *reply;
    ScuDocument *snapshot;
} Export;

static void clear_export(void *data)
{
    Export *export = data;
    g_free(export->from);
    g_free(export->name);
    json_object_put(export->command);
    json_object_put(export->reply);
    g_clear_pointer(&export->snapshot, scu_document_unref);
}

static void release_export(void *export)
{
    g_rc_box_release_full(export, clear_export);
}

static bool take_snapshot(ScuSession *session, void *data, G_GNUC_UNUSED ScuProgress *progress,
                          GError **error)
{
    Export *export = data;
    ScuPainting *painting = scu_session_painting(session);
    if (export->from)
        return !painting || scu_painting_save_state(painting, NULL) == SCU_SAVE_UNSAVED ||
               scu_painting_flush(painting, error);
    export->snapshot = scu_document_ref(scu_painting_document(painting));
    return true;
}

static bool write_file(G_GNUC_UNUSED ScuSession *none, void *data, ScuProgress *progress,
                       GError **error)
{
    Export *export = data;
    g_autoptr(ScuSession) session =
        export->snapshot ? scu_session_new_for(export->snapshot) : scu_session_new();
    return (export->snapshot ||
            studio_call(session, studio_json("{'op': 'open', 'path': %s}", export->from), NULL,
                        NULL, error)) &&
           studio_call(session, g_steal_pointer(&export->command), &export->reply, progress, error);
}

static void file_written(void *studio, void *data, const GError *error)
{
    Export *export = data;
    if (error)
        return;
    studio_problem(studio, _("Exported “%s”"), export->name);
    studio_tell_notes(studio, export->reply);
}

static void snapshot_taken(void *studio, void *export, const GError *error)
{
    if (!error)
        studio_engine_post(STUDIO_STUDIO(studio)->engine,
                           &(StudioJob){write_file, file_written, studio, g_rc_box_acquire(export),
                                        release_export, _("Exporting…"), .aside = true});
}

void studio_export(Studio *studio, const char *from, json_object *command)
{
    Export *export = g_rc_box_new0(Export);
    *export = (Export){g_strdup(from),
                       g_filename_display_basename(studio_json_text(command, "path")), command};
    studio_settle(studio);
    studio_engine_post(studio->engine,
                       &(StudioJob){take_snapshot, snapshot_taken, studio, export, release_export});
}

void studio_share(Studio *studio, const char *from, const char *chosen)
{
    g_autofree char *path = studio_ensure_extension(studio, chosen, SCU_FILE_EXTENSION);
    if (path && g_strcmp0(path, from ? from : studio->path) == 0)
        studio_problem(studio, _("A copy cannot take the place of the painting itself."));
    else if (path)
        studio_export(studio, from, studio_json("{'op': 'export', 'path': %s}", path));
}
