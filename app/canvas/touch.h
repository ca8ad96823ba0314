/* Fingers: one drags, two pinch, and a tap of two, three or four undoes, redoes or hides the
 * interface. A touch is a palm, and is ignored until it lifts, once the pen has spoken during it.
 */
#pragma once

#include "canvas/drag.h"

enum { STUDIO_MOST_FINGERS = 10 };

typedef struct {
    const void *id;
    ScuPoint start, now;
} StudioFinger;

typedef struct {
    StudioDrag *drag;
    StudioFinger fingers[STUDIO_MOST_FINGERS]; /* those that count, in the order that they landed */
    int count;
    int most; /* down at once in this gesture */
    double began;
    bool wary; /* the pen may still be near: nothing but a tap counts */
    bool moved, pinched, rotating;
    double unspent_turn;
    ScuPoint pivot;
    ScuView view_before;
} StudioTouch;

void studio_touch_feed(StudioTouch *touch, const StudioInput *input, bool pen_is_near);
/* The pen has come: what the fingers that are down were doing was a palm's doing. */
void studio_touch_reject(StudioTouch *touch, double time);
