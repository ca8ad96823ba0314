/* Plays the animation on the canvas, without changing the painting. Any edit stops it. */
#pragma once

#include "core/studio.h"

bool studio_is_playing(Studio *studio);
void studio_toggle_playing(Studio *studio);
