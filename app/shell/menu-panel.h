/* The two panels that are only lists of actions. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_actions_panel_new(Studio *studio);
GtkWidget *studio_adjustments_panel_new(Studio *studio);
