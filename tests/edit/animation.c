#include "fixture.h"

#include <scumble/edit.h>

/* Frame n has a stripe at x = 10 n. The middle one is active. */
static ScuSession *three_frames(void)
{
    ScuSession *session = test_session(40, 10);
    test_run(session, "{'op':'animation.set','enabled':true,'frame_rate':10,'onion_count':1,"
                      "'onion_opacity':0.5,'onion_before':'#ff0000','onion_after':'#00ff00'}");
    for (int frame = 0; frame < 3; frame++) {
        if (frame > 0)
            test_run(session, "{'op':'animation.add_frame'}");
        test_run(session, "{'op':'select.rect','rect':[%d,0,5,10]}", 10 * frame);
        test_run(session, "{'op':'layer.fill','color':'#0000ff'}");
    }
    test_run(session, "{'op':'select.none'}");
    test_run(session, "{'op':'animation.go','frame':1}");
    return session;
}

static void assert_plays(ScuSession *session, const char *expected)
{
    g_autoptr(GArray) ids = scu_animation_frame_ids(test_document(session));
    g_autoptr(GString) played = g_string_new(NULL);
    for (size_t tick = 0; tick < strlen(expected); tick++) {
        char shown = '-';
        for (guint i = 0; i < ids->len; i++) {
            if (g_array_index(ids, ScuLayerId, i) ==
                scu_animation_frame_at(test_document(session), (int64_t)tick))
                shown = (char)('0' + i);
        }
        g_string_append_c(played, shown);
    }
    g_assert_cmpstr(played->str, ==, expected);
}

SCU_TEST(playback_follows_holds_and_the_kind_of_loop)
{
    g_autoptr(ScuSession) session = three_frames();
    test_run(session, "{'op':'animation.hold','hold':2}");
    assert_plays(session, "0111201112");
    test_run(session, "{'op':'animation.set','playback':'once'}");
    assert_plays(session, "01112--");
    test_run(session, "{'op':'animation.set','playback':'ping-pong'}");
    assert_plays(session, "0111211101");
    g_autoptr(json_object) info = test_ask(session, "{'op':'animation.info'}");
    assert_near(json_object_get_double(json_object_object_get(info, "seconds")), 0.8, 1e-9);

    test_run(session, "{'op':'animation.set','fixed_background':true}");
    assert_plays(session, "00010001");
    g_assert_cmpfloat(test_pixel(session, "canvas", 2, 0).a, ==, 1);
}

SCU_TEST(stepping_goes_round_and_is_no_undo_step)
{
    g_autoptr(ScuSession) session = three_frames();
    int steps = scu_painting_undo_count(scu_session_painting(session));
    test_run(session, "{'op':'animation.go','by':-2}");
    g_assert_cmpfloat(test_pixel(session, "canvas", 22, 0).a, ==, 1);
    g_assert_cmpint(scu_painting_undo_count(scu_session_painting(session)), ==, steps);
    test_refused(session, "no frame 3", "{'op':'animation.go','frame':3}");
}

SCU_TEST(a_duplicate_frame_has_its_clipped_layers_and_ink_follows_ink)
{
    g_autoptr(ScuSession) session = three_frames();
    test_run(session, "{'op':'layer.set','name':'Ink'}");
    test_run(session, "{'op':'layer.add','name':'Notes'}");
    test_run(session, "{'op':'layer.group','layers':['Ink','Notes']}");
    test_run(session, "{'op':'layer.add','name':'Tint'}");
    test_run(session, "{'op':'layer.set','clip':true}");
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'layer.select','name':'Ink'}");
    ScuLayerId original = test_document(session)->active;

    test_run(session, "{'op':'animation.add_frame','duplicate':true}");
    assert_plays(session, "01230");
    assert_color_near(test_pixel(session, "canvas", 12, 0), 1, 0, 0, 1, 0);
    g_assert_cmpuint(test_document(session)->active, !=, original);
    test_run(session, "{'op':'animation.go','by':-1}");
    g_assert_cmpuint(test_document(session)->active, ==, original);
}

SCU_TEST(onion_skins_are_tinted_and_stay_on_the_screen)
{
    g_autoptr(ScuSession) session = three_frames();
    g_autoptr(ScuTileMap) screen = fixture_picture(test_document(session));
    g_assert_cmpfloat(fixture_channel(screen, 2, 0, SCU_R), ==, 0.5);
    g_assert_cmpfloat(fixture_channel(screen, 22, 0, SCU_G), ==, 0.5);

    assert_rect_reply(session, "{'op':'clipboard.copy_all'}", (ScuRect){10, 0, 5, 10});
    g_autoptr(json_object) picked = test_ask(session, "{'op':'eyedropper','x':2,'y':0}");
    g_assert_cmpstr(json_object_get_string(json_object_object_get(picked, "hex")), ==, "#000000");
    test_run(session, "{'op':'select.wand','x':16,'y':0,'reference':'all'}");
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){15, 0, 25, 10});

    g_autofree char *path = test_path("frame.png");
    test_run(session, "{'op':'export','path':'%s'}", path);
    test_run(session, "{'op':'layer.merge_down'}");
    assert_color_near(test_pixel(session, "layer", 2, 0), 0, 0, 1, 1, 0);
    g_assert_cmpfloat(fixture_alpha(session, 22, 0), ==, 0);
    test_run(session, "{'op':'open','path':'%s'}", path);
    assert_rect_reply(session, "{'op':'transform.bounds'}", (ScuRect){10, 0, 5, 10});
}

SCU_TEST(only_this_frames_reference_layer_gives_edges)
{
    g_autoptr(ScuSession) session = three_frames();
    test_run(session, "{'op':'layer.set','reference':true}");
    test_run(session, "{'op':'layer.set','reference':true,'layer':'Frame 3'}");
    test_run(session, "{'op':'select.wand','x':16,'y':0,'reference':'reference'}");
    assert_rect_reply(session, "{'op':'select.bounds'}", (ScuRect){15, 0, 25, 10});
}
