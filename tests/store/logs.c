/* The log beside a file: which file it belongs to, when it goes, and reading while it is merged. */
#include "keeping.h"

#include "io/file.h"
#include "store/store.h"

#include <glib/gstdio.h>
#include <stdatomic.h>

/* What a crash would leave of a file. */
typedef struct {
    GBytes *file, *log;
    char *state;
} Crash;

static void crash_clear(Crash *crash)
{
    g_bytes_unref(crash->file);
    g_bytes_unref(crash->log);
    g_free(crash->state);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Crash, crash_clear)

static void paint_and_close(const char *name, uint32_t seed)
{
    g_autoptr(ScuSession) session = open_file(name, ",'autosave':true");
    put_noise(session, seed, 3);
}

static Crash paint_and_crash(const char *name)
{
    g_autoptr(ScuSession) session = open_file(name, "");
    g_auto(MergeBlock) block = block_merges(name);
    test_run(session, "{'op':'layer.add'}");
    put_noise(session, 99, 2);
    test_run(session, "{'op':'save'}");
    g_autofree char *log = g_strconcat(name, "-wal", NULL);
    return (Crash){contents_of(name), contents_of(log), state_of(session)};
}

static void start_painting(const char *name, uint32_t seed)
{
    g_autoptr(ScuSession) session = test_session(256, 64);
    put_noise(session, seed, 4);
    save_as(session, name, "");
}

static char *reply_to(const char *op, const char *more)
{
    g_autofree char *path = test_path("a.scumble");
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(json_object) reply = test_ask(session, "{'op':'%s','path':'%s'%s}", op, path, more);
    return g_strdup(scu_json_text(reply));
}

static char *salvage(const char *more)
{
    g_autofree char *rescued = test_path("rescued.scumble");
    g_autofree char *all = g_strdup_printf(",'salvage':'%s','overwrite':true%s", rescued, more);
    return reply_to("check", all);
}

static void assert_says(char *taken, const char *words)
{
    g_autofree char *reply = taken;
    g_assert_nonnull(strstr(reply, words));
}

/* The name of the one log that has been set aside. */
static char *find_log_aside(void)
{
    g_autofree char *files = list_files();
    const char *start = strstr(files, "a (crash ");
    g_assert_nonnull(start);
    return g_strndup(start, strstr(start, "-wal") + strlen("-wal") - start);
}

static void assert_log_is_used(GBytes *file, GBytes *log, const char *state)
{
    set_contents("a.scumble", file);
    set_contents("a.scumble-wal", log);
    assert_file_state("a.scumble", state);
    assert_says(salvage(""), "\"losses\":[]");
    assert_file_state("rescued.scumble", state);
    assert_says(reply_to("open", ",'autosave':true"), "\"notes\":[]");
    g_assert_cmpuint(size_of("a.scumble-wal"), ==, 0);
    assert_file_state("a.scumble", state);
    assert_whole("a.scumble");
}

static void assert_log_is_left_out(GBytes *file, GBytes *log)
{
    set_contents("alone.scumble", file);
    g_autoptr(ScuSession) alone = open_file("alone.scumble", "");
    g_autofree char *state = state_of(alone);
    set_contents("a.scumble", file);
    set_contents("a.scumble-wal", log);

    assert_file_state("a.scumble", state);
    assert_says(reply_to("open", ""), "a.scumble-wal");
    assert_says(reply_to("check", ""), "a.scumble-wal");
    assert_says(salvage(""), "a.scumble-wal");
    assert_file_state("rescued.scumble", state);
    g_autofree char *path = test_path("a.scumble");
    g_autoptr(ScuFileSummary) summary = scu_file_summarize(path, 16, NULL);
    g_assert_cmpint(summary->layer_count, ==, scu_layer_child_count(test_document(alone)->root));
    g_autoptr(GBytes) after_reading = contents_of("a.scumble");
    g_assert_true(g_bytes_equal(after_reading, file));

    assert_says(reply_to("open", ",'autosave':true"), "a (crash ");
    assert_file_state("a.scumble", state);
    assert_whole("a.scumble");
    g_autofree char *aside = find_log_aside();
    g_autoptr(GBytes) kept = contents_of(aside);
    g_assert_true(g_bytes_equal(kept, log));
    g_autofree char *aside_path = test_path(aside);
    g_assert_no_errno(g_unlink(aside_path));
}

