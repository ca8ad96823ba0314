/* The colour panel's pages that are more than a picker. */
#pragma once

#include "core/studio.h"

/* A wheel, and the colours that go with the present one by a rule. */
GtkWidget *studio_harmony_page_new(Studio *studio);
/* Sliders for hue, saturation, brightness, red, green and blue, and the colour in hex. */
GtkWidget *studio_values_page_new(Studio *studio);
GtkWidget *studio_palettes_page_new(Studio *studio);
