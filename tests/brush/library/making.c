/* New brushes, copies and sets, and the settings that stand for libmypaint's. */
#include "brush/library/helpers.h"

#include <scumble/json.h>

static double setting_of(const ScuBrush *brush, const char *name)
{
    g_autoptr(json_object) settings = scu_brush_settings(brush);
    return scu_json_get_number(settings, name);
}

SCU_TEST(spacing_is_the_distance_between_stamps)
{
    for (int percent = 25; percent <= 200; percent *= 2) {
        g_autoptr(ScuSession) session = test_session(1000, 20);
        g_autoptr(json_object) reply = test_ask(
            session,
            "{'op':'stroke','brush':'ink/technical-pen','radius':5,'settings':{'spacing':%g},"
            "'points':[[0,0,10,1],[1,1000,10,1]]}",
            percent / 100.0);
        g_assert_cmpfloat_with_epsilon(scu_json_get_number(reply, "dabs"), 1e4 / percent, 2);
    }
}

SCU_TEST(pressure_takes_its_share_of_the_size_and_the_flow)
{
    g_autoptr(ScuSession) session = test_session(100, 100);
    test_run(session,
             "{'op':'stroke','brush':'classic/pen','radius':20,'settings':{'size_pressure':"
             "0.8,'spacing':0.05,'curves':{'radius':{'speed1':null}}},'points':[[0,0,50,"
             "0.5],[1,100,50,0.5]]}");
    double width = 0;
    for (int y = 0; y < 100; y++)
        width += test_pixel(session, "layer", 50, y).a > 0.1;
    g_assert_cmpfloat_with_epsilon(width, 40 * 0.6, 2);

    test_run(session, "{'op':'undo'}");
    test_run(session, "{'op':'stroke','brush':'ink/technical-pen','radius':20,'settings':{"
                      "'flow_pressure':0.8,'spacing':10},'points':[[0,50,50,0.5]]}");
    g_assert_cmpfloat_with_epsilon(test_pixel(session, "layer", 50, 50).a, 0.6, 0.01);
}

SCU_TEST(settings_handed_back_whole_change_only_what_was_edited)
{
    g_autoptr(ScuBrush) brush = find_brush("pencil/HB");
    g_autoptr(json_object) settings = scu_brush_settings(brush), own = scu_brush_changes(brush);
    g_autoptr(ScuBrush) same = scu_brush_with_settings(brush, settings, NULL);
    g_autoptr(json_object) kept = scu_brush_changes(same);
    g_assert_true(json_object_equal(own, kept));

    scu_json_add(settings, "{'dabs_per_actual_radius': 5, 'flow_pressure': 0.5}");
    g_autoptr(ScuBrush) edited = scu_brush_with_settings(brush, settings, NULL);
    g_assert_cmpfloat(setting_of(edited, "spacing"), ==, 0.1);
    g_assert_cmpfloat(setting_of(edited, "flow_pressure"), ==, 0.5);
}

static void assert_copy_is(ScuSession *session, const char *name, const char *copy)
{
    g_autoptr(json_object) reply = test_ask(session, "{'op':'brush.duplicate','name':'%s'}", name);
    g_assert_cmpstr(scu_json_get_text(reply, "name"), ==, copy);
}

SCU_TEST(duplicates_are_numbered)
{
    g_autoptr(ScuSession) session = scu_session_new();
    assert_copy_is(session, "ink/studio-pen", "ink/Studio Pen 2");
    assert_copy_is(session, "ink/Studio Pen 2", "ink/Studio Pen 3");
    assert_copy_is(session, "ink/studio-pen", "ink/Studio Pen 4");
    test_run(session, "{'op':'brush.save','name':'Mine/Liner 05','new':true}");
    assert_copy_is(session, "Mine/Liner 05", "Mine/Liner 05 2");
}

SCU_TEST(a_set_may_be_empty_and_only_then_removed)
{
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(json_object) added = test_ask(session, "{'op':'brush.add_set','name':'../Trees'}");
    g_assert_cmpstr(scu_json_get_text(added, "set"), ==, "-Trees");
    g_autoptr(json_object) listed = test_ask(session, "{'op':'brush.list','set':'-Trees'}");
    g_assert_cmpint(scu_json_length(json_object_object_get(listed, "brushes")), ==, 0);
    test_refused(session, "still has brushes", "{'op':'brush.remove_set','name':'ink'}");
    test_refused(session, "set", "{'op':'brush.remove_set','name':'..'}");
    test_run(session, "{'op':'brush.remove_set','name':'-Trees'}");
    test_refused(session, "set", "{'op':'brush.list','set':'-Trees'}");
}

/* A bar of 30 by 10, within a larger selection. */
static ScuSession *selected_bar(const char *paper, const char *paint)
{
    ScuSession *session = test_session(100, 100);
    test_run(session, "{'op':'layer.fill','color':'%s'}", paper);
    test_run(session, "{'op':'select.rect','rect':[20,20,30,10]}");
    test_run(session, "{'op':'layer.fill','color':'%s'}", paint);
    test_run(session, "{'op':'select.rect','rect':[5,5,60,60]}");
    return session;
}

static void stamp_in_green(ScuSession *session, const char *what)
{
    test_run(session, "{'op':'brush.save','name':'Mine/Bar','selection':'%s'}", what);
    test_run(session, "{'op':'new','width':100,'height':100,'background':null}");
    test_run(session,
             "{'op':'stroke','brush':'Mine/Bar','color':'#00ff00','points':[[0,50,50,1]]}");
}

SCU_TEST(a_selection_becomes_a_stamp_of_its_own_size)
{
    const char *const cases[][2] = {
        {"#00000000", "#c02020"}, {"#00000000", "#ffffff"}, {"#f4ecd8", "#2030a0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ScuSession) session = selected_bar(cases[i][0], cases[i][1]);
        stamp_in_green(session, "shape");
        assert_color_near(test_pixel(session, "layer", 36, 46), 0, 1, 0, 1, 0.01);
        g_assert_cmpfloat(test_pixel(session, "layer", 33, 50).a, ==, 0);
        g_assert_cmpfloat(test_pixel(session, "layer", 50, 43).a, ==, 0);
    }
    g_autoptr(ScuSession) session = selected_bar("#00000000", "#ff0000");
    stamp_in_green(session, "colors");
    assert_color_near(test_pixel(session, "layer", 36, 46), 1, 0, 0, 1, 0.01);
    test_refused(session, "Select the paint",
                 "{'op':'brush.save','name':'a/b','selection':'shape'}");
}

SCU_TEST(the_picture_of_a_tip_is_one_stamp_and_of_no_grain_is_clear)
{
    enum { SIDE = 40 };
    g_autoptr(ScuBrush) pen = find_brush("ink/technical-pen");
    for (ScuBrushPart part = SCU_BRUSH_TIP; part <= SCU_BRUSH_DUAL_TIP; part++) {
        g_autoptr(GBytes) picture = scu_brush_picture(pen, part, SIDE, (ScuColor){.a = 1}, NULL);
        const uint8_t *pixels = g_bytes_get_data(picture, NULL);
        double ink = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            ink += pixels[4 * i + SCU_A] / 255.0;
        g_assert_cmpfloat_with_epsilon(ink, part == SCU_BRUSH_TIP ? G_PI * 17.2 * 17.2 : 0, 30);
    }
}
