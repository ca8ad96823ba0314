/* Work stays within the memory budget, and wild input costs no more than its result. */
#include "compose/floating.h"
#include "edit/likeness.h"
#include "fixture.h"
#include "tile/backing.h"
#include "tile/budget.h"

#include <scumble/store.h>

enum { SMALL_BUDGET = 4 << 20 };

static guint count_tiles(const ScuTileMap *map)
{
    g_autoptr(GArray) entries = scu_tile_map_list(map, SCU_ALL_TILES);
    return entries->len;
}

static bool make_numbered(G_GNUC_UNUSED void *context, ScuTilePos pos, ScuFloatTile *made,
                          G_GNUC_UNUSED GError **error)
{
    made->is_uniform = false;
    for (int i = 0; i < SCU_TILE_AREA; i++)
        made->quads.at[i] = (ScuQuad){(float)pos.x, (float)pos.y, (float)i, -0.1F};
    return true;
}

SCU_TEST(float_tiles_past_the_budget_leave_memory_and_come_back_exact)
{
    scu_set_memory_budget(SMALL_BUDGET);
    ScuRect tiles = {0, 0, 20, 20};
    size_t before = scu_backing_bytes();
    g_autoptr(ScuFloatMap) float_map = scu_float_map_new(tiles);
    g_assert_true(scu_float_map_make(float_map, tiles, make_numbered, NULL, NULL, NULL));
    g_assert_cmpuint(scu_backing_bytes(), <=, before + SMALL_BUDGET);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuQuad quad;
        g_assert_true(scu_float_map_read(float_map, pos, (ScuRect){5, 2, 1, 1}, &quad, 1, NULL));
        g_assert_true(quad[0] == pos.x && quad[1] == pos.y && quad[2] == 133 && quad[3] == -0.1F);
    }
    scu_set_memory_budget(0);
}

SCU_TEST(a_soft_selection_past_the_budget_is_packed)
{
    scu_set_memory_budget(SMALL_BUDGET);
    size_t before = scu_coverage_bytes();
    g_autoptr(ScuSession) session = test_session(2500, 2500);
    test_run(session, "{'op':'select.ellipse','rect':[500,500,1500,1500]}");
    test_run(session, "{'op':'select.feather','radius':700}");
    g_assert_cmpuint(count_tiles(test_document(session)->selection) * sizeof(ScuCoverage), >,
                     SMALL_BUDGET);
    g_assert_cmpuint(scu_coverage_bytes(), <, before + SMALL_BUDGET / 4);
    scu_set_memory_budget(0);
}

SCU_TEST(the_maps_of_a_huge_canvas_take_their_room_from_the_pixels)
{
    scu_set_memory_budget(256 << 20);
    size_t before = scu_budget_for_pixels();
    ScuSession *session = test_session(16384, 16384);
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    g_assert_cmpuint(scu_budget_for_pixels(), <, before - 256 * 256 * sizeof(ScuTile *));
    scu_session_free(session);
    g_assert_cmpuint(scu_budget_for_pixels(), ==, before);
    scu_set_memory_budget(0);
}

SCU_TEST(a_fill_keeps_only_its_share_of_the_differences)
{
    g_autoptr(ScuSession) session = fixture_dense(900, 700);
    const ScuDocument *document = test_document(session);
    scu_set_memory_budget(SMALL_BUDGET);
    g_autoptr(ScuLikeness) likeness =
        scu_likeness_new((ScuSeed){document, SCU_REFERENCE_ALL}, NULL);
    ScuRect tiles = scu_tiles_touching(scu_document_rect(document));
    size_t kept = 0;
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuDifferences first, second;
        scu_likeness_get(likeness, scu_nth_tile(tiles, i), &first);
        ScuLikenessTile again = scu_likeness_get(likeness, scu_nth_tile(tiles, i), &second);
        g_assert_cmpmem(again.differences, sizeof first, &first, sizeof first);
        kept += again.differences != &second ? sizeof first : 0;
    }
    g_assert_cmpuint(kept, ==, scu_budget_for_fills());
    scu_set_memory_budget(0);
}

