/* The one drag that a canvas has at a time, and the tool that gets it: the one in hand or, for the
 * length of the drag, one that moves the view or picks a colour. */
#pragma once

#include "interact/core/tool.h"

typedef enum { SCU_USE_TOOL, SCU_USE_PICK, SCU_USE_PAN, SCU_USE_ZOOM, SCU_USE_ROTATE } ScuUse;

typedef struct {
    ScuEditor *editor;
    ScuCanvasTool *tool; /* NULL between drags */
    ScuUse use;
    ScuInput first, last;
    double travel;     /* the farthest that it has been from its start, in widget pixels */
    bool closed_panel; /* if it is only a tap, that was all that it meant */
    bool misses_panel; /* it has stayed in other panels than the one that it paints in */
    double last_heard; /* when `last` arrived, on the loop's clock */
} ScuDrag;

ScuPointer scu_pointer_from_input(ScuEditor *editor, const ScuInput *input);

void scu_drag_begin(ScuDrag *drag, ScuUse use, const ScuInput *input);
/* These do nothing between drags. */
void scu_drag_move(ScuDrag *drag, const ScuInput *input);
void scu_drag_predict(ScuDrag *drag, const ScuInput *input);
/* Before each frame. */
void scu_drag_tick(ScuDrag *drag);
void scu_drag_end(ScuDrag *drag);
void scu_drag_cancel(ScuDrag *drag);
