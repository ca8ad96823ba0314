/* The pen, the mouse and fingers as GDK reports them on Wayland. */
#include "support/test.h"
#include "wayland/desktop.h"

static const TabletAxes HOVERING = {0}, PRESSING = {.pressure = 1};

static void bring_pen(Desktop *desktop, TabletTool tool, double x, double y)
{
    seat_pen_enter(desktop->seat, tool, (TabletAxes){desktop_place(desktop, x, y)}, false);
}

static void draw_row(Desktop *desktop, TabletAxes axes, double y)
{
    desktop_pen_stroke(desktop, axes, (ScuPoint){100, y}, (ScuPoint){400, y});
}

SCU_TEST(each_end_of_a_pen_and_a_pen_without_pressure)
{
    g_autoptr(Desktop) desktop = desktop_open((DesktopOptions){0});
    const struct {
        TabletTool tool;
        uint32_t leaves;
    } strokes[] = {
        {TABLET_PEN, INK}, {TABLET_ERASER, PAPER}, {TABLET_PEN, INK}, {TABLET_PLAIN_PEN, INK}};
    for (int i = 0; i < (int)G_N_ELEMENTS(strokes); i++) {
        bring_pen(desktop, strokes[i].tool, 100, 50 + 100 * i);
        draw_row(desktop, PRESSING, 50 + 100 * i);
        seat_pen_leave(desktop->seat);
        WAIT_FOR(desktop, desktop_shown(desktop, 250, 50 + 100 * i) == strokes[i].leaves);
    }
}

/* The painting has moved right by just that much. */
static bool is_panned_by(const Desktop *desktop, int pixels)
{
    return desktop_shown(desktop, pixels - 1, 300) != GROUND &&
           desktop_shown(desktop, pixels, 300) == GROUND;
}

SCU_TEST(the_lower_button_and_the_middle_button_pan)
{
    g_autoptr(Desktop) desktop = desktop_open((DesktopOptions){0});
    bring_pen(desktop, TABLET_PEN, 100, 100);
    seat_pen_button(desktop->seat, BTN_STYLUS, true);
    desktop_pen_travel(desktop, HOVERING, (ScuPoint){100, 100}, (ScuPoint){140, 100});
    seat_pen_button(desktop->seat, BTN_STYLUS, false);
    desktop_pen_travel(desktop, HOVERING, (ScuPoint){140, 100}, (ScuPoint){300, 100});
    seat_pen_leave(desktop->seat);
    WAIT_FOR(desktop, is_panned_by(desktop, 40));

    seat_skip_time(desktop->seat, 1);
    seat_mouse_move(desktop->seat, desktop_place(desktop, 100, 100));
    seat_mouse_button(desktop->seat, BTN_MIDDLE, true);
    for (int x = 110; x <= 130; x += 10) {
        seat_mouse_move(desktop->seat, desktop_place(desktop, x, 100));
        WAIT_FOR(desktop, is_panned_by(desktop, x - 60));
    }
    seat_mouse_button(desktop->seat, BTN_MIDDLE, false);
}

SCU_TEST(the_upper_button_picks_where_it_is_let_go)
{
    g_autoptr(Desktop) desktop = desktop_open((DesktopOptions){0});
    bring_pen(desktop, TABLET_PEN, 100, 100);
    draw_row(desktop, PRESSING, 100);
    WAIT_FOR(desktop, desktop_shown(desktop, 250, 100) == INK);
    desktop_pen_travel(desktop, HOVERING, (ScuPoint){400, 100}, (ScuPoint){250, 100});
    seat_pen_button(desktop->seat, BTN_STYLUS2, true);
    desktop_pen_travel(desktop, HOVERING, (ScuPoint){250, 100}, (ScuPoint){250, 300});
    seat_pen_button(desktop->seat, BTN_STYLUS2, false);
    /* The colour comes back from the engine's thread, so the first strokes may still be ink. */
    for (int tries = 0; desktop_shown(desktop, 250, 100) != GROUND; tries++) {
        g_assert_cmpint(tries, <, 200);
        desktop_pen_stroke(desktop, PRESSING, (ScuPoint){250, 50}, (ScuPoint){250, 150});
        compositor_run(desktop->compositor, 0.1);
    }
    g_assert_cmphex(desktop_shown(desktop, 150, 100), ==, INK);
}

