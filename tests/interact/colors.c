#include "interact/color/palettes.h"
#include "interact/rig.h"

#include <glib/gstdio.h>

enum { DISC, SQUARE, HARMONY, VALUES, PALETTES };

static Rig *rig_on_page(int page)
{
    Rig *rig = rig_new();
    rig_activate(rig, "colors");
    rig_set(rig, "colors", "page", "%d", page);
    return rig;
}

static ScuColor color_of(Rig *rig)
{
    return scu_kit_color(scu_editor_kit(rig->editor));
}

static void set_color(Rig *rig, double r, double g, double b)
{
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){r, g, b, 1});
    rig_settle(rig);
}

/* By a JSON pointer; NULL if there is none. */
static json_object *described(Rig *rig, const char *path)
{
    json_object *value = NULL;
    json_pointer_get(rig_panel(rig, "colors"), path, &value);
    return value;
}

static void pick(Rig *rig, const char *picker, double x, double y)
{
    rig_set(rig, "colors", "pick", "{'picker': %s, 'x': %f, 'y': %f}", picker, x, y);
}

static ScuColor shown_in(Rig *rig, const char *picker, double x, double y)
{
    g_autofree char *path = g_strdup_printf("/pickers/%s/picture", picker);
    return rig_thumbnail(rig, "colors", described(rig, path), 200, (ScuPoint){x, y});
}

static void take(Rig *rig, const char *list, int index)
{
    rig_set(rig, "colors", "take", "{'list': %s, 'index': %d}", list, index);
}

SCU_TEST(pickers_show_what_the_canvas_will)
{
    g_autoptr(Rig) rig = rig_on_page(SQUARE);
    ScuColor before = shown_in(rig, "square", 0.7, 0.3);
    assert_color_near(before, 0.7, 0.21, 0.21, 1, 0.015);
    g_autoptr(json_object) picture = json_object_get(described(rig, "/pickers/square/picture"));

    rig_run(rig, "{'op': 'profile.assign', 'profile': 'display-p3'}");
    g_assert_false(json_object_equal(picture, described(rig, "/pickers/square/picture")));
    ScuColor shown = shown_in(rig, "square", 0.7, 0.3);
    g_assert_cmpfloat(shown.r, >, before.r + 0.03);
    pick(rig, "square", 0.7, 0.3);
    assert_color_near(color_of(rig), 0.7, 0.21, 0.21, 1, 0.015);
    rig_activate(rig, "layer-fill");
    assert_color_near(rig_shown(rig, 20, 200), shown.r, shown.g, shown.b, 1, 0.015);
}

SCU_TEST(colours_are_converted_for_the_screen_that_is_named)
{
    g_autoptr(Rig) rig = rig_on_page(SQUARE);
    set_color(rig, 1, 0, 0);
    rig_activate(rig, "layer-fill");
    rig_prefer(rig, "screen-profile", "'display-p3'");
    /* sRGB's red in Display P3, as CSS Color 4 has it. */
    assert_color_near(rig_shown(rig, 20, 200), 0.9175, 0.2003, 0.1386, 1, 0.01);
    ScuColor recent;
    g_assert_true(scu_json_read_color(described(rig, "/swatches/recent/0/color"), &recent));
    assert_color_near(recent, 0.9175, 0.2003, 0.1386, 1, 0.01);
    g_assert_cmpfloat(shown_in(rig, "square", 0.7, 0.3).r, <, 0.67);
    assert_color_near(rig_pixel(rig, 20, 200), 1, 0, 0, 1, 0);

    rig_prefer(rig, "screen-profile", "'/absent.icc'");
    g_autofree char *problem = rig_take_problem(rig);
    g_assert_nonnull(strstr(problem, "absent.icc"));
    assert_color_near(rig_shown(rig, 20, 200), 1, 0, 0, 1, 0.01);
}

SCU_TEST(the_disc_keeps_its_hue_through_black_and_takes_keys)
{
    g_autoptr(Rig) rig = rig_on_page(DISC);
    pick(rig, "ring", 0.06, 0.5);
    assert_black(color_of(rig));
    pick(rig, "disc", 0.5, 0.5);
    assert_color_near(color_of(rig), 0.25, 0.5, 0.5, 1, 0.001);
    rig_set(rig, "colors", "nudge", "{'picker': 'disc', 'y': -5}");
    assert_color_near(color_of(rig), 0.3, 0.6, 0.6, 1, 0.001);
    pick(rig, "disc", -1, -1);
    assert_color_near(color_of(rig), 1, 1, 1, 1, 0);
}

