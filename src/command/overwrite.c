#include "command/overwrite.h"

#include "base/files.h"
#include "base/folders.h"
#include "command/export-arguments.h"
#include "document/hash.h"
#include "exchange/export-record.h"
#include "exchange/table.h"
#include "store/store.h"

const ScuField scu_overwrite_fields[] = {
    {"overwrite", SCU_FIELD_BOOL,
     "True allows replacing another painting, the file that this one came from, or a file whose "
     "name was not given. False protects every file that this session has not written."},
    {0},
};

/* A file that the session has opened or written, as it was then. */
typedef struct {
    ScuFileStatus status;
    unsigned painting; /* its serial number, or 0 */
    bool was_opened;
    bool is_whole; /* it was opened with no losses, or written with the history */
} KnownFile;

typedef struct {
    GHashTable *by_path; /* of KnownFile */
} KnownFiles;

static void *new_known_files(void)
{
    KnownFiles files = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&files, sizeof files);
}

static void free_known_files(void *files)
{
    g_hash_table_unref(((KnownFiles *)files)->by_path);
    g_free(files);
}

static KnownFiles *known_files(ScuSession *session)
{
    static const ScuPartKind kind = {new_known_files, free_known_files};
    return scu_session_part(session, &kind);
}

void scu_session_share_files(ScuSession *session, ScuSession *other)
{
    GHashTable *shared = g_hash_table_ref(known_files(other)->by_path);
    g_hash_table_unref(known_files(session)->by_path);
    known_files(session)->by_path = shared;
}

static unsigned current_painting(ScuSession *session)
{
    ScuPainting *painting = scu_session_painting(session);
    return painting ? scu_store_serial(painting) : 0;
}

static void remember(ScuSession *session, const char *path, KnownFile file)
{
    char *resolved = scu_path_status(path, &file.status) ? scu_path_resolve(path) : NULL;
    if (resolved)
        g_hash_table_insert(known_files(session)->by_path, resolved, g_memdup2(&file, sizeof file));
}

static bool writes_history(const ScuCall *call)
{
    return call->command->output_kind == SCU_OUTPUT_PAINTING ||
           json_object_get_boolean(json_object_object_get(call->args, "history"));
}

/* The painting's own file, or else the one that it was opened from, or NULL. */
static char *source_of(const ScuCall *call)
{
    char *source = scu_painting_file(call->painting);
    GHashTableIter files;
    g_hash_table_iter_init(&files, known_files(call->session)->by_path);
    for (void *path, *value; !source && g_hash_table_iter_next(&files, &path, &value);) {
        const KnownFile *known = value;
        if (known->was_opened && known->painting == current_painting(call->session))
            source = g_strdup(path);
    }
    return source;
}

static bool exports_layers(const ScuCall *call, const char *path)
{
    const ScuFormat *format =
        g_str_equal(call->command->name, "export") ? scu_format_of_path(path, NULL) : NULL;
    return format && format->info.abilities & SCU_FORMAT_LAYERS;
}

/* A painting that has no file is known by its content. That means reading all of it once more,
 * which a caller that decides "overwrite" for itself, as the app does, is spared. */
static void record_export(const ScuCall *call, const char *path)
{
    g_autofree char *resolved = scu_path_resolve(path);
    g_autofree char *origin = source_of(call);
    if (!origin && !scu_arg_given(call, "overwrite"))
        origin = scu_document_hash(call->document, NULL, NULL);
    if (resolved && origin)
        scu_export_record(resolved, origin);
}

static bool is_earlier_export(const ScuCall *call, const char *resolved)
{
    g_autofree char *source = source_of(call);
    if (source && scu_export_is_from(resolved, source))
        return true;
    g_autofree char *hash = scu_document_hash(call->document, NULL, NULL);
    return hash && scu_export_is_from(resolved, hash);
}

void scu_overwrite_note_written(const ScuCall *call, const char *path)
{
    /* What is salvaged, say, is not the session's painting. */
    unsigned painting =
        call->command->kind == SCU_COMMAND_SESSION ? 0 : current_painting(call->session);
    remember(call->session, path,
             (KnownFile){.painting = painting, .is_whole = writes_history(call)});
    if (exports_layers(call, path))
        record_export(call, path);
}

void scu_overwrite_note_opened(ScuSession *session, const char *path, bool whole)
{
    remember(
        session, path,
        (KnownFile){.painting = current_painting(session), .was_opened = true, .is_whole = whole});
}

/* The file that a command is about to replace. */
typedef struct {
    const char *path, *resolved;
    ScuFileStatus status;
    const KnownFile *known; /* may be NULL */
    bool is_unchanged;      /* since the session came to know it */
    bool is_painting;
} Target;

static bool is_named_by_caller(const ScuCall *call, const Target *target)
{
    /* No name but its own says that a .scumble file is meant. */
    bool keeps_all = scu_arg_given(call, "overwrite") ||
                     call->command->output_kind == SCU_OUTPUT_PAINTING ||
                     g_str_equal(call->command->name, "check");
    /* Through a link, the name that was given may hide a file of quite another kind. */
    return !keeps_all && g_str_equal(target->path, scu_arg_text(call, call->command->output)) &&
           g_ascii_strcasecmp(scu_file_extension(target->path),
                              scu_file_extension(target->resolved)) == 0;
}

