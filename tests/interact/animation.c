#include "interact/rig.h"

/* A red square on the first, and a black line on the second, which is active. */
static Rig *rig_with_two_frames(void)
{
    Rig *rig = rig_new();
    rig_run(rig, "{'op': 'select.rect', 'rect': [100, 100, 100, 60]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    rig_run(rig, "{'op': 'select.none'}");
    rig_activate(rig, "animation");
    rig_press(rig, "timeline", "frame-add");
    RIG_DRAG(rig, {300, 100}, {400, 100});
    rig_set(rig, "timeline", "frame-rate", "2");
    return rig;
}

static const char *position(Rig *rig)
{
    return scu_json_get_text(rig_control(rig, "timeline", "position"), "value");
}

static bool shows_first_frame(Rig *rig)
{
    return rig_shown(rig, 150, 130).g < 0.02;
}

SCU_TEST(an_animation_plays_without_changing_the_painting)
{
    g_autoptr(Rig) rig = rig_with_two_frames();
    g_assert_cmpstr(position(rig), ==, "Frame 2 of 2");
    int steps = rig_steps(rig);
    rig_key(rig, "p", 0);
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "timeline", "play"), "icon"), ==, "pause");
    g_assert_true(shows_first_frame(rig));
    rig_wait(rig, 0.6);
    assert_white(rig_shown(rig, 150, 130));
    rig_wait(rig, 0.5);
    g_assert_true(shows_first_frame(rig));
    RIG_DRAG(rig, {500, 200});
    g_assert_false(rig_is_on(rig, "play"));
    g_assert_cmpint(rig_steps(rig), ==, steps);
    assert_black(rig_shown(rig, 350, 100));
}

SCU_TEST(playback_outlasts_its_settings_and_ends_by_itself_or_with_the_painting)
{
    g_autoptr(Rig) rig = rig_with_two_frames();
    rig_activate(rig, "play");
    rig_set(rig, "timeline", "playback", "'once'");
    rig_wait(rig, 0.9);
    g_assert_true(rig_is_on(rig, "play"));
    rig_wait(rig, 0.2);
    g_assert_false(scu_json_get_bool(rig_control(rig, "timeline", "play"), "value"));

    rig_activate(rig, "play");
    rig_start_painting(rig);
    rig_wait(rig, 1);
    g_assert_false(rig_is_on(rig, "play"));
    g_assert_null(rig_panel(rig, "timeline"));
}

SCU_TEST(frames_are_chosen_held_moved_and_deleted)
{
    g_autoptr(Rig) rig = rig_with_two_frames();
    rig_set(rig, "timeline", "hold", "2");
    g_autoptr(json_object) frames =
        rig_request(rig, "timeline", "rows", "{'first': 0, 'count': 9}");
    g_assert_cmpint(scu_json_length(frames), ==, 2);
    g_assert_cmpstr(scu_json_get_text(json_object_array_get_idx(frames, 1), "hold"), ==, "×3");
    rig_set(rig, "timeline", "click", "%p", json_object_get(json_object_array_get_idx(frames, 0)));
    g_assert_cmpstr(position(rig), ==, "Frame 1 of 2");
    rig_press(rig, "timeline", "frame-later");
    g_assert_cmpstr(position(rig), ==, "Frame 2 of 2");
    g_assert_true(shows_first_frame(rig));
    rig_press(rig, "timeline", "frame-delete");
    g_assert_cmpstr(position(rig), ==, "Frame 1 of 1");
    assert_black(rig_shown(rig, 350, 100));
}

SCU_TEST(the_timeline_comes_and_goes_with_undo)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "animation");
    rig_press(rig, "timeline", "close");
    g_assert_null(rig_panel(rig, "timeline"));
    rig_activate(rig, "undo");
    g_assert_nonnull(rig_panel(rig, "timeline"));
}

SCU_TEST(an_onion_skin_takes_the_present_colour)
{
    g_autoptr(Rig) rig = rig_with_two_frames();
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){0, 0, 1, 1});
    rig_press(rig, "timeline", "onion-before");
    ScuColor skin = rig_shown(rig, 150, 130);
    g_assert_cmpfloat(skin.b, >, skin.r + 0.05);
    rig_press(rig, "timeline", "tinted");
    skin = rig_shown(rig, 150, 130);
    g_assert_cmpfloat(skin.r, >, skin.b + 0.05);
}
