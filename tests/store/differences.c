/* History that is stored as differences. */
#include "keeping.h"

#include "store/differences.h"

static const char differences[] = "SELECT count(*) FROM blobs WHERE substr(data, 1, 1) = x'ff'";
static const char wholes[] = "SELECT count(*) FROM blobs WHERE substr(data, 1, 1) != x'ff'";

enum { WIDTH = 192, HEIGHT = 128, TILES = 6 };

static void stroke(ScuSession *session, GRand *rand)
{
    static const char *const brushes[] = {"pencil/HB", "ink/studio-pen", "spray/soft-airbrush",
                                          "erase/soft", "blend/soft"};
    int numbers[] = {G_N_ELEMENTS(brushes), 1 << 24, WIDTH, HEIGHT, WIDTH, HEIGHT};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = g_rand_int_range(rand, 0, numbers[i]);
    test_run(session,
             "{'op':'stroke','brush':'%s','color':'#%06x','radius':4,"
             "'points':[[0,%d,%d,0.4],[0.2,%d,%d,1]]}",
             brushes[numbers[0]], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]);
}

/* Keeps the state after each step at that step's number, counted from the painting's start. */
typedef struct {
    GRand *rand;
    GPtrArray *states;
} Sitting;

static void sitting_clear(Sitting *sitting)
{
    g_rand_free(sitting->rand);
    g_ptr_array_unref(sitting->states);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sitting, sitting_clear)

static ScuSession *start(Sitting *sitting)
{
    *sitting =
        (Sitting){g_rand_new_with_seed(g_test_rand_int()), g_ptr_array_new_with_free_func(g_free)};
    ScuSession *session = test_session(WIDTH, HEIGHT);
    g_ptr_array_add(sitting->states, state_of(session));
    picture_put(session, picture_dense((ScuRect){0, 0, WIDTH, HEIGHT}, 1, false));
    g_ptr_array_add(sitting->states, state_of(session));
    return session;
}

static void paint(ScuSession *session, Sitting *sitting, int strokes)
{
    for (int i = 0; i < strokes; i++) {
        stroke(session, sitting->rand);
        g_ptr_array_add(sitting->states, state_of(session));
    }
}

/* As far back as the file goes, and forward again. Gives the number of steps. */
static int assert_history(const char *name, const Sitting *sitting)
{
    assert_whole(name);
    g_autoptr(ScuSession) session = open_file(name, "");
    int steps = undo_count(session);
    int last = (int)sitting->states->len - 1;
    for (int i = 0; i < 2 * steps; i++) {
        assert_state(session, sitting->states->pdata[last - MIN(i, 2 * steps - i)]);
        test_run(session, "{'op':'%s'}", i < steps ? "undo" : "redo");
    }
    assert_state(session, sitting->states->pdata[last]);
    return steps;
}

SCU_TEST(strokes_take_a_fraction_of_their_tiles_and_go_with_the_painting)
{
    g_auto(Sitting) sitting;
    ScuSession *session = start(&sitting);
    save_as(session, "a.scumble", "");
    size_t picture = size_of("a.scumble");
    paint(session, &sitting, 150);
    test_run(session, "{'op':'save'}");
    scu_session_free(session);
    g_assert_cmpint(assert_history("a.scumble", &sitting), ==, 151);
    /* Whole, the tiles of an average stroke would take more than a third of the picture. */
    g_assert_cmpuint(size_of("a.scumble") - picture, <, 150 * picture / 16);
    /* No chain is endless. */
    g_assert_cmpint(run_sql("a.scumble", wholes), >, 2 * TILES);

    session = open_file("a.scumble", "");
    paint(session, &sitting, 2);
    save_as(session, "b.scumble", "");
    paint(session, &sitting, 2);
    test_run(session, "{'op':'save'}");
    scu_session_free(session);
    g_assert_cmpuint(size_of("b.scumble"), <, size_of("a.scumble") * 11 / 10);
    g_assert_cmpint(assert_history("b.scumble", &sitting), ==, 155);
}

SCU_TEST(a_chain_goes_on_from_one_sitting_to_the_next)
{
    g_auto(Sitting) sitting;
    ScuSession *session = start(&sitting);
    save_as(session, "a.scumble", "");
    for (int i = 0; i < 12; i++) {
        scu_session_free(session);
        session = open_file("a.scumble", "");
        paint(session, &sitting, 1);
        test_run(session, "{'op':'save'}");
    }
    scu_session_free(session);
    g_assert_cmpint(run_sql("a.scumble", wholes), <=, 2 * TILES);
    g_assert_cmpint(assert_history("a.scumble", &sitting), ==, 13);
}

SCU_TEST(replaced_tiles_go_while_the_painting_is_open)
{
    g_auto(Sitting) sitting;
    g_autoptr(ScuSession) session = start(&sitting);
    size_t painted = 0;
    for (int i = 0; i < 90; i++) {
        paint(session, &sitting, 1);
        save_as(session, "a.scumble", "");
        painted = MAX(painted, size_of("a.scumble"));
    }
    /* Whole, they would take 4 MB. */
    g_assert_cmpuint(painted, <, 3 << 20);
    assert_history("a.scumble", &sitting);
}

