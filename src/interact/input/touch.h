/* Fingers: one drags, two pinch, and a tap of two, three or four undoes, redoes or hides the
 * interface. A touch is a palm, and is ignored until it lifts, once the pen has spoken during it.
 */
#pragma once

#include "interact/input/drag.h"

enum { SCU_MOST_FINGERS = 10 };

typedef struct {
    uintptr_t id;
    ScuPoint start, now;
} ScuFinger;

typedef struct {
    ScuDrag *drag;
    ScuFinger fingers[SCU_MOST_FINGERS]; /* those that count, in the order that they landed */
    int count;
    int most; /* down at once in this gesture */
    double began;
    bool wary; /* the pen may still be near: nothing but a tap counts */
    bool moved, pinched, rotating;
    double unspent_turn;
    ScuPoint pivot;
    ScuView view_before;
} ScuTouch;

void scu_touch_feed(ScuTouch *touch, const ScuInput *input, bool pen_is_near);
/* The pen has come: what the fingers that are down were doing was a palm's doing. */
void scu_touch_reject(ScuTouch *touch, double time);
