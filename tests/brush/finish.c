/* What comes after the batch, and how strokes go with selections, masks, locks and symmetry. */
#include "base/parallel.h"
#include "brush/rig.h"
#include "compose/compose.h"
#include "document/selection.h"

enum { SIDE = 192 };

static const ScuRect canvas = {0, 0, SIDE, SIDE};

static ScuSession *painted_session(bool opaque)
{
    ScuSession *session = test_session(SIDE, SIDE);
    picture_put(session, picture_dense(canvas, 5, opaque));
    return session;
}

static GArray *scribble(void)
{
    return strokes_scribble((ScuRect){30, 30, 130, 130}, 80);
}

static GArray *across(void)
{
    return strokes_line((ScuPoint){30, 96}, (ScuPoint){160, 96}, 20);
}

/* To and fro along one line. */
static GArray *scrub(int passes)
{
    GArray *samples = strokes_line((ScuPoint){20, 96}, (ScuPoint){20, 96}, passes + 1);
    for (int i = 1; i <= passes; i += 2)
        g_array_index(samples, ScuPenSample, i).x = 170;
    return samples;
}

static double most_alpha(const ScuTileMap *tiles)
{
    double most = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        most = fmax(most, alpha_at(tiles, i % SIDE, i / SIDE));
    return most;
}

/* One of each way to paint, from a plain dab to all of them at once. */
enum { VARIETIES = 8 };

static ScuBrush *variety(int number, ScuStrokeOptions *options)
{
    ScuBrush *brush = strokes_round_brush(22);
    *options = options_for(brush);
    brush->base[MYPAINT_BRUSH_SETTING_OPAQUE] = 0.6F;
    if (number % 2) {
        g_ptr_array_add(brush->tips, strokes_noise_image(40, number == 3 ? 4 : 1, true));
        brush->settings.angle_jitter = brush->settings.scatter = 0.3;
    }
    if (number == 2 || number == 7) {
        brush->base[MYPAINT_BRUSH_SETTING_SMUDGE] = brush->base[MYPAINT_BRUSH_SETTING_PAINT_MODE] =
            0.5F;
        brush->settings.wet_edge = brush->settings.opacity_pressure = 0.5;
    }
    if (number >= 6) {
        brush->dual = strokes_round_brush(8);
        brush->dual->settings.scatter = 1;
        options->opacity = 0.7;
    }
    brush->settings.blend = number == 3 ? SCU_BLEND_OVERLAY : SCU_BLEND_NORMAL;
    options->tool = number == 4 ? SCU_TOOL_CLONE : number == 5 ? SCU_TOOL_SMUDGE : SCU_TOOL_BRUSH;
    options->clone_x = 17;
    return brush;
}

SCU_TEST(every_feature_ignores_batches_and_threads)
{
    g_autoptr(ScuSession) session = painted_session(false);
    g_autoptr(GArray) samples = scribble();
    test_run(session, "{'op':'select.ellipse','rect':[-20,-20,200,200],'feather':6}");
    for (int number = 0; number < VARIETIES; number++) {
        ScuStrokeOptions options;
        g_autoptr(ScuBrush) brush = variety(number, &options);
        brush->grain = strokes_noise_image(20, 1, false);
        brush->settings.grain_anchor = number % 3;
        options.symmetry = (ScuSymmetry){SCU_SYMMETRY_VERTICAL, 90, 90};
        scu_set_thread_count(1);
        g_autoptr(ScuTileMap) first = try_stroke(session, &options, samples, 1);
        scu_set_thread_count(8);
        g_autoptr(ScuTileMap) second = try_stroke(session, &options, samples, 50);
        g_assert_cmpint(largest_difference(first, second, canvas), ==, 0);
        g_assert_cmpint(largest_difference(first, strokes_tiles(session), canvas), >, 1000);
        g_assert_cmpint(
            largest_difference(first, strokes_tiles(session), (ScuRect){160, 160, 32, 32}), ==, 0);
    }
}

