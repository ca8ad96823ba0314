#include "base/mix.h"
#include "edit/gaps.h"
#include "fixture.h"

static const ScuColor ink = {0, 0, 0, 1};
static const ScuColor clear = {0};

/* Flooding */

enum { MAZE_WIDTH = 200, MAZE_HEIGHT = 150 };

/* So near the density at which it stops being connected that the flood winds in every direction. */
static bool is_wall(int x, int y)
{
    return scu_mix(scu_mix(1, x), y) % 100 < 39;
}

static ScuColor maze(int x, int y)
{
    return is_wall(x, y) ? ink : clear;
}

static void flood_plainly(bool reached[MAZE_HEIGHT][MAZE_WIDTH], int x, int y)
{
    bool wall = is_wall(x, y);
    g_autoptr(GArray) stack = g_array_new(false, false, 2 * sizeof(int));
    g_array_append_vals(stack, (int[]){x, y}, 1);
    while (stack->len > 0) {
        const int *top = (int *)stack->data + 2 * (stack->len - 1);
        x = top[0];
        y = top[1];
        g_array_set_size(stack, stack->len - 1);
        if (x < 0 || y < 0 || x >= MAZE_WIDTH || y >= MAZE_HEIGHT || reached[y][x] ||
            is_wall(x, y) != wall)
            continue;
        reached[y][x] = true;
        g_array_append_vals(stack, (int[]){x - 1, y, x + 1, y, x, y - 1, x, y + 1}, 4);
    }
}

SCU_TEST(the_wand_takes_what_a_plain_flood_does)
{
    g_autoptr(ScuSession) session = fixture_with(MAZE_WIDTH, MAZE_HEIGHT, maze);
    SCU_FOR_EACH_TIER(tier) {
        for (int round = 0; round < 5; round++) {
            int x = g_test_rand_int_range(0, MAZE_WIDTH);
            int y = g_test_rand_int_range(0, MAZE_HEIGHT);
            bool reached[MAZE_HEIGHT][MAZE_WIDTH] = {0};
            flood_plainly(reached, x, y);
            test_run(session, "{'op':'select.wand','x':%d,'y':%d}", x, y);
            for (y = 0; y < MAZE_HEIGHT; y++) {
                for (x = 0; x < MAZE_WIDTH; x++)
                    g_assert_cmpint(fixture_selected(session, x, y), ==, 255 * reached[y][x]);
            }
        }
    }
    test_run(session, "{'op':'select.wand','x':0,'y':0,'contiguous':false}");
    for (int x = 0; x < MAZE_WIDTH; x++)
        g_assert_cmpint(fixture_selected(session, x, 99), ==,
                        255 * (is_wall(x, 99) == is_wall(0, 0)));
    test_refused(session, "outside the canvas", "{'op':'fill','x':200,'y':0,'color':'#ff0000'}");
}

static ScuColor box(int x, int y)
{
    return MAX(abs(x - 70), abs(y - 70)) == 50 ? ink : clear;
}

static ScuColor box_with_faint_paint(int x, int y)
{
    return box(x, y).a > 0 ? ink : (ScuColor){x % 2, y % 2, x % 3 == 0, (x + y) % 5 * 0.002};
}

SCU_TEST(faint_paint_does_not_move_the_edge)
{
    g_autoptr(ScuSession) session = fixture_with(140, 140, box_with_faint_paint);
    test_run(session, "{'op':'select.wand','x':71,'y':70,'threshold':0.02}");
    for (int i = 0; i < 140 * 140; i++) {
        bool inside = MAX(abs(i % 140 - 70), abs(i / 140 - 70)) < 50;
        g_assert_cmpint(fixture_selected(session, i % 140, i / 140), ==, 255 * inside);
    }
    test_run(session, "{'op':'select.none'}");
    test_run(session, "{'op':'fill','x':71,'y':70,'threshold':0.02,'color':'#ff0000'}");
    for (int i = 0; i < 140 * 140; i++) {
        bool inside = MAX(abs(i % 140 - 70), abs(i / 140 - 70)) < 50;
        g_assert_cmpint(fixture_channel(fixture_tiles(session), i % 140, i / 140, SCU_R) == 1, ==,
                        inside);
    }
}

static ScuColor ramp(int x, G_GNUC_UNUSED int y)
{
    return (ScuColor){x / 128.0, 0.5, 0.5, 0.5};
}

