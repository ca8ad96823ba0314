#include "command/export-arguments.h"
#include "command/overwrite.h"
#include "command/recovery.h"
#include "command/render.h"
#include "command/tool.h"
#include "edit/export-copy.h"
#include "edit/handover.h"
#include "exchange/table.h"
#include "store/check.h"
#include "store/header.h"
#include "store/store.h"
#include "store/timelapse.h"

static int history_mb(const ScuCall *call)
{
    return scu_arg_given(call, "history_mb") ? scu_arg_int(call, "history_mb") : -1;
}

static ScuPainting *open_native(ScuCall *call, const char *path, GPtrArray *notes, GError **error)
{
    g_autoptr(ScuPainting) painting = scu_store_open(path, error);
    if (!painting)
        return NULL;
    bool autosave = scu_arg_bool(call, "autosave");
    /* The session may be this file's writer already, and closing changes the file. */
    if (autosave && call->painting && scu_store_is_at(call->painting, path)) {
        g_clear_pointer(&painting, scu_painting_unref);
        scu_painting_close(call->painting);
        painting = scu_store_open(path, error);
    }
    ScuSaving saving = {.autosave = true, .history_mb = history_mb(call)};
    if (!painting || (autosave && !scu_store_save(painting, path, saving, error)))
        return NULL;
    scu_store_add_notes(painting, notes);
    return g_steal_pointer(&painting);
}

static ScuPainting *open_foreign(ScuCall *call, const char *path, GPtrArray *notes, GError **error)
{
    if (scu_arg_bool(call, "autosave") && g_file_test(path, G_FILE_TEST_EXISTS)) {
        scu_set_error(error, SCU_ERROR_INVALID,
                      "Only a .scumble file can save itself. Open this one without "
                      "\"autosave\", then save it as one");
        return NULL;
    }
    ScuDocument *document =
        scu_format_read(path, scu_arg_bool(call, "flat"), notes, call->progress, error);
    return document ? scu_painting_new(document) : NULL;
}

static bool open_file(ScuCall *call, GError **error)
{
    const char *path = scu_arg_text(call, "path");
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    if (!scu_session_flush(call->session, error))
        return false;
    bool is_native = scu_path_is_native(path);
    ScuPainting *painting =
        is_native ? open_native(call, path, notes, error) : open_foreign(call, path, notes, error);
    if (!painting)
        return false;
    scu_session_set_painting(call->session, painting);
    scu_overwrite_note_opened(call->session, path, is_native || notes->len == 0);
    g_autofree char *recovered = scu_session_recover(call->session, notes, call->progress);
    if (recovered)
        scu_reply(call, "recovered", json_object_new_string(recovered));
    scu_reply_texts(call, "notes", notes);
    scu_reply_missing_fonts(call, scu_painting_document(painting));
    return true;
}

static bool check_not_foreign(const char *path, GError **error)
{
    const ScuFormat *format = scu_format_of_path(path, NULL);
    return !format || scu_fail(error, SCU_ERROR_INVALID,
                               "That is the name of a %s file, which \"export\" writes. A "
                               "painting's own file ends in " SCU_FILE_EXTENSION,
                               format->info.name);
}

static bool save(ScuCall *call, GError **error)
{
    g_autofree char *own_path = scu_painting_file(call->painting);
    const char *path = scu_arg_given(call, "path") ? scu_arg_text(call, "path") : own_path;
    if (!path)
        return scu_fail(error, SCU_ERROR_INVALID, "The painting has no file yet: give a \"path\"");
    bool overwrite = scu_arg_bool(call, "overwrite") && !scu_session_is_confined(call->session);
    /* It may have been the painting's own file when this command was allowed to write there. */
    bool is_own = path == own_path || scu_store_is_at(call->painting, path) ||
                  (!overwrite && scu_store_has_ceded(call->painting, path));
    if (!scu_session_check_path(call->session, path, error) ||
        (!is_own && !check_not_foreign(path, error)))
        return false;

    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    bool goes_on = !scu_arg_given(call, "autosave") && scu_store_autosaves(call->painting);
    ScuSaving saving = {goes_on || scu_arg_bool(call, "autosave"),
                        !scu_arg_bool(call, "wait"),
                        history_mb(call),
                        notes,
                        call->progress,
                        .overwrite = overwrite};
    if (saving.in_background && !scu_arg_bool(call, "autosave"))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "Only a save with \"autosave\" need not \"wait\"");
    g_autoptr(GError) failure = NULL;
    /* Autosave leaves a file that it cannot write for the one that the painting is rescued to. */
    bool is_copy =
        goes_on && !is_own && scu_painting_save_state(call->painting, NULL) != SCU_SAVE_FAILED;
    bool has_own_file = scu_store_has_file(call->painting);
    if (is_copy ? !scu_store_copy(call->painting, path, true, saving, &failure)
                : !scu_store_save(call->painting, path, saving, &failure))
        return scu_fail(error, failure->code, "%s%s", failure->message,
                        failure->code == SCU_ERROR_IO
                            ? ". The painting is still open, and can be saved somewhere else"
                            : "");
    if (!saving.in_background)
        scu_store_add_notes(call->painting, notes);
    g_autofree char *new_path = scu_painting_file(call->painting);
    if (is_own && !scu_store_is_at(call->painting, path))
        scu_reply(call, "conflict_copy", json_object_new_string(new_path));
    else if (!is_own && !is_copy && has_own_file)
        scu_overwrite_note_written(call, own_path); /* so that it may go back there */
    scu_reply_notes_if_any(call, notes);
    return true;
}

