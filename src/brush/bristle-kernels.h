/* The work of a loaded brush: taking its row of bristles one step on, and painting the pixels that
 * the row has passed over. Lengths and heights are in pixels. */
#pragma once

#include "brush/bristle-settings.h"
#include "brush/dab.h"

enum {
    SCU_MOST_BRISTLES = 1024,
    SCU_BRISTLE_MARGIN = 128, /* round an array whose neighbours are read */
    SCU_PIGMENT_NUMBERS = 7,
    SCU_RESIDUE_ZONES = 12,
};

/* Where the row lies. With u from -1 to 1 across it, a bristle is at
 * centre + u * half_width * across + (bow * (1 - u^2) + skew * u) * ahead. */
typedef struct {
    float x, y;
    float ahead_x, ahead_y, across_x, across_y;
    float half_width, bow, skew;
} ScuRowPlace;

/* What one bristle does at one place. */
typedef enum {
    /* First the premultiplied colour that it takes the pixel towards. */
    SCU_TOUCH_INSIDE = SCU_CHANNELS, /* the distance within the stroke's outline */
    SCU_TOUCH_REACH,                 /* the share of the surface, from its peaks down, it meets */
    SCU_TOUCH_SHARE,                 /* how much of the paint there it replaces */
    SCU_TOUCH_SHEER,                 /* how much shows through it all the same */
    SCU_TOUCH_LEVEL,                 /* the mean height round about */
    SCU_TOUCH_FILM,                  /* the height that it leaves */
    SCU_TOUCH_BANK,                  /* and what is added along the outline */
    SCU_TOUCH_VALUES,
} ScuTouchValue;

typedef struct {
    alignas(16) float values[(SCU_TOUCH_VALUES + 3) / 4 * 4];
} ScuTouch;

typedef struct {
    ScuRowPlace place;
    ScuTouch touches[SCU_MOST_BRISTLES];
} ScuBristleRow;

typedef float ScuPerBristle[SCU_MOST_BRISTLES];
typedef float ScuPaddedPerBristle[SCU_MOST_BRISTLES + 2 * SCU_BRISTLE_MARGIN];

/* A brush, and the paint on it. */
typedef struct {
    ScuBristleSettings settings;
    int count;    /* a multiple of 16 */
    float radius; /* at which the bristles are as wide as they were made */
    uint32_t seed;
    bool erases, alpha_lock;
    float tooth, tooth_softness; /* how strongly the grain tells, and how gradually */

    ScuPerBristle load;
    ScuPerBristle belly[SCU_PIGMENT_NUMBERS]; /* the paint that it was dipped in */
    /* Running means of what it has crossed: the pigment and alpha, both weighed by alpha, then
     * alpha, then 1. */
    ScuPaddedPerBristle crossed[SCU_PIGMENT_NUMBERS + 3];
    ScuPerBristle level;
    ScuPerBristle stray; /* how far to one side each picks up, as u */

    /* What is under each just now. */
    ScuPerBristle under[SCU_CHANNELS];
    ScuPaddedPerBristle height_under;
} ScuTuft;

typedef struct {
    float length;   /* since the last row; 0 for the first */
    float distance; /* of the row's centre from where the pen landed */
    float end;      /* the distance at which it lifted, or far ahead */
    float radius, pressure, flow;
    float depth; /* how far the tip reaches before and behind the pen */
    float tail;  /* and how much further the longest bristles trail as it lifts */
} ScuBristleStep;

/* The paint left on a brush, from one side to the other. Alpha is how much. */
typedef struct {
    ScuColor zones[SCU_RESIDUE_ZONES];
} ScuResidue;

typedef struct {
    const ScuBristleRow *from, *to;
    const ScuBristleStep *step;
    ScuRect part; /* of one tile */
    ScuPixels *paint;
    ScuPixels *height;     /* or NULL */
    const uint16_t *tooth; /* or NULL */
} ScuSweep;

typedef struct {
    /* Loads the brush with a straight colour, on top of a residue. */
    void (*dip)(ScuTuft *tuft, const float color[3], const ScuResidue *residue);
    /* Given the row's place and what is under it, exchanges paint and fills in its touches. */
    void (*advance)(ScuTuft *tuft, const ScuBristleStep *step, ScuBristleRow *row);
    ScuResidue (*residue)(const ScuTuft *tuft);
} ScuBristleKernels;

typedef struct {
    /* Paints the pixels that lie between two rows. */
    void (*sweep)(const ScuTuft *tuft, const ScuSweep *sweep);
} ScuSweepKernels;

SCU_DECLARE_KERNELS(ScuBristleKernels, scu_bristle_kernels);
SCU_DECLARE_KERNELS(ScuSweepKernels, scu_sweep_kernels);

/* The row is wider than the stroke, which leaves room for its edge to wander. */
static inline float scu_row_half_width(float radius)
{
    return 1.12F * radius + 1.5F;
}

/* How thick a full load lies. A large brush holds more, though not in proportion. */
static inline float scu_film_thickness(const ScuBristleSettings *settings, float radius)
{
    return (float)settings->thickness * MIN(0.45F * radius, 2 * sqrtf(radius));
}

/* From 0 to 1: how far a blender is soft enough to spread paint thin, rather than push it. */
static inline float scu_veiling(const ScuBristleSettings *settings)
{
    return settings->load > 0 ? 0 : CLAMP(2 * (float)settings->feather - 0.3F, 0, 1);
}
