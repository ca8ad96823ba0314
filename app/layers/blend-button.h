/* Shows the active layer's blend mode, and opens a table of them all. Each is previewed on the
 * canvas while the pointer or the focus is on it. */
#pragma once

#include "core/studio.h"

GtkWidget *studio_blend_button_new(Studio *studio);
const char *studio_blend_title(ScuBlend blend);
