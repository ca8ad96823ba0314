/* The sets of brushes, and the brushes of one set or of a search. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_library_panel_new(Studio *studio);
