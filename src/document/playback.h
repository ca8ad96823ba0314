/* The order and pace in which an animation's frames show. */
#pragma once

#include "document/document.h"

typedef struct {
    ScuLayerId frame;
    int ticks; /* one, and the frame's hold */
} ScuShowing;

/* The ScuShowing of each frame in one cycle. Ping-pong comes back without repeating either end. */
GArray *scu_animation_cycle(const ScuDocument *document);