SCU_TEST(the_threshold_bounds_the_premultiplied_difference)
{
    g_autoptr(ScuSession) session = fixture_with(128, 10, ramp);
    test_run(session, "{'op':'select.wand','x':64,'y':5,'threshold':0.125}");
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){32, 0, 65, 10});
    test_run(session, "{'op':'select.wand','x':64,'y':5,'threshold':0}");
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){64, 0, 1, 10});
}

SCU_TEST(edges_come_from_the_layer_all_layers_or_the_reference)
{
    g_autoptr(ScuSession) session = fixture_with(140, 140, box);
    test_refused(session, "marked as the reference",
                 "{'op':'select.wand','x':70,'y':70,'reference':'reference'}");
    test_run(session, "{'op':'layer.set','reference':true}");
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'select.rect','rect':[100,0,2,140]}");
    test_run(session, "{'op':'layer.fill','color':'#ffffff'}");
    test_run(session, "{'op':'layer.add'}");

    const ScuRect expected[] = {{0, 0, 140, 140}, {21, 21, 79, 99}, {21, 21, 99, 99}};
    const char *const references[] = {"layer", "all", "reference"};
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++) {
        test_run(session, "{'op':'select.wand','x':70,'y':70,'reference':'%s'}", references[i]);
        assert_rect_reply(session, "{'op':'select.bounds'}", expected[i]);
    }
}

SCU_TEST(white_paint_on_a_white_background_is_an_edge)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'new','width':50,'height':50}");
    test_run(session, "{'op':'select.rect','rect':[20,0,2,50]}");
    test_run(session, "{'op':'layer.fill','color':'#ffffff'}");
    test_run(session, "{'op':'select.wand','x':0,'y':0,'reference':'all'}");
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){0, 0, 20, 50});
}

/* Gaps and rims */

enum { RING_SIDE = 256, RING_RADIUS = 70 };
static double gap_width, gap_angle;

static double from_center(int x, int y)
{
    return hypot(x + 0.5 - RING_SIDE / 2.0, y + 0.5 - RING_SIDE / 2.0);
}

/* How far a pixel is to the side of the way out through the gap. */
static double beside_gap(int x, int y)
{
    double dx = x + 0.5 - RING_SIDE / 2.0;
    double dy = y + 0.5 - RING_SIDE / 2.0;
    if (dx * cos(gap_angle) + dy * sin(gap_angle) < 0)
        return RING_SIDE;
    return fabs(dy * cos(gap_angle) - dx * sin(gap_angle));
}

/* Five pixels wide, with what an eraser leaves inside it. */
static ScuColor ring(int x, int y)
{
    double across = CLAMP(3 - fabs(from_center(x, y) - RING_RADIUS), 0, 1);
    double alpha = across * CLAMP(beside_gap(x, y) - gap_width / 2 + 0.5, 0, 1);
    if (alpha == 0 && from_center(x, y) < RING_RADIUS)
        return (ScuColor){0.1, 0.9, 0.3, (double)(scu_mix(x, y) % 4) * 0.003};
    return (ScuColor){0, 0, 0, alpha};
}

static void check_filled_ring(ScuSession *session)
{
    g_autoptr(ScuTileMap) picture = fixture_picture(test_document(session));
    for (int y = 0; y < RING_SIDE; y++) {
        for (int x = 0; x < RING_SIDE; x++) {
            bool in_gap = beside_gap(x, y) < gap_width / 2 + 3;
            double slack = in_gap ? 3 + gap_width / 6 : 0;
            if (from_center(x, y) < RING_RADIUS - slack)
                g_assert_cmpfloat(fixture_channel(picture, x, y, SCU_A), >, 0.985);
            if (from_center(x, y) > RING_RADIUS + 2 + slack)
                g_assert_cmpfloat(fixture_channel(picture, x, y, SCU_R), <=, ring(x, y).a / 30);
            if (ring(x, y).a == 1)
                g_assert_cmpfloat(fixture_channel(picture, x, y, SCU_R), ==, 0);
        }
    }
}

