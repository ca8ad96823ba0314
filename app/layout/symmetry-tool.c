#include "layout/layout.h"

#include "tools/overlay.h"
#include "widgets/choice.h"
#include "widgets/slider.h"

enum { CENTER, TURN, HANDLES };
static const double STALK_PIXELS = 90;

/* In the order of ScuSymmetryKind. */
static const StudioOption kinds[] = {{N_("None")},
                                     {N_("Vertical")},
                                     {N_("Horizontal")},
                                     {N_("Quadrant")},
                                     {N_("Radial")},
                                     {N_("Kaleidoscope")},
                                     {0}};

G_DECLARE_FINAL_TYPE(StudioSymmetryTool, studio_symmetry_tool, STUDIO, SYMMETRY_TOOL, StudioTool)

struct _StudioSymmetryTool {
    StudioTool parent;
    Studio *studio;
    ScuSymmetry at_press;
    int handle;
    GtkWidget *kind, *count;
};

G_DEFINE_FINAL_TYPE(StudioSymmetryTool, studio_symmetry_tool, studio_tool_get_type())

static ScuPoint middle_of_canvas(Studio *studio)
{
    const ScuCanvas *canvas = scu_document_canvas(studio_document(studio));
    return (ScuPoint){canvas->width / 2.0, canvas->height / 2.0};
}

static int list_handles(StudioTool *tool, ScuPoint *handles)
{
    Studio *studio = STUDIO_SYMMETRY_TOOL(tool)->studio;
    const ScuSymmetry *symmetry = &studio->symmetry;
    double stalk = STALK_PIXELS / studio_view_magnification(studio->view);
    double angle = symmetry->angle * G_PI / 180;
    handles[CENTER] = (ScuPoint){symmetry->x, symmetry->y};
    handles[TURN] = (ScuPoint){symmetry->x + stalk * sin(angle), symmetry->y - stalk * cos(angle)};
    return symmetry->kind == SCU_SYMMETRY_NONE ? 0 : HANDLES;
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioSymmetryTool *self = STUDIO_SYMMETRY_TOOL(tool);
    ScuPoint handles[HANDLES];
    self->at_press = self->studio->symmetry;
    self->handle =
        studio_find_handle(self->studio->view, handles, list_handles(tool, handles), pointer);
}

static double pulled_to(double value, double target, double reach)
{
    return fabs(value - target) < reach ? target : value;
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    const double snap_pixels = 8, snap_degrees = 3;
    StudioSymmetryTool *self = STUDIO_SYMMETRY_TOOL(tool);
    ScuSymmetry symmetry = self->studio->symmetry;
    if (self->handle == CENTER) {
        ScuPoint middle = middle_of_canvas(self->studio);
        double reach = snap_pixels / studio_view_magnification(self->studio->view);
        symmetry.x = pulled_to(round(2 * pointer->at.x) / 2, middle.x, reach);
        symmetry.y = pulled_to(round(2 * pointer->at.y) / 2, middle.y, reach);
    } else if (self->handle == TURN) {
        double degrees = atan2(pointer->at.x - symmetry.x, symmetry.y - pointer->at.y) * 180 / G_PI;
        symmetry.angle = pulled_to(degrees, 45 * round(degrees / 45), snap_degrees);
    }
    studio_set_symmetry(self->studio, symmetry);
    studio_redraw_overlay(self->studio);
}

static void cancel(StudioTool *tool)
{
    studio_set_symmetry(STUDIO_SYMMETRY_TOOL(tool)->studio, STUDIO_SYMMETRY_TOOL(tool)->at_press);
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    Studio *studio = STUDIO_SYMMETRY_TOOL(tool)->studio;
    ScuPoint handles[HANDLES];
    for (int i = list_handles(tool, handles) - 1; i >= 0; i--)
        studio_draw_handle(cr, studio->view, handles[i],
                           i == TURN ? STUDIO_HANDLE_TURN : STUDIO_HANDLE_PLAIN);
}

static void options_changed(StudioSymmetryTool *self)
{
    ScuSymmetry symmetry = self->studio->symmetry;
    if (symmetry.kind == SCU_SYMMETRY_NONE) {
        ScuPoint middle = middle_of_canvas(self->studio);
        symmetry = (ScuSymmetry){.x = middle.x, .y = middle.y};
    }
    symmetry.kind = studio_choice_index(self->kind);
    symmetry.count = (int)studio_slider_value(self->count);
    gtk_widget_set_sensitive(self->count, symmetry.kind >= SCU_SYMMETRY_RADIAL);
    studio_set_symmetry(self->studio, symmetry);
    studio_redraw_overlay(self->studio);
}

static void studio_symmetry_tool_class_init(StudioSymmetryToolClass *class)
{
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->cancel = cancel;
    tool_class->draw = draw;
    tool_class->handles = list_handles;
}

static void studio_symmetry_tool_init(G_GNUC_UNUSED StudioSymmetryTool *self)
{
}

StudioTool *studio_symmetry_tool_new(Studio *studio)
{
    StudioSymmetryTool *self = g_object_new(studio_symmetry_tool_get_type(), NULL);
    self->studio = studio;
    bool is_on = studio->symmetry.kind != SCU_SYMMETRY_NONE;
    self->kind = studio_choice_new(kinds, is_on ? studio->symmetry.kind : SCU_SYMMETRY_VERTICAL);
    self->count = studio_slider_new(&(StudioSliderSpec){_("Copies"), 2, SCU_MAX_SYMMETRY_COUNT,
                                                        is_on ? studio->symmetry.count : 6,
                                                        STUDIO_WHOLE_NUMBER, true});
    studio_watch(self->kind, "changed", options_changed, self);
    studio_watch(self->count, "changed", options_changed, self);
    studio_tool_add(self, self->kind);
    studio_tool_add(self, self->count);
    studio_tool_add_ending(self, false);
    options_changed(self);
    return STUDIO_TOOL(self);
}
