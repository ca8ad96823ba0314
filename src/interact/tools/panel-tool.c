/* Cutting a page into panels. Each drag is one undo step, and a tap turns to that panel's layers.
 */
#include "interact/core/messages.h"
#include "interact/tools/tools.h"
#include "shapes/contour.h"
#include "shapes/panels.h"

enum { CUT, ADJUST, ADD };
enum { TAP_SLOP = 5, EDGE_REACH = 16 }; /* in screen pixels */

static const double MM_PER_INCH = 25.4;

static const ScuChoice modes[] = {{N_("Cut")}, {N_("Adjust")}, {N_("Add")}, {0}};

typedef struct {
    ScuCanvasTool tool;
    int mode;
    double gutter_mm, width;
    bool has_new_width;

    ScuPointer from, to;
    bool is_dragging;
    bool holds_edge;
    int corner; /* of the active panel, if one is held; or -1 */
} Panels;

static const ScuDocument *document_of(Panels *self)
{
    return scu_editor_document(scu_panel_editor(self));
}

static double pixels_per_mm(Panels *self)
{
    return document_of(self)->canvas.dpi / MM_PER_INCH;
}

/* The one that the active layer is in. Its figure is NULL if there is none. */
static ScuComicPanel active_panel(Panels *self)
{
    const ScuDocument *document = document_of(self);
    g_autoptr(GArray) panels = document ? scu_comic_panels(document) : NULL;
    return panels ? scu_comic_panel_holding(panels, document, document->active)
                  : (ScuComicPanel){0};
}

/* The highest one there, even if it is locked. */
static ScuComicPanel panel_at(Panels *self, ScuPoint at)
{
    g_autoptr(GArray) panels = scu_comic_panels_shown(document_of(self));
    return scu_comic_panel_at(panels, at);
}

/* --- Commands --- */

static json_object *point_json(ScuPoint point)
{
    return scu_json_numbers((double[]){point.x, point.y}, 2);
}

/* A hand cannot drag exactly level or upright, and as a rule means to. */
static ScuPoint end_of_cut(const Panels *self)
{
    const double slope = tan(3.5 * SCU_DEGREE);
    ScuPoint from = scu_point_on_grid(self->from.at), to = scu_point_on_grid(self->to.at),
             way = point_sub(to, from);
    if (self->to.held & SCU_HELD_SHIFT)
        return scu_snap_direction(from, to);
    return (ScuPoint){fabs(way.x) < slope * fabs(way.y) ? from.x : to.x,
                      fabs(way.y) < slope * fabs(way.x) ? from.y : to.y};
}

static json_object *cut_command(Panels *self)
{
    ScuPoint from = scu_point_on_grid(self->from.at), to = end_of_cut(self);
    if (point_distance(from, to) < 1)
        return NULL;
    return scu_json_format("{'op': 'panel.cut', 'from': %p, 'to': %p, 'gutter': %f, 'width': %f}",
                           point_json(from), point_json(to),
                           2 * rint(self->gutter_mm * pixels_per_mm(self) / 2), self->width);
}

/* One that lies over another hides it. */
static json_object *add_command(Panels *self)
{
    ScuPoint from = scu_point_on_grid(self->from.at), to = scu_point_on_grid(self->to.at),
             size = point_sub(to, from);
    if (size.x == 0 || size.y == 0)
        return NULL;
    json_object *command =
        scu_json_format("{'op': 'panel.add', 'rect': [%f, %f, %f, %f], 'width': %f}", from.x,
                        from.y, size.x, size.y, self->width);
    ScuPoint places[] = {from, to, {from.x, to.y}, {to.x, from.y}, point_between(from, to, 0.5)};
    ScuColor paper = document_of(self)->canvas.background;
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (panel_at(self, places[i]).figure)
            scu_json_add(command, "{'background': %p}",
                         scu_json_color(paper.a == 1 ? paper : (ScuColor){1, 1, 1, 1}));
    }
    return command;
}

