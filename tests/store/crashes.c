/* Kills, power cuts and failing writes. After any of them the file must open at a state that the
 * painting really had, and no earlier one than the last save that was acknowledged. */
#include "disk.h"
#include "keeping.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

static void remove_painting(const char *name)
{
    static const char *const endings[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *file = g_strconcat(name, endings[i], NULL);
        g_autofree char *path = test_path(file);
        g_unlink(path);
    }
}

/* A script, and the painting's state after each of its lines. */
typedef struct {
    GPtrArray *lines, *states;
} Story;

static void story_clear(Story *story)
{
    g_ptr_array_unref(story->lines);
    g_ptr_array_unref(story->states);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Story, story_clear)

static Story story_new(void)
{
    return (Story){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
}

static void record(Story *story, ScuSession *session, char *taken)
{
    g_ptr_array_add(story->lines, taken);
    g_ptr_array_add(story->states, state_of(session));
}

static void tell(Story *story, ScuSession *session, const char *line)
{
    test_run(session, "%s", line);
    record(story, session, g_strdup(line));
}

static bool is_save(const Story *story, int line)
{
    return strstr(story->lines->pdata[line], "'save'") ||
           strstr(story->lines->pdata[line], "'open'");
}

static bool has_state(const Story *story, ScuSession *session, int first_line, int last_line)
{
    g_autofree char *state = state_of(session);
    for (int line = first_line; line <= MIN(last_line, (int)story->lines->len - 1); line++) {
        if (g_str_equal(state, story->states->pdata[line]))
            return true;
    }
    return false;
}

/* `acknowledged` is the line of the last such save, or -1. */
static void assert_survives(const Story *story, const char *name, int acknowledged, int reached)
{
    if (acknowledged < 0 && size_of(name) == 0)
        return;
    assert_whole(name);
    g_autoptr(ScuSession) session = open_file(name, "");
    g_assert_true(has_state(story, session, MAX(acknowledged, 0), reached));
    test_run(session, "{'op':'undo','steps':%d}", undo_count(session));
    g_assert_true(has_state(story, session, 0, reached));
}

static GSubprocess *start_program(const Story *story)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *program = g_canonicalize_filename("../../scumble", self);
    GSubprocess *child =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                         program, "run", "-", NULL);
    GOutputStream *input = g_subprocess_get_stdin_pipe(child);
    for (guint i = 0; i < story->lines->len; i++)
        g_output_stream_printf(input, NULL, NULL, NULL, "%s\n", (char *)story->lines->pdata[i]);
    g_output_stream_close(input, NULL, NULL);
    return child;
}

/* Lets it answer that many lines and go on a little. Gives how many it had answered by its end. */
static int kill_after(const Story *story, int lines, int microseconds)
{
    g_autoptr(GSubprocess) child = start_program(story);
    g_autoptr(GDataInputStream) replies =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(child));
    int answered = 0;
    for (char *reply; (reply = g_data_input_stream_read_line(replies, NULL, NULL, NULL));) {
        g_assert_true(g_str_has_prefix(reply, "{\"ok\":true"));
        g_free(reply);
        if (++answered == lines) {
            g_usleep(microseconds);
            g_subprocess_force_exit(child);
        }
    }
    g_assert_true(g_subprocess_wait(child, NULL, NULL));
    return answered;
}

/* Each line but the first few takes a millisecond or so, and with no room for history, maintenance
 * is busy too. */
static void tell_a_busy_story(Story *story, GRand *rand, const char *path, int history_mb)
{
    g_autoptr(ScuSession) session = scu_session_new();
    tell(story, session, "{'op':'new','width':130,'height':100}");
    g_autofree char *first_save = g_strdup_printf(
        "{'op':'save','path':'%s','autosave':true,'history_mb':%d}", path, history_mb);
    g_autofree char *reopening = g_strdup_printf("{'op':'open','path':'%s','autosave':true}", path);
    for (int i = 0; i < 12; i++) {
        g_autofree char *fill = g_strdup_printf("{'op':'fill.gradient','from':[0,%d],'to':[%d,9],'"
                                                "stops':[[0,[1,0,0,0.5]],[1,[0,1,1,0.1]]]}",
                                                i, g_rand_int_range(rand, 20, 200));
        g_autofree char *stroke = g_strdup_printf(
            "{'op':'stroke','radius':2,'points':[[0,9,%d,1],[0.1,99,50,0.5]]}", 8 * i);
        tell(story, session, i % 4 == 0 ? fill : stroke);
        if (i % 3 == 1)
            tell(story, session, i % 2 ? "{'op':'undo'}" : "{'op':'layer.duplicate'}");
        if (i == 0 || g_rand_boolean(rand))
            record(story, session,
                   g_strdup(i == 0  ? first_save
                            : i % 4 ? "{'op':'save'}"
                                    : reopening));
    }
}

static void *kill_a_hundred_times(void *seed)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autofree char *name = g_strdup_printf("%u.scumble", GPOINTER_TO_UINT(seed));
    g_autofree char *path = test_path(name);
    for (int telling = 0; telling < 4; telling++) {
        g_auto(Story) story = story_new();
        tell_a_busy_story(&story, rand, path, telling % 2);
        for (int kill = 0; kill < 25; kill++) {
            /* Half of the time, the last crash's log is still lying there. */
            if (kill % 2 == 0)
                remove_painting(name);
            else
                g_unlink(path);
            int answered = kill_after(&story, g_rand_int_range(rand, 1, (int)story.lines->len + 1),
                                      g_rand_int_range(rand, 0, 6000));
            int acknowledged = answered - 1;
            while (acknowledged >= 0 && !is_save(&story, acknowledged))
                acknowledged--;
            assert_survives(&story, name, acknowledged, answered);
        }
    }
    return NULL;
}

