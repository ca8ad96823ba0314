#include "store/maintenance.h"

#include "store/filming.h"
#include "store/overview.h"
#include "store/survey.h"

/* A survey reads every step, so it waits until there may be this much to gain, in bytes. */
enum { LEAST_GARBAGE = 1 << 20, MOST_GARBAGE = 24 << 20 };

/* Closing does at least so many slices, and more while its time lasts, in microseconds. */
enum { LEAST_CLOSING_SLICES = 16, CLOSING_TIME = 400000 };

static void take_up_stored_overview(ScuWriter *writer)
{
    g_autoptr(ScuDocument) document = g_steal_pointer(&writer->overview_in_file_of);
    if (document &&
        scu_overview_read(writer->rows, &writer->header, &writer->stored_overview, NULL))
        scu_miniature_set(&writer->overview, document, writer->stored_overview);
}

static bool update_overview(ScuWriter *writer)
{
    take_up_stored_overview(writer);
    scu_miniature_aim(&writer->overview, writer->timeline->document);
    if (!scu_miniature_work(&writer->overview, NULL))
        return false;
    if (!scu_miniature_is_finished(&writer->overview))
        return true;
    ScuHeader header = writer->header;
    bool ok = scu_writer_begin(writer) &&
              scu_overview_write(writer->rows, &header, writer->overview.tiles,
                                 writer->stored_overview, NULL);
    if (!scu_writer_end(writer, &header, ok))
        return false;
    scu_tile_map_replace(&writer->stored_overview, scu_tile_map_ref(writer->overview.tiles));
    return true;
}

static bool film(ScuWriter *writer)
{
    take_up_stored_overview(writer);
    return scu_film_next_state(writer);
}

/* Forgets the steps that the budget has no room for, and finds the garbage. */
static bool survey_file(ScuWriter *writer, ScuHistory *history)
{
    ScuHeader header = writer->header;
    writer->surveyed = true;
    writer->bytes_since_survey = 0;
    /* The last step can always be undone, and none goes before it is in the time-lapse. */
    int keep = header.position - MAX(scu_film_backlog(writer), 1);
    g_auto(ScuSurvey) survey = {0};
    bool ok = scu_writer_begin(writer) && scu_survey(writer->rows, &header, keep, &survey, NULL) &&
              scu_history_forget(history, survey.first) &&
              scu_rows_delete(writer->rows, SCU_TABLE_STEPS, 0, survey.first - 1, NULL, NULL);
    header.first = survey.first;
    header.history_bytes = survey.history_bytes;
    header.has_garbage = ok && survey.unused->len > 0;
    if (!scu_writer_end(writer, &header, ok))
        return true;
    scu_timeline_forget(writer->timeline, header.first);
    scu_garbage_set(&writer->garbage, g_steal_pointer(&survey.unused));
    writer->spared_some = false;
    writer->has_free_space = true;
    return true;
}

static bool delete_garbage(ScuWriter *writer)
{
    bool ok = scu_writer_begin(writer) &&
              scu_garbage_delete_some(&writer->garbage, writer->file, writer->rows,
                                      &writer->spared_some, NULL);
    ScuHeader header = writer->header;
    if (scu_garbage_is_empty(&writer->garbage) && !writer->spared_some && writer->surveyed)
        header.has_garbage = false;
    writer->has_free_space = true;
    if (scu_writer_end(writer, &header, ok))
        return true;
    /* The rest may be the bases of those that are still there. */
    scu_garbage_set(&writer->garbage, NULL);
    return false;
}

static bool give_space_back(ScuWriter *writer)
{
    bool ok =
        scu_writer_begin(writer) && scu_rows_shrink(writer->rows, &writer->has_free_space, NULL);
    return scu_writer_end(writer, &writer->header, ok);
}

static bool wants_survey(const ScuWriter *writer, bool is_closing)
{
    int64_t worth = (int64_t)CLAMP(scu_file_size(writer->file) / 16, LEAST_GARBAGE, MOST_GARBAGE);
    return !writer->surveyed &&
           (scu_header_is_over_budget(&writer->header) ||
            (writer->header.has_garbage && (is_closing || writer->bytes_since_survey > worth)));
}

/* Nothing is lost by stopping: the next writer does the rest. */
static bool close_down(ScuWriter *writer, ScuHistory *history)
{
    if (writer->closing_since == 0)
        writer->closing_since = g_get_monotonic_time();
    if (!writer->header.has_overview && update_overview(writer))
        return true;
    gint64 spent = g_get_monotonic_time() - writer->closing_since;
    bool is_early = writer->closing_slices++ < LEAST_CLOSING_SLICES / 2 || spent < CLOSING_TIME / 2;
    if (writer->closing_slices > LEAST_CLOSING_SLICES && spent > CLOSING_TIME)
        return false;
    if (is_early && !writer->surveyed && scu_header_is_over_budget(&writer->header) &&
        scu_film_backlog(writer) > 0 && film(writer))
        return true;
    /* So that it holds on to no old tiles. */
    scu_camera_clear(&writer->camera);
    if (wants_survey(writer, true))
        return survey_file(writer, history);
    if (!scu_garbage_is_empty(&writer->garbage))
        return delete_garbage(writer);
    return writer->has_free_space && give_space_back(writer);
}

bool scu_writer_maintain(ScuWriter *writer, ScuHistory *history, ScuMaintenance maintenance)
{
    if (maintenance == SCU_MAINTAIN_CLOSING)
        return close_down(writer, history);
    /* Space comes first, or a painter who never pauses would fill the disk. */
    const ScuHeader *header = &writer->header;
    if (!scu_garbage_is_empty(&writer->garbage))
        return delete_garbage(writer);
    int tolerable = maintenance == SCU_MAINTAIN_ALL ? (header->position - header->first) / 4 : 0;
    if (scu_header_is_over_budget(header) && !writer->surveyed &&
        scu_film_backlog(writer) > tolerable)
        return film(writer);
    if (wants_survey(writer, false))
        return survey_file(writer, history);
    if (!header->has_overview)
        return update_overview(writer);
    /* Frames that cannot be thinned are no reason to make no more. */
    if (scu_film_needs_thinning(writer) && scu_film_thin(writer))
        return true;
    if (writer->has_free_space)
        return give_space_back(writer);
    return maintenance == SCU_MAINTAIN_ALL && scu_film_backlog(writer) > 0 && film(writer);
}

void scu_writer_meet_budgets(ScuWriter *writer, ScuHistory *history)
{
    while (scu_writer_maintain(writer, history, SCU_MAINTAIN_NEEDED))
        continue;
}
