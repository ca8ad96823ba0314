#include "interact/input/router.h"

#include "interact/core/actions.h"

/* X11 never says that a pen has left, so it counts as near for this long after it last spoke. */
static const double PEN_NEAR_SECONDS = 0.5;
/* A click this close to a pen's event is a driver's echo of the pen, and a touch is its hand. */
static const double ECHO_SECONDS = 0.06;

void scu_router_init(ScuRouter *router, ScuEditor *editor)
{
    *router = (ScuRouter){.drag = {editor}, .pen_seen = -INFINITY};
    router->touch.drag = &router->drag;
}

static bool is_pen(ScuDevice device)
{
    return device == SCU_PEN || device == SCU_PEN_ERASER;
}

ScuUse scu_router_use(const ScuRouter *router, unsigned held)
{
    if (router->space_held)
        return held & SCU_HELD_CONTROL ? SCU_USE_ZOOM
               : held & SCU_HELD_SHIFT ? SCU_USE_ROTATE
                                       : SCU_USE_PAN;
    bool paints = scu_editor_tool(router->drag.editor)->class->paints;
    return paints && held & SCU_HELD_ALT ? SCU_USE_PICK : SCU_USE_TOOL;
}

static const char *job_of_button(const ScuRouter *router, ScuDevice device, ScuHeld button)
{
    if (button != SCU_HELD_MIDDLE && button != SCU_HELD_SECONDARY)
        return "";
    if (device == SCU_MOUSE)
        return button == SCU_HELD_MIDDLE ? "pan" : "pick";
    return scu_settings_text(scu_editor_settings(router->drag.editor),
                             button == SCU_HELD_MIDDLE ? "lower-button" : "upper-button");
}

static bool barrel_erases(const ScuRouter *router, const ScuInput *input)
{
    return (input->held & SCU_HELD_MIDDLE &&
            g_str_equal(job_of_button(router, input->device, SCU_HELD_MIDDLE), "erase")) ||
           (input->held & SCU_HELD_SECONDARY &&
            g_str_equal(job_of_button(router, input->device, SCU_HELD_SECONDARY), "erase"));
}

static void hold(ScuRouter *router, ScuUse use, ScuInput input, ScuHeld button)
{
    router->button = button;
    router->holder = input.device;
    router->had_pressure = input.pressure > 0;
    router->mouse_was_down = input.phase != SCU_PRESS;
    router->mouse_pressed_meanwhile = false;
    if (barrel_erases(router, &input))
        input.device = SCU_PEN_ERASER;
    scu_touch_reject(&router->touch, input.time);
    scu_drag_begin(&router->drag, use, &input);
}

static void let_go(ScuRouter *router, bool keep)
{
    router->button = 0;
    if (keep)
        scu_drag_end(&router->drag);
    else
        scu_drag_cancel(&router->drag);
}

static void press(ScuRouter *router, const ScuInput *input)
{
    const char *job = job_of_button(router, input->device, input->button);
    if (input->button == SCU_HELD_PRIMARY)
        hold(router, scu_router_use(router, input->held), *input, input->button);
    else if (g_str_equal(job, "pan"))
        hold(router, SCU_USE_PAN, *input, input->button);
    else if (g_str_equal(job, "pick"))
        hold(router, SCU_USE_PICK, *input, input->button);
    else if (g_str_equal(job, "undo"))
        scu_action_activate(router->drag.editor, "undo");
    else if (g_str_equal(job, "menu") && scu_action_activate(router->drag.editor, "quick-menu"))
        router->held_action = "quick-menu";
}

static void hover(ScuRouter *router, const ScuInput *input)
{
    ScuEditor *editor = router->drag.editor;
    ScuCanvasTool *tool = scu_editor_tool(editor);
    ScuPointer pointer = scu_pointer_from_input(editor, input);
    if (barrel_erases(router, input))
        pointer.device = SCU_PEN_ERASER;
    if (tool->class->hover && !router->drag.tool)
        tool->class->hover(tool, input->phase == SCU_LEAVE ? NULL : &pointer);
    if (input->phase == SCU_RELEASE && router->held_action)
        scu_action_find(editor, g_steal_pointer(&router->held_action))->released(editor);
}

