#include "interact/tools/flood.h"
#include "interact/tools/select-options.h"
#include "interact/tools/tools.h"

enum { FREEHAND, POLYGON, RECTANGLE, ELLIPSE, WAND };
/* Shift's bit and Alt's. */
enum { REPLACE, ADD, SUBTRACT, INTERSECT };

static const ScuChoice kinds[] = {{N_("Freehand")}, {N_("Polygon")}, {N_("Rectangle")},
                                  {N_("Ellipse")},  {N_("Wand")},    {0}};
static const char *const ops[] = {"select.lasso", "select.lasso", "select.rect", "select.ellipse",
                                  "select.wand"};
static const ScuChoice modes[] = {{N_("New"), NULL, "replace"},
                                  {N_("Add"), NULL, "add"},
                                  {N_("Subtract"), NULL, "subtract"},
                                  {N_("Intersect"), NULL, "intersect"},
                                  {0}};

static const double TAP_PIXELS = 4;

typedef struct {
    ScuSelectOptions options;
    int kind, mode, mode_in_force;
    GArray *points; /* a path, or a box's two corners; empty when nothing is being drawn */
    ScuPoint pointer;
    ScuPointer pressed;
    bool moved, flooding;
    ScuFlood flood;
} Select;

static ScuPoint *points_of(const Select *self)
{
    return &g_array_index(self->points, ScuPoint, 0);
}

static bool is_box(const Select *self)
{
    return self->kind == RECTANGLE || self->kind == ELLIPSE;
}

/* A sliver of a selection would be all but invisible, and would stop the brush everywhere else. */
static bool encloses_something(Select *self)
{
    if (self->points->len < 2)
        return false;
    const ScuPoint *points = points_of(self);
    if (is_box(self))
        return points[0].x != points[1].x && points[0].y != points[1].y;
    double swept = 0, reach = 0;
    for (guint i = 2; i < self->points->len; i++) {
        ScuPoint spoke = point_sub(points[i], points[0]);
        swept += fabs(point_cross(point_sub(points[i - 1], points[0]), spoke)) / 2;
        reach = fmax(reach, point_length(spoke));
    }
    return swept * scu_panel_magnification(self) > reach;
}

static json_object *command(void *tool)
{
    Select *self = tool;
    if (!self->flooding && !encloses_something(self))
        return NULL;
    json_object *json = scu_json_format("{'op': %s, 'mode': %s}", ops[self->kind],
                                        modes[self->mode_in_force].value);
    if (self->flooding)
        return scu_flood_complete(&self->flood, scu_panel_editor(tool), "wand-grow", json);
    const ScuPoint *points = points_of(self);
    if (is_box(self))
        scu_json_add(json, "{'rect': [%f, %f, %f, %f]}", points[0].x, points[0].y,
                     points[1].x - points[0].x, points[1].y - points[0].y);
    else
        scu_json_add(json, "{'points': %p}", scu_json_points(points, (int)self->points->len));
    return json;
}

/* The wand and a polygon show as they go. Other shapes are one drag long, and show as an outline.
 */
static void preview(void *tool)
{
    ScuEditor *editor = scu_panel_editor(tool);
    json_object *json = command(tool);
    if (json)
        scu_editor_preview(editor, json);
    else
        scu_editor_end_preview(editor);
    scu_editor_redraw_overlay(editor);
}

static void forget_shape(Select *self)
{
    self->flooding = false;
    g_array_set_size(self->points, 0);
    scu_editor_redraw_overlay(scu_panel_editor(self));
}

static bool discard(void *tool)
{
    Select *self = tool;
    bool had_any = self->points->len > 0 || self->flooding;
    if (had_any)
        scu_editor_end_preview(scu_panel_editor(tool));
    forget_shape(self);
    return scu_select_options_finish(tool, false) || had_any;
}

static void commit(void *tool)
{
    json_object *json = command(tool);
    if (json)
        scu_editor_commit(scu_panel_editor(tool), json);
    forget_shape(tool);
    scu_select_options_finish(tool, true);
}

static bool step_back(void *tool)
{
    Select *self = tool;
    if (self->kind != POLYGON || self->points->len == 0)
        return discard(tool);
    g_array_set_size(self->points, self->points->len - 1);
    preview(self);
    return true;
}

static ScuPoint on_pixel_corner(ScuPoint point)
{
    return (ScuPoint){round(point.x), round(point.y)};
}

static void press(void *tool, const ScuPointer *pointer)
{
    Select *self = tool;
    self->pressed = *pointer;
    self->pointer = pointer->at;
    self->moved = false;
    if (self->points->len == 0) {
        int by_keys = (pointer->held & SCU_HELD_SHIFT ? ADD : 0) |
                      (pointer->held & SCU_HELD_ALT ? SUBTRACT : 0);
        self->mode_in_force = by_keys ? by_keys : self->mode;
    }
    if (self->kind == WAND) {
        self->flooding = scu_flood_press(&self->flood, scu_panel_editor(tool), pointer);
        preview(self);
    } else if (is_box(self)) {
        ScuPoint corner = on_pixel_corner(pointer->at);
        g_array_append_vals(self->points, (ScuPoint[]){corner, corner}, 2);
    } else if (self->kind == FREEHAND) {
        g_array_append_vals(self->points, &pointer->at, 1);
    }
}

static void stretch_box(Select *self, const ScuPointer *pointer)
{
    ScuPoint *corners = points_of(self);
    corners[1] = on_pixel_corner(pointer->at);
    /* A Shift that was down from the start meant "add". */
    if (pointer->held & SCU_HELD_SHIFT & ~self->pressed.held) {
        ScuPoint size = point_sub(corners[1], corners[0]);
        double side = fmax(fabs(size.x), fabs(size.y));
        corners[1] =
            point_add(corners[0], (ScuPoint){copysign(side, size.x), copysign(side, size.y)});
    }
}

