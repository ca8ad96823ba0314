/* Loaded brushes: their paint, and its height. */
#include "base/parallel.h"
#include "brush/rig.h"
#include "document/paper.h"
#include "document/relief.h"
#include "tile/budget.h"

static const ScuRect everywhere = {0, 0, 640, 192};

static ScuSession *canvas(void)
{
    ScuSession *session = test_session(everywhere.width, everywhere.height);
    test_run(session, "{'op':'paper.set','kind':'canvas'}");
    return session;
}

/* `more` is further members, each followed by a comma. */
static void line(ScuSession *session, const char *brush, const char *more, ScuRect ends)
{
    test_run(session,
             "{'op':'stroke','brush':'%s','radius':20,%s'points':[[0,%d,%d,0.7],[1,%d,%d,0.7]]}",
             brush, more, ends.x, ends.y, scu_rect_right(ends), scu_rect_bottom(ends));
}

static const ScuRect across = {30, 96, 580, 0}, short_across = {30, 96, 150, 0},
                     down = {100, 20, 0, 150};

static const ScuTileMap *heights(ScuSession *session)
{
    return scu_document_find(test_document(session), test_document(session)->active)->height;
}

static double mean_in(const ScuTileMap *tiles, ScuRect area)
{
    return ink_in(tiles, area) / (double)scu_rect_area(area);
}

/* In pixels. */
static double height_in(ScuSession *session, ScuRect area)
{
    return mean_in(heights(session), area) * SCU_GREATEST_HEIGHT;
}

/* Above 0 on a ridge that runs from left to right. */
static double crest_at(const ScuTileMap *height, int x, int y)
{
    return 2 * alpha_at(height, x, y) - alpha_at(height, x, y - 3) - alpha_at(height, x, y + 3);
}

/* The share of such ridges that is still there. */
static double ridges_left(ScuSession *session, const ScuTileMap *before, ScuRect area)
{
    double products = 0, squares = 0;
    for (int y = area.y; y < scu_rect_bottom(area); y++) {
        for (int x = area.x; x < scu_rect_right(area); x++) {
            products += crest_at(heights(session), x, y) * crest_at(before, x, y);
            squares += crest_at(before, x, y) * crest_at(before, x, y);
        }
    }
    return products / squares;
}

static ScuColor paint_at(ScuSession *session, int x, int y)
{
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'eyedropper','x':%d,'y':%d,'radius':8,'from':'layer'}", x, y);
    ScuColor color;
    g_assert_true(scu_color_from_json(json_object_object_get(reply, "color"), &color));
    return color;
}

SCU_TEST(a_load_runs_out_onto_the_peaks_of_the_paper)
{
    g_autoptr(ScuSession) session = canvas();
    line(session, "paint/oil-flat", "'settings':{'load':4},", across);
    const ScuRect early = {30, 84, 40, 24}, late = {448, 84, 64, 24};
    g_assert_cmpfloat(mean_in(strokes_tiles(session), early), >, 0.98);
    g_assert_cmpfloat(mean_in(strokes_tiles(session), late), >, 0.1);
    g_assert_cmpfloat(mean_in(strokes_tiles(session), late), <, 0.7);
    g_assert_cmpfloat(height_in(session, early), >, 3 * height_in(session, late));

    g_autoptr(ScuPaper) paper = scu_document_paper(test_document(session), NULL);
    uint16_t tooth[SCU_TILE_AREA];
    scu_paper_heights(paper, scu_tile_at(late.x, late.y), tooth);
    double on_peaks = 0, in_hollows = 0;
    for (int y = late.y; y < scu_rect_bottom(late); y++) {
        for (int x = late.x; x < scu_rect_right(late); x++) {
            bool is_peak = tooth[scu_index_in_tile(x, y)] > SCU_FIX15_ONE / 2;
            *(is_peak ? &on_peaks : &in_hollows) += alpha_at(strokes_tiles(session), x, y);
        }
    }
    g_assert_cmpfloat(on_peaks, >, 3 * in_hollows);
}

