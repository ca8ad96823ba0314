/* The light on thick paint. */
#include "document/light.h"
#include "brush/rig.h"
#include "compose/compose.h"
#include "document/painting.h"
#include "document/planning.h"
#include "document/relief.h"

static const ScuRect everywhere = {0, 0, 256, 192};

/* Grey paint, with a ridge along the edge between tiles at x = 128. */
static ScuSession *ridge(double gloss)
{
    ScuSession *session = test_session(everywhere.width, everywhere.height);
    test_run(session, "{'op':'layer.fill','color':[0.5,0.5,0.5,1]}");
    ScuDocument *draft = scu_document_copy(test_document(session));
    ScuLayer *layer = scu_document_edit_layer(draft, draft->active);
    for (int n = 0; n < 2 * 3; n++) {
        ScuTilePos pos = {1 + n % 2, n / 2};
        ScuDraft *tile = scu_draft_new();
        ScuPixels *pixels = memset(scu_draft_write(tile), 0, sizeof *pixels);
        for (int i = 0; i < SCU_TILE_AREA; i++) {
            double x = pos.x * SCU_TILE_SIDE + i % SCU_TILE_SIDE + 0.5;
            double steps = fmax(8 - 0.45 * fabs(x - 128), 0) * SCU_FIX15_ONE / SCU_GREATEST_HEIGHT;
            pixels->plane[SCU_HEIGHT][i] = (uint16_t)lrint(steps);
            pixels->plane[SCU_GLOSS][i] = (uint16_t)lrint(steps * gloss);
        }
        scu_tile_map_set(&layer->height, pos, scu_draft_freeze(tile));
    }
    scu_painting_commit(scu_session_painting(session), draft, "ridge");
    return session;
}

static double grey_at(ScuSession *session, int x)
{
    return test_pixel(session, "canvas", x, 96).g;
}

static ScuTileMap *picture_of(ScuSession *session)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(test_document(session), SCU_PLAN_PICTURE);
    ScuTileMap *picture;
    g_assert_true(scu_compose_map(plan, scu_tiles_touching(everywhere), &picture, NULL, NULL));
    return picture;
}

SCU_TEST(slopes_face_the_light_and_level_paint_keeps_its_colour)
{
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(ScuSession) session = ridge(0);
        for (int from_left = 0; from_left < 2; from_left++) {
            test_run(session, "{'op':'light.set','angle':%d}", 180 * from_left);
            g_assert_cmpfloat(grey_at(session, from_left ? 120 : 135), >, 0.53);
            g_assert_cmpfloat(grey_at(session, from_left ? 135 : 120), <, 0.45);
            g_assert_cmpfloat(grey_at(session, 80), ==, 0.5);
            g_assert_cmpfloat(grey_at(session, 10), ==, 0.5);
        }
        test_run(session, "{'op':'light.set','depth':0}");
        g_assert_cmpfloat(grey_at(session, 120), ==, 0.5);
        test_run(session, "{'op':'undo'}");
        g_assert_cmpfloat(grey_at(session, 120), >, 0.53);
    }
}

SCU_TEST(a_low_light_casts_a_shadow_and_gloss_shines)
{
    g_autoptr(ScuSession) matt = ridge(0);
    g_autoptr(ScuSession) wet = ridge(0.9);
    test_run(matt, "{'op':'light.set','angle':180}");
    test_run(wet, "{'op':'light.set','angle':180}");
    g_assert_cmpfloat(grey_at(wet, 120), >, grey_at(matt, 120) + 0.15);
    test_run(wet, "{'op':'light.set','gloss':0}");
    g_assert_cmpfloat(grey_at(wet, 120), ==, grey_at(matt, 120));

    g_assert_cmpfloat(grey_at(matt, 150), >, 0.48);
    test_run(matt, "{'op':'light.set','altitude':10}");
    g_assert_cmpfloat(grey_at(matt, 150), <, 0.42);
    test_refused(matt, "altitude", "{'op':'light.set','altitude':0}");
}

/* It is shown as it grows, so its tiles are lit while they are still being painted. */
static void thick_line(ScuSession *session, const char *color, int x, int y)
{
    test_run(session,
             "{'op':'stroke','brush':'paint/impasto','radius':22,'color':'%s','render':true,"
             "'batch':1,'points':[[0,%d,%d,0.8],[0.5,128,96,0.8],[1,%d,%d,0.8]]}",
             color, x, y, everywhere.width - x, everywhere.height - y);
}

static ScuSession *two_layers(void)
{
    ScuSession *session = test_session(everywhere.width, everywhere.height);
    test_run(session, "{'op':'light.set','angle':20,'altitude':30}");
    thick_line(session, "#c03020", 40, 40);
    test_run(session, "{'op':'layer.add'}");
    thick_line(session, "#2050c0", 40, 150);
    return session;
}

