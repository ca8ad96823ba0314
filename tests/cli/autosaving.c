/* What a script hears of autosave. */
#include "program.h"

#include <glib/gstdio.h>

SCU_TEST(nothing_is_ok_while_autosave_fails_and_saving_elsewhere_rescues_the_work)
{
    g_autofree char *folder = test_path("folder.scumble");
    g_assert_no_errno(g_mkdir(folder, 0700));
    const char *failing = "{'op':'new','width':9,'height':9}\n"
                          "{'op':'save','path':'folder.scumble','autosave':true,'wait':false}\n";
    outcome_free(scumble(1, failing, "run -"));

    /* A copy with history waits for autosave, so the failure is known from then on. */
    g_autofree char *script = g_strconcat(failing,
                                          "{'op':'export','path':'copy.scumble','history':true}\n"
                                          "{'op':'layer.add'}\n"
                                          "{'op':'info'}\n"
                                          "{'op':'save','path':'rescued.scumble'}\n"
                                          "{'op':'layer.add'}\n",
                                          NULL);
    g_autoptr(Outcome) outcome = scumble(1, script, "run --keep-going -");
    for (int line = 2; line <= 6; line++)
        assert_json(outcome->out, line, "/ok", line < 5 ? "false" : "true");
    assert_json(outcome->out, 4, "/width", "9");
    assert_json(outcome->out, 4, "/layers/1", NULL);
    g_assert_true(has_file("copy.scumble"));
    g_autoptr(Outcome) info = scumble(0, NULL, "info --json rescued.scumble");
    assert_json(info->out, 0, "/layers/1/name", "\"Layer 2\"");
}

static char *exchange(GSubprocess *child, GDataInputStream *replies, const char *command)
{
    g_output_stream_printf(g_subprocess_get_stdin_pipe(child), NULL, NULL, NULL, "%s\n", command);
    char *reply = g_data_input_stream_read_line(replies, NULL, NULL, NULL);
    assert_json(reply, 0, "/ok", "true");
    return reply;
}

SCU_TEST(a_script_is_told_of_a_conflict_copy_once)
{
    g_autoptr(GSubprocess) child = start_scumble("run -");
    g_autoptr(GDataInputStream) replies =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(child));
    g_free(exchange(child, replies, "{'op':'new','width':9,'height':9}"));
    g_free(exchange(child, replies, "{'op':'save','path':'a.scumble','autosave':true}"));
    put_file("a.scumble", "theirs");

    static const char *const commands[] = {"{'op':'layer.add'}",
                                           "{'op':'new','width':1,'height':1}", "{'op':'info'}"};
    int times_told = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *reply = exchange(child, replies, commands[i]);
        g_autofree char *copy = json_at(reply, 0, "/conflict_copy");
        times_told += copy && strstr(copy, "/a (conflict ") && strstr(reply, "Both versions");
    }
    g_assert_cmpint(times_told, ==, 1);
    g_output_stream_close(g_subprocess_get_stdin_pipe(child), NULL, NULL);
    g_assert_true(g_subprocess_wait_check(child, NULL, NULL));
}
