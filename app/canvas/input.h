/* What the pen, the mouse and fingers do, as plain values: GDK's events become these at once, so
 * that all that follows can be tested with made-up ones. */
#pragma once

#include "tools/tool.h"

typedef enum { STUDIO_PRESS, STUDIO_MOTION, STUDIO_RELEASE, STUDIO_CANCEL } StudioPhase;

typedef struct {
    StudioPhase phase;
    StudioDevice device;
    double time;           /* in seconds */
    ScuPoint at;           /* in the widget */
    double pressure;       /* a pen's */
    double tilt_x, tilt_y; /* along the screen's axes */
    double barrel;
    guint button; /* of a press or a release: 1 is the pen's tip, 2 and 3 are on its barrel */
    GdkModifierType keys;
    const void *finger; /* tells one from another */
} StudioInput;

typedef void (*StudioInputFunc)(void *owner, const StudioInput *input);

/* Passes on a widget's pointer and touch events, with every sample that GTK has folded into them.
 * Unless it `takes` them, they go on to the widget's children. */
void studio_read_input(GtkWidget *widget, StudioInputFunc function, bool takes);
