#include "tools/transform-tool.h"

#include "tools/cage.h"
#include "tools/overlay.h"
#include "tools/preview-tool.h"
#include "widgets/choice.h"
#include "widgets/controls.h"

#include <scumble/edit.h>

typedef enum { UNIFORM, FREEFORM, DISTORT, WARP } Mode;

static const StudioOption modes[] = {
    {N_("Uniform")}, {N_("Freeform")}, {N_("Distort")}, {N_("Warp")}, {0}};
static const char *const filter_titles[] = {N_("Bicubic"), N_("Nearest"), N_("Bilinear"),
                                            N_("Lanczos"), NULL};
static const char *const filters[] = {"bicubic", "nearest", "bilinear", "lanczos"};

/* Outside a warp, the handles are the corners, the middles of the sides, and one to turn it by. */
enum { BOX_HANDLES = 8, TURN_HANDLE = BOX_HANDLES, NO_HANDLE = -1 };
static const ScuPoint handle_places[BOX_HANDLES] = {{0, 0},   {1, 0},   {1, 1},   {0, 1},
                                                    {0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}};
static const double SNAP_PIXELS = 7, TURN_STALK_PIXELS = 34;

G_DECLARE_FINAL_TYPE(StudioTransformTool, studio_transform_tool, STUDIO, TRANSFORM_TOOL,
                     StudioPreviewTool)

struct _StudioTransformTool {
    StudioPreviewTool parent;
    Studio *studio;
    GtkWidget *mode, *snap, *filter;
    bool has_bounds;
    double bounds[4];
    StudioCage cage;
    GArray *earlier; /* of StudioCage, one for each adjustment, for Undo */
    bool dragging;
    int handle;
    ScuPoint pressed;
    ScuPoint snapped; /* the lines that a move has snapped to; NAN for none */
};

G_DEFINE_FINAL_TYPE(StudioTransformTool, studio_transform_tool, studio_preview_tool_get_type())

static Mode mode_of(StudioTransformTool *self)
{
    return studio_choice_index(self->mode);
}

static bool snaps(StudioTransformTool *self)
{
    return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->snap));
}

static json_object *command(StudioPreviewTool *tool)
{
    StudioTransformTool *self = STUDIO_TRANSFORM_TOOL(tool);
    StudioCage untouched = studio_cage_round(self->bounds);
    double moved = self->cage.warped;
    for (int i = 0; i < 4; i++)
        moved += studio_distance(untouched.corners[i], self->cage.corners[i]);
    if (!self->has_bounds || moved == 0)
        return NULL;
    double corners[8];
    memcpy(corners, self->cage.corners, sizeof corners);
    bool warped = self->cage.warped;
    return studio_json("{'op': %s, %s: %p, 'rect': %p, 'layers': %p, 'filter': %s}",
                       warped ? "transform.warp" : "transform.corners",
                       warped ? "points" : "corners",
                       warped ? studio_json_points(self->cage.mesh, STUDIO_MESH_POINTS)
                              : studio_json_numbers(corners, 8),
                       studio_json_numbers(self->bounds, 4), studio_chosen_layers(self->studio),
                       filters[gtk_drop_down_get_selected(GTK_DROP_DOWN(self->filter))]);
}

static void bounds_known(void *owner, json_object *reply)
{
    StudioTransformTool *self = owner;
    if (self->earlier->len > 0)
        return;
    self->has_bounds =
        studio_json_read_numbers(json_object_object_get(reply, "rect"), self->bounds, 4);
    self->cage = studio_cage_round(self->bounds);
    if (reply && !self->has_bounds && self->studio->tool == STUDIO_TOOL(self))
        studio_notice(self->studio, _("There is no paint here to transform"));
    studio_redraw_overlay(self->studio);
}

static void start_over(void *tool)
{
    StudioTransformTool *self = tool;
    self->has_bounds = self->dragging = false;
    g_array_set_size(self->earlier, 0);
    if (studio_document(self->studio))
        studio_engine_ask(self->studio->engine,
                          self->studio->chosen->len > 0
                              ? studio_json("{'op': 'transform.bounds', 'layers': %p}",
                                            studio_chosen_layers(self->studio))
                              : studio_json("{'op': 'transform.bounds'}"),
                          bounds_known, self);
}

static void reset(StudioPreviewTool *tool)
{
    start_over(tool);
}

static void adjust(StudioTransformTool *self, StudioCage cage)
{
    if (!self->has_bounds)
        return;
    if (!self->dragging)
        g_array_append_val(self->earlier, self->cage);
    self->cage = cage;
    studio_preview_tool_update(self);
}

