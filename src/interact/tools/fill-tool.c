/* The Fill tool, and the same fill from a colour that is dropped on the canvas. */
#include "interact/tools/flood.h"
#include "interact/tools/tools.h"

typedef struct {
    ScuCanvasTool tool;
    ScuFlood flood;
    bool filling, recolors;
} Fill;

static json_object *command(void *tool)
{
    Fill *self = tool;
    ScuEditor *editor = scu_canvas_tool_editor(tool);
    if (!self->filling)
        return NULL;
    return scu_flood_complete(&self->flood, editor, "fill-grow",
                              scu_json_format("{'op': 'fill', 'color': %p, 'recolor': %i}",
                                              scu_json_color(scu_kit_color(scu_editor_kit(editor))),
                                              self->recolors));
}

static void reset(void *tool)
{
    ((Fill *)tool)->filling = false;
}

static void press(void *tool, const ScuPointer *pointer)
{
    Fill *self = tool;
    self->filling = scu_flood_press(&self->flood, scu_canvas_tool_editor(tool), pointer);
    scu_canvas_tool_update(self);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    Fill *self = tool;
    if (self->filling && scu_flood_slide(&self->flood, scu_canvas_tool_editor(tool), pointer))
        scu_canvas_tool_update(self);
}

static void release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    if (((Fill *)tool)->filling)
        scu_kit_note_color_use(scu_editor_kit(scu_canvas_tool_editor(tool)));
    scu_canvas_tool_commit(tool);
}

static void cancel(void *tool)
{
    scu_canvas_tool_discard(tool);
}

static const ScuControl edges[] = {SCU_FLOOD_EDGES("fill-grow"), {0}};

static const ScuControl controls[] = {
    SCU_FLOOD_THRESHOLD,
    {"edges", SCU_CONTROL_MENU, N_("Edges"), .members = edges},
    {"recolor", SCU_CONTROL_TOGGLE, N_("Recolour"),
     .help = N_("Keep the shading and the soft edges"), .offset = offsetof(Fill, recolors)},
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_fill_tool = {
    {"fill", N_("Fill"), SCU_PLACE_TOOL, sizeof(Fill), .controls = controls},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .command = command,
    .reset = reset,
    .paints = true,
};

/* --- A dropped colour: a hover until it rests, and from then a drag of the fill --- */

typedef struct {
    Fill fill;
    ScuPointer pointer;
    ScuPoint resting_at;
    bool is_over_canvas;
} ColorDrop;

static void start_filling(void *tool)
{
    ColorDrop *self = tool;
    if (self->is_over_canvas)
        press(self, &self->pointer);
}

static void draw_drop(void *tool, ScuOverlay *overlay)
{
    ColorDrop *self = tool;
    ScuEditor *editor = scu_canvas_tool_editor(tool);
    if (self->fill.filling)
        return;
    ScuPath disc = {SCU_PATH_ARC,
                    &self->pointer.at,
                    1,
                    16,
                    0,
                    2 * G_PI,
                    scu_editor_color_on_screen(editor, scu_kit_color(scu_editor_kit(editor)))};
    scu_overlay_path(overlay, disc);
    scu_overlay_styled_path(overlay, disc, SCU_LINE_SOLID);
}

static const ScuCanvasToolClass color_drop = {
    {"color-drop", NULL, SCU_PLACE_TOOL, sizeof(ColorDrop)},
    .draw = draw_drop,
    .command = command,
    .reset = reset,
};

static void move_drop(ColorDrop *self, ScuPoint widget, bool is_over_canvas)
{
    const double rest_pixels = 5, rest_seconds = 0.5;
    ScuEditor *editor = scu_canvas_tool_editor(self);
    self->pointer =
        (ScuPointer){scu_viewport_to_canvas(scu_editor_viewport(editor), widget), widget};
    self->is_over_canvas = is_over_canvas;
    if (self->fill.filling) {
        drag(self, &self->pointer);
    } else if (point_distance(self->resting_at, widget) > rest_pixels) {
        self->resting_at = widget;
        scu_loop_after(scu_editor_loop(editor), rest_seconds, start_filling, self);
    }
    scu_editor_redraw_overlay(editor);
}

json_object *scu_color_drop_request(void *panel, json_object *arguments)
{
    ScuEditor *editor = ((ScuPanel *)panel)->editor;
    const char *phase = scu_json_get_text(arguments, "phase");
    bool moves = g_strcmp0(phase, "move") == 0, drops = g_strcmp0(phase, "end") == 0;
    if (moves && scu_editor_document(editor) && scu_editor_tool(editor)->class != &color_drop)
        scu_editor_use_tool(editor, &color_drop);
    if (scu_editor_tool(editor)->class != &color_drop)
        return NULL;

    ColorDrop *self = (ColorDrop *)scu_editor_tool(editor);
    if (moves || drops)
        move_drop(
            self,
            (ScuPoint){scu_json_get_number(arguments, "x"), scu_json_get_number(arguments, "y")},
            scu_json_get_bool(arguments, "overCanvas"));
    if (moves)
        return NULL;
    if (drops && !self->fill.filling)
        start_filling(self);
    if (drops)
        release(self, NULL);
    else
        cancel(self);
    scu_editor_put_tool_down(editor);
    return NULL;
}
