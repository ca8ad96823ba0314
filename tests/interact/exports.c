/* Exports, copies to hand over, and the forms that come before them. */
#include "interact/files/exporting.h"
#include "interact/rig-files.h"

#include <scumble/formats.h>
#include <scumble/store.h>
#include <unistd.h>

static void export_to(Rig *rig, const char *form, const char *path)
{
    rig_press(rig, form, "export");
    g_assert_null(rig_panel(rig, form));
    rig_choose_file(rig, path);
}

static const char *chosen_title(Rig *rig, const char *form, const char *name)
{
    json_object *control = rig_control(rig, form, name);
    json_object *choices = json_object_object_get(control, "choices");
    return scu_json_get_text(json_object_array_get_idx(choices, scu_json_get_int(control, "value")),
                             "title");
}

SCU_TEST(the_export_form_scales_drops_the_background_and_remembers)
{
    g_autoptr(Rig) rig = rig_with_file();
    rig_paint_red_patch(rig);
    rig_activate(rig, "export");
    assert_hidden(rig, "export", "quality", true);
    rig_set(rig, "export", "format", "'jpg'");
    assert_hidden(rig, "export", "quality", false);
    assert_hidden(rig, "export", "transparent", true);
    rig_set(rig, "export", "format", "'tif'");
    rig_set(rig, "export", "scale", "'50'");
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "export", "scale"), "help"), ==,
                    "300 × 200 pixels");
    rig_press(rig, "export", "transparent");
    g_autofree char *typed = test_path("v1.2"), *written = test_path("v1.2.tif");
    export_to(rig, "export", typed);
    rig_expect_told(rig, "Exported “v1.2.tif”");

    g_autoptr(ScuSession) file = session_for_file(written);
    g_assert_cmpint(scu_document_canvas(test_document(file))->width, ==, 300);
    assert_color_near(test_pixel(file, "canvas", 100, 75), 1, 0, 0, 1, 0.01);
    g_assert_cmpfloat(test_pixel(file, "canvas", 10, 10).a, ==, 0);
    assert_white(rig_pixel(rig, 599, 399));
    g_assert_cmpint(rig_steps(rig), ==, 2);

    rig_activate(rig, "export");
    g_assert_cmpstr(chosen_title(rig, "export", "format"), ==, "TIFF");
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "export", "scale"), "help"), ==,
                    "600 × 400 pixels");
    export_to(rig, "export", typed);
    rig_expect_told(rig, "already a file named “v1.2.tif”");
    g_assert_cmpfloat(pixel_in_file(written, 10, 10).a, ==, 0);
}

SCU_TEST(only_the_very_file_that_was_named_is_replaced)
{
    g_autofree char *other = make_picture("Other.scumble", "#00ff00"), *bare = test_path("Other");
    g_autofree char *link = test_path("link.scumble"), *picture_link = test_path("link.png");
    g_assert_no_errno(symlink(other, link));
    g_assert_no_errno(symlink(other, picture_link));
    g_autoptr(Rig) rig = rig_with_file();
    rig_paint_red_patch(rig);

    const char *const attempts[][2] = {
        {bare, "already a file named"}, {link, "is a link"}, {picture_link, "is a link"}};
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++) {
        const char *form = attempts[i][0] == picture_link ? "export" : "share";
        rig_activate(rig, form);
        export_to(rig, form, attempts[i][0]);
        rig_expect_told(rig, attempts[i][1]);
        if (attempts[i][0] != picture_link) {
            rig_activate(rig, "save-elsewhere");
            rig_choose_file(rig, attempts[i][0]);
            rig_expect_told(rig, attempts[i][1]);
        }
        assert_green(pixel_in_file(other, 5, 5));
    }
    rig_activate(rig, "share");
    export_to(rig, "share", other);
    rig_expect_told(rig, "Exported");
    assert_red(pixel_in_file(other, 150, 150));

    g_autofree char *second = make_picture("Second.scumble", "#00ff00");
    rig_activate(rig, "save-elsewhere");
    rig_choose_file(rig, second);
    assert_red(pixel_in_file(second, 150, 150));
}

