/* The Fill tool, and the same fill from a colour that is dropped on the canvas. */
#include "interact/tools/flood.h"
#include "interact/tools/tools.h"
#include "interact/tools/unseen-paint.h"

enum { AREA, ACROSS, ENCLOSE, LASSO };

static const ScuChoice ways[] = {
    {N_("One Area")}, {N_("Drag Across")}, {N_("Enclose")}, {N_("Lasso")}, {0}};

typedef struct {
    ScuCanvasTool tool;
    int way;
    ScuFlood flood;
    GArray *path; /* of the drag, unless it fills one area */
    bool filling, recolors;
} Fill;

static ScuPoint *path_of(const Fill *self)
{
    return &g_array_index(self->path, ScuPoint, 0);
}

static bool follows_lines(void *tool)
{
    return ((Fill *)tool)->way != LASSO;
}

static bool floods(void *tool)
{
    return ((Fill *)tool)->way <= ACROSS;
}

static json_object *command(void *tool)
{
    Fill *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    if (!self->filling || (!floods(self) && self->path->len < 3))
        return NULL;
    const char *op = floods(self) ? "fill" : self->way == ENCLOSE ? "fill.enclose" : "fill.lasso";
    json_object *json = scu_json_format("{'op': %s, 'color': %p}", op,
                                        scu_json_color(scu_kit_color(scu_editor_kit(editor))));
    if (self->way != AREA)
        json_object_object_add(json, floods(self) ? "through" : "points",
                               scu_json_points(path_of(self), (int)self->path->len));
    if (follows_lines(self))
        scu_json_add(json, "{'to_center': %i}", scu_editor_flag(editor, "fill-to-center"));
    if (!floods(self))
        return follows_lines(self) ? scu_flood_add_edges(editor, "fill-grow", json) : json;
    scu_json_add(json, "{'recolor': %i}", self->recolors);
    return scu_flood_complete(&self->flood, editor, "fill-grow", json);
}

static void reset(void *tool)
{
    ((Fill *)tool)->filling = false;
}

static void press(void *tool, const ScuPointer *pointer)
{
    Fill *self = tool;
    self->filling = scu_flood_press(&self->flood, scu_panel_editor(tool), pointer) || !floods(self);
    if (self->way != AREA)
        g_array_append_vals(g_array_set_size(self->path, 0), &pointer->at, 1);
    scu_canvas_tool_update(self);
}

/* What an outline encloses is only known once it is closed, so until then it shows as a line. */
static void drag(void *tool, const ScuPointer *pointer)
{
    Fill *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    if (!self->filling)
        return;
    if (self->way != AREA)
        g_array_append_vals(self->path, &pointer->at, 1);
    if (self->way == ENCLOSE)
        scu_editor_redraw_overlay(editor);
    else if (self->way != AREA || scu_flood_slide(&self->flood, editor, pointer))
        scu_canvas_tool_update(self);
}

/* A panel's edge stops a flood, so even one in the gutter stays out of sight. */
static bool floods_outside_own_panel(Fill *self)
{
    ScuEditor *editor = scu_panel_editor(self);
    bool misses = self->filling && floods(self) && scu_misses_own_panel(editor, self->flood.at);
    for (guint i = 0; misses && self->way == ACROSS && i < self->path->len; i++)
        misses = scu_misses_own_panel(editor, path_of(self)[i]);
    return misses;
}

static void release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    Fill *self = tool;
    if (self->filling)
        scu_kit_note_color_use(scu_panel_kit(tool));
    if (floods_outside_own_panel(self))
        scu_warn_of_missed_panel(scu_panel_editor(tool));
    if (self->way == ENCLOSE)
        scu_canvas_tool_update(self);
    scu_canvas_tool_commit(tool);
    reset(self);
}

static void cancel(void *tool)
{
    scu_canvas_tool_discard(tool);
    reset(tool);
    scu_editor_redraw_overlay(scu_panel_editor(tool));
}

static void draw(void *tool, ScuOverlay *overlay)
{
    Fill *self = tool;
    if (self->filling && self->way != AREA)
        scu_overlay_lines(overlay, self->way == ENCLOSE ? SCU_PATH_CLOSED : SCU_PATH_OPEN,
                          path_of(self), (int)self->path->len, SCU_LINE_DASHED);
}

static void init(void *tool)
{
    ((Fill *)tool)->path = g_array_new(false, false, sizeof(ScuPoint));
}

static void clear(void *tool)
{
    g_array_unref(((Fill *)tool)->path);
}

static const ScuControl edges[] = {
    SCU_FLOOD_EDGES("fill-grow"),
    {"to-center", SCU_CONTROL_TOGGLE, N_("Up to the Middle of Lines"), .setting = "fill-to-center"},
    {0},
};

static const ScuControl controls[] = {
    {"way", SCU_CONTROL_DROP_DOWN, N_("What It Fills"), .offset = offsetof(Fill, way),
     .setting = "fill-way", .choices = ways, .changed = cancel},
    {"threshold", SCU_CONTROL_SLIDER, N_("Threshold"), .setting = "fill-threshold",
     .unit = SCU_UNIT_PERCENT, .enabled = follows_lines},
    {"edges", SCU_CONTROL_MENU, N_("Edges"), .members = edges, .enabled = follows_lines},
    {"recolor", SCU_CONTROL_TOGGLE, N_("Recolour"),
     .help = N_("Keep the shading and the soft edges"), .offset = offsetof(Fill, recolors),
     .enabled = floods},
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_fill_tool = {
    {"fill", N_("Fill"), SCU_PLACE_TOOL, sizeof(Fill), .controls = controls, .init = init,
     .clear = clear},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .draw = draw,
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
    if (self->fill.filling)
        scu_warn_if_layer_is_hidden(scu_panel_editor(tool));
}

static void draw_drop(void *tool, ScuOverlay *overlay)
{
    ColorDrop *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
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
    ScuEditor *editor = scu_panel_editor(self);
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
    ScuEditor *editor = scu_panel_editor(panel);
    const char *phase = scu_json_get_text(arguments, "phase");
    bool moves = g_strcmp0(phase, "move") == 0, drops = g_strcmp0(phase, "end") == 0;
    if (moves && scu_editor_document(editor) && scu_editor_tool(editor)->class != &color_drop)
        scu_editor_use_tool(editor, &color_drop);
    if (scu_editor_tool(editor)->class != &color_drop)
        return NULL;

    ColorDrop *self = (ColorDrop *)scu_editor_tool(editor);
    self->fill.tool.is_dragged = moves;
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
