/* Edits the lines of a line layer. Each drag is one command, on the lines that it touches. */
#include "interact/core/messages.h"
#include "interact/tools/tools.h"
#include "lines/picking.h"

enum { TRIM, ERASE, MOVE, PINCH, REDRAW, THICKEN, THIN, SMOOTH, JOIN, RECOLOR, REBRUSH };

static const ScuChoice jobs[] = {
    {N_("Erase to Crossing"), NULL, "trim"},
    {N_("Erase Whole Line"), NULL, "erase"},
    {N_("Move"), NULL, "move"},
    {N_("Pinch"), NULL, "pinch"},
    {N_("Redraw"), NULL, "redraw"},
    {N_("Thicken"), NULL, "thicken"},
    {N_("Thin"), NULL, "thin"},
    {N_("Smooth"), NULL, "smooth"},
    {N_("Join"), NULL, "join"},
    {N_("Give the Current Colour"), NULL, "recolor"},
    {N_("Give the Current Brush"), NULL, "rebrush"},
    {0},
};

/* On the screen. */
static const double TAP_PIXELS = 4, TOUCH_PIXELS = 8, FINGER_TOUCH_PIXELS = 16;

typedef struct {
    ScuCanvasTool tool;
    int job;
    double size; /* the radius that rubbing and pinching reach, on the screen */

    GArray *path; /* of the drag; empty between drags */
    guint shown;  /* how many of its points the preview has allowed for */
    ScuPointer pressed;
    ScuPoint pointer;
    bool is_hovering, has_moved;
    GArray *highlight; /* the middle of the line that a press would take */
} LineTool;

static ScuPoint *path_of(const LineTool *self)
{
    return &g_array_index(self->path, ScuPoint, 0);
}

static double on_canvas(LineTool *self, double screen_pixels)
{
    return screen_pixels / scu_panel_magnification(self);
}

static bool rubs(const LineTool *self)
{
    return self->job >= THICKEN && self->job <= JOIN;
}

static bool has_size(void *tool)
{
    return rubs(tool) || ((LineTool *)tool)->job == PINCH;
}

/* Whether it is about the one line nearest to the press, and not all that the drag touches. */
static bool takes_one(const LineTool *self)
{
    return self->job == MOVE || self->job == PINCH ||
           (!self->has_moved && !rubs(self) && self->job != REDRAW);
}

static double reach_of(LineTool *self)
{
    if (rubs(self))
        return on_canvas(self, self->size);
    if (!takes_one(self) && self->job != REDRAW)
        return 0;
    return on_canvas(self, self->pressed.device == SCU_FINGER ? FINGER_TOUCH_PIXELS : TOUCH_PIXELS);
}

bool scu_editor_is_on_lines(ScuEditor *editor)
{
    const ScuLayer *layer = scu_editor_active_layer(editor);
    return layer && scu_layer_kind(layer) == SCU_LAYER_LINES;
}

static ScuLineSet *open_lines(LineTool *self)
{
    ScuEditor *editor = scu_panel_editor(self);
    return scu_editor_is_on_lines(editor) ? scu_line_set_open(scu_editor_active_layer(editor), NULL)
                                          : NULL;
}

/* A drag that misses is no mistake, and is no undo step either. */
static bool touches_a_line(LineTool *self, guint first_point)
{
    g_autoptr(ScuLineSet) set = open_lines(self);
    if (!set)
        return false;
    double reach = reach_of(self);
    g_autoptr(GArray) path =
        scu_centerline_through(path_of(self) + first_point, self->path->len - first_point);
    g_autoptr(GArray) picks = takes_one(self) ? scu_lines_pick_at(set, path_of(self)[0], reach)
                              : self->job == REDRAW ? scu_lines_pick_for_redrawing(set, path, reach)
                                                    : scu_lines_pick_along(set, path, reach);
    return picks->len > 0;
}

