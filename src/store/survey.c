#include "store/survey.h"

#include "store/reading.h"

/* A history that is over its budget is cut to this share, so that surveys stay rare. */
static const double share_after_cutting = 0.875;

typedef struct {
    ScuRows *rows;
    GHashTable *newest_user; /* from a blob's id to the step's number + 1 */
    int step;
    double bytes;
} Marking;

static bool mark_block(void *context, const ScuRow *block, G_GNUC_UNUSED GError **error)
{
    Marking *marking = context;
    for (size_t i = 0; i < block->size / sizeof(ScuRun); i++) {
        ScuRun run = scu_nth_run(block, i);
        void *id = GSIZE_TO_POINTER(run.blob_id);
        if (scu_run_has_blob(run) && !g_hash_table_contains(marking->newest_user, id)) {
            g_hash_table_insert(marking->newest_user, id, GINT_TO_POINTER(marking->step + 1));
            marking->bytes += run.size;
        }
    }
    return true;
}

static bool mark_part(void *context, ScuStepPart kind, const ScuRow *part, GError **error)
{
    return (kind != SCU_PART_BLOCK_BEFORE && kind != SCU_PART_BLOCK_AFTER) ||
           mark_block(context, part, error);
}

static bool mark_step(Marking *marking, GError **error)
{
    g_autoptr(GBytes) bytes = scu_rows_get(marking->rows, SCU_TABLE_STEPS, marking->step, error);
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
        if (!mark_step(marking, error))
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

bool scu_survey(ScuRows *rows, const ScuHeader *header, int keep, ScuSurvey *survey, GError **error)
{
    g_autoptr(GHashTable) newest_user = g_hash_table_new(NULL, NULL);
    Marking marking = {rows, newest_user, header->end};
    uint64_t sum = 0;
    if (!scu_rows_each(rows, SCU_TABLE_RECORDS, 0, INT64_MAX, &sum, NULL, NULL, error) ||
        !scu_rows_each(rows, SCU_TABLE_BLOCKS, 0, INT64_MAX, &sum, mark_block, &marking, error))
        return false;
    if (sum != header->state_sum)
        return scu_rows_damaged(rows, "some of its layers or paint are missing", error);
    g_autoptr(GArray) blobs = mark_history(&marking, header, keep, survey, error)
                                  ? scu_rows_list_blobs(rows, error)
                                  : NULL;
    if (!blobs)
        return false;
    survey->unused = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < blobs->len; i++) {
        void *id = GSIZE_TO_POINTER(g_array_index(blobs, int64_t, i));
        if (GPOINTER_TO_INT(g_hash_table_lookup(newest_user, id)) <= survey->first)
            g_hash_table_add(survey->unused, id);
    }
    return true;
}
