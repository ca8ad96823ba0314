/* A small square on which a tip is drawn with curved, tapering marks. */
#pragma once

#include "base/noise.h"

#include <scumble/core.h>

typedef struct {
    int side;
    int variant; /* of the tip, which also seeds its chance */
    uint64_t state;
    float *coverage;
    float *lightness; /* 0.5 is the paint's own colour */
} ScuSketch;

ScuSketch scu_sketch_new(int side, int variant);
void scu_sketch_clear(ScuSketch *sketch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuSketch, scu_sketch_clear)

static inline float scu_sketch_chance(ScuSketch *sketch, float least, float most)
{
    return least + (most - least) * scu_chance(&sketch->state);
}

/* How a mark's width runs along it. */
typedef enum {
    SCU_MARK_DOT,   /* it has no length */
    SCU_MARK_PEN,   /* lands bluntly, and lifts off */
    SCU_MARK_BLADE, /* from a broad root to a point */
    SCU_MARK_LEAF,  /* a stalk, a belly and a point, folded along its rib */
} ScuMarkShape;

/* The square runs from -1 to 1 each way. Angles are in radians, clockwise from the x axis. */
typedef struct {
    ScuMarkShape shape;
    float x, y; /* where it starts */
    float angle, bend;
    float length, radius;
    float faintness; /* 0 for full paint */
    float light;     /* from -1, black, to 1, white */
} ScuMark;

void scu_sketch_draw(ScuSketch *sketch, ScuMark mark);