SCU_TEST(a_ring_with_a_gap_fills_with_no_rim_pocket_or_leak)
{
    const int widths[] = {3, 3, 3, 10, 32};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        gap_width = widths[i];
        gap_angle = (double)i * 0.4;
        g_autoptr(ScuSession) session = fixture_with(RING_SIDE, RING_SIDE, ring);
        test_run(session, "{'op':'fill','x':128,'y':128,'color':'#ff0000','gap':%d}",
                 widths[i] - 3);
        g_assert_cmpfloat(fixture_alpha(session, 0, 0), ==, 1);
        test_run(session, "{'op':'undo'}");

        /* On the ring's own layer, from right beside it, and then on a layer under it. */
        test_run(session, "{'op':'fill','x':62,'y':128,'color':'#ff0000','gap':%d,'grow':2}",
                 widths[i]);
        check_filled_ring(session);
        test_run(session, "{'op':'undo'}");
        test_run(session, "{'op':'layer.add'}");
        test_run(session, "{'op':'layer.move','below':'Layer 1'}");
        test_run(
            session,
            "{'op':'fill','x':128,'y':128,'color':'#ff0000','gap':%d,'grow':5,'reference':'all'}",
            widths[i]);
        check_filled_ring(session);
    }
}

static bool is_in_wedge(int x, int y)
{
    double dx = x - 10;
    double dy = y - 10;
    return x < 280 && y < 280 && dy > 0.55 * dx && dy < 0.8 * dx;
}

static ScuColor wedge(int x, int y)
{
    return is_in_wedge(x, y) ? clear : ink;
}

SCU_TEST(closing_gaps_still_fills_a_sharp_corner)
{
    g_autoptr(ScuSession) session = fixture_with(300, 300, wedge);
    test_run(session, "{'op':'select.wand','x':270,'y':190}");
    g_autoptr(json_object) plain = test_ask(session, "{'op':'select.bounds'}");
    for (int gap = 1; gap <= SCU_MAX_GAP; gap += 3 + gap / 4) {
        test_run(session, "{'op':'select.wand','x':270,'y':190,'gap':%d}", gap);
        g_autoptr(json_object) closed = test_ask(session, "{'op':'select.bounds'}");
        g_assert_true(json_object_equal(plain, closed));
    }
}

/* A large room, and through a door of two pixels a room twelve wide. */
static ScuColor rooms(int x, int y)
{
    return (x == 100 && y / 2 != 30) || x == 113 ? ink : clear;
}

SCU_TEST(a_room_narrower_than_the_gap_is_still_a_room)
{
    g_autoptr(ScuSession) session = fixture_with(130, 130, rooms);
    test_run(session, "{'op':'select.wand','x':0,'y':0,'gap':32}");
    g_assert_cmpint(fixture_selected(session, 99, 0), ==, 255);
    g_assert_cmpint(fixture_selected(session, 99, 58), ==, 255);
    g_assert_cmpint(fixture_selected(session, 104, 60), ==, 0);
    test_run(session, "{'op':'select.wand','x':102,'y':10,'gap':32}");
    g_assert_cmpint(fixture_selected(session, 101, 129), ==, 255);
    g_assert_cmpint(fixture_selected(session, 103, 60), ==, 255);
    g_assert_cmpint(fixture_selected(session, 97, 60), ==, 0);
}

static ScuColor scanned_line(int x, G_GNUC_UNUSED int y)
{
    double paper = 1 - CLAMP(1.5 - fabs(x - 20.0) / 2, 0, 1);
    return (ScuColor){paper, paper, paper, 1};
}

SCU_TEST(growth_tints_the_paper_of_a_scan_and_spares_the_ink)
{
    g_autoptr(ScuSession) session = fixture_with(40, 10, scanned_line);
    SCU_FOR_EACH_TIER(tier) {
        test_run(session, "{'op':'fill','x':0,'y':0,'color':'#ff0000','grow':8}");
        assert_color_near(test_pixel(session, "layer", 18, 5), 0.5, 0, 0, 1, 1e-4);
        assert_color_near(test_pixel(session, "layer", 20, 5), 0, 0, 0, 1, 0);
        assert_color_near(test_pixel(session, "layer", 22, 5), 0.5, 0.5, 0.5, 1, 0);
        test_run(session, "{'op':'undo'}");
    }
}

static ScuColor shaded_red(int x, G_GNUC_UNUSED int y)
{
    return x < 20 ? (ScuColor){0.8 - x * 0.01, 0.3 - x * 0.01, 0.3 - x * 0.01, 0.6} : clear;
}

