/* A conversion from RGB, sampled on a grid and interpolated in tetrahedra. The grid and the
 * interpolation are Little CMS's own, so the results are too, but sixteen pixels at a time. */
#pragma once

#include "base/tier.h"
#include "tile/pixels.h"

enum { SCU_TABLE_SIDE = 33, SCU_TABLE_NODES = SCU_TABLE_SIDE * SCU_TABLE_SIDE * SCU_TABLE_SIDE };

typedef struct {
    uint16_t nodes[SCU_TABLE_NODES][4]; /* blue varies fastest */
    bool takes_roots; /* its input is linear light, whose shadows need more of the nodes */
} ScuColorTable;

/* Fills in the outputs of some nodes from their RGB. It is called on any threads. */
typedef void (*ScuTableSampler)(void *context, const uint16_t (*rgb)[3], uint16_t (*outputs)[4],
                                int count);

/* For colours in an RGB profile. Free it with g_free(). */
ScuColorTable *scu_color_table_new(GBytes *from, ScuTableSampler sample, void *context);

enum { SCU_BLACK_STEPS = 256 };

/* From RGB to CMYK. */
typedef struct {
    ScuColorTable *table;
    /* The rest is for keeping black on its own plate. */
    bool keeps_black;
    bool traps;      /* colours run under the black, and not only up to it */
    int edge_width;  /* how many pixels on either side of pure black's edge are separated again */
    int reach;       /* how far their colour is sought: further, to get past the antialiasing */
    float ink_limit; /* the most that the table's inks add up to, where one is 1 */
    float black_for_gray[SCU_BLACK_STEPS + 2]; /* indexed as the table is, and once more beyond */
} ScuSeparation;

/* Output is interleaved, with 8 or 16 bits a sample. Paper is white. */
typedef struct {
    void (*separate)(const ScuSeparation *separation, void *cmyk, size_t stride, int depth,
                     const ScuFloatPixels *from);
    /* A tile as 8-bit RGB on paper, with 0 for alpha. */
    void (*lay_on_paper)(void *rgb, size_t stride, const ScuFloatPixels *from);
    /* Separates again the pixels of a row where pure black shades into a colour: as that colour,
     * with black printed over it. `rgb` is a row of the last function's, with `reach` pixels on all
     * sides and a vector's more to the right. */
    void (*overprint_edges)(const ScuSeparation *separation, void *cmyk, int depth,
                            const uint32_t *rgb, ptrdiff_t pitch, int width);

    /* The table's first output, in all three colours. */
    void (*to_gray)(const ScuColorTable *table, ScuFloatPixels *to, const ScuFloatPixels *from);
    /* Grey on paper to black or white. A threshold of 0 dithers. */
    void (*to_one_bit)(ScuFloatPixels *gray, ScuTilePos pos, float threshold);

    /* Premultiplied 8-bit RGBA, through the first three outputs. Pixels whose fourth is above the
     * limit become grey. */
    void (*proof)(const ScuColorTable *table, uint32_t *to, const uint32_t *from, float limit);
} ScuColorTableKernels;

SCU_DECLARE_KERNELS(ScuColorTableKernels, scu_color_table_kernels);
