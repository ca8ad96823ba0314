/* Turns the pixels that differ between two tiles into bits and digits, and back. Each error of
 * prediction is cut in two: low bits, as many as its neighbours suggest are noise, which are stored
 * as they are, and a small digit, which is left to zstd. */
#pragma once

#include "base/tier.h"
#include "tile/difference-model.h"

enum { SCU_MOST_BYTES_A_PIXEL = 18 };

typedef struct {
    ScuPixelSet changed;
    uint8_t digits[2 * SCU_TILE_AREA]; /* the pivots', and straight after them the others' */
} ScuDifferenceSymbols;

typedef struct {
    ScuDifferenceModel model;
    int count; /* of changed pixels */
    ScuDifferenceSymbols *symbols;
    uint8_t *bits; /* eight bytes past their end may be touched */
    size_t bits_size;
} ScuDifferenceCode;

typedef struct {
    bool (*are_valid)(const ScuPixels *pixels);
    /* Gives their number. */
    int (*find_changed)(ScuPixelSet *changed, const ScuPixels *base, const ScuPixels *pixels);
    /* These two give how many bytes of bits they came to. Packing writes those and the digits. */
    size_t (*pack)(const ScuDifferenceCode *code, const ScuPixels *base, const ScuPixels *pixels);
    size_t (*apply)(const ScuDifferenceCode *code, ScuPixels *pixels);
} ScuDifferenceKernels;

SCU_DECLARE_KERNELS(ScuDifferenceKernels, scu_difference_kernels);
