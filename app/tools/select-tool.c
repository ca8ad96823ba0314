#include "tools/select-tool.h"

#include "tools/flood.h"
#include "tools/overlay.h"
#include "tools/select-options.h"
#include "widgets/choice.h"
#include "widgets/controls.h"

typedef enum { FREEHAND, POLYGON, RECTANGLE, ELLIPSE, WAND } Kind;

static const StudioOption kinds[] = {
    {N_("Freehand"), "lasso", "select.lasso"},     {N_("Polygon"), "polygon", "select.lasso"},
    {N_("Rectangle"), "rectangle", "select.rect"}, {N_("Ellipse"), "ellipse", "select.ellipse"},
    {N_("Magic Wand"), "wand", "select.wand"},     {0}};

static const StudioOption modes[] = {{N_("New Selection"), "select-new", "replace"},
                                     {N_("Add to It"), "select-add", "add"},
                                     {N_("Take from It"), "select-subtract", "subtract"},
                                     {N_("Intersect with It"), "select-intersect", "intersect"},
                                     {0}};

static const double TAP_PIXELS = 4;

G_DECLARE_FINAL_TYPE(StudioSelectTool, studio_select_tool, STUDIO, SELECT_TOOL, StudioTool)

struct _StudioSelectTool {
    StudioTool parent;
    Studio *studio;
    GtkWidget *kind, *mode, *wand_options;
    const char *mode_in_force;
    GArray *points; /* a path, or a box's two corners; empty when nothing is being drawn */
    ScuPoint pointer, pressed;
    GdkModifierType keys_at_press;
    bool moved, flooding;
    StudioFlood flood;
};

G_DEFINE_FINAL_TYPE(StudioSelectTool, studio_select_tool, studio_tool_get_type())

static Kind kind_of(StudioSelectTool *self)
{
    return studio_choice_index(self->kind);
}

static ScuPoint *points_of(StudioSelectTool *self)
{
    return (ScuPoint *)self->points->data;
}

static json_object *command(StudioSelectTool *self)
{
    json_object *json =
        studio_json("{'op': %s, 'mode': %s}", studio_choice_value(self->kind), self->mode_in_force);
    const ScuPoint *points = points_of(self);
    if (kind_of(self) == WAND)
        return studio_flood_complete(&self->flood, self->studio, "wand-grow", json);
    if (kind_of(self) >= RECTANGLE) {
        json_object_object_add(json, "rect",
                               studio_json("[%f, %f, %f, %f]", points[0].x, points[0].y,
                                           points[1].x - points[0].x, points[1].y - points[0].y));
        return json;
    }
    json_object_object_add(json, "points", studio_json_points(points, (int)self->points->len));
    return json;
}

static bool discard(StudioTool *tool)
{
    StudioSelectTool *self = STUDIO_SELECT_TOOL(tool);
    bool had_any = self->points->len > 0;
    if (self->flooding)
        studio_engine_end_preview(self->studio->engine);
    self->flooding = false;
    g_array_set_size(self->points, 0);
    studio_redraw_overlay(self->studio);
    return had_any;
}

/* A sliver of a selection would be all but invisible, and would stop the brush everywhere else. */
static bool encloses_something(StudioSelectTool *self)
{
    const ScuPoint *points = points_of(self);
    if (self->points->len < 2)
        return false;
    if (kind_of(self) >= RECTANGLE)
        return points[0].x != points[1].x && points[0].y != points[1].y;
    double swept = 0, reach = 0;
    for (guint i = 2; i < self->points->len; i++) {
        ScuPoint a = {points[i - 1].x - points[0].x, points[i - 1].y - points[0].y};
        ScuPoint b = {points[i].x - points[0].x, points[i].y - points[0].y};
        swept += fabs(a.x * b.y - a.y * b.x) / 2;
        reach = fmax(reach, hypot(b.x, b.y));
    }
    return swept * studio_view_magnification(self->studio->view) > reach;
}