SCU_TEST(recolouring_keeps_alpha_and_shading)
{
    g_autoptr(ScuSession) session = fixture_with(40, 10, shaded_red);
    test_run(
        session,
        "{'op':'fill','x':0,'y':0,'color':[0.3,0.4,0.9],'threshold':0.3,'recolor':true,'grow':2}");
    assert_color_near(test_pixel(session, "layer", 0, 5), 0.3, 0.4, 0.9, 0.6, 2e-4);
    assert_color_near(test_pixel(session, "layer", 19, 5), 0.11, 0.21, 0.71, 0.6, 2e-4);
    g_assert_cmpfloat(fixture_alpha(session, 20, 5), ==, 0);
}

/* The rest */

SCU_TEST(gradients_run_through_their_stops)
{
    g_autoptr(ScuSession) session = test_session(200, 100);
    SCU_FOR_EACH_TIER(tier) {
        test_run(session,
                 "{'op':'fill.gradient','from':[50.5,0],'to':[150.5,0],'stops':[[0,'#ff0000'],"
                 "[0.5,'#0000ff'],[0.5,'#00ff00'],[1,'#ffffff00']]}");
        assert_color_near(test_pixel(session, "layer", 0, 9), 1, 0, 0, 1, 0);
        assert_color_near(test_pixel(session, "layer", 60, 9), 0.8, 0, 0.2, 1, 1e-4);
        assert_color_near(test_pixel(session, "layer", 125, 9), 0, 1, 0, 0.5, 1e-4);
        g_assert_cmpfloat(fixture_alpha(session, 160, 9), ==, 0);
        test_run(session, "{'op':'undo'}");
    }
    test_run(session, "{'op':'fill.gradient','shape':'radial','from':[100.5,50.5],'to':[100.5,0.5],"
                      "'stops':[[0,'#000000'],[1,'#ffffff']],'opacity':0.5}");
    assert_color_near(test_pixel(session, "layer", 76, 68), 0.6, 0.6, 0.6, 0.5, 1e-4);
    test_refused(
        session, "Stop 2",
        "{'op':'fill.gradient','from':[0,0],'to':[1,1],'stops':[[1,'#000000'],[0,'#ffffff']]}");
    test_refused(session, "must end elsewhere",
                 "{'op':'fill.gradient','from':[1,1],'to':[1,1],'stops':[[1,'#000000']]}");
}

static double rect_number(json_object *reply, size_t index)
{
    return json_object_get_double(
        json_object_array_get_idx(json_object_object_get(reply, "rect"), index));
}

SCU_TEST(text_is_painted_within_its_lines_and_is_never_markup)
{
    g_autoptr(ScuSession) session = test_session(600, 300);
    g_autoptr(json_object) one = test_ask(
        session,
        "{'op':'text','text':'<b>HH','x':20,'y':30,'size':100,'color':'#336699','new_layer':true}");
    g_autoptr(json_object) paint = test_ask(session, "{'op':'transform.bounds'}");
    g_assert_cmpstr(
        scu_document_find(test_document(session), test_document(session)->active)->props.name, ==,
        "<b>HH");
    g_assert_cmpfloat(rect_number(paint, 0), >=, 20);
    g_assert_cmpfloat(rect_number(paint, 1), >=, 30);
    g_assert_cmpfloat(rect_number(paint, 2), >, 250);
    g_assert_cmpfloat(rect_number(paint, 2), <=, rect_number(one, 2));
    assert_near(rect_number(paint, 3), 75, 10);

    int stem = (int)(rect_number(paint, 0) + rect_number(paint, 2)) - 4;
    assert_color_near(test_pixel(session, "layer", stem, 90), 0.2, 0.4, 0.6, 1, 1e-4);

    g_autoptr(json_object) wrapped =
        test_ask(session, "{'op':'text','text':'HH HH','x':0,'y':0,'size':100,'width':200}");
    assert_near(rect_number(wrapped, 3), 2 * rect_number(one, 3), 4);
}

static ScuColor faint_half(int x, G_GNUC_UNUSED int y)
{
    return x < 64 ? (ScuColor){0.3, 0.6, 0.9, 0.008} : clear;
}

