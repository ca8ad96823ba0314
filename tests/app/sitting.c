/* A sitting from the first stroke to an export, by real devices, with each way of drawing. */
#include "app/window.h"
#include "canvas/picture.h"
#include "interact/files/exporting.h"
#include "interact/rig-files.h"

static void assert_both(Rig *rig, int x, int y, double red, double green, double blue)
{
    assert_color_near(rig_pixel(rig, x, y), red, green, blue, 1, 0.06);
    assert_color_near(rig_screen_pixel(rig, x, y), red, green, blue, 1, 0.06);
}

static void paint_erase_and_undo(Rig *rig)
{
    rig_pen_line(rig, "pen", (ScuPoint){50, 100}, (ScuPoint){550, 100});
    assert_both(rig, 300, 100, 0, 0, 0);
    assert_both(rig, 300, 130, 1, 1, 1);
    rig_pen_line(rig, "eraser", (ScuPoint){300, 40}, (ScuPoint){300, 200});
    assert_both(rig, 300, 100, 1, 1, 1);
    assert_both(rig, 200, 100, 0, 0, 0);
    rig_tap_fingers(rig, 2);
    assert_both(rig, 300, 100, 0, 0, 0);
    g_assert_cmpint(rig_steps(rig), ==, 1);
}

static void select_and_move(Rig *rig)
{
    rig_click(rig, rig_find("Select"));
    rig_click(rig, rig_find("Rectangle"));
    rig_pen_line(rig, "pen", (ScuPoint){100, 60}, (ScuPoint){200, 140});
    rig_keys(rig, "ctrl+t");
    rig_pen_line(rig, "pen", (ScuPoint){130, 100}, (ScuPoint){130, 250});
    assert_color_near(rig_screen_pixel(rig, 130, 250), 0, 0, 0, 1, 0.06);
    assert_white(rig_pixel(rig, 130, 250)); /* only a preview so far */
    rig_keys(rig, "Return ctrl+d");
    assert_both(rig, 130, 250, 0, 0, 0);
    assert_both(rig, 130, 100, 1, 1, 1);
    assert_both(rig, 250, 100, 0, 0, 0);
}

static void drop_color(Rig *rig)
{
    scu_kit_set_color(scu_editor_kit(rig->editor), (ScuColor){1, 0.5, 0, 1});
    g_autofree char *script = rig_line_script(rig_place_in(rig_find("Colours"), 0.5, 0.5),
                                              rig_on_screen(rig, 400, 300), 0.15, 1);
    rig_play(rig, "pen", script);
    assert_both(rig, 30, 370, 1, 0.5, 0);
    assert_both(rig, 250, 100, 0, 0, 0);
}

static void export_png(Rig *rig)
{
    g_autofree char *path = test_path("sitting.png");
    scu_export(rig->editor,
               (ScuExportRequest){scu_json_format("[{'op': 'export', 'path': %s}]", path)});
    rig_expect_told(rig, "sitting.png");

    g_autoptr(GdkTexture) picture = gdk_texture_new_from_filename(path, NULL);
    g_assert_cmpint(gdk_texture_get_width(picture), ==, 600);
    g_autofree uint32_t *pixels = g_new(uint32_t, 600 * 400);
    gdk_texture_download(picture, (guchar *)pixels, 600 * 4);
    g_assert_cmphex(pixels[370 * 600 + 30], ==, 0xffff8000);
    g_assert_cmphex(pixels[250 * 600 + 130], ==, 0xff000000);
}

/* GTK settles on a way of drawing once in a process, so each has a process of its own. */
static void sit(const char *method)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        return;
    }
    bool with_gl = !g_str_equal(method, "CPU");
    if (with_gl) {
        g_setenv("GSK_RENDERER", "opengl", TRUE);
        g_unsetenv("GDK_DISABLE");
        /* GTK prefers GLES from 4.14. */
        const char *const flags[2][2] = {{"", "gl-gles"}, {"gl-prefer-gl", ""}};
        g_setenv("GDK_DEBUG", flags[gtk_get_minor_version() >= 14][g_str_equal(method, "GLES")],
                 TRUE);
    }
    /* Software GL would otherwise be spared the shaders. */
    g_setenv("SCUMBLE_BACKEND", with_gl ? "gpu" : "auto", TRUE);
    g_autoptr(Rig) rig = rig_window_with_painting();
    g_assert_cmpstr(
        studio_picture_method(STUDIO_PICTURE(gtk_widget_get_first_child(rig_canvas(rig)))), ==,
        method);
    paint_erase_and_undo(rig);
    select_and_move(rig);
    drop_color(rig);
    export_png(rig);
    g_assert_cmpint(scu_studio_display_stats(rig->studio).tiles_on_gpu > 0, ==, with_gl);
}

SCU_TEST(on_gl)
{
    sit("GL");
}

SCU_TEST(on_gles)
{
    sit("GLES");
}

SCU_TEST(with_no_gl)
{
    sit("CPU");
}

