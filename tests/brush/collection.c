/* What must hold for every installed brush: MyPaint's, and the built-in ones. */
#include "base/parallel.h"
#include "brush/rig.h"
#include "brush/stock.h"
#include "document/selection.h"

enum { WIDTH = 192, HEIGHT = 120, ROOMY = 640 };

static const ScuRect canvas = {0, 0, WIDTH, HEIGHT};

static void for_each_brush(bool mypaint, void (*check)(ScuSession *, ScuStrokeOptions),
                           ScuSession *session)
{
    g_auto(GStrv) names = strokes_brush_names(mypaint);
    g_assert_cmpuint(g_strv_length(names), >=, mypaint ? 196 : 25);
    for (char **name = names; *name; name++) {
        g_test_message("%s", *name);
        g_autoptr(ScuBrush) brush = strokes_find_brush(*name);
        check(session, options_for(brush));
    }
}

/* Paint of every alpha, and a clear strip on the right. */
static ScuSession *painted_session(void)
{
    ScuSession *session = test_session(WIDTH, HEIGHT);
    picture_put(session, picture_dense((ScuRect){0, 0, 128, 128}, 3, false));
    return session;
}

static GArray *scribble(void)
{
    return strokes_scribble((ScuRect){50, 35, 90, 50}, g_test_slow() ? 600 : 60);
}

static void assert_unselected_pixels_stay(ScuSession *session, const ScuTileMap *after)
{
    ScuRect tiles = scu_tiles_touching(canvas);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        g_autoptr(ScuTile) selected = scu_selection_coverage(test_document(session), pos);
        ScuCoverage scratch;
        const uint8_t *coverage = scu_coverage_tile_values(selected, &scratch)->value;
        ScuTile *old = scu_tile_map_get(strokes_tiles(session), pos),
                *new = scu_tile_map_get(after, pos);
        const ScuPixels *was = scu_tile_pin(old, NULL), *is = scu_tile_pin(new, NULL);
        for (int index = 0; old != new &&index < SCU_TILE_AREA; index++) {
            if (coverage[index] == 0)
                g_assert_cmpint(
                    pixel_difference(scu_pixels_get(was, index), scu_pixels_get(is, index)), ==, 0);
        }
        scu_tile_unpin(old);
        scu_tile_unpin(new);
    }
}

static void check_repeatable(ScuSession *session, ScuStrokeOptions options)
{
    g_autoptr(GArray) samples = scribble();
    options.radius = CLAMP(scu_brush_radius(options.brush), 4, 16);
    scu_set_thread_count(1);
    g_autoptr(ScuTileMap) first = try_stroke(session, &options, samples, 1);
    scu_set_thread_count(8);
    g_autoptr(ScuTileMap) second = try_stroke(session, &options, samples, 50);
    g_assert_cmpint(largest_difference(first, second, scu_tiles_rect(scu_tiles_touching(canvas))),
                    ==, 0);
    assert_unselected_pixels_stay(session, second);
}

static void check_all_repeatable(bool mypaint)
{
    g_autoptr(ScuSession) session = painted_session();
    for_each_brush(mypaint, check_repeatable, session);
    test_run(session, "{'op':'select.ellipse','rect':[40,20,110,70],'feather':8}");
    for_each_brush(mypaint, check_repeatable, session);
}

SCU_TEST(mypaint_brushes_ignore_batches_and_threads_and_obey_the_selection)
{
    check_all_repeatable(true);
}

SCU_TEST(built_in_brushes_ignore_batches_and_threads_and_obey_the_selection)
{
    check_all_repeatable(false);
}

/* tests/wet/ checks what those do. */
static bool needs_wet_paint(const ScuBrush *brush)
{
    return brush->settings.wet.concentration == 0;
}

static void check_paints(ScuSession *session, ScuStrokeOptions options)
{
    if (needs_wet_paint(options.brush))
        return;
    g_autoptr(GArray) samples = scribble();
    g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, samples, 50);
    g_assert_cmpint(largest_difference(tiles, strokes_tiles(session), canvas), >, 30);
}

SCU_TEST(every_brush_changes_the_picture)
{
    g_autoptr(ScuSession) session = painted_session();
    for_each_brush(true, check_paints, session);
    for_each_brush(false, check_paints, session);
}

static void check_lifts(ScuSession *session, ScuStrokeOptions options)
{
    g_autoptr(GArray) samples = scribble();
    for (guint i = 0; i < samples->len; i++)
        g_array_index(samples, ScuPenSample, i).pressure = 0;
    g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, samples, 50);
    g_assert_cmpint(largest_difference(tiles, strokes_tiles(session), canvas), ==, 0);
}

SCU_TEST(no_brush_draws_while_the_pen_is_lifted)
{
    g_autoptr(ScuSession) session = painted_session();
    for_each_brush(true, check_lifts, session);
    for_each_brush(false, check_lifts, session);
}

static int most_blue(const ScuTileMap *tiles)
{
    int most = 0;
    g_autoptr(GArray) entries = scu_tile_map_list(tiles, SCU_ALL_TILES);
    for (guint i = 0; i < entries->len; i++) {
        ScuTile *tile = g_array_index(entries, ScuTileEntry, i).tile;
        const uint16_t *blues = scu_tile_pin(tile, NULL)->plane[SCU_B];
        for (int index = 0; index < SCU_TILE_AREA; index++)
            most = MAX(most, blues[index]);
        scu_tile_unpin(tile);
    }
    return most;
}

