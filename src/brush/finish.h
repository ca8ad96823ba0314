/* After the batch: how what the dabs have left on a tile becomes what the layer shows.
 *
 * It is a pure function of that and of the tile as the stroke found it, so it may run at any time
 * and any number of times. */
#pragma once

#include "brush/grain.h"

typedef enum {
    SCU_LAYS_DABS, /* each dab changes a working copy of the tile */
    /* For the rest, dabs only build up coverage, and this is what goes through it. */
    SCU_LAYS_COLOR,
    SCU_LAYS_CLEAR,
    SCU_LAYS_CLONE,
} ScuLays;

/* A texture that acts on the whole stroke, whose coverage stands in for pressure. */
typedef struct {
    bool acts;
    ScuTextureCurve thin, thick; /* where the coverage is 0, and 1 */
} ScuTexturing;

typedef struct {
    bool as_painted; /* the working copy shows as it is */
    bool adds_no_paint;
    bool mixes_as_paint; /* in dabs, and in what a smudge picks up */
    bool has_plane[SCU_PLANES];
    ScuCanvasGrain canvas_grain;

    ScuLays lays;
    float color[3];
    int clone_x, clone_y;

    ScuTexturing grain, dual;
    float wet_edge;
    float opacity;
    ScuBlend blend; /* unless it is normal, the working copy starts out clear */
    bool alpha_lock;
} ScuFinish;

typedef struct {
    const ScuDabBuffers *buffers;
    const ScuPixels *under;
    const ScuPixels *clone;
    bool keep_alpha;
    ScuPixels *shown;
} ScuFinishing;

typedef struct {
    /* Everything but the blend mode, for a part of the tile or a little more. */
    void (*run)(const ScuFinish *finish, const ScuFinishing *tile, ScuRect part);
} ScuFinishKernels;

SCU_DECLARE_KERNELS(ScuFinishKernels, scu_finish_kernels);
