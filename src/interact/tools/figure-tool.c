#include "interact/tools/figure-tool.h"

#include "interact/tools/tools.h"
#include "shapes/contour.h"
#include "shapes/shapes-layer.h"

/* In screen pixels. */
enum { TAP_SLOP = 5, OUTLINE_REACH = 8 };

static void replace(ScuFigure **place, const ScuFigure *figure)
{
    ScuFigure *copy = figure ? scu_figure_copy(figure) : NULL;
    scu_figure_free(*place);
    *place = copy;
}

static void redraw(ScuFigureTool *self)
{
    scu_panel_changed(self);
    scu_editor_redraw_overlay(scu_panel_editor(self));
}

bool scu_figure_tool_has_chosen(void *tool)
{
    ScuFigureTool *self = tool;
    return self->figure && self->layer;
}

/* A new polygon or curve takes a tap for each node. */
static bool is_laying(const ScuFigureTool *self)
{
    return self->figure && !self->layer && scu_figure_has_nodes(self->figure);
}

/* --- The figure in hand --- */

void scu_figure_tool_choose(void *tool, ScuLayerId layer, int id)
{
    ScuFigureTool *self = tool;
    const ScuDocument *document = scu_editor_document(scu_panel_editor(self));
    const ScuLayer *found = document && layer ? scu_document_find(document, layer) : NULL;
    const ScuFigure *figure = found ? scu_layer_find_figure(found, id) : NULL;
    if (figure && (figure->kind == SCU_FIGURE_PANEL ||
                   scu_figure_is_balloon(figure) != self->kind->for_balloons))
        figure = NULL;
    if (!figure || !self->figure || layer != self->layer || id != self->figure->id ||
        self->node >= (int)figure->nodes->len)
        self->node = -1;
    replace(&self->figure, figure);
    self->layer = figure ? layer : 0;
    if (figure)
        self->kind->show(self);
    redraw(self);
}

void scu_figure_tool_follow(void *tool)
{
    ScuFigureTool *self = tool;
    if (scu_figure_tool_has_chosen(self) && self->unanswered == 0 && !self->tool.is_previewing &&
        self->drag == SCU_FIGURE_DRAG_NONE)
        scu_figure_tool_choose(self, self->layer, self->figure->id);
}

/* NULL while a new figure is too little to be one. */
static json_object *make_command(ScuFigureTool *self)
{
    const ScuFigure *figure = self->figure;
    if (!figure || (scu_figure_has_nodes(figure) ? figure->nodes->len < 2
                                                 : fmin(figure->rect[2], figure->rect[3]) <= 0))
        return NULL;
    json_object *command = scu_figure_write(figure);
    if (self->layer)
        scu_json_add(command, "{'op': 'shape.set', 'layer': %u, 'shape': %d}", self->layer,
                     figure->id);
    else
        scu_json_add(command, "{'op': %s}", self->kind->for_balloons ? "balloon.add" : "shape.add");
    if (!self->layer && self->kind->complete)
        self->kind->complete(command);
    return command;
}

void scu_figure_tool_update(void *tool)
{
    ScuFigureTool *self = tool;
    json_object *command = make_command(self);
    if (command)
        scu_editor_preview(scu_panel_editor(self), command);
    else if (self->tool.is_previewing)
        scu_editor_end_preview(scu_panel_editor(self));
    self->tool.is_previewing = command != NULL;
    redraw(self);
}

static void changed(void *tool, G_GNUC_UNUSED json_object *reply)
{
    ((ScuFigureTool *)tool)->unanswered--;
    scu_figure_tool_follow(tool);
}

static void added(void *tool, json_object *reply)
{
    ScuFigureTool *self = tool;
    if (--self->unanswered > 0 || self->figure || self->drag != SCU_FIGURE_DRAG_NONE)
        return;
    scu_figure_tool_choose(self, scu_json_get_int(reply, "layer"),
                           scu_json_get_int(reply, "shape"));
    if (self->figure && self->kind->added)
        self->kind->added(self);
}

