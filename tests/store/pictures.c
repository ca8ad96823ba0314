/* The overview, thumbnails and the time-lapse. */
#include "keeping.h"

#include "document/painting.h"
#include "store/miniature.h"
#include "store/store.h"

#include <scumble/look.h>

static int worst_difference(GBytes *a, GBytes *b)
{
    g_assert_cmpuint(g_bytes_get_size(a), ==, g_bytes_get_size(b));
    const uint8_t *left = g_bytes_get_data(a, NULL);
    const uint8_t *right = g_bytes_get_data(b, NULL);
    int worst = 0;
    for (size_t i = 0; i < g_bytes_get_size(a); i++)
        worst = MAX(worst, ABS(left[i] - right[i]));
    return worst;
}

static GBytes *look_at(const ScuDocument *document, int max_side)
{
    return scu_document_look(document, (ScuLook){.max_side = max_side}, &(int){0}, &(int){0}, NULL,
                             NULL);
}

SCU_TEST(the_overview_is_the_picture_halved_and_needs_no_layer)
{
    static const int widths[] = {2048, 4096, 16384, 65536};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autoptr(ScuSession) session = test_session(widths[i], 96);
        test_run(session, "{'op':'background','color':'#ffe0c0'}");
        picture_put(session, picture_dense((ScuRect){widths[i] - 300, -20, 400, 200}, 1, false));
        test_run(session, "{'op':'layer.add'}");
        test_run(session, "{'op':'layer.fill','color':'#0000ff40'}");
        g_autoptr(GBytes) expected = look_at(test_document(session), SCU_MINIATURE_SIDE);
        save_as(session, "a.scumble", ",'overwrite':true");
        scu_painting_close(scu_session_painting(session));
        run_sql("a.scumble", "DELETE FROM blobs");

        g_autoptr(ScuSession) opened = open_file("a.scumble", "");
        g_autoptr(ScuDocument) overview = scu_painting_overview(scu_session_painting(opened));
        g_assert_cmpint(overview->canvas.width << overview->coarseness, ==, widths[i]);
        g_autoptr(GBytes) found = look_at(overview, SCU_MINIATURE_SIDE);
        g_assert_cmpint(worst_difference(found, expected), <=, 1);
        test_run(opened, "{'op':'layer.delete'}");
        g_assert_null(scu_painting_overview(scu_session_painting(opened)));
    }
}

static int blue_of_thumbnail(const char *name)
{
    g_autofree char *path = test_path(name);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScuFileSummary) summary = scu_file_summarize(path, 16, &error);
    g_assert_no_error(error);
    return ((const uint8_t *)g_bytes_get_data(summary->thumbnail, NULL))[SCU_B];
}

SCU_TEST(a_thumbnail_shows_drafts_and_reads_no_layer_for_a_hidden_one)
{
    for (int width = 256; width <= 4096; width *= 16) {
        g_autoptr(ScuSession) session = test_session(width, 256);
        picture_put(session, picture_dense((ScuRect){width - 64, 0, 64, 64}, 1, false));
        test_run(session, "{'op':'layer.add'}");
        test_run(session, "{'op':'layer.fill','color':'#0000ff'}");
        test_run(session, "{'op':'layer.set','draft':true}");
        save_as(session, "a.scumble", ",'overwrite':true");
        g_assert_cmpint(blue_of_thumbnail("a.scumble"), ==, 255);

        test_run(session, "{'op':'layer.set','visible':false}");
        save_as(session, "b.scumble", ",'overwrite':true");
        scu_painting_close(scu_session_painting(session));
        run_sql("b.scumble", "DELETE FROM blobs");
        g_assert_cmpint(blue_of_thumbnail("b.scumble"), ==, 0);
    }
}

