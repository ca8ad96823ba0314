#include "effects/kit.h"

static ScuSession *half_masked(void)
{
    ScuSession *session = test_session(400, 100);
    test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
    test_run(session, "{'op':'select.rect','rect':[0,0,200,100]}");
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'select.none'}");
    return session;
}

static void assert_gaussian_edge(ScuSession *session, double sigma)
{
    for (int x = 0; x<400; x += x> 190 && x < 210 ? 1 : 7)
        g_assert_cmpfloat_with_epsilon(test_pixel(session, "canvas", x, x % 100).a,
                                       erfc((x + 0.5 - 200) / sigma / G_SQRT2) / 2, 0.015);
}

SCU_TEST(a_feather_is_gaussian_and_does_not_fade_at_the_canvas_edge)
{
    static const double sigmas[] = {2, 3.3, 11, 40};
    g_autoptr(ScuSession) session = half_masked();
    for (size_t i = 0; i < G_N_ELEMENTS(sigmas); i++) {
        test_run(session, "{'op':'layer.set','mask_feather':%g}", sigmas[i]);
        assert_gaussian_edge(session, sigmas[i]);
    }
    test_run(session, "{'op':'mask.apply'}");
    assert_gaussian_edge(session, 40);
}

SCU_TEST(it_stays_a_setting_in_every_layered_file)
{
    static const char *const names[] = {"a.psd", "a.ora", "a.scumble"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ScuSession) session = half_masked();
        g_autofree char *path = test_path(names[i]);
        test_run(session, "{'op':'layer.set','mask_feather':12.5,'mask_density':1}");
        test_run(session, "{'op':'export','path':'%s'}", path);
        test_run(session, "{'op':'open','path':'%s'}", path);
        const ScuLayer *layer = scu_layer_child(test_document(session)->root, 0);
        g_assert_cmpfloat(layer->props.mask_feather, ==, 12.5);
        assert_gaussian_edge(session, 12.5);
    }
}
