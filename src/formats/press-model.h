/* The built-in CMYK profiles, which are computed from a small model of an offset press. */
#pragma once

#include <scumble/core.h>

typedef enum { SCU_PRESS_COATED, SCU_PRESS_UNCOATED } ScuPressName;

/* Borrowed, for good. The first call for each takes about a tenth of a second. Thread-safe. */
GBytes *scu_press_profile(ScuPressName name);
