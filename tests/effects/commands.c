/* Effects through the rest of the program. */
#include "compose/compose.h"
#include "document/painting.h"
#include "effects/kit.h"
#include "io/values.h"

#define SHADOW_AND_OUTLINE                                                                         \
    "[{'kind':'drop_shadow','size':8,'distance':10},{'kind':'outline','size':4,'color':'#ff0000'}" \
    "]"

static json_object *top_effects(ScuSession *session)
{
    g_autoptr(json_object) info = test_ask(session, "{'op':'info'}");
    json_object *layers = scu_member(info, "layers");
    return json_object_get(scu_member(scu_item(layers, scu_json_length(layers) - 1), "effects"));
}

SCU_TEST(wrong_settings_are_refused_by_name)
{
    static const char *const cases[][2] = {
        {"3", "Effect 1: \"kind\""},
        {"{'kind':'shadow'}", "Unknown kind"},
        {"{'kind':'satin'},{'kind':'outline','distance':3}", "Effect 2: Unknown setting"},
        {"{'kind':'outline','size':251}", "from 0 to 250"},
        {"{'kind':'outline','blend':'pass-through'}", "Only a group"},
        {"{'kind':'satin','contour':[[0.5,0],[0.5,1]]}", "rising"},
        {"{'kind':'gradient_overlay','stops':[]}", "stops"},
        {"{'kind':'pattern_overlay'}", "Missing setting \"pattern\""},
        {"{'kind':'pattern_overlay','pattern':{'path':'absent.png'}}", "absent.png"},
    };
    g_autoptr(ScuSession) session = session_with_shapes();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        test_refused(session, cases[i][1], "{'op':'layer.set','effects':[%s]}", cases[i][0]);
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'invert'}}");
    test_refused(session, "no shape", "{'op':'layer.set','effects':[{'kind':'satin'}]}");
}

SCU_TEST(a_pattern_comes_from_a_file_and_can_be_given_back_as_info_gave_it)
{
    g_autoptr(ScuSession) session = session_with_shapes();
    g_autofree char *path = test_path("pattern.png");
    ScuColor corner = test_pixel(session, "canvas", 0, 0);
    test_run(session, "{'op':'export','path':'%s'}", path);
    test_run(session,
             "{'op':'layer.set','effects':[{'kind':'pattern_overlay','pattern':{'path':'%s',"
             "'offset':[80,60]}}]}",
             path);
    g_autoptr(json_object) described = top_effects(session);
    g_assert_cmpuint(strlen(scu_json_text(described)), <, 300);
    test_run(session, "{'op':'layer.set','effects':%s}", scu_json_text(described));
    assert_color_near(test_pixel(session, "canvas", 80, 60), corner.r, corner.g, corner.b, 1,
                      0.003);
}

SCU_TEST(they_are_saved_with_their_undo_steps)
{
    g_autoptr(ScuSession) session = session_with_shapes();
    g_autofree char *path = test_path("a.scumble");
    g_autofree char *bare = test_hash(session);
    test_run(session, "{'op':'layer.set','effects':" SHADOW_AND_OUTLINE "}");
    g_autoptr(ScuDocument) styled = scu_document_ref(test_document(session));
    test_run(session, "{'op':'layer.set','effects':[]}");
    test_run(session, "{'op':'save','path':'%s'}", path);
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_autofree char *removed = test_hash(session);
    g_assert_cmpstr(removed, ==, bare);
    g_assert_cmpfloat(pictures_difference(test_document(session), styled), >, 0.5);
    test_run(session, "{'op':'undo'}");
    g_assert_cmpfloat(pictures_difference(test_document(session), styled), ==, 0);
}

SCU_TEST(merging_and_flattening_keep_the_picture)
{
    static const char *const merges[] = {"layer.merge", "layer.merge_down", "layer.flatten"};
    g_autoptr(ScuSession) session = session_with_shapes();
    for (int i = 0; sample_effects[i]; i++) {
        test_run(session, "{'op':'layer.set','opacity':%s,'fill_opacity':%s,'effects':[%s]}",
                 i % 2 ? "0.8" : "1", i % 4 < 2 ? "0.5" : "1", sample_effects[i]);
        g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
        test_run(session, "{'op':'%s'}", merges[i % G_N_ELEMENTS(merges)]);
        g_assert_null(top_effects(session));
        g_assert_cmpfloat(pictures_difference(test_document(session), before), <, 0.002);
        test_run(session, "{'op':'undo'}");
    }
}

