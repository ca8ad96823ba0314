/* Rows of colours as a front end shows them. */
#pragma once

#include "interact/core/editor.h"

#include <scumble/formats.h>

/* A new list, for colours that are in that profile. */
json_object *scu_swatches_describe(ScuEditor *editor, const ScuPalette *colors, GBytes *profile);
