#include "fixture.h"
#include "support/adjustments.h"

static const ScuRect canvas = {0, 0, 150, 100};

static void add_flat(ScuSession *session, const char *color, int left, int width)
{
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'select.rect','rect':[%d,0,%d,100]}", left, width);
    test_run(session, "{'op':'layer.fill','color':'%s'}", color);
    test_run(session, "{'op':'select.none'}");
}

static ScuSession *two_flats(const char *under, const char *over)
{
    ScuSession *session = test_session(canvas.width, canvas.height);
    test_run(session, "{'op':'layer.fill','color':'%s'}", under);
    add_flat(session, over, 0, 100);
    return session;
}

#define assert_at(session, x, r, g, b)                                                             \
    assert_color_near(test_pixel(session, "canvas", x, 50), r, g, b, 1, 0.004)

SCU_TEST(channels_that_are_left_out_stay_the_backdrops)
{
    g_autoptr(ScuSession) session = two_flats("#333333", "#ffffff");
    test_run(session, "{'op':'layer.set','blending':{'channels':'rb'}}");
    assert_at(session, 50, 1, 0.2, 1);
    test_run(session, "{'op':'layer.group'}");
    test_run(session, "{'op':'layer.set','blending':{'channels':'gb'}}");
    assert_at(session, 50, 0.2, 0.2, 1);
}

SCU_TEST(blend_if_fades_by_either_colour)
{
    g_autoptr(ScuSession) session = two_flats("#333333", "#ff0000");
    test_run(session, "{'op':'layer.set','blending':{'if_gray':[0,0,1,1,0,0.4,1,1]}}");
    assert_at(session, 50, 0.604, 0.099, 0.099);
    test_run(session, "{'op':'layer.set','blending':{'if_red':[0,0,0.9,0.9,0,0,1,1]}}");
    assert_at(session, 50, 0.2, 0.2, 0.2);
}

SCU_TEST(alpha_may_act_as_fill_does)
{
    g_autoptr(ScuSession) session = two_flats("#cccccc", "#ffffff66");
    test_run(session, "{'op':'layer.set','blend':'add'}");
    assert_at(session, 50, 0.88, 0.88, 0.88);
    test_run(session, "{'op':'layer.set','blending':{'alpha_is_fill':true}}");
    assert_at(session, 50, 1, 1, 1);
    assert_at(session, 120, 0.8, 0.8, 0.8);
}

SCU_TEST(clipped_layers_may_keep_their_own_modes)
{
    g_autoptr(ScuSession) session = two_flats("#333333", "#ffffff");
    test_run(session, "{'op':'layer.set','blend':'multiply'}");
    add_flat(session, "#ff0000", 50, 100);
    test_run(session, "{'op':'layer.set','clip':true}");
    assert_at(session, 70, 0.2, 0, 0);
    test_run(session, "{'op':'layer.set','layer':'Layer 2','blending':{'clips_as_group':false}}");
    assert_at(session, 70, 1, 0, 0);
    assert_at(session, 120, 0.2, 0.2, 0.2);
}

SCU_TEST(a_group_may_pass_through_under_its_clipped_layers)
{
    g_autoptr(ScuSession) session = two_flats("#808080", "#ffff00");
    test_run(session, "{'op':'layer.set','blend':'multiply'}");
    test_run(session, "{'op':'layer.group'}");
    add_flat(session, "#0000ff", 50, 100);
    test_run(session, "{'op':'layer.set','clip':true}");
    assert_at(session, 20, 1, 1, 0);
    test_run(session, "{'op':'layer.set','layer':'Group 1','blending':{'clips_as_group':false}}");
    assert_at(session, 20, 0.5, 0.5, 0);
    assert_at(session, 70, 0, 0, 1);
    assert_at(session, 120, 0.5, 0.5, 0.5);
}

SCU_TEST(groups_that_all_need_their_shapes_can_be_nested_deeply)
{
    g_autoptr(ScuSession) session = two_flats("#0000ff", "#00ff00");
    for (int i = 0; i < SCU_MAX_GROUP_DEPTH / 2; i++) {
        test_run(session, "{'op':'layer.group'}");
        test_run(session,
                 "{'op':'layer.set','blending':{'knockout':true,'knockout_is_deep':true}}");
    }
    assert_at(session, 20, 0, 1, 0);
}

SCU_TEST(text_gamma_lightens_a_soft_edge)
{
    g_autoptr(ScuSession) session = two_flats("#000000", "#ffffff80");
    test_run(session, "{'op':'layer.set','blending':{'text_gamma':true}}");
    assert_at(session, 50, 0.632, 0.632, 0.632);
}

