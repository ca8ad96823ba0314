/* Lossless compression of a tile, given the tile that it was painted over. docs/native-file.md
 * defines the bytes. Thread-safe. */
#pragma once

#include "tile/pixels.h"

/* Whether no colour exceeds its alpha, nor alpha 1. Unpacking makes that so, and a base must be
 * just as it will be unpacked. */
bool scu_pixels_are_valid(const ScuPixels *pixels);

/* For a valid base. Appends to `bytes`, and gives the number of pixels that differ. */
int scu_difference_pack(GByteArray *bytes, const ScuPixels *base, const ScuPixels *pixels);
/* Turns a valid base into the tile. The bytes may be anything, and the paint stays valid. */
bool scu_difference_apply(const void *bytes, size_t size, ScuPixels *pixels, GError **error);
