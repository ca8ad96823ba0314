#include "files/exchange.h"

#include "brushes/brush-files.h"
#include "color/palettes.h"
#include "core/actions.h"
#include "files/aside.h"
#include "files/names.h"
#include "widgets/dialogs.h"

#include <glib/gstdio.h>
#include <scumble/store.h>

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

static void layers_inserted(void *studio, json_object *reply)
{
    studio_tell_notes(studio, reply);
    if (reply)
        studio_show_panel(studio, "layers", true);
}

static void insert_picture(Studio *studio, const char *path, bool as_layers)
{
    if (!studio_document(studio))
        return;
    studio_put_tool_down(studio);
    studio_settle(studio);
    if (studio_has_selection(studio))
        studio_run(studio, "{'op': 'select.none'}");
    studio_engine_run_then(
        studio->engine, _("Importing…"),
        studio_json("{'op': 'layer.import', 'path': %s, 'center': true, 'layers': %i}", path,
                    as_layers),
        as_layers ? layers_inserted : inserted, studio);
}

void studio_insert_file(Studio *studio, const char *path)
{
    if (studio_is_brush_file(path))
        studio_import_brushes(studio, path);
    else if (studio_is_palette_file(path))
        studio_import_palette(studio, path);
    else
        insert_picture(studio, path, false);
}

void studio_insert_layers(Studio *studio, const char *path)
{
    insert_picture(studio, path, true);
}

/* An export first waits its turn with the engine, so as to see every change that has been asked
 * for, and then does its work aside. */
typedef struct {
    char *from, *path;
    json_object *commands;
    ScuDocument *snapshot;
} Export;

static void free_export(void *data)
{
    Export *export = data;
    g_free(export->from);
    g_free(export->path);
    json_object_put(export->commands);
    g_clear_pointer(&export->snapshot, scu_document_unref);
    g_free(export);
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

static void exported(void *studio, const char *path)
{
    g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
    if (name)
        studio_problem(studio, _("Exported “%s”"), name);
}

static void snapshot_taken(void *studio, void *data, const GError *error)
{
    Export *export = data;
    if (!error)
        studio_run_aside(studio, (StudioErrand){_("Exporting…"), export->snapshot,
                                                g_steal_pointer(&export->commands), export->path,
                                                exported, studio});
}

static bool is_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return a && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

void studio_export(Studio *studio, const char *from, json_object *commands, const char *path)
{
    g_autoptr(json_object) given = commands;
    if (is_same_file(from, path) || is_same_file(studio->path, path)) {
        studio_problem(studio, _("A copy cannot take the place of the painting itself."));
        return;
    }
    Export export = {g_strdup(from), g_strdup(path),
                     from ? studio_json("[{'op': 'open', 'path': %s}]", from) : studio_json("[]")};
    json_object *last = NULL;
    for (int i = 0; i < studio_json_length(given); i++) {
        last = json_object_get(json_object_array_get_idx(given, i));
        json_object_array_add(export.commands, last);
    }
    json_object_object_add(last, "path", json_object_new_string(path));
    studio_settle(studio);
    studio_engine_post(studio->engine,
                       &(StudioJob){take_snapshot, snapshot_taken, studio,
                                    g_memdup2(&export, sizeof export), free_export});
}