/* --- The program itself --- */

static bool is_near(ScuColor color, double red, double green, double blue)
{
    return fabs(color.r - red) + fabs(color.g - green) + fabs(color.b - blue) < 0.1;
}

static int steps_in_file(const char *path)
{
    g_autoptr(ScuSession) session = scu_session_new();
    bool opened = scu_job_call(session, scu_json_format("{'op': 'open', 'path': %s}", path), NULL,
                               NULL, NULL);
    return opened ? scu_painting_undo_count(scu_session_painting(session)) : -1;
}

SCU_TEST(killed_and_started_again_it_is_where_it_was)
{
    g_autofree char *image = test_path("yellow.png");
    g_autoptr(ScuSession) session = test_session(900, 600);
    test_run(session, "{'op': 'layer.fill', 'color': '#ffff00'}");
    test_run(session, "{'op': 'export', 'path': '%s'}", image);
    g_autofree char *original = NULL, *afterwards = NULL;
    gsize original_size = 0, size_afterwards = 0;
    g_assert_true(g_file_get_contents(image, &original, &original_size, NULL));

    const ScuPoint from = {500, 450}, middle = {700, 450}, to = {900, 450};
    g_autoptr(GSubprocess) first = rig_launch(image);
    RIG_WAIT_FOR(is_near(rig_screen_color(middle), 1, 1, 0));
    g_autofree char *script = rig_line_script(from, to, 0.2, 1);
    rig_play(NULL, "pen", script);
    g_autofree char *copy =
        g_build_filename(g_get_user_data_dir(), "scumble/gallery/yellow.scumble", NULL);
    RIG_WAIT_FOR(steps_in_file(copy) == 1);
    g_subprocess_force_exit(first);
    g_assert_true(g_subprocess_wait(first, NULL, NULL));
    RIG_WAIT_FOR(!is_near(rig_screen_color((ScuPoint){700, 500}), 1, 1, 0));

    GSubprocess *second = rig_launch(NULL);
    RIG_WAIT_FOR(is_near(rig_screen_color((ScuPoint){700, 500}), 1, 1, 0));
    RIG_WAIT_FOR(is_near(rig_screen_color(middle), 0, 0, 0));
    rig_xdotool(NULL, "mousemove 700 600 key ctrl+z");
    RIG_WAIT_FOR(is_near(rig_screen_color(middle), 1, 1, 0));
    g_subprocess_send_signal(second, SIGTERM);
    rig_finish(NULL, second);

    g_assert_cmpint(steps_in_file(copy), ==, 0);
    g_assert_true(g_file_get_contents(image, &afterwards, &size_afterwards, NULL));
    g_assert_cmpmem(original, original_size, afterwards, size_afterwards);
}

SCU_TEST(a_hang_up_leaves_the_painting_whole_with_its_open_tool)
{
    g_autofree char *path = test_path("Open.scumble");
    g_autoptr(ScuSession) session = test_session(900, 600);
    test_run(session, "{'op': 'layer.fill', 'color': '#ffff00'}");
    test_run(session, "{'op': 'save', 'path': '%s'}", path);
    g_clear_pointer(&session, scu_session_free);
    g_autofree char *log = g_strconcat(path, "-wal", NULL);
    const ScuPoint middle = {700, 450};
    GSubprocess *studio = rig_launch(path);
    RIG_WAIT_FOR(is_near(rig_screen_color(middle), 1, 1, 0));
    rig_xdotool(NULL, "mousemove 700 600 key ctrl+t");
    rig_xdotool(NULL, "key --repeat 35 shift+Down");
    RIG_WAIT_FOR(!is_near(rig_screen_color(middle), 1, 1, 0));
    for (int i = 0; i < 2; i++) {
        g_subprocess_send_signal(studio, SIGHUP);
        g_usleep(3000);
    }
    rig_finish(NULL, studio);
    g_assert_false(g_file_test(log, G_FILE_TEST_EXISTS));
    g_assert_cmpint(steps_in_file(path), ==, 2);
    g_assert_cmpfloat(pixel_in_file(path, 450, 100).a, <, 0.01);
}

static void resume_with_a_wet_brush(ScuStudio *studio)
{
    g_autofree char *path = test_path("Wet.scumble");
    g_autoptr(ScuSession) session = test_session(900, 600);
    test_run(session, "{'op': 'export', 'path': '%s'}", path);
    g_assert_true(
        scu_kit_choose_brush(scu_editor_kit(scu_studio_editor(studio)), "watercolor/wash", NULL));
    scu_studio_open(studio, path);
    RIG_WAIT_FOR(scu_studio_document(studio) && scu_studio_is_idle(studio));
}

SCU_TEST(a_tools_strip_may_open_before_the_window_shows)
{
    g_autoptr(Rig) rig = rig_window_after(resume_with_a_wet_brush);
    rig_settle(rig);
    g_assert_nonnull(rig_try_find("Dry Now"));
}
