/* Effects are worked out on fields: one number for each pixel of a tile and of a margin round it.
 * A field starts as the layer's alpha, and each filter that reads neighbours uses up some of the
 * margin. */
#pragma once

#include "base/tier.h"
#include "compose/derived.h"

enum { SCU_WIDEST_VECTOR = 16, SCU_TABLE_SIZE = 256 };

typedef struct {
    float *values; /* the margin's top left corner; a square with room for `stride` rows */
    int stride;    /* a whole vector more than the side needs */
    int margin;
} ScuScalarField;

static inline int scu_field_side(const ScuScalarField *field)
{
    return SCU_TILE_SIDE + 2 * field->margin;
}

/* Counted from the tile's corner. */
static inline float *scu_field_at(const ScuScalarField *field, int x, int y)
{
    return field->values + (y + field->margin) * field->stride + x + field->margin;
}

/* Fields of one stride, which last until the thread next asks for any. */
void scu_scratch_fields(ScuScalarField *fields, int count, int margin);

/* A function from 0..1, evenly sampled. */
typedef struct {
    float values[SCU_TABLE_SIZE];
} ScuTable;

typedef struct {
    float light[3];        /* a unit vector towards it: right, down and up from the canvas */
    float steepness;       /* of the surface, for a difference of 1 between a pixel's neighbours */
    bool unnormalized;     /* it goes by the slope, and not by the surface's unit normal */
    const ScuTable *gloss; /* or NULL */
} ScuLighting;

typedef struct {
    float color[SCU_CHANNELS]; /* premultiplied */
    /* Or NULL. Four tables of premultiplied colour, which take the place of `color`. */
    const ScuTable *gradient;
    const ScuScalarField *positions; /* in the gradient */
    bool keeps_colors;               /* those that the pixels have, rather than either */
    const ScuScalarField *weights;   /* or NULL: they multiply the coverage */
    float noise;
    /* Whether it shows only where the layer is transparent, and if so how much of what is under it
     * the layer hides anyway where it is opaque. */
    bool knocked_out;
    float hidden;
} ScuInk;

/* `spare` is a field of the same stride, whose values are lost. */
typedef struct {
    /* The alpha, or its complement, round the place that an offset leads to. */
    void (*read)(ScuScalarField *field, const ScuNeighborhood *source, int dx, int dy,
                 bool inverted);
    /* How much a mask lets through. */
    void (*read_mask)(ScuScalarField *field, const ScuNeighborhood *source, float unpainted);
    /* One less the luminance, of the top left part of a tile. It may write a vector too far. */
    void (*darkness)(float *to, int stride, const ScuPixels *pixels, int width, int height);
    /* From alpha to the distance from the paint, counted to the middle of an opaque pixel and up to
     * one more for a fainter one. It is at most reach + 1, and uses that `reach` of the margin. */
    void (*distance)(ScuScalarField *field, ScuScalarField *spare, int reach);
    /* With the weights (size - |k|) / size^2 each way, which uses size - 1 of the margin. */
    void (*blur)(ScuScalarField *field, ScuScalarField *spare, int size);
    /* value * gain + bias, kept from 0 to 1. */
    void (*ramp)(ScuScalarField *field, float gain, float bias);
    /* value + other * gain. The other's margin must be no smaller. */
    void (*add)(ScuScalarField *field, const ScuScalarField *other, float gain);
    void (*absolute)(ScuScalarField *field);
    void (*look_up)(ScuScalarField *field, const ScuTable *table);
    /* From heights to how brightly they are lit, which uses 1 of the margin. */
    void (*shade)(ScuScalarField *field, const ScuLighting *lighting);

    /* Paint with the field as its coverage. */
    void (*ink)(ScuPixels *pixels, const ScuScalarField *field, const ScuNeighborhood *source,
                const ScuInk *ink);
    /* Opaque, with the field as its grey. */
    void (*grey)(ScuPixels *pixels, const ScuScalarField *field);
    /* The source's colours, made opaque. */
    void (*unpremultiply)(ScuPixels *pixels, const ScuPixels *source);
} ScuFieldKernels;

SCU_DECLARE_KERNELS(ScuFieldKernels, scu_field_kernels);
