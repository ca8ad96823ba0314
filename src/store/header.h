/* The one row that ties a native file together. Every transaction rewrites it. */
#pragma once

#include "store/rows.h"

enum { SCU_DEFAULT_HISTORY_MB = 2048, SCU_MAX_HISTORY_MB = 1 << 24 };

typedef struct {
    int edition;              /* counts the saves */
    int first, position, end; /* as in a ScuTimeline */
    int filmed;               /* the time-lapse has all its frames of the states before this */
    int history_mb;           /* the budget for undo */
    double history_bytes;     /* at least what undo takes */
    bool has_litter;          /* there may be blobs that nothing refers to */
    bool has_overview;        /* of this edition's picture */
    /* Of the checksums of some tables' rows, so that none can go missing unnoticed. */
    uint64_t state_sum, overview_sum, frames_sum;
} ScuHeader;

/* `memo` may be NULL. */
bool scu_header_read(ScuRows *rows, ScuHeader *header, GRefString **memo, GError **error);
bool scu_header_write(ScuRows *rows, const ScuHeader *header, const char *memo, GError **error);

static inline bool scu_header_is_over_budget(const ScuHeader *header)
{
    return header->history_bytes > header->history_mb * 0x1p20;
}
