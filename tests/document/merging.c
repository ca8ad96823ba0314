#include "support/test.h"

static void add_filled(ScuSession *session, const char *name, const char *color)
{
    test_run(session, "{'op':'layer.add','name':'%s'}", name);
    test_run(session, "{'op':'layer.fill','color':%s}", color);
}

static const ScuLayer *active_layer(ScuSession *session)
{
    return scu_document_find(test_document(session), test_document(session)->active);
}

static void assert_keeps_picture(ScuSession *session, const char *command)
{
    ScuColor before[8];
    for (int i = 0; i < 8; i++)
        before[i] = test_pixel(session, "canvas", 12 * i, 9 * i);
    test_run(session, "%s", command);
    for (int i = 0; i < 8; i++) {
        assert_color_near(test_pixel(session, "canvas", 12 * i, 9 * i), before[i].r, before[i].g,
                          before[i].b, before[i].a, 3e-4);
    }
}

static ScuSession *painted_session(int layers)
{
    ScuSession *session = test_session(100, 70);
    for (int i = 1; i <= layers; i++) {
        if (i > 1)
            test_run(session, "{'op':'layer.add'}");
        picture_put(session, picture_dense((ScuRect){0, 0, 110 - 10 * i, 70}, i, false));
    }
    return session;
}

SCU_TEST(faint_paint_keeps_its_colour_through_a_merge)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    add_filled(session, "faint", "[0.3,0.6,0.9,0.008]");
    test_run(session, "{'op':'layer.merge_down'}");
    assert_color_near(test_pixel(session, "layer", 3, 3), 0.3, 0.6, 0.9, 0.008, 0.004);
}

SCU_TEST(forty_glazes_keep_their_colour)
{
    SCU_FOR_EACH_TIER(tier) {
        g_autoptr(ScuSession) session = test_session(8, 8);
        for (int glaze = 0; glaze < 40; glaze++) {
            add_filled(session, "glaze", "[0.3,0.6,0.9,0.01]");
            test_run(session, "{'op':'layer.merge_down'}");
        }
        ScuColor color = test_pixel(session, "layer", 3, 3);
        assert_color_near(color, 0.3, 0.6, 0.9, color.a, 0.002);
        g_assert_cmpfloat(fabs(color.a * 32768 - 10847), <=, 15);
    }
}

SCU_TEST(the_lower_layer_keeps_its_properties_but_its_mask_and_opacity)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    add_filled(session, "lower", "[1,0,0,1]");
    test_run(session, "{'op':'layer.set','opacity':0.5,'blend':'screen','alpha_lock':true}");
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'layer.fill','color':[0.5,0.5,0.5,1]}");
    add_filled(session, "upper", "[0,0,1,0.5]");
    test_run(session, "{'op':'mask.add','hide':true}");
    test_run(session, "{'op':'layer.set','mask_enabled':false}");
    test_run(session, "{'op':'layer.merge_down'}");

    const ScuLayerProps *props = scu_layer_props(active_layer(session));
    g_assert_cmpstr(props->name, ==, "lower");
    g_assert_true(props->opacity == 1 && props->blend == SCU_BLEND_SCREEN && props->alpha_lock);
    g_assert_false(props->has_mask);
    assert_color_near(test_pixel(session, "layer", 0, 0), 0.2, 0, 0.8, 0.625, 1e-4);
}

SCU_TEST(clipped_layers_merge_to_the_same_picture)
{
    g_autoptr(ScuSession) session = painted_session(3);
    test_run(session, "{'op':'layer.set','layer':'Layer 1','opacity':0.6}");
    test_run(session, "{'op':'layer.set','layer':'Layer 2','clip':true}");
    test_run(session, "{'op':'layer.set','clip':true,'opacity':0.7}");
    assert_keeps_picture(session, "{'op':'layer.merge_down'}");
    g_assert_true(active_layer(session)->props.clip);
    test_run(session, "{'op':'layer.set','blend':'multiply'}");
    assert_keeps_picture(session, "{'op':'layer.merge_down'}");
}

SCU_TEST(several_layers_and_groups_merge_into_the_lowest)
{
    g_autoptr(ScuSession) session = painted_session(4);
    test_run(session, "{'op':'layer.set','blend':'overlay'}");
    test_run(session, "{'op':'layer.group','layers':['Layer 4','Layer 3'],'name':'G'}");
    test_run(session, "{'op':'layer.set','opacity':0.5}");
    assert_keeps_picture(session,
                         "{'op':'layer.merge','layers':['G','Layer 1','Layer 3','Layer 2']}");
    g_assert_cmpint(scu_layer_child_count(test_document(session)->root), ==, 1);
    g_assert_cmpstr(active_layer(session)->props.name, ==, "Layer 1");
}

