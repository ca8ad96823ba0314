#include "store/writer.h"

#include "base/error.h"
#include "base/progress.h"
#include "formats/format.h"
#include "store/overview.h"
#include "store/reading.h"
#include "store/replacement.h"
#include "store/writing.h"

#include <fcntl.h>
#include <unistd.h>

static ScuWriter *writer_new(void)
{
    ScuWriter *writer = g_new0(ScuWriter, 1);
    writer->doomed = g_hash_table_new(NULL, NULL);
    return writer;
}

void scu_writer_free(ScuWriter *writer)
{
    if (writer->rows && writer->file)
        scu_file_release(writer->file, writer->rows);
    else if (writer->rows)
        scu_rows_close(writer->rows);
    g_clear_pointer(&writer->state, scu_excerpt_free);
    g_clear_pointer(&writer->timeline, scu_timeline_free);
    scu_miniature_clear(&writer->overview);
    scu_tile_map_unref(writer->stored_overview);
    scu_document_unref(writer->overview_in_file_of);
    scu_camera_clear(&writer->camera);
    g_hash_table_unref(writer->doomed);
    g_clear_pointer(&writer->file, scu_file_unref);
    g_free(writer);
}

/* Takes the file, and reads its header. */
static bool claim(ScuWriter *writer, ScuFile *taken, int edition, GError **error)
{
    writer->file = taken;
    writer->rows = scu_file_claim(writer->file, error);
    if (!writer->rows || !scu_header_read(writer->rows, &writer->header, NULL, error))
        return false;
    return writer->header.edition == edition ||
           scu_fail(error, SCU_ERROR_BUSY,
                    "Another program has changed \"%s\" since it was opened. Save under another "
                    "name to keep both",
                    scu_file_name(writer->file));
}

ScuWriter *scu_writer_resume(ScuFile *file, const ScuDocument *document, GError **error)
{
    g_autoptr(ScuWriter) writer = writer_new();
    if (!claim(writer, scu_file_ref(file), scu_file_edition(file), error))
        return NULL;
    writer->state = scu_excerpt_take(document, NULL);
    if (writer->header.has_overview)
        writer->overview_in_file_of = scu_document_ref(document);
    return g_steal_pointer(&writer);
}

bool scu_writer_conclude(ScuWriter *writer, const ScuHeader *header, const char *memo, bool ok,
                         GError **error)
{
    if (ok && scu_header_write(writer->rows, header, memo, error) &&
        (!writer->file || scu_file_check_intact(writer->file, error)) &&
        scu_rows_commit(writer->rows, error)) {
        writer->header = *header;
        return true;
    }
    scu_rows_roll_back(writer->rows);
    return false;
}

static bool write_step(ScuShelf *shelf, ScuHeader *header, int step, const ScuSource *source,
                       ScuProgress *progress, GError **error)
{
    g_autoptr(ScuChange) change = scu_timeline_step(source->timeline, source->file, step, error);
    bool is_passing = !scu_timeline_change(source->timeline, step);
    if (is_passing)
        scu_shelf_begin_passing(shelf);
    bool written = change && scu_write_step(shelf, header, step, change, progress, error);
    if (is_passing)
        scu_shelf_end_passing(shelf);
    return written;
}

/* Goes outwards from the present. A step that cannot be read is left out with all that lie beyond
 * it: a flaw in the history must never keep the painting itself from being saved. */
