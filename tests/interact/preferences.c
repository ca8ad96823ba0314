/* The preferences, the pen tester, and changing keys. */
#include "interact/core/actions.h"
#include "interact/rig-files.h"

#include <scumble/store.h>

/* The header of a closed file is plain JSON. */
static void assert_history_budget(Rig *rig, const char *member)
{
    g_autofree char *path = rig_path(rig);
    rig_activate(rig, "gallery");
    g_assert_true(file_contains(path, member));
}

SCU_TEST(the_historys_budget_reaches_open_new_and_reopened_paintings)
{
    g_autoptr(Rig) rig = rig_with_file();
    g_autofree char *first = rig_path(rig);
    rig_activate(rig, "preferences");
    rig_set(rig, "preferences", "history-gigabytes", "1");
    rig_set(rig, "preferences", "close", "true");
    assert_history_budget(rig, "\"history_mb\":1024");

    rig_prefer(rig, "history-gigabytes", "3");
    rig_start_file(rig);
    assert_history_budget(rig, "\"history_mb\":3072");
    scu_studio_open(rig->studio, first);
    assert_history_budget(rig, "\"history_mb\":3072");
}

static void assert_timelapse(Rig *rig, bool enabled, int megabytes)
{
    g_autoptr(json_object) reply = rig_ask(rig, "{'op': 'timelapse.set'}");
    g_assert_cmpint(scu_json_get_bool(reply, "enabled"), ==, enabled);
    g_assert_cmpint(scu_json_get_int(reply, "budget_mb"), ==, megabytes);
}

SCU_TEST(the_time_lapse_can_be_turned_off_and_given_a_budget)
{
    g_autoptr(Rig) rig = rig_with_file();
    g_autofree char *first = rig_path(rig);
    rig_run(rig, "{'op': 'timelapse.set', 'enabled': false, 'budget_mb': 7}");
    rig_start_file(rig);
    assert_timelapse(rig, true, 256);
    scu_studio_open(rig->studio, first);
    assert_timelapse(rig, false, 7);

    rig_start_file(rig);
    rig_activate(rig, "preferences");
    rig_press(rig, "preferences", "record-timelapse");
    rig_set(rig, "preferences", "timelapse-megabytes", "50");
    assert_timelapse(rig, true, 256);
    rig_set(rig, "preferences", "close", "true");
    assert_timelapse(rig, false, 50);
    rig_start_file(rig);
    assert_timelapse(rig, false, 50);

    rig_prefer(rig, "record-timelapse", "true");
    rig_prefer(rig, "timelapse-megabytes", "0");
    scu_studio_open(rig->studio, first);
    assert_timelapse(rig, true, 7);
}

SCU_TEST(memory_the_screen_and_the_pens_buttons_follow_the_preferences)
{
    size_t usual = scu_memory_budget();
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "preferences");
    rig_set(rig, "preferences", "memory-gigabytes", "1");
    g_assert_cmpuint(scu_memory_budget(), ==, 1 << 30);
    rig_set(rig, "preferences", "memory-gigabytes", "0");
    g_assert_cmpuint(scu_memory_budget(), ==, usual);

    rig_set(rig, "preferences", "screen", "'display-p3'");
    g_assert_nonnull(scu_editor_screen_profile(rig->editor));
    rig_set(rig, "preferences", "screen", "2");
    g_assert_cmpint(scu_json_get_int(rig_control(rig, "preferences", "screen"), "value"), ==, 1);
    g_autofree char *missing = test_path("gone.icc");
    rig_choose_file(rig, missing);
    rig_expect_told(rig, "taken to be sRGB");

    rig_set(rig, "preferences", "upper-button", "'menu'");
    rig_feed(rig, (ScuInput){SCU_PRESS, SCU_PEN, .at = {300, 200}, .button = SCU_HELD_SECONDARY});
    rig_settle(rig);
    g_assert_nonnull(rig_panel(rig, "quick-menu"));
}

