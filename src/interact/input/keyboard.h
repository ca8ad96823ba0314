/* Keys: those that are held over the canvas, the arrows, and then the shortcuts of actions. */
#pragma once

#include "interact/core/actions.h"
#include "interact/input/router.h"

typedef struct {
    ScuRouter *router;
    const ScuAction *held_action; /* which waits for its key to come up, or NULL */
} ScuKeyboard;

/* See scu_studio_key(). */
bool scu_keyboard_feed(ScuKeyboard *keyboard, const ScuKey *key);