/* A still PNG is the only other format that holds all that Scumble reads from it. */
static bool export_loses_nothing(const ScuCall *call, const Target *target)
{
    enum { DEPTH_OFFSET = 24 };
    g_autoptr(GBytes) old = scu_file_read(target->resolved, NULL);
    size_t size = 0;
    const uint8_t *bytes = old ? g_bytes_get_data(old, &size) : NULL;
    return g_str_equal(call->command->name, "export") && target->known->is_whole &&
           !scu_call_changes_picture(call) && !call->document->canvas.animation.enabled &&
           size > DEPTH_OFFSET && memcmp(bytes, "\x89PNG", 4) == 0 &&
           g_ascii_strcasecmp(scu_file_extension(target->path), ".png") == 0 &&
           bytes[DEPTH_OFFSET] <= scu_arg_int(call, "depth");
}

static bool writes_this_painting(const ScuCall *call, const Target *target)
{
    return call->command->output_kind == SCU_OUTPUT_PAINTING ||
           (g_str_equal(call->command->name, "export") &&
            scu_path_has_native_extension(target->path));
}

/* Whether it is another program's painting, be it one that cannot be read. */
static bool holds_layers(const char *path)
{
    g_autoptr(GBytes) bytes = scu_file_read(path, NULL);
    const ScuFormat *format = bytes ? scu_format_of_content(bytes, NULL) : NULL;
    return format ? format->info.abilities & SCU_FORMAT_LAYERS
                  : bytes && !scu_file_check_readable(bytes, NULL);
}

/* What the file is, if that is a reason to spare it. */
static const char *reason_to_spare(const ScuCall *call, const Target *target)
{
    const KnownFile *known = target->known;
    bool is_ours = known && known->painting == current_painting(call->session);
    if (target->is_painting) {
        if (!is_ours || !target->is_unchanged || !writes_this_painting(call, target))
            return _("is a painting");
        return known->is_whole && !writes_history(call) ? _("holds this painting's history") : NULL;
    }
    if (is_ours && known->was_opened && !export_loses_nothing(call, target))
        return _("is the file that was opened, and a copy would not hold all of it");
    bool was_written = target->is_unchanged && !known->was_opened;
    if (!was_written && !is_named_by_caller(call, target))
        return _("is there already");
    if (!holds_layers(target->resolved) ||
        (exports_layers(call, target->path) &&
         ((was_written && is_ours) || is_earlier_export(call, target->resolved))))
        return NULL;
    return _("is a painting with layers, and not an unchanged export of this one");
}

static bool is_own_file(const ScuCall *call, const char *path)
{
    return call->painting && scu_store_is_at(call->painting, path);
}

bool scu_overwrite_check(const ScuCall *call, const char *path, GError **error)
{
    if (!scu_session_check_path(call->session, path, error))
        return false;
    g_autofree char *resolved = scu_path_resolve(path);
    Target target = {path, resolved};
    /* Writing refuses what is no ordinary file. */
    if (!resolved || !scu_path_status(resolved, &target.status) || !target.status.is_regular)
        return true;
    g_autofree char *name = g_filename_display_name(path);
    if (is_own_file(call, resolved))
        return call->command->output_kind == SCU_OUTPUT_PAINTING ||
               scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" is the painting's own file: a copy needs another name", name);

    target.is_painting = target.status.size > 0 && scu_path_is_native(resolved);
    target.known = g_hash_table_lookup(known_files(call->session)->by_path, resolved);
    target.is_unchanged =
        target.known && scu_is_unchanged_file(&target.known->status, &target.status);
    /* Autosave changes a painting's file in place. */
    bool is_known =
        target.is_unchanged || (target.known && target.is_painting &&
                                scu_is_same_file(&target.known->status, &target.status));
    if (scu_session_is_confined(call->session) && !is_known)
        return scu_fail(error, SCU_ERROR_INVALID,
                        "\"%s\" is there already, and was neither opened nor written here, so it "
                        "cannot be replaced. Choose another name",
                        name);

    const char *reason = scu_arg_bool(call, "overwrite") || target.status.size == 0
                             ? NULL
                             : reason_to_spare(call, &target);
    return !reason || scu_fail(error, SCU_ERROR_INVALID,
                               "\"%s\" %s. Choose another name, or replace it with \"overwrite\": "
                               "true (--overwrite on the command line)",
                               name, reason);
}

static bool check_all(const ScuCall *call, const GPtrArray *paths, GError **error)
{
    for (guint i = 0; i < paths->len; i++) {
        if (!scu_overwrite_check(call, paths->pdata[i], error))
            return false;
    }
    return true;
}

/* To remove a file is to replace it with nothing, so leftovers pass the same check. */
bool scu_overwrite_check_series(const ScuCall *call, const ScuSeries *series, GError **error)
{
    return check_all(call, series->paths, error) && check_all(call, series->leftovers, error);
}

bool scu_overwrite_guard(ScuCall *call, GError **error)
{
    const ScuCommand *command = call->command;
    bool names_one_file = command->output && command->output_kind != SCU_OUTPUT_SERIES;
    g_autofree char *path = names_one_file ? g_strdup(scu_arg_text(call, command->output)) : NULL;
    if ((path && !scu_overwrite_check(call, path, error)) || !command->run(call, error))
        return false;
    /* A save that made a conflict copy has left that path to the other program. */
    if (path && !json_object_object_get(call->reply, "conflict_copy"))
        scu_overwrite_note_written(call, path);
    return true;
}
