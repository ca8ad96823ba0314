/* The first directory of a TIFF file, or of EXIF data, which has the same form. */
#pragma once

#include "io/reader.h"

/* The first value of a tag that holds 16-bit numbers, or -1 if the tag is not there. */
int scu_tiff_tag(ScuReader file, unsigned tag);
/* The same for a tag that holds fractions, or 0. */
double scu_tiff_fraction(ScuReader file, unsigned tag);
