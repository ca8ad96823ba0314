/* Showing paint that is not in memory. */
#include "base/error.h"
#include "command/command.h"
#include "display/watching.h"
#include "tile/backing.h"

static ScuSession *reopened(int width, int height)
{
    g_autofree char *path = test_path("painting.scumble");
    g_autoptr(ScuSession) first = scu_session_new();
    scu_session_set_painting(first, scu_painting_new(picture_document(width, height, 2, true)));
    test_run(first, "{'op': 'save', 'path': '%s'}", path);
    ScuSession *second = scu_session_new();
    test_run(second, "{'op': 'open', 'path': '%s'}", path);
    return second;
}

SCU_TEST(the_first_picture_comes_from_the_stored_overview)
{
    g_autoptr(ScuSession) session = reopened(4200, 128);
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuPainting) never_saved = scu_painting_new(picture_document(4200, 128, 2, true));
    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    ScuScreenStyle style = scu_screen_default_style();
    /* From afar, with a change, and close up. */
    const uint64_t composed[] = {0, 1, 1 + 2 * 18};
    for (int step = 0; step < 3; step++) {
        if (step == 1) {
            put_tile(painting, (ScuTilePos){60, 1}, picture_noise_tile(1));
            put_tile(never_saved, (ScuTilePos){60, 1}, picture_noise_tile(1));
        }
        ScuView view = corner_view(1050, 32, step < 2 ? 0.25 : 1);
        g_autoptr(ScuFrame) frame = settled_frame(display, painting, &view);
        g_assert_cmpuint(scu_display_stats(display).tiles_composed, ==, composed[step]);
        g_autofree uint32_t *window = draw_frame(frame, &view, &style);
        g_autofree uint32_t *expected = draw_afresh(never_saved, &view);
        g_assert_cmpint(window_difference(window, expected, &view), <=, 2);
    }
}

SCU_TEST(paint_near_the_view_is_fetched_ahead)
{
    g_autoptr(ScuSession) session = reopened(2560, 64);
    const ScuTileMap *paint = scu_layer_child(test_document(session)->root, 0)->pixels;
    ScuTile *near = scu_tile_map_get(paint, (ScuTilePos){12, 0});
    g_assert_false(scu_tile_is_resident(near));

    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    ScuView view = corner_view(64, 64, 1);
    scu_frame_unref(settled_frame(display, scu_session_painting(session), &view));
    for (int wait = 0; wait < 3000 && !scu_tile_is_resident(near); wait++)
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    g_assert_true(scu_tile_is_resident(near));
    g_assert_false(scu_tile_is_resident(scu_tile_map_get(paint, (ScuTilePos){30, 0})));
}

static GBytes *fail_to_read(G_GNUC_UNUSED const ScuBacking *backing, GError **error)
{
    (void)scu_fail(error, SCU_ERROR_IO, "The disk has gone");
    return NULL;
}

static void free_backing(ScuBacking *backing)
{
    g_free(backing);
}

static ScuTile *unreadable_tile(void)
{
    static const ScuBackingKind kind = {fail_to_read, free_backing};
    ScuBacking *backing = g_new(ScuBacking, 1);
    scu_backing_init(backing, &kind);
    return scu_tile_new_backed(backing, false);
}

SCU_TEST(unreadable_paint_is_reported_once_and_the_rest_is_shown)
{
    for (ScuBackend backend = SCU_BACKEND_CPU; backend <= SCU_BACKEND_GPU; backend++) {
        g_autoptr(ScuPainting) painting = scu_painting_new(picture_document(128, 64, 2, false));
        put_tile(painting, (ScuTilePos){1, 0}, NULL);
        ScuView view = corner_view(128, 64, 1);
        g_autofree uint32_t *expected = draw_afresh(painting, &view);

        put_tile(painting, (ScuTilePos){1, 0}, unreadable_tile());
        g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){backend});
        g_autoptr(GError) error = NULL;
        g_assert_null(scu_display_update(display, painting, &view, &error));
        g_assert_error(error, SCU_ERROR, SCU_ERROR_IO);
        put_tile(painting, (ScuTilePos){1, 0}, unreadable_tile());
        g_autoptr(ScuFrame) frame = settled_frame(display, painting, &view);
        ScuScreenStyle style = scu_screen_default_style();
        g_autofree uint32_t *window = draw_frame(frame, &view, &style);
        g_assert_cmpint(window_difference(window, expected, &view), <=, 1);
    }
}

SCU_TEST(render_fails_for_as_long_as_paint_is_unreadable)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    test_run(session, "{'op': 'render'}");
    put_tile(scu_session_painting(session), (ScuTilePos){0, 0}, unreadable_tile());
    for (int again = 0; again < 2; again++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(scu_session_call_text(session, "{\"op\": \"render\"}", NULL, &error));
        g_assert_error(error, SCU_ERROR, SCU_ERROR_IO);
    }
    test_run(session, "{'op': 'undo'}");
    test_run(session, "{'op': 'render', 'full': true}");
}
