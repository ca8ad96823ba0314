#include "base/mix.h"
#include "base/parallel.h"
#include "fixture.h"

static const ScuColor ink = {0, 0, 0, 1};
static const ScuColor clear = {0};

/* The line art is the reference, and the active layer lies under it. */
static ScuSession *under(int width, int height, Pattern art)
{
    ScuSession *session = fixture_with(width, height, art);
    test_run(session, "{'op':'layer.set','reference':true}");
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'layer.move','below':'Layer 1'}");
    return session;
}

#define RED_UNDER_LINES "'color':'#ff0000','reference':'reference'"

static int color_at(ScuSession *session, int x, int y)
{
    int color = 0;
    for (int channel = SCU_R; channel <= SCU_B; channel++)
        color =
            color << 8 | (int)lrint(255 * fixture_channel(fixture_tiles(session), x, y, channel));
    return fixture_alpha(session, x, y) == 1 ? color : -1;
}

/* Wide gaps */

static double gap_width, gap_angle, ring_radius;

static ScuColor broken_ring(int x, int y)
{
    double dx = x + 0.5 - ring_radius * 2, dy = y + 0.5 - ring_radius * 2;
    bool in_gap = dx * cos(gap_angle) + dy * sin(gap_angle) > 0 &&
                  fabs(dy * cos(gap_angle) - dx * sin(gap_angle)) < gap_width / 2;
    return fabs(hypot(dx, dy) - ring_radius) < 2 && !in_gap ? ink : clear;
}

SCU_TEST(gaps_of_3_mm_at_600_dpi_and_wider_are_closed)
{
    const int widths[] = {33, 64, 71, 71, 142, 250};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        gap_width = widths[i];
        gap_angle = (double)i * 0.39;
        ring_radius = 1.25 * gap_width + 20;
        int middle = (int)(2 * ring_radius), beside_line = (int)ring_radius + 4;
        g_autoptr(ScuSession) session = under(2 * middle, 2 * middle, broken_ring);
        test_run(session, "{'op':'fill','x':%d,'y':%d,'gap':%d," RED_UNDER_LINES "}", beside_line,
                 middle, widths[i]);
        for (int y = 0; y < 2 * middle; y += 3) {
            for (int x = 0; x < 2 * middle; x += 1 + (widths[i] > 100)) {
                double out = hypot(x + 0.5 - 2 * ring_radius, y + 0.5 - 2 * ring_radius);
                double from_gap = hypot(x - ring_radius * (2 + cos(gap_angle)),
                                        y - ring_radius * (2 + sin(gap_angle)));
                double slack = from_gap < 0.7 * gap_width ? gap_width / 3 : 2;
                if (fabs(out - ring_radius) > slack)
                    g_assert_cmpfloat(fixture_alpha(session, x, y), ==, out < ring_radius);
            }
        }
        test_run(session, "{'op':'fill','x':%d,'y':%d,'gap':%d," RED_UNDER_LINES "}", middle,
                 middle, widths[i] * 3 / 4);
        g_assert_cmpfloat(fixture_alpha(session, 0, 0), ==, 1);
    }
}

/* Pinholes and specks */

static double from_middle(int x, int y)
{
    return hypot(x - 100, y - 100);
}

/* A ring twelve wide, of grain that a third of the paper shows through, round a closed core. */
static ScuColor pencil_ring(int x, int y)
{
    double across = fabs(from_middle(x, y) - 70);
    double grain = (double)(scu_mix(scu_mix(7, x), y) % 100) / 100;
    if (across > 6 || (across > 0.8 && grain < 0.33))
        return clear;
    return (ScuColor){0, 0, 0, 0.35 + 0.5 * grain};
}

SCU_TEST(a_fill_leaves_no_pinholes_under_a_pencil_line)
{
    const char *const options[] = {"", ",'grow':2", ",'threshold':0.3,'grow':2,'gap':6"};
    g_autoptr(ScuSession) session = under(200, 200, pencil_ring);
    SCU_FOR_EACH_TIER(tier) {
        for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
            test_run(session, "{'op':'fill','x':100,'y':100," RED_UNDER_LINES "%s}", options[i]);
            for (int n = 0; n < 200 * 200; n++) {
                double out = from_middle(n % 200, n / 200);
                if (out < 68 || out > 75)
                    g_assert_cmpfloat(fixture_alpha(session, n % 200, n / 200), ==, out < 68);
            }
            test_run(session, "{'op':'undo'}");
        }
    }
    test_run(session, "{'op':'fill','x':100,'y':100," RED_UNDER_LINES ",'grow':0}");
    int holes = 0;
    for (int n = 0; n < 200 * 200; n++)
        holes +=
            from_middle(n % 200, n / 200) < 68 && fixture_alpha(session, n % 200, n / 200) == 0;
    g_assert_cmpint(holes, >, 500);
}

