/* The surface that a painting is made on, as a height for every pixel of an endless sheet.
 *
 * A paper keeps one swatch, at the painting's resolution, and patches.h spreads that without a
 * repeat. It never changes, so any thread may use it, and every vector width gives the same
 * heights. */
#pragma once

#include "tile/pixels.h"

typedef enum {
    SCU_PAPER_SMOOTH,
    SCU_PAPER_COLD_PRESS,
    SCU_PAPER_ROUGH,
    SCU_PAPER_CANVAS,
    SCU_PAPER_IMAGE,
} ScuPaperKind;

/* The resolution at which papers, their images and the built-in brushes are described. */
enum { SCU_REFERENCE_DPI = 300 };

/* How many pixels of a painting stand for one at that resolution. Below 150 dpi a painting is for a
 * screen, where inches mean nothing, so nothing shrinks any further. */
static inline double scu_dpi_scale(double dpi)
{
    return CLAMP(dpi / SCU_REFERENCE_DPI, 0.5, 16);
}

typedef struct {
    ScuPaperKind kind;
    double scale; /* pixels of the painting to one of the paper's */
    double tooth; /* 1 for the kind's own depth, and 0 for none */
    struct {
        const uint8_t *lightness; /* in rows with no padding; light is high */
        int width, height;
    } image;
} ScuPaperRecipe;

typedef struct ScuPaper ScuPaper;

/* It takes some milliseconds. A painting's comes from scu_document_paper(), which keeps it. */
ScuPaper *scu_paper_new(const ScuPaperRecipe *recipe);
ScuPaper *scu_paper_ref(const ScuPaper *paper);
void scu_paper_unref(ScuPaper *paper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPaper, scu_paper_unref)

/* In fix15, spread evenly about one half: over the whole range for a rough paper, and less of it
 * for a smoother one. */
void scu_paper_heights(const ScuPaper *paper, ScuTilePos pos, uint16_t heights[SCU_TILE_AREA]);
/* The paper in a raking light from the top left, in fix15. The brightest slopes are 1. */
void scu_paper_light(const ScuPaper *paper, ScuTilePos pos, uint16_t light[SCU_TILE_AREA]);