/* A smudge paints dab by dab, so only a large one is shared between threads. */
SCU_TEST(a_large_smudge_ignores_threads)
{
    g_autoptr(ScuSession) session = painted_session(false);
    g_autoptr(GArray) samples = across();
    ScuStrokeOptions options;
    g_autoptr(ScuBrush) brush = variety(2, &options);
    scu_brush_set_radius(brush, 100);
    scu_set_thread_count(1);
    g_autoptr(ScuTileMap) first = try_stroke(session, &options, samples, 1);
    scu_set_thread_count(8);
    g_autoptr(ScuTileMap) second = try_stroke(session, &options, samples, 1);
    g_assert_cmpint(largest_difference(first, second, canvas), ==, 0);
    g_assert_cmpint(largest_difference(first, strokes_tiles(session), canvas), >, 1000);
}

SCU_TEST(every_feature_keeps_locked_alpha)
{
    g_autoptr(ScuSession) session = painted_session(false);
    g_autoptr(GArray) samples = across();
    test_run(session, "{'op':'layer.set','alpha_lock':true}");
    for (int number = 0; number < 2 * VARIETIES; number++) {
        ScuStrokeOptions options;
        g_autoptr(ScuBrush) brush = variety(number % VARIETIES, &options);
        bool erases = number >= VARIETIES;
        if (erases) {
            brush->settings.tool = SCU_TOOL_ERASE;
            options.tool = SCU_TOOL_BRUSH;
        }
        g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, samples, 4);
        for (int i = 0; i < SIDE * SIDE; i += 5) {
            ScuPixel pixel = picture_pixel(tiles, i % SIDE, i / SIDE);
            g_assert_cmpint(
                pixel.channel[SCU_A], ==,
                picture_pixel(strokes_tiles(session), i % SIDE, i / SIDE).channel[SCU_A]);
            g_assert_cmpint(pixel.channel[SCU_B], <=, pixel.channel[SCU_A]);
        }
        g_assert_true((largest_difference(tiles, strokes_tiles(session), canvas) == 0) == erases);
    }
}

SCU_TEST(a_stroke_paints_the_active_mask)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'mask.add'}");
    g_autoptr(ScuBrush) brush = strokes_round_brush(10);
    g_autoptr(GArray) samples = across();
    ScuStrokeOptions options = options_for(brush);
    options.color = (ScuColor){0, 0, 0, 0.75};
    strokes_play(session, &options, samples, 2);
    assert_color_near(test_pixel(session, "layer", 96, 96), 1, 0, 0, 1, 0);
    assert_color_near(test_pixel(session, "canvas", 96, 96), 1, 0, 0, 0.25, 0.001);
}

SCU_TEST(a_half_selected_pixel_never_gets_more_than_half)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    test_run(session, "{'op':'select.rect','rect':[96,0,96,192],'feather':20}");
    g_autoptr(ScuBrush) brush = strokes_round_brush(10);
    g_autoptr(GArray) samples = scrub(40);
    ScuStrokeOptions options = options_for(brush);
    strokes_play(session, &options, samples, 1);
    for (int x = 64; x < 128; x++) {
        g_autoptr(ScuTile) selected =
            scu_selection_coverage(test_document(session), (ScuTilePos){1, 1});
        ScuCoverage scratch;
        double share =
            scu_coverage_tile_values(selected, &scratch)->value[scu_index_in_tile(x, 96)] / 255.0;
        g_assert_cmpfloat_with_epsilon(alpha_at(strokes_tiles(session), x, 96), share,
                                       0.51 / SCU_FIX15_ONE);
    }
    g_assert_cmpfloat_with_epsilon(alpha_at(strokes_tiles(session), 96, 96), 0.5, 0.03);
}

SCU_TEST(a_smudge_never_picks_up_what_the_selection_removes)
{
    /* Were its own paint still there outside the selection, it would carry it back in. */
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(10);
    test_run(session, "{'op':'select.rect','rect':[0,0,90,192]}");
    g_autoptr(Rig) rig = rig_new(session, brush);
    rig_stamp(rig, rig_dab(96, 96, 60));
    g_assert_cmpfloat(scu_stamper_pick_up(&rig->stamper, 110, 96, 10, -1).a, ==, 0);
    g_assert_cmpfloat_with_epsilon(scu_stamper_pick_up(&rig->stamper, 90, 96, 10, -1).a, 0.5,
                                   0.001);
}

