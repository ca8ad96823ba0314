#include "interact/gallery/card-actions.h"
#include "interact/rig-files.h"

#include <glib/gstdio.h>
#include <scumble/formats.h>

static Rig *rig_in_gallery(void)
{
    Rig *rig = rig_with_file();
    g_autofree char *path = rig_path(rig);
    rig_activate(rig, "gallery");
    g_assert_no_errno(g_remove(path));
    scu_loop_emit(scu_editor_loop(rig->editor), SCU_EVENT_GALLERY);
    rig_settle(rig);
    return rig;
}

static json_object *with_title(json_object *list, const char *title)
{
    for (int i = 0; i < scu_json_length(list); i++) {
        if (g_str_equal(scu_json_get_text(json_object_array_get_idx(list, i), "title"), title))
            return json_object_array_get_idx(list, i);
    }
    return NULL;
}

/* New, or NULL if there is none. The first request has the files read. */
static json_object *card_of(Rig *rig, const char *title)
{
    json_object_put(rig_request(rig, "gallery", "rows", "{'first': 0, 'count': 100}"));
    g_autoptr(json_object) rows = rig_request(rig, "gallery", "rows", "{'first': 0, 'count': 100}");
    return json_object_get(with_title(rows, title));
}

static void send_card(Rig *rig, const char *title, const char *request)
{
    g_autoptr(json_object) card = card_of(rig, title);
    g_assert_nonnull(card);
    rig_set(rig, "gallery", request, "%s", scu_json_get_text(card, "path"));
}

static void choose_from_menu(Rig *rig, const char *title, const char *item)
{
    send_card(rig, title, "choose");
    rig_press(rig, "gallery", item);
}

static void give_name(Rig *rig, const char *name)
{
    rig_set(rig, "question", "name", "%s", name);
    rig_press(rig, "question", "ok");
}

static bool is_in_gallery(const char *title)
{
    g_autofree char *path = gallery_path(title);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void assert_details(Rig *rig, const char *title, const char *details)
{
    g_autoptr(json_object) card = card_of(rig, title);
    g_assert_cmpstr(scu_json_get_text(card, "details"), ==, details);
}

static json_object *preset(Rig *rig, const char *title)
{
    return with_title(json_object_object_get(rig_panel(rig, "new-canvas"), "presets"), title);
}

static void send_preset(Rig *rig, const char *request, const char *title)
{
    rig_set(rig, "new-canvas", request, "%p",
            json_object_get(json_object_object_get(preset(rig, title), "id")));
}

static const ScuCanvas *create(Rig *rig, int width, int height)
{
    rig_press(rig, "new-canvas", "create");
    g_assert_null(rig_panel(rig, "gallery"));
    const ScuCanvas *canvas = scu_editor_canvas(rig->editor);
    g_assert_cmpint(canvas->width, ==, width);
    g_assert_cmpint(canvas->height, ==, height);
    return canvas;
}

SCU_TEST(a_new_canvas_is_as_the_form_says)
{
    g_autoptr(Rig) rig = rig_in_gallery();
    g_assert_cmpint(scu_json_get_int(rig_panel(rig, "gallery"), "count"), ==, 0);
    rig_press(rig, "gallery", "new");
    send_preset(rig, "choose-preset", "A4");
    g_assert_cmpint(scu_json_get_int(rig_panel(rig, "new-canvas"), "chosen"), ==,
                    scu_json_get_int(preset(rig, "A4"), "id"));
    rig_press(rig, "new-canvas", "swap");
    assert_shows(rig, "new-canvas", "summary", "3508 × 2480 px\n29.7 × 21 cm, 11.69 × 8.27 in");
    rig_set(rig, "new-canvas", "profile", "'display-p3'");
    g_autofree char *profile = scu_profile_describe(create(rig, 3508, 2480)->profile);
    g_assert_cmpstr(profile, ==, "Display P3");
    rig_activate(rig, "gallery");
    assert_details(rig, "Untitled", "3508 × 2480 · 1 layer");
}

SCU_TEST(paper_keeps_its_size_at_any_resolution_and_in_any_unit)
{
    g_autoptr(Rig) rig = rig_empty();
    rig_prefer(rig, "new-canvas", "[800, 600, 200]");
    rig_activate(rig, "new");
    assert_shows(rig, "new-canvas", "summary", "800 × 600 px\n10.2 × 7.6 cm, 4 × 3 in");
    send_preset(rig, "choose-preset", "A4");
    rig_set(rig, "new-canvas", "dpi", "9600");
    assert_shows(rig, "new-canvas", "summary", "A side can have");
    g_assert_true(scu_json_get_bool(rig_control(rig, "new-canvas", "create"), "disabled"));
    rig_set(rig, "new-canvas", "dpi", "600");
    rig_set(rig, "new-canvas", "unit", "'in'");
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "new-canvas", "width"), "text"), ==, "8.27");
    g_assert_cmpfloat(create(rig, 4961, 7016)->dpi, ==, 600);

    rig_activate(rig, "new");
    rig_set(rig, "new-canvas", "width", "'2,5'");
    rig_set(rig, "new-canvas", "unit", "'px'");
    create(rig, 1500, 7016);
}

