/* A slider through every step that can be undone or redone. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_history_panel_new(Studio *studio);