SCU_TEST(a_scumble_catches_on_earlier_ridges)
{
    g_autoptr(ScuSession) session = canvas();
    line(session, "paint/impasto", "'color':'#000000','settings':{'load':200},", across);
    g_autoptr(ScuTileMap) ridges = scu_tile_map_ref(heights(session));
    line(session, "paint/scumble", "'color':'#ffffff',", across);
    double on_crests = 0, in_furrows = 0;
    for (int i = 0; i < 400 * 16; i++) {
        int x = 100 + i % 400, y = 88 + i / 400;
        bool is_crest = crest_at(ridges, x, y) > 0;
        *(is_crest ? &on_crests : &in_furrows) +=
            picture_pixel(strokes_tiles(session), x, y).channel[SCU_R];
    }
    g_assert_cmpfloat(on_crests, >, 1.5 * in_furrows);
}

SCU_TEST(only_the_bristles_that_cross_paint_pick_it_up)
{
    g_autoptr(ScuSession) session = canvas();
    test_run(session, "{'op':'select.rect','rect':[60,0,80,94]}");
    test_run(session, "{'op':'layer.fill','color':'#0000ff'}");
    test_run(session, "{'op':'select.none'}");
    line(session, "paint/oil-flat", "'color':'#ffff00','settings':{'load':60},", across);
    g_assert_cmpfloat(paint_at(session, 160, 84).r, <, 0.85);
    assert_color_near(paint_at(session, 160, 106), 1, 1, 0, 1, 0.02);
    g_assert_cmpfloat(paint_at(session, 560, 84).r, >, paint_at(session, 160, 84).r + 0.05);
}

/* Corduroy is the same cross-section all along. */
SCU_TEST(furrows_do_not_run_the_length_of_a_stroke)
{
    g_autoptr(ScuSession) session = canvas();
    line(session, "paint/oil-flat", "'settings':{'load':200},", across);
    double products = 0, squares = 0;
    for (int i = 0; i < 300 * 24; i++) {
        int x = 60 + i % 300, y = 84 + i / 300;
        double here = alpha_at(heights(session), x, y + 1) - alpha_at(heights(session), x, y);
        products += here * (alpha_at(heights(session), x + 160, y + 1) -
                            alpha_at(heights(session), x + 160, y));
        squares += here * here;
    }
    g_assert_cmpfloat(fabs(products / squares), <, 0.25);
}

SCU_TEST(a_full_brush_leaves_no_gap_at_any_angle)
{
    for (int degrees = 0; degrees < 360; degrees += 15) {
        g_autoptr(ScuSession) session = test_session(192, 192);
        int dx = (int)(70 * cos(degrees * G_PI / 180)), dy = (int)(70 * sin(degrees * G_PI / 180));
        line(session, "paint/acrylic-round", "'settings':{'load':200,'paper':false},",
             (ScuRect){96 - dx, 96 - dy, 2 * dx, 2 * dy});
        g_assert_cmpfloat(mean_in(strokes_tiles(session), (ScuRect){88, 88, 16, 16}), ==, 1);
    }
}

SCU_TEST(a_dirty_brush_keeps_the_last_colour_through_undo_and_a_save)
{
    g_autoptr(ScuSession) session = canvas();
    const char *dirty_yellow = "'color':'#ffff00','settings':{'dirty':true},";
    line(session, "paint/oil-flat", "'color':'#0000ff',", (ScuRect){30, 30, 100, 0});
    line(session, "paint/oil-flat", dirty_yellow, across);
    g_assert_cmpfloat(paint_at(session, 60, 96).r, <, 0.8);
    g_autofree char *hash = test_hash(session), *path = test_path("dirty.scumble");

    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'save','path':'%s'}", path);
    test_run(session, "{'op':'new','width':8,'height':8}");
    test_run(session, "{'op':'open','path':'%s'}", path);
    line(session, "paint/oil-flat", dirty_yellow, across);
    g_autofree char *again = test_hash(session);
    g_assert_cmpstr(again, ==, hash);

    for (int cleans = 0; cleans < 2; cleans++) {
        test_run(session, "{'op':'undo'}");
        if (cleans)
            test_run(session, "{'op':'brush.clean'}");
        line(session, "paint/oil-flat", cleans ? dirty_yellow : "'color':'#ffff00',", across);
        assert_color_near(paint_at(session, 60, 96), 1, 1, 0, 1, 0.02);
    }
}

