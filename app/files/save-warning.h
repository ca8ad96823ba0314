/* Stays on show for as long as the painting cannot be saved, with the ways out. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_save_warning_new(Studio *studio);