SCU_TEST(the_eyedropper_keeps_the_colour_of_faint_paint)
{
    g_autoptr(ScuSession) session = fixture_with(128, 64, faint_half);
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'eyedropper','x':63.9,'y':30,'radius':1}");
    ScuColor color;
    g_assert_true(scu_color_from_json(json_object_object_get(reply, "color"), &color));
    assert_color_near(color, 0.3, 0.6, 0.9, 0.008 * 4 / 5, 0.002);
    assert_near(color.a, 0.008 * 4 / 5, 1e-4);

    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'layer.fill','color':'#12abef'}");
    g_autoptr(json_object) solid = test_ask(session, "{'op':'eyedropper','x':0,'y':0,'radius':9}");
    g_assert_cmpstr(json_object_get_string(json_object_object_get(solid, "hex")), ==, "#12abef");
}

SCU_TEST(edges_come_from_all_layers_even_beside_a_reference_layer)
{
    g_autoptr(ScuSession) session = test_session(100, 20);
    test_run(session, "{'op':'layer.set','reference':true}");
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'select.rect','rect':[50,0,2,20]}");
    test_run(session, "{'op':'layer.fill','color':'#000000'}");
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'select.wand','x':5,'y':5,'reference':'all'}");
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){0, 0, 50, 20});
}

static ScuColor wall_from_the_top(int x, int y)
{
    return x == 100 && y < 70 ? (ScuColor){0, 0, 0, 1} : clear;
}

SCU_TEST(a_flood_does_not_leave_the_selection_and_come_back)
{
    g_autoptr(ScuSession) session = fixture_with(200, 150, wall_from_the_top);
    test_run(session, "{'op':'select.ellipse','rect':[10,10,180,55]}");
    for (int gap = 0; gap <= 8; gap += 8) {
        test_run(session, "{'op':'fill','x':50,'y':40,'color':'#ff0000','gap':%d,'grow':2}", gap);
        g_assert_cmpfloat(fixture_alpha(session, 99, 40), ==, 1);
        g_assert_cmpfloat(fixture_alpha(session, 11, 37), ==, 1);
        g_assert_cmpfloat(fixture_alpha(session, 101, 40), ==, 0);
        test_run(session, "{'op':'undo'}");
    }

    static const struct {
        const char *how;
        int left, right;
    } wands[] = {
        {"'y':40,'mode':'intersect'", 255, 0},
        {"'y':40,'mode':'subtract'", 0, 255},
        {"'y':40,'mode':'replace'", 255, 255},
        {"'y':140,'mode':'subtract'", 0, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(wands); i++) {
        test_run(session, "{'op':'select.ellipse','rect':[10,10,180,55]}");
        test_run(session, "{'op':'select.wand','x':50,%s}", wands[i].how);
        g_assert_cmpint(fixture_selected(session, 60, 40), ==, wands[i].left);
        g_assert_cmpint(fixture_selected(session, 140, 40), ==, wands[i].right);
    }
}

SCU_TEST(left_and_right_are_sides_of_the_page_in_any_script)
{
    static const char *const texts[] = {"Good day", "בוקר טוב", "صباح الخير", "Good\\nטוב"};
    static const char *const sides[] = {"left", "center", "right"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        for (int side = 0; side < 3; side++) {
            g_autoptr(ScuSession) session = test_session(600, 100);
            test_run(session,
                     "{'op':'text','text':'%s','x':50,'y':0,'size':30,'width':500,'align':'%s'}",
                     texts[i], sides[side]);
            g_autoptr(json_object) paint = test_ask(session, "{'op':'transform.bounds'}");
            g_assert_cmpfloat(rect_number(paint, 2), <, 200);
            assert_near(rect_number(paint, 0) + rect_number(paint, 2) * side / 2, 50 + 250 * side,
                        5);
        }
    }
}

SCU_TEST(emoji_keep_their_colours)
{
    g_autoptr(ScuSession) session = test_session(400, 300);
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'text','text':'','x':0,'y':0,'font':'Noto Color Emoji'}");
    if (!strstr(scu_json_text(reply), "Noto Color Emoji")) {
        g_test_skip("The font Noto Color Emoji is not installed");
        return;
    }
    for (int size = 100; size <= 3000; size *= 30) {
        test_run(session, "{'op':'layer.clear'}");
        test_run(session, "{'op':'text','text':'🟩','x':%d,'y':%d,'size':%d,'color':[0,0,0,0.5]}",
                 100 - size * 6 / 10, 100 - size * 6 / 10, size);
        ScuColor color = test_pixel(session, "layer", 100, 100);
        g_assert_cmpfloat(color.g, >, fmax(color.r, color.b) + 0.15);
        assert_near(color.a, 0.5, 0.01);
    }
}
