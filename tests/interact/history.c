#include "interact/rig.h"

static const char *words(Rig *rig)
{
    return scu_json_get_text(rig_control(rig, "history", "words"), "value");
}

SCU_TEST(the_history_slider_goes_back_and_forth)
{
    g_autoptr(Rig) rig = rig_new();
    for (int i = 1; i <= 4; i++)
        RIG_DRAG(rig, {100, 50 * i}, {200, 50 * i});
    rig_activate(rig, "history");
    /* Faster than the engine. */
    for (int percent = 90; percent > 20; percent--)
        scu_studio_send(rig->studio, "history", "step",
                        scu_json_format("{'position': %f, 'held': true}", percent / 100.0));
    rig_set(rig, "history", "step", "{'position': 0.26}");
    g_assert_cmpint(rig_steps(rig), ==, 1);
    g_assert_cmpstr(words(rig), ==, "Stroke · 1 of 4");
    rig_set(rig, "history", "step", "{'position': 0.75}");
    assert_black(rig_shown(rig, 150, 150));
    assert_white(rig_shown(rig, 150, 200));
}

SCU_TEST(the_history_slider_follows_new_work)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "history");
    g_assert_cmpstr(words(rig), ==, "Start · 0 of 0");
    rig_activate(rig, "layer-fill");
    rig_activate(rig, "layer-add");
    rig_press(rig, "history", "undo");
    g_assert_cmpstr(words(rig), ==, "Fill · 1 of 2");
    g_assert_cmpfloat(scu_json_get_number(rig_control(rig, "history", "step"), "position"), ==,
                      0.5);
}
