/* Strokes, the eraser, selections and transforms on a line layer. */
#include "base/parallel.h"
#include "brush/replay.h"
#include "inking.h"

static double mean_difference(const ScuTileMap *a, const ScuTileMap *b, ScuRect rect)
{
    double sum = 0, paint = 0;
    for (int y = rect.y; y < scu_rect_bottom(rect); y++) {
        for (int x = rect.x; x < scu_rect_right(rect); x++) {
            paint += fixture_channel(a, x, y, SCU_A);
            for (int channel = 0; channel < SCU_CHANNELS; channel++)
                sum += fabs(fixture_channel(a, x, y, channel) - fixture_channel(b, x, y, channel));
        }
    }
    g_assert_cmpfloat(paint, >, 0);
    return sum / paint;
}

/* Runs commands on the paint layer and on the line layer, and compares what they leave. */
static double difference_from_paint(const char *first, const char *second)
{
    g_autoptr(ScuSession) session = inking_session(200, 130);
    g_autoptr(ScuTileMap) paint = NULL;
    for (int on_lines = 0; on_lines < 2; on_lines++) {
        test_run(session, "{'op':'layer.select','layer':'%s'}", on_lines ? "Ink" : "Layer 1");
        test_run(session, "%s", first);
        if (second)
            test_run(session, "%s", second);
        if (!on_lines)
            paint = scu_tile_map_ref(fixture_tiles(session));
    }
    assert_as_drawn_afresh(session);
    return mean_difference(paint, fixture_tiles(session), (ScuRect){0, 0, 200, 130});
}

SCU_TEST(every_dry_and_ink_brush_draws_a_line_as_it_paints)
{
    g_autofree char *points = wave_points(20, 60, 180, 70, 25, 150);
    const char *const sets[] = {"pencil", "ink", "dry", "marker"};
    int tried = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        g_auto(GStrv) names = scu_library_names(sets[i]);
        for (char **name = names; *name; name++) {
            g_autoptr(ScuBrush) brush = scu_brush_find(*name, NULL);
            ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
            options.brush = brush;
            g_auto(ScuStrokeSetup) setup = scu_stroke_setup_make(&options, NULL, false);
            if (!scu_stroke_setup_can_replay(&setup))
                continue;
            g_autofree char *stroke =
                g_strdup_printf("{'op':'stroke','brush':'%s','color':'#803010','opacity':0.8,'seed'"
                                ":77,'points':%s}",
                                *name, points);
            g_test_message("%s", *name);
            g_assert_cmpfloat(difference_from_paint(stroke, NULL), <, 0.01);
            tried++;
        }
    }
    g_assert_cmpint(tried, >, 15);
}

SCU_TEST(symmetry_makes_a_line_of_each_copy_with_its_nib_mirrored)
{
    g_autofree char *points = wave_points(20, 20, 80, 50, 10, 70);
    g_autofree char *stroke =
        g_strdup_printf("{'op':'stroke','brush':'ink/calligraphy','radius':6,'symmetry':"
                        "'kaleidoscope','symmetry_count':3,'symmetry_angle':10,'points':%s}",
                        points);
    g_assert_cmpfloat(difference_from_paint(stroke, NULL), <, 0.01);
    g_autoptr(ScuSession) session = inking_session(200, 130);
    test_run(session, "%s", stroke);
    g_assert_cmpint(line_count(session), ==, 6);
}

SCU_TEST(each_touch_of_a_stroke_is_a_line)
{
    const char *stroke = "{'op':'stroke'," PLAIN_PEN ",'points':[[0,10,10,1],[1,90,10,1],"
                         "[1.01,90,10,0],[2,10,50,0],[2.01,10,50,1],[3,90,50,1],[3.01,90,50,0],"
                         "[4,150,90,1]]}";
    g_assert_cmpfloat(difference_from_paint(stroke, NULL), <, 0.02);
    g_autoptr(ScuSession) session = inking_session(200, 130);
    test_run(session, "%s", stroke);
    g_assert_cmpint(line_count(session), ==, 3);
}