SCU_TEST(a_knockout_cuts_through_to_the_bottom_of_its_group)
{
    g_autoptr(ScuSession) session = two_flats("#0000ff", "#00ff00");
    add_flat(session, "#ff0000", 50, 100);
    test_run(session, "{'op':'layer.set','fill_opacity':0.5,'blending':{'knockout':true}}");
    test_run(session, "{'op':'layer.group','layers':['Layer 2','Layer 3']}");
    assert_at(session, 20, 0, 1, 0);
    assert_at(session, 70, 0.5, 0, 0.5);
    test_run(session, "{'op':'layer.add','adjustment':{'kind':'invert'}}");
    test_refused(session, "no paint", "{'op':'layer.set','blending':{'knockout':true}}");
}

SCU_TEST(flattening_and_openraster_keep_the_background_under_a_knockout)
{
    g_autoptr(ScuSession) session = two_flats("#0000ff", "#00ff00");
    test_run(session, "{'op':'background','color':'#ffff00'}");
    add_flat(session, "#ff00ff", 50, 100);
    test_run(session, "{'op':'layer.set','blend':'multiply','blending':{'knockout':true}}");
    assert_at(session, 70, 1, 0, 0);
    g_autofree char *path = test_path("a.ora");
    test_run(session, "{'op':'export','path':'%s'}", path);
    test_run(session, "{'op':'layer.flatten'}");
    assert_at(session, 70, 1, 0, 0);
    test_run(session, "{'op':'open','path':'%s'}", path);
    assert_at(session, 70, 1, 0, 0);
}

SCU_TEST(layers_that_are_clipped_apart_merge_over_the_whole_picture)
{
    g_autoptr(ScuSession) session = two_flats("#808080", "#ffffff");
    test_run(session, "{'op':'layer.set','blend':'multiply','blending':{'clips_as_group':false}}");
    add_flat(session, "#800000", 0, 150);
    test_run(session, "{'op':'layer.set','blend':'screen','clip':true}");
    add_flat(session, "#ff8000", 0, 150);
    test_run(session, "{'op':'layer.set','blend':'multiply','clip':true}");
    for (int merged = 0; merged < 2; merged++) {
        if (merged)
            test_run(session, "{'op':'layer.merge_down'}");
        assert_at(session, 50, 0.752, 0.252, 0);
        assert_at(session, 120, 0.502, 0.502, 0.502);
    }
}

SCU_TEST(a_psd_notes_what_photoshop_blends_in_another_way)
{
    g_autoptr(ScuSession) session = two_flats("#0000ff", "#00ff00");
    test_run(session, "{'op':'layer.add','name':'Map','adjustment':{'kind':'gradient_map',"
                      "'amount':0.5,'stops':[[0,'#000000'],[1,'#ff0000']]}}");
    test_run(session, "{'op':'layer.set','blend':'overlay'}");
    test_run(session, "{'op':'layer.group','name':'Grade'}");
    test_run(session, "{'op':'layer.set','fill_opacity':0.5}");
    g_autofree char *path = test_path("a.psd");
    g_autoptr(json_object) reply = test_ask(session, "{'op':'export','path':'%s'}", path);
    const char *notes = json_object_get_string(json_object_object_get(reply, "notes"));
    g_assert_nonnull(strstr(notes, "Map"));
    g_assert_nonnull(strstr(notes, "Grade"));
}

SCU_TEST(a_deep_knockout_goes_on_until_something_stops_it)
{
    g_autoptr(ScuSession) session = two_flats("#0000ff", "#00ff00");
    test_run(session, "{'op':'background','color':'#ffffff'}");
    add_flat(session, "#ff0000", 50, 100);
    test_run(session, "{'op':'layer.set','fill_opacity':0,'blending':{'knockout':true}}");
    test_run(session, "{'op':'layer.group'}");
    assert_at(session, 70, 0, 1, 0);
    test_run(session, "{'op':'layer.set','layer':'Layer 3','blending':{'knockout_is_deep':true}}");
    assert_at(session, 70, 1, 1, 1);
    assert_at(session, 20, 0, 1, 0);
    test_run(session, "{'op':'layer.set','layer':'Layer 1','blending':{'stops_knockouts':true}}");
    assert_at(session, 70, 0, 0, 1);
    test_run(session, "{'op':'layer.set','blend':'normal'}");
    assert_at(session, 70, 0, 1, 0);
}

