/* Finds what in a file is still of use. Nothing counts references, so nothing can miscount them:
 * blobs are marked from the present state and then from the steps, newest first. */
#pragma once

#include "store/header.h"

typedef struct {
    int first;            /* the oldest step that the budget has room for */
    double history_bytes; /* what the steps from there on take */
    GArray *unused;       /* the int64_t ids of the blobs that are then of no use */
} ScuSurvey;

/* Within a transaction. Steps from `keep` on stay, whatever they take. */
bool scu_survey(ScuRows *rows, const ScuHeader *header, int keep, ScuSurvey *survey,
                GError **error);

static inline void scu_survey_clear(ScuSurvey *survey)
{
    g_clear_pointer(&survey->unused, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuSurvey, scu_survey_clear)
