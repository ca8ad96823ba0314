#include "fixture.h"

/* Its colour tells where a pixel came from. */
static ScuColor chart(int x, int y)
{
    return (ScuColor){x / 256.0, y / 256.0, (x ^ y) & 1, 1};
}

static void check_source(ScuSession *session, int x, int y, double from_x, double from_y,
                         double tolerance)
{
    ScuColor from = test_pixel(session, "layer", x, y);
    assert_near(from.r * 256, from_x, tolerance);
    assert_near(from.g * 256, from_y, tolerance);
}

static void stay(ScuSession *session, const char *tool)
{
    test_run(session,
             "{'op':'liquify','strokes':[{'tool':'%s','radius':100,'strength':1,"
             "'points':[[128.5,128.5],[128.5,128.5],[128.5,128.5]]}]}",
             tool);
}

SCU_TEST(each_tool_moves_paint_its_own_way_and_only_within_its_radius)
{
    g_autoptr(ScuSession) session = fixture_with(256, 256, chart);
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(fixture_tiles(session));
    SCU_FOR_EACH_TIER(tier) {
        test_run(session, "{'op':'liquify','strokes':[{'tool':'push','radius':50,'strength':1,"
                          "'points':[[100.5,100.5],[130.5,110.5]]}]}");
        check_source(session, 130, 110, 100, 100, 0.3);
        g_assert_cmpint(
            fixture_difference(before, fixture_tiles(session), (ScuRect){0, 164, 256, 92}), ==, 0);
        test_run(session, "{'op':'undo'}");
    }
    stay(session, "twirl");
    check_source(session, 128, 138, 128 + 10 * sin(0.441), 128 + 10 * cos(0.441), 0.1);
    test_run(session, "{'op':'undo'}");
    stay(session, "pinch");
    check_source(session, 138, 128, 139.86, 128, 0.1);
    test_run(session, "{'op':'undo'}");
    stay(session, "expand");
    check_source(session, 138, 128, 136.33, 128, 0.1);
}

SCU_TEST(reconstructing_brings_back_the_sharp_original)
{
    g_autoptr(ScuSession) session = fixture_with(128, 128, chart);
    g_autofree char *hash = test_hash(session);
    g_autoptr(GString) points = g_string_new("[64,64]");
    for (int i = 0; i < 60; i++)
        g_string_append(points, ",[64,64]");
    test_run(session,
             "{'op':'liquify','strokes':[{'tool':'push','radius':20,'points':[[50,50],[70,75]]},"
             "{'tool':'reconstruct','radius':200,'strength':1,'points':[%s]}]}",
             points->str);
    assert_hash(session, hash);
}

SCU_TEST(a_stroke_that_grows_redoes_only_its_new_part)
{
    const char *start =
        "{'op':'liquify','strokes':[{'tool':'push','radius':20,'points':[[30,30],[50,40],[300,40]";
    g_autofree char *shorter = g_strconcat(start, "]}]}", NULL);
    g_autofree char *longer = g_strconcat(start, ",[310,70,0.5]]}]}", NULL);
    g_autoptr(ScuSession) direct = fixture_dense(400, 128);
    g_autoptr(ScuSession) stepwise = fixture_dense(400, 128);

    ScuPreviewHint hint = {{0, 0, 400, 128}};
    g_autoptr(ScuDocument) first = fixture_preview(stepwise, &hint, shorter);
    g_autoptr(ScuDocument) second = fixture_preview(stepwise, &hint, longer);
    const ScuTileMap *early = scu_document_find(first, first->active)->pixels;
    const ScuTileMap *late = scu_document_find(second, second->active)->pixels;
    g_assert_true(scu_tile_map_get(early, (ScuTilePos){1, 0}) ==
                  scu_tile_map_get(late, (ScuTilePos){1, 0}));
    g_assert_cmpint(fixture_difference(early, late, hint.visible), >, 100);

    test_run(direct, "%s", longer);
    g_assert_cmpint(fixture_difference(late, fixture_tiles(direct), hint.visible), ==, 0);
    test_run(stepwise, "%s", shorter);
    g_assert_cmpint(fixture_difference(early, fixture_tiles(stepwise), hint.visible), ==, 0);
}

SCU_TEST(a_bad_stroke_is_named)
{
    g_autoptr(ScuSession) session = fixture_dense(64, 64);
    test_refused(session, "twirl",
                 "{'op':'liquify','strokes':[{'tool':'twirly','radius':9,'points':[[0,0]]}]}");
    test_refused(session, "radius",
                 "{'op':'liquify','strokes':[{'tool':'push','points':[[0,0]]}]}");
    test_refused(
        session, "too long",
        "{'op':'liquify','strokes':[{'tool':'push','radius':2,'points':[[0,0],[1e6,0]]}]}");
}
