#pragma once

#include "core/studio.h"

/* A new menu of what can be done with the chosen layers. */
GMenuModel *studio_layer_menu(void);
