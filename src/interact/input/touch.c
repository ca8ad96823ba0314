#include "interact/input/touch.h"

#include "interact/core/actions.h"

static const double TAP_PIXELS = 14, TAP_SECONDS = 0.5;
/* Fingers that are meant together land within this of each other. */
static const double TOGETHER_SECONDS = 0.25;
/* A hand comes down about this long before its pen is in range. */
static const double PALM_LEAD_SECONDS = 0.6;
/* No hand zooms without turning a little. */
static const double TURN_THRESHOLD = 8 * G_PI / 180;

static bool finger_is_dragging(const ScuTouch *touch)
{
    return touch->drag->tool && touch->drag->first.device == SCU_FINGER;
}

static void land_first(ScuTouch *touch, const ScuInput *input, bool wary)
{
    ScuEditor *editor = touch->drag->editor;
    *touch = (ScuTouch){touch->drag, .began = input->time, .wary = wary,
                        .view_before = *scu_viewport_get(scu_editor_viewport(editor))};
    bool uses_tool = !scu_editor_tool(editor)->class->paints ||
                     scu_settings_flag(scu_editor_settings(editor), "finger-paints");
    if (!wary)
        scu_drag_begin(touch->drag, uses_tool ? SCU_USE_TOOL : SCU_USE_PAN, input);
}

static void land(ScuTouch *touch, const ScuInput *input, bool wary)
{
    if (touch->count == SCU_MOST_FINGERS || (touch->drag->tool && !finger_is_dragging(touch)))
        return;
    if (touch->count == 0) {
        land_first(touch, input, wary);
    } else if (finger_is_dragging(touch)) {
        bool is_under_way = touch->moved && input->time - touch->began > TOGETHER_SECONDS;
        if (is_under_way && touch->drag->use == SCU_USE_TOOL)
            return; /* a knuckle, which must not cost the stroke */
        scu_drag_cancel(touch->drag);
    }
    touch->fingers[touch->count++] = (ScuFinger){input->finger, input->at, input->at};
    touch->most = MAX(touch->most, touch->count);
}

/* Moves the view as the first two fingers have moved from a and b. */
static void pinch(ScuTouch *touch, ScuPoint a, ScuPoint b)
{
    ScuEditor *editor = touch->drag->editor;
    ScuPoint new_a = touch->fingers[0].now, new_b = touch->fingers[1].now;
    ScuPoint from = point_between(a, b, 0.5);
    touch->pivot = point_between(new_a, new_b, 0.5);
    touch->pinched = true;

    double turn = point_turn(point_sub(b, a), point_sub(new_b, new_a));
    if (!touch->rotating) {
        touch->unspent_turn += turn;
        touch->rotating = fabs(touch->unspent_turn) > TURN_THRESHOLD &&
                          scu_settings_flag(scu_editor_settings(editor), "pinch-rotates");
        turn = touch->rotating ? touch->unspent_turn : 0;
    }
    double factor = fmax(point_distance(new_a, new_b), 1) / fmax(point_distance(a, b), 1);
    scu_viewport_pan(scu_editor_viewport(editor), touch->pivot.x - from.x, touch->pivot.y - from.y);
    scu_viewport_pinch(scu_editor_viewport(editor), touch->pivot, factor, turn);
}

static void move(ScuTouch *touch, ScuFinger *finger, const ScuInput *input)
{
    ScuFinger a = touch->fingers[0], b = touch->fingers[1];
    finger->now = input->at;
    touch->moved |= point_distance(finger->start, finger->now) > TAP_PIXELS;
    if (finger_is_dragging(touch))
        scu_drag_move(touch->drag, input);
    else if (touch->count >= 2 && touch->moved && !touch->wary)
        pinch(touch, touch->pinched ? a.now : a.start, touch->pinched ? b.now : b.start);
}

static void lift(ScuTouch *touch, ScuFinger *finger, const ScuInput *input)
{
    static const char *const taps[] = {[2] = "undo", [3] = "redo", [4] = "hide-interface"};
    ScuEditor *editor = touch->drag->editor;
    touch->count--;
    memmove(finger, finger + 1, (touch->fingers + touch->count - finger) * sizeof *finger);
    touch->moved |= input->phase == SCU_CANCEL;
    if (touch->count > 0)
        return;

    if (finger_is_dragging(touch) && input->phase == SCU_CANCEL)
        scu_drag_cancel(touch->drag);
    else if (finger_is_dragging(touch))
        scu_drag_end(touch->drag);
    else if (touch->pinched)
        scu_viewport_settle(scu_editor_viewport(editor), touch->pivot);
    else if (!touch->moved && input->time - touch->began < TAP_SECONDS &&
             touch->most < (int)G_N_ELEMENTS(taps) && taps[touch->most])
        scu_action_activate(editor, taps[touch->most]);
}

void scu_touch_feed(ScuTouch *touch, const ScuInput *input, bool pen_is_near)
{
    if (input->phase == SCU_PRESS) {
        land(touch, input, pen_is_near);
        return;
    }
    for (ScuFinger *finger = touch->fingers; finger < touch->fingers + touch->count; finger++) {
        if (finger->id != input->finger)
            continue;
        if (input->phase == SCU_MOTION)
            move(touch, finger, input);
        else
            lift(touch, finger, input);
        return;
    }
}

void scu_touch_reject(ScuTouch *touch, double time)
{
    if (touch->count == 0)
        return;
    touch->count = 0;
    bool moved_view = touch->pinched || (finger_is_dragging(touch) && touch->drag->travel > 0 &&
                                         touch->drag->use == SCU_USE_PAN);
    if (finger_is_dragging(touch))
        scu_drag_cancel(touch->drag);
    if (moved_view && time - touch->began < PALM_LEAD_SECONDS)
        scu_viewport_restore(scu_editor_viewport(touch->drag->editor), &touch->view_before);
}
