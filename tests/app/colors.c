/* The colour panel, palettes and the colour drop. */
#include "app/dialogs.h"
#include "color/palettes.h"
#include "support/test.h"

static Rig *rig_on_page(const char *page)
{
    Rig *rig = rig_new();
    rig_activate(rig, "colors");
    rig_click(rig, rig_find(page));
    return rig;
}

static void click_in(Rig *rig, GtkWidget *widget, double across, double down)
{
    ScuPoint at = rig_place_in(widget, across, down);
    rig_xdotool(rig, "mousemove %.0f %.0f click 1", at.x, at.y);
}

static GtkWidget *first_of_type(Rig *rig, const char *type)
{
    return rig_find_type(rig_find_type(rig->window, "StudioColorPanel"), type);
}

/* Whatever the profile, a place in a picker gives the colour that it shows. */
SCU_TEST(pickers_show_what_the_canvas_will)
{
    g_autoptr(Rig) rig = rig_on_page("Square");
    GtkWidget *square = first_of_type(rig, "StudioColorField");
    ScuColor before = rig_screen_color(rig_place_in(square, 0.7, 0.3));
    assert_color_near(before, 0.7, 0.21, 0.21, 1, 0.015);

    rig_run(rig, "{'op': 'profile.assign', 'profile': 'display-p3'}");
    rig_settle(rig);
    ScuColor shown = rig_screen_color(rig_place_in(square, 0.7, 0.3));
    g_assert_cmpfloat(shown.r, >, before.r + 0.03);
    click_in(rig, square, 0.7, 0.3);
    assert_color_near(studio_kit_color(rig->kit), 0.7, 0.21, 0.21, 1, 0.015);
    rig_run(rig, "{'op': 'layer.fill', 'color': %p}",
            studio_json_color(studio_kit_color(rig->kit)));
    rig_settle(rig);
    assert_color_near(rig_shown(rig, 20, 200), shown.r, shown.g, shown.b, 1, 0.015);
}

SCU_TEST(colours_are_converted_for_the_screen_that_is_named)
{
    g_autoptr(Rig) rig = rig_on_page("Square");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    g_object_set(rig->settings, "screen-profile", "display-p3", NULL);
    rig_settle(rig);
    /* sRGB's red in Display P3, as CSS Color 4 has it. */
    assert_color_near(rig_shown(rig, 20, 200), 0.9175, 0.2003, 0.1386, 1, 0.01);
    GtkWidget *square = first_of_type(rig, "StudioColorField");
    g_assert_cmpfloat(rig_screen_color(rig_place_in(square, 0.7, 0.3)).r, <, 0.67);
    assert_color_near(rig_pixel(rig, 20, 200), 1, 0, 0, 1, 0);

    g_object_set(rig->settings, "screen-profile", "/absent.icc", NULL);
    rig_settle(rig);
    g_autofree char *problem = rig_take_problem(rig);
    g_assert_nonnull(strstr(problem, "absent.icc"));
    assert_color_near(rig_shown(rig, 20, 200), 1, 0, 0, 1, 0.01);
}

SCU_TEST(the_disc_keeps_its_hue_through_black_and_takes_keys)
{
    g_autoptr(Rig) rig = rig_on_page("Disc");
    GtkWidget *ring = first_of_type(rig, "StudioColorField");
    click_in(rig, ring, 0.06, 0.5);
    assert_black(studio_kit_color(rig->kit));
    click_in(rig, ring, 0.5, 0.5);
    assert_color_near(studio_kit_color(rig->kit), 0.25, 0.5, 0.5, 1, 0.02);
    g_assert_true(gtk_widget_grab_focus(gtk_widget_get_next_sibling(ring)));
    rig_keys(rig, "Up Up Up Up Up");
    assert_color_near(studio_kit_color(rig->kit), 0.3, 0.6, 0.6, 1, 0.02);
}