static double wedge_side(int x, int y, double slope)
{
    return (y - 20 - slope * (x - 10)) / hypot(1, slope);
}

static ScuColor inked_wedge(int x, int y)
{
    double nearest = fmin(fabs(wedge_side(x, y, 0.31)), fabs(wedge_side(x, y, 0.45)));
    return (ScuColor){0, 0, 0, x > 280 ? 1 : CLAMP(2.2 - nearest, 0, 1)};
}

SCU_TEST(a_fill_leaves_no_specks_in_a_narrow_corner)
{
    g_autoptr(ScuSession) session = under(300, 160, inked_wedge);
    test_run(session, "{'op':'fill','x':270,'y':118," RED_UNDER_LINES "}");
    g_autoptr(ScuTileMap) picture = fixture_picture(test_document(session));
    for (int y = 0; y < 160; y++) {
        for (int x = 10; x < 280; x++) {
            if (wedge_side(x, y, 0.31) > 0 && wedge_side(x, y, 0.45) < 0)
                g_assert_cmpfloat(fixture_channel(picture, x, y, SCU_A), >, 0.98);
            else
                g_assert_cmpfloat(fixture_channel(picture, x, y, SCU_R), ==, 0);
        }
    }
}

/* A dither of single pixels, and a strip of wash. */
static ScuColor pixel_art(int x, int y)
{
    if (x >= 100)
        return (ScuColor){0, 0, 1, x < 106 ? 0.5 : 0};
    return x < 20 && (x + y) % 2 ? ink : clear;
}

SCU_TEST(a_fill_stays_out_of_dithering_and_washes)
{
    g_autoptr(ScuSession) session = under(160, 90, pixel_art);
    test_run(session, "{'op':'fill','x':50,'y':40," RED_UNDER_LINES "}");
    for (int n = 0; n < 160 * 90; n++) {
        int x = n % 160, y = n / 160;
        g_assert_cmpfloat(fixture_alpha(session, x, y), ==,
                          x < 100 && (x >= 20 || (x == 19 && y % 2 == 1)));
    }
}

/* Several areas at once */

/* Cells of 40, between lines four wide. The wall between the first two of row 3 has a gap of 8. */
static ScuColor grid(int x, int y)
{
    bool is_gap = x / 4 == 10 && y >= 136 && y < 144;
    return (x % 40 < 4 || y % 40 < 4) && !is_gap ? ink : clear;
}

/* A row of five for each row of cells. */
static void assert_cells(ScuSession *session, const char *expected)
{
    char found[26] = {0};
    for (int i = 0; i < 25; i++)
        found[i] = fixture_alpha(session, i % 5 * 40 + 20, i / 5 * 40 + 20) == 1 ? '#' : '.';
    g_assert_cmpstr(found, ==, expected);
    test_run(session, "{'op':'undo'}");
}

SCU_TEST(a_drag_fills_each_area_that_it_crosses)
{
    g_autoptr(ScuSession) session = under(200, 200, grid);
    test_run(session,
             "{'op':'fill','x':10,'y':10,'through':[[90,10],[90,50],[900000,50]]," RED_UNDER_LINES
             "}");
    assert_cells(session, "###.."
                          "..###"
                          "....."
                          "....."
                          ".....");
    test_run(session, "{'op':'fill','x':6,'y':100,'through':[[6,126]]," RED_UNDER_LINES "}");
    assert_cells(session, "....."
                          "....."
                          "#...."
                          "##..."
                          ".....");
    test_run(session,
             "{'op':'fill','x':6,'y':100,'through':[[6,126]],'gap':10," RED_UNDER_LINES "}");
    assert_cells(session, "....."
                          "....."
                          "#...."
                          "#...."
                          ".....");
}

