#include "store/chores.h"

#include "store/frame.h"
#include "store/overview.h"
#include "store/survey.h"

enum {
    BLOBS_IN_A_SLICE = 512,
    /* When the painter is this many steps ahead and space is short, steps share frames. */
    LONGEST_BACKLOG = 256,
    LEAST_LITTER = 1 << 20,
};

static bool begin(ScuWriter *writer)
{
    return scu_rows_begin(writer->rows, false, NULL);
}

static bool conclude(ScuWriter *writer, const ScuHeader *header, bool ok)
{
    return scu_writer_conclude(writer, header, writer->timeline->memo, ok, NULL);
}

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
    bool ok = begin(writer) && scu_overview_write(writer->rows, &header, writer->overview.tiles,
                                                  writer->stored_overview, NULL);
    if (!conclude(writer, &header, ok))
        return false;
    scu_tile_map_replace(&writer->stored_overview, scu_tile_map_ref(writer->overview.tiles));
    return true;
}

/* How many states up to the present have no frame. */
static int backlog(const ScuHeader *header)
{
    return MAX(header->position + 1 - MAX(header->filmed, header->first), 0);
}

static bool film(ScuWriter *writer)
{
    ScuHeader header = writer->header;
    ScuCamera *camera = &writer->camera;
    int state = MAX(header.filmed, header.first);
    /* A frame holds what changed, so the picture before it is needed first. */
    bool needs_last = header.filmed > header.first && !scu_camera_has_shot(camera, state - 1);
    if (needs_last)
        state--;
    else if (header.filmed <= header.first)
        scu_miniature_clear(&camera->last_shot);
    else if (scu_header_is_over_budget(&header))
        state += backlog(&header) / LONGEST_BACKLOG;

    take_up_stored_overview(writer);
    bool arrived;
    if (!scu_camera_approach(camera, writer->timeline, writer->file, state, &writer->overview,
                             &arrived, NULL))
        return false;
    if (arrived && !needs_last) {
        g_autoptr(GBytes) frame = NULL;
        header.filmed = state + 1;
        bool ok = scu_frame_make(&camera->miniature, &camera->last_shot, &frame, NULL) &&
                  begin(writer) &&
                  (!frame || scu_rows_put(writer->rows, SCU_TABLE_FRAMES, state,
                                          g_bytes_get_data(frame, NULL), g_bytes_get_size(frame),
                                          &header.frames_sum, NULL));
        if (!conclude(writer, &header, ok))
            return false;
    }
    if (arrived)
        scu_camera_shoot(camera);
    return true;
}

/* Forgets the steps that the budget has no room for, and dooms the blobs of no more use. */
static bool take_stock(ScuWriter *writer, ScuHistory *history)
{
    ScuHeader header = writer->header;
    writer->surveyed = true;
    writer->bytes_since_survey = 0;
    /* The last step can always be undone, and none goes before it is in the time-lapse. */
    int keep = MIN(header.position, header.filmed) - 1;
    g_auto(ScuSurvey) survey = {0};
    bool ok = begin(writer) && scu_survey(writer->rows, &header, keep, &survey, NULL) &&
              scu_history_forget(history, survey.first) &&
              scu_rows_delete(writer->rows, SCU_TABLE_STEPS, 0, survey.first - 1, NULL, NULL);
    header.first = survey.first;
    header.history_bytes = survey.history_bytes;
    header.has_litter = ok && g_hash_table_size(survey.unused) > 0;
    if (!conclude(writer, &header, ok))
        return true;
    scu_timeline_forget(writer->timeline, header.first);
    g_hash_table_unref(writer->doomed);
    writer->doomed = g_steal_pointer(&survey.unused);
    writer->spared_some = false;
    writer->has_free_space = true;
    return true;
}

static bool delete_blobs(ScuWriter *writer)
{
    bool ok = begin(writer);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, writer->doomed);
    void *key;
    for (int i = 0; ok && i < BLOBS_IN_A_SLICE && g_hash_table_iter_next(&iterator, &key, NULL);
         i++) {
        int64_t id = (int64_t)GPOINTER_TO_SIZE(key);
        g_hash_table_iter_remove(&iterator);
        if (scu_file_is_leaned_on(writer->file, id))
            writer->spared_some = true;
        else
            ok = scu_rows_delete(writer->rows, SCU_TABLE_BLOBS, id, id, NULL, NULL);
    }
    ScuHeader header = writer->header;
    if (g_hash_table_size(writer->doomed) == 0 && !writer->spared_some && writer->surveyed)
        header.has_litter = false;
    ok = conclude(writer, &header, ok);
    writer->spared_some |= !ok;
    writer->has_free_space = true;
    return ok;
}

static bool give_space_back(ScuWriter *writer)
{
    bool ok = begin(writer) && scu_rows_shrink(writer->rows, &writer->has_free_space, NULL);
    return conclude(writer, &writer->header, ok);
}

static bool is_littered(const ScuWriter *writer, ScuChores chores)
{
    return writer->header.has_litter &&
           (chores == SCU_CHORES_CLOSING ||
            writer->bytes_since_survey > MAX(scu_file_size(writer->file) / 16, LEAST_LITTER));
}

bool scu_writer_do_chore(ScuWriter *writer, ScuHistory *history, ScuChores chores)
{
    const ScuHeader *header = &writer->header;
    /* Space comes first, or a painter who never pauses would fill the disk. At the close it comes
     * last, when no miniature holds on to old tiles any more. */
    if (chores == SCU_CHORES_CLOSING && !header->has_overview && update_overview(writer))
        return true;
    if (g_hash_table_size(writer->doomed) > 0)
        return delete_blobs(writer);
    bool is_over_budget = scu_header_is_over_budget(header) && !writer->surveyed;
    int tolerable = chores == SCU_CHORES_ALL ? (header->position - header->first) / 4 : 0;
    if (is_over_budget && backlog(header) > tolerable)
        return film(writer);
    if (chores == SCU_CHORES_CLOSING)
        scu_camera_clear(&writer->camera);
    if (is_over_budget || (!writer->surveyed && is_littered(writer, chores)))
        return take_stock(writer, history);

    if (chores != SCU_CHORES_CLOSING && !header->has_overview)
        return update_overview(writer);
    if (writer->has_free_space)
        return give_space_back(writer);
    return chores == SCU_CHORES_ALL && backlog(header) > 0 && film(writer);
}
