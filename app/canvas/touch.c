#include "canvas/touch.h"

#include "core/actions.h"

static const double TAP_PIXELS = 14, TAP_SECONDS = 0.5;
/* Fingers that are meant together land within this of each other. */
static const double TOGETHER_SECONDS = 0.25;
/* A hand comes down about this long before its pen is in range. */
static const double PALM_LEAD_SECONDS = 0.6;
/* No hand zooms without turning a little. */
static const double TURN_THRESHOLD = 8 * G_PI / 180;

static bool finger_is_dragging(const StudioTouch *touch)
{
    return touch->drag->tool && touch->drag->first.device == STUDIO_FINGER;
}

static void land_first(StudioTouch *touch, const StudioInput *input, bool wary)
{
    Studio *studio = touch->drag->studio;
    *touch = (StudioTouch){touch->drag, .began = input->time, .wary = wary,
                           .view_before = *studio_view_get(studio->view)};
    bool uses_tool = !STUDIO_TOOL_GET_CLASS(studio->tool)->paints ||
                     studio_settings_flag(studio->settings, "finger-paints");
    if (!wary)
        studio_drag_begin(touch->drag, uses_tool ? STUDIO_USE_TOOL : STUDIO_USE_PAN, input);
}

static void land(StudioTouch *touch, const StudioInput *input, bool wary)
{
    if (touch->count == STUDIO_MOST_FINGERS || (touch->drag->tool && !finger_is_dragging(touch)))
        return;
    if (touch->count == 0) {
        land_first(touch, input, wary);
    } else if (finger_is_dragging(touch)) {
        bool is_under_way = touch->moved && input->time - touch->began > TOGETHER_SECONDS;
        if (is_under_way && touch->drag->use == STUDIO_USE_TOOL)
            return; /* a knuckle, which must not cost the stroke */
        studio_drag_cancel(touch->drag);
    }
    touch->fingers[touch->count++] = (StudioFinger){input->finger, input->at, input->at};
    touch->most = MAX(touch->most, touch->count);
}

static ScuPoint between(ScuPoint a, ScuPoint b)
{
    return (ScuPoint){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static double bearing(ScuPoint a, ScuPoint b)
{
    return atan2(b.y - a.y, b.x - a.x);
}

/* Moves the view as the first two fingers have moved from a and b. */
static void pinch(StudioTouch *touch, ScuPoint a, ScuPoint b)
{
    Studio *studio = touch->drag->studio;
    ScuPoint new_a = touch->fingers[0].now, new_b = touch->fingers[1].now;
    ScuPoint from = between(a, b);
    touch->pivot = between(new_a, new_b);
    touch->pinched = true;

    double turn = remainder(bearing(new_a, new_b) - bearing(a, b), 2 * G_PI);
    if (!touch->rotating) {
        touch->unspent_turn += turn;
        touch->rotating = fabs(touch->unspent_turn) > TURN_THRESHOLD &&
                          studio_settings_flag(studio->settings, "pinch-rotates");
        turn = touch->rotating ? touch->unspent_turn : 0;
    }
    double factor = fmax(studio_distance(new_a, new_b), 1) / fmax(studio_distance(a, b), 1);
    studio_view_pan(studio->view, touch->pivot.x - from.x, touch->pivot.y - from.y);
    studio_view_pinch(studio->view, touch->pivot, factor, turn);
}

static void move(StudioTouch *touch, StudioFinger *finger, const StudioInput *input)
{
    StudioFinger a = touch->fingers[0], b = touch->fingers[1];
    finger->now = input->at;
    touch->moved |= studio_distance(finger->start, finger->now) > TAP_PIXELS;
    if (finger_is_dragging(touch))
        studio_drag_move(touch->drag, input);
    else if (touch->count >= 2 && touch->moved && !touch->wary)
        pinch(touch, touch->pinched ? a.now : a.start, touch->pinched ? b.now : b.start);
}

static void lift(StudioTouch *touch, StudioFinger *finger, const StudioInput *input)
{
    static const char *const taps[] = {[2] = "undo", [3] = "redo", [4] = "hide-interface"};
    Studio *studio = touch->drag->studio;
    touch->count--;
    memmove(finger, finger + 1, (touch->fingers + touch->count - finger) * sizeof *finger);
    touch->moved |= input->phase == STUDIO_CANCEL;
    if (touch->count > 0)
        return;

    if (finger_is_dragging(touch) && input->phase == STUDIO_CANCEL)
        studio_drag_cancel(touch->drag);
    else if (finger_is_dragging(touch))
        studio_drag_end(touch->drag);
    else if (touch->pinched)
        studio_view_settle(studio->view, touch->pivot);
    else if (!touch->moved && input->time - touch->began < TAP_SECONDS &&
             touch->most < (int)G_N_ELEMENTS(taps) && taps[touch->most])
        studio_activate(studio, taps[touch->most]);
}

void studio_touch_feed(StudioTouch *touch, const StudioInput *input, bool pen_is_near)
{
    if (input->phase == STUDIO_PRESS) {
        land(touch, input, pen_is_near);
        return;
    }
    for (StudioFinger *finger = touch->fingers; finger < touch->fingers + touch->count; finger++) {
        if (finger->id != input->finger)
            continue;
        if (input->phase == STUDIO_MOTION)
            move(touch, finger, input);
        else
            lift(touch, finger, input);
        return;
    }
}

void studio_touch_reject(StudioTouch *touch, double time)
{
    if (touch->count == 0)
        return;
    touch->count = 0;
    bool moved_view = touch->pinched || (finger_is_dragging(touch) && touch->drag->travel > 0 &&
                                         touch->drag->use == STUDIO_USE_PAN);
    if (finger_is_dragging(touch))
        studio_drag_cancel(touch->drag);
    if (moved_view && time - touch->began < PALM_LEAD_SECONDS)
        studio_view_restore(touch->drag->studio->view, &touch->view_before);
}
