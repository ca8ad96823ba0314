/* A window with every setting of the brush in hand, and a pad to try them on. */
#pragma once

#include "core/studio.h"

void studio_edit_brush(Studio *studio);