SCU_TEST(resizing_the_canvas_scales_them_and_a_transform_does_not)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    fill_shape(session, false, (ScuRect){40, 40, 20, 20}, "#0000ff");
    test_run(session, "{'op':'layer.set','effects':[{'kind':'outline'}]}");
    test_run(session, "{'op':'transform','matrix':[1,0,-10,0,1,0,0,0,1]}");
    g_assert_cmpfloat(test_pixel(session, "canvas", 27, 50).a, ==, 1);
    g_assert_cmpfloat(test_pixel(session, "canvas", 26, 50).a, ==, 0);
    test_run(session, "{'op':'canvas.resample','width':200,'height':200,'filter':'nearest'}");
    g_assert_cmpfloat(test_pixel(session, "canvas", 54, 100).a, ==, 1);
    g_assert_cmpfloat(test_pixel(session, "canvas", 53, 100).a, ==, 0);
}

SCU_TEST(converting_the_profile_converts_their_colours_as_it_does_paint)
{
    static const char *const reds[] = {
        "'color_overlay'", "'gradient_overlay','stops':[[0,'#ff0000']]",
        "'pattern_overlay','pattern':{'image':{'width':1,'height':1,'pixels':'/wAA/w=='}}"};
    for (size_t i = 0; i < G_N_ELEMENTS(reds); i++) {
        g_autoptr(ScuSession) session = test_session(16, 16);
        test_run(session, "{'op':'layer.fill','color':'#ff0000'}");
        test_run(session, "{'op':'layer.set','effects':[{'kind':%s}]}", reds[i]);
        test_run(session, "{'op':'profile.convert','profile':'display-p3'}");
        ScuColor paint = test_pixel(session, "layer", 5, 5);
        g_assert_cmpfloat(paint.g, >, 0.1);
        assert_color_near(test_pixel(session, "canvas", 5, 5), paint.r, paint.g, paint.b, 1, 0.006);
    }
}

SCU_TEST(a_rough_preview_draws_them_at_its_own_scale)
{
    g_autoptr(ScuSession) session = test_session(256, 256);
    fill_shape(session, false, (ScuRect){128, 128, 64, 64}, "#0000ff");
    g_autoptr(json_object) command =
        json_tokener_parse("{'op':'layer.set','effects':[{'kind':'outline','size':20}]}");
    g_assert_true(
        scu_session_preview(session, command, &(ScuPreviewHint){{0, 0, 120, 256}, 2}, NULL, NULL));
    g_autoptr(ScuDocument) shown = scu_painting_shown(scu_session_painting(session), NULL);
    g_autoptr(ScuPlan) plan = scu_document_plan(shown, SCU_PLAN_PICTURE);
    ScuFloatPixels picture;
    g_assert_true(scu_compose_tile(plan, (ScuTilePos){0, 0}, &picture, NULL));
    g_assert_cmpfloat(picture.plane[SCU_A][scu_index_in_tile(27, 40)], ==, 1);
    g_assert_cmpfloat(picture.plane[SCU_A][scu_index_in_tile(26, 40)], ==, 0);
}

SCU_TEST(openraster_gets_pixels_and_the_export_says_so)
{
    g_autoptr(ScuSession) session = session_with_shapes();
    g_autofree char *path = test_path("a.ora");
    test_run(session, "{'op':'layer.set','effects':" SHADOW_AND_OUTLINE ",'name':'Title'}");
    test_run(session, "{'op':'layer.set','locked':true}");
    g_autoptr(ScuDocument) before = scu_document_ref(test_document(session));
    g_autoptr(json_object) reply = test_ask(session, "{'op':'export','path':'%s'}", path);
    g_assert_cmpstr(json_object_get_string(scu_item(scu_member(reply, "notes"), 0)), ==,
                    "Layer \"Title\": it and its effects were turned into pixels.");
    test_run(session, "{'op':'open','path':'%s'}", path);
    g_assert_null(top_effects(session));
    g_assert_cmpfloat(pictures_difference(test_document(session), before), <, 0.01);
}