SCU_TEST(frames_layers_and_the_time_lapse_are_exported)
{
    g_autoptr(Rig) rig = rig_with_file();
    rig_paint_red_patch(rig);
    rig_run(rig, "{'op': 'layer.add'}");
    g_autofree char *frames = test_path("walk.png");
    const char *const seconds[] = {"walk/walk-0002.png", "walk 2/walk-0002.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++) {
        rig_activate(rig, "export-animation");
        rig_set(rig, "export-animation", "format", "'png'");
        export_to(rig, "export-animation", frames);
        rig_expect_told(rig, "Exported");
        g_autofree char *second = test_path(seconds[i]);
        g_assert_true(g_file_test(second, G_FILE_TEST_EXISTS));
    }

    g_autofree char *parent = test_path("walk"), *folder = test_path("walk/Untitled");
    rig_activate(rig, "export-layers");
    rig_choose_file(rig, parent);
    rig_expect_told(rig, "Exported “Untitled”");
    g_autoptr(GDir) layers = g_dir_open(folder, 0, NULL);
    g_assert_true(g_dir_read_name(layers) && g_dir_read_name(layers) && !g_dir_read_name(layers));

    g_autofree char *film = test_path("making.mp4"), *content = NULL;
    rig_activate(rig, "export-timelapse");
    export_to(rig, "export-timelapse", film);
    rig_expect_told(rig, "Exported “making.mp4”");
    g_assert_true(g_file_get_contents(film, &content, NULL, NULL));
    g_assert_cmpmem(content + 4, 4, "ftyp", 4);
}

SCU_TEST(a_copy_has_its_history_only_if_asked_and_never_replaces_the_painting)
{
    g_autoptr(Rig) rig = rig_with_file();
    rig_paint_red_patch(rig);
    for (int with_history = 0; with_history < 2; with_history++) {
        g_autofree char *path = test_path(with_history ? "all.scumble" : "bare.scumble");
        rig_activate(rig, "share");
        rig_set(rig, "share", "history", "%i", with_history);
        export_to(rig, "share", path);
        rig_expect_told(rig, "Exported");
        g_autoptr(ScuSession) copy = session_for_file(path);
        g_assert_cmpint(scu_painting_undo_count(scu_session_painting(copy)), ==, 2 * with_history);
        assert_red(test_pixel(copy, "canvas", 150, 150));
    }
    g_autofree char *own = rig_path(rig), *link = test_path("link.scumble");
    g_assert_no_errno(symlink(own, link));
    rig_activate(rig, "share");
    export_to(rig, "share", link);
    rig_expect_told(rig, "cannot take the place");
}

SCU_TEST(a_copy_carries_neither_the_notes_nor_the_view)
{
    g_autofree char *path = make_picture("Private.scumble", "#00ff00");
    g_autoptr(ScuSession) session = session_for_file(path);
    scu_painting_set_memo(scu_session_painting(session), "{\"notes\": \"From secret-client.psd\"}");
    test_run(session, "{'op': 'save'}");
    g_clear_pointer(&session, scu_session_free);

    g_autoptr(Rig) rig = rig_empty();
    scu_studio_open(rig->studio, path);
    rig_activate(rig, "actual-size");
    rig_wait(rig, 1);
    for (int with_history = 0; with_history < 2; with_history++) {
        g_autofree char *copy = test_path(with_history ? "all.scumble" : "bare.scumble");
        rig_activate(rig, "share");
        rig_set(rig, "share", "history", "%i", with_history);
        export_to(rig, "share", copy);
        rig_expect_told(rig, "Exported");
        g_assert_false(file_contains(copy, "secret-client") || file_contains(copy, "\\\"view"));
    }
    rig_activate(rig, "gallery");
    g_assert_true(file_contains(path, "secret-client") && file_contains(path, "\\\"view"));
}

