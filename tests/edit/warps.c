#include "fixture.h"

#include <scumble/edit.h>

static void warp_to(ScuSession *session, const double *points, int columns, int rows)
{
    g_autoptr(json_object) list = json_object_new_array();
    for (int i = 0; i < columns * rows; i++)
        json_object_array_add(list, scu_json_numbers(points + 2 * i, 2));
    test_run(session, "{'op':'transform.warp','columns':%d,'rows':%d,'points':%s}", columns, rows,
             scu_json_text(list));
}

SCU_TEST(a_flat_mesh_is_the_same_as_its_matrix)
{
    g_autoptr(ScuSession) session = fixture_dense(150, 120);
    test_run(session, "{'op':'transform','matrix':[0.8,0.3,5,-0.2,1.1,9,0,0,1]}");
    g_autoptr(ScuTileMap) expected = scu_tile_map_ref(fixture_tiles(session));
    double points[3][4][2];
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            points[row][column][0] = 0.8 * 50 * column + 0.3 * 60 * row + 5;
            points[row][column][1] = -0.2 * 50 * column + 1.1 * 60 * row + 9;
        }
    }
    test_run(session, "{'op':'undo'}");
    warp_to(session, points[0][0], 4, 3);
    g_assert_cmpint(
        fixture_difference(expected, fixture_tiles(session), (ScuRect){-64, -64, 320, 320}), <=, 2);
}

/* Its colour tells where a pixel came from. */
static ScuColor chart(int x, int y)
{
    return (ScuColor){(x + 0.5) / 200, (y + 0.5) / 200, 0, 1};
}

SCU_TEST(paint_follows_the_surface_through_the_points)
{
    g_autoptr(ScuSession) session = fixture_with(200, 200, chart);
    const double points[] = {0,  0,   100, -20, 200, 0,  10,  100, 130,
                             80, 220, 110, 0,   200, 90, 190, 200, 200};
    double middle[2];
    scu_warp_point(3, 3, points, 0.5, 0.5, middle);
    assert_near(hypot(middle[0] - 130, middle[1] - 80), 0, 1e-9);

    warp_to(session, points, 3, 3);
    for (int n = 0; n < 300; n++) {
        int x = g_test_rand_int_range(25, 185);
        int y = g_test_rand_int_range(15, 175);
        ScuColor from = test_pixel(session, "layer", x, y);
        double place[2];
        scu_warp_point(3, 3, points, from.r, from.g, place);
        g_assert_cmpfloat(from.a, ==, 1);
        assert_near(hypot(place[0] - x - 0.5, place[1] - y - 0.5), 0, 0.25);
    }
}

static ScuColor glaze(G_GNUC_UNUSED int x, G_GNUC_UNUSED int y)
{
    return (ScuColor){1, 0, 0, 0.5};
}

SCU_TEST(a_fold_shows_each_of_its_layers_once)
{
    g_autoptr(ScuSession) session = fixture_with(300, 100, glaze);
    const double points[] = {0, 0, 200, 0, 100, 0, 300, 0, 0, 100, 200, 100, 100, 100, 300, 100};
    warp_to(session, points, 4, 2);
    for (int y = 20; y < 80; y++) {
        for (int x = 10; x < 90; x++) {
            g_assert_cmpfloat(fixture_alpha(session, x, y), ==, 0.5);
            g_assert_cmpfloat(fixture_alpha(session, x + 100, y), ==, 0.875);
        }
    }
}

SCU_TEST(a_mesh_must_be_whole_and_of_a_sane_size)
{
    g_autoptr(ScuSession) session = fixture_dense(200, 200);
    test_refused(session, "needs 16 points",
                 "{'op':'transform.warp','points':[[0,0],[1,0],[0,1],[1,1]]}");
    test_refused(
        session, "too large",
        "{'op':'transform.warp','columns':2,'rows':2,'points':[[0,0],[9e4,0],[0,9e4],[9e4,9e4]]}");
    test_refused(
        session, "degenerate",
        "{'op':'transform.warp','columns':2,'rows':2,'points':[[0,0],[9,9],[5,5],[20,20]]}");
}
