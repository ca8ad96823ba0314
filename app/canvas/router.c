#include "canvas/router.h"

#include "core/actions.h"

/* X11 never says that a pen has left, so it counts as near for this long after it last spoke. */
static const double PEN_NEAR_SECONDS = 0.5;
/* A click this close to a pen's event is a driver's echo of the pen, and a touch is its hand. */
static const double ECHO_SECONDS = 0.06;

void studio_router_init(StudioRouter *router, Studio *studio, GtkWidget *canvas)
{
    *router = (StudioRouter){.drag = {studio, canvas}, .pen_seen = -INFINITY};
    router->touch.drag = &router->drag;
}

static bool is_pen(StudioDevice device)
{
    return device == STUDIO_PEN || device == STUDIO_PEN_ERASER;
}

StudioUse studio_router_use(const StudioRouter *router, GdkModifierType keys)
{
    if (router->space_held)
        return keys & GDK_CONTROL_MASK ? STUDIO_USE_ZOOM
               : keys & GDK_SHIFT_MASK ? STUDIO_USE_ROTATE
                                       : STUDIO_USE_PAN;
    bool paints = STUDIO_TOOL_GET_CLASS(router->drag.studio->tool)->paints;
    return paints && keys & GDK_ALT_MASK ? STUDIO_USE_PICK : STUDIO_USE_TOOL;
}

static const char *job_of_button(const StudioRouter *router, StudioDevice device, guint button)
{
    if (button != GDK_BUTTON_MIDDLE && button != GDK_BUTTON_SECONDARY)
        return "";
    if (device == STUDIO_MOUSE)
        return button == GDK_BUTTON_MIDDLE ? "pan" : "pick";
    return studio_settings_text(router->drag.studio->settings,
                                button == GDK_BUTTON_MIDDLE ? "lower-button" : "upper-button");
}

static bool barrel_erases(const StudioRouter *router, const StudioInput *input)
{
    return (input->keys & GDK_BUTTON2_MASK &&
            g_str_equal(job_of_button(router, input->device, GDK_BUTTON_MIDDLE), "erase")) ||
           (input->keys & GDK_BUTTON3_MASK &&
            g_str_equal(job_of_button(router, input->device, GDK_BUTTON_SECONDARY), "erase"));
}

static void hold(StudioRouter *router, StudioUse use, StudioInput input, guint button)
{
    router->button = button;
    router->holder = input.device;
    router->had_pressure = input.pressure > 0;
    router->mouse_pressed_meanwhile = false;
    if (barrel_erases(router, &input))
        input.device = STUDIO_PEN_ERASER;
    studio_touch_reject(&router->touch, input.time);
    studio_drag_begin(&router->drag, use, &input);
}

static void let_go(StudioRouter *router, bool keep)
{
    router->button = 0;
    if (keep)
        studio_drag_end(&router->drag);
    else
        studio_drag_cancel(&router->drag);
}

static void press(StudioRouter *router, const StudioInput *input)
{
    const char *job = job_of_button(router, input->device, input->button);
    if (input->button == GDK_BUTTON_PRIMARY)
        hold(router, studio_router_use(router, input->keys), *input, input->button);
    else if (g_str_equal(job, "pan"))
        hold(router, STUDIO_USE_PAN, *input, input->button);
    else if (g_str_equal(job, "pick"))
        hold(router, STUDIO_USE_PICK, *input, input->button);
    else if (g_str_equal(job, "undo"))
        studio_activate(router->drag.studio, "undo");
}

static void hover(StudioRouter *router, const StudioInput *input)
{
    StudioTool *tool = router->drag.studio->tool;
    StudioPointer pointer = studio_pointer_from_input(router->drag.studio, input);
    if (STUDIO_TOOL_GET_CLASS(tool)->hover && !router->drag.tool)
        STUDIO_TOOL_GET_CLASS(tool)->hover(tool, &pointer);
}

