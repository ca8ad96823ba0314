/* What a painter does, as steps with a semicolon between them:
 *
 *     do ACTION                  run COMMAND                 brush NAME SIZE
 *     send PANEL NAME [VALUE]    slide PANEL NAME FROM TO    type TEXT
 *     drag X Y X Y …             hover X Y X Y …             tap X Y
 *     scroll DX DY               wait SECONDS                times COUNT STEP
 *
 * Places run from 0 to 1 across the canvas, or across the middle of the window if that is less. A
 * drag has a move for each frame, and rests until its preview is exact before the pen lifts. */
#pragma once

#include "front-end.h"

typedef struct {
    const char *name;
    const char *untimed, *timed;
} Script;

/* Ended by one with no name. */
extern const Script scripts[];

void play_steps(FrontEnd *front_end, const char *steps);