SCU_TEST(a_thumbnail_reads_layers_only_where_a_draft_shows)
{
    for (int width = 1024; width <= 4096; width *= 4) {
        g_autoptr(ScuSession) session = test_session(width, 256);
        picture_put(session, picture_dense((ScuRect){width - 64, 0, 64, 64}, 1, false));
        test_run(session, "{'op':'layer.add'}");
        test_run(session, "{'op':'select.rect','rect':[0,0,256,128]}");
        test_run(session, "{'op':'layer.fill','color':'#0000ff'}");
        test_run(session, "{'op':'select.none'}");
        test_run(session, "{'op':'layer.set','draft':true}");
        g_autoptr(GBytes) expected = look_at(test_document(session), 128);
        save_as(session, "a.scumble", ",'overwrite':true");
        scu_painting_close(scu_session_painting(session));
        run_sql("a.scumble", "DELETE FROM blobs");
        g_autofree char *path = test_path("a.scumble");
        g_autoptr(ScuFileSummary) summary = scu_file_summarize(path, 128, NULL);
        g_assert_nonnull(summary);
        g_assert_cmpint(worst_difference(summary->thumbnail, expected), <=, 1);
    }
}

static void assert_same_tiles(const ScuMiniature *a, const ScuMiniature *b)
{
    ScuRect rect = scu_miniature_rect(&a->document->canvas);
    for (int y = 0; y < rect.height; y += 3) {
        for (int x = 0; x < rect.width; x += 3) {
            ScuPixel left = picture_pixel(a->tiles, x, y);
            ScuPixel right = picture_pixel(b->tiles, x, y);
            for (int channel = 0; channel < SCU_CHANNELS; channel++)
                g_assert_cmpint(ABS(left.channel[channel] - right.channel[channel]), <=, 129);
        }
    }
}

SCU_TEST(a_miniature_that_follows_changes_is_like_a_fresh_one)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(g_test_rand_int());
    g_autoptr(ScuSession) session = test_session(200, 140);
    g_auto(ScuMiniature) follower = {0};
    for (int i = 0; i < (g_test_slow() ? 10000 : 150); i++) {
        g_free(run_by_chance(session, rand, CHANCE_NO_FILES));
        scu_miniature_aim(&follower, test_document(session));
        if (i % 3 == 0)
            continue;
        g_auto(ScuMiniature) fresh = {0};
        scu_miniature_aim(&fresh, test_document(session));
        g_assert_true(scu_miniature_finish(&follower, NULL, NULL));
        g_assert_true(scu_miniature_finish(&fresh, NULL, NULL));
        assert_same_tiles(&follower, &fresh);
    }
}

static void assert_summary(ScuSession *session, int layers)
{
    g_autofree char *path = test_path("a.scumble");
    g_autoptr(ScuFileSummary) summary = scu_file_summarize(path, 256, NULL);
    g_assert_cmpint(summary->width, ==, 4096);
    g_assert_cmpint(summary->layer_count, ==, layers);
    g_assert_cmpint(summary->thumbnail_height, ==, 8);
    g_autoptr(GBytes) expected = look_at(test_document(session), 256);
    g_assert_cmpint(worst_difference(summary->thumbnail, expected), <=, 2);
}

SCU_TEST(a_fingerprint_is_read_without_the_paint)
{
    g_autoptr(ScuSession) session = test_session(128, 128);
    picture_put(session, picture_dense((ScuRect){0, 0, 128, 128}, 1, false));
    save_as(session, "a.scumble", "");
    g_clear_pointer(&session, scu_session_free);
    g_autofree char *path = test_path("a.scumble"), *missing = test_path("b.scumble");
    g_autoptr(ScuFileSummary) summary = scu_file_summarize(path, 1, NULL);
    run_sql("a.scumble", "DELETE FROM records");
    g_assert_null(scu_file_summarize(path, 1, NULL));
    g_assert_cmpuint(scu_store_read_fingerprint(path), ==, summary->fingerprint);
    g_assert_cmpuint(scu_store_read_fingerprint(missing), ==, 0);
}

SCU_TEST(a_summary_keeps_up_with_a_painting_that_is_open)
{
    g_autoptr(ScuSession) session = test_session(4096, 128);
    test_run(session, "{'op':'background','color':'#ffffff'}");
    test_run(session, "{'op':'profile.assign','profile':'display-p3'}");
    picture_put(session, picture_dense((ScuRect){0, 0, 500, 128}, 1, false));
    save_as(session, "a.scumble", "");
    g_autofree char *path = test_path("a.scumble");
    test_run(session, "{'op':'open','path':'%s','autosave':true}", path);
    assert_summary(session, 1);

    test_run(session, "{'op':'layer.add'}");
    picture_put(session, picture_dense((ScuRect){400, 0, 300, 100}, 2, false));
    flush(session);
    assert_summary(session, 2);
    WAIT_UNTIL(run_sql("a.scumble", "SELECT json_extract(data, '$.has_overview') FROM header"));
    assert_summary(session, 2);
}

