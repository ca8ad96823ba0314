/* The system's input methods and clipboard, for text that is typed on the canvas. */
#pragma once

#include "host/host.h"

typedef struct StudioTyping StudioTyping;

/* It lasts as long as the canvas. */
StudioTyping *studio_typing_new(GtkWidget *canvas, StudioHost *host);
/* Offers a key's event to the input method, while there is a caret. True if it took it. */
bool studio_typing_filter(StudioTyping *self, GdkEvent *event);
/* Ends any composition, as before a tap. */
void studio_typing_reset(StudioTyping *self);
