/* Paints, smudges or erases with the kit's brush. Holding at the end of a stroke snaps it to a
 * shape, whose handles can then be moved; a press with Shift draws a line from the last stroke. */
#pragma once

#include "interact/core/stroke-queue.h"
#include "interact/core/tool.h"
#include "interact/tools/predicted-tip.h"

enum { SCU_APPROACH_SAMPLES = 64 };

/* A tool that paints in its own way begins with one of these, and passes on to scu_paint_tool's
 * functions what it does not handle. */
typedef struct {
    ScuCanvasTool tool;
    /* Optional: changes a stroke that is about to begin. */
    void (*prepare)(void *tool, ScuStrokeOptions *options, const ScuPointer *pointer);

    ScuStrokeQueue *stroke;
    ScuBrushMode mode;
    bool is_line, lays_color, told_of_shape;
    ScuPenSample last; /* of the last stroke, if `has_painted` */
    bool has_painted;
    ScuPredictedTip tip;

    bool hovering;
    ScuPoint pointer;
    ScuPenSample approach[SCU_APPROACH_SAMPLES];
    int approach_count;
    ScuBrush *outlined;
    GArray *outline;

    /* A shape is committed at once, like any stroke, and is reopened to be edited. */
    ScuSnappedStroke *snapped;
    ScuShape shape;
    bool has_shape, is_editing_shape;
    int handle;
    GError *refusal; /* why the drag in hand makes no stroke */
} ScuPaintTool;

extern const ScuCanvasToolClass scu_paint_tool;