static bool export_native(ScuCall *call, const char *path, GError **error)
{
    if (scu_call_changes_picture(call))
        return scu_fail(error, SCU_ERROR_INVALID,
                        "A " SCU_FILE_EXTENSION " copy has the painting's own profile and size");
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    ScuSaving saving = {
        .history_mb = -1, .notes = notes, .progress = call->progress, .hands_over = true};
    bool history = scu_arg_bool(call, "history");
    g_autoptr(ScuDocument) copy = scu_handover_copy(call->document, true, notes, error);
    g_autoptr(ScuPainting) handed = copy ? scu_painting_new(scu_document_ref(copy)) : NULL;
    if (!copy || !scu_store_copy(history ? call->painting : handed, path, history, saving, error))
        return false;
    scu_reply_texts(call, "notes", notes);
    return true;
}

static bool export_file(ScuCall *call, GError **error)
{
    const char *path = scu_arg_text(call, "path");
    if (scu_path_has_native_extension(path))
        return export_native(call, path, error);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    const ScuFormat *format = scu_format_of_path(path, NULL);
    unsigned abilities = format ? format->info.abilities : 0;
    ScuExport export = {NULL, scu_default_export_options, .notes = notes,
                        .progress = call->progress};
    scu_fields_read(scu_export_fields, call->args, &export.options);
    g_autoptr(GBytes) profile = NULL;
    g_autoptr(ScuDocument) copy =
        scu_call_profile(call, call->document, &profile, error)
            ? scu_export_copy(call->document, &export.options, abilities, notes, error)
            : NULL;
    if (!copy)
        return false;
    export.document = copy;
    export.options.colors.profile = profile;
    if (export.options.backend == SCU_EXPORT_ON_GPU)
        export.composer = scu_session_gpu_composer(call->session, notes);
    if (!scu_format_write(path, &export, error))
        return false;
    if (scu_arg_bool(call, "history"))
        scu_note(notes, "Only a " SCU_FILE_EXTENSION " file can hold the history.");
    scu_reply_texts(call, "notes", notes);
    return true;
}

static bool export_timelapse(ScuCall *call, GError **error)
{
    const char *path = scu_arg_text(call, "path");
    if (g_ascii_strcasecmp(scu_file_extension(path), ".mp4") != 0)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "A time-lapse is an MP4: give it a name that ends in .mp4");
    ScuTimelapseOptions options = {scu_arg_number(call, "seconds"), scu_arg_int(call, "quality"),
                                   call->progress};
    int pictures;
    if (!scu_timelapse_write(call->painting, path, options, &pictures, error))
        return false;
    scu_reply(call, "pictures", json_object_new_int(pictures));
    return true;
}

static bool set_timelapse(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    ScuTimelapseSettings timelapse = scu_history_timelapse(scu_painting_history(call->painting));
    scu_fields_read(call->command->fields, call->args, &timelapse);
    scu_painting_set_timelapse(call->painting, timelapse);
    json_object_put(call->reply);
    call->reply = scu_fields_write(call->command->fields, &timelapse, NULL);
    return true;
}

static bool salvage(ScuCall *call, GError **error)
{
    const char *rescued_path = scu_arg_text(call, "salvage");
    g_autoptr(GPtrArray) losses = g_ptr_array_new_with_free_func(g_free);
    if (!check_not_foreign(rescued_path, error) ||
        !scu_file_salvage(scu_arg_text(call, "path"), scu_arg_text(call, "log"), rescued_path,
                          losses, call->progress, error))
        return false;
    scu_reply_texts(call, "losses", losses);
    return true;
}

/* Fails for a file that is known to be of another kind, and so is no damaged painting. */
static bool check_may_be_native(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = scu_path_is_native(path) ? NULL : scu_file_read(path, NULL);
    if (!bytes)
        return true;
    const ScuFormat *format = scu_format_of_content(bytes, NULL);
    const ScuFileKind *kind = scu_file_kind_by_name(path, SCU_FILE_PICTURE);
    if (format) {
        g_autofree char *name = g_filename_display_name(path);
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "\"%s\" is in the %s format, and only a " SCU_FILE_EXTENSION
                        " file can be checked. Opening it tells whether it can be read",
                        name, format->info.name);
    }
    if (scu_file_check_readable(bytes, error) && (!kind || scu_file_kind_fail(kind, error)))
        return true;
    scu_name_file_in_error(error, path, bytes, SCU_FILE_PICTURE);
    return false;
}

