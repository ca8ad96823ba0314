#include "app/window.h"

static Rig *rig_on_page(const char *page)
{
    Rig *rig = rig_window_with_painting();
    rig_activate(rig, "colors");
    rig_click(rig, rig_find(page));
    return rig;
}

static GtkWidget *first_of_type(Rig *rig, const char *type)
{
    return rig_find_type(rig_find_type(rig_toplevel(rig), "StudioColorPages"), type);
}

static void click_in(Rig *rig, GtkWidget *widget, double across, double down, int button)
{
    ScuPoint at = rig_place_in(widget, across, down);
    rig_xdotool(rig, "mousemove %.0f %.0f click %d", at.x, at.y, button);
}

static ScuColor color_of(Rig *rig)
{
    return scu_kit_color(scu_editor_kit(rig->editor));
}

SCU_TEST(the_square_shows_what_the_canvas_will)
{
    g_autoptr(Rig) rig = rig_on_page("Square");
    GtkWidget *square = first_of_type(rig, "StudioPicker");
    ScuPoint place = rig_place_in(square, 0.7, 0.3);
    RIG_WAIT_FOR(fabs(rig_screen_color(place).r - 0.7) < 0.015);
    rig_run(rig, "{'op': 'profile.assign', 'profile': 'display-p3'}");
    RIG_WAIT_FOR(rig_screen_color(place).r > 0.73);
    ScuColor shown = rig_screen_color(place);
    click_in(rig, square, 0.7, 0.3, 1);
    assert_color_near(color_of(rig), 0.7, 0.21, 0.21, 1, 0.015);
    rig_activate(rig, "layer-fill");
    assert_color_near(rig_screen_pixel(rig, 20, 200), shown.r, shown.g, shown.b, 1, 0.015);
}

SCU_TEST(the_ring_and_the_disc_take_their_own_clicks_and_keys)
{
    g_autoptr(Rig) rig = rig_on_page("Disc");
    GtkWidget *ring = first_of_type(rig, "StudioPicker");
    click_in(rig, gtk_widget_get_first_child(ring), 0.06, 0.5, 1);
    assert_black(color_of(rig));
    click_in(rig, ring, 0.5, 0.5, 1);
    assert_color_near(color_of(rig), 0.25, 0.5, 0.5, 1, 0.02);

    rig_keys(rig, "ctrl+Tab");
    g_assert_true(gtk_widget_grab_focus(gtk_widget_get_next_sibling(ring)));
    rig_keys(rig, "Up Up Up Up Up");
    assert_color_near(color_of(rig), 0.3, 0.6, 0.6, 1, 0.02);
}

SCU_TEST(hex_is_typed_and_a_harmony_is_tapped)
{
    g_autoptr(Rig) rig = rig_on_page("Values");
    GtkWidget *hex = first_of_type(rig, "GtkEntry");
    const char *const typed[] = {"ctrl+a F F 8 0 0 0 Return", "ctrl+a n o Return"};
    for (size_t i = 0; i < G_N_ELEMENTS(typed); i++) {
        rig_click(rig, hex);
        rig_keys(rig, typed[i]);
        assert_color_near(color_of(rig), 1, 0.502, 0, 1, 0.001);
    }
    g_assert_true(gtk_widget_has_css_class(hex, "error"));

    rig_click(rig, rig_find("Harmony"));
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(hex)), ==, "#ff8000");
    click_in(rig, first_of_type(rig, "StudioSwatchGrid"), 0.15, 0.5, 1);
    assert_color_near(color_of(rig), 0, 0.498, 1, 1, 0.002);
}

SCU_TEST(a_palettes_swatch_is_tapped_and_replaced)
{
    g_autoptr(Rig) rig = rig_on_page("Palettes");
    GtkWidget *grid = first_of_type(rig, "StudioSwatchGrid");
    click_in(rig, grid, 0.95, 0.05, 1);
    assert_white(color_of(rig));
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){1, 0.6, 0, 1});
    click_in(rig, grid, 0.15, 0.05, 3);
    rig_click(rig, rig_find("Replace with the Present Colour"));
    assert_color_near(rig_screen_color(rig_place_in(grid, 0.15, 0.05)), 1, 0.6, 0, 1, 0.01);
}

SCU_TEST(the_hex_field_reads_css_as_gtk_does)
{
    g_autoptr(Rig) rig = rig_on_page("Values");
    const char *const typed[] = {"rgb(12, 200, 99)",
                                 "rgba(50%, 0%, 100%, 0.5)",
                                 "hsl(200, 60%, 30%)",
                                 "hsl(250, 100%, 80%)",
                                 "#12345678",
                                 "#abcd",
                                 "aliceblue",
                                 "Blue",
                                 "gray",
                                 "yellowgreen"};
    for (size_t i = 0; i < G_N_ELEMENTS(typed); i++) {
        GdkRGBA expected;
        g_assert_true(gdk_rgba_parse(&expected, typed[i]));
        rig_set(rig, "colors", "hex", "%s", typed[i]);
        assert_color_near(color_of(rig), expected.red, expected.green, expected.blue, 1, 0.002);
    }
}