static void commit(StudioTool *tool)
{
    StudioSelectTool *self = STUDIO_SELECT_TOOL(tool);
    if (self->flooding || encloses_something(self))
        studio_engine_run(self->studio->engine, command(self));
    self->flooding = false;
    discard(tool);
}

static bool step_back(StudioTool *tool)
{
    StudioSelectTool *self = STUDIO_SELECT_TOOL(tool);
    if (self->points->len == 0)
        return false;
    g_array_set_size(self->points, self->points->len - 1);
    studio_redraw_overlay(self->studio);
    return true;
}

static ScuPoint on_pixel_corner(ScuPoint point)
{
    return (ScuPoint){round(point.x), round(point.y)};
}

static void press(StudioTool *tool, const StudioPointer *pointer)
{
    StudioSelectTool *self = STUDIO_SELECT_TOOL(tool);
    self->pressed = pointer->widget;
    self->pointer = pointer->at;
    self->keys_at_press = pointer->keys;
    self->moved = false;
    if (self->points->len == 0) {
        int by_keys =
            (pointer->keys & GDK_SHIFT_MASK ? 1 : 0) + (pointer->keys & GDK_ALT_MASK ? 2 : 0);
        self->mode_in_force = by_keys ? modes[by_keys].value : studio_choice_value(self->mode);
    }
    if (kind_of(self) == WAND) {
        self->flooding = studio_flood_press(&self->flood, self->studio, pointer);
        if (self->flooding)
            studio_engine_preview(self->studio->engine, command(self));
    } else if (kind_of(self) >= RECTANGLE) {
        ScuPoint corner = on_pixel_corner(pointer->at);
        g_array_append_vals(self->points, (ScuPoint[]){corner, corner}, 2);
    } else if (kind_of(self) == FREEHAND) {
        g_array_append_vals(self->points, &pointer->at, 1);
    }
}

static void stretch_box(StudioSelectTool *self, const StudioPointer *pointer)
{
    ScuPoint *corners = points_of(self);
    corners[1] = on_pixel_corner(pointer->at);
    /* A Shift that was down from the start meant "add". */
    if (pointer->keys & GDK_SHIFT_MASK & ~self->keys_at_press) {
        double dx = corners[1].x - corners[0].x, dy = corners[1].y - corners[0].y;
        double side = fmax(fabs(dx), fabs(dy));
        corners[1] =
            (ScuPoint){corners[0].x + copysign(side, dx), corners[0].y + copysign(side, dy)};
    }
}

static void drag(StudioTool *tool, const StudioPointer *pointer)
{
    StudioSelectTool *self = STUDIO_SELECT_TOOL(tool);
    self->moved |= studio_distance(self->pressed, pointer->widget) > TAP_PIXELS;
    self->pointer = pointer->at;
    if (self->flooding && self->moved) {
        studio_flood_slide(&self->flood, self->studio, pointer);
        studio_engine_preview(self->studio->engine, command(self));
    } else if (self->points->len == 2 && kind_of(self) >= RECTANGLE) {
        stretch_box(self, pointer);
    } else if (self->points->len > 0 && kind_of(self) == FREEHAND) {
        g_array_append_vals(self->points, &pointer->at, 1);
    }
    studio_redraw_overlay(self->studio);
}

/* A corner on the first one closes the polygon, and so does a second tap on the last. */
static void add_corner(StudioSelectTool *self, const StudioPointer *pointer)
{
    int count = (int)self->points->len;
    bool closes =
        count >= 3 &&
        (studio_find_handle(self->studio->view, points_of(self), 1, pointer) == 0 ||
         studio_distance(studio_view_to_widget(self->studio->view, points_of(self)[count - 1]),
                         pointer->widget) < TAP_PIXELS);
    if (closes)
        commit(STUDIO_TOOL(self));
    else
        g_array_append_vals(self->points, &pointer->at, 1);
}

static void release(StudioTool *tool, const StudioPointer *pointer)
{
    StudioSelectTool *self = STUDIO_SELECT_TOOL(tool);
    if (kind_of(self) == POLYGON) {
        add_corner(self, pointer);
    } else if (self->moved || self->flooding) {
        commit(tool);
    } else {
        discard(tool);
        if (self->mode_in_force == modes[0].value && studio_has_selection(self->studio))
            studio_engine_run(self->studio->engine, studio_json("{'op': 'select.none'}"));
    }
}