static bool check(ScuCall *call, GError **error)
{
    if (!check_may_be_native(scu_arg_text(call, "path"), error))
        return false;
    if (scu_arg_given(call, "salvage"))
        return salvage(call, error);
    if (scu_arg_given(call, "log"))
        return scu_fail(error, SCU_ERROR_INVALID, "\"log\" is only for \"salvage\"");
    g_autoptr(ScuFile) file = scu_file_open(scu_arg_text(call, "path"), error);
    ScuContents contents;
    if (!file || !scu_file_check(file, &contents, call->progress, error))
        return false;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    scu_file_add_notes(file, notes);
    scu_reply_notes_if_any(call, notes);
    scu_reply(call, "layers", json_object_new_int(contents.layers));
    scu_reply(call, "tiles", json_object_new_int64(contents.tiles));
    scu_reply(call, "steps", json_object_new_int(contents.steps));
    scu_reply(call, "frames", json_object_new_int(contents.frames));
    return true;
}

static const ScuField keeping_fields[] = {
    {"autosave", SCU_FIELD_BOOL,
     "Whether every later change goes to the file in the background, within a second."},
    {"history_mb", SCU_FIELD_INT,
     "How many megabytes of the file the undo history may take before its oldest steps are "
     "dropped. It is saved in the file, and is 2048 at first.",
     .max = SCU_MAX_HISTORY_MB},
    {0},
};

const ScuCommand scu_file_commands[] = {
    {"open",
     "Opens a painting with its history, or another program's file. Without `autosave` the file is "
     "not changed, and may be open elsewhere. The reply's `notes` say what could not be kept. "
     "Unfinished work in a tool is applied as one undo step, and `recovered` names its command.",
     SCU_COMMAND_SESSION, open_file,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "The file.", .required = true},
                {"flat", SCU_FIELD_BOOL,
                 "Whether to read only the flattened picture of another program's file."}),
     keeping_fields},
    {"save",
     "Writes the painting and its history to a .scumble file, and replies once that is safe on the "
     "disk. Saving there again writes only what changed. While autosave is on, saving elsewhere "
     "without `autosave` makes a copy, and the changes still go to the first file. If another "
     "program has replaced or changed the painting's file, both are kept: the painting moves to "
     "the `conflict_copy` that the reply names.",
     SCU_COMMAND_PAINTING, save,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "The file; by default the painting's own."},
                {"wait", SCU_FIELD_BOOL,
                 "With `autosave`, false replies at once and saves in the background.",
                 .fallback = "true"}),
     keeping_fields, .writes_files = true, .output = "path", .output_kind = SCU_OUTPUT_PAINTING},
    {"export",
     "Writes a file in the format that its extension names. A .scumble file is then a copy to hand "
     "over, with no history, no time-lapse, no selection and no trace of deleted paint. The "
     "reply's `notes` say what the format could not hold, and whether the file holds paint off the "
     "canvas.",
     SCU_COMMAND_QUERY, export_file,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "The file.", .required = true},
                {"history", SCU_FIELD_BOOL,
                 "Whether a .scumble copy keeps the history and the time-lapse."}),
     scu_export_fields, .writes_files = true, .output = "path"},
    {"export.timelapse",
     "Writes a time-lapse of the whole painting as an MP4, and holds the last picture for two "
     "seconds. The reply counts its `pictures`.",
     SCU_COMMAND_QUERY, export_timelapse,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "The file.", .required = true},
                {"seconds", SCU_FIELD_NUMBER,
                 "The length of the video before the last picture. By default each step lasts a "
                 "thirtieth of a second.",
                 .max = 3600},
                {"quality", SCU_FIELD_INT, "The quality, as in `export`.", .min = 1, .max = 100}),
     .writes_files = true, .output = "path"},
    {"timelapse.set",
     "Changes how the time-lapse is recorded, and replies with both settings. They are saved with "
     "the painting. It adds no undo step.",
     SCU_COMMAND_PAINTING, set_timelapse,
     SCU_FIELDS({"enabled", SCU_FIELD_BOOL,
                 "Whether the steps from now on are recorded. Turning it off keeps what there is.",
                 .offset = offsetof(ScuTimelapseSettings, enabled)},
                {"budget_mb", SCU_FIELD_INT,
                 "How many megabytes of the file its frames may take before they are thinned "
                 "evenly. It starts at 256, and 0 removes them all.",
                 .max = SCU_MAX_TIMELAPSE_MB,
                 .offset = offsetof(ScuTimelapseSettings, budget_mb)})},
    {"check",
     "Verifies a .scumble file and fails at the first error. The reply counts its `layers`, "
     "`tiles`, `steps` and time-lapse `frames`. With `salvage` it copies whatever can be read "
     "instead, and replies with the `losses`.",
     SCU_COMMAND_SESSION, check,
     SCU_FIELDS(
         {"path", SCU_FIELD_PATH, "The file, which is left as it is.", .required = true},
         {"salvage", SCU_FIELD_PATH, "A new .scumble file for what can be rescued."},
         {"log", SCU_FIELD_PATH,
          "With `salvage`, a log to apply although it belongs to another version of the file."}),
     .writes_files = true, .output = "salvage"},
    {0},
};