static bool step_back(StudioTool *tool)
{
    StudioTransformTool *self = STUDIO_TRANSFORM_TOOL(tool);
    if (self->earlier->len == 0)
        return false;
    self->cage = g_array_index(self->earlier, StudioCage, self->earlier->len - 1);
    g_array_set_size(self->earlier, self->earlier->len - 1);
    studio_preview_tool_update(self);
    return true;
}

static int list_handles(StudioTransformTool *self, ScuPoint handles[STUDIO_MESH_POINTS])
{
    if (mode_of(self) == WARP) {
        memcpy(handles, self->cage.mesh, sizeof self->cage.mesh);
        return STUDIO_MESH_POINTS;
    }
    for (int i = 0; i < BOX_HANDLES; i++)
        handles[i] = studio_cage_point(&self->cage, handle_places[i].x, handle_places[i].y);
    ScuPoint top = handles[4], bottom = handles[6];
    double stalk = TURN_STALK_PIXELS / studio_view_magnification(self->studio->view) /
                   studio_distance(top, bottom);
    handles[TURN_HANDLE] =
        (ScuPoint){top.x + (top.x - bottom.x) * stalk, top.y + (top.y - bottom.y) * stalk};
    return BOX_HANDLES + 1;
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

static StudioCage move(StudioTransformTool *self, const StudioCage *from,
                       const StudioPointer *pointer)
{
    double dx = pointer->at.x - self->pressed.x, dy = pointer->at.y - self->pressed.y;
    if (pointer->keys & GDK_SHIFT_MASK)
        *(fabs(dx) < fabs(dy) ? &dx : &dy) = 0;
    if (snaps(self)) {
        const ScuCanvas *canvas = scu_document_canvas(studio_document(self->studio));
        double reach = SNAP_PIXELS / studio_view_magnification(self->studio->view);
        ScuPoint low, high;
        studio_cage_extent(from, &low, &high);
        dx += snap_span(low.x + dx, high.x + dx, canvas->width, reach, &self->snapped.x);
        dy += snap_span(low.y + dy, high.y + dy, canvas->height, reach, &self->snapped.y);
    }
    return studio_cage_moved(from, round(dx), round(dy));
}

static StudioCage turn(StudioTransformTool *self, const StudioCage *from,
                       const StudioPointer *pointer)
{
    const double step = G_PI / 12, pull = G_PI / 90;
    ScuPoint middle = studio_cage_point(from, 0.5, 0.5), left = from->corners[0],
             right = from->corners[1];
    double before = atan2(right.y - left.y, right.x - left.x);
    double angle = before + atan2(pointer->at.y - middle.y, pointer->at.x - middle.x) -
                   atan2(self->pressed.y - middle.y, self->pressed.x - middle.x);
    if (pointer->keys & GDK_SHIFT_MASK || (snaps(self) && fabs(remainder(angle, step)) < pull))
        angle -= remainder(angle, step);
    studio_notice(self->studio, "%.0f°", round(remainder(angle, 2 * G_PI) * 180 / G_PI) + 0.0);
    return studio_cage_turned(from, angle - before);
}

static StudioCage scale(StudioTransformTool *self, const StudioCage *from,
                        const StudioPointer *pointer)
{
    ScuPoint held = handle_places[self->handle];
    ScuPoint anchor =
        pointer->keys & GDK_ALT_MASK ? (ScuPoint){0.5, 0.5} : (ScuPoint){1 - held.x, 1 - held.y};
    ScuPoint start = studio_cage_place(from, self->pressed),
             now = studio_cage_place(from, pointer->at);
    bool scales_across = held.x != 0.5, scales_down = held.y != 0.5;
    double across = scales_across ? 1 + (now.x - start.x) / (held.x - anchor.x) : 1;
    double down = scales_down ? 1 + (now.y - start.y) / (held.y - anchor.y) : 1;
    if ((mode_of(self) == UNIFORM) != ((pointer->keys & GDK_SHIFT_MASK) != 0))
        across = down = !scales_down ? across : !scales_across ? down : (across + down) / 2;
    StudioCage cage = studio_cage_scaled(from, anchor, across, down);
    studio_notice(self->studio, _("%.0f × %.0f px"),
                  studio_distance(cage.corners[0], cage.corners[1]),
                  studio_distance(cage.corners[1], cage.corners[2]));
    return cage;
}

static StudioCage reshape(StudioTransformTool *self, const StudioCage *from, ScuPoint to)
{
    double dx = to.x - self->pressed.x, dy = to.y - self->pressed.y;
    StudioCage cage = *from;
    if (mode_of(self) == WARP && self->handle == NO_HANDLE)
        return studio_cage_pulled(from, self->pressed, dx, dy);
    if (mode_of(self) == WARP) {
        cage.mesh[self->handle] =
            (ScuPoint){cage.mesh[self->handle].x + dx, cage.mesh[self->handle].y + dy};
        cage.warped = true;
        return cage;
    }
    /* A side's handle takes both of its corners. */
    for (int i = 0; i <= self->handle / 4; i++) {
        ScuPoint *corner = &cage.corners[(self->handle + i) % 4];
        *corner = (ScuPoint){corner->x + dx, corner->y + dy};
    }
    return studio_cage_with_corners(&self->cage, cage.corners);
}

static int handles_on_show(StudioTool *tool, ScuPoint *handles)
{
    G_STATIC_ASSERT((int)STUDIO_MESH_POINTS <= (int)STUDIO_MOST_HANDLES);
    StudioTransformTool *self = STUDIO_TRANSFORM_TOOL(tool);
    return self->has_bounds ? list_handles(self, handles) : 0;
}

static int handle_under(StudioTransformTool *self, const StudioPointer *pointer)
{
    ScuPoint handles[STUDIO_MESH_POINTS];
    int count = handles_on_show(STUDIO_TOOL(self), handles);
    return studio_find_handle(self->studio->view, handles, count, pointer);
}

static void hover(StudioTool *tool, const StudioPointer *pointer)
{
    StudioTransformTool *self = STUDIO_TRANSFORM_TOOL(tool);
    self->handle = pointer ? handle_under(self, pointer) : NO_HANDLE;
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    hover(tool, pointer);
    STUDIO_TRANSFORM_TOOL(tool)->pressed = pointer->at;
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    StudioTransformTool *self = STUDIO_TRANSFORM_TOOL(tool);
    if (!self->has_bounds || (!self->dragging && studio_distance(pointer->at, self->pressed) == 0))
        return;
    StudioCage from = self->dragging
                          ? g_array_index(self->earlier, StudioCage, self->earlier->len - 1)
                          : self->cage;
    if (mode_of(self) != WARP && self->handle == NO_HANDLE)
        adjust(self, move(self, &from, pointer));
    else if (mode_of(self) != WARP && self->handle == TURN_HANDLE)
        adjust(self, turn(self, &from, pointer));
    else if (mode_of(self) < DISTORT)
        adjust(self, scale(self, &from, pointer));
    else
        adjust(self, reshape(self, &from, pointer->at));
    self->dragging = true;
}

static void release(StudioTool *tool, G_GNUC_UNUSED const StudioPointer *pointer)
{
    STUDIO_TRANSFORM_TOOL(tool)->dragging = false;
    STUDIO_TRANSFORM_TOOL(tool)->snapped = (ScuPoint){NAN, NAN};
}

static void cancel(StudioTool *tool)
{
    if (STUDIO_TRANSFORM_TOOL(tool)->dragging)
        step_back(tool);
    release(tool, NULL);
}

static bool nudge(StudioTool *tool, double dx, double dy)
{
    StudioTransformTool *self = STUDIO_TRANSFORM_TOOL(tool);
    adjust(self, studio_cage_moved(&self->cage, dx, dy));
    return true;
}

/* --- Drawing --- */

static const char *cursor(StudioTool *tool)
{
    return STUDIO_TRANSFORM_TOOL(tool)->handle == NO_HANDLE ? "move" : "pointer";
}

static void trace_mesh(StudioTransformTool *self, cairo_t *cr)
{
    enum { PIECES = 24 };
    double mesh[2 * STUDIO_MESH_POINTS];
    memcpy(mesh, self->cage.mesh, sizeof mesh);
    for (int line = 0; line < 2 * STUDIO_MESH_SIDE; line++) {
        ScuPoint points[PIECES + 1];
        double fixed = (double)(line % STUDIO_MESH_SIDE) / (STUDIO_MESH_SIDE - 1);
        bool is_row = line < STUDIO_MESH_SIDE;
        for (int i = 0; i <= PIECES; i++) {
            double along = (double)i / PIECES, xy[2];
            scu_warp_point(STUDIO_MESH_SIDE, STUDIO_MESH_SIDE, mesh, is_row ? along : fixed,
                           is_row ? fixed : along, xy);
            points[i] = (ScuPoint){xy[0], xy[1]};
        }
        studio_trace(cr, self->studio->view, points, PIECES + 1, false);
    }
}

static void draw_snap_lines(StudioTransformTool *self, cairo_t *cr)
{
    const ScuCanvas *canvas = scu_document_canvas(studio_document(self->studio));
    ScuPoint at = self->snapped;
    if (!isnan(at.x))
        studio_trace(cr, self->studio->view, (ScuPoint[]){{at.x, 0}, {at.x, canvas->height}}, 2,
                     false);
    if (!isnan(at.y))
        studio_trace(cr, self->studio->view, (ScuPoint[]){{0, at.y}, {canvas->width, at.y}}, 2,
                     false);
    cairo_set_source_rgb(cr, 1, 0.62, 0.1);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    StudioTransformTool *self = STUDIO_TRANSFORM_TOOL(tool);
    StudioView *view = self->studio->view;
    if (!self->has_bounds)
        return;
    draw_snap_lines(self, cr);
    ScuPoint handles[STUDIO_MESH_POINTS];
    int count = list_handles(self, handles);
    bool is_mesh = mode_of(self) == WARP;
    if (is_mesh) {
        trace_mesh(self, cr);
    } else {
        studio_trace(cr, view, handles, 4, true);
        studio_trace(cr, view, (ScuPoint[]){handles[4], handles[TURN_HANDLE]}, 2, false);
    }
    studio_draw_outline(cr);
    for (int i = 0; i < count; i++)
        studio_draw_handle(cr, view, handles[i],
                           !is_mesh && i == TURN_HANDLE ? STUDIO_HANDLE_TURN
                           : !is_mesh && i < 4          ? STUDIO_HANDLE_PLAIN
                                                        : STUDIO_HANDLE_SMALL);
}

/* --- Buttons --- */

static void flip_across(StudioTransformTool *self)
{
    adjust(self, studio_cage_scaled(&self->cage, (ScuPoint){0.5, 0.5}, -1, 1));
}

static void flip_down(StudioTransformTool *self)
{
    adjust(self, studio_cage_scaled(&self->cage, (ScuPoint){0.5, 0.5}, 1, -1));
}

static void turn_quarter(StudioTransformTool *self)
{
    adjust(self, studio_cage_turned(&self->cage, G_PI_2));
}

static void fit_to_canvas(StudioTransformTool *self)
{
    const ScuCanvas *canvas = scu_document_canvas(studio_document(self->studio));
    ScuPoint low, high, corners[4];
    studio_cage_extent(&self->cage, &low, &high);
    double factor = fmin(canvas->width / (high.x - low.x), canvas->height / (high.y - low.y));
    for (int i = 0; i < 4; i++)
        corners[i] = (ScuPoint){
            canvas->width / 2.0 + factor * (self->cage.corners[i].x - (low.x + high.x) / 2),
            canvas->height / 2.0 + factor * (self->cage.corners[i].y - (low.y + high.y) / 2)};
    adjust(self, studio_cage_with_corners(&self->cage, corners));
}

static void finalize(GObject *object)
{
    g_array_unref(STUDIO_TRANSFORM_TOOL(object)->earlier);
    G_OBJECT_CLASS(studio_transform_tool_parent_class)->finalize(object);
}

static void studio_transform_tool_class_init(StudioTransformToolClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->release = release;
    tool_class->cancel = cancel;
    tool_class->hover = hover;
    tool_class->cursor = cursor;
    tool_class->draw = draw;
    tool_class->step_back = step_back;
    tool_class->nudge = nudge;
    tool_class->handles = handles_on_show;
    STUDIO_PREVIEW_TOOL_CLASS(class)->command = command;
    STUDIO_PREVIEW_TOOL_CLASS(class)->reset = reset;
}

static void studio_transform_tool_init(StudioTransformTool *self)
{
    static const struct {
        const char *icon, *title;
        void (*act)(StudioTransformTool *self);
    } buttons[] = {{"flip-horizontal", N_("Flip Left to Right"), flip_across},
                   {"flip-vertical", N_("Flip Top to Bottom"), flip_down},
                   {"rotate", N_("Turn a Quarter"), turn_quarter},
                   {"fit", N_("Fit to the Canvas"), fit_to_canvas}};
    self->earlier = g_array_new(FALSE, FALSE, sizeof(StudioCage));
    self->snapped = (ScuPoint){NAN, NAN};
    self->handle = NO_HANDLE;
    self->mode = studio_preview_tool_add(self, studio_choice_new(modes, UNIFORM));
    GtkWidget *row = studio_row(0);
    self->snap = studio_add(row, studio_icon_toggle("snap", _("Snapping")));
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
        studio_watch(studio_add(row, studio_icon_button(buttons[i].icon, _(buttons[i].title))),
                     "clicked", buttons[i].act, self);
    studio_tool_add(self, row);
    self->filter = studio_drop_down(_("Resampling"), filter_titles);
    studio_watch(self->filter, "notify::selected", studio_preview_tool_update, self);
    studio_tool_add(self, self->filter);
    studio_tool_add_ending(self, true);
}

StudioTool *studio_transform_tool_new(Studio *studio)
{
    StudioTransformTool *self = studio_preview_tool_new(studio_transform_tool_get_type(), studio);
    self->studio = studio;
    studio_bind_switch(studio, "transform-snaps", self->snap);
    studio_watch(studio->engine, "changed", start_over, self);
    studio_watch(studio, "chosen-changed", start_over, self);
    start_over(self);
    return STUDIO_TOOL(self);
}
