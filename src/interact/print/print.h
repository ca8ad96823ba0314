/* Seeing a painting as it will be printed. */
#pragma once

#include "interact/core/actions.h"

extern const ScuAction scu_print_actions[];
extern const ScuPanelClass scu_print_setup_form;

/* The trim, bleed and safe guides. SCU_EVENT_GUIDES says when they differ, from the first call on.
 */
void scu_page_guides_draw(ScuEditor *editor, ScuOverlay *overlay);
