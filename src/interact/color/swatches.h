/* Colours as text, and rows of them as a front end shows them. */
#pragma once

#include "interact/core/editor.h"

#include <scumble/formats.h>

/* A new string such as "#ff8800". */
char *scu_color_to_hex(ScuColor color);
/* Takes three or six digits, with or without the #. */
bool scu_color_from_hex(const char *text, ScuColor *color);

/* A new list, for colours that are in that profile. */
json_object *scu_swatches_describe(ScuEditor *editor, const ScuPalette *colors, GBytes *profile);