SCU_TEST(presets_are_saved_and_removed)
{
    g_autoptr(Rig) rig = rig_empty();
    rig_prefer(rig, "canvas-presets", "{\"Broken\": 3, \"Vast\": {\"width\": 1e300}}");
    rig_activate(rig, "new");
    g_assert_true(!preset(rig, "Broken") && !preset(rig, "Vast"));
    send_preset(rig, "choose-preset", "Postcard");
    rig_set(rig, "new-canvas", "dpi", "100");
    rig_press(rig, "new-canvas", "transparent");
    rig_press(rig, "new-canvas", "save-preset");
    give_name(rig, "A4 <b>'card'");
    rig_close(rig);

    rig = rig_empty();
    rig_activate(rig, "new");
    g_assert_cmpstr(scu_json_get_text(preset(rig, "A4 <b>'card'"), "size"), ==, "6 × 4 in");
    send_preset(rig, "choose-preset", "A4 <b>'card'");
    send_preset(rig, "remove-preset", "A4 <b>'card'");
    send_preset(rig, "remove-preset", "A4");
    g_assert_true(!preset(rig, "A4 <b>'card'") && preset(rig, "A4"));
    g_assert_cmpfloat(create(rig, 600, 400)->background.a, ==, 0);
}

static void keep_middle(void *color, GBytes *rgba, int width, int height)
{
    g_assert_true(width == 30 && height == 20);
    const uint8_t *pixel = (const uint8_t *)g_bytes_get_data(rgba, NULL) + 4L * (10 * width + 15);
    *(ScuColor *)color =
        (ScuColor){pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0, pixel[3] / 255.0};
}

static ScuColor color_of_card(Rig *rig, const char *title)
{
    g_autoptr(json_object) card = card_of(rig, title);
    ScuColor color = {0};
    scu_studio_thumbnail(rig->studio, "gallery", json_object_object_get(card, "picture"), 100, 20,
                         NULL, keep_middle, &color);
    rig_settle(rig);
    return color;
}

SCU_TEST(dropped_files_join_it_as_copies_with_previews)
{
    g_autofree char *png = make_picture("Sea.png", "#0000ff");
    g_autofree char *psd = make_picture("Sea.psd", "#00ff00");
    g_autofree char *native = make_picture("Own.scumble", "#ff0000");
    g_autoptr(Rig) rig = rig_in_gallery();
    rig_press(rig, "gallery", "import");
    g_autoptr(json_object) request = rig_take_request(rig, "choose-file");
    scu_studio_answer(rig->studio, scu_json_get_int(request, "id"),
                      (const char *[]){png, psd, native, NULL});
    rig_settle(rig);
    g_assert_null(scu_editor_document(rig->editor));
    assert_blue(color_of_card(rig, "Sea"));
    assert_green(color_of_card(rig, "Sea 2"));

    choose_from_menu(rig, "Own", "forget");
    g_assert_null(card_of(rig, "Own"));
    g_assert_true(g_file_test(native, G_FILE_TEST_EXISTS));
    send_card(rig, "Sea", "choose");
    assert_hidden(rig, "gallery", "forget", true);

    send_card(rig, "Sea 2", "open");
    assert_green(rig_pixel(rig, 5, 5));
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    rig_activate(rig, "gallery");
    assert_red(color_of_card(rig, "Sea 2"));
    assert_green(pixel_in_file(psd, 5, 5));
}

