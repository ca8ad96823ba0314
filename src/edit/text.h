/* Text as a shape. Any thread may set text, with Pango's fonts for that thread. */
#pragma once

#include "tile/map.h"

typedef enum { SCU_ALIGN_LEFT, SCU_ALIGN_CENTER, SCU_ALIGN_RIGHT } ScuAlign;

typedef struct {
    const char *text;
    const char *font;    /* a family and styles, such as "Noto Serif Bold Italic" */
    double x, y;         /* the top left of the first line */
    double size;         /* of the em */
    double width;        /* at which lines wrap, or 0 */
    double line_spacing; /* as a share of the font's own */
    double letter_spacing;
    ScuAlign align;
} ScuText;

typedef struct {
    ScuTileMap *coverage;
    ScuRect rect; /* that the lines take up */
    char *family; /* of the font that was found */
} ScuSetText;

void scu_set_text_clear(ScuSetText *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuSetText, scu_set_text_clear)

/* The coverage is cut to `clip`. */
bool scu_text_set(const ScuText *text, ScuRect clip, ScuSetText *set, ScuProgress *progress,
                  GError **error);