SCU_TEST(a_stroke_copies_a_tile_once_and_an_edge_tile_twice)
{
    g_autoptr(ScuSession) session = painted_session(true);
    g_autoptr(ScuBrush) brush = strokes_round_brush(10);
    g_autoptr(GArray) samples = scrub(100);
    ScuStrokeOptions options = options_for(brush);
    g_assert_cmpuint(strokes_play(session, &options, samples, 1).tile_copies, ==, 3);
    test_run(session, "{'op':'select.rect','rect':[96,0,96,192]}");
    g_assert_cmpuint(strokes_play(session, &options, samples, 1).tile_copies, ==, 2 + 1);
    test_run(session, "{'op':'layer.add'}");
    g_assert_cmpuint(strokes_play(session, &options, samples, 1).tile_copies, ==, 0);
}

SCU_TEST(a_stroke_stops_at_the_canvas)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    g_autoptr(ScuBrush) brush = strokes_round_brush(300);
    brush->base[MYPAINT_BRUSH_SETTING_HARDNESS] = 1;
    g_autoptr(GArray) samples = across();
    ScuStrokeOptions options = options_for(brush);
    strokes_play(session, &options, samples, 2);
    g_assert_cmpfloat_with_epsilon(ink_in(strokes_tiles(session), (ScuRect){-64, -64, 256, 256}),
                                   100 * 100, 0.01);
}

SCU_TEST(a_wash_never_passes_its_opacity)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(GArray) samples = scrub(30);
    g_autoptr(ScuBrush) brush = strokes_round_brush(20);
    brush->settings.opacity = 0.8;
    ScuStrokeOptions options = options_for(brush);
    options.opacity = 0.5;
    for (int varied = 0; varied < 2; varied++) {
        brush->settings.hue_jitter = varied * 0.001;
        SCU_FOR_EACH_TIER(tier) {
            strokes_play(session, &options, samples, 2);
            g_assert_cmpfloat_with_epsilon(most_alpha(strokes_tiles(session)), 0.4,
                                           1.0 / SCU_FIX15_ONE);
            assert_color_near(test_pixel(session, "layer", 96, 96), 0.3, 0.6, 0.9, 0.4, 0.003);
            test_run(session, "{'op':'undo'}");
        }
    }
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    options.tool = SCU_TOOL_ERASE;
    strokes_play(session, &options, samples, 2);
    assert_color_near(test_pixel(session, "layer", 96, 96), 1, 0, 0, 0.6, 0.0001);
}

SCU_TEST(pressure_can_set_the_ceiling)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(20);
    brush->settings.opacity_pressure = 1;
    for (int varied = 0; varied < 2; varied++) {
        brush->settings.hue_jitter = varied * 0.001;
        g_autoptr(Rig) rig = rig_new(session, brush);
        const float pressures[] = {0.3F, 0.7F, 0.2F}, wanted[] = {0.3F, 0.7F, 0.7F};
        for (int i = 0; i < 3 * 40; i++) {
            ScuMappedDab dab = rig_dab(96, 96, 20);
            dab.opacity = 0.3F;
            dab.pressure = pressures[i / 40];
            rig_stamp(rig, dab);
            if (i % 40 == 39)
                g_assert_cmpfloat_with_epsilon(alpha_at(rig_tiles(rig), 96, 96), wanted[i / 40],
                                               0.001);
        }
    }
}

SCU_TEST(a_wet_edge_is_darker_than_the_body)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(ScuBrush) brush = strokes_round_brush(30);
    brush->settings.wet_edge = 1;
    g_autoptr(GArray) samples = across();
    ScuStrokeOptions options = options_for(brush);
    g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, samples, 2);
    double rim = 0;
    for (int y = 66; y < 72; y++)
        rim = fmax(rim, alpha_at(tiles, 96, y));
    g_assert_cmpfloat(rim, >, 1.3 * alpha_at(tiles, 96, 96));
    g_assert_cmpfloat(alpha_at(tiles, 96, 96), >, 0.2);
}

