#include "interact/tools/pick-tool.h"

#include "base/geometry.h"

typedef struct {
    ScuCanvasTool tool;
    ScuColor before;
    ScuPoint at;
} PickTool;

/* The questions to the engine, one at a time. A quick tap is over, and its tool is gone, before the
 * answer comes. */
typedef struct {
    ScuPanel panel;
    ScuPoint at;
    int radius;
    bool from_layer;
    bool asking, ask_again, cancelled;
} Sampler;

static const ScuPanelClass sampler_class = {"sampler", NULL, SCU_PLACE_BAR, sizeof(Sampler)};

static void ask(Sampler *self);

static void answered(void *owner, json_object *reply)
{
    Sampler *self = owner;
    ScuEditor *editor = self->panel.editor;
    self->asking = false;
    ScuColor color;
    if (!self->cancelled && scu_json_read_color(json_object_object_get(reply, "color"), &color) &&
        color.a > 0)
        scu_kit_set_color(scu_editor_kit(editor), scu_editor_color_for_kit(editor, color));
    if (self->ask_again)
        ask(self);
    scu_editor_redraw_overlay(editor);
}

static void ask(Sampler *self)
{
    ScuEditor *editor = self->panel.editor;
    const ScuCanvas *canvas = scu_editor_canvas(editor);
    int x = (int)floor(self->at.x), y = (int)floor(self->at.y);
    self->ask_again = self->asking;
    if (self->asking || !canvas ||
        !scu_rect_contains((ScuRect){0, 0, canvas->width, canvas->height}, x, y))
        return;
    self->asking = true;
    scu_editor_query(
        editor,
        scu_json_format("{'op': 'eyedropper', 'x': %d, 'y': %d, 'radius': %d, 'from': %s}", x, y,
                        self->radius, self->from_layer ? "layer" : "canvas"),
        answered, self);
}

void scu_pick_color(ScuEditor *editor, ScuPoint at, int radius, bool from_layer)
{
    Sampler *sampler = scu_panel_get(editor, &sampler_class);
    sampler->at = at;
    sampler->radius = radius;
    sampler->from_layer = from_layer;
    sampler->cancelled = false;
    ask(sampler);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    ScuEditor *editor = scu_panel_editor(tool);
    ((PickTool *)tool)->at = pointer->at;
    scu_pick_color(editor, pointer->at, (int)scu_editor_number(editor, "pick-radius"),
                   scu_editor_flag(editor, "pick-from-layer"));
    scu_editor_redraw_overlay(editor);
}

static void press(void *tool, const ScuPointer *pointer)
{
    ((PickTool *)tool)->before = scu_kit_color(scu_panel_kit(tool));
    drag(tool, pointer);
}

static void release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    ScuEditor *editor = scu_panel_editor(tool);
    if (scu_editor_tool(editor) == tool)
        scu_editor_put_tool_down(editor);
}

static void cancel(void *tool)
{
    PickTool *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    ((Sampler *)scu_panel_get(editor, &sampler_class))->cancelled = true;
    scu_kit_set_color(scu_editor_kit(editor), self->before);
    self->before.a = 0;
}

/* A ring: the colour under the pen above, and the one that it replaces below. */
static void draw(void *tool, ScuOverlay *overlay)
{
    const double radius = 52, thickness = 20;
    PickTool *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    if (self->before.a == 0)
        return;
    ScuColor halves[] = {self->before, scu_kit_color(scu_editor_kit(editor))};
    for (int half = 0; half < 2; half++)
        scu_overlay_path(
            overlay, (ScuPath){SCU_PATH_ARC, &self->at, 1, radius, half * G_PI, (half + 1) * G_PI,
                               scu_editor_color_on_screen(editor, halves[half]), thickness});
    for (int side = -1; side <= 1; side += 2)
        scu_overlay_styled_path(
            overlay,
            (ScuPath){SCU_PATH_ARC, &self->at, 1, radius + side * thickness / 2, 0, 2 * G_PI},
            SCU_LINE_SOLID);
}

static const ScuControl controls[] = {
    {"radius", SCU_CONTROL_SLIDER, N_("Average Within"), .setting = "pick-radius",
     .unit = SCU_UNIT_WHOLE_PIXELS},
    {"from-layer", SCU_CONTROL_TOGGLE, N_("This Layer Only"), .setting = "pick-from-layer"},
    {0},
};

const ScuCanvasToolClass scu_pick_tool = {
    {"pick", N_("Pick a Colour"), SCU_PLACE_TOOL, sizeof(PickTool), .controls = controls},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .draw = draw,
};
