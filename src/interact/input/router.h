/* Decides whose turn it is on a canvas, among a pen, a mouse and fingers that all may speak at
 * once, and what each press is for. The pen always wins. */
#pragma once

#include "interact/input/touch.h"

typedef struct {
    ScuDrag drag;
    ScuTouch touch;
    bool space_held;
    unsigned held;           /* the modifiers, as last seen */
    const char *held_action; /* which waits for a pen's button to come up, or NULL */

    /* Whose button is down, even if its drag has been cut short; 0 for nobody's. */
    ScuHeld button;
    ScuDevice holder;
    bool had_pressure;
    bool mouse_was_down, mouse_pressed_meanwhile; /* before the tip landed, and since */
    double pen_seen;                              /* on the input's clock */
} ScuRouter;

void scu_router_init(ScuRouter *router, ScuEditor *editor);
void scu_router_feed(ScuRouter *router, const ScuInput *input);
/* What a press with these keys would be for. */
ScuUse scu_router_use(const ScuRouter *router, unsigned held);