SCU_TEST(enclosing_fills_the_areas_that_are_wholly_inside)
{
    const char *outline = "'points':[[30,30],[150,25],[130,170],[30,170]]";
    g_autoptr(ScuSession) session = under(200, 200, grid);
    test_run(session, "{'op':'fill.enclose',%s," RED_UNDER_LINES "}", outline);
    g_assert_cmpfloat(fixture_alpha(session, 35, 60), ==, 0);
    assert_cells(session, "....."
                          ".##.."
                          ".##.."
                          "..#.."
                          ".....");
    test_run(session, "{'op':'fill.enclose',%s,'gap':10," RED_UNDER_LINES "}", outline);
    assert_cells(session, "....."
                          ".##.."
                          ".##.."
                          ".##.."
                          ".....");
    test_run(session,
             "{'op':'fill.enclose','points':[[-9,-9],[-1,-9],[-5,-5]]," RED_UNDER_LINES "}");
    assert_cells(session, "....."
                          "....."
                          "....."
                          "....."
                          ".....");
}

SCU_TEST(enclosing_leaves_the_grain_of_outer_lines_alone)
{
    g_autoptr(ScuSession) session = under(200, 200, pencil_ring);
    test_run(session,
             "{'op':'fill.enclose','points':[[5,5],[195,5],[195,195],[5,195]]," RED_UNDER_LINES
             "}");
    for (int n = 0; n < 200 * 200; n++) {
        double out = from_middle(n % 200, n / 200);
        if (out < 68 || out > 75)
            g_assert_cmpfloat(fixture_alpha(session, n % 200, n / 200), ==, out < 68);
    }
}

SCU_TEST(a_lasso_fills_its_outline_within_the_selection)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    test_run(session, "{'op':'select.rect','rect':[0,0,60,100]}");
    test_run(session, "{'op':'fill.lasso','points':[[10,10],[90,10],[10,90]],'color':'#ff0000'}");
    g_assert_cmpfloat(fixture_alpha(session, 20, 20), ==, 1);
    assert_near(fixture_alpha(session, 49, 50), 0.5, 0.01);
    g_assert_cmpfloat(fixture_alpha(session, 52, 52), ==, 0);
    g_assert_cmpfloat(fixture_alpha(session, 65, 15), ==, 0);
    test_refused(session, "from 3 to", "{'op':'fill.lasso','points':[[1,1]],'color':'#ff0000'}");
}

static ScuColor bar(int x, G_GNUC_UNUSED int y)
{
    return x >= 50 && x < 70 ? ink : clear;
}

SCU_TEST(a_fill_can_reach_to_the_middle_of_solid_ink)
{
    g_autoptr(ScuSession) session = under(120, 80, bar);
    test_run(session, "{'op':'fill','x':5,'y':5,'to_center':true," RED_UNDER_LINES "}");
    for (int x = 0; x < 120; x++)
        g_assert_cmpfloat(fixture_alpha(session, x, 63), ==, x < 60);
}

/* Flats */

static int flat(ScuSession *session, const char *arguments)
{
    g_autoptr(json_object) reply = test_ask(session, "{'op':'fill.flats'%s}", arguments);
    return json_object_get_int(json_object_object_get(reply, "regions"));
}

SCU_TEST(flats_cover_the_page_and_meet_under_the_middle_of_the_lines)
{
    g_autoptr(ScuSession) session = fixture_with(200, 200, grid);
    SCU_FOR_EACH_TIER(tier) {
        g_assert_cmpint(flat(session, ""), ==, 25);
        g_assert_cmpstr(scu_layer_child(test_document(session)->root, 0)->props.name, ==, "Flats");
        g_autoptr(GHashTable) colors = g_hash_table_new(NULL, NULL);
        for (int y = 0; y < 200; y++) {
            for (int x = 0; x < 200; x++) {
                int color = color_at(session, x, y);
                g_assert_cmpint(color, >=, 0);
                g_hash_table_add(colors, GINT_TO_POINTER(color));
                if (x < 38 || x > 45 || y < 134 || y > 145)
                    g_assert_cmpint(color, ==,
                                    color_at(session, MAX(x - 2, 0) / 40 * 40 + 20,
                                             MAX(y - 2, 0) / 40 * 40 + 20));
            }
        }
        g_assert_cmpint(g_hash_table_size(colors), ==, 25);
        test_run(session, "{'op':'undo'}");
    }
    g_assert_cmpint(flat(session, ",'gap':4"), ==, 24);
}

