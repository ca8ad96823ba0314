/* The platform's text: a service, which a build may lack or bring for itself. Any thread may lay
 * text out, and only that thread may use the layout. */
#pragma once

#include "base/geometry.h"

typedef enum { SCU_ALIGN_LEFT, SCU_ALIGN_CENTER, SCU_ALIGN_RIGHT } ScuAlign;

typedef struct {
    const char *text;
    const char *font;    /* a family and styles, such as "Noto Serif Bold Italic" */
    double x, y;         /* the top left of the first line */
    double size;         /* of the em */
    double width;        /* at which lines wrap, or 0 */
    double line_spacing; /* as a share of the font's own */
    double letter_spacing;
    ScuAlign align; /* a side of the page, whichever way the script runs */
} ScuText;

typedef struct {
    ScuRect lines;      /* that the lines take up */
    ScuRect ink;        /* outside which nothing is drawn */
    bool has_emoji;     /* glyphs with colours of their own */
    const char *family; /* of the font that was found; the layout owns it */
} ScuTextMetrics;

typedef struct ScuTextLayout ScuTextLayout;

ScuTextLayout *scu_text_layout_new(const ScuText *text, ScuTextMetrics *metrics, GError **error);
void scu_text_layout_free(ScuTextLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuTextLayout, scu_text_layout_free)

/* These draw a rectangle, whose width is a multiple of 4, into rows with no padding that start as
 * zeros. Letters are a byte of coverage a pixel; emoji are four bytes of straight sRGB and alpha.
 */
bool scu_text_layout_draw_letters(const ScuTextLayout *layout, ScuRect rect, uint8_t *coverage,
                                  GError **error);
bool scu_text_layout_draw_emoji(const ScuTextLayout *layout, ScuRect rect, uint8_t *rgba,
                                GError **error);
