/* A whole painting that blends in linear light. */
#include "base/srgb.h"
#include "effects/kit.h"

static ScuSession *linear_shapes(void)
{
    ScuSession *session = session_with_shapes();
    test_run(session, "{'op':'canvas.blending','linear_light':true}");
    return session;
}

SCU_TEST(layers_and_groups_mix_as_light_does)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    test_run(session, "{'op':'new','width':64,'height':64,'background':[0.2,0.2,0.2],"
                      "'linear_light':true}");
    test_run(session, "{'op':'layer.fill','color':[0.9,0.9,0.9,0.5]}");
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'layer.fill','color':[0.6,0.6,0.6]}");
    test_run(session, "{'op':'layer.set','blend':'add'}");
    test_run(session, "{'op':'layer.group'}");
    test_run(session, "{'op':'layer.set','opacity':0.25}");
    double grey = scu_srgb_encode((scu_srgb_decode(0.2) + scu_srgb_decode(0.9)) / 2 +
                                  scu_srgb_decode(0.6) / 4);
    SCU_FOR_EACH_TIER(tier)
        assert_color_near(test_pixel(session, "canvas", 9, 9), grey, grey, grey, 1, 0.0002);
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'invert'}}");
    g_assert_cmpfloat_with_epsilon(test_pixel(session, "canvas", 9, 9).r, 1 - grey, 0.0002);
}

SCU_TEST(merging_and_flattening_keep_the_picture)
{
    static const char *const settings[] = {"'opacity':0.6", "'blend':'multiply'",
                                           "'effects':[{'kind':'drop_shadow'}]"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(settings); i++) {
        g_autoptr(ScuSession) session = linear_shapes();
        test_run(session, "{'op':'layer.set',%s}", settings[i / 2]);
        g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
        test_run(session, "{'op':'layer.%s'}", i % 2 ? "flatten" : "merge_down");
        g_assert_cmpfloat(pictures_difference(test_document(session), before), <, 0.001);
    }
}

SCU_TEST(it_is_saved_undone_and_found_again_in_an_export)
{
    static const char *const names[] = {"a.scumble", "a.ora", "a.psd"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ScuSession) session = linear_shapes();
        g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
        g_autofree char *path = test_path(names[i]);
        test_run(session, "{'op':'export','path':'%s','depth':16}", path);
        test_run(session, "{'op':'undo'}");
        g_assert_cmpfloat(pictures_difference(test_document(session), before), >, 0.05);
        test_run(session, "{'op':'open','path':'%s'}", path);
        g_assert_true(test_document(session)->canvas.linear_light);
        g_assert_cmpfloat(pictures_difference(test_document(session), before), <, 0.001);
    }
}
