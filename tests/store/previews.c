/* Work in an open tool. */
#include "keeping.h"

#include "document/painting.h"

#include <glib/gstdio.h>

static const char blur[] = "{'op':'adjust.blur','sigma':5}";

static ScuSession *start(void)
{
    ScuSession *session = test_session(200, 128);
    picture_put(session, picture_dense((ScuRect){0, 0, 200, 128}, 1, false));
    save_as(session, "a.scumble", ",'autosave':true,'overwrite':true");
    return session;
}

/* Coarsely, and only in one corner. */
static void preview(ScuSession *session, const char *command, bool is_kept)
{
    g_autoptr(json_object) parsed = json_tokener_parse(command);
    g_autoptr(GError) error = NULL;
    (is_kept ? scu_session_preview : scu_session_preview_transient)(
        session, parsed, &(ScuPreviewHint){{0, 0, 40, 40}, 2}, NULL, &error);
    g_assert_no_error(error);
}

/* Opens the file as a crash would leave it once autosave has done its work unasked. */
static ScuSession *crash(ScuSession *session, const char *recovered)
{
    WAIT_UNTIL(scu_painting_save_state(scu_session_painting(session), NULL) == SCU_SAVE_DONE);
    g_autofree char *path = test_path("a.scumble");
    ScuSession *next = scu_session_new();
    g_autoptr(json_object) reply = test_ask(next, "{'op':'open','path':'%s'}", path);
    g_assert_cmpstr(json_object_get_string(json_object_object_get(reply, "recovered")), ==,
                    recovered);
    g_assert_cmpstr(scu_json_text(json_object_object_get(reply, "notes")), ==, "[]");
    return next;
}

SCU_TEST(a_rough_preview_comes_back_as_one_exact_step)
{
    static const char *const commands[][2] = {
        {"liquify", "{'op':'liquify','strokes':[{'tool':'push','radius':30,'points':[[20,20],[90."
                    "1234567890123,70]]},"
                    "{'tool':'twirl','radius':40,'points':[[150,60],[151,60]]}]}"},
        {"transform.by", "{'op':'transform.by','rotate':33.333333333333336,'scale':[0.7,0.7]}"},
        {"adjust.blur", blur},
        {"text", "{'op':'text','text':'A \\\"line\\\"\\n\\u0001é','x':10,'y':60,'size':30}"},
        {"clipboard.paste", "{'op':'clipboard.paste'}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(ScuSession) session = start();
        test_run(session, "{'op':'clipboard.copy'}");
        g_autofree char *before = state_of(session);
        preview(session, "{'op':'adjust.invert'}", true);
        flush(session);
        preview(session, commands[i][1], true);
        g_autoptr(ScuSession) next = crash(session, commands[i][0]);
        assert_whole("a.scumble");

        test_run(session, "%s", commands[i][1]);
        g_autofree char *after = state_of(session);
        assert_state(next, after);
        g_assert_cmpint(undo_count(next), ==, 2);
        test_run(next, "{'op':'undo'}");
        assert_state(next, before);
        g_autoptr(ScuSession) committed = crash(session, NULL);
        g_assert_cmpint(undo_count(committed), ==, 2);
    }
}

SCU_TEST(closing_keeps_a_preview_and_it_is_done_only_once)
{
    ScuSession *session = start();
    g_autoptr(ScuSession) expected = scu_session_new_for(test_document(session));
    test_run(expected, "%s", blur);
    g_autofree char *state = state_of(expected);
    preview(session, blur, true);
    scu_session_free(session);
    for (int i = 0; i < 2; i++) {
        session = open_file("a.scumble", ",'autosave':true");
        assert_state(session, state);
        g_assert_cmpint(undo_count(session), ==, 2);
        scu_session_free(session);
    }
}

SCU_TEST(a_cancelled_preview_leaves_no_trace_and_redo_as_it_was)
{
    ScuSession *session = start();
    test_run(session, "{'op':'layer.add'}");
    test_run(session, "{'op':'undo'}");
    g_autofree char *state = state_of(session);
    g_autoptr(GString) text = g_string_new("{'op':'text','x':0,'y':20,'text':'");
    for (int i = 0; i < 600; i++)
        g_string_append(text, "second thoughts ");
    preview(session, g_string_append(text, "'}")->str, true);
    flush(session);
    scu_session_end_preview(session);
    g_autoptr(ScuSession) next = crash(session, NULL);
    assert_state(next, state);
    g_assert_cmpint(scu_painting_redo_count(scu_session_painting(next)), ==, 1);
    g_clear_pointer(&next, scu_session_free);
    scu_session_free(session);
    g_autoptr(GBytes) file = contents_of("a.scumble");
    g_assert_null(memmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), "thoughts", 8));
}

SCU_TEST(a_passing_look_is_never_saved_nor_is_a_preview_that_a_change_has_ended)
{
    g_autoptr(ScuSession) session = start();
    preview(session, "{'op':'layer.set','blend':'multiply'}", false);
    scu_session_free(crash(session, NULL));
    static const char *const changes[] = {"{'op':'layer.add'}", "{'op':'undo'}",
                                          "{'op':'stroke','points':[[0,9,9,1]]}"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        preview(session, blur, true);
        flush(session);
        test_run(session, "%s", changes[i]);
        scu_session_free(crash(session, NULL));
    }
    preview(session, blur, true);
    g_autofree char *path = test_path("copy.scumble");
    test_run(session, "{'op':'export','path':'%s'}", path);
    g_assert_cmpint(run_sql("copy.scumble", "SELECT count(*) FROM steps"), ==, 0);
}

SCU_TEST(a_file_can_ask_for_nothing_but_an_edit_of_itself_and_not_for_ever)
{
    g_autofree char *path = test_path("a.scumble");
    g_autofree char *picture = test_path("a.png");
    g_autofree char *export = g_strdup_printf("{'op':'export','path':'%s.png'}", picture);
    g_autofree char *import = g_strdup_printf("{'op':'layer.import','path':'%s'}", picture);
    const char *const commands[] = {export, import, "{'op':'undo'}", "{'op':'sparkle'}", "7", blur};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(ScuSession) session = start();
        test_run(session, "{'op':'export','path':'%s','overwrite':true}", picture);
        g_autofree char *state = state_of(session);
        g_autoptr(json_object) command = json_tokener_parse(commands[i]);
        scu_painting_set_unfinished(
            scu_session_painting(session),
            scu_unfinished_new_command(command, commands[i] == blur ? 2 : 0));
        g_autoptr(json_object) reply =
            test_ask(session, "{'op':'open','path':'%s','autosave':true}", path);
        g_assert_nonnull(strstr(scu_json_text(reply), "could not be recovered"));
        assert_state(session, state);
        scu_session_free(crash(session, NULL));
        g_assert_cmpuint(size_of("a.png.png"), ==, 0);
    }
}