/* Whether the pen's tip is down. X11 sends no press for it while a mouse's button is down too. */
static bool tip_is_down(const ScuInput *input)
{
    if (input->phase == SCU_PRESS)
        return input->button == SCU_HELD_PRIMARY;
    return input->phase == SCU_MOTION && input->pressure > 0 && input->held & SCU_HELD_PRIMARY;
}

static void note_pen(ScuRouter *router, const ScuInput *input)
{
    router->pen_seen = input->time;
    scu_touch_reject(&router->touch, input->time);

    /* Someone who has a pen rests a hand on the screen. They can have finger painting back. */
    ScuSettings *settings = scu_editor_settings(router->drag.editor);
    if (!scu_settings_recall(settings, "finger-paints"))
        scu_settings_keep(settings, "finger-paints", json_object_new_boolean(false));

    if (router->button != SCU_HELD_PRIMARY || router->holder == input->device ||
        !tip_is_down(input))
        return;
    /* The drag began as a mouse's click, or with the wrong end of the pen: unless it has come to
     * something, it was this same touch, misreported. */
    const double misreported_pixels = 24;
    let_go(router, router->drag.travel > misreported_pixels);
}

static void carry_on(ScuRouter *router, const ScuInput *input)
{
    bool is_tip = is_pen(router->holder) && router->button == SCU_HELD_PRIMARY;
    if (input->phase == SCU_RELEASE && input->button == router->button) {
        /* A pen's release has no pressure, and is where its last motion was. */
        if (!is_tip)
            scu_drag_move(&router->drag, input);
        let_go(router, true);
    } else if (input->phase == SCU_MOTION && is_tip && router->had_pressure &&
               input->pressure <= 0) {
        /* This is how X11 reports a pointer that a program has warped, so it is no part of the
         * stroke. But while a mouse's button is down, it is all that tells of the tip lifting. */
        if (router->mouse_was_down || router->mouse_pressed_meanwhile)
            let_go(router, true);
    } else if (input->phase == SCU_MOTION) {
        scu_drag_move(&router->drag, input);
        router->had_pressure |= input->pressure > 0;
    }
}

/* X11 has one button for the pen and the mouse, and gives its release to whichever lets go last. */
static void overhear_mouse(ScuRouter *router, const ScuInput *input)
{
    if (input->phase == SCU_PRESS)
        router->mouse_pressed_meanwhile = true;
    else if (input->phase == SCU_RELEASE && !router->mouse_pressed_meanwhile)
        let_go(router, true);
}

/* A release can be lost, as when another window takes the pointer in mid-drag. */
static bool release_was_lost(const ScuRouter *router, const ScuInput *input)
{
    if (input->phase == SCU_PRESS)
        return input->button == router->button && input->device == router->holder;
    return input->phase == SCU_MOTION && is_pen(input->device) == is_pen(router->holder) &&
           !(input->held & router->button);
}

void scu_router_feed(ScuRouter *router, const ScuInput *input)
{
    double since_pen = fabs(input->time - router->pen_seen);
    if (input->phase == SCU_LEAVE) {
        hover(router, input);
        return;
    }
    if (input->phase == SCU_PREDICTION) {
        scu_drag_predict(&router->drag, input);
        return;
    }
    router->held = input->held;
    if (input->device == SCU_FINGER) {
        if (input->phase != SCU_PRESS || (!router->button && since_pen > ECHO_SECONDS))
            scu_touch_feed(&router->touch, input,
                           input->pen_in_range || since_pen < PEN_NEAR_SECONDS);
        return;
    }
    scu_editor_move_pointer(router->drag.editor, input->at);
    if (is_pen(input->device))
        note_pen(router, input);
    if (router->button && release_was_lost(router, input))
        let_go(router, true);

    if (router->button) {
        if (is_pen(input->device) == is_pen(router->holder))
            carry_on(router, input);
        else if (input->device == SCU_MOUSE && input->button == router->button)
            overhear_mouse(router, input);
    } else if (input->phase == SCU_PRESS) {
        if (is_pen(input->device) || since_pen > ECHO_SECONDS)
            press(router, input);
    } else if (is_pen(input->device) && tip_is_down(input)) {
        hold(router, scu_router_use(router, input->held), *input, SCU_HELD_PRIMARY);
    } else {
        hover(router, input);
    }
}