SCU_TEST(later_strokes_plough_and_a_scraper_flattens)
{
    const ScuRect middle = {88, 86, 24, 20};
    g_autoptr(ScuSession) session = canvas();
    line(session, "paint/impasto", "'settings':{'load':200},", across);
    double height = height_in(session, middle);
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(heights(session));
    g_assert_cmpfloat(height, >, 3);

    line(session, "blend/bristle", "", down);
    g_assert_cmpfloat(ridges_left(session, before, middle), <, 0.5);
    g_assert_cmpfloat(height_in(session, middle), >, 0.4 * height);
    test_run(session, "{'op':'undo'}");
    line(session, "paint/scraper", "", down);
    g_assert_cmpfloat(height_in(session, middle), <, 0.15 * height);
}

SCU_TEST(erasers_fills_and_clears_remove_height)
{
#define ERASE_DOWN "{'op':'stroke','tool':'erase','radius':60,'points':[[0,100,0,1],[1,100,192,1]],"
    const char *removals[] = {
        (ERASE_DOWN "'brush':'erase/hard'}"),
        (ERASE_DOWN "'brush':'paint/acrylic'}"),
        "{'op':'layer.clear'}",
        "{'op':'fill','x':100,'y':96,'color':'#ff0000'}",
        "{'op':'layer.fill','color':'#ff0000'}",
        "{'op':'fill.gradient','from':[0,0],'to':[640,0],'stops':[[0,'#000000'],[1,'#ffffff']]}",
    };
    const ScuRect inside = {85, 70, 30, 50}, outside = {130, 70, 60, 50};
    g_autoptr(ScuSession) session = canvas();
    line(session, "paint/impasto", "", across);
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(heights(session));
    test_run(session, "{'op':'select.rect','rect':[80,0,40,192]}");
    for (size_t i = 0; i < G_N_ELEMENTS(removals); i++) {
        test_run(session, "%s", removals[i]);
        g_assert_cmpfloat(height_in(session, inside), <, 0.1);
        g_assert_cmpint(largest_difference(heights(session), before, outside), ==, 0);
        test_run(session, "{'op':'undo'}");
        g_assert_cmpint(largest_difference(heights(session), before, everywhere), ==, 0);
    }
    test_run(session, "{'op':'select.none'}");
    test_run(session, "{'op':'layer.clear'}");
    g_assert_null(heights(session));
}

SCU_TEST(selections_locks_and_masks_hold_height_back)
{
    g_autoptr(ScuSession) session = canvas();
    test_run(session, "{'op':'select.rect','rect':[70,0,50,192]}");
    line(session, "paint/impasto", "", across);
    test_run(session, "{'op':'select.none'}");
    const ScuRect left = {0, 0, 70, 192}, selected = {70, 86, 50, 20};
    g_autoptr(ScuTileMap) shape = scu_tile_map_ref(strokes_tiles(session));

    test_run(session, "{'op':'layer.set','alpha_lock':true}");
    line(session, "paint/impasto", "'color':'#ff0000',", across);
    g_assert_cmpfloat(paint_at(session, 90, 96).r, >, 0.5);
    g_assert_cmpfloat(ink_in(strokes_tiles(session), everywhere), ==, ink_in(shape, everywhere));
    g_assert_cmpfloat(height_in(session, left), ==, 0);
    g_assert_cmpfloat(height_in(session, selected), >, 3);

    g_autoptr(ScuTileMap) before = scu_tile_map_ref(heights(session));
    line(session, "paint/impasto", "'tool':'erase',", across);
    g_assert_true(heights(session) == before);
    test_run(session, "{'op':'mask.add'}");
    line(session, "paint/impasto", "", down);
    g_assert_true(heights(session) == before);
    test_run(session, "{'op':'mask.apply'}");
    g_assert_cmpfloat(height_in(session, (ScuRect){92, 86, 16, 20}), <, 0.1);
    g_assert_cmpfloat(height_in(session, (ScuRect){70, 86, 5, 20}), >, 3);
}

