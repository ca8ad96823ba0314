/* A titled slider whose number can also be typed. It emits "changed" as the painter moves it, and
 * "settled" when they let go: the moment to make an undo step. */
#pragma once

#include "core/studio.h"

G_DECLARE_FINAL_TYPE(StudioSlider, studio_slider, STUDIO, SLIDER, GtkBox)

typedef enum {
    STUDIO_NUMBER,
    STUDIO_WHOLE_NUMBER,
    STUDIO_PERCENT, /* 1 shows as 100% */
    STUDIO_PIXELS,
    STUDIO_WHOLE_PIXELS,
    STUDIO_DEGREES,
} StudioUnit;

typedef struct {
    const char *title; /* translated */
    double min, max, value;
    StudioUnit unit;
    bool fine_at_start; /* most of its length is given to small values */
} StudioSliderSpec;

GtkWidget *studio_slider_new(const StudioSliderSpec *spec);
/* One that shows and sets a preference, whose range it takes. */
GtkWidget *studio_setting_slider_new(Studio *studio, const char *setting, const char *title,
                                     StudioUnit unit);
double studio_slider_value(GtkWidget *slider);
/* Emits nothing, and is ignored while the painter holds the slider. */
void studio_slider_set_value(GtkWidget *slider, double value);
GtkWidget *studio_slider_scale(GtkWidget *slider);