SCU_TEST(a_blend_mode_acts_as_a_layer_of_that_mode_would)
{
    g_autoptr(ScuSession) clear = test_session(SIDE, SIDE);
    g_autoptr(ScuSession) painted = painted_session(false);
    g_autoptr(GArray) samples = strokes_scribble((ScuRect){70, 70, 50, 50}, 20);
    g_autoptr(ScuBrush) brush = strokes_round_brush(6);
    ScuStrokeOptions options = options_for(brush);
    options.opacity = 0.8;
    ScuTilePos middle = {1, 1};
    for (ScuBlend blend = SCU_BLEND_NORMAL; blend < SCU_BLEND_PASS_THROUGH; blend++) {
        brush->settings.hue_jitter = blend % 2 * 0.5;
        brush->settings.blend = SCU_BLEND_NORMAL;
        g_autoptr(ScuTileMap) alone = try_stroke(clear, &options, samples, 2);
        ScuBlending how = SCU_PLAIN_BLENDING;
        how.blend = brush->settings.blend = blend;
        ScuTile *blended = NULL;
        g_assert_true(scu_compose_pair(scu_tile_map_get(strokes_tiles(painted), middle),
                                       scu_tile_map_get(alone, middle), how, middle, &blended,
                                       NULL));
        g_autoptr(ScuTileMap) wanted = NULL;
        scu_tile_map_set(&wanted, middle, blended);
        g_autoptr(ScuTileMap) tiles = try_stroke(painted, &options, samples, 2);
        g_assert_cmpint(largest_difference(tiles, wanted, scu_tile_rect(middle)), <=, 1);
    }

    test_run(clear, "{'op':'layer.fill','color':[1,0.5,0,1]}");
    g_autoptr(GArray) to_and_fro = scrub(9);
    brush->settings = scu_default_brush_settings;
    brush->settings.blend = SCU_BLEND_MULTIPLY;
    options.opacity = 1;
    strokes_play(clear, &options, to_and_fro, 2);
    assert_color_near(test_pixel(clear, "layer", 96, 96), 0.3, 0.3, 0, 1, 0.0001);
}

SCU_TEST(a_clone_reads_its_source_as_the_stroke_found_it)
{
    g_autoptr(ScuSession) session = painted_session(true);
    g_autoptr(ScuBrush) brush = strokes_round_brush(20);
    g_autoptr(GArray) samples = scrub(5);
    ScuStrokeOptions options = options_for(brush);
    options.tool = SCU_TOOL_CLONE;
    options.clone_x = -7;
    options.clone_y = 3;
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, samples, 1);
        for (int x = 25; x < 165; x++) {
            ScuPixel source = picture_pixel(strokes_tiles(session), x - 7, 93);
            g_assert_cmpint(pixel_difference(picture_pixel(tiles, x, 90), source), <=, 1);
        }
        g_assert_cmpint(
            largest_difference(tiles, strokes_tiles(session), (ScuRect){0, 0, SIDE, 75}), ==, 0);
    }
    /* Where the source is empty there is nothing to lay. */
    options.clone_x = 5000;
    g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, samples, 1);
    g_assert_cmpint(largest_difference(tiles, strokes_tiles(session), canvas), ==, 0);
}

SCU_TEST(paint_shows_only_through_the_dual_brush)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(GArray) samples = across();
    g_autoptr(ScuBrush) dual = strokes_round_brush(3);
    scu_brush_set_spacing(dual, 2);
    g_ptr_array_add(dual->tips, strokes_noise_image(9, 1, true));
    g_autoptr(ScuBrush) brush = strokes_round_brush(10);
    brush->base[MYPAINT_BRUSH_SETTING_HARDNESS] = 0.1F;

    ScuStrokeOptions options = options_for(dual);
    options.radius = 6;
    g_autoptr(ScuTileMap) marks = try_stroke(session, &options, samples, 2);
    options.brush = brush;
    options.radius = 20;
    g_autoptr(ScuTileMap) alone = try_stroke(session, &options, samples, 2);
    brush->dual = scu_brush_ref(dual);
    g_autoptr(ScuTileMap) both = try_stroke(session, &options, samples, 2);
    for (int i = 0; i < 40 * SIDE; i++) {
        int x = i % SIDE, y = 76 + i / SIDE;
        g_assert_cmpfloat_with_epsilon(alpha_at(both, x, y),
                                       alpha_at(alone, x, y) * alpha_at(marks, x, y), 0.001);
    }
    g_assert_cmpfloat(ink_in(both, canvas), >, 100);
}