SCU_TEST(a_button_set_to_erase_erases_while_it_is_held)
{
    g_autoptr(Desktop) desktop =
        desktop_open((DesktopOptions){.settings = ", 'lower-button': 'erase'"});
    bring_pen(desktop, TABLET_PEN, 100, 50);
    seat_pen_button(desktop->seat, BTN_STYLUS, true);
    draw_row(desktop, PRESSING, 50);
    draw_row(desktop, PRESSING, 150);

    /* Let go of over the top bar, where the canvas does not hear of it. */
    seat_pen_move(desktop->seat, (TabletAxes){{SCREEN_WIDTH / 2.0, 10}});
    seat_pen_button(desktop->seat, BTN_STYLUS, false);
    draw_row(desktop, PRESSING, 250);

    /* And let go of out of range. */
    seat_pen_button(desktop->seat, BTN_STYLUS, true);
    seat_pen_leave(desktop->seat);
    bring_pen(desktop, TABLET_PEN, 100, 350);
    draw_row(desktop, PRESSING, 350);

    WAIT_FOR(desktop, desktop_shown(desktop, 250, 350) == INK);
    g_assert_cmphex(desktop_shown(desktop, 250, 50), ==, PAPER);
    g_assert_cmphex(desktop_shown(desktop, 250, 150), ==, PAPER);
    g_assert_cmphex(desktop_shown(desktop, 250, 250), ==, INK);
}

static int marked_across(const Desktop *desktop, int x, int y)
{
    return desktop_count_marked(desktop, (ScuRect){x, y - 45, 40, 90});
}

/* A script's tilt of 1 is libmypaint's 60°. */
SCU_TEST(a_tilted_pencil_shades_as_a_scripts_does)
{
    g_autoptr(Desktop) desktop = desktop_open((DesktopOptions){
        .brush = "pencil/HB",
        .script = "{'op': 'stroke', 'brush': 'pencil/HB', 'radius': 6, 'color': '#000000', "
                  "'points': [[0, 100, 50, 0.8, 0.9, 0], [0.375, 400, 50, 0.8, 0.9, 0]]}"});
    bring_pen(desktop, TABLET_PEN, 100, 150);
    draw_row(desktop, (TabletAxes){.pressure = 0.8, .tilt_x = 54}, 150);
    draw_row(desktop, (TabletAxes){.pressure = 0.8}, 250);
    WAIT_FOR(desktop, marked_across(desktop, 300, 250) > 100);
    int scripted = marked_across(desktop, 200, 50), tilted = marked_across(desktop, 200, 150);
    g_assert_cmpint(abs(tilted - scripted), <, scripted / 6);
    g_assert_cmpint(tilted, >, 3 * marked_across(desktop, 200, 250) / 2);
}

static void waver_then_draw_row(Desktop *desktop, int y)
{
    int pictures = compositor_picture(desktop->compositor)->count;
    desktop_pen_travel(desktop, PRESSING, (ScuPoint){100, y}, (ScuPoint){101, y});
    WAIT_FOR(desktop, compositor_picture(desktop->compositor)->count > pictures);
    compositor_run(desktop->compositor, 0.05);
    desktop_pen_travel(desktop, PRESSING, (ScuPoint){101, y}, (ScuPoint){400, y});
    seat_pen_tip(desktop->seat, false);
    WAIT_FOR(desktop, desktop_shown(desktop, 250, y) == INK);
}

