/* Screentones, tints and draft layers. */
#include "compose/compose.h"
#include "effects/kit.h"
#include "io/values.h"

enum { SIDE = 448 };

static ScuSession *flat_tone(double grey, const char *settings)
{
    ScuSession *session = test_session(SIDE, SIDE);
    test_run(session, "{'op':'canvas.dpi','dpi':600}");
    test_run(session, "{'op':'layer.fill','color':[%g,%g,%g]}", grey, grey, grey);
    test_run(session, "{'op':'layer.set','effects':[{'kind':'screentone'%s}]}", settings);
    return session;
}

/* By rows. */
static float *alphas_of(const ScuDocument *document, double zoom)
{
    g_autoptr(ScuPlan) plan = scu_document_zoomed_plan(document, SCU_PLAN_PICTURE, zoom);
    float *alphas = g_new(float, SIDE *SIDE);
    ScuRect tiles = scu_tiles_touching((ScuRect){0, 0, SIDE, SIDE});
    for (size_t n = 0; n < scu_rect_area(tiles); n++) {
        ScuFloatPixels picture;
        ScuRect tile = scu_tile_rect(scu_nth_tile(tiles, n));
        g_assert_true(scu_compose_tile(plan, scu_nth_tile(tiles, n), &picture, NULL));
        for (int y = 0; y < SCU_TILE_SIDE; y++)
            memcpy(alphas + (tile.y + y) * SIDE + tile.x, picture.plane[SCU_A] + y * SCU_TILE_SIDE,
                   SCU_TILE_SIDE * sizeof *alphas);
    }
    return alphas;
}

static bool repeats(const float *alphas, int dx, int dy)
{
    enum { MARGIN = 32 };
    bool same = true;
    for (int y = MARGIN; y < SIDE - MARGIN; y++) {
        for (int x = MARGIN; x < SIDE - MARGIN; x++)
            same &= alphas[y * SIDE + x] == alphas[(y + dy) * SIDE + x + dx];
    }
    return same;
}

SCU_TEST(a_flat_tone_has_the_stated_coverage_also_in_one_bit)
{
    static const char *const screens[] = {"", ",'angle':15,'lpi':42", ",'screen':'noise'",
                                          ",'screen':'lines','angle':30"};
    for (size_t i = 0; i < G_N_ELEMENTS(screens); i++) {
        for (int tenths = 0; tenths <= 10; tenths++) {
            g_autoptr(ScuSession) session = flat_tone(1 - tenths / 10.0, screens[i]);
            g_autofree float *alphas = alphas_of(test_document(session), 1);
            double sum = 0, black = 0;
            for (int at = 0; at < SIDE * SIDE; at++) {
                sum += alphas[at];
                black += alphas[at] >= 0.5;
            }
            g_assert_cmpfloat_with_epsilon(sum / SIDE / SIDE, tenths / 10.0, 0.003);
            g_assert_cmpfloat_with_epsilon(black / SIDE / SIDE, tenths / 10.0, 0.01);
        }
    }
}

SCU_TEST(every_dot_is_the_same_at_the_stated_pitch_and_angle)
{
    static const struct {
        const char *settings;
        int across, down;
    } screens[] = {{"", 7, -7}, {",'angle':0,'lpi':50", 12, 0}, {",'angle':15,'lpi':40", 14, -4}};
    SCU_FOR_EACH_TIER(tier) {
        for (size_t i = 0; i < G_N_ELEMENTS(screens); i++) {
            g_autoptr(ScuSession) session = flat_tone(0.7, screens[i].settings);
            g_autofree float *alphas = alphas_of(test_document(session), 1);
            g_assert_true(repeats(alphas, screens[i].across, screens[i].down));
            g_assert_true(repeats(alphas, -screens[i].down, screens[i].across));
            g_assert_false(repeats(alphas, screens[i].across / 2, screens[i].down / 2));
        }
    }
}

SCU_TEST(lines_are_straight)
{
    g_autoptr(ScuSession) session = flat_tone(0.63, ",'screen':'lines'");
    g_autofree float *alphas = alphas_of(test_document(session), 1);
    g_assert_true(repeats(alphas, 1, -1));
    g_assert_false(repeats(alphas, 1, 1));
}

SCU_TEST(zoomed_out_a_tone_is_an_even_grey)
{
    g_autoptr(ScuSession) session = flat_tone(0.7, "");
    g_autofree float *small = alphas_of(test_document(session), 0.37);
    g_assert_true(repeats(small, 1, 0) && repeats(small, 0, 1));
    g_assert_cmpfloat_with_epsilon(small[0], 0.3, 0.001);
    g_autofree float *large = alphas_of(test_document(session), 2);
    g_assert_false(repeats(large, 1, 0));
}

