/* Single colours that files give in other models than RGB, with no profile. All come out opaque and
 * in sRGB. Thread-safe. */
#pragma once

#include "base/hsv.h"
#include "io/reader.h"

#include <scumble/core.h>

/* Each number is from 0 to 1, except Lab's a and b. Inks are taken as ideal. */
ScuColor scu_color_from_inks(double cyan, double magenta, double yellow, double black);
ScuColor scu_color_from_lab(double lightness, double a, double b);

/* A colour as Photoshop's palettes and its older blocks have it: a colour space and four numbers.
 * False if it is cut short, or is from a printed book such as Pantone's, which the file only names.
 */
bool scu_read_photoshop_color(ScuReader *reader, ScuColor *color);
void scu_put_photoshop_color(GByteArray *to, ScuColor color);
