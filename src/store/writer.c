#include "store/writer.h"

#include "base/error.h"
#include "base/progress.h"
#include "formats/format.h"
#include "store/filming.h"
#include "store/overview.h"
#include "store/reading.h"
#include "store/replacement.h"
#include "store/writing.h"

enum { MOST_YOUNG_BYTES = 1 << 21 };

static ScuWriter *writer_new(void)
{
    return g_new0(ScuWriter, 1);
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
    scu_frame_merger_clear(&writer->merger);
    scu_garbage_clear(&writer->garbage);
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

static bool conclude(ScuWriter *writer, const ScuHeader *header,
                     const ScuPaintingSettings *settings, bool ok, GError **error)
{
    if (ok && scu_header_write(writer->rows, header, settings, error) &&
        (!writer->file || scu_file_check_intact(writer->file, error)) &&
        scu_rows_commit(writer->rows, error)) {
        writer->header = *header;
        return true;
    }
    scu_rows_roll_back(writer->rows);
    return false;
}

bool scu_writer_begin(ScuWriter *writer)
{
    return scu_rows_begin(writer->rows, false, NULL);
}

bool scu_writer_end(ScuWriter *writer, const ScuHeader *header, bool ok)
{
    return conclude(writer, header, &writer->timeline->settings, ok, NULL);
}

static bool write_step(ScuBlobWriter *blobs, ScuHeader *header, int step, const ScuSource *source,
                       ScuProgress *progress, GError **error)
{
    g_autoptr(ScuChange) change = scu_timeline_step(source->timeline, source->file, step, error);
    bool is_temporary = !scu_timeline_change(source->timeline, step);
    if (is_temporary)
        scu_blob_writer_begin_temporary(blobs);
    bool written = change && scu_write_step(blobs, header, step, change, progress, error);
    if (is_temporary)
        scu_blob_writer_end_temporary(blobs);
    return written;
}

/* Takes a failure. False, passing it on, unless it was one to read what was to be written. */
static bool can_go_on_without(ScuBlobWriter *blobs, GError *taken, GError **error)
{
    bool is_fatal = scu_rows_have_failed(scu_blob_writer_rows(blobs)) ||
                    g_error_matches(taken, SCU_ERROR, SCU_ERROR_CANCELLED);
    g_propagate_error(is_fatal ? error : NULL, taken);
    return !is_fatal;
}

/* A step that cannot be read is left out with all that lie beyond it, seen from the present: a flaw
 * in the history must never keep the painting itself from being saved. */
static bool write_steps(ScuBlobWriter *blobs, ScuHeader *header, int from, const ScuSource *source,
                        ScuProgress *progress, GError **error)
{
    ScuHeader whole = *header;
    double count = header->end - from;
    for (int step = from; step < header->end; step++) {
        GError *failure = NULL;
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(progress, (step - from) / count, (step + 1 - from) / count);
        if (write_step(blobs, header, step, source, stage, &failure))
            continue;
        if (!can_go_on_without(blobs, failure, error))
            return false;
        header->has_garbage = true;
        if (step < header->position)
            header->first = step + 1;
        else
            header->end = step;
    }
    if (header->first != whole.first)
        scu_note(source->notes, "Some undo steps could not be read, and are left out.");
    if (header->end != whole.end)
        scu_note(source->notes, "Some redo steps could not be read, and are left out.");
    return true;
}

static bool write_unfinished(ScuWriter *writer, ScuBlobWriter *blobs, ScuHeader *header,
                             const ScuUnfinished *unfinished, GError **error)
{
    if (!header->has_unfinished && !unfinished)
        return true;
    /* What it takes the place of must leave no trace. */
    header->has_garbage |= header->has_unfinished;
    writer->has_free_space |= !unfinished;
    GError *failure = NULL;
    return scu_write_unfinished(blobs, header, unfinished, &failure) ||
           (can_go_on_without(blobs, failure, error) &&
            scu_write_unfinished(blobs, header, NULL, error));
}

/* Makes way for the steps from one on, and drops the frames that the old ones led to. */
static bool cut_history(ScuWriter *writer, ScuHeader *header, int from, GError **error)
{
    if (from >= header->end)
        return true;
    header->has_garbage = true;
    return scu_rows_delete(writer->rows, SCU_TABLE_STEPS, from, INT64_MAX, NULL, error) &&
           scu_film_cut(writer, header, from, error);
}

/* Within a transaction, brings the state and the steps up to a timeline. */
static bool write_timeline(ScuWriter *writer, ScuBlobWriter *blobs, ScuHeader *header,
                           const ScuSource *source, const ScuExcerpt *state, GError **error)
{
    const ScuTimeline *timeline = source->timeline;
    int from = MIN(timeline->kept, header->end);
    if (MIN(from, timeline->position) < header->first)
        from = header->first = MIN(from, timeline->position);
    if (!cut_history(writer, header, from, error))
        return false;
    header->edition++;
    /* The whole tiles that leave the picture may be in no step. */
    header->has_garbage |=
        writer->state && (header->position != timeline->position || from < timeline->end);
    header->position = timeline->position;
    header->end = timeline->end;
    header->history_mb = source->history_mb;
    header->has_overview &= timeline->document == (writer->timeline ? writer->timeline->document
                                                                    : writer->overview_in_file_of);

    double share = header->end - from > 1 ? 0.7 : 1;
    g_autoptr(ScuProgress) first_stage = scu_progress_stage(source->progress, 0, share);
    g_autoptr(ScuProgress) second_stage = scu_progress_stage(source->progress, share, 1);
    return scu_write_state(blobs, header, state, writer->state, first_stage, error) &&
           write_steps(blobs, header, from, source, second_stage, error) &&
           scu_write_hints(blobs, header, state, writer->state, error) &&
           write_unfinished(writer, blobs, header, timeline->unfinished, error) &&
           scu_rows_delete(writer->rows, SCU_TABLE_STEPS, 0, header->first - 1, NULL, error);
}

static void remember(ScuWriter *writer, ScuTimeline *taken)
{
    g_clear_pointer(&writer->timeline, scu_timeline_free);
    writer->timeline = taken;
    scu_timeline_forget(taken, writer->header.first);
    writer->surveyed = false;
}

void scu_writer_collect_young(ScuWriter *writer)
{
    if (writer->young_bytes == 0)
        return;
    writer->young_bytes = 0;
    uint64_t freed = 0;
    bool ok = scu_writer_begin(writer) &&
              scu_garbage_delete_young(&writer->garbage, writer->file, writer->rows,
                                       writer->header.state_sum, &freed, NULL);
    if (scu_writer_end(writer, &writer->header, ok))
        writer->bytes_since_survey -= (int64_t)freed;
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

    /* Here, since a painter who never pauses leaves no time for maintenance. */
    if (writer->young_bytes > MOST_YOUNG_BYTES)
        scu_writer_collect_young(writer);
    g_autoptr(ScuBlobWriter) blobs =
        scu_blob_writer_new(writer->rows, writer->file, &writer->garbage);
    g_autoptr(ScuExcerpt) state = scu_excerpt_take(timeline->document, NULL);
    ScuSource source = {timeline, writer->file, history_mb, .progress = progress};
    ScuHeader header = writer->header;
    bool ok = scu_rows_begin(writer->rows, true, error) &&
              write_timeline(writer, blobs, &header, &source, state, error);
    if (!conclude(writer, &header, &timeline->settings, ok, error))
        return false;

    scu_file_set_edition(writer->file, header.edition);
    scu_blob_writer_set_backings(blobs, writer->file);
    writer->bytes_since_survey += (int64_t)scu_blob_writer_bytes(blobs).whole;
    writer->young_bytes += scu_blob_writer_bytes(blobs).whole;
    scu_excerpt_free(writer->state);
    writer->state = g_steal_pointer(&state);
    remember(writer, g_steal_pointer(&timeline));
    return true;
}

/* Whole files */

static bool fill(ScuWriter *writer, ScuBlobWriter *blobs, ScuSource source, GError **error)
{
    const ScuTimeline *timeline = source.timeline;
    g_autoptr(ScuProgress) writing = scu_progress_stage(source.progress, 0, 0.85);
    g_autoptr(ScuProgress) composing = scu_progress_stage(source.progress, 0.85, 0.98);
    g_autoptr(ScuExcerpt) state = scu_excerpt_take(timeline->document, NULL);
    ScuHeader header = {.first = timeline->first, .end = timeline->first, .film = SCU_EMPTY_FILM};
    header.is_reproducible = !source.file && timeline->first == timeline->end;
    source.progress = writing;
    scu_miniature_aim(&writer->overview, timeline->document);
    bool ok = scu_rows_begin(writer->rows, true, error) &&
              write_timeline(writer, blobs, &header, &source, state, error) &&
              scu_film_copy(writer->rows, &header, &source, error) &&
              scu_miniature_finish(&writer->overview, composing, error) &&
              scu_overview_write(writer->rows, &header, writer->overview.tiles, NULL, error);
    writer->state = g_steal_pointer(&state);
    writer->stored_overview = scu_tile_map_ref(writer->overview.tiles);
    return conclude(writer, &header, &timeline->settings, ok, error);
}

/* Gives what knows the tiles' places, whose connection is closed. */
static ScuBlobWriter *write_whole(ScuWriter *writer, const char *path, ScuSource source,
                                  GError **error)
{
    writer->timeline = source.timeline;
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(ScuReplacement) replacement = scu_replacement_new(path, source.replaceable, error);
    const char *temporary = replacement ? scu_replacement_path(replacement) : NULL;
    writer->rows = temporary ? scu_rows_create(temporary, name, error) : NULL;
    if (!writer->rows)
        return NULL;

    g_autoptr(ScuBlobWriter) blobs = scu_blob_writer_new_copy(writer->rows, source.file);
    bool ok = fill(writer, blobs, source, error);
    g_clear_pointer(&writer->rows, scu_rows_close);
    ok = ok && scu_progress_check(source.progress, error) &&
         scu_replacement_commit(replacement, source.notes, error);
    return ok ? g_steal_pointer(&blobs) : NULL;
}

bool scu_write_copy(const char *path, ScuSource source, GError **error)
{
    g_autoptr(ScuWriter) writer = writer_new();
    g_autoptr(ScuBlobWriter) blobs = write_whole(writer, path, source, error);
    return blobs;
}

ScuWriter *scu_writer_create(const char *path, ScuSource source, GError **error)
{
    g_autoptr(ScuWriter) writer = writer_new();
    g_autoptr(ScuBlobWriter) blobs = write_whole(writer, path, source, error);
    ScuHeader written = writer->header;
    ScuFile *file = blobs ? scu_file_open(path, error) : NULL;
    if (!file || !claim(writer, file, written.edition, error))
        return NULL;
    if (writer->header.state_sum != written.state_sum) {
        scu_set_error(error, SCU_ERROR_BUSY, "Another program is saving \"%s\" too",
                      scu_file_name(file));
        return NULL;
    }
    scu_file_set_edition(file, written.edition);
    scu_blob_writer_set_backings(blobs, file);
    scu_timeline_forget(writer->timeline, written.first);
    return g_steal_pointer(&writer);
}