SCU_TEST(flats_of_pencil_have_no_specks_and_do_not_depend_on_threads)
{
    g_autoptr(ScuSession) session = fixture_with(200, 200, pencil_ring);
    g_assert_cmpint(flat(session, ""), ==, 2);
    for (int n = 0; n < 200 * 200; n++) {
        double out = from_middle(n % 200, n / 200);
        if (fabs(out - 70) > 6)
            g_assert_cmpint(color_at(session, n % 200, n / 200), ==,
                            color_at(session, out < 70 ? 100 : 0, 100));
    }
    g_autofree char *hash = test_hash(session);
    test_run(session, "{'op':'undo'}");
    scu_set_thread_count(1);
    flat(session, "");
    scu_set_thread_count(0);
    assert_hash(session, hash);
}

/* Three rooms in a row. The first door is 60 wide, far more than a gap, and the second is shut. */
static ScuColor three_rooms(int x, int y)
{
    return (x / 2 == 100 && abs(y - 100) >= 30) || x / 2 == 200 ? ink : clear;
}

SCU_TEST(scribbles_colour_flats_and_part_them_at_the_narrowest_place)
{
    const char *scribbles = ",'scribbles':[{'color':'#ff0000','points':[[60,100],[90,120]]},"
                            "{'color':'#0000ff','points':[[300,90],[204,20],[195,20]]}]";
    g_autoptr(ScuSession) session = fixture_with(500, 200, three_rooms);
    g_assert_cmpint(flat(session, ""), ==, 2);
    const char *const unmarked[] = {"distinct", "nearest", "clear"};
    for (int i = 0; i < 3; i++) {
        test_run(session, "{'op':'undo'}");
        g_autofree char *arguments = g_strdup_printf("%s,'unmarked':'%s'", scribbles, unmarked[i]);
        g_assert_cmpint(flat(session, arguments), ==, i == 0 ? 3 : 2);
        for (int y = 0; y < 200; y++) {
            g_assert_cmphex(color_at(session, 196, y), ==, 0xff0000);
            g_assert_cmphex(color_at(session, 205, y), ==, 0x0000ff);
        }
        g_assert_cmpint(color_at(session, 450, 9) == 0x0000ff, ==, i == 1);
        g_assert_cmpint(color_at(session, 450, 9) == -1, ==, i == 2);
    }
    test_refused(session, "may run for",
                 "{'op':'fill.flats','scribbles':[{'color':'#000000','points':"
                 "[[-1e6,-1e6],[1e6,1e6],[-1e6,-1e6],[1e6,1e6],[-1e6,-1e6]]}]}");
    test_refused(session, "Scribble 1 must be", "{'op':'fill.flats','scribbles':[3]}");
    test_refused(session, "points", "{'op':'fill.flats','scribbles':[{'color':'#000000'}]}");
}

SCU_TEST(scribbles_on_a_layer_are_not_taken_for_ink)
{
    g_autoptr(ScuSession) session = fixture_with(500, 200, three_rooms);
    test_run(session, "{'op':'layer.add','name':'Hints'}");
    test_run(session, "{'op':'fill.lasso','points':[[300,0],[310,0],[305,200]],'color':'#12ab34'}");
    test_run(session, "{'op':'layer.add','name':'Colour'}");
    for (int again = 0; again < 2; again++) {
        g_assert_cmpint(
            flat(session, ",'reference':'all','scribble_layer':'Hints','into':'Colour'"), ==, 2);
        g_assert_cmphex(color_at(session, 5, 5), ==, 0x12ab34);
        g_assert_cmphex(color_at(session, 395, 5), ==, 0x12ab34);
    }
    test_refused(session, "line art's own layer", "{'op':'fill.flats','into':'Colour'}");
}

static ScuColor scanned_grid(int x, int y)
{
    double tone = grid(x, y).a > 0 ? 0.2 : 0.9 - 0.01 * (double)(scu_mix(x, y) % 8);
    return (ScuColor){tone, tone, tone * 0.9, 1};
}

SCU_TEST(a_scan_is_flatted_against_its_paper)
{
    g_autoptr(ScuSession) session = fixture_with(200, 200, scanned_grid);
    g_assert_cmpint(flat(session, ""), ==, 25);
    g_autoptr(ScuSession) blank = test_session(1, 130);
    g_assert_cmpint(flat(blank, ""), ==, 1);
}
