#include "interact/files/backups.h"

#include "base/error.h"
#include "base/files.h"
#include "base/progress.h"
#include "book/book.h"
#include "interact/core/file-names.h"
#include "interact/core/messages.h"
#include "interact/core/sandbox.h"
#include "interact/files/listing.h"
#include "io/output.h"
#include "store/log.h"
#include "store/store.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <scumble/formats.h>
#include <scumble/store.h>

/* The data folders that a backup of the gallery has besides. */
static const char *const libraries[] = {"brushes", "palettes", "fonts"};

/* --- Fingerprints --- */

static json_object *backed_up(ScuEditor *editor)
{
    return scu_settings_recall(scu_editor_settings(editor), "backed-up");
}

static bool list_has(json_object *fingerprints, uint64_t fingerprint)
{
    for (int i = 0; i < scu_json_length(fingerprints); i++) {
        if (json_object_get_uint64(json_object_array_get_idx(fingerprints, i)) == fingerprint)
            return true;
    }
    return false;
}

bool scu_is_backed_up(ScuEditor *editor, uint64_t fingerprint)
{
    return list_has(backed_up(editor), fingerprint);
}

/* Takes a list. */
static void mark_backed_up(ScuEditor *editor, json_object *fingerprints)
{
    enum { MOST_OLDER = 2000 };
    json_object *older = backed_up(editor);
    for (int i = 0; i < MIN(scu_json_length(older), MOST_OLDER); i++) {
        json_object *each = json_object_array_get_idx(older, i);
        if (!list_has(fingerprints, json_object_get_uint64(each)))
            json_object_array_add(fingerprints, json_object_get(each));
    }
    scu_settings_keep(scu_editor_settings(editor), "backed-up", fingerprints);
    scu_list_painting(editor, NULL);
}

/* --- Backing up --- */

/* Never opened: it holds a backup until the painter has taken it. */
typedef struct {
    ScuPanel panel;
    json_object *fingerprints;
} Offer;

static void clear_offer(void *panel)
{
    json_object_put(((Offer *)panel)->fingerprints);
}

static const ScuPanelClass backup_offer = {"backup-offer", .size = sizeof(Offer),
                                           .clear = clear_offer};

typedef struct {
    GStrv paintings;
    json_object *paths, *fingerprints;
    char *zip_name;
} Backup;

static bool read_fingerprints(G_GNUC_UNUSED ScuSession *none, void *data, ScuProgress *progress,
                              GError **error)
{
    Backup *self = data;
    for (char **path = self->paintings; *path; path++) {
        if (!scu_progress_check(progress, error))
            return false;
        json_object_array_add(self->fingerprints,
                              json_object_new_uint64(scu_store_read_fingerprint(*path)));
    }
    return true;
}

static void backup_taken(void *panel, G_GNUC_UNUSED const char *answer)
{
    Offer *self = panel;
    if (self->fingerprints)
        mark_backed_up(self->panel.editor, g_steal_pointer(&self->fingerprints));
}

static void offer_backup(void *editor, void *data, const GError *error)
{
    Backup *self = data;
    /* A painting that has been opened meanwhile may change while it is read. */
    if (error || scu_editor_document(editor))
        return;
    Offer *offer = scu_panel_get(editor, &backup_offer);
    scu_editor_forget(editor, offer);
    clear_offer(offer);
    offer->fingerprints = g_steal_pointer(&self->fingerprints);
    scu_hand_over(editor, g_steal_pointer(&self->paths), self->zip_name, backup_taken, offer);
}

static void free_backup(void *data)
{
    Backup *self = data;
    g_strfreev(self->paintings);
    json_object_put(self->paths);
    json_object_put(self->fingerprints);
    g_free(self->zip_name);
    g_free(self);
}

/* Takes both lists. */
static void post_backup(ScuEditor *editor, GStrv paintings, json_object *paths, const char *title)
{
    Backup self = {paintings, paths, json_object_new_array(), g_strconcat(title, ".zip", NULL)};
    scu_engine_post(scu_editor_engine(editor), &(ScuJob){read_fingerprints, offer_backup, editor,
                                                         g_memdup2(&self, sizeof self), free_backup,
                                                         _("Backing up…"), .background = true});
}

