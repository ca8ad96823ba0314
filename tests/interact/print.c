/* Page guides, proofs and the colours of an export. */
#include "document/page.h"
#include "interact/rig-files.h"

static int count_guides(Rig *rig)
{
    int count;
    scu_studio_paths(rig->studio, SCU_REDRAW_GUIDES, &count);
    return count;
}

static ScuPage page_of(Rig *rig)
{
    ScuPage page;
    g_assert_true(scu_document_page(scu_editor_document(rig->editor), &page));
    return page;
}

SCU_TEST(a_comic_page_starts_with_its_bleed_and_guides)
{
    g_autoptr(Rig) rig = rig_with_file();
    g_assert_cmpint(count_guides(rig), ==, 0);
    rig_activate(rig, "new");
    assert_hidden(rig, "new-canvas", "bleed", true);
    json_object *presets = json_object_object_get(rig_panel(rig, "new-canvas"), "presets");
    int id = 0;
    while (!g_str_equal(scu_json_get_text(json_object_array_get_idx(presets, id), "title"),
                        "Comic A4"))
        id++;
    rig_set(rig, "new-canvas", "choose-preset", "%d", id);
    assert_shows(rig, "new-canvas", "summary", "5103 × 7158");
    rig_press(rig, "new-canvas", "create");
    g_assert_cmpint(scu_editor_canvas(rig->editor)->width, ==, 5103);
    g_assert_cmpfloat(page_of(rig).trim.right, ==, 71 + 4961);
    g_assert_cmpint(count_guides(rig), ==, 2);
    rig_activate(rig, "page-guides");
    g_assert_cmpint(count_guides(rig), ==, 0);
}

SCU_TEST(print_setup_changes_only_what_was_touched)
{
    g_autoptr(Rig) rig = rig_with_file();
    rig_activate(rig, "print-setup");
    rig_set(rig, "print-setup", "bleed", "3.175");
    rig_press(rig, "print-setup", "apply");
    g_assert_cmpint(scu_editor_canvas(rig->editor)->width, ==, 676);
    rig_activate(rig, "print-setup");
    rig_set(rig, "print-setup", "safe", "2.54");
    rig_set(rig, "print-setup", "press", "'uncoated'");
    rig_press(rig, "print-setup", "apply");
    g_assert_cmpint(scu_editor_canvas(rig->editor)->width, ==, 676);
    g_assert_cmpfloat(page_of(rig).trim.left, ==, 38);
    g_assert_cmpfloat_with_epsilon(page_of(rig).safe.left, 68, 1e-6);

    rig_activate(rig, "export");
    rig_set(rig, "export", "format", "'jpg'");
    assert_hidden(rig, "export", "black", true);
    rig_set(rig, "export", "format", "'tif'");
    assert_hidden(rig, "export", "black", false);
    rig_press(rig, "export", "trims");
    rig_press(rig, "export", "export");
    g_autofree char *path = test_path("page.tif");
    rig_choose_file(rig, path);
    rig_expect_told(rig, "Exported");
    g_autoptr(ScuSession) file = session_for_file(path);
    g_autoptr(json_object) info = test_ask(file, "{'op': 'info'}");
    g_assert_cmpint(scu_json_get_int(info, "width"), ==, 600);
    g_assert_nonnull(strstr(scu_json_get_text(info, "press"), "Uncoated"));
}

SCU_TEST(keys_show_a_proof_and_a_warning_and_change_no_paint)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'layer.fill', 'color': '#00ff00'}");
    rig_key(rig, "y", SCU_HELD_SHIFT);
    ScuColor proof = rig_shown(rig, 50, 50);
    g_assert_true(proof.r > 0.2 && proof.g < 0.8 && proof.g > proof.r + 0.2);
    assert_green(rig_pixel(rig, 50, 50));
    rig_key(rig, "y", SCU_HELD_SHIFT | SCU_HELD_CONTROL);
    assert_color_near(rig_shown(rig, 50, 50), 0.5, 0.5, 0.5, 1, 0.01);
    rig_key(rig, "y", SCU_HELD_SHIFT);
    assert_green(rig_shown(rig, 50, 50));
}