SCU_TEST(a_mirrored_stroke_has_the_same_ridges)
{
    g_autoptr(ScuSession) session = canvas();
    line(session, "paint/palette-knife", "'symmetry':'vertical','settings':{'paper':false},",
         (ScuRect){50, 40, 170, 100});
    double difference = 0;
    for (int i = 0; i < 320 * 192; i++)
        difference += fabs(alpha_at(heights(session), i % 320, i / 320) -
                           alpha_at(heights(session), 639 - i % 320, i / 320));
    g_assert_cmpfloat(difference, <, ink_in(heights(session), everywhere) / 200);
}

SCU_TEST(painting_without_thickness_makes_no_height)
{
    g_autoptr(ScuSession) session = canvas();
    line(session, "paint/oil-flat", "'settings':{'thickness':0},", short_across);
    line(session, "blend/bristle", "", down);
    g_assert_cmpfloat(ink_in(strokes_tiles(session), everywhere), >, 1000);
    g_assert_null(heights(session));
}

/* With a taper, which rolls the stroke back, and a lift on the way. */
static char *hash_of_scribble(const char *name, size_t batch)
{
    g_autoptr(ScuSession) session = canvas();
    line(session, "paint/impasto", "'color':'#2040c0',", across);
    g_autoptr(ScuBrush) brush = strokes_find_brush(name);
    g_autoptr(ScuBrush) tapered = scu_brush_copy(brush);
    tapered->settings.pen.taper_end = 2;
    tapered->settings.bristles.dirty = true;
    if (g_str_equal(name, "paint/glaze")) /* so that one goes through a finish */
        tapered->settings.blend = SCU_BLEND_MULTIPLY;
    ScuStrokeOptions options = options_for(tapered);
    options.color = (ScuColor){0.9, 0.8, 0.1, 1};
    options.radius = 14;
    g_autoptr(GArray) samples = strokes_scribble(everywhere, 120);
    strokes_play(session, &options, samples, MIN(batch, samples->len));
    return test_hash(session);
}

SCU_TEST(batches_threads_and_the_memory_budget_change_nothing)
{
    const char *names[] = {"paint/oil-round", "paint/glaze"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *whole = hash_of_scribble(names[i], SIZE_MAX);
        scu_set_thread_count(1);
        size_t budget = scu_memory_budget();
        scu_set_memory_budget(1 << 20);
        g_autofree char *piecemeal = hash_of_scribble(names[i], 1);
        scu_set_memory_budget(budget);
        scu_set_thread_count(0);
        g_assert_cmpstr(piecemeal, ==, whole);
    }
}

SCU_TEST(vector_widths_agree)
{
    g_autoptr(ScuTileMap) paint = NULL;
    g_autoptr(ScuTileMap) height = NULL;
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(ScuSession) session = canvas();
        line(session, "paint/impasto", "'color':'#2040c0',", down);
        line(session, "paint/oil-flat", "'color':'#ffd000',", (ScuRect){30, 70, 400, 60});
        if (!paint) {
            paint = scu_tile_map_ref(strokes_tiles(session));
            height = scu_tile_map_ref(heights(session));
        }
        g_assert_cmpint(largest_difference(strokes_tiles(session), paint, everywhere), <=, 64);
        g_assert_cmpint(largest_difference(heights(session), height, everywhere), <=, 2);
    }
}

SCU_TEST(no_settings_make_invalid_paint)
{
    for (int round = 0; round < 40; round++) {
        g_autoptr(ScuSession) session = test_session(96, 96);
        line(session, "paint/impasto", "'color':'#2040c0',", (ScuRect){0, 48, 96, 0});
        g_autoptr(GString) settings = g_string_new("'dirty':true");
        for (const ScuField *field = scu_field_find(scu_brush_fields, "load");
             !g_str_equal(field[-1].name, "bristle_feather"); field++)
            g_string_append_printf(settings, ",'%s':%g", field->name,
                                   g_test_rand_bit() ? field->min : field->max);
        test_run(session,
                 "{'op':'stroke','brush':'paint/oil-flat','radius':%g,'settings':{%s},"
                 "'points':[[0,-20,10,0.01],[0.1,60,60,1],[0.2,60,60,1],[0.3,20,70,0.3]]}",
                 (double[]){0.2, 1, 9, 150}[round % 4], settings->str);
        for (int i = 0; i < 96 * 96; i++) {
            const ScuPixel pixels[] = {picture_pixel(strokes_tiles(session), i % 96, i / 96),
                                       picture_pixel(heights(session), i % 96, i / 96)};
            for (int n = 0; n < 2 * SCU_CHANNELS; n++)
                g_assert_cmpint(pixels[n / 4].channel[n % 4], <=,
                                MIN(pixels[n / 4].channel[SCU_A], SCU_FIX15_ONE));
        }
    }
}

