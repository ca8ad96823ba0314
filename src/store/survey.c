#include "store/survey.h"

#include "store/differences.h"
#include "store/ids.h"
#include "store/reading.h"

/* A history that is over its budget is cut to this share, so that surveys stay rare. */
static const double share_after_cutting = 0.875;

typedef struct {
    ScuRun run;
    int newest_user;   /* the step; for the present state, the end */
    int newest_linker; /* the step that also has its base, or -1 */
} Mark;

typedef struct {
    ScuRows *rows;
    GHashTable *marks; /* by the blob's id, which lies within the mark */
    int step;
    double bytes;
} Marking;

static Mark *add_mark(Marking *marking, ScuRun run)
{
    Mark *mark = g_memdup2(&(Mark){run, marking->step, -1}, sizeof *mark);
    g_hash_table_replace(marking->marks, &mark->run.blob_id, mark);
    return mark;
}

static bool mark_block(void *context, const ScuRow *block, G_GNUC_UNUSED GError **error)
{
    Marking *marking = context;
    for (size_t i = 0; !scu_block_is_hint(block->id) && i < block->size / sizeof(ScuRun); i++) {
        ScuRun run = scu_nth_run(block, i);
        if (scu_run_has_blob(run) && !scu_ids_have(marking->marks, run.blob_id))
            marking->bytes += add_mark(marking, run)->run.size;
    }
    return true;
}

/* A run's size is that of its whole chain, so a base that is counted by itself is taken off. */
static void mark_links(Marking *marking, const ScuRow *links)
{
    for (size_t i = 0; i < links->size / sizeof(ScuLink); i++) {
        ScuLink link;
        memcpy(&link, (const char *)links->data + i * sizeof link, sizeof link);
        Mark *mark = scu_ids_get(marking->marks, link.blob_id);
        if (mark && mark->newest_linker < 0) {
            mark->newest_linker = marking->step;
            marking->bytes -= (double)MIN(link.base_size, mark->run.size);
        }
    }
}

static bool mark_part(void *marking, ScuStepPart kind, const ScuRow *part, GError **error)
{
    if (kind == SCU_PART_LINKS)
        mark_links(marking, part);
    return (kind != SCU_PART_BLOCK_BEFORE && kind != SCU_PART_BLOCK_AFTER) ||
           mark_block(marking, part, error);
}

static bool mark_step(Marking *marking, int step, GError **error)
{
    g_autoptr(GBytes) bytes = scu_rows_get(marking->rows, SCU_TABLE_STEPS, step, error);
    if (!bytes)
        return false;
    ScuRow row = {.data = g_bytes_get_data(bytes, NULL), .size = g_bytes_get_size(bytes)};
    marking->bytes += (double)row.size;
    return scu_step_each_part(marking->rows, &row, mark_part, marking, error);
}

static bool mark_history(Marking *marking, const ScuHeader *header, int keep, ScuSurvey *survey,
                         GError **error)
{
    double budget = header->history_mb * 0x1p20;
    ScuSurvey cut = {header->end};
    marking->bytes = 0;
    for (marking->step = header->end - 1; marking->step >= header->first; marking->step--) {
        /* Nothing is thrown away on the word of a damaged file. */
        if (!mark_step(marking, marking->step, error))
            return false;
        if (marking->step >= keep || marking->bytes <= budget * share_after_cutting) {
            cut = (ScuSurvey){marking->step, marking->bytes};
        } else if (marking->bytes > budget) {
            *survey = cut;
            return true;
        }
    }
    *survey = (ScuSurvey){header->first, marking->bytes};
    return true;
}

static bool is_used(const Marking *marking, int64_t id, int first)
{
    const Mark *mark = scu_ids_get(marking->marks, id);
    return mark && mark->newest_user >= first;
}

/* Where a chain begins before the oldest step, only its blobs can tell what it needs. */
static bool mark_older_bases(Marking *marking, int first, GError **error)
{
    g_autoptr(GArray) unlinked = g_array_new(false, false, sizeof(ScuRun));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, marking->marks);
    for (const Mark *mark; g_hash_table_iter_next(&iterator, NULL, (void **)&mark);) {
        if (scu_run_is_difference(mark->run) && mark->newest_user >= first &&
            mark->newest_linker < first)
            g_array_append_val(unlinked, mark->run);
    }
    marking->step = first;
    for (guint i = 0; i < unlinked->len; i++) {
        ScuRun base;
        g_autoptr(GBytes) blob =
            scu_difference_read(marking->rows, g_array_index(unlinked, ScuRun, i), &base, error);
        if (!blob)
            return false;
        if (!scu_run_has_blob(base) || is_used(marking, base.blob_id, first))
            continue;
        add_mark(marking, base);
        if (scu_run_is_difference(base))
            g_array_append_val(unlinked, base);
    }
    return true;
}

bool scu_survey(ScuRows *rows, const ScuHeader *header, int keep, ScuSurvey *survey, GError **error)
{
    g_autoptr(GHashTable) marks = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    Marking marking = {rows, marks, header->end};
    if (!scu_each_state_block(rows, header->state_sum, mark_block, &marking, error) ||
        (header->has_unfinished && !mark_step(&marking, SCU_UNFINISHED_STEP, error)))
        return false;
    g_autoptr(GArray) blobs = mark_history(&marking, header, keep, survey, error) &&
                                      mark_older_bases(&marking, survey->first, error)
                                  ? scu_rows_list_blobs(rows, error)
                                  : NULL;
    if (!blobs)
        return false;
    survey->unused = g_array_new(false, false, sizeof(int64_t));
    for (guint i = 0; i < blobs->len; i++) {
        if (!is_used(&marking, g_array_index(blobs, int64_t, i), survey->first))
            g_array_append_val(survey->unused, g_array_index(blobs, int64_t, i));
    }
    return true;
}