void scu_figure_tool_commit(void *tool)
{
    ScuFigureTool *self = tool;
    json_object *command = self->tool.is_previewing ? make_command(self) : NULL;
    self->tool.is_previewing = false;
    self->unanswered += command != NULL;
    if (command)
        scu_editor_commit_then(scu_panel_editor(self), NULL, command, self->layer ? changed : added,
                               self);
    if (!self->layer)
        replace(&self->figure, NULL);
    redraw(self);
}

void scu_figure_tool_apply(void *tool)
{
    scu_figure_tool_update(tool);
    scu_figure_tool_commit(tool);
}

bool scu_figure_tool_discard(void *tool)
{
    ScuFigureTool *self = tool;
    bool had_work = self->tool.is_previewing || is_laying(self);
    if (self->tool.is_previewing)
        scu_editor_end_preview(scu_panel_editor(self));
    self->tool.is_previewing = false;
    self->drag = SCU_FIGURE_DRAG_NONE;
    scu_figure_tool_choose(self, self->layer, self->figure ? self->figure->id : 0);
    return had_work;
}

bool scu_figure_tool_step_back(void *tool)
{
    ScuFigureTool *self = tool;
    if (!is_laying(self) || self->figure->nodes->len < 2)
        return scu_figure_tool_discard(tool);
    g_array_set_size(self->figure->nodes, self->figure->nodes->len - 1);
    self->node = -1;
    scu_figure_tool_update(self);
    return true;
}

void scu_figure_tool_let_go(void *tool)
{
    scu_figure_tool_commit(tool);
    scu_figure_tool_choose(tool, 0, 0);
}

void scu_figure_tool_delete(void *tool)
{
    ScuFigureTool *self = tool;
    if (!scu_figure_tool_has_chosen(self))
        return;
    json_object *command = scu_json_format("{'op': 'shape.delete', 'layer': %u, 'shape': %d}",
                                           self->layer, self->figure->id);
    scu_figure_tool_let_go(self);
    scu_editor_commit(scu_panel_editor(self), command);
}

void scu_figure_tool_clear(void *tool)
{
    ScuFigureTool *self = tool;
    scu_figure_free(self->figure);
    scu_figure_free(self->before);
}

void scu_edit_shapes_layer(ScuEditor *editor, const ScuLayer *layer)
{
    const GPtrArray *figures = scu_layer_figures(layer);
    const ScuFigure *top = figures->len > 0 ? figures->pdata[figures->len - 1] : NULL;
    if (!top)
        scu_editor_use_tool(editor, &scu_shape_tool);
    else if (top->kind == SCU_FIGURE_PANEL)
        scu_editor_use_tool(editor, &scu_panel_tool);
    else
        scu_figure_tool_choose(scu_editor_use_tool(editor, scu_figure_is_balloon(top)
                                                               ? &scu_balloon_tool
                                                               : &scu_shape_tool),
                               layer->id, top->id);
}

/* --- Finding --- */

static bool is_hit(ScuFigureTool *self, const ScuFigure *figure, ScuPoint at, bool inside_counts)
{
    double reach = OUTLINE_REACH / scu_panel_magnification(self);
    if (!scu_rect_contains(scu_rect_grow(scu_figure_bounds(figure), (int)ceil(reach)), (int)at.x,
                           (int)at.y))
        return false;
    double distance = scu_figure_distance(figure, at);
    return (inside_counts ? distance : fabs(distance)) <= reach + scu_figure_outline_reach(figure);
}