static void drag(void *tool, const ScuPointer *pointer)
{
    Select *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    self->moved |= point_distance(self->pressed.widget, pointer->widget) > TAP_PIXELS;
    self->pointer = pointer->at;
    if (self->flooding && scu_flood_slide(&self->flood, editor, pointer))
        scu_canvas_tool_defer(self, preview);
    else if (self->points->len == 2 && is_box(self))
        stretch_box(self, pointer);
    else if (self->points->len > 0 && self->kind == FREEHAND)
        g_array_append_vals(self->points, &pointer->at, 1);
    scu_editor_redraw_overlay(editor);
}

/* A corner on the first one closes the polygon, and so does a second tap on the last. */
static void add_corner(Select *self, const ScuPointer *pointer)
{
    int count = (int)self->points->len;
    bool closes =
        count >= 3 && (scu_canvas_tool_find_handle(self, points_of(self), 1, pointer) == 0 ||
                       point_distance(scu_viewport_to_widget(scu_panel_viewport(self),
                                                             points_of(self)[count - 1]),
                                      pointer->widget) < TAP_PIXELS);
    if (closes) {
        commit(self);
        return;
    }
    g_array_append_vals(self->points, &pointer->at, 1);
    preview(self);
}

static void release(void *tool, const ScuPointer *pointer)
{
    Select *self = tool;
    ScuEditor *editor = scu_panel_editor(tool);
    if (self->kind == POLYGON) {
        add_corner(self, pointer);
    } else if (self->moved || self->flooding) {
        commit(tool);
    } else {
        forget_shape(self);
        if (self->mode_in_force == REPLACE && scu_editor_has_selection(editor))
            scu_editor_commit(editor, scu_json_format("{'op': 'select.none'}"));
    }
}

static void cancel(void *tool)
{
    if (((Select *)tool)->kind != POLYGON)
        discard(tool);
}

static void hover(void *tool, const ScuPointer *pointer)
{
    Select *self = tool;
    if (pointer && self->points->len > 0) {
        self->pointer = pointer->at;
        scu_editor_redraw_overlay(scu_panel_editor(tool));
    }
}

static void draw_box(const Select *self, ScuOverlay *overlay)
{
    enum { PIECES = 128 };
    ScuPoint a = points_of(self)[0], b = points_of(self)[1];
    ScuPoint outline[PIECES] = {a, {b.x, a.y}, b, {a.x, b.y}};
    for (int i = 0; self->kind == ELLIPSE && i < PIECES; i++)
        outline[i] = (ScuPoint){(a.x + b.x + (b.x - a.x) * cos(2 * G_PI * i / PIECES)) / 2,
                                (a.y + b.y + (b.y - a.y) * sin(2 * G_PI * i / PIECES)) / 2};
    scu_overlay_lines(overlay, SCU_PATH_CLOSED, outline, self->kind == ELLIPSE ? PIECES : 4,
                      SCU_LINE_DASHED);
}

static void draw(void *tool, ScuOverlay *overlay)
{
    Select *self = tool;
    int count = (int)self->points->len;
    if (count == 0)
        return;
    if (is_box(self)) {
        draw_box(self, overlay);
        return;
    }
    const ScuPoint *points = points_of(self);
    scu_overlay_lines(overlay, SCU_PATH_OPEN, points, count, SCU_LINE_DASHED);
    if (self->kind == POLYGON) {
        scu_overlay_lines(overlay, SCU_PATH_OPEN, (ScuPoint[]){points[count - 1], self->pointer}, 2,
                          SCU_LINE_DASHED);
        scu_overlay_handle(overlay, points[0], SCU_HANDLE_PLAIN);
    }
}

/* --- The options bar. Nothing in it comes or goes, so nothing moves under the pen. --- */

static void drop_shape(void *tool)
{
    discard(tool);
}

static bool is_wand(void *tool)
{
    return ((Select *)tool)->kind == WAND;
}

static const ScuControl wand_options[] = {SCU_FLOOD_THRESHOLD, SCU_FLOOD_EDGES("wand-grow"), {0}};

static const ScuControl controls[] = {
    {"kind", SCU_CONTROL_CHOICE, N_("Shape"), .offset = offsetof(Select, kind),
     .setting = "select-kind", .choices = kinds, .changed = drop_shape},
    {"wand", SCU_CONTROL_MENU, N_("Edges"), .help = N_("The wand’s threshold and edges"),
     .members = wand_options, .enabled = is_wand},
    {"mode", SCU_CONTROL_DROP_DOWN, N_("How It Joins the Selection"),
     .offset = offsetof(Select, mode), .choices = modes},
    {"select-invert", SCU_CONTROL_ACTION, N_("Invert")},
    {"select-none", SCU_CONTROL_ACTION},
    {"more", SCU_CONTROL_MENU, N_("More"), .members = scu_selection_menu},
    SCU_DONE_BUTTON,
    {0},
};

static void init(void *tool)
{
    ((Select *)tool)->points = g_array_new(false, false, sizeof(ScuPoint));
}

static void clear(void *tool)
{
    g_array_unref(((Select *)tool)->points);
    scu_select_options_clear(tool);
}

const ScuCanvasToolClass scu_select_tool = {
    {"select", NULL, SCU_PLACE_TOOL, sizeof(Select), .controls = controls, .init = init,
     .clear = clear},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .hover = hover,
    .draw = draw,
    .commit = commit,
    .discard = discard,
    .step_back = step_back,
    .selects = true,
};
