#include "interact/tools/tools.h"

enum { CENTER, TURN, HANDLES };

/* In the order of ScuSymmetryKind. */
static const ScuChoice kinds[] = {{N_("None")},
                                  {N_("Vertical")},
                                  {N_("Horizontal")},
                                  {N_("Quadrant")},
                                  {N_("Radial")},
                                  {N_("Kaleidoscope")},
                                  {0}};

typedef struct {
    ScuCanvasTool tool;
    int kind;
    double count;
    ScuSymmetry at_start, at_press;
    int handle;
} Symmetry;

static ScuPoint middle_of_canvas(ScuEditor *editor)
{
    const ScuCanvas *canvas = scu_editor_canvas(editor);
    return (ScuPoint){canvas->width / 2.0, canvas->height / 2.0};
}

static void show(ScuEditor *editor, ScuSymmetry symmetry)
{
    scu_editor_set_symmetry(editor, symmetry);
    scu_editor_redraw_overlay(editor);
}

static int list_handles(void *tool, ScuPoint *handles)
{
    const double stalk_pixels = 90;
    ScuEditor *editor = scu_panel_editor(tool);
    ScuSymmetry symmetry = scu_editor_symmetry(editor);
    handles[CENTER] = (ScuPoint){symmetry.x, symmetry.y};
    handles[TURN] =
        point_along(handles[CENTER], point_at_angle((symmetry.angle - 90) * SCU_DEGREE),
                    stalk_pixels / scu_viewport_magnification(scu_editor_viewport(editor)));
    return symmetry.kind == SCU_SYMMETRY_NONE ? 0 : HANDLES;
}

static void press(void *tool, const ScuPointer *pointer)
{
    Symmetry *self = tool;
    ScuPoint handles[HANDLES];
    self->at_press = scu_editor_symmetry(scu_panel_editor(tool));
    self->handle = scu_canvas_tool_find_handle(tool, handles, list_handles(tool, handles), pointer);
}

static double pulled_to(double value, double target, double reach)
{
    return fabs(value - target) < reach ? target : value;
}

static void drag(void *tool, const ScuPointer *pointer)
{
    const double snap_pixels = 8, snap_degrees = 3;
    Symmetry *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    ScuSymmetry symmetry = scu_editor_symmetry(editor);
    if (self->handle == CENTER) {
        ScuPoint middle = middle_of_canvas(editor);
        double reach = snap_pixels / scu_viewport_magnification(scu_editor_viewport(editor));
        symmetry.x = pulled_to(round(2 * pointer->at.x) / 2, middle.x, reach);
        symmetry.y = pulled_to(round(2 * pointer->at.y) / 2, middle.y, reach);
    } else if (self->handle == TURN) {
        double degrees = atan2(pointer->at.x - symmetry.x, symmetry.y - pointer->at.y) / SCU_DEGREE;
        symmetry.angle = pulled_to(degrees, 45 * round(degrees / 45), snap_degrees);
    }
    show(editor, symmetry);
}

static void cancel(void *tool)
{
    show(scu_panel_editor(tool), ((Symmetry *)tool)->at_press);
}

static void draw(void *tool, ScuOverlay *overlay)
{
    ScuPoint handles[HANDLES];
    for (int i = list_handles(tool, handles) - 1; i >= 0; i--)
        scu_overlay_handle(overlay, handles[i], i == TURN ? SCU_HANDLE_TURN : SCU_HANDLE_PLAIN);
}

static void follow_options(void *tool)
{
    Symmetry *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    ScuSymmetry symmetry = scu_editor_symmetry(editor);
    if (symmetry.kind == SCU_SYMMETRY_NONE) {
        ScuPoint middle = middle_of_canvas(editor);
        symmetry = (ScuSymmetry){.x = middle.x, .y = middle.y};
    }
    symmetry.kind = self->kind;
    symmetry.count = (int)self->count;
    show(editor, symmetry);
}

static void start(void *tool)
{
    Symmetry *self = tool;
    ScuSymmetry symmetry = scu_editor_symmetry(scu_panel_editor(tool));
    self->at_start = symmetry;
    bool is_on = symmetry.kind != SCU_SYMMETRY_NONE;
    self->kind = (int)(is_on ? symmetry.kind : SCU_SYMMETRY_VERTICAL);
    self->count = is_on ? symmetry.count : 6;
    follow_options(self);
}

/* Symmetry is no part of the painting, so Undo is left to the history. */
static bool step_back(G_GNUC_UNUSED void *tool)
{
    return false;
}

static bool discard(void *tool)
{
    show(scu_panel_editor(tool), ((Symmetry *)tool)->at_start);
    return true;
}

static bool has_copies(void *tool)
{
    return ((Symmetry *)tool)->kind >= SCU_SYMMETRY_RADIAL;
}

static const ScuControl controls[] = {
    {"kind", SCU_CONTROL_CHOICE, N_("Symmetry"), .offset = offsetof(Symmetry, kind),
     .choices = kinds, .changed = follow_options},
    {"count", SCU_CONTROL_SLIDER, N_("Copies"), .offset = offsetof(Symmetry, count), .min = 2,
     .max = SCU_MAX_SYMMETRY_COUNT, .unit = SCU_UNIT_COUNT, .scale = SCU_SCALE_CUBIC,
     .changed = follow_options, .enabled = has_copies},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_symmetry_tool = {
    {"symmetry", NULL, SCU_PLACE_TOOL, sizeof(Symmetry), .controls = controls, .start = start},
    .press = press,
    .drag = drag,
    .cancel = cancel,
    .draw = draw,
    .discard = discard,
    .step_back = step_back,
    .handles = list_handles,
};
