/* The mixing palette, the dirty brush and the light. */
#include "document/light.h"
#include "interact/rig.h"

enum { MIXER_PAGE = 5 };
enum { ADD, MIX, PICK };

static void ignore_wake(G_GNUC_UNUSED void *data)
{
}

static void ignore_redraw(G_GNUC_UNUSED void *data, G_GNUC_UNUSED unsigned parts)
{
}

static void ignore_panel(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *name,
                         G_GNUC_UNUSED json_object *description)
{
}

/* A rig of its own for the pad, which settles as the studio's does. */
static Rig *show_mixer(Rig *rig)
{
    rig_set(rig, "colors", "page", "%d", MIXER_PAGE);
    Rig *pad = g_memdup2(&(Rig){.settle = rig->settle, rig->close}, sizeof *pad);
    pad->studio = scu_studio_new_pad(rig->studio, "colors",
                                     &(ScuHost){pad, ignore_wake, ignore_redraw, ignore_panel});
    pad->editor = scu_studio_editor(pad->studio);
    scu_studio_resize(pad->studio, 320, 240, 1);
    rig_settle(pad);
    rig_settle(rig);
    return pad;
}

static void take_color(Rig *rig, double r, double g, double b)
{
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){r, g, b, 1});
}

static ScuColor color_in_hand(Rig *rig)
{
    return scu_kit_color(scu_editor_kit(rig->editor));
}

SCU_TEST(blue_and_yellow_are_mixed_to_green_on_the_palette)
{
    g_autoptr(Rig) rig = rig_new();
    rig_activate(rig, "colors");
    Rig *pad = show_mixer(rig);
    take_color(rig, 0, 0, 1);
    RIG_DRAG(pad, {360, 330}, {360, 470});
    take_color(rig, 1, 1, 0);
    RIG_DRAG(pad, {450, 330}, {450, 470});

    rig_set(rig, "colors", "mixer-use", "%d", MIX);
    RIG_DRAG(pad, {340, 400}, {470, 400}, {340, 400}, {470, 400}, {400, 400});
    ScuColor mixture = color_in_hand(rig);
    g_assert_cmpfloat(mixture.g, >, fmax(mixture.r, mixture.b) + 0.1);
    g_assert_cmpint(rig_steps(rig), ==, 0);

    /* The paint is still there when the page comes back. */
    rig_close(pad);
    pad = show_mixer(rig);
    rig_set(rig, "colors", "mixer-use", "%d", PICK);
    RIG_DRAG(pad, {360, 325}, {360, 326});
    assert_color_near(color_in_hand(rig), 0, 0, 1, 1, 0.05);

    rig_set(rig, "colors", "take", "{'list': 'tubes', 'index': 3}");
    RIG_DRAG(pad, {600, 330}, {600, 470});
    g_assert_cmpfloat(rig_pixel(pad, 600, 400).g, <, 0.5);

    rig_settle(rig);
    rig_press(rig, "colors", "mixer-wipe");
    rig_settle(pad);
    g_assert_cmpfloat(rig_pixel(pad, 360, 325).r, >, 0.9);
    rig_settle(rig);
    rig_press(rig, "colors", "mixer-undo");
    rig_settle(pad);
    g_assert_cmpfloat(rig_pixel(pad, 360, 325).r, <, 0.5);
    rig_close(pad);
}

SCU_TEST(the_palette_of_each_profile_outlasts_the_studio)
{
    for (int launch = 0; launch < 2; launch++) {
        g_autoptr(Rig) rig = rig_new();
        rig_activate(rig, "colors");
        Rig *pad = show_mixer(rig);
        if (launch == 0) {
            take_color(rig, 0, 0, 1);
            RIG_DRAG(pad, {360, 330}, {360, 470});
        }
        g_assert_cmpfloat(rig_pixel(pad, 360, 400).r, <, 0.5);

        rig_run(rig, "{'op': 'profile.convert', 'profile': 'display-p3'}");
        rig_settle(pad);
        g_assert_cmpfloat(rig_pixel(pad, 360, 400).r, >, 0.9);
        g_assert_true(g_bytes_equal(scu_editor_canvas(pad->editor)->profile,
                                    scu_editor_canvas(rig->editor)->profile));
        rig_close(pad);
    }
}

static Rig *rig_with_oil(void)
{
    Rig *rig = rig_new();
    g_assert_true(scu_kit_choose_brush(scu_editor_kit(rig->editor), "paint/oil-flat", NULL));
    scu_kit_set_radius(scu_editor_kit(rig->editor), 20);
    return rig;
}

/* The red in a stroke of yellow, which any blue takes away. */
static double paint_yellow(Rig *rig, int y)
{
    take_color(rig, 1, 1, 0);
    RIG_DRAG(rig, {100, y}, {200, y});
    g_autoptr(json_object) reply =
        rig_ask(rig, "{'op': 'eyedropper', 'x': 130, 'y': %d, 'radius': 14}", y);
    ScuColor color;
    g_assert_true(scu_json_read_color(json_object_object_get(reply, "color"), &color));
    return color.r;
}

SCU_TEST(a_brush_stays_dirty_until_it_is_cleaned)
{
    g_autoptr(Rig) rig = rig_with_oil();
    take_color(rig, 0, 0, 1);
    RIG_DRAG(rig, {100, 50}, {200, 50});
    g_assert_cmpfloat(paint_yellow(rig, 150), >, 0.97);
    rig_activate(rig, "undo");

    rig_activate(rig, "dirty-brush");
    g_assert_cmpfloat(paint_yellow(rig, 150), <, 0.85);
    rig_activate(rig, "clean-brush");
    g_assert_cmpfloat(paint_yellow(rig, 250), >, 0.97);
}

SCU_TEST(dragging_the_lamp_moves_the_light_in_one_step)
{
    g_autoptr(Rig) rig = rig_with_oil();
    paint_yellow(rig, 150);
    rig_activate(rig, "light");
    RIG_DRAG(rig, {320, 180}, {300, 320});
    rig_set(rig, "tool", "depth", "2");
    double previewed = 0, committed = 0;
    for (int y = 135; y < 165; y++)
        previewed += fabs(rig_shown(rig, 130, y).r - rig_pixel(rig, 130, y).r);
    rig_press(rig, "tool", "done");
    for (int y = 135; y < 165; y++)
        committed += fabs(rig_shown(rig, 130, y).r - rig_pixel(rig, 130, y).r);
    g_assert_cmpfloat(previewed, >, 0.5);
    g_assert_cmpfloat(committed, <, 0.1);

    const ScuLight *light = scu_document_light(scu_editor_document(rig->editor));
    g_assert_cmpfloat(light->angle, ==, 270);
    g_assert_cmpfloat(light->altitude, ==, 30);
    g_assert_cmpfloat(light->depth, ==, 2);
    g_assert_cmpint(rig_steps(rig), ==, 2);
}