static void back_up_stack(ScuEditor *editor, const char *folder)
{
    g_auto(GStrv) files = scu_files_under(folder);
    g_autoptr(GStrvBuilder) pages = g_strv_builder_new();
    for (char **file = files; *file; file++) {
        if (scu_has_extension(*file, SCU_FILE_EXTENSION))
            g_strv_builder_add(pages, *file);
    }
    g_autofree char *title = scu_book_title(folder);
    post_backup(editor, g_strv_builder_end(pages), scu_json_format("[%s]", folder), title);
}

void scu_back_up_painting(ScuEditor *editor, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        back_up_stack(editor, path);
        return;
    }
    g_autofree char *log = scu_log_path(path), *title = scu_file_stem(path);
    post_backup(editor, g_strdupv((char *[]){(char *)path, NULL}),
                scu_path_is_taken(log) ? scu_json_format("[%s, %s]", path, log)
                                       : scu_json_format("[%s]", path),
                title);
}

void scu_back_up_gallery(ScuEditor *editor)
{
    g_autofree char *gallery = scu_data_folder("gallery");
    json_object *paths = scu_json_format("[%s]", gallery);
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        g_autofree char *folder = scu_data_folder(libraries[i]);
        json_object_array_add(paths, json_object_new_string(folder));
    }
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *title = g_date_time_format(now, "Scumble %F %H%M");
    post_backup(editor, scu_listed_paintings(editor), paths, title);
}

static bool copy_open_painting(ScuSession *session, void *path, ScuProgress *progress,
                               GError **error)
{
    return scu_job_call(
        session,
        scu_json_format("{'op': 'export', 'path': %s, 'history': true}", (const char *)path), NULL,
        progress, error);
}

static void copied(void *editor, void *path, const GError *error)
{
    if (!error)
        scu_deliver_export(editor, path);
}

void scu_hand_over_open_painting(ScuEditor *editor, const char *chosen)
{
    scu_engine_post(scu_editor_engine(editor), &(ScuJob){copy_open_painting, copied, editor,
                                                         g_strdup(chosen), g_free, _("Saving…")});
}

/* --- Restoring --- */

typedef struct {
    char *from;
    ScuAnswerFunc restored;
    json_object *fingerprints;
    char *last_path;
    int added;
} Restoring;

static bool copy_file(const char *from, const char *to, ScuProgress *progress, GError **error)
{
    enum { STEP = 1 << 20 };
    g_autoptr(ScuOutput) output = scu_output_new_file(to, error);
    if (!output)
        return false;
    g_autofree void *bytes = g_malloc(STEP);
    int fd = scu_fd_open(from, false);
    ScuFileStatus status = {0};
    scu_fd_status(fd, &status);
    bool ok = true;
    for (ssize_t count = STEP; ok && count == STEP;) {
        count = fd < 0 ? -1 : scu_fd_read(fd, bytes, STEP, (int64_t)scu_output_size(output));
        ok = count < 0 ? scu_fail(error, SCU_ERROR_IO, "Could not read \"%s\": %s", from,
                                  g_strerror(errno))
                       : scu_output_write(output, bytes, count, error);
        double share = (double)scu_output_size(output) / (double)MAX(status.size, 1);
        ok = ok && scu_progress_report(progress, share, error);
    }
    scu_fd_close(&fd);
    return ok && scu_output_commit(output, error);
}

/* The gallery's stack for a file in one of the backup's, or NULL. */
static char *stack_for(const Restoring *self, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *above = g_path_get_dirname(folder);
    g_autofree char *order = g_build_filename(folder, SCU_BOOK_FILE, NULL);
    if (!g_str_has_prefix(above, self->from) ||
        !(g_str_has_suffix(above, "/gallery") || scu_path_is_taken(order)))
        return NULL;
    g_autofree char *gallery = scu_data_folder("gallery"), *title = g_path_get_basename(folder);
    return scu_path_for_title(gallery, title, "");
}

/* A stack that is there already keeps its own order. */
static bool restore_order(const Restoring *self, const char *path, GError **error)
{
    g_autofree char *stack = stack_for(self, path);
    g_autofree char *order = stack ? g_build_filename(stack, SCU_BOOK_FILE, NULL) : NULL;
    if (!order || scu_path_is_taken(order))
        return true;
    g_mkdir_with_parents(stack, 0700);
    return copy_file(path, order, NULL, error);
}

