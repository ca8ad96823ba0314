#include "interact/core/messages.h"
#include "interact/tools/cage.h"
#include "interact/tools/tools.h"

#include <scumble/edit.h>

enum { UNIFORM, FREEFORM, DISTORT, WARP };

static const ScuChoice modes[] = {
    {N_("Uniform")}, {N_("Freeform")}, {N_("Distort")}, {N_("Warp")}, {0}};
static const ScuChoice filters[] = {{N_("Bicubic"), NULL, "bicubic"},
                                    {N_("Nearest"), NULL, "nearest"},
                                    {N_("Bilinear"), NULL, "bilinear"},
                                    {N_("Lanczos"), NULL, "lanczos"},
                                    {0}};

/* Outside a warp, the handles are the cage's, and one to turn it by. */
enum { TOP_HANDLE = 4, BOTTOM_HANDLE = 6, TURN_HANDLE = SCU_CAGE_HANDLES, NO_HANDLE = -1 };
G_STATIC_ASSERT((int)SCU_MESH_POINTS <= (int)SCU_MOST_HANDLES);

static const double SNAP_PIXELS = 7, TURN_STALK_PIXELS = 34;
static const ScuPoint MIDDLE = {0.5, 0.5}, NOT_SNAPPED = {NAN, NAN};

typedef struct {
    ScuCanvasTool tool;
    int mode, filter;
    bool has_bounds;
    double bounds[4];
    ScuCage cage;
    GArray *earlier; /* of ScuCage, one for each adjustment, for Undo */
    bool dragging;
    int handle;
    ScuPoint pressed;
    ScuPoint snapped; /* the lines that a move has snapped to; NAN for none */
} Transform;

static json_object *command(void *tool)
{
    Transform *self = tool;
    ScuCage untouched = scu_cage_round(self->bounds);
    double moved = self->cage.warped, corners[8];
    for (int i = 0; i < 4; i++)
        moved += point_distance(untouched.corners[i], self->cage.corners[i]);
    if (!self->has_bounds || moved == 0)
        return NULL;
    memcpy(corners, self->cage.corners, sizeof corners);
    json_object *json = self->cage.warped
                            ? scu_json_format("{'op': 'transform.warp', 'points': %p}",
                                              scu_json_points(self->cage.mesh, SCU_MESH_POINTS))
                            : scu_json_format("{'op': 'transform.corners', 'corners': %p}",
                                              scu_json_numbers(corners, 8));
    scu_json_add(json, "{'rect': %p, 'layers': %p, 'filter': %s}",
                 scu_json_numbers(self->bounds, 4),
                 scu_editor_chosen_layers(scu_panel_editor(self)), filters[self->filter].value);
    return json;
}

static void take_bounds(void *tool, json_object *reply)
{
    Transform *self = tool;
    if (self->earlier->len > 0)
        return;
    self->has_bounds =
        scu_json_read_numbers(json_object_object_get(reply, "rect"), self->bounds, 4);
    self->cage = scu_cage_round(self->bounds);
    if (reply && !self->has_bounds)
        scu_show_notice(scu_panel_editor(self), _("There is no paint here to transform"));
    scu_editor_redraw_overlay(scu_panel_editor(self));
}

static void start_over(void *tool)
{
    Transform *self = tool;
    ScuEditor *editor = scu_panel_editor(self);
    self->has_bounds = self->dragging = false;
    g_array_set_size(self->earlier, 0);
    if (scu_editor_document(editor))
        scu_editor_query(editor,
                         scu_json_format("{'op': 'transform.bounds', 'layers': %p}",
                                         scu_editor_chosen_layers(editor)),
                         take_bounds, self);
}

static void on_event(void *tool, G_GNUC_UNUSED ScuEvent event)
{
    /* Work in progress outlasts an event that is only the history being trimmed, say. */
    if (!((Transform *)tool)->tool.is_previewing)
        start_over(tool);
}

static void adjust(Transform *self, ScuCage cage)
{
    if (!self->has_bounds)
        return;
    if (!self->dragging)
        g_array_append_val(self->earlier, self->cage);
    self->cage = cage;
    scu_canvas_tool_update(self);
}

static ScuCage last_cage(const Transform *self)
{
    return g_array_index(self->earlier, ScuCage, self->earlier->len - 1);
}

