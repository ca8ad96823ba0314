#include "cli.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static bool is_blank(const char *line, size_t length)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t start = g_str_has_prefix(line, byte_order_mark) ? strlen(byte_order_mark) : 0;
    return start + strspn(line + start, " \t\r\n") == length;
}

static bool run_line(ScuSession *session, const char *line, size_t length, size_t number)
{
    gint64 start = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = NULL;
    g_autoptr(json_object) request = NULL;
    if (strlen(line) == length)
        request = scu_command_parse(line, &error);
    else
        g_set_error(&error, SCU_ERROR, SCU_ERROR_INVALID, "The text is not UTF-8");
    if (request)
        reply = serve_request(session, request, NULL, &error);
    double ms = (double)(g_get_monotonic_time() - start) / 1000;

    g_autoptr(json_object) answer = json_object_new_object();
    json_object_object_add(answer, "ok", json_object_new_boolean(!error));
    if (reply) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        json_object_object_add(
            answer, "ms",
            json_object_new_double_s(ms, g_ascii_formatd(text, sizeof text, "%.3f", ms)));
        json_object_object_foreach(reply, name, value)
            json_object_object_add(answer, name, json_object_get(value));
    }
    if (error) {
        g_prefix_error(&error, "line %zu: ", number);
        set_text(answer, "error", error->message);
        report_failure(error);
    }
    print_json(answer);
    return !error;
}

static int cannot_read(const char *path)
{
    fprintf(stderr, "scumble: Cannot read \"%s\": %s\n", path, g_strerror(errno));
    return EXIT_FAILURE;
}

int run_main(const Subcommand *self, char **arguments)
{
    gboolean keep_going = false;
    const GOptionEntry options[] = {
        {"keep-going", 'k', .arg_data = &keep_going, .description = "Carry on after an error"},
        {0},
    };
    g_auto(GStrv) operands = parse_arguments(self, arguments, options, NULL);
    if (!operands)
        return EXIT_USAGE;
    g_autoptr(FILE) script = g_str_equal(operands[0], "-") ? stdin : fopen(operands[0], "re");
    if (!script)
        return cannot_read(operands[0]);

    reserve_output();
    g_autoptr(ScuSession) session = scu_session_new();
    int status = EXIT_SUCCESS;
    g_autofree char *line = NULL;
    size_t capacity = 0;
    ssize_t length;
    for (size_t number = 1; (length = getline(&line, &capacity, script)) >= 0; number++) {
        if (is_blank(line, length) || run_line(session, line, length, number))
            continue;
        status = EXIT_FAILURE;
        if (!keep_going)
            break;
    }
    if (ferror(script))
        status = cannot_read(operands[0]);
    g_autoptr(GError) error = NULL;
    return finish_session(session, &error) ? status : report_failure(error);
}