static json_object *adjust_command(Panels *self)
{
    ScuPoint by = scu_point_on_grid(point_sub(self->to.at, self->from.at));
    ScuComicPanel panel = active_panel(self);
    if (self->holds_edge)
        return scu_json_format("{'op': 'panel.move_edge', 'near': %p, 'by': %p, 'alone': %i}",
                               point_json(self->from.at), point_json(by),
                               (self->to.held & SCU_HELD_SHIFT) != 0);
    if (self->corner < 0 || !panel.figure)
        return NULL;
    g_autoptr(ScuFigure) figure = scu_figure_copy(panel.figure);
    ScuNode *node = scu_figure_node(figure, self->corner % (int)figure->nodes->len);
    node->at = point_add(node->at, by);
    json_object *command = scu_figure_write(figure);
    scu_json_add(command, "{'op': 'shape.set', 'layer': %u, 'shape': %d}", panel.border,
                 figure->id);
    return command;
}

static json_object *command(void *tool)
{
    Panels *self = tool;
    ScuComicPanel panel = active_panel(self);
    if (self->is_dragging)
        return (self->mode == CUT   ? cut_command
                : self->mode == ADD ? add_command
                                    : adjust_command)(self);
    return self->has_new_width && panel.figure
               ? scu_json_format("{'op': 'shape.set', 'layer': %u, 'shape': %d, 'width': %f}",
                                 panel.border, panel.figure->id, self->width)
               : NULL;
}

static void reset(void *tool)
{
    Panels *self = tool;
    self->is_dragging = self->has_new_width = false;
}

/* --- The pointer --- */

static int list_handles(void *tool, ScuPoint *handles)
{
    Panels *self = tool;
    const ScuFigure *figure = self->mode == ADJUST ? active_panel(self).figure : NULL;
    int count = figure ? (int)MIN(figure->nodes->len, SCU_MOST_HANDLES) : 0;
    for (int i = 0; i < count; i++)
        handles[i] = scu_figure_node(figure, i)->at;
    return count;
}

static void press(void *tool, const ScuPointer *pointer)
{
    Panels *self = tool;
    ScuPoint handles[SCU_MOST_HANDLES];
    g_autoptr(GArray) panels = scu_comic_panels(document_of(self));
    double magnification = scu_panel_magnification(self);
    scu_canvas_tool_commit(self);
    reset(self);
    self->from = self->to = *pointer;
    self->corner = scu_canvas_tool_find_handle(self, handles, list_handles(self, handles), pointer);
    self->holds_edge =
        self->corner < 0 &&
        scu_comic_panels_find_edge(panels, pointer->at, &(ScuPanelEdge){0}) <=
            fmax(EDGE_REACH / magnification, self->gutter_mm * pixels_per_mm(self) / 2);
}

static void drag(void *tool, const ScuPointer *pointer)
{
    Panels *self = tool;
    self->to = *pointer;
    self->is_dragging |=
        self->corner >= 0 || point_distance(pointer->widget, self->from.widget) > TAP_SLOP;
    scu_canvas_tool_update(self);
}

/* To its highest layer of paint. */
static void turn_to_panel(Panels *self, ScuPoint at)
{
    ScuComicPanel panel = panel_at(self, at);
    if (!panel.figure || panel.group == active_panel(self).group)
        return;
    const ScuLayer *group = scu_document_find(document_of(self), panel.group), *chosen = group;
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (layer->kind == SCU_LAYER_PAINT || layer->kind == SCU_LAYER_LINES)
            chosen = layer;
    }
    scu_editor_commit(scu_panel_editor(self),
                      scu_json_format("{'op': 'layer.select', 'layer': %u}", chosen->id));
}

static void release(void *tool, const ScuPointer *pointer)
{
    Panels *self = tool;
    if (self->is_dragging)
        scu_canvas_tool_commit(self);
    else
        turn_to_panel(self, pointer->at);
    reset(self);
    scu_editor_redraw_overlay(scu_panel_editor(self));
}

static void cancel(void *tool)
{
    scu_canvas_tool_discard(tool);
    reset(tool);
}

static void draw_outline(const ScuFigure *figure, ScuOverlay *overlay)
{
    g_autoptr(GArray) contours = scu_figure_contours(figure);
    const GArray *points = g_array_index(contours, ScuContour, 0).points;
    scu_overlay_lines(overlay, SCU_PATH_CLOSED, (const ScuPoint *)points->data, (int)points->len,
                      SCU_LINE_DASHED);
}