SCU_TEST(flattening_keeps_the_picture_over_any_background)
{
    static const char *const backgrounds[] = {"null", "'#ffeecc'", "[0,0.5,1,0.5]"};
    for (int i = 0; i < 6; i++) {
        g_autoptr(ScuSession) session = painted_session(3);
        test_run(session, "{'op':'background','color':%s}", backgrounds[i % 3]);
        test_run(session, "{'op':'layer.set','blend':'%s'}", i < 3 ? "normal" : "difference");
        test_run(session, "{'op':'select.rect','rect':[0,0,5,5]}");
        assert_keeps_picture(session, "{'op':'layer.flatten'}");
        g_assert_cmpint(scu_layer_child_count(test_document(session)->root), ==, 1);
        if (i < 3)
            g_assert_cmpfloat(test_pixel(session, "layer", 95, 5).a, <, 1);
    }
}

SCU_TEST(masks_invert_and_apply)
{
    g_autoptr(ScuSession) session = painted_session(1);
    double inside = test_pixel(session, "canvas", 5, 5).a;
    double outside = test_pixel(session, "canvas", 90, 5).a;
    test_run(session, "{'op':'select.rect','rect':[0,0,30,30]}");
    test_run(session, "{'op':'mask.add'}");
    test_run(session, "{'op':'layer.fill','color':[0,0,0,0.25]}");
    g_assert_cmpfloat_with_epsilon(test_pixel(session, "canvas", 5, 5).a, 0.75 * inside, 1e-4);
    g_assert_cmpfloat(test_pixel(session, "canvas", 90, 5).a, ==, 0);
    test_run(session, "{'op':'mask.invert'}");
    g_assert_cmpfloat_with_epsilon(test_pixel(session, "canvas", 5, 5).a, 0.25 * inside, 1e-4);
    g_assert_cmpfloat(test_pixel(session, "canvas", 90, 5).a, ==, outside);
    assert_keeps_picture(session, "{'op':'mask.apply'}");
    g_assert_false(active_layer(session)->props.has_mask || test_document(session)->mask_active);
}

SCU_TEST(merges_that_would_lose_paint_are_refused)
{
    g_autoptr(ScuSession) session = painted_session(2);
    test_refused(session, "no layer below", "{'op':'layer.merge_down','layer':'Layer 1'}");
    test_run(session, "{'op':'layer.set','visible':false}");
    test_refused(session, "\"Layer 2\" is hidden", "{'op':'layer.merge_down'}");
    test_run(session, "{'op':'layer.set','visible':true,'locked':true}");
    test_refused(session, "locked", "{'op':'layer.merge_down'}");
    test_refused(session, "locked", "{'op':'layer.flatten'}");
}

SCU_TEST(ink_merged_onto_a_faint_layer_stays_black)
{
    g_autoptr(ScuSession) session = painted_session(1);
    test_run(session, "{'op':'layer.set','opacity':0.3,'fill_opacity':0.5}");
    add_filled(session, "ink", "'#000000'");
    test_run(session, "{'op':'layer.merge_down'}");
    assert_color_near(test_pixel(session, "canvas", 5, 5), 0, 0, 0, 1, 0);
}

SCU_TEST(a_blend_mode_stays_where_it_gives_the_same_picture)
{
    g_autoptr(ScuSession) session = painted_session(4);
    test_run(session, "{'op':'background','color':'#ffeecc'}");
    test_run(session, "{'op':'layer.set','layer':'Layer 2','blend':'multiply','opacity':0.5}");
    test_run(session, "{'op':'layer.set','layer':'Layer 3','blend':'multiply'}");
    assert_keeps_picture(session, "{'op':'layer.merge_down','layer':'Layer 3'}");
    g_assert_cmpint(active_layer(session)->props.blend, ==, SCU_BLEND_MULTIPLY);
    assert_keeps_picture(session, "{'op':'layer.merge_down','layer':'Layer 4'}");
    g_assert_cmpint(active_layer(session)->props.blend, ==, SCU_BLEND_NORMAL);
}

SCU_TEST(layers_from_different_groups_merge_as_they_show)
{
    g_autoptr(ScuSession) session = painted_session(4);
    test_run(session, "{'op':'layer.group','layers':['Layer 1','Layer 2'],'name':'A'}");
    test_run(session, "{'op':'layer.group','layers':['Layer 3'],'name':'B'}");
    test_run(session, "{'op':'layer.set','layer':'B','opacity':0.4}");
    assert_keeps_picture(session, "{'op':'layer.merge','layers':['Layer 3','Layer 4']}");
    test_run(session, "{'op':'undo'}");
    assert_keeps_picture(session, "{'op':'layer.merge','layers':['Layer 2','Layer 3']}");
    g_assert_cmpint(scu_layer_child_count(scu_layer_child(test_document(session)->root, 0)), ==, 2);
    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'layer.set','layer':'B','visible':false}");
    test_refused(session, "\"B\" is hidden", "{'op':'layer.merge','layers':['Layer 3','Layer 4']}");
}

SCU_TEST(applying_a_mask_that_is_off_erases_nothing)
{
    g_autoptr(ScuSession) session = painted_session(1);
    test_run(session, "{'op':'mask.add','hide':true}");
    test_run(session, "{'op':'layer.set','mask_enabled':false}");
    assert_keeps_picture(session, "{'op':'mask.apply'}");
    g_assert_false(active_layer(session)->props.has_mask);
}
