/* Undo that survives closing, and its budget. */
#include "keeping.h"

static void assert_every_state(ScuSession *session, const GPtrArray *states)
{
    test_run(session, "{'op':'redo','steps':%d}",
             scu_painting_redo_count(scu_session_painting(session)));
    g_assert_cmpint(undo_count(session), ==, states->len - 1);
    for (guint i = states->len - 1; i > 0; i--) {
        assert_state(session, states->pdata[i]);
        test_run(session, "{'op':'undo'}");
    }
    for (guint i = 0; i + 1 < states->len; i++) {
        assert_state(session, states->pdata[i]);
        test_run(session, "{'op':'redo'}");
    }
}

/* Keeps a state for each place in the history, as undo and new steps come. */
static void play(ScuSession *session, GRand *rand, GPtrArray *states, int commands)
{
    for (int i = 0; i < commands; i++) {
        int end = undo_count(session) + scu_painting_redo_count(scu_session_painting(session));
        int before = undo_count(session);
        g_autofree char *command = run_by_chance(session, rand, CHANCE_NO_FILES);
        bool travels = strstr(command, "\"undo\"") || strstr(command, "\"redo\"");
        if (!travels && undo_count(session) != before) {
            g_ptr_array_set_size(states, before + 1);
            g_ptr_array_add(states, state_of(session));
        } else {
            g_assert_cmpint(end, ==, states->len - 1);
            assert_state(session, states->pdata[undo_count(session)]);
        }
        if (g_rand_int_range(rand, 0, 12) == 0 && undo_count(session) > 0)
            test_run(session, "{'op':'undo','steps':%d}", g_rand_int_range(rand, 1, 4));
        if (g_rand_int_range(rand, 0, 6) == 0)
            flush(session);
    }
}

SCU_TEST(random_sequences_undo_and_redo_alike_before_and_after_closing)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(g_test_rand_int());
    for (int round = 0; round < (g_test_slow() ? 60 : 2); round++) {
        ScuSession *session = test_session(130, 110);
        g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(states, state_of(session));
        play(session, rand, states, 10 * (round % 3));
        save_as(session, "a.scumble", ",'autosave':true,'overwrite':true");
        for (int sitting = 0; sitting < 2; sitting++) {
            play(session, rand, states, 60);
            int position = undo_count(session);
            if (sitting == 0) {
                assert_every_state(session, states);
                position = undo_count(session);
            }
            scu_session_free(session);
            assert_whole("a.scumble");

            session = open_file("a.scumble", ",'autosave':true");
            g_assert_cmpint(undo_count(session), ==, position);
            assert_every_state(session, states);
        }
        scu_session_free(session);
    }
}

SCU_TEST(steps_keep_their_labels)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'select.all'}");
    test_run(session, "{'op':'undo'}");
    save_as(session, "a.scumble", "");
    g_autoptr(ScuSession) opened = open_file("a.scumble", "");
    static const char *const labels[] = {"layer.add", "select.all", NULL};
    for (int i = 0; i < (int)G_N_ELEMENTS(labels); i++) {
        g_autofree char *label = scu_painting_step_label(scu_session_painting(opened), i);
        g_assert_cmpstr(label, ==, labels[i]);
    }
}

enum { MEGABYTE = 1 << 20, NOISE_TILE_BYTES = 25000 };

SCU_TEST(the_oldest_steps_go_first_and_the_file_gives_the_space_back)
{
    ScuSession *session = test_session(64, 64);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < 40; i++) {
        put_noise(session, i, 4);
        g_ptr_array_add(states, state_of(session));
    }
    save_as(session, "a.scumble", "");
    g_assert_cmpuint(size_of("a.scumble"), >, 3 * MEGABYTE);
    save_as(session, "a.scumble", ",'history_mb':1");
    scu_session_free(session);
    /* The painting, its overview and its time-lapse come on top. */
    g_assert_cmpuint(size_of("a.scumble"), <, MEGABYTE * 14 / 10);
    assert_whole("a.scumble");

    session = open_file("a.scumble", "");
    int steps = undo_count(session);
    g_assert_cmpint(steps, >=, MEGABYTE / 2 / (4 * NOISE_TILE_BYTES));
    test_run(session, "{'op':'undo','steps':1000}");
    assert_state(session, states->pdata[39 - steps]);
    scu_session_free(session);
}

SCU_TEST(the_budget_holds_while_painting_and_the_last_step_always_stays)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    save_as(session, "a.scumble", ",'autosave':true,'history_mb':0");
    put_noise(session, 1, 4);
    g_autofree char *state = NULL;
    for (int i = 2; i < 8; i++) {
        g_free(state);
        state = state_of(session);
        put_noise(session, i, 4);
    }
    WAIT_UNTIL(undo_count(session) == 1);
    WAIT_UNTIL(run_sql("a.scumble", "SELECT count(*) FROM blobs") == 8);
    test_run(session, "{'op':'undo'}");
    assert_state(session, state);
}

SCU_TEST(what_was_undone_and_painted_over_leaves_the_file)
{
    ScuSession *session = test_session(64, 64);
    save_as(session, "a.scumble", ",'autosave':true");
    put_noise(session, 1, 40);
    flush(session);
    test_run(session, "{'op':'undo'}");
    put_noise(session, 2, 1);
    scu_session_free(session);
    g_assert_cmpuint(size_of("a.scumble"), <, 8 * NOISE_TILE_BYTES);
    assert_whole("a.scumble");
}

SCU_TEST(no_blob_goes_while_anything_may_want_it)
{
    g_autoptr(ScuSession) painter = test_session(256, 64);
    put_noise(painter, 1, 4);
    save_as(painter, "a.scumble", "");
    g_autofree char *state = state_of(painter);
    g_autofree char *path = test_path("a.scumble");

    /* First a snapshot in the same program, then a reader elsewhere. */
    for (int elsewhere = 0; elsewhere < 2; elsewhere++) {
        test_run(painter, "{'op':'open','path':'%s','autosave':true}", path);
        g_autoptr(ScuSession) reader =
            elsewhere ? open_file("a.scumble", "") : scu_session_new_for(test_document(painter));
        test_run(painter, "{'op':'undo'}");
        put_noise(painter, 2, 4);
        scu_painting_close(scu_session_painting(painter));
        assert_state(reader, state);
        if (elsewhere)
            test_run(reader, "{'op':'undo'}");

        test_run(painter, "{'op':'undo'}");
        put_noise(painter, 1, 4);
        test_run(painter, "{'op':'save'}");
    }
    scu_painting_close(scu_session_painting(painter));
    assert_whole("a.scumble");
    g_assert_cmpint(run_sql("a.scumble", "SELECT count(*) FROM blobs"), ==, 4);
}
