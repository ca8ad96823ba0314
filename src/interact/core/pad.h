/* A pad is a second editor within a panel, such as the sheet on which a brush is tried. */
#pragma once

#include "interact/core/editor.h"

/* Gives it a fresh sheet of its own size, once it has one, and another when that changes. */
void scu_pad_clear(ScuEditor *pad);
/* The same for any panel's, if it has one, so that it serves as a control's `changed`. */
void scu_panel_clear_pad(void *panel);
