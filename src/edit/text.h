/* Text as paint. Thread-safe. */
#pragma once

#include "text/layout.h"
#include "tile/map.h"

/* What was last drawn with it, so that typing draws only the words that it changes. */
typedef struct ScuTextCache ScuTextCache;

ScuTextCache *scu_text_cache_new(void);
void scu_text_cache_free(ScuTextCache *cache);

typedef struct {
    ScuRect area;        /* the pixels that are wanted; whole tiles are drawn */
    double zoom;         /* below 1 in a rough preview */
    GBytes *profile;     /* the painting's */
    ScuTextCache *cache; /* or NULL */
    double most_pixels;  /* if its lines take up no more, it is drawn beyond the area too */
} ScuTextSurface;

typedef struct {
    ScuTileMap *paint;
    ScuRect rect; /* that the lines take up */
    char *family; /* of the font that was found */
    bool hides_lines;
} ScuDrawnText;

void scu_drawn_text_clear(ScuDrawnText *drawn);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuDrawnText, scu_drawn_text_clear)

/* Emoji keep their own colours, converted to the profile, and take only their style's alpha. */
bool scu_text_draw(const ScuText *text, const ScuTextSurface *surface, ScuDrawnText *drawn,
                   ScuProgress *progress, GError **error);