SCU_TEST(hex_is_typed_and_harmonies_follow)
{
    g_autoptr(Rig) rig = rig_on_page("Values");
    GtkWidget *hex = first_of_type(rig, "GtkEntry");
    const char *const typed[] = {" FF8000 ", "nonsense"};
    for (size_t i = 0; i < G_N_ELEMENTS(typed); i++) {
        gtk_editable_set_text(GTK_EDITABLE(hex), typed[i]);
        g_signal_emit_by_name(hex, "activate");
        assert_color_near(studio_kit_color(rig->kit), 1, 0.502, 0, 1, 0.001);
    }
    g_assert_true(gtk_widget_has_css_class(hex, "error"));

    rig_click(rig, rig_find("Harmony"));
    click_in(rig, first_of_type(rig, "StudioSwatchGrid"), 0.15, 0.5);
    assert_color_near(studio_kit_color(rig->kit), 0, 0.498, 1, 1, 0.002);
}

SCU_TEST(a_palette_is_dropped_used_added_to_and_renamed)
{
    g_autoptr(Rig) rig = rig_on_page("Palettes");
    g_autofree char *path = test_path("SEA.GPL");
    g_assert_true(
        g_file_set_contents(path, "GIMP Palette\nName: Sea/Sky\n0 51 102 Deep\n", -1, NULL));
    drop_files(rig, rig->canvas, (const char *[]){path, NULL});
    expect_told(rig, "Sea/Sky");
    GtkWidget *grid = first_of_type(rig, "StudioSwatchGrid");
    click_in(rig, grid, 0.05, 0.05);
    assert_color_near(studio_kit_color(rig->kit), 0, 0.2, 0.4, 1, 0.001);

    studio_kit_set_color(rig->kit, (ScuColor){1, 0.6, 0, 1});
    press(rig, "Add the Present Colour");
    assert_color_near(rig_screen_color(rig_place_in(grid, 0.15, 0.05)), 1, 0.6, 0, 1, 0.01);
    g_assert_true(gtk_widget_activate_action(grid, "palette.rename", NULL));
    give_name(rig, "Coast");
    g_auto(GStrv) titles = studio_list_palettes();
    g_assert_cmpstrv(titles, ((const char *[]){"Coast", "Studio", NULL}));
    g_autoptr(ScuPalette) palette = studio_load_palette(rig);
    g_assert_cmpuint(palette->swatches->len, ==, 2);
    g_assert_cmpstr(g_array_index(palette->swatches, ScuSwatch, 0).name, ==, "Deep");
}

SCU_TEST(the_swatch_dragged_onto_the_canvas_fills_and_is_remembered)
{
    g_autoptr(Rig) rig = rig_new();
    rig_run(rig, "{'op': 'select.rect', 'rect': [290, 0, 20, 400]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#000000'}");
    rig_run(rig, "{'op': 'select.none'}");
    studio_kit_set_color(rig->kit, (ScuColor){0, 0.6, 0, 1});
    ScuPoint swatch = rig_place_in(rig_find_type(rig->window, "StudioSwatch"), 0.5, 0.5);
    const ScuPoint ends[] = {rig_on_screen(rig, 640, 200), rig_on_screen(rig, 450, 200)};
    for (int i = 0; i < 2; i++) {
        g_autofree char *script = rig_line_script(swatch, ends[i], 0.15, 1);
        rig_play(rig, "pen", script);
        g_assert_cmpint(rig_steps(rig), ==, 3 + i);
    }
    assert_color_near(rig_pixel(rig, 590, 390), 0, 0.6, 0, 1, 0.001);
    assert_white(rig_pixel(rig, 100, 200));
    ScuColor recent[STUDIO_RECENT_COLORS];
    g_assert_cmpint(studio_kit_recent_colors(rig->kit, recent), ==, 1);
    assert_color_near(recent[0], 0, 0.6, 0, 1, 0.001);
}
