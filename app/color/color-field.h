/* An area in which a place stands for part of the kit's colour. Dragging in it sets that part. */
#pragma once

#include "core/studio.h"

typedef enum {
    STUDIO_FIELD_HUE_RING,
    STUDIO_FIELD_DISC,   /* saturation and brightness, to go inside the ring */
    STUDIO_FIELD_SQUARE, /* the same, unbent */
    STUDIO_FIELD_WHEEL,  /* hue round it and saturation outward */
    STUDIO_FIELD_HUE_STRIP,
    STUDIO_FIELD_BRIGHTNESS_STRIP,
} StudioFieldKind;

GtkWidget *studio_color_field_new(Studio *studio, StudioFieldKind kind, int width, int height);
/* Also marks the colours whose hues are these many turns away. The array must be static. */
void studio_color_field_mark_hues(GtkWidget *field, const double *turns, int count);