static bool write_steps(ScuShelf *shelf, ScuHeader *header, int from, bool back,
                        const ScuSource *source, ScuProgress *progress, GError **error)
{
    int start = MAX(from, header->position);
    int count = back ? start - from : header->end - start;
    for (int i = 0; i < count; i++) {
        int step = back ? start - 1 - i : start + i;
        g_autoptr(GError) failure = NULL;
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(progress, (double)i / count, (i + 1.0) / count);
        if (write_step(shelf, header, step, source, stage, &failure))
            continue;
        if (scu_rows_have_failed(scu_shelf_rows(shelf)) ||
            g_error_matches(failure, SCU_ERROR, SCU_ERROR_CANCELLED)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        scu_note(source->notes, "Some %s steps could not be read, and are left out.",
                 back ? "undo" : "redo");
        header->has_litter = true;
        *(back ? &header->first : &header->end) = step + back;
        break;
    }
    return true;
}

/* Makes way for the steps from one on, and drops the frames that the old ones led to. */
static bool cut_history(ScuWriter *writer, ScuHeader *header, int from, GError **error)
{
    if (from >= header->end)
        return true;
    header->has_litter = true;
    header->filmed = MIN(header->filmed, from + 1);
    scu_camera_forget_after(&writer->camera, from);
    return scu_rows_delete(writer->rows, SCU_TABLE_STEPS, from, INT64_MAX, NULL, error) &&
           scu_rows_delete(writer->rows, SCU_TABLE_FRAMES, header->filmed, INT64_MAX,
                           &header->frames_sum, error);
}

/* Within a transaction, brings the state and the steps up to a timeline. */
static bool write_timeline(ScuWriter *writer, ScuShelf *shelf, ScuHeader *header,
                           const ScuSource *source, const ScuExcerpt *state, GError **error)
{
    const ScuTimeline *timeline = source->timeline;
    int from = MIN(timeline->kept, header->end);
    if (MIN(from, timeline->position) < header->first)
        from = header->first = MIN(from, timeline->position);
    if (!cut_history(writer, header, from, error))
        return false;
    header->edition++;
    header->position = timeline->position;
    header->end = timeline->end;
    header->history_mb = source->history_mb;
    header->has_overview = false;

    double share = header->end - from > 1 ? 0.7 : 1;
    g_autoptr(ScuProgress) first_stage = scu_progress_stage(source->progress, 0, share);
    g_autoptr(ScuProgress) second_stage = scu_progress_stage(source->progress, share, 1);
    return scu_write_state(shelf, header, state, writer->state, first_stage, error) &&
           write_steps(shelf, header, from, true, source, second_stage, error) &&
           write_steps(shelf, header, from, false, source, second_stage, error) &&
           scu_rows_delete(writer->rows, SCU_TABLE_STEPS, 0, header->first - 1, NULL, error);
}

static void remember(ScuWriter *writer, ScuTimeline *taken)
{
    g_clear_pointer(&writer->timeline, scu_timeline_free);
    writer->timeline = taken;
    scu_timeline_forget(taken, writer->header.first);
    writer->surveyed = false;
}

bool scu_writer_save(ScuWriter *writer, ScuTimeline *taken, int history_mb, ScuProgress *progress,
                     GError **error)
{
    g_autoptr(ScuTimeline) timeline = taken;
    /* A timeline that was just read has version 0. */
    uint64_t saved_version = writer->timeline ? writer->timeline->version : 0;
    if (timeline->version == saved_version && history_mb == writer->header.history_mb) {
        remember(writer, g_steal_pointer(&timeline));
        return true;
    }

    g_autoptr(ScuShelf) shelf = scu_shelf_new(writer->rows, writer->file, writer->doomed, -1);
    g_autoptr(ScuExcerpt) state = scu_excerpt_take(timeline->document, NULL);
    ScuSource source = {timeline, writer->file, history_mb, .progress = progress};
    ScuHeader header = writer->header;
    bool ok = scu_rows_begin(writer->rows, true, error) &&
              write_timeline(writer, shelf, &header, &source, state, error);
    if (!scu_writer_conclude(writer, &header, timeline->memo, ok, error))
        return false;

    scu_file_set_edition(writer->file, header.edition);
    scu_shelf_hand_over(shelf, writer->file);
    writer->bytes_since_survey += scu_shelf_bytes(shelf);
    scu_excerpt_free(writer->state);
    writer->state = g_steal_pointer(&state);
    remember(writer, g_steal_pointer(&timeline));
    return true;
}

/* Whole files */

typedef struct {
    ScuRows *rows;
    ScuHeader *header;
    GError *failure;
} FrameCopy;

static bool copy_frame(void *context, const ScuRow *frame, G_GNUC_UNUSED GError **error)
{
    FrameCopy *copy = context;
    return frame->id >= copy->header->filmed ||
           scu_rows_put(copy->rows, SCU_TABLE_FRAMES, frame->id, frame->data, frame->size,
                        &copy->header->frames_sum, &copy->failure);
}

static bool copy_frames(ScuRows *rows, ScuHeader *header, const ScuSource *source, GError **error)
{
    if (!source->file)
        return true;
    bool whole = scu_file_count_filmed(source->file, source->timeline, &header->filmed, NULL);
    if (!whole)
        header->filmed = 0;
    g_auto(ScuLoan) loan = scu_file_borrow(source->file);
    ScuHeader old = {0};
    uint64_t sum = 0;
    FrameCopy copy = {rows, header};
    if (scu_rows_begin(loan.rows, false, NULL) && scu_header_read(loan.rows, &old, NULL, NULL))
        scu_rows_each(loan.rows, SCU_TABLE_FRAMES, 0, INT64_MAX, &sum, copy_frame, &copy, NULL);
    if (!whole || sum != old.frames_sum)
        scu_note(source->notes, "Some of the time-lapse could not be read, and is left out.");
    if (copy.failure)
        g_propagate_error(error, copy.failure);
    return !copy.failure;
}

static bool fill(ScuWriter *writer, ScuShelf *shelf, ScuSource source, GError **error)
{
    const ScuTimeline *timeline = source.timeline;
    g_autoptr(ScuProgress) writing = scu_progress_stage(source.progress, 0, 0.85);
    g_autoptr(ScuProgress) composing = scu_progress_stage(source.progress, 0.85, 0.98);
    g_autoptr(ScuExcerpt) state = scu_excerpt_take(timeline->document, NULL);
    ScuHeader header = {.first = timeline->first, .end = timeline->first};
    source.progress = writing;
    scu_miniature_aim(&writer->overview, timeline->document);
    bool ok = scu_rows_begin(writer->rows, true, error) &&
              write_timeline(writer, shelf, &header, &source, state, error) &&
              copy_frames(writer->rows, &header, &source, error) &&
              scu_miniature_finish(&writer->overview, composing, error) &&
              scu_overview_write(writer->rows, &header, writer->overview.tiles, NULL, error);
    writer->state = g_steal_pointer(&state);
    writer->stored_overview = scu_tile_map_ref(writer->overview.tiles);
    return scu_writer_conclude(writer, &header, timeline->memo, ok, error);
}

/* Gives the shelf with the tiles' places, whose connection is closed. */
static ScuShelf *write_whole(ScuWriter *writer, const char *path, ScuSource source, GError **error)
{
    writer->timeline = source.timeline;
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(ScuReplacement) replacement = scu_replacement_new(path, error);
    const char *temporary = replacement ? scu_replacement_path(replacement) : NULL;
    writer->rows = temporary ? scu_rows_create(temporary, name, error) : NULL;
    if (!writer->rows)
        return NULL;

    int write_back = open(temporary, O_RDONLY | O_CLOEXEC);
    g_autoptr(ScuShelf) shelf = scu_shelf_new(writer->rows, NULL, writer->doomed, write_back);
    bool ok = fill(writer, shelf, source, error);
    g_clear_pointer(&writer->rows, scu_rows_close);
    if (write_back >= 0)
        close(write_back);
    ok = ok && scu_progress_check(source.progress, error) &&
         scu_replacement_commit(replacement, source.notes, error);
    return ok ? g_steal_pointer(&shelf) : NULL;
}

bool scu_write_copy(const char *path, ScuSource source, GError **error)
{
    g_autoptr(ScuWriter) writer = writer_new();
    g_autoptr(ScuShelf) shelf = write_whole(writer, path, source, error);
    return shelf;
}

ScuWriter *scu_writer_create(const char *path, ScuSource source, GError **error)
{
    g_autoptr(ScuWriter) writer = writer_new();
    g_autoptr(ScuShelf) shelf = write_whole(writer, path, source, error);
    ScuHeader written = writer->header;
    ScuFile *file = shelf ? scu_file_open(path, error) : NULL;
    if (!file || !claim(writer, file, written.edition, error))
        return NULL;
    if (writer->header.state_sum != written.state_sum) {
        scu_set_error(error, SCU_ERROR_BUSY, "Another program is saving \"%s\" too",
                      scu_file_name(file));
        return NULL;
    }
    scu_file_set_edition(file, written.edition);
    scu_shelf_hand_over(shelf, file);
    scu_timeline_forget(writer->timeline, written.first);
    return g_steal_pointer(&writer);
}
