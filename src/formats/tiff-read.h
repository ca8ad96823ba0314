/* TIFFs whose samples are gray, RGB, inks or Lab. libvips takes any spare channel for alpha and has
 * its own ideas of the range of a float, so these are read with libtiff. Thread-safe. */
#pragma once

#include "formats/format.h"

/* False for those that are left to libvips: palettes, YCbCr, LogLuv and codecs that libtiff lacks.
 */
bool scu_tiff_is_direct(GBytes *bytes);
ScuDocument *scu_tiff_read(const ScuImport *import, GError **error);