static bool step_back(void *tool)
{
    Transform *self = tool;
    if (self->earlier->len == 0)
        return false;
    self->cage = last_cage(self);
    self->dragging = false;
    g_array_set_size(self->earlier, self->earlier->len - 1);
    scu_canvas_tool_update(self);
    return true;
}

static int list_handles(void *tool, ScuPoint *handles)
{
    Transform *self = tool;
    if (!self->has_bounds)
        return 0;
    if (self->mode == WARP) {
        memcpy(handles, self->cage.mesh, sizeof self->cage.mesh);
        return SCU_MESH_POINTS;
    }
    scu_cage_handles(&self->cage, handles);
    ScuPoint up = point_unit(point_sub(handles[TOP_HANDLE], handles[BOTTOM_HANDLE]));
    handles[TURN_HANDLE] =
        point_along(handles[TOP_HANDLE], up, TURN_STALK_PIXELS / scu_panel_magnification(self));
    return SCU_CAGE_HANDLES + 1;
}

/* --- Drags, each from the cage as it was at the press --- */

/* The shift that puts an edge or the middle of low..high on an edge or the middle of 0..size. */
static double snap_span(double low, double high, double size, double reach, double *line)
{
    double shift = 0;
    *line = NAN;
    for (int ours = 0; ours <= 2; ours++) {
        for (int theirs = 0; theirs <= 2; theirs++) {
            double gap = size * theirs / 2 - (low + (high - low) * ours / 2);
            if (fabs(gap) < reach) {
                reach = fabs(gap);
                shift = gap;
                *line = size * theirs / 2;
            }
        }
    }
    return shift;
}

static bool snaps(const Transform *self)
{
    return scu_editor_flag(scu_panel_editor(self), "transform-snaps");
}

static ScuCage move(Transform *self, const ScuCage *from, const ScuPointer *pointer)
{
    ScuPoint by = point_sub(pointer->at, self->pressed);
    if (pointer->held & SCU_HELD_SHIFT)
        *(fabs(by.x) < fabs(by.y) ? &by.x : &by.y) = 0;
    if (snaps(self)) {
        const ScuCanvas *canvas = scu_editor_canvas(scu_panel_editor(self));
        double reach = SNAP_PIXELS / scu_panel_magnification(self);
        ScuPoint low, high;
        scu_cage_extent(from, &low, &high);
        by.x += snap_span(low.x + by.x, high.x + by.x, canvas->width, reach, &self->snapped.x);
        by.y += snap_span(low.y + by.y, high.y + by.y, canvas->height, reach, &self->snapped.y);
    }
    return scu_cage_moved(from, (ScuPoint){round(by.x), round(by.y)});
}

static ScuCage turn(Transform *self, const ScuCage *from, const ScuPointer *pointer)
{
    const double step = 15, pull = 2;
    ScuPoint middle = scu_cage_point(from, MIDDLE);
    double before = point_angle(point_sub(from->corners[1], from->corners[0])) / SCU_DEGREE;
    double angle =
        before +
        point_turn(point_sub(self->pressed, middle), point_sub(pointer->at, middle)) / SCU_DEGREE;
    if (pointer->held & SCU_HELD_SHIFT || (snaps(self) && fabs(remainder(angle, step)) < pull))
        angle -= remainder(angle, step);
    scu_show_notice(scu_panel_editor(self), "%.0f°", round(remainder(angle, 360)) + 0.0);
    return scu_cage_turned(from, angle - before);
}

static ScuCage scale(Transform *self, const ScuCage *from, const ScuPointer *pointer)
{
    ScuPoint held = scu_cage_handle_places[self->handle];
    ScuPoint anchor = pointer->held & SCU_HELD_ALT ? MIDDLE : (ScuPoint){1 - held.x, 1 - held.y};
    ScuPoint by = point_sub(scu_cage_place(from, pointer->at), scu_cage_place(from, self->pressed));
    bool scales_across = held.x != 0.5, scales_down = held.y != 0.5;
    double across = scales_across ? 1 + by.x / (held.x - anchor.x) : 1;
    double down = scales_down ? 1 + by.y / (held.y - anchor.y) : 1;
    if ((self->mode == UNIFORM) != ((pointer->held & SCU_HELD_SHIFT) != 0))
        across = down = !scales_down ? across : !scales_across ? down : (across + down) / 2;
    ScuCage cage = scu_cage_scaled(from, anchor, across, down);
    scu_show_notice(scu_panel_editor(self), _("%.0f × %.0f px"),
                    point_distance(cage.corners[0], cage.corners[1]),
                    point_distance(cage.corners[1], cage.corners[2]));
    return cage;
}

