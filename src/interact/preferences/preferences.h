#pragma once

#include "interact/core/actions.h"

extern const ScuPanelClass scu_preferences_panel, scu_shortcuts_panel;
/* Never opened: it gives the engine the memory that the preferences allow. */
extern const ScuPanelClass scu_memory_preference;
extern const ScuAction scu_preference_actions[];