static char *hash_after_filters(size_t budget)
{
    scu_set_memory_budget(budget);
    g_autoptr(ScuSession) session = fixture_dense(900, 700);
    test_run(session, "{'op':'select.ellipse','rect':[100,100,700,500]}");
    test_run(session, "{'op':'select.feather','radius':90}");
    test_run(session, "{'op':'select.grow','radius':9}");
    test_run(session, "{'op':'select.rect','rect':[0,0,300,300],'feather':40,'mode':'subtract'}");
    test_run(session, "{'op':'select.shrink','radius':4}");
    test_run(session, "{'op':'fill','x':450,'y':350,'threshold':0.4,'grow':2,'color':'#00ff0080'}");
    test_run(session, "{'op':'adjust.blur','sigma':8}");
    test_run(session, "{'op':'adjust.motion_blur','length':30,'angle':20}");
    test_run(
        session,
        "{'op':'liquify','strokes':[{'tool':'push','radius':300,'points':[[300,300],[500,400]]}]}");
    scu_set_memory_budget(0);
    return test_hash(session);
}

SCU_TEST(filters_give_the_same_under_any_budget)
{
    g_autofree char *roomy = hash_after_filters(0);
    g_autofree char *tight = hash_after_filters(SMALL_BUDGET);
    g_assert_cmpstr(tight, ==, roomy);
}

SCU_TEST(an_edge_near_the_horizon_does_not_fade_over_the_plane)
{
    g_autoptr(ScuSession) session = fixture_dense(100, 100);
    test_run(session, "{'op':'transform.corners','corners':[257,63.5,63.5,64,-65536,0,243,0]}");
    g_assert_cmpfloat(fixture_alpha(session, -30000, 15), >, 0.1);
    /* The shape is 1,030 tiles long and one high. */
    g_assert_cmpuint(count_tiles(fixture_tiles(session)), <, 6000);
}

static ScuColor red_and_blue(int x, int y)
{
    return (x + y) % 2 ? (ScuColor){1, 0, 0, 1} : (ScuColor){0, 0, 1, 1};
}

SCU_TEST(a_sliver_is_drawn_from_a_smaller_copy)
{
    g_autoptr(ScuSession) session = fixture_with(1024, 1024, red_and_blue);
    ScuMatrix squeeze = scu_matrix_then(scu_matrix_turn(45), scu_matrix_scale(2, 0.01));
    g_autoptr(ScuFloating) floating =
        scu_floating_new(fixture_tiles(session), (ScuRect){0}, squeeze, SCU_FILTER_BICUBIC, NULL);
    g_assert_cmpuint(count_tiles(floating->source.tiles), <=, 4);

    g_autoptr(ScuTileMap) sliver = NULL;
    g_assert_true(scu_floating_land(floating, SCU_ALL_TILES, &sliver, NULL, NULL));
    assert_near(fixture_channel(sliver, 0, 7, SCU_R), 0.5, 1e-3);
    double across = 0;
    for (int y = -10; y < 30; y++)
        across += fixture_channel(sliver, 724, y, SCU_A);
    assert_near(across, 7.24, 0.1);
}

SCU_TEST(what_would_stretch_past_all_use_is_refused)
{
    g_autoptr(ScuSession) session = fixture_dense(100, 100);
    test_refused(session, "million pixels",
                 "{'op':'transform.corners','corners':[0,0,100,0,20000,15000,-9000,14000]}");
    test_refused(session, "million pixels",
                 "{'op':'transform.warp','columns':2,'rows':2,'rect':[0,0,1,1],"
                 "'points':[[0,0],[100,0],[0,100],[101,100]]}");

    test_run(session, "{'op':'new','width':65536,'height':65536}");
    g_autoptr(GString) points = g_string_new("[0,0]");
    for (int i = 0; i < 2000; i++)
        g_string_append(points, ",[65536,65536],[1,0]");
    test_refused(session, "An outline may run", "{'op':'select.lasso','points':[%s]}", points->str);
}
