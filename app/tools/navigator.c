#include "tools/navigator.h"

G_DECLARE_FINAL_TYPE(StudioNavigator, studio_navigator, STUDIO, NAVIGATOR, StudioTool)

struct _StudioNavigator {
    StudioTool parent;
    StudioView *view;
    StudioUse use;
    ScuPoint start, last;
};

G_DEFINE_FINAL_TYPE(StudioNavigator, studio_navigator, studio_tool_get_type())

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioNavigator *self = STUDIO_NAVIGATOR(tool);
    self->start = self->last = pointer->widget;
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    const double pixels_to_double = 150;
    StudioNavigator *self = STUDIO_NAVIGATOR(tool);
    ScuPoint from = self->last, to = pointer->widget, middle = studio_view_middle(self->view);
    self->last = to;
    if (self->use == STUDIO_USE_PAN)
        studio_view_pan(self->view, to.x - from.x, to.y - from.y);
    else if (self->use == STUDIO_USE_ZOOM)
        studio_view_pinch(self->view, self->start, exp2((to.x - from.x) / pixels_to_double), 0);
    else
        studio_view_pinch(self->view, middle, 1,
                          atan2(to.y - middle.y, to.x - middle.x) -
                              atan2(from.y - middle.y, from.x - middle.x));
}

static void release(StudioTool *tool, G_GNUC_UNUSED const StudioPointer *pointer)
{
    StudioNavigator *self = STUDIO_NAVIGATOR(tool);
    if (self->use != STUDIO_USE_PAN)
        studio_view_settle(self->view, self->use == STUDIO_USE_ZOOM
                                           ? self->start
                                           : studio_view_middle(self->view));
}

static const char *cursor(StudioTool *tool)
{
    return STUDIO_NAVIGATOR(tool)->use == STUDIO_USE_ZOOM ? "zoom-in" : "grabbing";
}

static void studio_navigator_class_init(StudioNavigatorClass *class)
{
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->release = release;
    tool_class->cursor = cursor;
}

static void studio_navigator_init(G_GNUC_UNUSED StudioNavigator *self)
{
}

StudioTool *studio_navigator_new(Studio *studio, StudioUse use)
{
    StudioNavigator *self = g_object_new(studio_navigator_get_type(), NULL);
    self->view = studio->view;
    self->use = use;
    return STUDIO_TOOL(self);
}