SCU_TEST(a_saved_painting_and_exports_are_lit_alike)
{
    g_autoptr(ScuSession) session = two_layers();
    g_autoptr(ScuTileMap) lit = picture_of(session);
    const char *names[] = {"lit.scumble", "lit.png", "lit.psd", "lit.ora"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = test_path(names[i]);
        g_autoptr(ScuSession) source = two_layers();
        test_run(source, "{'op':'%s','path':'%s'}", i == 0 ? "save" : "export", path);
        test_run(source, "{'op':'new','width':8,'height':8}");
        test_run(source, "{'op':'open','path':'%s'}", path);
        g_autoptr(ScuTileMap) read = picture_of(source);
        g_assert_cmpint(largest_difference(read, lit, everywhere), <=, i == 0 ? 0 : 260);
    }
    test_run(session, "{'op':'light.set','depth':0}");
    g_autoptr(ScuTileMap) flat = picture_of(session);
    g_assert_cmpint(largest_difference(flat, lit, everywhere), >, 5000);
}

static double mean_difference(const ScuTileMap *a, const ScuTileMap *b)
{
    double sum = 0;
    for (int i = 0; i < everywhere.width * everywhere.height; i++) {
        int x = i % everywhere.width, y = i / everywhere.width;
        sum += pixel_difference(picture_pixel(a, x, y), picture_pixel(b, x, y));
    }
    return sum / SCU_FIX15_ONE / ink_in(a, everywhere);
}

SCU_TEST(merged_paint_looks_the_same_and_can_be_lit_again)
{
    const char *const covers[] = {"paint/oil-flat", "ink/studio-pen", "watercolor/wash"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(covers); i++) {
        g_autoptr(ScuSession) session = two_layers();
        test_run(session,
                 "{'op':'stroke','brush':'%s','radius':20,'color':'#203060',"
                 "'points':[[0,100,10,1],[0.3,130,180,1]]}",
                 covers[i / 2]);
        g_autoptr(ScuTileMap) apart = picture_of(session);
        test_run(session, i % 2 ? "{'op':'layer.flatten'}" : "{'op':'layer.merge_down'}");
        g_autoptr(ScuTileMap) merged = picture_of(session);
        /* No colour is bright enough to keep a highlight that has fallen into shadow. */
        g_assert_cmpfloat(mean_difference(apart, merged), <, 0.0005);
        test_run(session, "{'op':'light.set','angle':200}");
        g_autoptr(ScuTileMap) relit = picture_of(session);
        g_assert_cmpfloat(mean_difference(merged, relit), >, 0.04);
    }
}

SCU_TEST(a_merge_through_a_blend_mode_keeps_the_picture)
{
    g_autoptr(ScuSession) session = two_layers();
    test_run(session, "{'op':'layer.set','blend':'multiply'}");
    g_autoptr(ScuTileMap) apart = picture_of(session);
    test_run(session, "{'op':'layer.merge_down'}");
    g_autoptr(ScuTileMap) merged = picture_of(session);
    g_assert_cmpint(largest_difference(apart, merged, everywhere), <=, 4);
}

SCU_TEST(effects_and_clipped_layers_leave_the_light_on)
{
    for (int clips = 0; clips < 2; clips++) {
        g_autoptr(ScuSession) session = ridge(0);
        double lit = grey_at(session, 120);
        if (clips)
            test_run(session, "{'op':'layer.add'}");
        test_run(session, "{'op':'layer.set',%s}",
                 clips ? "'clip':true" : "'effects':[{'kind':'outline','size':3}]");
        g_assert_cmpfloat(fabs(grey_at(session, 120) - lit), <, 1e-4);
    }
}

SCU_TEST(a_stroke_relights_only_the_tiles_round_it)
{
    g_autoptr(ScuSession) session = two_layers();
    g_autoptr(ScuPlan) plan = scu_plan_new((ScuColor){0});
    const ScuTileMap *lit[2];
    for (int after = 0; after < 2; after++) {
        if (after)
            test_run(session,
                     "{'op':'stroke','brush':'paint/impasto','radius':8,'points':[[0,32,160,1]]}");
        lit[after] = scu_plan_lit_paint(
            plan, scu_document_find(test_document(session), test_document(session)->active));
    }
    const ScuTilePos near = {1, 1}, far = {3, 0};
    g_assert_true(scu_tile_map_get(lit[0], near) != scu_tile_map_get(lit[1], near));
    g_assert_nonnull(scu_tile_map_get(lit[0], far));
    g_assert_true(scu_tile_map_get(lit[0], far) == scu_tile_map_get(lit[1], far));
}
