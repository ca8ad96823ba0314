/* From tiles to the pixels that files hold: rows of interleaved, straight RGBA, with 8 or 16 bits a
 * channel in the machine's byte order, or of CMYK in its place. image.h goes the other way.
 * Thread-safe. */
#pragma once

#include "compose/plan.h"
#include "formats/image.h"
#include "formats/output-colors.h"

typedef void (*ScuTileSink)(void *context, ScuTilePos pos, const ScuFloatPixels *picture);

/* Something that composes in the CPU's place. It gives the sink each position of `tiles` once, in
 * any order and from any threads. It gets one call at a time, but not always on the same thread. */
typedef struct {
    bool (*compose)(void *context, const ScuPlan *plan, ScuRect tiles, ScuTileSink sink,
                    void *sink_context, GError **error);
    void *context;
} ScuComposer;

/* Something to write. It borrows everything, and is computed only as it is read. */
typedef struct {
    ScuRect rect; /* of the canvas */
    const ScuPlan *plan;
    const ScuTileMap *tiles;     /* what it shows if there is no plan */
    const ScuComposer *composer; /* NULL for the CPU */
    GBytes *profile;             /* NULL for sRGB */
    double dpi;                  /* 0 leaves it unsaid */
    /* What takes the plan's colours to that profile, or NULL if they are in it. */
    const ScuOutputColors *colors;
} ScuPicture;

static inline ScuColorModel scu_picture_model(const ScuPicture *picture)
{
    return picture->colors ? picture->colors->model : SCU_MODEL_RGB;
}

/* Some rows, counted from the picture's top, on all cores. Whole rows of tiles cost least. */
bool scu_picture_read(const ScuPicture *picture, int first_row, int row_count, int depth,
                      void *pixels, size_t stride, GError **error);
/* All of a small picture, with no gaps between the rows. Free it with g_free(). */
void *scu_picture_pixels(const ScuPicture *picture, int depth, GError **error);
/* A picture that has a plan, as tiles with no paint outside its rectangle. */
bool scu_picture_tiles(const ScuPicture *picture, ScuTileMap **made, ScuProgress *progress,
                       GError **error);

/* True only if it is, and that can be told without composing. */
bool scu_picture_is_opaque(const ScuPicture *picture);
