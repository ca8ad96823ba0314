#include "fixture.h"

#include <scumble/edit.h>

static const ScuRect everywhere = {-128, -128, 384, 384};

static ScuSession *noisy_session(void)
{
    ScuSession *session = test_session(100, 100);
    ScuTileMap *tiles = NULL;
    for (int i = 0; i < 3; i++)
        scu_tile_map_set(&tiles, (ScuTilePos){i - 1, 0}, picture_noise_tile(i));
    picture_put(session, tiles);
    return session;
}

SCU_TEST(a_layer_is_pasted_without_loss_even_by_way_of_its_own_png)
{
    g_autoptr(ScuSession) session = noisy_session();
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(fixture_tiles(session));
    test_refused(session, "clipboard is empty", "{'op':'clipboard.paste'}");
    assert_rect_reply(session, "{'op':'clipboard.cut'}", (ScuRect){0, 0, 100, 64});
    g_assert_null(fixture_tiles(session));
    test_refused(session, "no paint", "{'op':'clipboard.copy'}");

    g_autoptr(GBytes) png = scu_session_clipboard_png(session, NULL, NULL);
    g_assert_true(scu_session_clipboard_set_image(session, png, NULL, NULL));
    test_run(session, "{'op':'new','width':80,'height':80}");
    test_run(session, "{'op':'clipboard.paste'}");
    g_assert_cmpint(scu_layer_child_count(test_document(session)->root), ==, 2);
    g_assert_cmpint(fixture_difference(before, fixture_tiles(session), everywhere), ==, 0);
}

SCU_TEST(a_soft_cut_and_what_it_leaves_add_up)
{
    g_autoptr(ScuSession) session = fixture_dense(100, 100);
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(fixture_tiles(session));
    test_run(session, "{'op':'select.ellipse','rect':[20,20,60,60],'feather':9}");
    test_run(session, "{'op':'clipboard.cut'}");
    g_autoptr(ScuTileMap) left = scu_tile_map_ref(fixture_tiles(session));
    test_run(session, "{'op':'clipboard.paste'}");
    g_assert_false(test_document(session)->has_selection);
    g_assert_cmpfloat(fixture_channel(left, 50, 50, SCU_A), ==, 0);
    for (int x = 0; x < 100; x++)
        g_assert_cmpfloat(fixture_channel(left, x, 44, SCU_G) +
                              fixture_channel(fixture_tiles(session), x, 44, SCU_G),
                          ==, fixture_channel(before, x, 44, SCU_G));
}

SCU_TEST(other_programs_get_a_png_of_the_flattened_picture)
{
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op':'new','width':90,'height':90}");
    test_run(session, "{'op':'layer.fill','color':[1,0,0,0.25]}");
    test_run(session, "{'op':'select.rect','rect':[60,60,50,20]}");
    test_run(session, "{'op':'clipboard.copy_all'}");
    g_autoptr(GBytes) png = scu_session_clipboard_png(session, NULL, NULL);
    g_assert_cmpmem(g_bytes_get_data(png, NULL), 4, "\x89PNG", 4);

    g_autoptr(ScuSession) other = test_session(50, 50);
    g_assert_true(scu_session_clipboard_set_image(other, png, NULL, NULL));
    g_autoptr(GBytes) rubbish = g_bytes_new_static("no picture", 10);
    g_assert_false(scu_session_clipboard_set_image(other, rubbish, NULL, NULL));
    assert_rect_reply(other, "{'op':'clipboard.paste'}", (ScuRect){10, 15, 30, 20});
    assert_color_near(test_pixel(other, "layer", 10, 15), 1, 0.75, 0.75, 1, 1e-4);
    assert_rect_reply(other, "{'op':'clipboard.paste','center':[0,0]}",
                      (ScuRect){-15, -10, 30, 20});
}

SCU_TEST(a_paste_keeps_its_look_in_another_profile)
{
    g_autoptr(ScuSession) session = test_session(10, 10);
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'clipboard.copy'}");
    test_run(session, "{'op':'profile.assign','profile':'display-p3'}");
    test_run(session, "{'op':'clipboard.paste'}");
    assert_color_near(test_pixel(session, "layer", 5, 5), 0.9175, 0.2003, 0.1386, 1, 0.003);
}

SCU_TEST(a_refused_cut_leaves_the_clipboard_alone)
{
    g_autoptr(ScuSession) session = noisy_session();
    test_run(session, "{'op':'layer.set','alpha_lock':true}");
    test_refused(session, "alpha locked", "{'op':'clipboard.cut'}");
    test_refused(session, "clipboard is empty", "{'op':'clipboard.paste'}");
}