/* Each frame of a video as ffmpeg sees it, shrunk to a row of that many grey values. */
static GBytes *watch(const char *name, int columns)
{
    g_autofree char *path = test_path(name);
    g_autofree char *raw = test_path("raw");
    g_autofree char *scale = g_strdup_printf("scale=%d:1:flags=area", columns);
    const char *arguments[] = {"ffmpeg", "-v", "error",    "-y",       "-i",   path, "-vf",
                               scale,    "-f", "rawvideo", "-pix_fmt", "gray", raw,  NULL};
    int status;
    g_assert_true(g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    return contents_of("raw");
}

enum { BARS = 6, HELD = 60 };

static void paint_bar(ScuSession *session, int bar)
{
    test_run(session, "{'op':'select.rect','rect':[%d,0,32,64]}", 32 * bar);
    test_run(session, "{'op':'layer.fill','color':'#000000'}");
}

/* The bars must turn black one by one, from a blank canvas. */
static void assert_making(ScuSession *session, const char *more, int frames_a_bar)
{
    g_autofree char *path = test_path("a.mp4");
    test_run(session, "{'op':'export.timelapse','path':'%s'%s}", path, more);
    g_autoptr(GBytes) video = watch("a.mp4", BARS);
    const uint8_t *greys = g_bytes_get_data(video, NULL);
    g_assert_cmpuint(g_bytes_get_size(video), ==, (BARS * frames_a_bar + HELD) * BARS);
    for (size_t i = 0; i < g_bytes_get_size(video); i++) {
        bool is_painted = i % BARS < i / BARS / frames_a_bar;
        g_assert_cmpint(ABS(greys[i] - (is_painted ? 0 : 255)), <, 24);
    }
}

SCU_TEST(the_time_lapse_starts_at_the_start_whatever_undo_has_forgotten)
{
    ScuSession *session = test_session(32 * BARS, 64);
    paint_bar(session, 0);
    save_as(session, "a.scumble", ",'autosave':true");
    paint_bar(session, 5);
    WAIT_UNTIL(run_sql("a.scumble", "SELECT count(*) FROM frames") == 3);
    test_run(session, "{'op':'undo','steps':2}");
    for (int bar = 1; bar < 4; bar++)
        paint_bar(session, bar);
    save_as(session, "a.scumble", ",'history_mb':0");
    scu_session_free(session);

    /* Some of it is now frames alone, and some will be steps alone. */
    session = open_file("a.scumble", "");
    g_assert_cmpint(undo_count(session), ==, 1);
    paint_bar(session, 4);
    paint_bar(session, 5);
    assert_making(session, "", 1);
    save_as(session, "b.scumble", "");
    assert_making(session, ",'seconds':2", 10);
    scu_session_free(session);
}

SCU_TEST(a_time_lapse_needs_no_file_and_fits_every_size_of_canvas_in)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    test_run(session, "{'op':'layer.fill','color':'#808080'}");
    test_run(session, "{'op':'canvas.extend','right':128}");
    g_autofree char *path = test_path("a.mp4");
    g_autoptr(json_object) reply = test_ask(session, "{'op':'export.timelapse','path':'%s'}", path);
    g_assert_cmpint(json_object_get_int(json_object_object_get(reply, "pictures")), ==, 3);
    g_autoptr(GBytes) video = watch("a.mp4", 3);
    const uint8_t *greys = g_bytes_get_data(video, NULL);
    static const uint8_t expected[] = {0, 255, 0, 0, 128, 0, 128, 255, 255};
    for (size_t i = 0; i < sizeof expected; i++)
        g_assert_cmpint(ABS(greys[i] - expected[i]), <, 16);
    test_refused(session, ".mp4", "{'op':'export.timelapse','path':'%s.gif'}", path);
}
