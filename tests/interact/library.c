#include "interact/rig.h"

static const char *in_hand(Rig *rig, ScuBrushMode mode)
{
    return scu_kit_brush_name(scu_editor_kit(rig->editor), mode);
}

static double setting_in_hand(Rig *rig, const char *name)
{
    g_autoptr(json_object) settings =
        scu_brush_settings(scu_kit_brush(scu_editor_kit(rig->editor), SCU_MODE_PAINT));
    return scu_json_get_number(settings, name);
}

SCU_TEST(each_search_starts_afresh_and_each_mode_keeps_its_brush)
{
    g_autoptr(Rig) rig = rig_new();
    rig_press(rig, "top-bar", "erase");
    rig_press(rig, "top-bar", "erase");
    rig_set(rig, "brushes", "search", "%s", "HALFTO");
    rig_set(rig, "brushes", "enter", "true");
    g_assert_null(rig_panel(rig, "brushes"));
    rig_key(rig, "b", SCU_HELD_SHIFT);
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "brushes", "search"), "value"), ==, "");
    g_assert_cmpstr(scu_json_get_text(rig_panel(rig, "brushes"), "set"), ==, "ink");

    g_clear_pointer(&rig, rig_close);
    rig = rig_empty();
    g_assert_cmpstr(in_hand(rig, SCU_MODE_ERASE), ==, "ink/halftone");
    g_assert_cmpstr(in_hand(rig, SCU_MODE_PAINT), ==, "ink/technical-pen");
}

SCU_TEST(an_edit_is_tried_and_then_saved_or_not)
{
    g_autoptr(Rig) rig = rig_new();
    double before = setting_in_hand(rig, "hardness");
    for (int saves = 0; saves < 2; saves++) {
        rig_activate(rig, "edit-brush");
        rig_set(rig, "brush-editor", "hardness", "%s", "30%");
        g_assert_cmpfloat_with_epsilon(setting_in_hand(rig, "hardness"), 0.3, 1e-6);
        rig_press(rig, "brush-editor", saves ? "done" : "cancel");
        g_assert_cmpfloat_with_epsilon(setting_in_hand(rig, "hardness"), saves ? 0.3 : before,
                                       1e-6);
        g_assert_cmpint(scu_library_origin("ink/technical-pen"), ==,
                        saves ? SCU_BRUSH_EDITED : SCU_BRUSH_STOCK);
    }
    rig_activate(rig, "brushes");
    rig_press(rig, "brushes", "reset");
    rig_press(rig, "question", "remove");
    g_assert_cmpfloat(setting_in_hand(rig, "hardness"), ==, before);
}

SCU_TEST(the_side_bars_stabiliser_outlasts_a_cancelled_edit_but_not_a_reset)
{
    g_autoptr(Rig) rig = rig_new();
    ScuKit *kit = scu_editor_kit(rig->editor);
    double own = scu_kit_stabilizer(kit);
    scu_kit_set_stabilizer(kit, 0.75);
    for (int saves = 0; saves < 2; saves++) {
        rig_activate(rig, "edit-brush");
        g_autoptr(json_object) schema = scu_brush_settings_describe();
        json_object *smoothing =
            json_object_object_get(json_object_object_get(schema, "settings"), "smoothing");
        rig_set(rig, "brush-editor", "group", "%s", scu_json_get_text(smoothing, "group"));
        g_assert_cmpstr(scu_json_get_text(rig_control(rig, "brush-editor", "smoothing"), "text"),
                        ==, "75%");
        rig_set(rig, "brush-editor", "smoothing", "%s", "50%");
        g_assert_cmpfloat(scu_kit_stabilizer(kit), ==, 0.5);
        rig_press(rig, "brush-editor", saves ? "done" : "cancel");
        g_assert_cmpfloat(scu_kit_stabilizer(kit), ==, saves ? 0.5 : 0.75);
    }
    scu_kit_set_stabilizer(kit, 1);
    rig_activate(rig, "brushes");
    rig_press(rig, "brushes", "reset");
    rig_press(rig, "question", "remove");
    g_assert_cmpfloat(scu_kit_stabilizer(kit), ==, own);
}

SCU_TEST(a_copied_or_renamed_brush_keeps_its_size_and_stabiliser)
{
    g_autoptr(Rig) rig = rig_new();
    ScuKit *kit = scu_editor_kit(rig->editor);
    scu_kit_set_radius(kit, 21);
    scu_kit_set_stabilizer(kit, 0.75);
    rig_activate(rig, "brushes");
    rig_press(rig, "brushes", "duplicate");
    rig_press(rig, "brushes", "rename");
    rig_set(rig, "question", "name", "%s", "Liner");
    rig_press(rig, "question", "ok");
    g_assert_cmpstr(in_hand(rig, SCU_MODE_PAINT), !=, "ink/technical-pen");
    g_assert_cmpfloat(scu_kit_radius(kit, SCU_MODE_PAINT), ==, 21);
    g_assert_cmpfloat(scu_kit_stabilizer(kit), ==, 0.75);
}

SCU_TEST(every_setting_has_a_control)
{
    g_autoptr(Rig) rig = rig_new();
    g_autoptr(json_object) schema = scu_brush_settings_describe();
    rig_activate(rig, "edit-brush");
    json_object_object_foreach(json_object_object_get(schema, "settings"), name, setting) {
        rig_set(rig, "brush-editor", "group", "%s", scu_json_get_text(setting, "group"));
        g_assert_cmpstr(scu_json_get_text(rig_control(rig, "brush-editor", name), "title"), ==,
                        scu_json_get_text(setting, "title"));
    }
}

SCU_TEST(a_brush_is_duplicated_renamed_exported_and_dropped_back_in)
{
    g_autoptr(Rig) rig = rig_new();
    g_autofree char *typed = test_path("Gift"), *path = test_path("Gift.scumblebrush");
    rig_activate(rig, "brushes");
    rig_press(rig, "brushes", "duplicate");
    rig_press(rig, "brushes", "rename");
    rig_set(rig, "question", "name", "%s", " Liner ");
    rig_press(rig, "question", "ok");
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "top-bar", "brushes"), "title"), ==,
                    "Liner");
    rig_press(rig, "brushes", "export");
    rig_choose_file(rig, typed);
    g_free(rig_take_problem(rig));

    scu_studio_drop(rig->studio, path);
    g_autofree char *told = rig_take_problem(rig);
    g_assert_cmpstr(told, ==, "Added 1 brush to “Gift”");
    json_object *rows = json_object_object_get(rig_panel(rig, "brushes"), "rows");
    g_assert_cmpint(scu_json_length(rows), ==, 1);
    g_assert_cmpstr(scu_json_get_text(json_object_array_get_idx(rows, 0), "title"), ==, "Liner");
}