static json_object *command_for_job(LineTool *self)
{
    const double one_rub = 1.3, pinch_length = 4;
    ScuKit *kit = scu_panel_kit(self);
    ScuPoint by = point_sub(self->pointer, path_of(self)[0]);
    double size = on_canvas(self, self->size);
    switch (self->job) {
    case TRIM:
    case ERASE:
        return scu_json_format("{'op': 'line.erase', 'to': %s}",
                               self->job == TRIM ? "crossing" : "ends");
    case MOVE:
        return scu_json_format("{'op': 'line.move', 'by': [%f, %f]}", by.x, by.y);
    case PINCH:
        return scu_json_format("{'op': 'line.pinch', 'by': [%f, %f], 'length': %f}", by.x, by.y,
                               fmax(pinch_length * size, 1));
    case REDRAW:
        return scu_json_format("{'op': 'line.redraw'}");
    case THICKEN:
    case THIN:
        return scu_json_format("{'op': 'line.thicken', 'factor': %f}",
                               self->job == THICKEN ? one_rub : 1 / one_rub);
    case SMOOTH:
        return scu_json_format("{'op': 'line.smooth', 'length': %f}", fmax(size, 1));
    case JOIN:
        return scu_json_format("{'op': 'line.join', 'gap': %f}", 2 * size);
    case RECOLOR:
        return scu_json_format("{'op': 'line.set', 'color': %p}",
                               scu_json_color(scu_kit_color(kit)));
    default:
        return scu_json_format("{'op': 'line.set', 'brush': %s, 'radius': %f, 'opacity': %f}",
                               scu_brush_name(scu_kit_brush(kit, SCU_MODE_PAINT)),
                               scu_kit_radius(kit, SCU_MODE_PAINT),
                               scu_kit_opacity(kit, SCU_MODE_PAINT));
    }
}

static json_object *command(void *tool)
{
    LineTool *self = tool;
    bool needs_drag = self->job >= MOVE && self->job <= REDRAW;
    if (self->path->len == 0 || (needs_drag && !self->has_moved) || !touches_a_line(self, 0))
        return NULL;
    json_object *json = command_for_job(self);
    scu_json_add(json, "{'reach': %f}", reach_of(self));
    if (takes_one(self))
        scu_json_add(json, "{'x': %f, 'y': %f}", path_of(self)->x, path_of(self)->y);
    else
        json_object_object_add(json, self->job == REDRAW ? "points" : "through",
                               scu_json_points(path_of(self), (int)self->path->len));
    return json;
}

/* Half of one of these would only mislead, so they show as a path until the pen lifts. */
static bool is_previewed(const LineTool *self)
{
    return self->job != REDRAW && self->job != JOIN;
}

/* A preview traces its lines again from their starts, so it waits until the drag touches more. */
static void show(void *tool)
{
    LineTool *self = tool;
    ScuEditor *editor = scu_panel_editor(self);
    scu_editor_redraw_overlay(editor);
    guint before = self->shown;
    self->shown = takes_one(self) ? 0 : self->path->len;
    if (before > 0 && self->shown >= before &&
        (self->shown == before || !touches_a_line(self, before - 1)))
        return;
    json_object *json = is_previewed(self) ? command(self) : NULL;
    if (json)
        scu_editor_preview(editor, json);
    else
        scu_editor_end_preview(editor);
}

static void press(void *tool, const ScuPointer *pointer)
{
    LineTool *self = tool;
    if (!scu_editor_is_on_lines(scu_panel_editor(tool)))
        scu_show_notice(scu_panel_editor(tool), _("This is not a line layer"));
    self->pressed = *pointer;
    self->pointer = pointer->at;
    self->has_moved = false;
    self->shown = 0;
    g_array_set_size(self->highlight, 0);
    g_array_append_vals(g_array_set_size(self->path, 0), &pointer->at, 1);
    show(self);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    const double least_step = 1.5;
    LineTool *self = tool;
    if (self->path->len == 0)
        return;
    self->pointer = pointer->at;
    self->has_moved |= point_distance(self->pressed.widget, pointer->widget) > TAP_PIXELS;
    if (point_distance(path_of(self)[self->path->len - 1], pointer->at) >=
        on_canvas(self, least_step))
        g_array_append_vals(self->path, &pointer->at, 1);
    scu_canvas_tool_defer(self, show);
}

static bool discard(void *tool)
{
    LineTool *self = tool;
    bool had_any = self->path->len > 0;
    g_array_set_size(self->path, 0);
    if (had_any)
        show(self);
    return had_any;
}