static ScuCage distort(const Transform *self, ScuCage from, ScuPoint by)
{
    /* A side's handle takes both of its corners. */
    for (int i = 0; i <= self->handle / 4; i++) {
        ScuPoint *corner = &from.corners[(self->handle + i) % 4];
        *corner = point_add(*corner, by);
    }
    return scu_cage_with_corners(&self->cage, from.corners);
}

static ScuCage warp(const Transform *self, ScuCage from, ScuPoint by)
{
    if (self->handle == NO_HANDLE)
        return scu_cage_pulled(&from, self->pressed, by);
    from.mesh[self->handle] = point_add(from.mesh[self->handle], by);
    from.warped = true;
    return from;
}

static void hover(void *tool, const ScuPointer *pointer)
{
    ScuPoint handles[SCU_MOST_HANDLES];
    ((Transform *)tool)->handle =
        pointer ? scu_canvas_tool_find_handle(tool, handles, list_handles(tool, handles), pointer)
                : NO_HANDLE;
}

static void press(void *tool, const ScuPointer *pointer)
{
    hover(tool, pointer);
    ((Transform *)tool)->pressed = pointer->at;
}

static void drag(void *tool, const ScuPointer *pointer)
{
    Transform *self = tool;
    ScuPoint by = point_sub(pointer->at, self->pressed);
    if (!self->has_bounds || (!self->dragging && point_length(by) == 0))
        return;
    ScuCage from = self->dragging ? last_cage(self) : self->cage;
    if (self->mode == WARP)
        adjust(self, warp(self, from, by));
    else if (self->handle == NO_HANDLE || self->handle > TURN_HANDLE)
        adjust(self, move(self, &from, pointer));
    else if (self->handle == TURN_HANDLE)
        adjust(self, turn(self, &from, pointer));
    else if (self->mode == DISTORT)
        adjust(self, distort(self, from, by));
    else
        adjust(self, scale(self, &from, pointer));
    self->dragging = true;
}

static void release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    Transform *self = tool;
    self->dragging = false;
    self->snapped = NOT_SNAPPED;
}

static void cancel(void *tool)
{
    if (((Transform *)tool)->dragging)
        step_back(tool);
    release(tool, NULL);
}

static bool nudge(void *tool, double dx, double dy)
{
    Transform *self = tool;
    adjust(self, scu_cage_moved(&self->cage, (ScuPoint){dx, dy}));
    return true;
}

/* --- Drawing --- */

static const char *cursor(void *tool)
{
    return ((Transform *)tool)->handle == NO_HANDLE ? "move" : "pointer";
}

static void draw_mesh(const Transform *self, ScuOverlay *overlay)
{
    enum { PIECES = 24 };
    double mesh[2 * SCU_MESH_POINTS];
    memcpy(mesh, self->cage.mesh, sizeof mesh);
    for (int line = 0; line < 2 * SCU_MESH_SIDE; line++) {
        ScuPoint points[PIECES + 1];
        double fixed = (double)(line % SCU_MESH_SIDE) / (SCU_MESH_SIDE - 1);
        bool is_row = line < SCU_MESH_SIDE;
        for (int i = 0; i <= PIECES; i++) {
            double along = (double)i / PIECES, xy[2];
            scu_warp_point(SCU_MESH_SIDE, SCU_MESH_SIDE, mesh, is_row ? along : fixed,
                           is_row ? fixed : along, xy);
            points[i] = (ScuPoint){xy[0], xy[1]};
        }
        scu_overlay_lines(overlay, SCU_PATH_OPEN, points, PIECES + 1, SCU_LINE_SOLID);
    }
}

static void draw_snap_line(ScuOverlay *overlay, ScuPoint from, ScuPoint to)
{
    if (!isnan(from.x + from.y))
        scu_overlay_path(overlay, (ScuPath){SCU_PATH_OPEN, (ScuPoint[]){from, to}, 2,
                                            .color = {1, 0.62, 0.1, 1}, .width = 1.5});
}

