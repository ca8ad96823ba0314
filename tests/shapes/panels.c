#include "shapes/panels.h"
#include "shapes/measures.h"

#include <scumble/json.h>

static ScuSession *page(void)
{
    ScuSession *session = test_session(600, 800);
    test_run(session, "{'op':'panel.add','rect':[50,50,500,700],'width':6}");
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    return session;
}

static double picture_area(ScuSession *session, int channel)
{
    g_autoptr(ScuTileMap) picture = easel_picture(test_document(session));
    return channel_area(picture, channel);
}

/* How much of a column or a row of the picture is clear, between two places. */
static double clear_length(ScuSession *session, bool down, int at, int from, int to)
{
    g_autoptr(ScuTileMap) picture = easel_picture(test_document(session));
    double length = 0;
    for (int i = from; i < to; i++)
        length += 1 - easel_channel(picture, down ? at : i, down ? i : at, SCU_A);
    return length;
}

static int panel_count(ScuSession *session)
{
    g_autoptr(GArray) panels = scu_comic_panels(test_document(session));
    return (int)panels->len;
}

SCU_TEST(a_panel_clips_its_layers_under_a_border_with_square_corners)
{
    g_autoptr(ScuSession) session = page();
    assert_near(picture_area(session, SCU_A), 500 * 700, 0.01);
    assert_near(picture_area(session, SCU_R), 488 * 688, 0.01);
    assert_color_near(test_pixel(session, "canvas", 50, 50), 0, 0, 0, 1, 0);
    assert_color_near(test_pixel(session, "canvas", 56, 56), 1, 0, 0, 1, 0);
}

SCU_TEST(gutters_are_even_at_any_slant_and_no_paint_shows_at_their_edges)
{
    g_autoptr(ScuSession) session = page();
    test_run(session, "{'op':'panel.cut','from':[0,300],'to':[600,450],'gutter':24}");
    double upright = 24 * hypot(600, 150) / 600;
    for (int x = 60; x < 550; x += 97)
        assert_near(clear_length(session, true, x, 60, 740), upright, 0.02);
    assert_near(picture_area(session, SCU_A), 500 * (700 - upright), 2);
    for (int y = 360; y < 391; y++)
        assert_near(test_pixel(session, "canvas", 300, y).r, 0, 1e-3);
    assert_as_if_fresh(session);
}

SCU_TEST(a_cut_goes_through_the_panels_that_it_crosses_and_no_others)
{
    g_autoptr(ScuSession) session = page();
    test_run(session, "{'op':'panel.cut','from':[200,400],'to':[260,400],'gutter':20}");
    test_run(session, "{'op':'panel.cut','from':[300,20],'to':[300,440],'gutter':20}");
    g_assert_cmpint(panel_count(session), ==, 3);
    assert_near(clear_length(session, false, 200, 50, 550), 20, 0);
    assert_near(clear_length(session, false, 600, 50, 550), 0, 0);
    test_run(session, "{'op':'panel.cut','from':[0,200],'to':[600,200],'gutter':20}");
    g_assert_cmpint(panel_count(session), ==, 5);
    test_refused(session, "does not go across", "{'op':'panel.cut','from':[0,10],'to':[600,10]}");
    test_refused(session, "does not go across", "{'op':'panel.cut','from':[0,52],'to':[600,52]}");

    /* Each has layers of its own. */
    test_run(session, "{'op':'layer.fill','color':'#0000ff'}");
    assert_near(picture_area(session, SCU_B), (240 - 12) * (140 - 12), 0.01);
    assert_as_if_fresh(session);
}