/* The highest that shows and is not locked. False, with nothing changed, if there is none. */
static bool choose_at(ScuFigureTool *self, const ScuLayer *layer, ScuPoint at, bool fill_counts)
{
    if (!layer->props.visible || layer->props.locked)
        return false;
    for (int i = scu_layer_child_count(layer) - 1; i >= 0; i--) {
        if (choose_at(self, scu_layer_child(layer, i), at, fill_counts))
            return true;
    }
    const GPtrArray *figures = scu_layer_figures(layer);
    for (guint i = figures->len; i-- > 0;) {
        const ScuFigure *figure = figures->pdata[i];
        if (figure->kind != SCU_FIGURE_PANEL &&
            scu_figure_is_balloon(figure) == self->kind->for_balloons &&
            is_hit(self, figure, at,
                   fill_counts && (figure->fill.a > 0 || self->kind->for_balloons))) {
            scu_figure_tool_choose(self, layer->id, figure->id);
            return true;
        }
    }
    return false;
}

static GArray *list_handles(ScuFigureTool *self)
{
    return self->figure && self->drag != SCU_FIGURE_DRAG_FRAME
               ? scu_figure_handles(self->figure, self->node, scu_panel_magnification(self))
               : g_array_new(false, false, sizeof(ScuFigureHandle));
}

int scu_figure_tool_handles(void *tool, ScuPoint *places)
{
    g_autoptr(GArray) handles = list_handles(tool);
    int count = 0;
    for (guint i = 0; i < handles->len && count < SCU_MOST_HANDLES; i++) {
        if (g_array_index(handles, ScuFigureHandle, i).kind <= SCU_FIGURE_HANDLE_NODE)
            places[count++] = g_array_index(handles, ScuFigureHandle, i).at;
    }
    return count;
}

static bool find_handle(ScuFigureTool *self, const ScuPointer *pointer)
{
    g_autoptr(GArray) handles = list_handles(self);
    g_autofree ScuPoint *places = g_new(ScuPoint, handles->len);
    for (guint i = 0; i < handles->len; i++)
        places[i] = g_array_index(handles, ScuFigureHandle, i).at;
    int found = scu_canvas_tool_find_handle(self, places, (int)handles->len, pointer);
    if (found >= 0)
        self->handle = g_array_index(handles, ScuFigureHandle, found);
    return found >= 0;
}

/* --- New polygons and curves --- */

static ScuPoint place_after(const ScuFigure *figure, int node, const ScuPointer *pointer)
{
    return node >= 0 && pointer->held & SCU_HELD_SHIFT
               ? scu_snap_direction(scu_figure_node(figure, node)->at, pointer->at)
               : scu_point_on_grid(pointer->at);
}

static void append_node(ScuFigureTool *self, const ScuPointer *pointer)
{
    GArray *nodes = self->figure->nodes;
    g_array_append_vals(nodes, &(ScuNode){place_after(self->figure, (int)nodes->len - 1, pointer)},
                        1);
    self->node = (int)nodes->len - 1;
    scu_figure_tool_update(self);
}

/* A tap on the first node closes it, and one on the last leaves it open. */
static void press_while_laying(ScuFigureTool *self, const ScuPointer *pointer)
{
    ScuFigure *figure = self->figure;
    ScuPoint ends[] = {scu_figure_node(figure, -1)->at, scu_figure_node(figure, 0)->at};
    int end = scu_canvas_tool_find_handle(self, ends, 2, pointer);
    if (end < 0) {
        self->drag = SCU_FIGURE_DRAG_NODE;
        append_node(self, pointer);
        return;
    }
    figure->closed = end == 1 && figure->nodes->len > 2;
    scu_figure_tool_apply(self);
}

static void drag_last_node(ScuFigureTool *self, const ScuPointer *pointer)
{
    ScuNode *node = scu_figure_node(self->figure, -1);
    if (self->figure->kind == SCU_FIGURE_POLYGON) {
        node->at = place_after(self->figure, (int)self->figure->nodes->len - 2, pointer);
    } else if (point_distance(pointer->widget, self->pressed.widget) > TAP_SLOP) {
        ScuPoint out = point_sub(pointer->at, node->at);
        *node = (ScuNode){node->at, true, point_scale(out, -1), out};
    }
}

static void begin_laying(ScuFigureTool *self, ScuFigure *taken)
{
    scu_figure_tool_choose(self, 0, 0);
    self->figure = taken;
    taken->closed = false;
    append_node(self, &self->pressed);
}