SCU_TEST(the_brushes_on_show_are_exported_as_a_sheet)
{
    g_autoptr(Rig) rig = rig_new();
    rig_key(rig, "b", SCU_HELD_SHIFT);
    rig_set(rig, "brushes", "search", "'halfto'");
    rig_press(rig, "brushes", "sheet");
    /* The search field's own request for the focus comes first. */
    while (rig->requests.length > 1)
        json_object_put(g_queue_pop_head(&rig->requests));
    g_autofree char *typed = test_path("sheet"), *written = test_path("sheet.png");
    rig_choose_file(rig, typed);
    rig_expect_told(rig, "Exported “sheet.png”");

    g_autofree char *expected = test_path("expected.png");
    g_autoptr(ScuSession) session = scu_session_new();
    test_run(session, "{'op': 'brush.sheet', 'brushes': ['ink/halftone'], 'path': '%s'}", expected);
    g_autoptr(ScuSession) ours = session_for_file(written);
    g_autoptr(ScuSession) theirs = session_for_file(expected);
    g_assert_cmpint(scu_document_canvas(test_document(ours))->height, ==,
                    scu_document_canvas(test_document(theirs))->height);
}

static void run_for_a_while(Rig *rig)
{
    rig->now += 0.1;
    scu_studio_dispatch(rig->studio);
    g_usleep(1000);
}

SCU_TEST(painting_goes_on_during_an_export_which_can_be_cancelled)
{
    g_autoptr(Rig) rig = rig_with_file();
    /* Enough frames to take many minutes. */
    g_autofree char *path = test_path("endless.mp4");
    json_object *commands = json_object_new_array();
    for (int frame = 0; frame < 20; frame++) {
        json_object_array_add(commands, scu_json_format("{'op': 'layer.add'}"));
        json_object_array_add(commands, scu_json_format("{'op': 'layer.set', 'hold': 10000}"));
    }
    json_object_array_add(commands,
                          scu_json_format("{'op': 'export.animation', 'path': %s}", path));
    scu_export(rig->editor, (ScuExportRequest){commands});
    while (!rig_panel(rig, "busy"))
        run_for_a_while(rig);
    assert_shows(rig, "busy", "title", "Exporting…");
    scu_editor_run(rig->editor, "{'op': 'layer.fill', 'color': '#0000ff'}");
    while (scu_engine_undo_count(scu_editor_engine(rig->editor)) == 0)
        run_for_a_while(rig);
    rig_press(rig, "busy", "cancel");
    assert_blue(rig_shown(rig, 300, 300));
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
}

SCU_TEST(the_size_and_profile_form_keeps_the_shape)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "resize");
    rig_press(rig, "resize", "apply");
    g_assert_cmpint(rig_steps(rig), ==, 0);

    rig_activate(rig, "resize");
    assert_hidden(rig, "resize", "convert", true);
    rig_set(rig, "resize", "width", "300");
    rig_set(rig, "resize", "dpi", "150");
    rig_set(rig, "resize", "profile", "'display-p3'");
    assert_hidden(rig, "resize", "convert", false);
    rig_press(rig, "resize", "apply");
    const ScuCanvas *canvas = scu_editor_canvas(rig->editor);
    g_assert_cmpint(canvas->width, ==, 300);
    g_assert_cmpint(canvas->height, ==, 200);
    g_assert_cmpfloat(canvas->dpi, ==, 150);
    g_autofree char *profile = scu_profile_describe(canvas->profile);
    g_assert_cmpstr(profile, ==, "Display P3");
}

SCU_TEST(forms_close_with_their_painting)
{
    g_autoptr(Rig) rig = rig_with_file();
    const char *const forms[] = {"export", "export-animation", "export-timelapse", "share",
                                 "resize"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        rig_activate(rig, forms[i]);
    rig_activate(rig, "gallery");
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        g_assert_null(rig_panel(rig, forms[i]));
}