SCU_TEST(a_scaled_export_draws_the_dots_anew)
{
    g_autoptr(ScuSession) session = flat_tone(0.7, ",'angle':0");
    g_autofree char *path = test_path("large.png");
    test_run(session, "{'op':'export','path':'%s','scale':1.5}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_assert_cmpfloat_with_epsilon(test_document(session)->canvas.dpi, 900, 0.1);
    g_autofree float *alphas = alphas_of(test_document(session), 1);
    g_assert_true(repeats(alphas, 15, 0));
    int soft = 0;
    for (int at = 0; at < SIDE * SIDE; at++)
        soft += alphas[at] > 0 && alphas[at] < 1;
    g_assert_cmpint(soft, <=, SIDE * SIDE / 200);
}

SCU_TEST(an_outline_goes_round_the_toned_area_and_not_its_dots)
{
    g_autoptr(ScuSession) session = test_session(SIDE, SIDE);
    fill_shape(session, false, (ScuRect){100, 100, 200, 200}, "#c0c0c0");
    test_run(session, "{'op':'layer.set','effects':[{'kind':'screentone','lpi':30,'angle':0},"
                      "{'kind':'outline','position':'center','size':6,'color':'#ff0000'}]}");
    assert_color_near(test_pixel(session, "canvas", 98, 205), 1, 0, 0, 1, 0.001);
    assert_color_near(test_pixel(session, "canvas", 101, 205), 1, 0, 0, 1, 0.001);
    assert_color_near(test_pixel(session, "canvas", 200, 200), 0, 0, 0, 1, 0.001);
    g_assert_cmpfloat(test_pixel(session, "canvas", 205, 205).a, ==, 0);
}

SCU_TEST(a_tint_colours_the_dark_and_leaves_white)
{
    g_autoptr(ScuSession) session = test_session(200, 100);
    fill_shape(session, false, (ScuRect){0, 0, 100, 100}, "#00000080");
    fill_shape(session, false, (ScuRect){100, 0, 100, 100}, "#ffffff");
    test_run(session, "{'op':'layer.set','effects':[{'kind':'tint','color':'#3399ff'}]}");
    assert_color_near(test_pixel(session, "canvas", 50, 50), 0.2, 0.6, 1, 0.502, 0.001);
    assert_color_near(test_pixel(session, "canvas", 150, 50), 1, 1, 1, 1, 0.001);
    assert_color_near(test_pixel(session, "layer", 50, 50), 0, 0, 0, 0.502, 0.001);
}

SCU_TEST(layered_files_get_the_pixels)
{
    static const char *const kinds[] = {"screentone", "tint"}, *const names[] = {"a.psd", "a.ora"};
    for (int i = 0; i < 4; i++) {
        g_autoptr(ScuSession) session = session_with_shapes();
        test_run(session, "{'op':'layer.set','effects':[{'kind':'%s'}]}", kinds[i / 2]);
        g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
        g_autofree char *path = test_path(names[i % 2]);
        g_autoptr(json_object) reply =
            test_ask(session, "{'op':'export','path':'%s','depth':16,'overwrite':true}", path);
        g_assert_nonnull(strstr(scu_json_text(reply), "turned into pixels"));
        test_run(session, "{'op':'open','path':'%s'}", path);
        g_assert_null(
            scu_layer_effects(scu_document_find_named(test_document(session), "Shapes", NULL)));
        g_assert_cmpfloat(pictures_difference(test_document(session), before), <, 0.001);
    }
}

static ScuSession *sketch_under_ink(void)
{
    ScuSession *session = test_session(200, 100);
    test_run(session, "{'op':'layer.set','name':'Sketch','draft':true}");
    fill_shape(session, false, (ScuRect){90, 0, 20, 100}, "#0000ff");
    test_run(session, "{'op':'layer.add','name':'Ink'}");
    fill_shape(session, false, (ScuRect){0, 0, 10, 100}, "#000000");
    return session;
}

SCU_TEST(a_draft_shows_but_no_export_has_it)
{
    static const char *const names[] = {"a.png", "a.psd", "a.ora", "a.tif"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ScuSession) session = sketch_under_ink();
        assert_color_near(test_pixel(session, "canvas", 100, 50), 0, 0, 1, 1, 0);
        g_autofree char *path = test_path(names[i]);
        test_run(session, "{'op':'export','path':'%s'}", path);
        test_run(session, "{'op':'open','path':'%s'}", path);
        g_assert_cmpint(scu_layer_child_count(test_document(session)->root), ==, 1);
        g_assert_cmpfloat(test_pixel(session, "canvas", 100, 50).a, ==, 0);
        g_assert_cmpfloat(test_pixel(session, "canvas", 5, 50).a, ==, 1);
    }
}

SCU_TEST(a_fill_runs_across_a_draft)
{
    g_autoptr(ScuSession) session = sketch_under_ink();
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'fill','x':50,'y':50,'color':'#ff0000','reference':'all'}");
    assert_color_near(test_pixel(session, "layer", 150, 50), 1, 0, 0, 1, 0);
}

SCU_TEST(a_draft_never_slips_into_finished_paint)
{
    g_autoptr(ScuSession) session = sketch_under_ink();
    test_refused(session, "is a draft", "{'op':'layer.merge_down'}");
    test_run(session, "{'op':'layer.group','layers':['Sketch','Ink']}");
    test_refused(session, "is a draft", "{'op':'layer.merge'}");
    test_run(session, "{'op':'layer.flatten'}");
    g_assert_cmpfloat(test_pixel(session, "canvas", 100, 50).a, ==, 0);
    g_assert_cmpfloat(test_pixel(session, "canvas", 5, 50).a, ==, 1);
}

SCU_TEST(the_layers_of_a_draft_group_stay_drafts_without_it)
{
    g_autoptr(ScuSession) session = sketch_under_ink();
    test_run(session, "{'op':'layer.group'}");
    test_run(session, "{'op':'layer.set','draft':true}");
    test_run(session, "{'op':'layer.ungroup'}");
    g_assert_true(scu_document_find_named(test_document(session), "Ink", NULL)->props.draft);
}