/* The active panel, or else where a first cut would put the first. */
static void draw(void *tool, ScuOverlay *overlay)
{
    Panels *self = tool;
    if (self->is_dragging && self->mode == CUT)
        scu_overlay_lines(overlay, SCU_PATH_OPEN,
                          (ScuPoint[]){scu_point_on_grid(self->from.at), end_of_cut(self)}, 2,
                          SCU_LINE_SOLID);
    if (self->is_dragging || !document_of(self))
        return;
    g_autoptr(GArray) panels = scu_comic_panels_shown(document_of(self));
    g_autoptr(ScuFigure) first = scu_figure_new(SCU_FIGURE_PANEL, 0);
    scu_comic_panel_set_box(first, scu_comic_page_area(document_of(self)));
    const ScuFigure *figure =
        panels->len == 0 && self->mode == CUT ? first : active_panel(self).figure;
    if (figure)
        draw_outline(figure, overlay);
    ScuPoint handles[SCU_MOST_HANDLES];
    for (int i = list_handles(self, handles) - 1; i >= 0; i--)
        scu_overlay_handle(overlay, handles[i], SCU_HANDLE_PLAIN);
}

/* --- Controls --- */

static void explain(void *tool)
{
    static const char *const hints[] = {N_("Drag across to cut, or tap a panel to draw in it"),
                                        N_("Drag a gutter, an edge or a corner"),
                                        N_("Drag out a panel")};
    scu_show_notice(scu_panel_editor(tool), "%s", _(hints[((Panels *)tool)->mode]));
}

static void change_width(void *tool)
{
    ((Panels *)tool)->has_new_width = true;
}

static bool has_active_panel(void *tool)
{
    return active_panel(tool).figure;
}

static void delete_panel(void *tool)
{
    scu_editor_run(scu_panel_editor(tool), "{'op': 'layer.delete', 'layer': %u}",
                   active_panel(tool).group);
}

static void fill_page(void *tool)
{
    scu_editor_run(scu_panel_editor(tool), "{'op': 'panel.add', 'width': %f}",
                   ((Panels *)tool)->width);
}

static bool adds(void *tool)
{
    return ((Panels *)tool)->mode == ADD;
}

static bool cuts(void *tool)
{
    return ((Panels *)tool)->mode == CUT;
}

static void on_event(void *tool, G_GNUC_UNUSED ScuEvent event)
{
    Panels *self = tool;
    const ScuFigure *figure = active_panel(self).figure;
    if (figure && !self->has_new_width)
        self->width = figure->width;
    scu_editor_redraw_overlay(scu_panel_editor(self));
}

static void start(void *tool)
{
    Panels *self = tool;
    g_autoptr(ScuFigure) usual = scu_figure_new(SCU_FIGURE_PANEL, document_of(self)->canvas.dpi);
    self->width = usual->width;
    self->gutter_mm = rint(4 * scu_comic_usual_gutter(document_of(self)) / pixels_per_mm(self)) / 4;
    on_event(self, SCU_EVENT_DOCUMENT);
    explain(self);
}

#define AT(member) .offset = offsetof(Panels, member)

static const ScuControl controls[] = {
    {"mode", SCU_CONTROL_CHOICE, N_("Panels"), AT(mode), .choices = modes, .changed = explain},
    {"gutter", SCU_CONTROL_SLIDER, N_("Gutter in mm"), AT(gutter_mm), .max = 15, .visible = cuts},
    {"fill-page", SCU_CONTROL_BUTTON, N_("Fill the Page"), .changed = fill_page, .visible = adds},
    {"width", SCU_CONTROL_SLIDER, N_("Border"), AT(width), .max = 200,
     .unit = SCU_UNIT_WHOLE_PIXELS, .scale = SCU_SCALE_CUBIC, .changed = change_width},
    {"delete", SCU_CONTROL_BUTTON, N_("Delete the Panel and Its Layers"), "trash",
     .changed = delete_panel, .enabled = has_active_panel},
    SCU_DONE_BUTTON,
    {0},
};

const ScuCanvasToolClass scu_panel_tool = {
    {"panels", N_("Panels"), SCU_PLACE_TOOL, sizeof(Panels), .controls = controls, .start = start,
     .events = SCU_EVENT_DOCUMENT, .on_event = on_event},
    .press = press,
    .drag = drag,
    .release = release,
    .cancel = cancel,
    .draw = draw,
    .command = command,
    .reset = reset,
    .handles = list_handles,
};
