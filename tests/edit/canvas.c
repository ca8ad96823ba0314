#include "fixture.h"

static void assert_size(ScuSession *session, int width, int height)
{
    g_assert_cmpint(test_document(session)->canvas.width, ==, width);
    g_assert_cmpint(test_document(session)->canvas.height, ==, height);
}

static ScuSession *full_painting(void)
{
    ScuSession *session = fixture_dense(101, 70);
    test_run(session, "{'op':'select.rect','rect':[10,20,30,15]}");
    test_run(session, "{'op':'select.save','name':'Kept'}");
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'layer.set','locked':true}");
    return session;
}

SCU_TEST(cropping_drops_the_paint_outside_unless_told_to_keep_it)
{
    g_autoptr(ScuSession) session = full_painting();
    g_autofree char *hash = test_hash(session);
    ScuColor was = test_pixel(session, "canvas", 12, 23);
    test_run(session, "{'op':'canvas.crop','trim':false}");
    assert_size(session, 30, 15);
    assert_color_near(test_pixel(session, "canvas", 2, 3), was.r, was.g, was.b, was.a, 0);
    test_run(session, "{'op':'canvas.extend','left':10,'top':20,'right':61,'bottom':35}");
    assert_hash(session, hash);

    test_run(session, "{'op':'canvas.crop','rect':[-5,25,50,100]}");
    g_assert_cmpfloat(fixture_alpha(session, 49, 0), >, 0);
    g_assert_cmpfloat(fixture_alpha(session, 50, 0) + fixture_alpha(session, 49, -1), ==, 0);
    test_run(session, "{'op':'select.load','name':'Kept'}");
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){15, 0, 30, 10});
    test_run(session, "{'op':'canvas.extend','top':-10}");
    g_assert_false(test_document(session)->has_selection);
    test_refused(session, "each side", "{'op':'canvas.extend','left':-50}");
    test_refused(session, "each side", "{'op':'canvas.crop','rect':[0,0,70000,5]}");
}

SCU_TEST(flips_and_quarter_turns_are_exact)
{
    g_autoptr(ScuSession) session = full_painting();
    g_autofree char *hash = test_hash(session);
    ScuColor was = test_pixel(session, "canvas", 12, 23);
    test_run(session, "{'op':'canvas.rotate','angle':90}");
    assert_size(session, 70, 101);
    assert_color_near(test_pixel(session, "canvas", 46, 12), was.r, was.g, was.b, was.a, 0);
    test_run(session, "{'op':'canvas.flip'}");
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){20, 10, 15, 30});
    test_run(session, "{'op':'canvas.rotate','angle':-90}");
    test_run(session, "{'op':'canvas.flip','axis':'vertical'}");
    assert_hash(session, hash);
}

static ScuColor chart(int x, int y)
{
    return (ScuColor){(x + 0.5) / 300, (y + 0.5) / 200, 0, 1};
}

SCU_TEST(resampling_keeps_the_edges_opaque)
{
    g_autoptr(ScuSession) session = fixture_with(300, 200, chart);
    const int widths[] = {21, 135, 450};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        int width = widths[i];
        int height = width * 2 / 3;
        test_run(session, "{'op':'canvas.resample','width':%d,'filter':'lanczos'}", width);
        assert_size(session, width, height);
        assert_rect_reply(session, "{'op':'transform.bounds'}", (ScuRect){0, 0, width, height});
        g_assert_cmpfloat(
            fixture_alpha(session, 0, 0) * fixture_alpha(session, width - 1, height - 1), ==, 1);
        assert_color_near(test_pixel(session, "layer", 9, 7), 9.5 / width, 7.5 / height, 0, 1,
                          1e-3);
        test_run(session, "{'op':'undo'}");
    }
    test_refused(session, "or both", "{'op':'canvas.resample'}");
}

SCU_TEST(resampling_scales_the_paint_off_the_canvas_with_no_seam)
{
    g_autoptr(ScuSession) session = fixture_with(300, 200, chart);
    test_run(session, "{'op':'canvas.crop','rect':[100,0,100,200],'trim':false}");
    test_run(session, "{'op':'canvas.resample','height':100}");
    for (int x = -45; x < 95; x++)
        assert_color_near(test_pixel(session, "layer", x, 50), (x + 50.5) / 150, 0.505, 0, 1, 1e-3);
}

SCU_TEST(a_leaning_crop_straightens_and_a_free_turn_enlarges)
{
    g_autoptr(ScuSession) session = fixture_with(300, 200, chart);
    test_run(session, "{'op':'canvas.rotate','angle':30}");
    assert_size(session, 360, 324);
    test_run(session, "{'op':'canvas.crop','rect':[30,62,300,200],'angle':30}");
    assert_color_near(test_pixel(session, "layer", 20, 170), 20.5 / 300, 170.5 / 200, 0, 1, 2e-4);
    test_run(session, "{'op':'canvas.dpi','dpi':600}");
    g_assert_cmpfloat(test_document(session)->canvas.dpi, ==, 600);
}

SCU_TEST(guides_stay_on_the_picture)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    test_run(session,
             "{'op':'guides.set','kind':'grid','origin':[10,20],'spacing':30,'angle':22.5}");
    test_run(session, "{'op':'canvas.resample','width':200}");
    const ScuGuides *guides = &test_document(session)->canvas.guides;
    assert_near(guides->origin.y, 40, 1e-9);
    assert_near(guides->spacing, 60, 1e-9);
    g_assert_cmpfloat(guides->angle, ==, 22.5);
}

SCU_TEST(a_new_canvas_takes_paper_units)
{
    static const struct {
        const char *size;
        int width, height;
    } cases[] = {
        {"'width':210,'height':297,'unit':'mm','dpi':600", 4961, 7016},
        {"'width':21,'height':29.7,'unit':'cm'", 2480, 3508},
        {"'width':8.5,'height':11,'unit':'in'", 2550, 3300},
        {"'width':612,'height':792,'unit':'pt','dpi':100", 850, 1100},
    };
    g_autoptr(ScuSession) session = test_session(1, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_run(session, "{'op':'new',%s}", cases[i].size);
        g_assert_cmpint(test_document(session)->canvas.width, ==, cases[i].width);
        g_assert_cmpint(test_document(session)->canvas.height, ==, cases[i].height);
    }
    test_refused(session, "whole", "{'op':'new','width':8.5,'height':11}");
    test_refused(session, "90000 × 300", "{'op':'new','width':300,'height':1,'unit':'in'}");
}