SCU_TEST(paintings_are_duplicated_renamed_shared_and_trashed)
{
    g_autofree char *made = make_picture("Dawn.scumble", "#ff0000"), *path = gallery_path("Dawn");
    g_assert_no_errno(g_rename(made, path));
    g_autoptr(Rig) rig = rig_in_gallery();
    choose_from_menu(rig, "Dawn", "duplicate");
    choose_from_menu(rig, "Dawn 2", "rename");
    give_name(rig, "Dawn");
    rig_expect_told(rig, "already a painting");
    choose_from_menu(rig, "Dawn 2", "rename");
    give_name(rig, "../<b>Dusk");
    g_autofree char *renamed = gallery_path("_.-<b>Dusk");
    g_autoptr(ScuSession) copy = session_for_file(renamed);
    g_assert_cmpint(scu_painting_undo_count(scu_session_painting(copy)), ==, 1);
    g_assert_false(is_in_gallery("Dawn 2"));

    choose_from_menu(rig, "Dawn", "share");
    rig_press(rig, "share", "export");
    rig_choose_file(rig, made);
    rig_expect_told(rig, "Exported");
    assert_red(pixel_in_file(made, 5, 5));

    const char *const answers[][2] = {{"No trash here", "No trash here"},
                                      {"", "“Dawn” is in the trash"}};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        choose_from_menu(rig, "Dawn", "trash");
        g_autoptr(json_object) request = rig_take_request(rig, "trash");
        g_assert_cmpstr(scu_json_get_text(request, "path"), ==, path);
        if (!*answers[i][0])
            g_assert_no_errno(g_remove(path));
        scu_studio_answer(rig->studio, scu_json_get_int(request, "id"),
                          (const char *[]){answers[i][0], NULL});
        rig_expect_told(rig, answers[i][1]);
    }
    g_assert_null(card_of(rig, "Dawn"));
}

SCU_TEST(a_painting_that_another_program_has_stays_where_it_is)
{
    g_autofree char *path = gallery_path("Busy");
    g_autoptr(ScuSession) other = test_session(60, 40);
    test_run(other, "{'op': 'save', 'path': '%s', 'autosave': true}", path);
    g_autoptr(Rig) rig = rig_in_gallery();
    choose_from_menu(rig, "Busy", "trash");
    rig_expect_told(rig, "Busy");
    g_assert_cmpint(rig->requests.length, ==, 0);
    choose_from_menu(rig, "Busy", "rename");
    give_name(rig, "Free");
    rig_expect_told(rig, "Busy");
    g_assert_true(is_in_gallery("Busy"));
}

SCU_TEST(a_damaged_painting_is_marked_and_left_alone)
{
    g_autofree char *path = gallery_path("Torn"), *content = NULL;
    g_assert_true(g_file_set_contents(path, "junk", -1, NULL));
    g_autoptr(Rig) rig = rig_in_gallery();
    assert_details(rig, "Torn", "Cannot be read");
    send_card(rig, "Torn", "open");
    rig_expect_told(rig, "Torn");
    choose_from_menu(rig, "Torn", "rescue");
    assert_hidden(rig, "gallery", "duplicate", true);
    rig_expect_told(rig, "Torn");
    g_assert_false(is_in_gallery("Torn (Rescued)"));
    g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
    g_assert_cmpstr(content, ==, "junk");
}

SCU_TEST(a_rescued_painting_joins_the_gallery)
{
    g_autofree char *path = make_picture("Worn.scumble", "#ff0000");
    g_autofree char *rescued = gallery_path("Worn (Rescued)");
    g_autoptr(Rig) rig = rig_in_gallery();
    scu_rescue_painting(rig->editor, path);
    rig_settle(rig);
    assert_details(rig, "Worn (Rescued)", "60 × 40 · 1 layer");
    assert_red(pixel_in_file(rescued, 5, 5));
}
