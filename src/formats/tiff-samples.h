/* From the numbers in a TIFF to colours. Thread-safe. */
#pragma once

#include "formats/profile.h"

enum { SCU_TIFF_MAX_CHANNELS = 5 }; /* four inks, and alpha */

typedef enum { SCU_TIFF_UNSIGNED, SCU_TIFF_SIGNED, SCU_TIFF_FLOAT } ScuTiffNumber;

typedef struct {
    ScuColorModel model;
    int color_count; /* fewer than the model's for inks without black, or lightness alone */
    ScuTiffNumber number;
    int bits;
    bool has_alpha, premultiplied;
    bool white_is_zero;
    bool offset_chroma;            /* ICC's Lab, whose a and b are unsigned */
    bool linear;                   /* amounts of light, which are given sRGB's curve */
    const ScuConverter *converter; /* for CMYK and Lab */
} ScuTiffSamples;

/* One channel in a decoded row: every `step`th sample from the `first`. */
typedef struct {
    const uint8_t *row;
    int first, step;
} ScuTiffChannel;

/* Whether the kind and size of number can be read. */
bool scu_tiff_samples_are_known(const ScuTiffSamples *samples);

/* Straight 16-bit RGBA from the colours' channels, and then the alpha's if there is one. */
void scu_tiff_samples_convert(const ScuTiffSamples *samples, const ScuTiffChannel *channels,
                              int width, uint16_t *rgba);