/* Whether the pen's tip is down. X11 sends no press for it while a mouse's button is down too. */
static bool tip_is_down(const StudioInput *input)
{
    if (input->phase == STUDIO_PRESS)
        return input->button == GDK_BUTTON_PRIMARY;
    return input->phase == STUDIO_MOTION && input->pressure > 0 && input->keys & GDK_BUTTON1_MASK;
}

static void note_pen(StudioRouter *router, const StudioInput *input)
{
    router->pen_seen = input->time;
    studio_touch_reject(&router->touch, input->time);

    /* Someone who has a pen rests a hand on the screen. They can have finger painting back. */
    StudioSettings *settings = router->drag.studio->settings;
    if (!studio_settings_recall(settings, "finger-paints"))
        g_object_set(settings, "finger-paints", FALSE, NULL);

    if (router->button != GDK_BUTTON_PRIMARY || router->holder == input->device ||
        !tip_is_down(input))
        return;
    /* The drag began as a mouse's click, or with the wrong end of the pen: unless it has come to
     * something, it was this same touch, misreported. */
    const double misreported_pixels = 24;
    let_go(router, router->drag.travel > misreported_pixels);
}

static void carry_on(StudioRouter *router, const StudioInput *input)
{
    bool is_tip = is_pen(router->holder) && router->button == GDK_BUTTON_PRIMARY;
    if (input->phase == STUDIO_RELEASE && input->button == router->button) {
        /* A pen's release has no pressure, and is where its last motion was. */
        if (!is_tip)
            studio_drag_move(&router->drag, input);
        let_go(router, true);
    } else if (input->phase == STUDIO_MOTION) {
        studio_drag_move(&router->drag, input);
        /* Nor does X11 send a release for the tip while a mouse's button is down. */
        if (is_tip && router->had_pressure && input->pressure <= 0)
            let_go(router, true);
        router->had_pressure |= input->pressure > 0;
    }
}

/* X11 has one button for the pen and the mouse, and gives its release to whichever lets go last. */
static void overhear_mouse(StudioRouter *router, const StudioInput *input)
{
    if (input->phase == STUDIO_PRESS)
        router->mouse_pressed_meanwhile = true;
    else if (input->phase == STUDIO_RELEASE && !router->mouse_pressed_meanwhile)
        let_go(router, true);
}

/* A release can be lost, as when another window takes the pointer in mid-drag. */
static bool release_was_lost(const StudioRouter *router, const StudioInput *input)
{
    if (input->phase == STUDIO_PRESS)
        return input->button == router->button && input->device == router->holder;
    return input->phase == STUDIO_MOTION && is_pen(input->device) == is_pen(router->holder) &&
           !(input->keys & GDK_BUTTON1_MASK << (router->button - 1));
}

void studio_router_feed(StudioRouter *router, const StudioInput *input)
{
    double since_pen = fabs(input->time - router->pen_seen);
    if (input->device == STUDIO_FINGER) {
        if (input->phase != STUDIO_PRESS || (!router->button && since_pen > ECHO_SECONDS))
            studio_touch_feed(&router->touch, input, since_pen < PEN_NEAR_SECONDS);
        return;
    }
    if (is_pen(input->device))
        note_pen(router, input);
    if (router->button && release_was_lost(router, input))
        let_go(router, true);

    if (router->button) {
        if (is_pen(input->device) == is_pen(router->holder))
            carry_on(router, input);
        else if (input->device == STUDIO_MOUSE && input->button == router->button)
            overhear_mouse(router, input);
    } else if (input->phase == STUDIO_PRESS) {
        if (is_pen(input->device) || since_pen > ECHO_SECONDS)
            press(router, input);
    } else if (is_pen(input->device) && tip_is_down(input)) {
        hold(router, studio_router_use(router, input->keys), *input, GDK_BUTTON_PRIMARY);
    } else {
        hover(router, input);
    }
}
