/* Turns GDK's events into the studio's. */
#pragma once

#include "host/host.h"

typedef void (*StudioInputFunc)(void *widget, const ScuInput *input);
typedef void (*StudioScrollFunc)(void *widget, const ScuScroll *scroll);

/* Passes on a widget's pointer and touch events, with every sample that GTK has folded into them.
 * Unless it `takes` them, they go on to the widget's children. */
void studio_read_input(GtkWidget *widget, StudioInputFunc function, bool takes);
/* Its wheel and touchpad. */
void studio_read_scrolling(GtkWidget *widget, StudioScrollFunc function);
/* The name is static. */
ScuKey studio_read_key(GdkEvent *event);
/* Bits of ScuHeld. */
unsigned studio_read_modifiers(GdkModifierType state);
