/* The buttons that act on the selection there is: invert, feather, grow, shrink, save and load. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_select_options_new(Studio *studio);