SCU_TEST(a_gutter_moves_as_one_and_stops_short_of_a_panels_end)
{
    g_autoptr(ScuSession) session = page();
    test_run(session, "{'op':'panel.cut','from':[0,400],'to':[600,400],'gutter':20}");
    test_run(session, "{'op':'panel.cut','from':[260,410],'to':[340,750],'gutter':20}");
    test_run(session, "{'op':'panel.move_edge','near':[100,412],'by':[30,-100]}");
    for (int x = 100; x < 550; x += 400) {
        assert_near(clear_length(session, true, x, 290, 310), 20, 0);
        assert_near(clear_length(session, true, x, 50, 750), 20, 0);
    }
    assert_near(clear_length(session, false, 330, 50, 550), 20 * hypot(80, 340) / 340, 0.02);
    test_run(session, "{'op':'panel.move_edge','near':[100,288],'by':[0,-15],'alone':true}");
    assert_near(clear_length(session, true, 500, 50, 750), 35, 0);
    test_run(session, "{'op':'panel.move_edge','near':[100,275],'by':[0,-900]}");
    assert_near(clear_length(session, true, 500, 50, 750), 35, 0.01);
    assert_near(clear_length(session, true, 500, 50, 70), 0, 0);
    assert_as_if_fresh(session);
}

SCU_TEST(the_mask_follows_a_panel_through_edits_and_transforms)
{
    g_autoptr(ScuSession) session = page();
    test_run(session,
             "{'op':'shape.set','layer':'Border','points':[[100,100],[500,100],[100,400]]}");
    assert_near(picture_area(session, SCU_A), 400 * 300 / 2.0, 1);
    test_run(session, "{'op':'transform.by','layer':'Border','scale':[0.5,1]}");
    assert_near(picture_area(session, SCU_A), 400 * 300 / 4.0, 1);
    test_run(session, "{'op':'transform.by','layer':'Panel 1','rotate':20}");
    test_run(session, "{'op':'canvas.resample','width':1200}");
    assert_near(picture_area(session, SCU_A), 400 * 300, 2);
    assert_as_if_fresh(session);

    /* Only a panel's group lends its mask. */
    test_run(session, "{'op':'layer.group','layers':['Border'],'name':'Other'}");
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'shape.set','layer':'Border','move':[5,5]}");
    g_assert_null(layer_named(session, "Other")->mask);
}

SCU_TEST(a_crop_leaves_none_of_a_panel_off_the_canvas)
{
    g_autoptr(ScuSession) session = page();
    test_run(session, "{'op':'canvas.crop','rect':[100,100,200,150]}");
    assert_near(channel_area(layer_named(session, "Panel 1")->mask, SCU_A), 200 * 150, 0);
}

SCU_TEST(the_first_panel_fills_the_safe_area)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session,
             "{'op':'new','width':500,'height':700,'bleed':20,'safe':35,'background':null}");
    test_run(session, "{'op':'panel.cut','from':[0,300],'to':[540,300],'gutter':10}");
    double area = channel_area(layer_named(session, "Panel 1")->mask, SCU_A) +
                  channel_area(layer_named(session, "Panel 2")->mask, SCU_A);
    assert_near(area, 430 * (630 - 10), 0);
    assert_near(test_pixel(session, "canvas", 55, 55).a, 1, 0);
    assert_near(test_pixel(session, "canvas", 54, 55).a, 0, 0);
}

SCU_TEST(a_photoshop_file_keeps_panels_as_masked_groups)
{
    g_autoptr(ScuSession) session = page();
    g_autofree char *path = test_path("page.psd");
    test_run(session, "{'op':'panel.cut','from':[0,300],'to':[600,450]}");
    test_run(session, "{'op':'panel.add','rect':[200,200,200,300],'background':'#ffffff'}");
    assert_color_near(test_pixel(session, "canvas", 300, 375), 1, 1, 1, 1, 0);
    g_autoptr(ScuTileMap) before = easel_picture(test_document(session));
    test_run(session, "{'op':'export','path':'%s'}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_autoptr(ScuTileMap) after = easel_picture(test_document(session));
    g_assert_cmpint(easel_difference(before, after, (ScuRect){0, 0, 600, 800}), <=,
                    SCU_FIX15_ONE / 128);
    g_assert_true(layer_named(session, "Panel 2")->props.has_mask);
}