SCU_TEST(a_log_is_used_for_its_own_file_and_no_other)
{
    start_painting("older", 1);
    start_painting("unrelated", 2);
    g_autoptr(GBytes) older = contents_of("older");
    set_contents("desk", older);
    paint_and_close("desk", 3);
    g_auto(Crash) crash = paint_and_crash("desk");
    set_contents("newer", crash.file);
    paint_and_close("newer", 4);
    set_contents("sibling", older);
    paint_and_close("sibling", 5);

    assert_log_is_used(crash.file, crash.log, crash.state);
    static const char *const others[] = {"older", "unrelated", "newer", "sibling"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(GBytes) other = contents_of(others[i]);
        assert_log_is_left_out(other, crash.log);
    }
}

SCU_TEST(a_log_whose_file_is_gone_is_set_aside_and_can_be_salvaged)
{
    start_painting("desk", 1);
    g_auto(Crash) crash = paint_and_crash("desk");
    set_contents("a.scumble-wal", crash.log);
    g_autoptr(ScuSession) session = test_session(256, 64);
    put_noise(session, 1, 4);
    g_autofree char *path = test_path("a.scumble");
    g_autoptr(json_object) reply = test_ask(session, "{'op':'export','path':'%s'}", path);
    g_assert_nonnull(strstr(scu_json_text(reply), "a (crash "));
    g_autofree char *state = state_of(session);
    assert_file_state("a.scumble", state);

    /* The other machine has gone on from where the log started. */
    set_contents("a.scumble", crash.file);
    g_autoptr(ScuSession) laptop = open_file("a.scumble", "");
    test_run(laptop, "{'op':'layer.set','opacity':0.5}");
    test_run(laptop, "{'op':'save'}");
    scu_painting_close(scu_session_painting(laptop));
    g_autofree char *aside = find_log_aside();
    g_autofree char *aside_path = test_path(aside);
    g_autofree char *more = g_strdup_printf(",'log':'%s'", aside_path);
    g_free(salvage(more));
    assert_file_state("rescued.scumble", crash.state);
}

static GBytes *read_fixture(const char *name)
{
    g_autofree char *relative = g_strconcat("tests/store/", name, NULL);
    g_autofree char *path = test_source(relative);
    return scu_file_read(path, NULL);
}

/* Scumble 0.1 wrote these. It added a second layer to "crashed" and was killed. "sibling" has as
 * many saves as "crashed" and other paint, and "newer" went on from "crashed" elsewhere. */
SCU_TEST(a_log_of_the_first_release_is_used_for_its_own_file_and_no_other)
{
    g_autoptr(GBytes) log = read_fixture("version-1-crashed.log");
    g_autoptr(GBytes) crashed = read_fixture("version-1-crashed.scumble");
    set_contents("b.scumble", crashed);
    set_contents("b.scumble-wal", log);
    g_autoptr(ScuSession) session = open_file("b.scumble", "");
    g_assert_cmpint(scu_layer_child_count(test_document(session)->root), ==, 2);
    assert_color_near(test_pixel(session, "canvas", 1, 1), 1, 0, 0, 1, 0);
    g_autofree char *state = state_of(session);
    assert_log_is_used(crashed, log, state);

    static const char *const others[] = {"version-1-sibling.scumble", "version-1-newer.scumble"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(GBytes) other = read_fixture(others[i]);
        assert_log_is_left_out(other, log);
    }
}

static bool is_one_file(void)
{
    g_autofree char *files = list_files();
    return g_str_equal(files, "a.scumble");
}

