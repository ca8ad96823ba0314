/* Making a file in a session of its own, while painting goes on. */
#pragma once

#include "interact/core/editor.h"

typedef struct {
    const char *title;           /* for the progress bar */
    json_object *commands;       /* a list, which is taken; the last has the "path" that is made */
    const ScuDocument *document; /* to start from, or NULL */
    /* Optional. Runs in the background ahead of the last command, with the notes so far or NULL. */
    void (*prepare)(ScuPainting *painting, const char *notes);
    /* Is given that path, or NULL after a failure. Without it, the painter is told of an export. */
    ScuAnswerFunc made;
    void *owner;
} ScuFileJob;

/* The painter is told of a failure, and of anything that could not be kept. */
void scu_run_file_job(ScuEditor *editor, ScuFileJob job);

/* A new string with a reply's "notes" and "losses", one to a line; or NULL if it has none. */
char *scu_reply_notes(json_object *reply);
