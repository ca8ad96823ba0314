#include "interact/core/tool.h"

enum { REACH = 14, FINGER_REACH = 26 };

/* `class` is set only after the panel's `init`, which may already need it. */
static const ScuCanvasToolClass *class_of(const void *tool)
{
    return (const ScuCanvasToolClass *)((const ScuPanel *)tool)->class;
}

ScuCanvasTool *scu_canvas_tool_new(ScuEditor *editor, const ScuCanvasToolClass *class)
{
    g_assert(class->panel.size >= sizeof(ScuCanvasTool));
    ScuCanvasTool *tool = scu_panel_new(editor, &class->panel);
    tool->class = class;
    tool->panel.on_change = class->command ? scu_canvas_tool_update : NULL;
    return tool;
}

/* --- Previews --- */

void scu_canvas_tool_flush(void *tool)
{
    ScuCanvasTool *self = tool;
    ScuCallback update = self->deferred;
    self->deferred = NULL;
    if (update)
        update(tool);
}

void scu_canvas_tool_defer(void *tool, ScuCallback update)
{
    ScuCanvasTool *self = tool;
    self->deferred = update;
    if (self->is_dragged)
        scu_loop_post(scu_panel_loop(self), scu_canvas_tool_flush, tool);
    else
        scu_canvas_tool_flush(tool);
}

static void preview_command(void *tool)
{
    ScuCanvasTool *self = tool;
    ScuEditor *editor = self->panel.editor;
    json_object *command = class_of(tool)->command(tool);
    if (command)
        scu_editor_preview(editor, command);
    else if (self->is_previewing)
        scu_editor_end_preview(editor);
    self->is_previewing = command != NULL;
    scu_panel_changed(tool);
    scu_editor_redraw_overlay(editor);
}

void scu_canvas_tool_update(void *tool)
{
    scu_canvas_tool_defer(tool, preview_command);
}

static bool finish_preview(ScuCanvasTool *tool, bool keep)
{
    ScuEditor *editor = tool->panel.editor;
    if (!tool->is_previewing)
        return false;
    tool->is_previewing = false;
    json_object *command = keep ? class_of(tool)->command(tool) : NULL;
    if (command)
        scu_editor_commit(editor, command);
    else
        scu_editor_end_preview(editor);
    if (class_of(tool)->reset)
        class_of(tool)->reset(tool);
    scu_panel_changed(tool);
    scu_editor_redraw_overlay(editor);
    return true;
}

void scu_canvas_tool_commit(void *tool)
{
    scu_canvas_tool_flush(tool);
    if (class_of(tool)->commit)
        class_of(tool)->commit(tool);
    else
        finish_preview(tool, true);
}

bool scu_canvas_tool_discard(void *tool)
{
    scu_canvas_tool_flush(tool);
    return class_of(tool)->discard ? class_of(tool)->discard(tool) : finish_preview(tool, false);
}

bool scu_canvas_tool_step_back(void *tool)
{
    return class_of(tool)->step_back ? class_of(tool)->step_back(tool)
                                     : scu_canvas_tool_discard(tool);
}

/* --- Handles --- */

int scu_canvas_tool_find_handle(void *tool, const ScuPoint *handles, int count,
                                const ScuPointer *pointer)
{
    ScuViewport *viewport = scu_panel_viewport(tool);
    int nearest = -1;
    double least = pointer->device == SCU_FINGER ? FINGER_REACH : REACH;
    for (int i = 0; i < count; i++) {
        double distance =
            point_distance(scu_viewport_to_widget(viewport, handles[i]), pointer->widget);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

ScuPoint scu_snap_direction(ScuPoint from, ScuPoint to)
{
    const double step = G_PI / 12;
    double angle = step * round(point_angle(point_sub(to, from)) / step);
    return point_along(from, point_at_angle(angle), point_distance(from, to));
}

static int list_handles(ScuCanvasTool *tool, ScuPoint handles[SCU_MOST_HANDLES])
{
    return tool->class->handles ? tool->class->handles(tool, handles) : 0;
}

void scu_canvas_tool_choose_handle(ScuCanvasTool *tool, int direction)
{
    ScuPoint handles[SCU_MOST_HANDLES];
    int stops = list_handles(tool, handles) + 1;
    tool->chosen_handle = (MIN(tool->chosen_handle, stops) + direction + stops) % stops;
    tool->owed = (ScuPoint){0};
    scu_editor_redraw_overlay(tool->panel.editor);
}

bool scu_canvas_tool_chosen_handle(ScuCanvasTool *tool, ScuPoint *at)
{
    ScuPoint handles[SCU_MOST_HANDLES] = {0};
    if (tool->chosen_handle == 0 || tool->chosen_handle > list_handles(tool, handles))
        return false;
    *at = handles[tool->chosen_handle - 1];
    return true;
}

static void drag_between(ScuCanvasTool *tool, ScuPoint from, ScuPoint to)
{
    ScuViewport *viewport = scu_editor_viewport(tool->panel.editor);
    ScuPointer end = {to, scu_viewport_to_widget(viewport, to)};
    tool->class->press(tool, &(ScuPointer){from, scu_viewport_to_widget(viewport, from)});
    tool->class->drag(tool, &end);
    if (tool->class->release)
        tool->class->release(tool, &end);
    if (tool->class->hover)
        tool->class->hover(tool, NULL);
}

bool scu_canvas_tool_nudge(ScuCanvasTool *tool, double dx, double dy)
{
    ScuPoint from, step = {dx, dy};
    if (!scu_canvas_tool_chosen_handle(tool, &from))
        return tool->class->nudge && tool->class->nudge(tool, dx, dy);

    /* A handle that snaps would never leave its place by single pixels, so nudges in one direction
     * add up until it does. */
    if (point_dot(tool->owed, step) > 0)
        step = point_add(step, tool->owed);
    ScuPoint now = from;
    drag_between(tool, from, point_add(from, step));
    scu_canvas_tool_chosen_handle(tool, &now);
    tool->owed = point_distance(from, now) < hypot(dx, dy) / 4 ? step : (ScuPoint){0};
    return true;
}