SCU_TEST(an_idle_painting_leaves_no_log)
{
    g_autoptr(ScuSession) session = test_session(256, 64);
    save_as(session, "a.scumble", ",'autosave':true");
    for (int i = 0; i < 3; i++)
        put_noise(session, i, 4);
    flush(session);
    /* The time-lapse is made after the last save has been merged. */
    WAIT_UNTIL(run_sql("a.scumble", "SELECT count(*) FROM frames") == 4);
    WAIT_UNTIL(is_one_file());
}

SCU_TEST(a_reader_keeps_its_view_through_other_programs_merges)
{
    start_painting("a.scumble", 1);
    g_autoptr(ScuSession) painter = open_file("a.scumble", ",'autosave':true,'history_mb':0");
    g_auto(MergeBlock) block = block_merges("a.scumble");
    put_noise(painter, 2, 4);
    flush(painter);
    g_autofree char *state = state_of(painter);
    g_autoptr(ScuSession) reader = open_file("a.scumble", "");
    scu_fd_close(&block);
    for (int i = 3; i < 8; i++) {
        put_noise(painter, i, 4);
        flush(painter);
    }
    scu_painting_close(scu_session_painting(painter));
    g_assert_true(is_one_file());
    assert_state(reader, state);
}

typedef struct {
    ScuTile *tile;
    GBytes *packed;
    atomic_bool stopping;
    atomic_int reads;
} Reading;

static void *read_again_and_again(void *data)
{
    Reading *reading = data;
    g_autoptr(ScuBacking) backing = scu_tile_backing(reading->tile);
    for (; !reading->stopping; reading->reads++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) bytes = backing->kind->read(backing, &error);
        g_assert_no_error(error);
        g_assert_true(g_bytes_equal(bytes, reading->packed));
    }
    return NULL;
}

SCU_TEST(tiles_read_right_while_the_log_is_merged_and_the_file_shrinks)
{
    g_autoptr(ScuSession) session = test_session(256, 64);
    put_noise(session, 1, 50);
    save_as(session, "a.scumble", ",'history_mb':0");
    test_run(session, "{'op':'layer.add'}");
    put_noise(session, 2, 1);
    g_autoptr(ScuDocument) document = scu_document_ref(test_document(session));
    ScuTile *tile = scu_tile_map_get(scu_layer_child(document->root, 1)->pixels, (ScuTilePos){0});
    g_autoptr(GBytes) packed = scu_tile_pack(tile, NULL);
    test_run(session, "{'op':'save'}");
    test_run(session, "{'op':'layer.select','name':'Layer 1'}");

    Reading reading = {tile, packed};
    GThread *threads[] = {g_thread_new("reader", read_again_and_again, &reading),
                          g_thread_new("reader", read_again_and_again, &reading)};
    for (int i = 0; i < 12; i++) {
        int reads = reading.reads;
        put_noise(session, 3 + i, 1 + i % 3 * 20);
        test_run(session, "{'op':'save'}");
        WAIT_UNTIL(reading.reads > reads);
    }
    scu_painting_close(scu_session_painting(session));
    reading.stopping = true;
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        g_thread_join(threads[i]);
    g_assert_true(is_one_file());
    assert_whole("a.scumble");
}

/* The two versions differ only at the end of the memo, far beyond the header's own page. */
SCU_TEST(a_log_knows_its_file_when_the_header_overflows_its_page)
{
    for (size_t length = 3000; length < 20000; length += 4100) {
        g_autofree char *filler = g_strnfill(length, 'x');
        for (int i = 0; i < 2; i++) {
            g_autoptr(ScuSession) session = test_session(256, 64);
            g_autofree char *memo = g_strdup_printf("%s%d", filler, i);
            scu_painting_set_memo(scu_session_painting(session), memo);
            save_as(session, i ? "b.scumble" : "a.scumble", ",'overwrite':true");
        }
        g_auto(Crash) crash = paint_and_crash("a.scumble");
        assert_log_is_used(crash.file, crash.log, crash.state);
        g_autoptr(GBytes) other = contents_of("b.scumble");
        assert_log_is_left_out(other, crash.log);
    }
}
