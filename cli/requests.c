/* Sending script commands, and printing what comes back. */
#include "cli.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *text_of(json_object *object, const char *name)
{
    return json_object_get_string(json_object_object_get(object, name));
}

double number_of(json_object *object, const char *name)
{
    return json_object_get_double(json_object_object_get(object, name));
}

void set_text(json_object *object, const char *name, const char *text)
{
    json_object_object_add(object, name, json_object_new_string(text));
}

const char *json_line(json_object *value)
{
    return json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE);
}

static FILE *reserved_output;

void reserve_output(void)
{
    reserved_output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    if (reserved_output && !freopen("/dev/null", "w", stdout))
        g_error("Could not open /dev/null");
}

FILE *standard_output(void)
{
    return reserved_output ? reserved_output : stdout;
}

void print_json(json_object *value)
{
    g_autofree char *line = g_utf8_make_valid(json_line(value), -1);
    fprintf(standard_output(), "%s\n", line);
    fflush(standard_output());
}

int report_failure(const GError *error)
{
    fprintf(stderr, "scumble: %s\n", error->message);
    return EXIT_FAILURE;
}

json_object *new_request(const char *op, const char *path)
{
    json_object *request = json_object_new_object();
    set_text(request, "op", op);
    if (path)
        set_text(request, "path", path);
    return request;
}

json_object *send_request(ScuSession *session, json_object *request, ScuProgress *progress,
                          GError **error)
{
    json_object *reply = scu_session_call(session, request, progress, error);
    json_object *notes = json_object_object_get(reply, "notes");
    const char *path = text_of(request, "path");
    FOR_EACH_ITEM(note, notes)
        fprintf(stderr, "scumble: %s: %s\n", path ? path : "note", json_object_get_string(note));
    return reply;
}

json_object *ask(ScuSession *session, const char *op, const char *path, GError **error)
{
    g_autoptr(json_object) request = new_request(op, path);
    return send_request(session, request, NULL, error);
}

bool open_file(ScuSession *session, const char *path, bool flat, ScuProgress *progress,
               GError **error)
{
    g_autoptr(json_object) request = new_request("open", path);
    json_object_object_add(request, "flat", json_object_new_boolean(flat));
    g_autoptr(json_object) reply = send_request(session, request, progress, error);
    return reply;
}

bool check_distinct(const char *input, const char *output, json_object *request, GError **error)
{
    struct stat in;
    struct stat out;
    if (number_of(request, "overwrite") > 0 || stat(input, &in) != 0 || stat(output, &out) != 0 ||
        in.st_dev != out.st_dev || in.st_ino != out.st_ino)
        return true;
    g_set_error(
        error, SCU_ERROR, SCU_ERROR_INVALID,
        "\"%s\" is the file being read: choose another name for the result, or give --overwrite",
        output);
    return false;
}