SCU_TEST(a_kill_at_any_moment_loses_no_acknowledged_save)
{
    uint32_t seed = g_test_rand_int();
    GThread *other = g_thread_new("killer", kill_a_hundred_times, GUINT_TO_POINTER(seed + 1));
    kill_a_hundred_times(GUINT_TO_POINTER(seed));
    g_thread_join(other);
}

/* Every kind of write that the store makes, with as few bytes as will do. */
static void tell_a_short_story(Story *story, const char *path)
{
    g_autoptr(ScuSession) session = scu_session_new();
    tell(story, session, "{'op':'new','width':64,'height':64}");
    tell(story, session, "{'op':'select.ellipse','rect':[9,9,20,30]}");
    tell(story, session, "{'op':'layer.fill','color':'#804020'}");
    record(story, session, g_strdup_printf("{'op':'save','path':'%s'}", path));
    tell(story, session, "{'op':'undo'}");
    tell(story, session, "{'op':'select.invert'}");
    tell(story, session, "{'op':'layer.fill','color':'#204080'}");
    record(story, session,
           g_strdup_printf("{'op':'save','path':'%s','history_mb':0,'overwrite':true}", path));
    tell(story, session, "{'op':'stroke','radius':1,'points':[[0,5,5,1],[0.1,50,9,1]]}");
    tell(story, session, "{'op':'layer.duplicate'}");
    record(story, session,
           g_strdup_printf("{'op':'save','path':'%s','autosave':true,'overwrite':true}", path));
    tell(story, session, "{'op':'layer.set','opacity':0.5}");
}

/* Gives the session, and keeps count of how far it has come. */
static ScuSession *live_through(const Story *story, int *acknowledged, int *reached)
{
    ScuSession *session = scu_session_new();
    for (int line = 0; line < (int)story->lines->len; line++) {
        g_atomic_int_set(reached, line);
        g_autoptr(GError) error = NULL;
        g_autoptr(json_object) reply =
            scu_session_call_text(session, story->lines->pdata[line], NULL, &error);
        if (reply && is_save(story, line))
            g_atomic_int_set(acknowledged, line);
        if (!reply) {
            g_assert_true(is_save(story, line));
            g_assert_nonnull(strstr(error->message, "the disk is full"));
        }
        assert_state(session, story->states->pdata[line]);
    }
    return session;
}

static void fail_each_operation(int failures_in_a_row)
{
    g_autofree char *path = test_path("a.scumble");
    g_auto(Story) story = story_new();
    tell_a_short_story(&story, path);
    int spared = 0;
    for (bool failed = true; failed; spared++) {
        remove_painting("a.scumble");
        g_auto(Disk) disk = disk_attach();
        disk_fail(spared, failures_in_a_row);
        int acknowledged = -1;
        int reached;
        g_autoptr(ScuSession) session = live_through(&story, &acknowledged, &reached);
        scu_painting_close(scu_session_painting(session));
        failed = disk_failures() > 0;
        disk_fail(0, 0);
        assert_survives(&story, "a.scumble", acknowledged, reached);

        save_as(session, "a.scumble", ",'overwrite':true");
        scu_painting_close(scu_session_painting(session));
        assert_survives(&story, "a.scumble", reached, reached);
    }
    g_assert_cmpint(spared, >, 25);
}

SCU_TEST(any_one_write_or_sync_may_fail)
{
    fail_each_operation(1);
}

SCU_TEST(the_disk_may_fill_up_at_any_write_or_sync)
{
    fail_each_operation(INT_MAX);
}

typedef struct {
    GBytes *file, *log;
    int acknowledged, reached;
} Wreck;

typedef struct {
    char *path, *log_path;
    GRand *rand;
    GArray *wrecks;
    int acknowledged, reached;
} Blackout;

/* Once with nothing that was not synced, and once with some of it. */
static void cut_power(void *context)
{
    Blackout *blackout = context;
    for (int i = 0; i < 2; i++) {
        Wreck wreck = {disk_after_power_cut(blackout->path, 0.7 * i, blackout->rand),
                       disk_after_power_cut(blackout->log_path, 0.9 * i, blackout->rand),
                       g_atomic_int_get(&blackout->acknowledged),
                       g_atomic_int_get(&blackout->reached)};
        g_array_append_val(blackout->wrecks, wreck);
    }
}

SCU_TEST(a_power_cut_before_any_write_or_sync_loses_no_acknowledged_save)
{
    g_autofree char *path = test_path("a.scumble");
    g_autofree char *log_path = test_path("a.scumble-wal");
    g_autoptr(GRand) rand = g_rand_new_with_seed(g_test_rand_int());
    g_autoptr(GArray) wrecks = g_array_new(false, false, sizeof(Wreck));
    g_auto(Story) story = story_new();
    tell_a_short_story(&story, path);
    {
        g_auto(Disk) disk = disk_attach();
        Blackout blackout = {path, log_path, rand, wrecks, .acknowledged = -1};
        disk_watch(cut_power, &blackout);
        scu_session_free(live_through(&story, &blackout.acknowledged, &blackout.reached));
        blackout.acknowledged = blackout.reached;
        cut_power(&blackout);
    }

    g_assert_cmpuint(wrecks->len, >, 50);
    for (guint i = 0; i < wrecks->len; i++) {
        Wreck wreck = g_array_index(wrecks, Wreck, i);
        g_autoptr(GBytes) file = wreck.file;
        g_autoptr(GBytes) log = wreck.log;
        remove_painting("wreck.scumble");
        if (file)
            set_contents("wreck.scumble", file);
        if (log)
            set_contents("wreck.scumble-wal", log);
        assert_survives(&story, "wreck.scumble", wreck.acknowledged, wreck.reached);
    }
}