static void check_tools(ScuSession *session, ScuStrokeOptions options)
{
    const ScuRect filled = {0, 0, 64, HEIGHT}, empty = {64, 0, WIDTH - 64, HEIGHT};
    g_autoptr(GArray) samples = strokes_line((ScuPoint){20, 50}, (ScuPoint){120, 70}, 30);
    for (guint i = 0; i < samples->len; i++)
        g_array_index(samples, ScuPenSample, i).pressure = 0.6;
    options.radius = CLAMP(scu_brush_radius(options.brush), 2, 8);
    options.tool = SCU_TOOL_PAINT;
    g_autoptr(ScuTileMap) painted = try_stroke(session, &options, samples, 30);
    options.tool = SCU_TOOL_ERASE;
    g_autoptr(ScuTileMap) erased = try_stroke(session, &options, samples, 30);
    options.tool = SCU_TOOL_SMUDGE;
    g_autoptr(ScuTileMap) smudged = try_stroke(session, &options, samples, 30);

    const ScuTileMap *before = strokes_tiles(session);
    g_assert_cmpint(most_blue(painted), >, 30);
    g_assert_cmpint(largest_difference(erased, before, filled), >, 30);
    g_assert_cmpint(largest_difference(erased, before, empty), ==, 0);
    g_assert_cmpint(largest_difference(smudged, before, canvas), >, 30);
    g_assert_cmpint(most_blue(smudged), <, 100);
}

SCU_TEST(any_brush_can_paint_erase_or_smudge)
{
    g_autoptr(ScuSession) session = test_session(WIDTH, HEIGHT);
    test_run(session, "{'op':'select.rect','rect':[0,0,64,120]}");
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'select.none'}");
    for_each_brush(true, check_tools, session);
    for_each_brush(false, check_tools, session);
}

static void check_no_streak(ScuSession *session, ScuStrokeOptions options)
{
    /* The farthest that any of them throws a dab is well short of the gap. */
    options.radius = 2;
    g_autoptr(GArray) near = strokes_line((ScuPoint){20, 20}, (ScuPoint){40, 30}, 8);
    g_autoptr(GArray) far = strokes_line((ScuPoint){8000, 8000}, (ScuPoint){8020, 8010}, 8);
    strokes_play(session, &options, near, 8);
    strokes_play(session, &options, far, 8);
    g_autoptr(GArray) between =
        scu_tile_map_list(strokes_tiles(session), (ScuRect){30, 30, 65, 65});
    g_assert_cmpuint(between->len, ==, 0);
    test_run(session, "{'op':'undo','steps':2}");
}

SCU_TEST(no_brush_leaves_a_streak_between_distant_strokes)
{
    g_autoptr(ScuSession) session = test_session(8192, 8192);
    for_each_brush(true, check_no_streak, session);
    for_each_brush(false, check_no_streak, session);
}

static void check_tap(ScuSession *session, ScuStrokeOptions options)
{
    if (needs_wet_paint(options.brush))
        return;
    g_autoptr(GArray) tap = strokes_line((ScuPoint){70, 60}, (ScuPoint){70, 60}, 1);
    g_array_index(tap, ScuPenSample, 0).pressure = 0.7;
    g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, tap, 1);
    g_assert_cmpint(largest_difference(tiles, strokes_tiles(session), canvas), >, 2);
}

SCU_TEST(a_tap_leaves_a_dot)
{
    g_autoptr(ScuSession) session = painted_session();
    for_each_brush(true, check_tap, session);
    for_each_brush(false, check_tap, session);
}

/* Some act before the pen lands, and some hang on the stock surface's random sampling. */
static bool is_comparable(const ScuBrush *brush)
{
    return scu_brush_range(brush, MYPAINT_BRUSH_SETTING_SMUDGE_LENGTH).most < 1 &&
           scu_brush_range(brush, MYPAINT_BRUSH_SETTING_OPAQUE_MULTIPLY).least < 1 &&
           !scu_brush_uses(brush, MYPAINT_BRUSH_SETTING_SMUDGE_TRANSPARENCY);
}

static void check_as_made(ScuSession *session, ScuStrokeOptions options)
{
    if (!is_comparable(options.brush))
        return;
    g_autoptr(GArray) samples = strokes_line((ScuPoint){260, 300}, (ScuPoint){380, 340}, 40);
    for (guint i = 0; i < samples->len; i++)
        g_array_index(samples, ScuPenSample, i).pressure = MAX(0, sin(i / 11.0));
    g_autoptr(ScuTileMap) ours = try_stroke(session, &options, samples, 50);
    g_autoptr(StockSurface) stock = stock_surface_new(ROOMY, ROOMY, strokes_tiles(session));
    stock_surface_stroke(stock, &options, samples, 50);
    double apart = 0, change = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i += 7) {
        int x = 230 + i % WIDTH, y = 260 + i / WIDTH;
        ScuPixel theirs = stock_surface_pixel(stock, x, y);
        apart += pixel_difference(theirs, picture_pixel(ours, x, y));
        change += pixel_difference(theirs, picture_pixel(strokes_tiles(session), x, y));
    }
    /* Its surface loses a step or so to each dab. */
    g_assert_cmpfloat(apart, <, 0.03 * change + 10000);
}

SCU_TEST(mypaint_brushes_paint_as_they_do_on_its_own_surface)
{
    g_autoptr(ScuSession) session = test_session(ROOMY, ROOMY);
    picture_put(session, picture_dense((ScuRect){0, 0, ROOMY, ROOMY}, 3, true));
    for_each_brush(true, check_as_made, session);
}