SCU_TEST(every_picker_gives_the_colour_that_it_shows_and_marks_the_place)
{
    g_autoptr(Rig) rig = rig_on_page(DISC);
    static const char *const pickers[] = {"ring", "disc", "square", "hue", "wheel", "brightness"};
    static const ScuPoint places[] = {{0.5, 0.06}, {0.3, 0.4},  {0.8, 0.1},
                                      {0.6, 0.5},  {0.2, 0.65}, {0.7, 0.5}};
    for (int i = 0; i < 6; i++) {
        rig_set(rig, "colors", "page", "%d", i / 2);
        set_color(rig, 1, 0.5, 0);
        ScuColor shown = shown_in(rig, pickers[i], places[i].x, places[i].y);
        pick(rig, pickers[i], places[i].x, places[i].y);
        assert_color_near(color_of(rig), shown.r, shown.g, shown.b, 1, 0.025);
        g_autofree char *path = g_strdup_printf("/pickers/%s/markers", pickers[i]);
        json_object *markers = described(rig, path);
        json_object *own = json_object_array_get_idx(markers, scu_json_length(markers) - 1);
        g_assert_cmpfloat_with_epsilon(scu_json_get_number(own, "x"), places[i].x, 0.01);
        g_assert_cmpfloat_with_epsilon(scu_json_get_number(own, "y"), places[i].y, 0.01);
    }
}

SCU_TEST(what_is_nearly_css_is_no_colour)
{
    g_autoptr(Rig) rig = rig_on_page(VALUES);
    const char *const typed[] = {"rgb(1, 2)",      "rgb(1, 2, 3", "rgb(1 2 3) x", "rgb(1 2 3 4 5)",
                                 "rgb(nan, 0, 0)", "re",          "#red",         "rgb("};
    for (size_t i = 0; i < G_N_ELEMENTS(typed); i++) {
        rig_set(rig, "colors", "hex", "%s", typed[i]);
        g_assert_true(json_object_get_boolean(described(rig, "/hexIsWrong")));
    }
    rig_set(rig, "colors", "hex", "%s", "RGB(255 51 300 / 50%)");
    assert_color_near(color_of(rig), 1, 0.2, 1, 1, 1e-6);
}

SCU_TEST(hex_is_typed_and_the_numbers_and_harmonies_follow)
{
    g_autoptr(Rig) rig = rig_on_page(VALUES);
    const char *const typed[] = {"#f80", " FF8000 ", "nonsense", "", "#ff800"};
    for (size_t i = 0; i < G_N_ELEMENTS(typed); i++) {
        rig_set(rig, "colors", "hex", "%s", typed[i]);
        assert_color_near(color_of(rig), 1, i == 0 ? 0.533 : 0.502, 0, 1, 0.001);
        g_assert_cmpint(json_object_get_boolean(described(rig, "/hexIsWrong")), ==, i >= 2);
    }
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "colors", "hue"), "text"), ==, "30°");

    rig_set(rig, "colors", "page", "%d", HARMONY);
    take(rig, "companions", 0);
    assert_color_near(color_of(rig), 0, 0.498, 1, 1, 0.002);
    rig_set(rig, "colors", "harmony", "3");
    take(rig, "companions", 1);
    assert_color_near(color_of(rig), 0.498, 1, 0, 1, 0.002);
}

SCU_TEST(the_other_numbers_follow_a_slider_that_is_held)
{
    g_autoptr(Rig) rig = rig_on_page(VALUES);
    set_color(rig, 1, 0, 0);
    rig_set(rig, "colors", "hue", "{'position': 0.5, 'held': true}");
    g_assert_cmpstr(scu_json_get_text(rig_control(rig, "colors", "blue"), "text"), ==, "255");
    rig_set(rig, "colors", "brightness", "0");
    rig_set(rig, "colors", "brightness", "1");
    rig_set(rig, "colors", "red", "'51'");
    assert_color_near(color_of(rig), 0.2, 1, 1, 1, 0.001);
}

static void give_name(Rig *rig, const char *item, const char *name)
{
    rig_press(rig, "colors", item);
    rig_set(rig, "question", "name", "%s", name);
    rig_press(rig, "question", "ok");
}

