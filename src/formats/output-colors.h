/* From a painting's colours to a file's, in another RGB profile, in inks, in grey or in one bit.
 * Any threads may share the result. */
#pragma once

#include "formats/color-table.h"
#include "formats/profile.h"

typedef enum { SCU_BLACK_RICH, SCU_BLACK_PURE, SCU_BLACK_TRAPPED } ScuBlack;

typedef struct {
    GBytes *profile; /* borrowed; NULL for the painting's own, or with one bit for grey */
    ScuRendering rendering;
    ScuBlack black;
    double threshold;
    bool dither;
} ScuColorOptions;

typedef struct {
    ScuColorModel model;
    GBytes *profile; /* NULL for sRGB */
    bool is_one_bit;
    float threshold;          /* or 0 to dither */
    ScuTileConverter *to_rgb; /* NULL unless that is needed */
    ScuSeparation separation; /* grey has only its table */
} ScuOutputColors;

ScuOutputColors *scu_output_colors_new(const ScuCanvas *canvas, const ScuColorOptions *options,
                                       int depth, GError **error);
void scu_output_colors_free(ScuOutputColors *colors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuOutputColors, scu_output_colors_free)

/* A whole tile as four interleaved samples a pixel, of 8 or 16 bits: CMYK, or else straight RGBA,
 * in which grey is all three colours. With NULL the colours stay as they are. */
void scu_output_colors_put(const ScuOutputColors *colors, void *to, size_t stride, int depth,
                           ScuTilePos pos, const ScuFloatPixels *tile);

/* How far a pixel's inks depend on its neighbours. It takes NULL. */
static inline int scu_output_colors_reach(const ScuOutputColors *colors)
{
    return colors ? colors->separation.reach : 0;
}
