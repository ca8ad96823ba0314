/* The drawing guides and the axes of symmetry, as they lie over the painting. */
#pragma once

#include "interact/core/editor.h"
#include "interact/core/overlay.h"

/* Shows these in place of the painting's own, until it is given NULL. */
void scu_guide_lines_preview(ScuEditor *editor, const ScuGuides *guides);
/* SCU_EVENT_GUIDES says when they differ, from the first call on. */
void scu_guide_lines_draw(ScuEditor *editor, ScuOverlay *overlay);