SCU_TEST(brushes_that_read_the_paint_are_refused)
{
    g_autoptr(ScuSession) session = inking_session(100, 100);
    ink_line(session, 10, 10, 90, 90);
    const char *const ways[] = {"'tool':'smudge'", "'settings':{'water':0.5}",
                                "'clone_offset':[5,5]", "'settings':{'smudge':0.5}"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
        test_refused(session, "is a line layer", "{'op':'stroke',%s,'points':[[0,9,9,1]]}",
                     ways[i]);
    test_refused(session, "cannot be one that is wet", "{'op':'line.set','settings':{'smudge':1}}");
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'stroke','tool':'smudge','points':[[0,9,9,1],[1,50,50,1]]}");
    g_assert_cmpint(line_count(session), ==, 1);
}

static void erase(ScuSession *session, const char *arguments)
{
    test_run(session,
             "{'op':'stroke','tool':'erase','brush':'ink/technical-pen',"
             "'settings':{'smoothing':0},'radius':10,%s}",
             arguments);
}

SCU_TEST(the_eraser_cuts_thins_and_fades_lines)
{
    g_autoptr(ScuSession) session = inking_session(300, 100);
    ink_line(session, 10, 50, 290, 50);
    double width = ink_in_column(session, 150);
    erase(session, "'points':[[0,60,0,1],[1,60,99,1]]");
    g_assert_cmpint(line_count(session), ==, 2);
    for (int x = 52; x < 68; x++)
        g_assert_cmpfloat(ink_in_column(session, x), ==, 0);
    g_assert_true(is_inked(session, 47, 50) && is_inked(session, 73, 50));

    erase(session, "'points':[[0,120,39.5,1],[1,180,39.5,1]]");
    g_assert_cmpint(line_count(session), ==, 2);
    g_assert_true(!is_inked(session, 150, 48) && is_inked(session, 150, 51));
    assert_near(ink_in_column(session, 100), width, 0.1);

    erase(session, "'opacity':0.5,'points':[[0,240,0,1],[1,240,99,1]]");
    assert_near(fixture_alpha(session, 240, 50), 0.5, 0.25);
    assert_as_drawn_afresh(session);

    test_run(session, "{'op':'line.move','by':[0,30]}");
    g_assert_true(is_inked(session, 30, 80) && !is_inked(session, 60, 80));
}

SCU_TEST(lines_keep_to_the_selection_and_are_cleared_and_moved_by_it)
{
    g_autoptr(ScuSession) session = inking_session(300, 100);
    test_run(session, "{'op':'select.rect','rect':[50,0,200,100]}");
    ink_line(session, 10, 50, 290, 50);
    g_assert_cmpfloat(ink_in_column(session, 48) + ink_in_column(session, 251), ==, 0);
    g_assert_true(is_inked(session, 52, 50) && is_inked(session, 247, 50));

    test_run(session, "{'op':'select.rect','rect':[100,0,20,100]}");
    test_run(session, "{'op':'layer.clear'}");
    g_assert_cmpfloat(ink_in_column(session, 101) + ink_in_column(session, 118), ==, 0);
    test_run(session, "{'op':'select.rect','rect':[200,0,100,100]}");
    test_run(session, "{'op':'transform.by','move':[0,-30]}");
    g_assert_true(is_inked(session, 230, 20) && !is_inked(session, 230, 50));
    g_assert_true(is_inked(session, 190, 50));
    assert_as_drawn_afresh(session);
    test_run(session, "{'op':'select.none'}");
    g_assert_cmpint(line_count(session), ==, 3);
    test_run(session, "{'op':'layer.clear'}");
    g_assert_cmpint(line_count(session), ==, 0);
    g_assert_null(fixture_tiles(session));
}

SCU_TEST(enlarging_draws_lines_again_as_sharp_as_new_ones)
{
    g_autoptr(ScuSession) session = inking_session(60, 40);
    ink_line(session, 10, 10, 50, 30);
    test_run(session, "{'op':'canvas.resample','width':480}");
    assert_as_drawn_afresh(session);
    g_autoptr(ScuSession) large = test_session(480, 320);
    test_run(large, "{'op':'stroke','brush':'ink/technical-pen','settings':{'smoothing':0,"
                    "'slow_tracking':0},'radius':24,'points':[[0,80,80,1],[1,400,240,1]]}");
    g_assert_cmpfloat(
        mean_difference(fixture_tiles(large), fixture_tiles(session), (ScuRect){0, 0, 480, 320}), <,
        0.005);
}

