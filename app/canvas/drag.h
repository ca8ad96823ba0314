/* The one drag that a canvas has at a time, and the tool that gets it: the studio's, or for the
 * length of the drag, one that moves the view or picks a colour. */
#pragma once

#include "canvas/input.h"

typedef enum {
    STUDIO_USE_TOOL,
    STUDIO_USE_PICK,
    STUDIO_USE_PAN,
    STUDIO_USE_ZOOM,
    STUDIO_USE_ROTATE,
} StudioUse;

typedef struct {
    Studio *studio;
    GtkWidget *canvas;
    StudioTool *tool; /* NULL between drags */
    StudioUse use;
    StudioInput first, last;
    double travel;     /* the farthest that it has been from its start, in widget pixels */
    bool closed_panel; /* if it is only a tap, that was all that it meant */
    gint64 last_heard; /* when `last` arrived, on the monotonic clock */
    guint tick;
} StudioDrag;

StudioPointer studio_pointer_from_input(Studio *studio, const StudioInput *input);

void studio_drag_begin(StudioDrag *drag, StudioUse use, const StudioInput *input);
/* These do nothing between drags. */
void studio_drag_move(StudioDrag *drag, const StudioInput *input);
void studio_drag_end(StudioDrag *drag);
void studio_drag_cancel(StudioDrag *drag);
