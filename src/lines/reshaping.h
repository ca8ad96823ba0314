/* Changing the course and the width of one line. */
#pragma once

#include "lines/centerline.h"
#include "lines/line.h"

/* Pulls it at a position. The pull fades over `length` along the line to either side, and with
 * `fixes_ends` also towards its ends. */
void scu_line_pinch(ScuLine *line, double position, ScuPoint by, double length, bool fixes_ends);

/* Puts a path in place of the stretch between the places nearest to the path's ends. If only one of
 * those is within reach, it replaces the line from there on, the way that it sets out. Pressure and
 * width stay as they were. False if neither is. */
bool scu_line_redraw(ScuLine *line, const GArray *path, double reach);

/* Where a change acts: fully on a path, and fading to nothing at `reach` from it. With no path, all
 * along the line. */
typedef struct {
    const GArray *path;
    double reach;
} ScuRubbing;

/* Multiplies its width. */
void scu_line_thicken(ScuLine *line, double factor, ScuRubbing where);
/* Evens out bends much shorter than `length`. Its ends stay where they are. */
void scu_line_smooth(ScuLine *line, double length, ScuRubbing where);
