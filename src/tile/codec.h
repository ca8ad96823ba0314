/* Lossless compression of a tile, for memory and for the native file. docs/native-file.md defines
 * the bytes. Thread-safe. */
#pragma once

#include "tile/pixels.h"

GBytes *scu_pixels_pack(const ScuPixels *pixels);
/* The bytes may be anything. What comes out is always valid paint. */
bool scu_pixels_unpack(GBytes *packed, ScuPixels *pixels, GError **error);

GBytes *scu_coverage_pack(const ScuCoverage *coverage);
bool scu_coverage_unpack(GBytes *packed, ScuCoverage *coverage, GError **error);

/* Rounds each channel to the nearest of the 256 levels of an 8-bit image, which pack much
 * smaller. */
void scu_pixels_round_to_8_bits(ScuPixels *pixels);
