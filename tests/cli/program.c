#include "program.h"

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

GSubprocess *start_scumble(const char *arguments)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *program = g_canonicalize_filename("../../scumble", self);
    g_autofree char *quoted = g_shell_quote(program);
    g_autofree char *line = g_strjoin(" ", quoted, arguments, NULL);
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));

    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_autofree char *folder = test_path(NULL);
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_subprocess_launcher_setenv(launcher, "XDG_DATA_HOME", g_get_user_data_dir(), true);
    g_subprocess_launcher_setenv(launcher, "XDG_CONFIG_HOME", g_get_user_config_dir(), true);
    g_subprocess_launcher_setenv(launcher, "XDG_CACHE_HOME", g_get_user_cache_dir(), true);
    g_subprocess_launcher_unsetenv(launcher, "XDG_DATA_DIRS");
    return g_subprocess_launcher_spawnv(launcher, (const char **)words, NULL);
}

Outcome *scumble(int status, const char *input, const char *arguments)
{
    g_autoptr(GSubprocess) child = start_scumble(arguments);
    Outcome *outcome = g_new0(Outcome, 1);
    g_assert_true(g_subprocess_communicate_utf8(child, input ? input : "", NULL, &outcome->out,
                                                &outcome->err, NULL));
    outcome->status = g_subprocess_get_if_exited(child) ? g_subprocess_get_exit_status(child) : -1;
    if (outcome->status != status || strstr(outcome->err, "Sanitizer"))
        g_error("scumble %s gave %d, not %d: %s", arguments, outcome->status, status, outcome->err);
    return outcome;
}

void put_file(const char *name, const char *contents)
{
    g_autofree char *path = test_path(name);
    g_assert_true(g_file_set_contents(path, contents, -1, NULL));
}

bool has_file(const char *name)
{
    g_autofree char *path = test_path(name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *json_at(const char *output, int line, const char *pointer)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    g_assert_cmpint(g_strv_length(lines), >, line);
    g_autoptr(json_object) whole = json_tokener_parse(lines[line]);
    json_object *member;
    return json_pointer_get(whole, pointer, &member) == 0 ? g_strdup(scu_json_text(member)) : NULL;
}
