/* Decides whose turn it is on a canvas, among a pen, a mouse and fingers that all may speak at
 * once, and what each press is for. The pen always wins. */
#pragma once

#include "canvas/touch.h"

typedef struct {
    StudioDrag drag;
    StudioTouch touch;
    bool space_held;

    /* Whose button is down, even if its drag has been cut short; 0 for nobody's. */
    guint button;
    StudioDevice holder;
    bool had_pressure;
    bool mouse_pressed_meanwhile;
    double pen_seen; /* on the input's clock */
} StudioRouter;

void studio_router_init(StudioRouter *router, Studio *studio, GtkWidget *canvas);
void studio_router_feed(StudioRouter *router, const StudioInput *input);
/* What a press with these keys would be for. */
StudioUse studio_router_use(const StudioRouter *router, GdkModifierType keys);
