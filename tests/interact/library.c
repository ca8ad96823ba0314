#include "document/paper.h"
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

SCU_TEST(a_search_puts_the_brush_of_just_that_name_first)
{
    const char *const searches[][2] = {{"blot", "watercolor/blot"},
                                       {"Round", "watercolor/round"},
                                       {"water", "watercolor/water"},
                                       {"oil flat", "paint/oil-flat"}};
    g_autoptr(Rig) rig = rig_new();
    for (size_t i = 0; i < G_N_ELEMENTS(searches); i++) {
        rig_key(rig, "b", SCU_HELD_SHIFT);
        rig_set(rig, "brushes", "search", "%s", searches[i][0]);
        json_object *rows = json_object_object_get(rig_panel(rig, "brushes"), "rows");
        g_assert_cmpstr(scu_json_get_text(json_object_array_get_idx(rows, 0), "name"), ==,
                        searches[i][1]);
        rig_set(rig, "brushes", "enter", "true");
    }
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

static const char *shown(Rig *rig, const char *control)
{
    return scu_json_get_text(rig_control(rig, "brush-editor", control), "text");
}

SCU_TEST(the_editor_leads_with_size_and_spacing_as_a_painter_gives_them)
{
    g_autoptr(Rig) rig = rig_new();
    ScuKit *kit = scu_editor_kit(rig->editor);
    scu_editor_run(rig->editor, "{'op': 'canvas.dpi', 'dpi': 600}");
    rig_settle(rig);
    rig_activate(rig, "new-brush");
    g_assert_cmpstr(in_hand(rig, SCU_MODE_PAINT), ==, "My Brushes/New Brush");
    g_assert_cmpstr(shown(rig, "radius"), ==, "48 px");
    g_assert_cmpstr(shown(rig, "spacing"), ==, "10%");
    rig_set(rig, "brush-editor", "radius", "%s", "100");
    rig_set(rig, "brush-editor", "spacing", "%s", "50%");
    g_assert_cmpfloat_with_epsilon(scu_kit_radius(kit, SCU_MODE_PAINT), 50, 1e-3);
    g_assert_cmpfloat(setting_in_hand(rig, "dabs_per_actual_radius"), ==, 1);
    rig_press(rig, "brush-editor", "done");

    scu_editor_run(rig->editor, "{'op': 'canvas.dpi', 'dpi': 300}");
    rig_settle(rig);
    g_assert_cmpfloat_with_epsilon(scu_kit_radius(kit, SCU_MODE_PAINT), 25, 1e-3);
}

SCU_TEST(a_tip_and_a_grain_are_chosen_from_pictures)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "edit-brush");
    g_assert_cmpstr(shown(rig, "radius"), ==, "12 px");
    g_assert_false(scu_json_get_bool(rig_control(rig, "brush-editor", "hardness"), "disabled"));
    g_assert_true(scu_json_get_bool(rig_control(rig, "brush-editor", "load"), "hidden"));
    rig_press(rig, "brush-editor", "tip");
    rig_press(rig, "brush-editor", "tip/17");
    g_assert_cmpfloat(setting_in_hand(rig, "relief"), >, 0);
    rig_set(rig, "brush-editor", "group", "%s", "Basics");
    g_assert_true(scu_json_get_bool(rig_control(rig, "brush-editor", "hardness"), "disabled"));
    rig_press(rig, "brush-editor", "grain");
    rig_press(rig, "brush-editor", "grain/1");
    g_assert_true(scu_json_get_bool(rig_control(rig, "brush-editor", "paper"), "value"));
    rig_press(rig, "brush-editor", "remove-grain");
    g_assert_false(scu_json_get_bool(rig_control(rig, "brush-editor", "paper"), "value"));
}

static const char *set_on_show(Rig *rig)
{
    return scu_json_get_text(rig_panel(rig, "brushes"), "set");
}

static void make_set(Rig *rig, const char *title)
{
    rig_press(rig, "brushes", "new-brush-set");
    rig_set(rig, "question", "name", "%s", title);
    rig_press(rig, "question", "ok");
}

SCU_TEST(a_new_set_takes_copies_and_stamps_or_is_removed_again)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "brushes");
    make_set(rig, "Ink");
    g_assert_cmpstr(set_on_show(rig), ==, "Ink 2");
    rig_press(rig, "brushes", "remove-set");
    g_assert_cmpstr(set_on_show(rig), ==, "ink");

    make_set(rig, "Comics");
    rig_set(rig, "brushes", "home", "%s", "Comics");
    g_assert_cmpstr(in_hand(rig, SCU_MODE_PAINT), ==, "Comics/Technical Pen");
    rig_press(rig, "brushes", "duplicate");
    rig_press(rig, "brushes", "duplicate");
    g_assert_cmpstr(in_hand(rig, SCU_MODE_PAINT), ==, "Comics/Technical Pen 3");

    scu_editor_run(rig->editor, "{'op': 'select.rect', 'rect': [10, 10, 40, 20]}");
    scu_editor_run(rig->editor, "{'op': 'layer.fill', 'color': '#000000'}");
    rig_settle(rig);
    rig_press(rig, "brushes", "brush-from-selection");
    g_assert_cmpstr(in_hand(rig, SCU_MODE_PAINT), ==, "Comics/Stamp");
    g_assert_cmpfloat_with_epsilon(setting_in_hand(rig, "radius"), 20, 1e-3);
    g_assert_false(scu_editor_has_selection(rig->editor));
}

SCU_TEST(the_paper_is_chosen_in_one_step_each)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "paper");
    rig_press(rig, "paper", "rough");
    rig_press(rig, "paper", "rough");
    rig_set(rig, "paper", "tooth", "%s", "50%");
    ScuPaperSettings paper = scu_document_paper_settings(scu_editor_document(rig->editor));
    g_assert_true(paper.kind == SCU_PAPER_ROUGH && paper.tooth == 0.5 && paper.scale == 1);
    g_assert_cmpint(rig_steps(rig), ==, 2);
    g_assert_true(scu_json_get_bool(
        json_object_object_get(rig_control(rig, "paper", "rough"), "value"), "chosen"));
}
