/* Scaled displays, on which 100% is still one pixel of the painting to one of the screen. */
#include "support/test.h"
#include "wayland/desktop.h"

#include <math.h>

static void assert_sharp_and_true_to_the_pen(double scale)
{
    g_autoptr(Desktop) desktop = desktop_open((DesktopOptions){
        scale, .script = "{'op': 'select.rect', 'rect': [101, 51, 301, 1]}\n"
                         "{'op': 'select.rect', 'rect': [101, 51, 1, 301], 'mode': 'add'}\n"
                         "{'op': 'layer.fill', 'color': '#000000'}\n"
                         "{'op': 'select.none'}"});
    if (scale != floor(scale) && !compositor_client_scales_by_fractions(desktop->compositor)) {
        g_test_skip("This GTK has no fractional scales");
        return;
    }
    g_assert_cmpfloat_with_epsilon(desktop->scale, scale, 0.001);
    for (int y = 0; y < 300; y++) {
        for (int x = 0; x < PAINTING_WIDTH; x++) {
            bool on_line = (y == 51 && x >= 101 && x < 402) || (x == 101 && y >= 51);
            g_assert_cmphex(desktop_shown(desktop, x, y), ==, on_line ? INK : GROUND);
        }
    }

    seat_pen_enter(desktop->seat, TABLET_PEN, (TabletAxes){desktop_place(desktop, 200, 200)},
                   false);
    desktop_pen_stroke(desktop, (TabletAxes){.pressure = 1}, (ScuPoint){200, 200},
                       (ScuPoint){500, 200});
    WAIT_FOR(desktop, desktop_shown(desktop, 450, 200) == INK);
    for (int away = 0; away < 12; away++) {
        int above = (int)(desktop_shown(desktop, 350, 199 - away) >> 16);
        int below = (int)(desktop_shown(desktop, 350, 200 + away) >> 16);
        g_assert_cmpint(abs(above - below), <, 16);
    }
}

SCU_TEST(a_whole_scale)
{
    assert_sharp_and_true_to_the_pen(2);
}

SCU_TEST(a_fractional_scale)
{
    assert_sharp_and_true_to_the_pen(1.25);
}