SCU_TEST(transforms_keep_lines_and_turn_their_nibs)
{
    g_autofree char *points = wave_points(60, 60, 140, 70, 25, 80);
    g_autofree char *stroke =
        g_strdup_printf("{'op':'stroke','brush':'ink/calligraphy','radius':8,'points':%s}", points);
    const char *const transforms[] = {"{'op':'transform.by','rotate':90}",
                                      "{'op':'transform.by','scale':[-1,1]}",
                                      "{'op':'transform.by','scale':[1.2,-1.2],'rotate':33}",
                                      "{'op':'transform.by','move':[7,-9]}"};
    for (size_t i = 0; i < G_N_ELEMENTS(transforms); i++)
        g_assert_cmpfloat(difference_from_paint(stroke, transforms[i]), <, 0.08);
    g_assert_cmpfloat(
        difference_from_paint(stroke,
                              "{'op':'transform.corners','corners':[70,30,130,35,150,100,50,100]}"),
        <, 0.25);
}

SCU_TEST(what_lay_off_the_canvas_comes_back_unless_it_was_cropped)
{
    g_autoptr(ScuSession) session = inking_session(100, 100);
    ink_line(session, 50, 50, 190, 50);
    ink_line(session, 150, 80, 190, 80);
    test_run(session, "{'op':'canvas.extend','right':100}");
    g_assert_true(is_inked(session, 180, 50) && is_inked(session, 180, 80));
    test_run(session, "{'op':'canvas.crop','rect':[0,0,100,100]}");
    test_run(session, "{'op':'canvas.extend','right':100}");
    g_assert_true(is_inked(session, 99, 50) && !is_inked(session, 130, 50));
    g_assert_cmpint(line_count(session), ==, 1);
}

SCU_TEST(editing_a_snapped_shape_replaces_its_line)
{
    g_autoptr(ScuSession) session = inking_session(200, 200);
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuBrush) brush = scu_brush_find("ink/technical-pen", NULL);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = 3;
    ScuStroke *stroke = scu_stroke_begin(painting, &options, NULL);
    for (int i = 0; i <= 40; i++)
        scu_stroke_add(stroke, &(ScuPenSample){i * 0.01, 20 + 4 * i, 100 + i % 2, 1}, 1, NULL);
    g_autoptr(ScuSnappedStroke) snapped = NULL;
    g_assert_true(scu_stroke_snap(stroke, NULL) && scu_stroke_end_snapped(stroke, &snapped, NULL));

    ScuShape shape = *scu_snapped_stroke_shape(snapped);
    scu_shape_move_handle(&shape, 1, (ScuPoint){20, 190});
    stroke = scu_stroke_reopen(painting, snapped, NULL);
    g_assert_true(scu_stroke_set_shape(stroke, &shape, NULL) && scu_stroke_end(stroke, NULL));
    g_assert_cmpint(line_count(session), ==, 1);
    g_assert_true(is_inked(session, 20, 150) && !is_inked(session, 100, 100));
    assert_as_drawn_afresh(session);
}

SCU_TEST(a_fill_stops_at_the_middle_of_a_line_even_beside_paint)
{
    g_autoptr(ScuSession) session = inking_session(200, 100);
    test_run(session, "{'op':'stroke','brush':'ink/technical-pen','radius':12,'points':"
                      "[[0,100.5,-20,1],[1,100.5,120,1]]}");
    test_run(session, "{'op':'layer.select','layer':'Layer 1'}");
    test_run(session,
             "{'op':'fill','x':190,'y':50,'color':'#0000ff','reference':'all','to_center':true}");
    test_run(session,
             "{'op':'fill','x':10,'y':50,'color':'#ff0000','reference':'all','to_center':true}");
    for (int x = 0; x < 200; x++)
        assert_color_near(test_pixel(session, "layer", x, 63), x < 100, 0, x >= 100, 1, 0);
}

SCU_TEST(a_new_paper_reaches_every_line_at_the_next_edit)
{
    g_autoptr(ScuSession) session = inking_session(300, 100);
    for (int i = 0; i < 3; i++)
        test_run(session,
                 "{'op':'stroke','brush':'pencil/6B','points':[[0,%d,10,0.6],[1,%d,90,0.6]]}",
                 30 + 100 * i, 30 + 100 * i);
    test_run(session, "{'op':'paper.set','kind':'rough'}");
    test_run(session, "{'op':'line.move','x':30,'y':50,'by':[2,0]}");
    assert_as_drawn_afresh(session);
}
