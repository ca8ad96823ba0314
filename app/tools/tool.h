/* A tool is what the pen does on the canvas. It is also a box: whatever it holds is shown as its
 * options bar, at the bottom of the window. The studio has one tool at a time, and makes a new one
 * each time that it is taken up; a row in an area's table of actions is all that adds one.
 *
 * The canvas deals with devices, palms, panning and zooming, so a tool sees only whole drags. A
 * tool changes the painting through core/commands.h: studio_run() would have it commit first. */
#pragma once

#include "core/studio.h"

typedef enum { STUDIO_MOUSE, STUDIO_PEN, STUDIO_PEN_ERASER, STUDIO_FINGER } StudioDevice;

typedef struct {
    ScuPoint at;         /* in canvas pixels */
    ScuPoint widget;     /* the same place in the canvas widget */
    ScuPenSample sample; /* and again, with the time, pressure and tilt */
    StudioDevice device;
    GdkModifierType keys;
} StudioPointer;

enum { STUDIO_MOST_HANDLES = 16 };

G_DECLARE_DERIVABLE_TYPE(StudioTool, studio_tool, STUDIO, TOOL, GtkBox)

/* Each is optional. */
struct _StudioToolClass {
    GtkBoxClass parent;

    /* A press is followed by every sample of the drag, then by a release or a cancel. */
    void (*press)(StudioTool *tool, const StudioPointer *pointer);
    void (*drag)(StudioTool *tool, const StudioPointer *pointer);
    void (*release)(StudioTool *tool, const StudioPointer *pointer);
    void (*cancel)(StudioTool *tool);
    /* For each frame of a drag in which the pen lies still, with the time on the samples' clock. */
    void (*rest)(StudioTool *tool, double time);
    /* Between drags; NULL when the pointer leaves. */
    void (*hover)(StudioTool *tool, const StudioPointer *pointer);
    /* The name of a cursor: "crosshair" by default. */
    const char *(*cursor)(StudioTool *tool);
    /* Over the canvas, in widget pixels. See studio_redraw_overlay(). */
    void (*draw)(StudioTool *tool, cairo_t *cr);

    /* Makes what it is previewing part of the painting. It may be used further afterwards. */
    void (*commit)(StudioTool *tool);
    /* Drops what it is previewing. False if there was nothing to drop. */
    bool (*discard)(StudioTool *tool);
    /* Takes back its last step, for Undo; `discard` by default. False leaves it to the history. */
    bool (*step_back)(StudioTool *tool);
    /* An arrow key, in canvas pixels. False leaves the key to pan the view. */
    bool (*nudge)(StudioTool *tool, double dx, double dy);
    /* Lists the handles that the keyboard can choose, and counts them. The tool needs nothing more:
     * an arrow key reaches it as a short drag of the chosen one. */
    int (*handles)(StudioTool *tool, ScuPoint *handles);

    /* It lays paint: Alt or a hold picks a colour, and a finger may be kept from using it. */
    bool paints;
    /* It makes selections: what is left out is striped. */
    bool selects;
};

void studio_tool_commit(StudioTool *tool);
bool studio_tool_discard(StudioTool *tool);
bool studio_tool_step_back(StudioTool *tool);

/* Goes one handle forwards or backwards; none is chosen between the last and the first. */
void studio_tool_choose_handle(StudioTool *tool, int direction);
/* False if none is chosen. */
bool studio_tool_chosen_handle(StudioTool *tool, ScuPoint *at);
/* Moves the chosen handle by canvas pixels, or else what the tool holds. False if there is neither.
 */
bool studio_tool_nudge(StudioTool *tool, StudioView *view, double dx, double dy);

/* Adds to the options bar. */
void studio_tool_add(void *tool, GtkWidget *child);
void studio_tool_add_title(void *tool, const char *title);
/* Ends it with Cancel and Done, or with Done alone. Both put the tool down. */
void studio_tool_add_ending(void *tool, bool can_cancel);
GtkWidget *studio_tool_ending_new(bool can_cancel);