SCU_TEST(transforms_and_liquify_take_the_height_along)
{
    g_autoptr(ScuSession) session = canvas();
    line(session, "paint/impasto", "", short_across);
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(heights(session));
    test_run(session, "{'op':'canvas.flip','axis':'horizontal'}");
    g_assert_cmpfloat(alpha_at(heights(session), 639 - 100, 90), ==, alpha_at(before, 100, 90));
    test_run(session, "{'op':'undo'}");

    const ScuRect below = {95, 125, 10, 8};
    g_assert_cmpfloat(height_in(session, below), ==, 0);
    test_run(session, "{'op':'liquify','strokes':[{'tool':'push','strength':1,'radius':70,'points':"
                      "[[100,96,1],[100,150,1]]}]}");
    g_assert_cmpfloat(mean_in(strokes_tiles(session), below), >, 0.9);
    g_assert_cmpfloat(height_in(session, below), >, 3);
}

/* A corner would lift the brush and put it down again, which leaves its ends sticking out. */
SCU_TEST(a_shaky_hand_makes_no_corners)
{
    g_autoptr(ScuSession) session = canvas();
    g_autoptr(GString) points = g_string_new("[0,40,96,0.7]");
    for (int i = 1; i < 120; i++)
        g_string_append_printf(points, ",[%d.0e-1,%d,%d,0.7]", i, 40 + (i + 1) / 2 * 8,
                               96 + i / 2 % 2 * 4);
    test_run(session,
             "{'op':'stroke','brush':'paint/oil-flat','radius':30,'settings':{'smoothing':0},"
             "'points':[%s]}",
             points->str);
    g_assert_cmpfloat(mean_in(strokes_tiles(session), (ScuRect){100, 80, 100, 30}), >, 0.9);
    g_assert_cmpfloat(ink_in(strokes_tiles(session), (ScuRect){100, 136, 380, 50}), ==, 0);
}

SCU_TEST(a_blue_glaze_over_yellow_is_green)
{
    g_autoptr(ScuSession) session = canvas();
    test_run(session, "{'op':'layer.fill','color':'#ffe000'}");
    line(session, "paint/glaze", "'color':'#1030c0',", down);
    ScuColor glazed = paint_at(session, 100, 96);
    g_assert_cmpfloat(glazed.g, >, fmax(glazed.r, glazed.b) + 0.1);
}

SCU_TEST(a_glaze_leaves_the_ridges_as_they_are)
{
    g_autoptr(ScuSession) session = canvas();
    line(session, "paint/impasto", "'color':'#ffffff',", across);
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(heights(session));
    line(session, "paint/glaze", "'color':'#ff0000',", down);
    g_assert_cmpfloat(paint_at(session, 100, 96).g, <, 0.85);
    for (int i = 0; i < 80 * 80; i++)
        g_assert_cmpfloat(alpha_at(heights(session), 60 + i % 80, 56 + i / 80), ==,
                          alpha_at(before, 60 + i % 80, 56 + i / 80));
}

SCU_TEST(a_detour_far_from_the_canvas_leaves_no_line_across_it)
{
    g_autoptr(ScuSession) session = canvas();
    test_run(session,
             "{'op':'stroke','brush':'paint/acrylic','points':[[0,-200,96,1],[1,-20000,96,1],"
             "[2,0,90000,1],[3,20000,96,1],[4,900,96,1]]}");
    g_assert_cmpfloat(ink_in(strokes_tiles(session), everywhere), ==, 0);
}
