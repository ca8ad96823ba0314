/* A tool is what the pen does on the canvas: a struct that begins with a ScuCanvasTool, and a
 * class. Pointer events go in; commands, overlay shapes and a cursor come out. It is also a panel,
 * whose controls are its options bar. A new one is made each time that it is taken up, and a row in
 * a table of actions is all that adds one.
 *
 * The router deals with devices, palms, panning and zooming, so a tool sees only whole drags. */
#pragma once

#include "interact/core/overlay.h"
#include "interact/core/panel.h"

typedef struct {
    ScuPoint at;         /* in canvas pixels */
    ScuPoint widget;     /* the same place in the canvas widget */
    ScuPenSample sample; /* and again, with the time, pressure and tilt */
    ScuDevice device;
    unsigned held; /* bits of ScuHeld */
} ScuPointer;

enum { SCU_MOST_HANDLES = 16 };

/* All but the panel are optional. Functions are given the tool. */
struct ScuCanvasToolClass {
    ScuPanelClass panel; /* whose place is SCU_PLACE_TOOL */

    /* A press is followed by every sample of the drag, then by a release or a cancel. */
    void (*press)(void *tool, const ScuPointer *pointer);
    void (*drag)(void *tool, const ScuPointer *pointer);
    void (*release)(void *tool, const ScuPointer *pointer);
    void (*cancel)(void *tool);
    /* After a `drag`: a place that the pointer is expected to reach, the nearest first. */
    void (*predict)(void *tool, const ScuPointer *pointer);
    /* For each frame of a drag, with the time on the samples' clock. */
    void (*rest)(void *tool, double time);
    /* Between drags; NULL when the pointer leaves. */
    void (*hover)(void *tool, const ScuPointer *pointer);
    /* A cursor's name in CSS: "crosshair" by default. */
    const char *(*cursor)(void *tool);
    /* See scu_editor_redraw_overlay(). */
    void (*draw)(void *tool, ScuOverlay *overlay);

    /* For a tool whose whole effect is one command, which is previewed until it is committed: a new
     * command for how things stand, or NULL if it would do nothing. See scu_canvas_tool_update().
     */
    json_object *(*command)(void *tool);
    /* Goes back to doing nothing, after that command was committed or discarded. */
    void (*reset)(void *tool);

    /* Any other tool has these two instead. The first makes its work part of the painting, and the
     * second drops it, or is false if there was none. It may be used further afterwards. */
    void (*commit)(void *tool);
    bool (*discard)(void *tool);
    /* Takes back its last step, for Undo; by default it discards. False leaves it to the history.
     */
    bool (*step_back)(void *tool);

    /* Any key, ahead of the shortcuts. False leaves it to them. */
    bool (*key)(void *tool, const ScuKey *key);
    /* An arrow key, in canvas pixels. False leaves the key to pan the view. */
    bool (*nudge)(void *tool, double dx, double dy);
    /* Lists the handles that the keyboard can choose, and counts them. The tool needs nothing more:
     * an arrow key reaches it as a short drag of the chosen one. */
    int (*handles)(void *tool, ScuPoint *handles);

    /* It lays paint: Alt or a hold picks a colour, and a finger may be kept from using it. */
    bool paints;
    /* It makes selections: what is left out is striped. */
    bool selects;
};

struct ScuCanvasTool {
    ScuPanel panel;
    const ScuCanvasToolClass *class;
    bool is_dragged; /* from a press to its release */

    /* For tool.c. */
    bool is_previewing;
    ScuCallback deferred;
    int chosen_handle; /* the keyboard's, counted from 1; 0 for none */
    ScuPoint owed;     /* nudges that it has yet to follow */
};

/* The controls that end an options bar. Both put the tool down. */
#define SCU_CANCEL_BUTTON                                                                          \
    {                                                                                              \
        "cancel", SCU_CONTROL_ACTION, N_("Cancel"), .role = SCU_ROLE_CANCEL                        \
    }
#define SCU_DONE_BUTTON                                                                            \
    {                                                                                              \
        "done", SCU_CONTROL_ACTION, N_("Done"), .role = SCU_ROLE_ACCEPT                            \
    }

/* One that is not in hand, such as the eyedropper under Alt. It is freed as a panel. */
ScuCanvasTool *scu_canvas_tool_new(ScuEditor *editor, const ScuCanvasToolClass *class);

/* These take any tool. */

/* Previews its command. Call it whenever that has changed; a change of any control does. */
void scu_canvas_tool_update(void *tool);
/* A frame brings several samples, and only the last is worth a preview. So within a drag this puts
 * the call off until they have all come, and makes it once. The second makes it now. */
void scu_canvas_tool_defer(void *tool, ScuCallback update);
void scu_canvas_tool_flush(void *tool);
void scu_canvas_tool_commit(void *tool);
bool scu_canvas_tool_discard(void *tool);
bool scu_canvas_tool_step_back(void *tool);

/* Goes one handle forwards or backwards; none is chosen between the last and the first. */
void scu_canvas_tool_choose_handle(ScuCanvasTool *tool, int direction);
/* False if none is chosen. */
bool scu_canvas_tool_chosen_handle(ScuCanvasTool *tool, ScuPoint *at);
/* Moves the chosen handle by canvas pixels, or else what the tool holds. False if there is neither.
 */
bool scu_canvas_tool_nudge(ScuCanvasTool *tool, double dx, double dy);

/* The index of the nearest handle within the pointer's reach, or -1. */
int scu_canvas_tool_find_handle(void *tool, const ScuPoint *handles, int count,
                                const ScuPointer *pointer);
/* As far from `from` as `to` is, in the nearest direction that is a multiple of 15°. */
ScuPoint scu_snap_direction(ScuPoint from, ScuPoint to);