SCU_TEST(a_pen_that_lands_after_a_silence_paints)
{
    g_autoptr(Desktop) desktop =
        desktop_open((DesktopOptions){.settings = ", 'hold-to-pick': true, 'hold-seconds': 2"});
    for (int y = 100; y <= 200; y += 100) {
        seat_pen_enter(desktop->seat, TABLET_PEN, (TabletAxes){desktop_place(desktop, 100, y), 1},
                       true);
        waver_then_draw_row(desktop, y);
        seat_pen_leave(desktop->seat);
        seat_skip_time(desktop->seat, 60);
    }
    /* One that hovers quite still is silent too. */
    bring_pen(desktop, TABLET_PEN, 100, 300);
    seat_skip_time(desktop->seat, 60);
    seat_pen_tip(desktop->seat, true);
    waver_then_draw_row(desktop, 300);
}

SCU_TEST(a_pointer_that_moves_during_a_stroke_draws_nothing)
{
    g_autoptr(Desktop) desktop = desktop_open((DesktopOptions){0});
    bring_pen(desktop, TABLET_PEN, 50, 100);
    desktop_pen_travel(desktop, PRESSING, (ScuPoint){50, 100}, (ScuPoint){50, 100});
    seat_pen_tip(desktop->seat, true);
    for (int x = 50; x < 550; x += 100) {
        desktop_pen_travel(desktop, PRESSING, (ScuPoint){x, 100}, (ScuPoint){x + 100, 100});
        seat_mouse_warp(desktop->seat, desktop_place(desktop, x, 350));
        seat_mouse_move(desktop->seat, desktop_place(desktop, x + 5, 340));
        seat_mouse_move(desktop->seat, desktop_place(desktop, x + 10, 330));
        if (x == 250) {
            seat_mouse_button(desktop->seat, BTN_LEFT, true);
            seat_mouse_move(desktop->seat, desktop_place(desktop, x + 60, 300));
            seat_mouse_button(desktop->seat, BTN_LEFT, false);
        }
        compositor_run(desktop->compositor, 0.03);
    }
    seat_pen_tip(desktop->seat, false);
    seat_pen_leave(desktop->seat);
    WAIT_FOR(desktop, desktop_shown(desktop, 530, 100) == INK);
    for (int x = 60; x < 530; x++)
        g_assert_cmphex(desktop_shown(desktop, x, 100), ==, INK);
    g_assert_cmpint(desktop_count_marked(desktop, (ScuRect){0, 115, PAINTING_WIDTH, 180}), ==, 0);

    seat_type(desktop->seat, KEY_LEFTCTRL, KEY_Z);
    WAIT_FOR(desktop, desktop_count_marked(desktop, (ScuRect){0, 90, PAINTING_WIDTH, 20}) == 0);
}

static void drag_finger(Desktop *desktop, int y)
{
    seat_finger_down(desktop->seat, 0, desktop_place(desktop, 100, y));
    for (int x = 110; x <= 160; x += 10)
        seat_finger_move(desktop->seat, 0, desktop_place(desktop, x, y));
    seat_finger_up(desktop->seat, 0);
}

SCU_TEST(a_hand_is_ignored_for_as_long_as_the_pen_is_in_range)
{
    g_autoptr(Desktop) desktop = desktop_open((DesktopOptions){0});
    drag_finger(desktop, 50);
    WAIT_FOR(desktop, desktop_shown(desktop, 130, 50) == INK);

    bring_pen(desktop, TABLET_PEN, 100, 150);
    seat_skip_time(desktop->seat, 5);
    drag_finger(desktop, 250);
    draw_row(desktop, PRESSING, 150);
    WAIT_FOR(desktop, desktop_shown(desktop, 250, 150) == INK);
    g_assert_true(is_panned_by(desktop, 0));

    seat_pen_leave(desktop->seat);
    seat_skip_time(desktop->seat, 5);
    drag_finger(desktop, 250);
    WAIT_FOR(desktop, is_panned_by(desktop, 60));
}