SCU_TEST(the_pen_tester_tells_what_the_pen_reports)
{
    g_autoptr(Rig) rig = rig_empty();
    scu_kit_set_pressure_curve(scu_editor_kit(rig->editor), (double[]){0, 0.5, 0.8, 0.9, 1});
    rig_activate(rig, "preferences");
    for (int i = 0; i <= 100; i++)
        rig_set(rig, "preferences", "pen",
                "{'phase': %d, 'device': %d, 'time': %f, 'pressure': 0.4, 'tiltX': 30, "
                "'tiltY': -5, 'held': %d}",
                i ? SCU_MOTION : SCU_PRESS, SCU_PEN, 7 + i / 200.0,
                SCU_HELD_PRIMARY | SCU_HELD_MIDDLE);
    assert_shows(rig, "preferences", "report",
                 "Pen · pressure 40% · tilt 30°, -5° · 200 samples a second · lower button");

    rig_press(rig, "preferences", "straighten");
    double levels[5];
    scu_kit_pressure_curve(scu_editor_kit(rig->editor), levels);
    g_assert_cmpfloat(levels[1], ==, 0.25);
}

static void change_keys(Rig *rig, const char *action, const char *key, unsigned held, bool symbol)
{
    rig_set(rig, "shortcuts", "listen", "%s", action);
    g_assert_true(scu_json_get_bool(rig_panel(rig, "shortcuts"), "listening"));
    rig_set(rig, "shortcuts", "key", "{'name': %s, 'held': %u, 'neededShift': %i}", key, held,
            symbol);
    g_assert_false(scu_json_get_bool(rig_panel(rig, "shortcuts"), "listening"));
}

static const char *keys_of(Rig *rig, const char *action)
{
    return scu_action_keys(rig->editor, scu_action_find(rig->editor, action));
}

SCU_TEST(keys_are_changed_taken_from_others_cleared_and_reset)
{
    g_autoptr(Rig) rig = rig_new();
    rig_key(rig, "F1", 0);
    change_keys(rig, "export", "y", SCU_HELD_CONTROL, false);
    assert_shows(rig, "shortcuts", "message", "Taken from “Redo”");
    g_assert_cmpstr(keys_of(rig, "redo"), ==, "<Control><Shift>z");
    rig_key(rig, "y", SCU_HELD_CONTROL);
    g_assert_nonnull(rig_panel(rig, "export"));

    change_keys(rig, "share", "question", SCU_HELD_CONTROL | SCU_HELD_SHIFT, true);
    g_assert_cmpstr(keys_of(rig, "share"), ==, "<Control>question");
    g_assert_cmpstr(keys_of(rig, "shortcuts"), ==, "F1");
    change_keys(rig, "share", "Escape", 0, false);
    g_assert_cmpstr(keys_of(rig, "share"), ==, "<Control>question");
    change_keys(rig, "share", "BackSpace", 0, false);
    g_assert_cmpstr(keys_of(rig, "share"), ==, "");

    rig_set(rig, "shortcuts", "search", "'save els'");
    g_assert_cmpstr(scu_json_text(json_object_object_get(rig_panel(rig, "shortcuts"), "sections")),
                    ==,
                    "[{\"title\":\"Files\",\"rows\":[{\"action\":\"save-elsewhere\","
                    "\"title\":\"Save Elsewhere…\",\"keys\":\"Ctrl+Shift+S\"}]}]");
    rig_press(rig, "shortcuts", "reset");
    g_assert_cmpstr(keys_of(rig, "redo"), ==, "<Control><Shift>z|<Control>y");
}

SCU_TEST(a_key_chosen_in_an_earlier_release_beats_a_new_default)
{
    g_autoptr(Rig) rig = rig_new();
    rig_prefer(rig, "keys", "{\"layers\": \"d\", \"mask\": \"q\"}");
    rig_key(rig, "d", 0);
    g_assert_nonnull(rig_panel(rig, "layers"));
    g_assert_null(scu_json_get_text(rig_control(rig, "side-bar", "brush-size"), "keys"));
    rig_key(rig, "q", 0);
    g_assert_true(rig_is_on(rig, "mask"));
}
