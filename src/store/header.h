/* The one row that ties a native file together. Every transaction rewrites it. */
#pragma once

#include "document/history.h"
#include "store/features.h"

enum { SCU_DEFAULT_HISTORY_MB = 2048, SCU_MAX_HISTORY_MB = 1 << 24 };

/* How far the time-lapse has come. */
typedef struct {
    int filmed;   /* the states before this one have all the frames that they will get */
    int shown;    /* the state that the frames end up showing, or -1 */
    int spacing;  /* only every so many states get a frame */
    int thinned;  /* the frames from this state on are still closer than that, or -1 if none is */
    double bytes; /* at least what the frames take, or -1 if that is unknown */
} ScuFilm;

#define SCU_EMPTY_FILM ((ScuFilm){.shown = -1, .spacing = 1, .thinned = -1})

typedef struct {
    ScuFeatures features;     /* that the painting or its history requires */
    int edition;              /* counts the saves */
    int first, position, end; /* as in a ScuTimeline */
    int history_mb;           /* the budget for undo */
    double history_bytes;     /* at least what undo takes */
    bool has_garbage;         /* there may be blobs that nothing refers to */
    bool has_overview;        /* of this edition's picture */
    bool has_unfinished;      /* as in a ScuTimeline */
    ScuFilm film;
    bool is_reproducible; /* it is written with no nonce, so equal paintings give equal files */
    /* Of the checksums of some tables' rows, so that none can go missing unnoticed. */
    uint64_t state_sum, overview_sum, frames_sum;
} ScuHeader;

/* The row also holds a timeline's settings. In both, `settings` may be NULL. */
bool scu_header_read(ScuRows *rows, ScuHeader *header, ScuPaintingSettings *settings,
                     GError **error);
bool scu_header_write(ScuRows *rows, const ScuHeader *header, const ScuPaintingSettings *settings,
                      GError **error);

/* Drops what may name the painter's own files. */
void scu_painting_settings_forget_private(ScuPaintingSettings *settings);

static inline bool scu_header_is_over_budget(const ScuHeader *header)
{
    return header->history_bytes > header->history_mb * 0x1p20;
}
