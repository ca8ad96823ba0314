#include "shapes/contour.h"
#include "shapes/lettering.h"
#include "shapes/measures.h"
#include "tile/placement.h"

#include <scumble/json.h>

static double balloon_channel(ScuSession *session, int x, int y, int channel)
{
    return fixture_channel(layer_named(session, "Balloons")->pixels, x, y, channel);
}

SCU_TEST(a_speech_balloon_is_a_superellipse_with_its_outline_inside)
{
    g_autoptr(ScuSession) session = test_session(400, 300);
    test_run(session, "{'op':'balloon.add','rect':[50,50,300,200]}");
    double share = pow(tgamma(1 + 1 / 2.4), 2) / tgamma(1 + 2 / 2.4);
    assert_near(channel_area(layer_named(session, "Balloons")->pixels, SCU_A), 300 * 200 * share,
                10);
}

SCU_TEST(a_new_balloon_avoids_layers_where_it_would_not_be_seen)
{
    static const char *const changes[] = {"'visible':false", "'draft':true", "'locked':true"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(changes); i++) {
        g_autoptr(ScuSession) session = test_session(400, 300);
        test_run(session, "{'op':'balloon.add','rect':[20,20,100,100]}");
        test_run(session, "{'op':'layer.set','layer':'%s',%s}", i % 2 ? "Balloons" : "Lettering",
                 changes[i / 2]);
        test_run(session, "{'op':'balloon.add','rect':[200,100,100,100]}");
        g_assert_cmpint(scu_layer_child_count(test_document(session)->root), ==, 3);
    }
}

SCU_TEST(a_balloon_in_one_panel_does_not_draw_those_of_the_next_to_it)
{
    g_autoptr(ScuSession) session = test_session(400, 300);
    test_run(session, "{'op':'panel.add','rect':[10,10,150,280]}");
    test_run(session, "{'op':'layer.add','kind':'shapes'}");
    test_run(session, "{'op':'balloon.add','rect':[20,20,100,100]}");
    test_run(session, "{'op':'panel.add','rect':[180,10,200,280]}");
    test_run(session, "{'op':'balloon.add','rect':[200,100,100,100]}");
    assert_color_near(test_pixel(session, "canvas", 250, 150), 1, 1, 1, 1, 0);
}

SCU_TEST(the_mouth_of_a_tail_is_clear_of_the_outline)
{
    for (int tip = 150; tip <= 250; tip += 10) {
        g_autoptr(ScuSession) session = test_session(400, 400);
        test_run(session,
                 "{'op':'balloon.add','kind':'shout','rect':[0,50,400,200],'width':10,"
                 "'tails':[[%d,390]]}",
                 tip);
        for (int y = 150; y < 240; y++)
            assert_near(balloon_channel(session, 200 + (tip - 200) * (y - 150) / 240, y, SCU_R), 1,
                        0.01);
    }
}

SCU_TEST(overlapping_balloons_merge_unless_told_not_to)
{
    g_autoptr(ScuSession) session = test_session(400, 300);
    const char *const add = "{'op':'balloon.add','kind':'caption','merge':true,'width':5,"
                            "'fill':[1,1,1,0.5],'rect':[%d,%d,200,100]}";
    test_run(session, add, 20, 20);
    test_run(session, add, 120, 70);
    double whole = 2 * 200 * 100 - 100 * 50, inner = 2 * 190 * 90 - 90 * 40;
    const ScuTileMap *tiles = layer_named(session, "Balloons")->pixels;
    assert_near(channel_area(tiles, SCU_R), inner / 2, 0.01);
    assert_near(channel_area(tiles, SCU_A), whole - inner / 2, 0.01);
    test_run(session, "{'op':'shape.set','layer':'Balloons','merge':false}");
    assert_near(balloon_channel(session, 150, 72, SCU_R), 0, 0);
}

SCU_TEST(a_tail_opens_into_its_balloon_and_keeps_its_tip_when_that_moves)
{
    for (const char *const *kind = (const char *[]){"speech", "shout", "caption", NULL}; *kind;
         kind++) {
        g_autoptr(ScuSession) session = test_session(400, 500);
        test_run(session,
                 "{'op':'balloon.add','kind':'%s','rect':[50,50,300,200],'tails':[[200,450]]}",
                 *kind);
        for (int y = 150; y < 380; y++)
            assert_near(balloon_channel(session, 200, y, SCU_R), 1, 0);
        test_run(session, "{'op':'shape.set','layer':'Balloons','move':[0,-40]}");
        ScuRect bounds;
        g_assert_true(scu_paint_bounds(layer_named(session, "Balloons")->pixels, &bounds, NULL));
        g_assert_cmpint(scu_rect_bottom(bounds), ==, 450);
    }
}

SCU_TEST(a_thought_trails_three_bubbles)
{
    g_autoptr(ScuSession) session = test_session(400, 500);
    test_run(session,
             "{'op':'balloon.add','kind':'thought','rect':[50,50,300,200],'tails':[[200,400]]}");
    int parts = 0;
    for (int y = 1; y < 500; y++)
        parts += balloon_channel(session, 200, y, SCU_A) > 0 &&
                 balloon_channel(session, 200, y - 1, SCU_A) == 0;
    g_assert_cmpint(parts, ==, 4);
}

static bool can_set_text(void)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    g_autoptr(json_object) reply = scu_session_call_text(
        session, "{\"op\":\"text\",\"text\":\"a\",\"x\":0,\"y\":0}", NULL, NULL);
    if (!reply)
        g_test_skip("This build sets no text");
    return reply;
}

