/* What the subcommands share. */
#pragma once

#include <scumble/session.h>
#include <stdio.h>

enum { EXIT_USAGE = 2 };

typedef struct Subcommand Subcommand;

struct Subcommand {
    const char *name;
    const char *operands; /* as the help shows them */
    const char *summary;
    int fewest, most; /* operands */
    /* `arguments` starts with the subcommand's name, and ends with NULL. Gives the exit status. */
    int (*run)(const Subcommand *self, char **arguments);
};

int run_main(const Subcommand *self, char **arguments);
int convert_main(const Subcommand *self, char **arguments);
int book_main(const Subcommand *self, char **arguments);
int info_main(const Subcommand *self, char **arguments);
int look_main(const Subcommand *self, char **arguments);
int brushes_main(const Subcommand *self, char **arguments);
int check_main(const Subcommand *self, char **arguments);
int commands_main(const Subcommand *self, char **arguments);
int mcp_main(const Subcommand *self, char **arguments);

/* Both print a message to standard error, and give the exit status. */
int report_failure(const GError *error);
int report_misuse(const Subcommand *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The operands, or NULL after reporting wrong usage. Given a request, each argument of its command
 * that it lacks, "path" aside, is an option too, and goes into the request. */
GStrv parse_arguments(const Subcommand *self, char **arguments, const GOptionEntry *options,
                      json_object *request);

/* A script command. `path` may be NULL. */
json_object *new_request(const char *op, const char *path);
/* Runs one, and prints the notes in its reply to standard error. */
json_object *send_request(ScuSession *session, json_object *request, ScuProgress *progress,
                          GError **error);
/* The same for a command that needs no more than a path, which may be NULL. */
json_object *ask(ScuSession *session, const char *op, const char *path, GError **error);
/* Opens a file without changing it. `flat` says that only its picture matters. */
bool open_file(ScuSession *session, const char *path, bool flat, ScuProgress *progress,
               GError **error);
/* False, with an error, if writing `output` would replace `input` and the request has no
 * "overwrite". */
bool check_distinct(const char *input, const char *output, json_object *request, GError **error);

/* Runs a script's or an assistant's command, and tells of what autosave has met with. While that is
 * failing every command fails. Those that change nothing or may rescue the work are still run, and
 * give their reply together with the error. */
json_object *serve_request(ScuSession *session, json_object *request, ScuProgress *progress,
                           GError **error);
/* Waits for autosave, and prints the news of a conflict that no reply has carried. */
bool finish_session(ScuSession *session, GError **error);

/* Members of a JSON object. One that is missing is NULL or 0. */
const char *text_of(json_object *object, const char *name);
double number_of(json_object *object, const char *name);
void set_text(json_object *object, const char *name, const char *text);
/* On one line. It lives as long as the value. */
const char *json_line(json_object *value);
/* From now on only standard_output() leads there. libmypaint prints the odd complaint, which would
 * break a stream of replies. */
void reserve_output(void);
FILE *standard_output(void);
/* To standard output, at once. */
void print_json(json_object *value);

#define FOR_EACH_ITEM(item, list)                                                                  \
    for (size_t item##_index = 0; (list) && item##_index < json_object_array_length(list);         \
         item##_index++)                                                                           \
        for (json_object * (item) = json_object_array_get_idx(list, item##_index); item;           \
             (item) = NULL)