/* It reads more than the header, or a damaged painting would keep its own backup out. */
static bool is_readable_copy(const char *path, uint64_t fingerprint)
{
    g_autoptr(ScuFileSummary) summary = scu_file_summarize(path, 1, NULL);
    return summary && summary->fingerprint == fingerprint;
}

static bool restore_painting(Restoring *self, const char *path, ScuProgress *progress,
                             GError **error)
{
    g_autofree char *title = scu_file_stem(path), *gallery = scu_data_folder("gallery");
    uint64_t fingerprint = scu_store_read_fingerprint(path);
    json_object_array_add(self->fingerprints, json_object_new_uint64(fingerprint));
    g_free(self->last_path);
    g_autofree char *stack = stack_for(self, path);
    self->last_path = scu_path_for_title(stack ?: gallery, title, SCU_FILE_EXTENSION);
    if (is_readable_copy(self->last_path, fingerprint))
        return true;

    g_free(self->last_path);
    self->last_path = scu_unused_gallery_path(stack, title);
    /* The log goes first, so that the painting is never there without its latest changes. */
    g_autofree char *log = scu_log_path(path), *new_log = scu_log_path(self->last_path);
    bool ok = (!scu_path_is_taken(log) || copy_file(log, new_log, NULL, error)) &&
              copy_file(path, self->last_path, progress, error);
    if (!ok)
        g_unlink(new_log);
    self->added += ok;
    return ok;
}

/* `name` is its path within the backup. */
static bool restore_to_library(const char *path, const char *name, ScuProgress *progress,
                               GError **error)
{
    g_autofree char *top = g_strndup(name, strcspn(name, "/")), *to = scu_data_folder(name);
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        if (!g_str_equal(top, libraries[i]) || g_str_equal(top, name) || scu_path_is_taken(to))
            continue;
        g_autofree char *folder = g_path_get_dirname(to);
        g_mkdir_with_parents(folder, 0700);
        return copy_file(path, to, progress, error);
    }
    return true;
}

static bool restore(G_GNUC_UNUSED ScuSession *none, void *data, ScuProgress *progress,
                    GError **error)
{
    /* Two at once could settle on one free name. */
    static GMutex lock;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    Restoring *self = data;
    g_auto(GStrv) files = scu_files_under(self->from);
    double count = g_strv_length(files);
    for (char **file = files; *file; file++) {
        double index = (double)(file - files);
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(progress, index / count, (index + 1) / count);
        if (scu_has_extension(*file, SCU_FILE_EXTENSION)
                ? !restore_painting(self, *file, stage, error)
            : g_str_has_suffix(*file, "/" SCU_BOOK_FILE)
                ? !restore_order(self, *file, error)
                : !restore_to_library(*file, *file + strlen(self->from) + 1, stage, error))
            return false;
    }
    return true;
}

static void restore_done(void *editor, void *data, const GError *error)
{
    Restoring *self = data;
    mark_backed_up(editor, g_steal_pointer(&self->fingerprints));
    scu_loop_emit(scu_editor_loop(editor), SCU_EVENT_LIBRARY);
    if (error)
        return;
    if (self->restored && self->last_path && !g_file_test(self->from, G_FILE_TEST_IS_DIR))
        self->restored(editor, self->last_path);
    else if (self->added == 0)
        scu_show_problem(editor, _("The gallery already has all that is in this backup."));
    else
        scu_show_problem(editor,
                         g_dngettext(GETTEXT_PACKAGE, "Restored %d painting to the gallery",
                                     "Restored %d paintings to the gallery", self->added),
                         self->added);
}

static void free_restoring(void *data)
{
    Restoring *self = data;
    g_free(self->from);
    g_free(self->last_path);
    json_object_put(self->fingerprints);
    g_free(self);
}

bool scu_is_backup(ScuEditor *editor, const char *path)
{
    return scu_is_sandboxed(editor) && scu_is_kept_elsewhere(path) &&
           g_file_test(path, scu_has_extension(path, SCU_FILE_EXTENSION) ? G_FILE_TEST_IS_REGULAR
                                                                         : G_FILE_TEST_IS_DIR);
}

void scu_restore_backup(ScuEditor *editor, const char *path, ScuAnswerFunc restored)
{
    Restoring self = {g_strdup(path), restored, json_object_new_array()};
    scu_engine_post(scu_editor_engine(editor),
                    &(ScuJob){restore, restore_done, editor, g_memdup2(&self, sizeof self),
                              free_restoring, _("Restoring…"), .background = true});
}