/* The ink of its words lies about its middle, and on its fill. */
static void assert_lettered(ScuSession *session, int id)
{
    const ScuLayer *layer = layer_named(session, "Balloons");
    const ScuFigure *balloon = scu_layer_find_figure(layer, id);
    const ScuLayer *words = scu_balloon_find_text(test_document(session), layer->id, balloon);
    ScuRect ink;
    g_assert_true(scu_paint_bounds(words->pixels, &ink, NULL));
    assert_near(ink.x + ink.width / 2.0, scu_figure_middle(balloon).x, 3);
    assert_near(ink.y + ink.height / 2.0, scu_figure_middle(balloon).y, 4);
    for (int y = ink.y; y < scu_rect_bottom(ink); y++) {
        for (int x = ink.x; x < scu_rect_right(ink); x++)
            g_assert_true(fixture_channel(words->pixels, x, y, SCU_A) == 0 ||
                          fixture_channel(layer->pixels, x, y, SCU_R) == 1);
    }
}

SCU_TEST(words_stay_in_the_middle_of_every_kind)
{
    for (int kind = SCU_FIGURE_SPEECH; kind <= SCU_FIGURE_CAPTION && can_set_text(); kind++) {
        g_autoptr(ScuSession) session = test_session(900, 700);
        test_run(session,
                 "{'op':'balloon.add','kind':'%s','at':[300,200],'lettering':{'size':20},"
                 "'text':'WE SHOULD HAVE TURNED LEFT AT THE LIGHTHOUSE'}",
                 scu_figure_kind_names[kind]);
        test_run(session, "{'op':'balloon.add','at':[650,550],'text':'NO'}");
        assert_lettered(session, 1);
        test_run(session, "{'op':'shape.set','layer':'Balloons','shape':1,'move':[40,60]}");
        assert_lettered(session, 1);
        test_run(session, "{'op':'shape.set','layer':'Balloons','shape':1,'rect':[20,30,400,420]}");
        assert_lettered(session, 1);
        test_run(session, "{'op':'transform.by','layer':'Lettering','scale':[0.8,0.8]}");
        assert_lettered(session, 1);
        assert_lettered(session, 2);
        assert_near(scu_text_style(scu_layer_text(layer_named(session, "NO")), 0)->size, 16, 1e-6);
        test_run(session, "{'op':'shape.delete','layer':'Balloons','shape':1}");
        g_assert_cmpint(scu_layer_child_count(layer_named(session, "Lettering")), ==, 2);
    }
}

SCU_TEST(a_balloon_that_fits_grows_with_its_words_until_it_is_sized)
{
    if (!can_set_text())
        return;
    g_autoptr(ScuSession) session = test_session(900, 700);
    g_autoptr(json_object) added =
        test_ask(session, "{'op':'balloon.add','at':[400,300],'text':'OH'}");
    int words = scu_json_get_int(added, "text_layer");
    test_run(session, "{'op':'text.set','layer':%d,'text':'OH NO, NOT THE WHOLE TIN'}", words);
    assert_lettered(session, 1);
    test_run(session, "{'op':'shape.set','layer':'Balloons','rect':[100,100,600,400]}");
    test_run(session, "{'op':'text.set','layer':%d,'text':'OH'}", words);
    assert_near(scu_layer_find_figure(layer_named(session, "Balloons"), 1)->rect[2], 600, 0);
    assert_lettered(session, 1);
}

SCU_TEST(lettering_is_live_text_in_a_photoshop_file)
{
    if (!can_set_text())
        return;
    g_autoptr(ScuSession) session = test_session(500, 400);
    g_autofree char *path = test_path("page.psd");
    test_run(session, "{'op':'balloon.add','at':[250,200],'text':'HELLO'}");
    test_run(session, "{'op':'export','path':'%s'}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_assert_cmpint(layer_named(session, "HELLO")->kind, ==, SCU_LAYER_TEXT);
    g_assert_cmpint(layer_named(session, "Balloons")->kind, ==, SCU_LAYER_PAINT);
}

SCU_TEST(words_that_are_cropped_away_are_gone_from_a_photoshop_file)
{
    if (!can_set_text())
        return;
    g_autoptr(ScuSession) session = test_session(500, 400);
    g_autofree char *path = test_path("page.psd");
    test_run(session, "{'op':'balloon.add','at':[250,200],'text':'SEEN\\nSECRET'}");
    test_run(session, "{'op':'canvas.crop','rect':[0,0,500,200]}");
    test_run(session, "{'op':'export','path':'%s'}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_autoptr(json_object) info = test_ask(session, "{'op':'info'}");
    g_assert_null(strstr(scu_json_text(info), "SE"));
}

SCU_TEST(bad_balloons_are_refused)
{
    g_autoptr(ScuSession) session = test_session(200, 200);
    test_refused(session, "Give one of", "{'op':'balloon.add'}");
    test_refused(session, "fits its words", "{'op':'balloon.add','at':[5,5]}");
    test_refused(session, "speech", "{'op':'balloon.add','kind':'ellipse','rect':[5,5,9,9]}");
    test_refused(session, "Tail 1", "{'op':'balloon.add','rect':[5,5,9,9],'tails':[[1,1,3]]}");
    test_refused(session, "siz", "{'op':'balloon.add','at':[5,5],'lettering':{'siz':3}}");
    for (int kind = SCU_FIGURE_SPEECH; kind <= SCU_FIGURE_CAPTION; kind++)
        test_run(
            session,
            "{'op':'balloon.add','kind':'%s','rect':[5,5,1e-9,190],'tails':[[5,100],[90,90,1]]}",
            scu_figure_kind_names[kind]);
}
