/* The time-lapse's budget and its switch. */
#include "keeping.h"

#include "document/painting.h"
#include "store/frame.h"
#include "store/reading.h"

enum { SIDE = 256, COLUMNS = SIDE / SCU_TILE_SIDE, TILES = COLUMNS * COLUMNS };

/* Step n paints the tiles in turn: a grey that tells n, under noise that no JPEG can shrink. */
static int grey_of(int step)
{
    return 40 + step * 7 % 176;
}

static void paint_step(ScuSession *session, int step)
{
    ScuDraft *draft = scu_draft_new();
    ScuPixels *pixels = scu_draft_write(draft);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        int level = grey_of(step) + g_test_rand_int_range(-39, 40);
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            pixels->plane[channel][i] =
                channel == SCU_A ? SCU_FIX15_ONE : level * SCU_FIX15_ONE / 255;
    }
    ScuTileMap *map = scu_tile_map_ref(scu_layer_child(test_document(session)->root, 0)->pixels);
    scu_tile_map_set(&map, (ScuTilePos){step % COLUMNS, step % TILES / COLUMNS},
                     scu_draft_freeze(draft));
    picture_put(session, map);
}

static double mean_of_tile(const ScuScreen *screen, int tile)
{
    double sum = 0;
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        size_t x = tile % COLUMNS * SCU_TILE_SIDE + i % SCU_TILE_SIDE;
        size_t y = tile / COLUMNS * SCU_TILE_SIDE + i / SCU_TILE_SIDE;
        sum += screen->pixels[y * screen->stride + x * SCU_CHANNELS + SCU_G];
    }
    return sum / SCU_TILE_AREA;
}

/* Each frame must show its state. Gives their states. */
static GArray *watch_frames(const char *name)
{
    assert_whole(name);
    g_autofree char *path = test_path(name);
    g_autoptr(ScuFile) file = scu_file_open(path, NULL);
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    g_auto(ScuScreen) screen = {0};
    GArray *states = g_array_new(false, false, sizeof(int));
    for (int state = 0;; state++) {
        g_autoptr(GBytes) frame = NULL;
        g_assert_true(scu_frame_read_next(loan.rows, &state, INT_MAX, &frame, NULL));
        if (!frame)
            return states;
        g_assert_true(
            scu_frame_show(g_bytes_get_data(frame, NULL), g_bytes_get_size(frame), &screen, NULL));
        for (int step = MAX(state - TILES, 0); step < state; step++)
            g_assert_cmpfloat(fabs(mean_of_tile(&screen, step % TILES) - grey_of(step)), <, 2.5);
        g_array_append_val(states, state);
    }
}

static int64_t header_number(const char *member)
{
    g_autofree char *path = test_path("a.scumble");
    g_autoptr(ScuFile) file = scu_file_open(path, NULL);
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    g_autoptr(GBytes) row = scu_rows_get(loan.rows, SCU_TABLE_HEADER, 1, NULL);
    g_autoptr(json_object) header =
        scu_json_parse(g_bytes_get_data(row, NULL), (gssize)g_bytes_get_size(row), NULL);
    return json_object_get_int64(json_object_object_get(header, member));
}

static void film_and_close(ScuSession *taken, int last_state)
{
    g_autoptr(ScuSession) session = taken;
    flush(session);
    WAIT_UNTIL(header_number("filmed") == last_state + 1 && header_number("frames_thinned") < 0 &&
               header_number("frames_bytes") >= 0 &&
               header_number("frames_bytes") <= header_number("timelapse_mb") << 20);
}

SCU_TEST(frames_over_the_budget_are_thinned_evenly_and_stay_true)
{
    enum { STEPS = 640, UNDONE = 100 };
    ScuSession *session = test_session(SIDE, SIDE);
    test_run(session, "{'op':'timelapse.set','budget_mb':1}");
    for (int step = 0; step < STEPS; step++)
        paint_step(session, step);
    save_as(session, "a.scumble", ",'autosave':true");
    film_and_close(session, STEPS);

    /* Going back lands within a merged frame. */
    session = open_file("a.scumble", ",'autosave':true");
    test_run(session, "{'op':'undo','steps':%d}", UNDONE);
    for (int step = STEPS - UNDONE; step < STEPS; step++)
        paint_step(session, step);
    film_and_close(session, STEPS);

    g_assert_cmpint(run_sql("a.scumble", "SELECT sum(length(data)) FROM frames"), <=, 1 << 20);
    int spacing = (int)header_number("frames_spacing");
    g_assert_true(spacing > TILES && spacing <= 8 * TILES);
    g_autoptr(GArray) states = watch_frames("a.scumble");
    int on_time = 0;
    for (guint i = 0; i < states->len; i++)
        on_time += g_array_index(states, int, i) % spacing == 0;
    g_assert_cmpint(on_time, ==, STEPS / spacing + 1);
    /* Each thinning ends with the frames of a space that is not yet full. */
    g_assert_cmpint(states->len, <=, on_time + 2);

    session = open_file("a.scumble", ",'autosave':true");
    test_run(session, "{'op':'timelapse.set','budget_mb':0}");
    WAIT_UNTIL(header_number("filmed") == 0);
    g_assert_cmpint(undo_count(session), ==, STEPS);
    scu_session_free(session);
    g_assert_cmpint(run_sql("a.scumble", "SELECT count(*) FROM frames"), ==, 0);
}

static int count_pictures(ScuSession *session)
{
    g_autofree char *path = test_path("a.mp4");
    g_autoptr(json_object) reply =
        test_ask(session, "{'op':'export.timelapse','path':'%s','overwrite':true}", path);
    return json_object_get_int(json_object_object_get(reply, "pictures"));
}

SCU_TEST(steps_made_while_it_is_off_are_never_filmed_and_the_switch_is_saved)
{
    ScuSession *session = test_session(SIDE, SIDE);
    paint_step(session, 0);
    test_run(session, "{'op':'timelapse.set','enabled':false}");
    paint_step(session, 1);
    save_as(session, "a.scumble", "");
    scu_session_free(session);

    session = open_file("a.scumble", "");
    g_autoptr(json_object) settings = test_ask(session, "{'op':'timelapse.set'}");
    g_assert_cmpstr(scu_json_text(settings), ==, "{\"enabled\":false,\"budget_mb\":256}");
    paint_step(session, 2);
    test_run(session, "{'op':'timelapse.set','enabled':true}");
    paint_step(session, 3);
    paint_step(session, 4);
    g_assert_cmpint(count_pictures(session), ==, 4);
    save_as(session, "a.scumble", ",'autosave':true");
    film_and_close(session, 5);
    g_autoptr(GArray) states = watch_frames("a.scumble");
    static const int expected[] = {0, 1, 4, 5};
    g_assert_cmpmem(states->data, states->len * sizeof(int), expected, sizeof expected);
}

SCU_TEST(closing_drops_no_step_that_has_no_frame_yet)
{
    enum { STEPS = 200 };
    ScuSession *session = test_session(SIDE, SIDE);
    save_as(session, "a.scumble", ",'history_mb':0");
    for (int step = 0; step < STEPS; step++)
        paint_step(session, step);
    test_run(session, "{'op':'save'}");
    scu_session_free(session);
    film_and_close(open_file("a.scumble", ",'autosave':true"), STEPS);
    g_autoptr(GArray) states = watch_frames("a.scumble");
    g_assert_cmpuint(states->len, ==, STEPS + 1);
}