static void draw(void *tool, ScuOverlay *overlay)
{
    Transform *self = tool;
    const ScuCanvas *canvas = scu_editor_canvas(scu_panel_editor(self));
    ScuPoint handles[SCU_MOST_HANDLES], at = self->snapped;
    int count = list_handles(self, handles);
    if (count == 0)
        return;
    draw_snap_line(overlay, (ScuPoint){at.x, 0}, (ScuPoint){at.x, canvas->height});
    draw_snap_line(overlay, (ScuPoint){0, at.y}, (ScuPoint){canvas->width, at.y});
    bool is_box = self->mode != WARP;
    if (is_box) {
        scu_overlay_lines(overlay, SCU_PATH_CLOSED, handles, 4, SCU_LINE_SOLID);
        scu_overlay_lines(overlay, SCU_PATH_OPEN,
                          (ScuPoint[]){handles[TOP_HANDLE], handles[TURN_HANDLE]}, 2,
                          SCU_LINE_SOLID);
    } else {
        draw_mesh(self, overlay);
    }
    for (int i = 0; i < count; i++)
        scu_overlay_handle(overlay, handles[i],
                           is_box && i == TURN_HANDLE ? SCU_HANDLE_TURN
                           : is_box && i < 4          ? SCU_HANDLE_PLAIN
                                                      : SCU_HANDLE_SMALL);
}

/* --- The options bar --- */

static void flip_across(void *tool)
{
    adjust(tool, scu_cage_scaled(&((Transform *)tool)->cage, MIDDLE, -1, 1));
}

static void flip_down(void *tool)
{
    adjust(tool, scu_cage_scaled(&((Transform *)tool)->cage, MIDDLE, 1, -1));
}

static void turn_quarter(void *tool)
{
    adjust(tool, scu_cage_turned(&((Transform *)tool)->cage, 90));
}

static void fit_to_canvas(void *tool)
{
    Transform *self = tool;
    const ScuCanvas *canvas = scu_editor_canvas(scu_panel_editor(self));
    adjust(self, scu_cage_fitted(&self->cage, canvas->width, canvas->height));
}

static const ScuControl buttons[] = {
    {"snap", SCU_CONTROL_TOGGLE, N_("Snapping"), "snap", .setting = "transform-snaps"},
    {"flip-across", SCU_CONTROL_BUTTON, N_("Flip Left to Right"), "flip-horizontal",
     .changed = flip_across},
    {"flip-down", SCU_CONTROL_BUTTON, N_("Flip Top to Bottom"), "flip-vertical",
     .changed = flip_down},
    {"turn", SCU_CONTROL_BUTTON, N_("Turn a Quarter"), "rotate", .changed = turn_quarter},
    {"fit", SCU_CONTROL_BUTTON, N_("Fit to the Canvas"), "fit", .changed = fit_to_canvas},
    {0},
};

static const ScuControl controls[] = {
    {"mode", SCU_CONTROL_CHOICE, N_("Kind of Transform"), .offset = offsetof(Transform, mode),
     .choices = modes},
    {"buttons", SCU_CONTROL_GROUP, .members = buttons},
    {"filter", SCU_CONTROL_DROP_DOWN, N_("Resampling"), .offset = offsetof(Transform, filter),
     .setting = "transform-filter", .choices = filters},
    SCU_CANCEL_BUTTON,
    SCU_DONE_BUTTON,
    {0},
};

static void init(void *tool)
{
    Transform *self = tool;
    self->earlier = g_array_new(false, false, sizeof(ScuCage));
    self->snapped = NOT_SNAPPED;
    self->handle = NO_HANDLE;
}

static void clear(void *tool)
{
    g_array_unref(((Transform *)tool)->earlier);
}

const ScuCanvasToolClass scu_transform_tool = {
    {"transform", NULL, SCU_PLACE_TOOL, sizeof(Transform), .controls = controls, .init = init,
     .start = start_over, .clear = clear, .events = SCU_EVENT_DOCUMENT | SCU_EVENT_CHOSEN,
     .on_event = on_event},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .hover = hover,
    .cursor = cursor,
    .draw = draw,
    .command = command,
    .reset = start_over,
    .step_back = step_back,
    .nudge = nudge,
    .handles = list_handles,
};