static void commit(void *tool)
{
    LineTool *self = tool;
    json_object *json = command(self);
    if (!json) {
        discard(self);
        return;
    }
    g_array_set_size(self->path, 0);
    scu_editor_commit(scu_panel_editor(tool), json);
    scu_editor_redraw_overlay(scu_panel_editor(tool));
}

static void release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    commit(tool);
}

static void cancel(void *tool)
{
    discard(tool);
}

static void highlight_line_at(LineTool *self, ScuPoint at)
{
    g_autoptr(ScuLineSet) set = open_lines(self);
    g_autoptr(GArray) picks =
        set ? scu_lines_pick_at(set, at, on_canvas(self, TOUCH_PIXELS)) : NULL;
    if (!picks || picks->len == 0)
        return;
    g_autoptr(ScuLine) line = scu_line_set_line(set, g_array_index(picks, ScuPick, 0).index);
    for (guint i = 0; i < line->samples->len; i++)
        g_array_append_vals(self->highlight, (ScuPoint[]){centerline_place(line->samples, i)}, 1);
}

static void hover(void *tool, const ScuPointer *pointer)
{
    LineTool *self = tool;
    self->is_hovering = pointer && pointer->device != SCU_FINGER;
    self->pointer = pointer ? pointer->at : self->pointer;
    g_array_set_size(self->highlight, 0);
    if (self->is_hovering && !rubs(self))
        highlight_line_at(self, pointer->at);
    scu_editor_redraw_overlay(scu_panel_editor(tool));
}

static void draw(void *tool, ScuOverlay *overlay)
{
    LineTool *self = tool;
    if (self->highlight->len > 1)
        scu_overlay_lines(overlay, SCU_PATH_OPEN, (ScuPoint *)self->highlight->data,
                          (int)self->highlight->len, SCU_LINE_SOLID);
    if (self->path->len > 1 && !takes_one(self) && (!rubs(self) || self->job == JOIN))
        scu_overlay_lines(overlay, SCU_PATH_OPEN, path_of(self), (int)self->path->len,
                          SCU_LINE_DASHED);
    if (rubs(self) && (self->is_hovering || self->path->len > 0))
        scu_overlay_circle(overlay, self->pointer, on_canvas(self, self->size), SCU_LINE_SOLID);
}

static void on_event(void *tool, G_GNUC_UNUSED ScuEvent event)
{
    g_array_set_size(((LineTool *)tool)->highlight, 0);
    scu_editor_redraw_overlay(scu_panel_editor(tool));
}

static void init(void *tool)
{
    LineTool *self = tool;
    self->size = 24;
    /* The engine reads the lines from the file, so that the first hover need not. */
    if (scu_editor_is_on_lines(scu_panel_editor(tool)))
        scu_editor_query(scu_panel_editor(tool),
                         scu_json_format("{'op': 'line.list', 'lines': []}"), NULL, tool);
    self->path = g_array_new(false, false, sizeof(ScuPoint));
    self->highlight = g_array_new(false, false, sizeof(ScuPoint));
}

static void clear(void *tool)
{
    g_array_unref(((LineTool *)tool)->path);
    g_array_unref(((LineTool *)tool)->highlight);
}

static const ScuControl controls[] = {
    {"job", SCU_CONTROL_DROP_DOWN, N_("What a Touch Does"), .offset = offsetof(LineTool, job),
     .setting = "line-job", .choices = jobs, .changed = cancel},
    {"size", SCU_CONTROL_SLIDER, N_("Reach"), .offset = offsetof(LineTool, size),
     .setting = "line-reach", .min = 4, .max = 200, .unit = SCU_UNIT_WHOLE_PIXELS,
     .scale = SCU_SCALE_LOGARITHMIC, .enabled = has_size},
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_line_tool = {
    {"edit-lines", N_("Edit Lines"), SCU_PLACE_TOOL, sizeof(LineTool), .controls = controls,
     .init = init, .clear = clear, .events = SCU_EVENT_DOCUMENT, .on_event = on_event},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .hover = hover,
    .draw = draw,
    .commit = commit,
    .discard = discard,
};
