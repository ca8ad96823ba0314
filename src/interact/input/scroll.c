#include "interact/input/scroll.h"

static const double ZOOM_A_NOTCH = 1.2, TURN_A_NOTCH = G_PI / 24, PIXELS_A_NOTCH = 40;

void scu_scroll_view(ScuEditor *editor, const ScuScroll *scroll)
{
    ScuViewport *viewport = scu_editor_viewport(editor);
    ScuPoint notches = point_scale((ScuPoint){scroll->dx, scroll->dy},
                                   scroll->kind == SCU_WHEEL ? 1 : 1 / PIXELS_A_NOTCH);
    if (scroll->kind == SCU_TOUCHPAD_END) {
        scu_viewport_settle(viewport, scroll->at);
    } else if (scroll->kind == SCU_TOUCHPAD_PINCH) {
        double turn = scu_editor_flag(editor, "pinch-rotates") ? scroll->turn * G_PI / 180 : 0;
        scu_viewport_pan(viewport, scroll->dx, scroll->dy);
        scu_viewport_pinch(viewport, scroll->at, scroll->zoom, turn);
    } else if (scroll->held & SCU_HELD_SHIFT) {
        scu_viewport_pinch(viewport, scroll->at, 1, (notches.x + notches.y) * TURN_A_NOTCH);
    } else if (scroll->held & SCU_HELD_CONTROL || (scroll->kind == SCU_WHEEL && notches.x == 0)) {
        scu_viewport_pinch(viewport, scroll->at, pow(ZOOM_A_NOTCH, -notches.y), 0);
    } else {
        scu_viewport_pan(viewport, -notches.x * PIXELS_A_NOTCH, -notches.y * PIXELS_A_NOTCH);
    }
}