/* --- Drags --- */

void scu_figure_tool_press(void *tool, const ScuPointer *pointer)
{
    ScuFigureTool *self = tool;
    self->pressed = *pointer;
    if (is_laying(self)) {
        press_while_laying(self, pointer);
        return;
    }
    scu_figure_tool_commit(self);
    replace(&self->before, self->figure);
    self->drag = find_handle(self, pointer) ? SCU_FIGURE_DRAG_HANDLE : SCU_FIGURE_DRAG_UNDECIDED;
    if (self->drag == SCU_FIGURE_DRAG_HANDLE && self->handle.kind == SCU_FIGURE_HANDLE_NODE)
        self->node = self->handle.index;
    if (self->drag == SCU_FIGURE_DRAG_HANDLE && self->handle.kind == SCU_FIGURE_HANDLE_INSERT) {
        self->node = self->handle.index + 1;
        scu_figure_tool_drag(self, pointer);
    }
}

static void decide_drag(ScuFigureTool *self)
{
    const ScuDocument *document = scu_editor_document(scu_panel_editor(self));
    if ((self->figure && is_hit(self, self->figure, self->pressed.at, true)) ||
        (self->kind->for_balloons && choose_at(self, document->root, self->pressed.at, true))) {
        replace(&self->before, self->figure);
        self->drag = SCU_FIGURE_DRAG_MOVE;
        return;
    }
    ScuFigure *figure = self->kind->make(self);
    if (scu_figure_has_nodes(figure)) {
        self->drag = SCU_FIGURE_DRAG_NODE;
        begin_laying(self, figure);
        if (figure->kind == SCU_FIGURE_POLYGON)
            append_node(self, &self->pressed);
    } else {
        self->drag = SCU_FIGURE_DRAG_FRAME;
        scu_figure_tool_choose(self, 0, 0);
        self->figure = figure;
    }
}

static void drag_frame(ScuFigureTool *self, const ScuPointer *pointer)
{
    ScuPoint from = scu_point_on_grid(self->pressed.at),
             size = point_sub(scu_point_on_grid(pointer->at), from);
    double side = fmax(fabs(size.x), fabs(size.y));
    if (pointer->held & SCU_HELD_SHIFT)
        size = (ScuPoint){copysign(side, size.x), copysign(side, size.y)};
    memcpy(
        self->figure->rect,
        (double[]){from.x + fmin(size.x, 0), from.y + fmin(size.y, 0), fabs(size.x), fabs(size.y)},
        sizeof self->figure->rect);
    if (self->kind->dragged_out)
        self->kind->dragged_out(self);
}

void scu_figure_tool_drag(void *tool, const ScuPointer *pointer)
{
    ScuFigureTool *self = tool;
    if (self->drag == SCU_FIGURE_DRAG_UNDECIDED &&
        point_distance(pointer->widget, self->pressed.widget) > TAP_SLOP)
        decide_drag(self);
    if (self->drag <= SCU_FIGURE_DRAG_UNDECIDED || !self->figure)
        return;
    ScuPoint by = scu_point_on_grid(point_sub(pointer->at, self->pressed.at));
    if (self->drag == SCU_FIGURE_DRAG_HANDLE || self->drag == SCU_FIGURE_DRAG_MOVE)
        replace(&self->figure, self->before);
    if (self->drag == SCU_FIGURE_DRAG_HANDLE)
        scu_figure_move_handle(self->figure, self->handle, point_add(self->handle.at, by),
                               pointer->held & SCU_HELD_SHIFT);
    else if (self->drag == SCU_FIGURE_DRAG_MOVE)
        scu_figure_move(self->figure, by);
    else if (self->drag == SCU_FIGURE_DRAG_FRAME)
        drag_frame(self, pointer);
    else
        drag_last_node(self, pointer);
    scu_canvas_tool_defer(self, scu_figure_tool_update);
}

