/* What the tools for shapes and balloons share. A tap chooses a figure, a drag moves the chosen one
 * or its handles, and any other drag makes a new one. Each drag is one undo step. A tool's struct
 * begins with a ScuFigureTool, and its class takes these handlers. */
#pragma once

#include "interact/core/tool.h"
#include "interact/tools/figure-handles.h"

/* Functions are given the tool. */
typedef struct {
    bool for_balloons;
    /* A new figure in the style that the controls show. */
    ScuFigure *(*make)(void *tool);
    /* Has the controls show the chosen figure. */
    void (*show)(void *tool);

    /* The rest is optional. */

    /* A new figure's frame has changed. */
    void (*dragged_out)(void *tool);
    /* A tap has found the chosen figure again; or has found nothing, with nothing chosen. */
    void (*tapped)(void *tool, ScuPoint at);
    /* Adds to the command that adds a figure, and hears that it has been added and chosen. */
    void (*complete)(json_object *command);
    void (*added)(void *tool);
} ScuFigureToolKind;

typedef enum {
    SCU_FIGURE_DRAG_NONE,
    SCU_FIGURE_DRAG_UNDECIDED, /* it may yet be a tap */
    SCU_FIGURE_DRAG_HANDLE,
    SCU_FIGURE_DRAG_MOVE,
    SCU_FIGURE_DRAG_FRAME, /* of a new figure */
    SCU_FIGURE_DRAG_NODE,  /* the last of a new figure */
} ScuFigureDrag;

typedef struct {
    ScuCanvasTool tool;
    const ScuFigureToolKind *kind;
    ScuFigure *figure; /* the chosen one, or one that is being made; or NULL */
    ScuLayerId layer;  /* 0 while it is being made */
    int node;          /* the chosen one, or -1 */
    int unanswered;    /* commands of its own, until which the document is out of date */

    ScuFigureDrag drag;
    ScuFigureHandle handle;
    ScuFigure *before; /* as the drag found it */
    ScuPointer pressed;
} ScuFigureTool;

/* Previews the figure, after a change to it. */
void scu_figure_tool_update(void *tool);
/* Commits it at once instead. */
void scu_figure_tool_apply(void *tool);
void scu_figure_tool_choose(void *tool, ScuLayerId layer, int id);
/* Commits the preview, and lets go of the figure. */
void scu_figure_tool_let_go(void *tool);
void scu_figure_tool_delete(void *tool);
/* Whether a figure of the painting's is chosen. */
bool scu_figure_tool_has_chosen(void *tool);

void scu_figure_tool_press(void *tool, const ScuPointer *pointer);
void scu_figure_tool_drag(void *tool, const ScuPointer *pointer);
void scu_figure_tool_release(void *tool, const ScuPointer *pointer);
void scu_figure_tool_cancel(void *tool);
void scu_figure_tool_draw(void *tool, ScuOverlay *overlay);
void scu_figure_tool_commit(void *tool);
bool scu_figure_tool_discard(void *tool);
bool scu_figure_tool_step_back(void *tool);
bool scu_figure_tool_key(void *tool, const ScuKey *key);
bool scu_figure_tool_nudge(void *tool, double dx, double dy);
int scu_figure_tool_handles(void *tool, ScuPoint *places);
/* For SCU_EVENT_DOCUMENT. */
void scu_figure_tool_follow(void *tool);
void scu_figure_tool_clear(void *tool);

#define SCU_FIGURE_TOOL_HANDLERS                                                                   \
    .press = scu_figure_tool_press, .drag = scu_figure_tool_drag,                                  \
    .release = scu_figure_tool_release, .cancel = scu_figure_tool_cancel,                          \
    .draw = scu_figure_tool_draw, .commit = scu_figure_tool_commit,                                \
    .discard = scu_figure_tool_discard, .step_back = scu_figure_tool_step_back,                    \
    .key = scu_figure_tool_key, .nudge = scu_figure_tool_nudge, .handles = scu_figure_tool_handles
