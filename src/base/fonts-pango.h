/* The fonts of the typesetter that uses Pango. Each thread has a font map of its own. */
#pragma once

#include "base/typesetter.h"

#include <pango/pangocairo.h>

/* With no hinting, so that letters keep their shapes and places at any size. */
PangoContext *scu_pango_context_new(void);
/* With no size. */
PangoFontDescription *scu_pango_font_new(const ScuTextStyle *style);
