#pragma once

#include <scumble/formats.h>

enum { SCU_MAX_SWATCHES = 1 << 16 };

/* `name` is for a palette that has none of its own. Thread-safe. */
ScuPalette *scu_palette_decode(GBytes *bytes, const char *name, GError **error);