/* Where a pixel's twin lies about the middle of the canvas, by one of the square's symmetries. */
static int twin_difference(const ScuTileMap *tiles, bool flip_x, bool flip_y, bool swap)
{
    int largest = 0;
    for (int i = 0; i < SIDE * SIDE; i += 3) {
        int x = i % SIDE, y = i / SIDE;
        int u = flip_x ? SIDE - 1 - x : x, v = flip_y ? SIDE - 1 - y : y;
        ScuPixel twin = picture_pixel(tiles, swap ? v : u, swap ? u : v);
        int difference = pixel_difference(picture_pixel(tiles, x, y), twin);
        largest = MAX(largest, difference);
    }
    return largest;
}

SCU_TEST(symmetric_copies_match)
{
    const struct {
        ScuSymmetry symmetry;
        int copies;
        bool flip_x, flip_y, swap;
    } cases[] = {
        {{SCU_SYMMETRY_VERTICAL, 96, 96}, 2, .flip_x = true},
        {{SCU_SYMMETRY_HORIZONTAL, 96, 96}, 2, .flip_y = true},
        {{SCU_SYMMETRY_HORIZONTAL, 96, 96, 45}, 2, .swap = true},
        {{SCU_SYMMETRY_QUADRANT, 96, 96}, 4, .flip_x = true},
        {{SCU_SYMMETRY_QUADRANT, 96, 96}, 4, .flip_y = true},
        {{SCU_SYMMETRY_RADIAL, 96, 96, .count = 4}, 4, .flip_x = true, .swap = true},
        {{SCU_SYMMETRY_KALEIDOSCOPE, 96, 96, .count = 4}, 8, .swap = true},
    };
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    g_autoptr(GArray) samples = strokes_scribble((ScuRect){125, 20, 15, 15}, 20);
    for (int shaped = 0; shaped < 2; shaped++) {
        g_autoptr(ScuBrush) brush = strokes_round_brush(8);
        scu_brush_set_spacing(brush, 0.5);
        brush->settings.angle_jitter = brush->settings.scatter = brush->settings.roundness = 0.4;
        if (shaped) {
            g_ptr_array_add(brush->tips, strokes_noise_image(16, 1, false));
            brush->grain = strokes_noise_image(8, 1, false);
            brush->settings.grain_anchor = SCU_GRAIN_STAMP;
        }
        ScuStrokeOptions options = options_for(brush);
        g_autoptr(ScuTileMap) alone = try_stroke(session, &options, samples, 2);
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            options.symmetry = cases[i].symmetry;
            g_autoptr(ScuTileMap) tiles = try_stroke(session, &options, samples, 2);
            g_assert_cmpint(twin_difference(tiles, cases[i].flip_x, cases[i].flip_y, cases[i].swap),
                            <=, shaped ? 3 * 128 : 8);
            g_assert_cmpfloat_with_epsilon(ink_in(tiles, canvas) / ink_in(alone, canvas),
                                           cases[i].copies, 0.01);
        }
    }
}

SCU_TEST(each_copy_of_a_smudge_carries_its_own_paint)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    test_run(session, "{'op':'select.rect','rect':[0,0,96,60]}");
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'select.rect','rect':[96,0,96,60]}");
    test_run(session, "{'op':'layer.fill','color':'#0000ff'}");
    test_run(session, "{'op':'select.none'}");
    g_autoptr(ScuBrush) brush = strokes_round_brush(15);
    g_autoptr(GArray) down = strokes_line((ScuPoint){40, 30}, (ScuPoint){40, 90}, 20);
    ScuStrokeOptions options = options_for(brush);
    options.tool = SCU_TOOL_SMUDGE;
    options.symmetry = (ScuSymmetry){SCU_SYMMETRY_VERTICAL, 96, 96};
    strokes_play(session, &options, down, 2);
    ScuColor left = test_pixel(session, "layer", 40, 80);
    g_assert_cmpfloat(left.a, >, 0.2);
    assert_color_near(left, 1, 0, 0, left.a, 0.001);
    assert_color_near(test_pixel(session, "layer", 151, 80), 0, 0, 1, left.a, 0.001);
}