SCU_TEST(a_budget_cuts_through_chains_and_keeps_what_the_rest_needs)
{
    g_auto(Sitting) sitting;
    ScuSession *session = start(&sitting);
    test_run(session, "{'op':'timelapse.set','budget_mb':0}");
    paint(session, &sitting, 450);
    save_as(session, "a.scumble", "");
    g_assert_cmpuint(size_of("a.scumble"), >, 3 << 19);
    save_as(session, "a.scumble", ",'history_mb':1");
    scu_session_free(session);
    int steps = assert_history("a.scumble", &sitting);
    g_assert_true(steps > 50 && steps < 400);
    int64_t bytes = run_sql("a.scumble", "SELECT (SELECT sum(length(data)) FROM blobs) + "
                                         "(SELECT sum(length(data)) FROM steps)");
    g_assert_true(bytes > 3 << 18 && bytes < (1 << 20) + TILES * (int64_t)sizeof(ScuPixels));

    session = open_file("a.scumble", "");
    test_run(session, "{'op':'layer.set','opacity':0.5}");
    g_ptr_array_add(sitting.states, state_of(session));
    save_as(session, "a.scumble", ",'history_mb':0");
    scu_session_free(session);
    g_assert_cmpint(run_sql("a.scumble", differences), ==, 0);
    /* The hints now name blobs that are gone. */
    session = open_file("a.scumble", "");
    paint(session, &sitting, 5);
    save_as(session, "a.scumble", ",'history_mb':9");
    scu_session_free(session);
    g_assert_cmpint(assert_history("a.scumble", &sitting), ==, 6);
}

static void do_by_chance(ScuSession *session, Sitting *sitting)
{
    static const char *const edits[] = {
        "{'op':'layer.duplicate'}", "{'op':'layer.delete'}", "{'op':'clipboard.paste'}",
        "{'op':'transform.by','move':[64,0]}", "{'op':'transform.by','move':[-64,0]}"};
    int choice = g_rand_int_range(sitting->rand, 0, 24);
    if (choice >= 12) {
        paint(session, sitting, 1);
    } else if (choice >= 8) {
        flush(session);
    } else {
        const char *command = choice < (int)G_N_ELEMENTS(edits) ? edits[choice]
                              : choice == 5                     ? "{'op':'clipboard.copy'}"
                                                                : "{'op':'undo','steps':2}";
        g_autoptr(json_object) reply = scu_session_call_text(session, command, NULL, NULL);
        int undone = json_object_get_int(json_object_object_get(reply, "steps"));
        g_ptr_array_set_size(sitting->states, (int)sitting->states->len - undone);
        if (reply && choice < (int)G_N_ELEMENTS(edits))
            g_ptr_array_add(sitting->states, state_of(session));
        assert_state(session, sitting->states->pdata[sitting->states->len - 1]);
    }
}

SCU_TEST(tiles_that_are_shared_moved_undone_and_pasted_back_keep_their_chains)
{
    g_autofree char *path = test_path("a.scumble");
    for (int round = 0; round < (g_test_slow() ? 200 : 3); round++) {
        g_auto(Sitting) sitting;
        g_autoptr(ScuSession) session = start(&sitting);
        test_run(session,
                 "{'op':'save','path':'%s','autosave':true,'overwrite':true,'history_mb':%d}", path,
                 round % 3);
        for (int part = 0; part < 3; part++) {
            for (int i = 0; i < 50; i++)
                do_by_chance(session, &sitting);
            scu_painting_close(scu_session_painting(session));
            assert_history("a.scumble", &sitting);
            test_run(session, "{'op':'%s','path':'%s','autosave':true}", part % 2 ? "open" : "save",
                     path);
        }
    }
}

SCU_TEST(a_lost_difference_is_an_error_in_the_history_and_spares_the_picture)
{
    g_auto(Sitting) sitting;
    ScuSession *session = start(&sitting);
    paint(session, &sitting, 10);
    save_as(session, "a.scumble", "");
    scu_session_free(session);
    run_sql("a.scumble", "DELETE FROM blobs WHERE id = "
                         "(SELECT min(id) FROM blobs WHERE substr(data, 1, 1) = x'ff')");
    g_autofree char *path = test_path("a.scumble");
    session = open_file("a.scumble", "");
    test_refused(session, "damaged", "{'op':'check','path':'%s'}", path);
    g_autofree char *copy = test_path("b.scumble");
    g_autoptr(json_object) reply = test_ask(session, "{'op':'save','path':'%s'}", copy);
    g_assert_nonnull(strstr(scu_json_text(reply), "undo steps could not be read"));
    scu_session_free(session);
    g_assert_cmpint(assert_history("b.scumble", &sitting), <, 10);
}
