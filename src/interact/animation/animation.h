/* The timeline, playback, and what can be done to frames. */
#pragma once

#include "interact/core/actions.h"

extern const ScuAction scu_animation_actions[];
/* It is open whenever the painting is an animation, so Undo takes it away too. */
extern const ScuPanelClass scu_timeline;

bool scu_is_animated(ScuEditor *editor);
/* Playback changes only what is shown, and stops when anything is about to change the painting. */
bool scu_is_playing(ScuEditor *editor);
void scu_toggle_playing(ScuEditor *editor);