#define assert_palettes(...)                                                                       \
    do {                                                                                           \
        g_auto(GStrv) titles = scu_palettes_list();                                                \
        g_assert_cmpstrv(titles, ((const char *[]){__VA_ARGS__, NULL}));                           \
    } while (0)

SCU_TEST(a_palette_is_dropped_used_added_to_and_renamed)
{
    g_autoptr(Rig) rig = rig_on_page(PALETTES);
    g_autofree char *path = test_path("SEA.GPL");
    g_assert_true(
        g_file_set_contents(path, "GIMP Palette\nName: Sea/Sky\n0 51 102 Deep\n", -1, NULL));
    scu_studio_drop(rig->studio, path);
    g_autofree char *told = rig_take_problem(rig);
    g_assert_nonnull(strstr(told, "Sea/Sky"));
    take(rig, "palette", 0);
    assert_color_near(color_of(rig), 0, 0.2, 0.4, 1, 0.001);

    set_color(rig, 1, 0.6, 0);
    rig_press(rig, "colors", "swatch-add");
    give_name(rig, "palette-rename", "Coast");
    assert_palettes("Coast", "Studio");
    g_assert_cmpstr(json_object_get_string(described(rig, "/swatches/palette/0/title")), ==,
                    "Deep\n#003366");
    g_assert_cmpstr(json_object_get_string(described(rig, "/swatches/palette/1/title")), ==,
                    "#ff9900");

    give_name(rig, "palette-rename", "Studio");
    g_autofree char *refusal = rig_take_problem(rig);
    g_assert_nonnull(strstr(refusal, "already"));
    rig_set(rig, "colors", "palette", "'Studio'");
    g_assert_cmpint(scu_json_length(described(rig, "/swatches/palette")), ==, 60);
}

SCU_TEST(swatches_are_replaced_and_removed_and_a_palette_is_exported_and_trashed)
{
    g_autoptr(Rig) rig = rig_on_page(PALETTES);
    give_name(rig, "palette-new", "Studio");
    assert_palettes("Studio", "Studio 2");
    rig_press(rig, "colors", "swatch-add");
    set_color(rig, 0, 1, 0);
    rig_set(rig, "colors", "point-at", "1");
    rig_press(rig, "colors", "swatch-replace");
    rig_set(rig, "colors", "point-at", "0");
    rig_press(rig, "colors", "swatch-remove");

    g_autofree char *chosen = test_path("green"), *path = test_path("green.gpl");
    rig_press(rig, "colors", "palette-export");
    rig_choose_file(rig, chosen);
    g_autoptr(ScuPalette) exported = scu_palette_read(path, NULL);
    g_assert_cmpuint(exported->swatches->len, ==, 1);
    assert_color_near(g_array_index(exported->swatches, ScuSwatch, 0).color, 0, 1, 0, 1, 0);

    rig_press(rig, "colors", "palette-trash");
    g_autoptr(json_object) request = rig_take_request(rig, "trash");
    g_assert_cmpint(g_remove(scu_json_get_text(request, "path")), ==, 0);
    scu_studio_answer(rig->studio, scu_json_get_int(request, "id"), (const char *[]){"", NULL});
    rig_settle(rig);
    g_assert_cmpint(scu_json_length(described(rig, "/swatches/palette")), ==, 60);

    rig_press(rig, "colors", "palette-import");
    rig_choose_file(rig, path);
    g_free(rig_take_problem(rig));
    assert_palettes("Studio", "Studio 2");
}

SCU_TEST(a_palette_that_has_gone_gives_way_and_a_damaged_one_is_left_alone)
{
    g_autoptr(Rig) rig = rig_new();
    rig_prefer(rig, "palette", "'Gone'");
    rig_prefer(rig, "color-page", "4");
    rig_activate(rig, "colors");
    g_assert_cmpint(scu_json_length(described(rig, "/swatches/palette")), ==, 60);

    rig_press(rig, "colors", "swatch-add");
    rig_activate(rig, "colors");
    g_autofree char *path =
        g_build_filename(g_get_user_data_dir(), "scumble", "palettes", "Studio.gpl", NULL);
    g_assert_true(g_file_set_contents(path, "junk", -1, NULL));
    rig_activate(rig, "colors");
    g_autofree char *problem = rig_take_problem(rig);
    g_assert_nonnull(strstr(problem, "Studio.gpl"));
    g_assert_true(scu_json_get_bool(rig_control(rig, "colors", "swatch-add"), "disabled"));
}
