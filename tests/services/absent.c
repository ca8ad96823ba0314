/* The engine with no optional service. */
#include "support/test.h"

#include <scumble/display.h>

static ScuSession *red_session(void)
{
    ScuSession *session = test_session(70, 40);
    test_run(session, "{'op': 'layer.fill', 'color': '#ff0000'}");
    return session;
}

SCU_TEST(the_engines_own_formats_work)
{
    const char *const names[] = {"a.png", "a.apng", "a.psd", "a.ora", "a.scumble"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ScuSession) session = red_session();
        g_autofree char *path = test_path(names[i]);
        test_run(session, "{'op': 'export', 'path': '%s'}", path);
        test_run(session, "{'op': 'open', 'path': '%s'}", path);
        assert_color_near(test_pixel(session, "canvas", 69, 39), 1, 0, 0, 1, 0);
    }
}

SCU_TEST(what_needs_a_service_names_it_and_writes_nothing)
{
    const char *const cases[][2] = {{"a.webp", "WebP needs libvips"},
                                    {"a.gif", "GIF needs libvips"},
                                    {"a.mp4", "needs ffmpeg"}};
    g_autoptr(ScuSession) session = red_session();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = test_path(cases[i][0]);
        test_refused(session, cases[i][1], "{'op': 'export', 'path': '%s'}", path);
        g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    }
    g_autofree char *photo = test_path("a.jpg");
    test_run(session, "{'op': 'export', 'path': '%s'}", photo);
    test_refused(session, "JPEG needs libvips", "{'op': 'open', 'path': '%s'}", photo);
}

SCU_TEST(the_cpu_stands_in_for_gl)
{
    g_autoptr(ScuSession) session = red_session();
    g_autofree char *path = test_path("a.png");
    g_autoptr(json_object) reply =
        test_ask(session, "{'op': 'export', 'path': '%s', 'backend': 'gpu'}", path);
    g_assert_nonnull(strstr(json_object_to_json_string(reply), "without GL, so the CPU"));
    test_run(session, "{'op': 'open', 'path': '%s'}", path);
    assert_color_near(test_pixel(session, "canvas", 69, 39), 1, 0, 0, 1, 0);

    g_autoptr(GError) error = NULL;
    g_assert_null(scu_gl_screen_new(&error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_UNSUPPORTED);
}

SCU_TEST(text_names_what_it_needs)
{
    g_autoptr(ScuSession) session = red_session();
    test_refused(session, "Text needs Pango", "{'op': 'text', 'text': 'A', 'x': 0, 'y': 0}");
}