SCU_TEST(a_knockout_follows_its_mask_and_fades_with_its_opacity)
{
    g_autoptr(ScuSession) session = two_flats("#0000ff", "#00ff00");
    test_run(session, "{'op':'layer.set','layer':'Layer 1','blending':{'stops_knockouts':true}}");
    add_flat(session, "#ff0000", 0, 150);
    test_run(session, "{'op':'select.rect','rect':[50,0,100,100]}");
    test_run(session, "{'op':'mask.add'}");
    test_run(session,
             "{'op':'layer.set','opacity':0.5,'fill_opacity':0.5,'blending':{'knockout':true}}");
    assert_at(session, 20, 0, 1, 0);
    assert_at(session, 70, 0.25, 0.5, 0.25);
}

SCU_TEST(more_knockouts_than_frames_do_no_harm)
{
    g_autoptr(ScuSession) session = two_flats("#0000ff", "#00ff00");
    test_run(session, "{'op':'layer.set','blending':{'knockout':true}}");
    for (int i = 0; i < 3 * SCU_MAX_GROUP_DEPTH; i++)
        test_run(session, "{'op':'layer.duplicate'}");
    assert_at(session, 20, 0, 1, 0);
}

SCU_TEST(in_linear_light_half_of_white_is_lighter)
{
    g_autoptr(ScuSession) session = two_flats("#000000", "#ffffff");
    test_run(session, "{'op':'layer.set','opacity':0.5,'blending':{'linear_light':true}}");
    assert_at(session, 50, 0.7354, 0.7354, 0.7354);
}

SCU_TEST(each_changes_the_picture_and_a_merge_keeps_it)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sample_blending_options); i++) {
        g_test_message("%s", sample_blending_options[i]);
        g_autoptr(ScuSession) session = fixture_dense(canvas.width, canvas.height);
        test_run(session, "{'op':'background','color':'#405060'}");
        add_flat(session, "#c0a08080", 0, 100);
        test_run(session, "{'op':'layer.set','blend':'add'}");
        add_flat(session, "#ff000080", 50, 100);
        test_run(session, "{'op':'layer.set','clip':true}");
        g_autoptr(ScuTileMap) plain = fixture_picture(test_document(session));
        test_run(session, "{'op':'layer.set','layer':'Layer 2','blending':{%s}}",
                 sample_blending_options[i]);
        g_autoptr(ScuTileMap) before = fixture_picture(test_document(session));
        g_assert_cmpint(fixture_difference(plain, before, canvas), >, 500);
        test_run(session, "{'op':'layer.merge_down'}");
        g_autoptr(ScuTileMap) after = fixture_picture(test_document(session));
        g_assert_cmpint(fixture_difference(before, after, canvas), <=, 4);
    }
}

static ScuColor fading_base(int x, int y)
{
    return (ScuColor){0.9, y / 100.0, 0.3, x / 150.0};
}

SCU_TEST(layers_that_are_clipped_apart_merge_along_soft_edges)
{
    static const char *const bases[] = {
        "{'op':'layer.set','blend':'multiply'}",
        "{'op':'layer.set','opacity':0.5,'fill_opacity':0.8}",
        "{'op':'layer.set','blend':'screen','effects':[{'kind':'drop_shadow'}]}"};
    static const char *const uppers[] = {"{'op':'layer.set','blend':'difference'}",
                                         "{'op':'layer.group'}",
                                         "{'op':'layer.add','adjustment':{'kind':'invert'}}"};
    for (size_t i = 0; i < G_N_ELEMENTS(bases) * G_N_ELEMENTS(uppers); i++) {
        g_autoptr(ScuSession) session = two_flats("#4080c0", "#ffffff");
        fixture_paint(session, fading_base);
        test_run(session, "%s", bases[i / G_N_ELEMENTS(uppers)]);
        test_run(session, "{'op':'layer.set','blending':{'clips_as_group':false}}");
        add_flat(session, "#a04020c0", 0, 120);
        test_run(session, "{'op':'layer.set','blend':'overlay','clip':true}");
        add_flat(session, "#30c09080", 30, 120);
        test_run(session, "{'op':'layer.set','clip':true}");
        test_run(session, "%s", uppers[i % G_N_ELEMENTS(uppers)]);
        test_run(session, "{'op':'layer.set','clip':true}");
        g_autoptr(ScuTileMap) before = fixture_picture(test_document(session));
        while (scu_layer_child_count(test_document(session)->root) > 3) {
            test_run(session, "{'op':'layer.merge_down'}");
            g_autoptr(ScuTileMap) after = fixture_picture(test_document(session));
            g_assert_cmpint(fixture_difference(before, after, canvas), <=, 8);
        }
    }
}
