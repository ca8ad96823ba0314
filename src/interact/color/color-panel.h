/* The Colours panel: pickers, harmonies, numbers and palettes, above the recent colours. */
#pragma once

#include "interact/core/panel.h"

extern const ScuPanelClass scu_color_panel;
