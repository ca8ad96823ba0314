#include "interact/input/drag.h"

#include "interact/core/messages.h"
#include "interact/tools/navigator.h"
#include "interact/tools/pick-tool.h"
#include "interact/tools/unseen-paint.h"

static const double STILL_PIXELS = 3, STILL_FINGER_PIXELS = 10;
/* A pen that is moving reports far more often than this. */
static const double SILENCE_SECONDS = 0.025;
/* How long a frame may wait for the paint that belongs in it. */
enum { CATCH_UP_US = 4000 };

ScuPointer scu_pointer_from_input(ScuEditor *editor, const ScuInput *input)
{
    bool is_pen = input->device == SCU_PEN || input->device == SCU_PEN_ERASER;
    const double steady_hand = 0.75; /* the pressure of a device that has none */
    const ScuView *view = scu_viewport_get(scu_editor_viewport(editor));
    ScuPoint at = scu_viewport_to_canvas(scu_editor_viewport(editor), input->at);
    ScuPenSample sample = {input->time, at.x, at.y, is_pen ? input->pressure : steady_hand};
    scu_pen_sample_set_tilt(&sample, input->tilt_x, input->tilt_y);
    scu_view_direction_to_canvas(view, &sample.tilt_x, &sample.tilt_y);
    ScuPoint barrel = point_at_angle(input->barrel * SCU_DEGREE);
    scu_view_direction_to_canvas(view, &barrel.x, &barrel.y);
    double turns = point_angle(barrel) / (2 * G_PI);
    sample.barrel = turns - floor(turns);
    return (ScuPointer){at, input->at, sample, input->device, input->held};
}

static bool is_still(const ScuDrag *drag)
{
    return drag->travel < (drag->first.device == SCU_FINGER ? STILL_FINGER_PIXELS : STILL_PIXELS);
}

static bool is_held_to_pick(const ScuDrag *drag, double now)
{
    bool by_finger = drag->use == SCU_USE_PAN && drag->first.device == SCU_FINGER;
    return (drag->use == SCU_USE_TOOL || by_finger) && is_still(drag) &&
           scu_editor_tool(drag->editor)->class->paints &&
           scu_editor_flag(drag->editor, "hold-to-pick") &&
           now - drag->first.time > scu_editor_number(drag->editor, "hold-seconds");
}

void scu_drag_tick(ScuDrag *drag)
{
    if (!drag->tool)
        return;
    double silence = scu_loop_now(scu_editor_loop(drag->editor)) - drag->last_heard;
    if (is_held_to_pick(drag, drag->last.time + silence)) {
        ScuInput here = drag->last;
        scu_drag_cancel(drag);
        scu_drag_begin(drag, SCU_USE_PICK, &here);
        return;
    }
    /* The rest stays behind the clock, so that it never overtakes a sample still on its way. */
    if (drag->tool->class->rest)
        drag->tool->class->rest(drag->tool, drag->last.time + fmax(silence - SILENCE_SECONDS, 0));
    scu_canvas_tool_flush(drag->tool);
    scu_engine_catch_up(scu_editor_engine(drag->editor), CATCH_UP_US);
}

static ScuCanvasTool *tool_for(ScuEditor *editor, ScuUse use)
{
    static const ScuCanvasToolClass *const classes[] = {
        [SCU_USE_PICK] = &scu_pick_tool,
        [SCU_USE_PAN] = &scu_pan_tool,
        [SCU_USE_ZOOM] = &scu_zoom_tool,
        [SCU_USE_ROTATE] = &scu_rotate_tool,
    };
    return use == SCU_USE_TOOL ? scu_editor_tool(editor)
                               : scu_canvas_tool_new(editor, classes[use]);
}

/* Closes the loose panels and stops playback. False if there was neither. */
static bool clear_the_way(ScuEditor *editor)
{
    bool was_playing = scu_engine_played_frame(scu_editor_engine(editor)) != 0;
    if (was_playing)
        scu_editor_settle(editor);
    return scu_panels_close_loose(editor) || was_playing;
}

void scu_drag_begin(ScuDrag *drag, ScuUse use, const ScuInput *input)
{
    ScuEditor *editor = drag->editor;
    bool closed_panel = use == SCU_USE_TOOL && clear_the_way(editor);
    bool paints = use == SCU_USE_TOOL && scu_editor_tool(editor)->class->paints;
    if (paints)
        scu_warn_if_layer_is_hidden(editor);
    ScuLoop *loop = scu_editor_loop(editor);
    *drag = (ScuDrag){editor,
                      tool_for(editor, use),
                      use,
                      *input,
                      *input,
                      .closed_panel = closed_panel,
                      .last_heard = scu_loop_now(loop)};
    ScuPointer pointer = scu_pointer_from_input(editor, input);
    drag->misses_panel = paints && scu_is_in_other_panel(editor, pointer.at);
    drag->tool->is_dragged = true;
    if (drag->tool->class->press)
        drag->tool->class->press(drag->tool, &pointer);
    scu_loop_host(loop)->redraw(scu_loop_host(loop)->data, SCU_REDRAW_OVERLAY | SCU_REDRAW_TICKS);
}

void scu_drag_move(ScuDrag *drag, const ScuInput *input)
{
    if (!drag->tool)
        return;
    drag->last = *input;
    drag->last_heard = scu_loop_now(scu_editor_loop(drag->editor));
    drag->travel = fmax(drag->travel, point_distance(drag->first.at, input->at));
    ScuPointer pointer = scu_pointer_from_input(drag->editor, input);
    drag->misses_panel = drag->misses_panel && scu_is_in_other_panel(drag->editor, pointer.at);
    if (drag->tool->class->drag)
        drag->tool->class->drag(drag->tool, &pointer);
}

void scu_drag_predict(ScuDrag *drag, const ScuInput *input)
{
    bool is_its_own = input->device == drag->last.device && input->finger == drag->last.finger;
    if (!drag->tool || !drag->tool->class->predict || !is_its_own)
        return;
    ScuPointer pointer = scu_pointer_from_input(drag->editor, input);
    drag->tool->class->predict(drag->tool, &pointer);
}

static void finish(ScuDrag *drag, bool keep)
{
    ScuCanvasTool *tool = g_steal_pointer(&drag->tool);
    if (!tool)
        return;
    ScuPointer pointer = scu_pointer_from_input(drag->editor, &drag->last);
    if (keep && drag->misses_panel)
        scu_warn_of_missed_panel(drag->editor);
    tool->is_dragged = false;
    scu_canvas_tool_flush(tool);
    if (keep && tool->class->release)
        tool->class->release(tool, &pointer);
    else if (!keep && tool->class->cancel)
        tool->class->cancel(tool);
    if (drag->use != SCU_USE_TOOL)
        scu_panel_free(&tool->panel);
    else if (tool->panel.controls)
        scu_panel_changed(tool);
    scu_editor_redraw_overlay(drag->editor);
}

void scu_drag_end(ScuDrag *drag)
{
    finish(drag, !(drag->closed_panel && is_still(drag)));
}

void scu_drag_cancel(ScuDrag *drag)
{
    finish(drag, false);
}