static void tap(ScuFigureTool *self)
{
    const ScuDocument *document = scu_editor_document(scu_panel_editor(self));
    g_autoptr(ScuFigure) fresh = self->kind->make(self);
    /* A polygon can start on another's fill. */
    bool starts = !self->figure && scu_figure_has_nodes(fresh);
    ScuLayerId layer = self->layer;
    int id = self->figure ? self->figure->id : 0;
    bool found = choose_at(self, document->root, self->pressed.at, !starts);
    if (found && (layer != self->layer || id != self->figure->id))
        return;
    if (starts)
        begin_laying(self, g_steal_pointer(&fresh));
    else if (self->figure && !found)
        scu_figure_tool_choose(self, 0, 0);
    else if (self->kind->tapped)
        self->kind->tapped(self, scu_point_on_grid(self->pressed.at));
}

void scu_figure_tool_release(void *tool, G_GNUC_UNUSED const ScuPointer *pointer)
{
    ScuFigureTool *self = tool;
    ScuFigureDrag drag = self->drag;
    self->drag = SCU_FIGURE_DRAG_NONE;
    if (drag == SCU_FIGURE_DRAG_UNDECIDED)
        tap(self);
    else if (scu_figure_tool_has_chosen(self) && self->before &&
             scu_figure_equal(self->figure, self->before) && self->unanswered == 0)
        scu_figure_tool_discard(self);
    else if (!is_laying(self))
        scu_figure_tool_commit(self);
}

void scu_figure_tool_cancel(void *tool)
{
    ScuFigureTool *self = tool;
    if (self->drag == SCU_FIGURE_DRAG_NODE)
        scu_figure_tool_step_back(self);
    else if (!is_laying(self))
        scu_figure_tool_discard(self);
    self->drag = SCU_FIGURE_DRAG_NONE;
}

bool scu_figure_tool_key(void *tool, const ScuKey *key)
{
    bool deletes = key->down && !key->held && scu_figure_tool_has_chosen(tool) &&
                   (g_str_equal(key->name, "Delete") || g_str_equal(key->name, "BackSpace"));
    if (deletes)
        scu_figure_tool_delete(tool);
    return deletes;
}

bool scu_figure_tool_nudge(void *tool, double dx, double dy)
{
    ScuFigureTool *self = tool;
    if (!scu_figure_tool_has_chosen(self))
        return false;
    scu_figure_move(self->figure, (ScuPoint){dx, dy});
    scu_figure_tool_update(self);
    return true;
}

void scu_figure_tool_draw(void *tool, ScuOverlay *overlay)
{
    ScuFigureTool *self = tool;
    g_autoptr(GArray) handles = list_handles(self);
    for (guint i = 0; i < handles->len; i++) {
        ScuFigureHandle handle = g_array_index(handles, ScuFigureHandle, i);
        bool is_bezier =
            handle.kind == SCU_FIGURE_HANDLE_IN || handle.kind == SCU_FIGURE_HANDLE_OUT;
        bool is_minor = is_bezier || handle.kind == SCU_FIGURE_HANDLE_BEND ||
                        handle.kind == SCU_FIGURE_HANDLE_INSERT;
        bool stands_out = handle.kind == SCU_FIGURE_HANDLE_TURN ||
                          handle.kind == SCU_FIGURE_HANDLE_TAIL ||
                          (handle.kind == SCU_FIGURE_HANDLE_NODE && handle.index == self->node);
        if (is_bezier)
            scu_overlay_lines(
                overlay, SCU_PATH_OPEN,
                (ScuPoint[]){scu_figure_node(self->figure, handle.index)->at, handle.at}, 2,
                SCU_LINE_SOLID);
        if (handle.kind != SCU_FIGURE_HANDLE_INSERT || !is_laying(self))
            scu_overlay_handle(overlay, handle.at,
                               is_minor     ? SCU_HANDLE_SMALL
                               : stands_out ? SCU_HANDLE_TURN
                                            : SCU_HANDLE_PLAIN);
    }
}
