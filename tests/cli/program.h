/* Running the command line as a user would, in the test's own folder. */
#pragma once

#include "support/test.h"

#include <gio/gio.h>

typedef struct {
    int status;
    char *out, *err;
} Outcome;

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* `arguments` are split as a shell would. The status must be as expected. */
Outcome *scumble(int status, const char *input, const char *arguments);
/* With a pipe for each of its three streams. */
GSubprocess *start_scumble(const char *arguments);

void put_file(const char *name, const char *contents);
bool has_file(const char *name);
/* A member of the JSON on a line of some output, counted from 0, as JSON text. */
char *json_at(const char *output, int line, const char *pointer);

#define assert_json(output, line, pointer, expected)                                               \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *found_ = json_at(output, line, pointer);                                  \
        g_assert_cmpstr(found_, ==, expected);                                                     \
    }                                                                                              \
    G_STMT_END
