/* How a brush that follows speed starts, with and without the pen's hovering. */
#include "brush/rig.h"

enum { WIDTH = 640, HEIGHT = 64, LANDING = 100, HOVER = 240 };

typedef struct {
    double speed, ends_at; /* in pixels a second, and seconds from the landing */
} Hover;

/* A level line at 1000 pixels a second and 240 samples a second. */
static ScuTileMap *paint(const ScuBrush *brush, const Hover *hover)
{
    g_autoptr(ScuSession) session = test_session(WIDTH, HEIGHT);
    ScuStrokeOptions options = options_for(brush);
    options.radius = 8;
    options.live = true;
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), &options, NULL);
    ScuPenSample hovered[HOVER];
    for (int i = 0; hover && i < HOVER; i++) {
        double time = (i - HOVER) / 240.0;
        hovered[i] = (ScuPenSample){7 + time + hover->ends_at, LANDING + hover->speed * time, 32};
    }
    scu_stroke_approach(stroke, hovered, hover ? HOVER : 0);
    for (int i = 0; i < 120; i++) {
        ScuPenSample sample = {7 + i / 240.0, LANDING + i * 1000 / 240.0, 32, 0.7};
        g_assert_true(scu_stroke_add(stroke, &sample, 1, NULL));
    }
    g_assert_true(scu_stroke_end(stroke, NULL));
    return scu_tile_map_ref(strokes_tiles(session));
}

/* The line's width at its start, over that in its body. */
static double blob(const ScuBrush *brush, const Hover *hover)
{
    g_autoptr(ScuTileMap) tiles = paint(brush, hover);
    return ink_in(tiles, (ScuRect){LANDING + 6, 0, 8, HEIGHT}) /
           ink_in(tiles, (ScuRect){LANDING + 400, 0, 8, HEIGHT});
}

SCU_TEST(a_pen_that_lands_on_the_move_leaves_no_blob)
{
    g_autoptr(ScuBrush) pen = strokes_find_brush("classic/pen");
    g_assert_cmpfloat(blob(pen, &(Hover){0}), >, 1.25);
    g_assert_cmpfloat_with_epsilon(blob(pen, &(Hover){1000}), 1, 0.08);
}

SCU_TEST(without_fresh_hovering_the_first_step_gives_the_speed)
{
    g_autoptr(ScuBrush) pen = strokes_find_brush("classic/pen");
    g_assert_cmpfloat_with_epsilon(blob(pen, NULL), 1, 0.08);
    g_assert_cmpfloat(blob(pen, &(Hover){0, -2}), ==, blob(pen, NULL));
    g_assert_cmpfloat(blob(pen, &(Hover){NAN}), ==, blob(pen, NULL));
    g_assert_true(isfinite(blob(pen, &(Hover){1e300})));
}

SCU_TEST(hovering_paints_nothing_even_with_a_brush_that_ignores_pressure)
{
    g_autoptr(ScuBrush) brush = strokes_round_brush(8);
    scu_brush_fix(brush, MYPAINT_BRUSH_SETTING_OPAQUE_MULTIPLY, 1);
    brush->base[MYPAINT_BRUSH_SETTING_SLOW_TRACKING] = 5;
    g_autoptr(ScuTileMap) tiles = paint(brush, &(Hover){1000});
    g_assert_cmpfloat(ink_in(tiles, (ScuRect){0, 0, LANDING - 10, HEIGHT}), ==, 0);
    g_assert_cmpfloat(alpha_at(tiles, LANDING + 2, 32), >, 0.9);
}
