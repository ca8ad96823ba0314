#include "interact/tools/navigator.h"

typedef struct {
    ScuCanvasTool tool;
    ScuViewport *viewport;
    ScuPoint pivot, last;
} Navigator;

static void press(void *tool, const ScuPointer *pointer)
{
    Navigator *self = tool;
    self->viewport = scu_panel_viewport(tool);
    self->last = pointer->widget;
    self->pivot = self->tool.class == &scu_rotate_tool ? scu_viewport_middle(self->viewport)
                                                       : pointer->widget;
}

static void drag(void *tool, const ScuPointer *pointer)
{
    const double pixels_to_double = 150;
    Navigator *self = tool;
    ScuPoint from = self->last, to = pointer->widget;
    self->last = to;
    if (self->tool.class == &scu_pan_tool)
        scu_viewport_pan(self->viewport, to.x - from.x, to.y - from.y);
    else if (self->tool.class == &scu_zoom_tool)
        scu_viewport_pinch(self->viewport, self->pivot, exp2((to.x - from.x) / pixels_to_double),
                           0);
    else
        scu_viewport_pinch(self->viewport, self->pivot, 1,
                           point_turn(point_sub(from, self->pivot), point_sub(to, self->pivot)));
}

static void settle(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    Navigator *self = tool;
    scu_viewport_settle(self->viewport, self->pivot);
}

static const char *cursor(void *tool)
{
    return ((ScuCanvasTool *)tool)->class == &scu_zoom_tool ? "zoom-in" : "grabbing";
}

#define NAVIGATOR(name, on_release)                                                                \
    {                                                                                              \
        {name, NULL, SCU_PLACE_TOOL, sizeof(Navigator)}, press, drag, on_release, .cursor = cursor \
    }

const ScuCanvasToolClass scu_pan_tool = NAVIGATOR("pan", NULL);
const ScuCanvasToolClass scu_zoom_tool = NAVIGATOR("zoom", settle);
const ScuCanvasToolClass scu_rotate_tool = NAVIGATOR("rotate", settle);
