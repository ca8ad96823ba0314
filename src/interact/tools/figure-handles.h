/* The places on a figure that can be dragged, and what dragging them does. */
#pragma once

#include "shapes/figure.h"

typedef enum {
    SCU_FIGURE_HANDLE_TAIL,
    SCU_FIGURE_HANDLE_BEND, /* of a tail */
    SCU_FIGURE_HANDLE_SIZE, /* a corner or a side of the frame */
    SCU_FIGURE_HANDLE_TURN,
    SCU_FIGURE_HANDLE_NODE,
    SCU_FIGURE_HANDLE_IN, /* a node's Bézier handles */
    SCU_FIGURE_HANDLE_OUT,
    SCU_FIGURE_HANDLE_INSERT, /* between a node and the next */
} ScuFigureHandleKind;

typedef struct {
    ScuFigureHandleKind kind;
    int index;
    ScuPoint at;
} ScuFigureHandle;

/* A new array of ScuFigureHandle, less those that would crowd each other at that magnification.
 * Only the chosen node shows its Bézier handles. */
GArray *scu_figure_handles(const ScuFigure *figure, int chosen_node, double magnification);
/* `constrains` keeps a frame's proportions, snaps a turn, and bends a curve at a handle's node. */
void scu_figure_move_handle(ScuFigure *figure, ScuFigureHandle handle, ScuPoint to,
                            bool constrains);
/* Adds a node halfway from one to the next, and leaves the figure's shape as it is. */
void scu_figure_split_side(ScuFigure *figure, int node);