static void cancel(StudioTool *tool)
{
    if (kind_of(STUDIO_SELECT_TOOL(tool)) != POLYGON)
        discard(tool);
}

static void hover(StudioTool *tool, const StudioPointer *pointer)
{
    StudioSelectTool *self = STUDIO_SELECT_TOOL(tool);
    if (pointer && self->points->len > 0) {
        self->pointer = pointer->at;
        studio_redraw_overlay(self->studio);
    }
}

static void trace_box(StudioSelectTool *self, cairo_t *cr)
{
    enum { PIECES = 128 };
    ScuPoint a = points_of(self)[0], b = points_of(self)[1];
    ScuPoint outline[PIECES] = {a, {b.x, a.y}, b, {a.x, b.y}};
    for (int i = 0; kind_of(self) == ELLIPSE && i < PIECES; i++)
        outline[i] = (ScuPoint){(a.x + b.x + (b.x - a.x) * cos(2 * G_PI * i / PIECES)) / 2,
                                (a.y + b.y + (b.y - a.y) * sin(2 * G_PI * i / PIECES)) / 2};
    studio_trace(cr, self->studio->view, outline, kind_of(self) == ELLIPSE ? PIECES : 4, true);
}

static void draw(StudioTool *tool, cairo_t *cr)
{
    StudioSelectTool *self = STUDIO_SELECT_TOOL(tool);
    StudioView *view = self->studio->view;
    if (self->points->len == 0)
        return;
    if (kind_of(self) >= RECTANGLE) {
        trace_box(self, cr);
    } else {
        ScuPoint pointer = studio_view_to_widget(view, self->pointer);
        studio_trace(cr, view, points_of(self), (int)self->points->len, false);
        cairo_line_to(cr, pointer.x, pointer.y);
    }
    studio_draw_dashes(cr);
    if (kind_of(self) == POLYGON)
        studio_draw_handle(cr, view, points_of(self)[0], STUDIO_HANDLE_PLAIN);
}

static void kind_changed(StudioSelectTool *self)
{
    discard(STUDIO_TOOL(self));
    gtk_widget_set_visible(self->wand_options, kind_of(self) == WAND);
}

static void finalize(GObject *object)
{
    g_array_unref(STUDIO_SELECT_TOOL(object)->points);
    G_OBJECT_CLASS(studio_select_tool_parent_class)->finalize(object);
}

static void studio_select_tool_class_init(StudioSelectToolClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    StudioToolClass *tool_class = STUDIO_TOOL_CLASS(class);
    tool_class->press = press;
    tool_class->drag = drag;
    tool_class->release = release;
    tool_class->cancel = cancel;
    tool_class->hover = hover;
    tool_class->draw = draw;
    tool_class->commit = commit;
    tool_class->discard = discard;
    tool_class->step_back = step_back;
    tool_class->selects = true;
}

static void studio_select_tool_init(StudioSelectTool *self)
{
    self->points = g_array_new(FALSE, FALSE, sizeof(ScuPoint));
}

StudioTool *studio_select_tool_new(Studio *studio)
{
    StudioSelectTool *self = g_object_new(studio_select_tool_get_type(), NULL);
    self->studio = studio;
    self->kind = studio_choice_new(kinds, FREEHAND);
    self->mode = studio_choice_new(modes, 0);
    self->wand_options = studio_flood_options_new(studio, "wand-grow");
    studio_choice_remember(self->kind, studio, "select-kind");
    studio_watch(self->kind, "changed", kind_changed, self);
    studio_tool_add(self, self->kind);
    studio_tool_add(self, self->mode);
    studio_tool_add(self, self->wand_options);
    studio_tool_add(self, studio_select_options_new(studio));
    studio_tool_add_ending(self, false);
    kind_changed(self);
    return STUDIO_TOOL(self);
}
