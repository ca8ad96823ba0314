/* Effects to and from Photoshop's files. */
#include "effects/kit.h"
#include "formats/oracle.h"
#include "io/values.h"

SCU_TEST(every_kind_comes_back_live_from_a_psd)
{
    for (int i = 0; sample_effects[i]; i++) {
        g_autoptr(ScuSession) session = session_with_shapes();
        g_autofree char *path = test_path(i % 2 ? "a.psd" : "a.psb");
        test_run(session, "{'op':'layer.set','effects':[%s],'effects_blend_as_group':true}",
                 sample_effects[i]);
        g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
        test_run(session, "{'op':'export','path':'%s','depth':16,'overwrite':true}", path);
        g_autoptr(json_object) reply = test_ask(session, "{'op':'open','path':'%s'}", path);
        g_assert_cmpint(scu_json_length(scu_member(reply, "notes")), ==, 0);
        const ScuLayer *layer = scu_document_find_named(test_document(session), "Shapes", NULL);
        g_assert_cmpint(scu_layer_effects(layer)->count, ==, 1);
        g_assert_true(layer->props.effects_blend_as_group);
        g_assert_cmpfloat(pictures_difference(test_document(session), before), <, 0.01);
    }
}

SCU_TEST(the_export_names_what_photoshop_has_no_room_for)
{
    g_autoptr(ScuSession) session = session_with_shapes();
    g_autofree char *path = test_path("a.psd");
    test_run(session, "{'op':'layer.set','effects':[{'kind':'satin'},{'kind':'outline','size':2},"
                      "{'kind':'satin'},{'kind':'outline','size':7,'enabled':false}]}");
    g_autoptr(json_object) reply = test_ask(session, "{'op':'export','path':'%s'}", path);
    g_assert_nonnull(strstr(scu_json_text(reply), "only 1 of the effect \\\"satin\\\""));
    test_run(session, "{'op':'open','path':'%s'}", path);
    const ScuEffects *effects =
        scu_layer_effects(scu_document_find_named(test_document(session), "Shapes", NULL));
    g_assert_cmpint(effects->count, ==, 3);
    g_assert_true(effects->effects[0].size == 2 && effects->effects[0].enabled);
    g_assert_true(effects->effects[1].size == 7 && !effects->effects[1].enabled);
}

SCU_TEST(psd_tools_finds_the_effects_and_their_settings)
{
    g_autoptr(ScuSession) session = session_with_shapes();
    g_autofree char *path = test_path("a.psd");
    test_run(session,
             "{'op':'layer.set','effects':[{'kind':'outline','size':10,'color':'#ff0000'},"
             "{'kind':'drop_shadow','distance':7,'spread':0.25},{'kind':'inner_shadow','angle':45},"
             "{'kind':'outer_glow'},{'kind':'inner_glow','from_center':true},{'kind':'satin'},"
             "{'kind':'color_overlay','opacity':0.5},{'kind':'gradient_overlay','shape':'diamond'},"
             "{'kind':'pattern_overlay','pattern':" STRIPES
             "},{'kind':'bevel','style':'pillow'}]}");
    test_run(session, "{'op':'export','path':'%s'}", path);
    g_autofree char *script = test_source("tests/effects/list-effects.py");
    g_autofree char *listed = run_program("/usr/bin/python3", script, path, NULL);
    g_assert_cmpstr(listed, ==,
                    "DropShadow Mltp 75 size=5.0 distance=7.0 angle=120.0 choke=25.0\n"
                    "OuterGlow Scrn 75 size=5.0 choke=0.0\n"
                    "PatternOverlay Nrml 100 angle=-30.0 scale=400.0 pixels=ff0000ff0000ff80\n"
                    "GradientOverlay Nrml 100 angle=90.0 scale=100.0 type=Dmnd\n"
                    "ColorOverlay Nrml 50\n"
                    "Satin Mltp 50 size=14.0 distance=11.0 angle=19.0\n"
                    "InnerGlow Scrn 75 size=5.0 choke=0.0 glow_source=SrcC\n"
                    "InnerShadow Mltp 75 size=5.0 distance=5.0 angle=45.0 choke=0.0\n"
                    "Stroke Nrml 100 size=10.0 position=OutF\n"
                    "BevelEmboss Scrn 75 size=5.0 angle=120.0 bevel_style=PlEb\n");
}

/* The share of pixels that are within 8/255 of a picture that Photoshop made. */
static double share_alike(const char *psd, const char *bmp)
{
    g_autoptr(ScuSession) ours = test_session(1, 1);
    g_autoptr(ScuSession) theirs = test_session(1, 1);
    g_autofree char *png = test_path("theirs.png");
    if (g_file_test(bmp, G_FILE_TEST_EXISTS)) {
        g_free(run_program("convert", bmp, "-strip", png, NULL));
        test_run(theirs, "{'op':'open','path':'%s'}", png);
    } else {
        test_run(theirs, "{'op':'open','path':'%s','flat':true}", psd);
    }
    test_run(ours, "{'op':'open','path':'%s'}", psd);
    test_run(ours, "{'op':'background','color':'#ffffff'}");
    test_run(theirs, "{'op':'background','color':'#ffffff'}");
    Comparison comparison = compare_pictures(test_document(ours), test_document(theirs), 8.5 / 255);
    return 1 - (double)comparison.too_far /
                   (double)scu_rect_area(scu_document_rect(test_document(ours)));
}

SCU_TEST(outside_samples_look_as_photoshop_drew_them)
{
    static const char *const names[] = {"arrows",
                                        "bevel-default",
                                        "bevel-smooth",
                                        "bevel-texture-ramp",
                                        "emboss-styles",
                                        "gloss-contour",
                                        "group-fx-blend-fill",
                                        "group-fx-interior",
                                        "inner-glow-range",
                                        "inner-shadow",
                                        "group-fx-passthrough",
                                        "outer-glow",
                                        "outer-glow-range",
                                        "pattern-anchor",
                                        "pattern-deep",
                                        "pattern-scale",
                                        "pattern-transparent",
                                        "pillow-emboss",
                                        "pillow-emboss2",
                                        "shadow-conceals",
                                        "shape-strokes",
                                        "stroke-aa-matte",
                                        "stroke-overprint",
                                        "stroke-shapeburst",
                                        "interior-exterior-blending"};
    g_autofree char *folder = test_sample("psd-live");
    for (size_t i = 0; folder && i < G_N_ELEMENTS(names); i++) {
        g_autofree char *psd = g_strdup_printf("%s/patchy-%s.psd", folder, names[i]);
        g_autofree char *bmp = g_strdup_printf("%s/patchy-%s.bmp", folder, names[i]);
        double share = share_alike(psd, bmp);
        g_test_message("%s: %.2f%%", names[i], 100 * share);
        g_assert_cmpfloat(share, >=, 0.97);
    }
}
