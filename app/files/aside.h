/* Making a file in a session of its own, while painting goes on. */
#pragma once

#include "core/studio.h"

/* `path` is the file that was made, or NULL after a failure, of which the painter has been told. */
typedef void (*StudioMadeFunc)(void *owner, const char *path);

typedef struct {
    const char *title;           /* for the progress bar */
    const ScuDocument *document; /* to start from, or NULL */
    json_object *commands;       /* a list, which is taken */
    const char *path;            /* the file that they make */
    StudioMadeFunc made;         /* not called if the owner, a GObject, has gone */
    void *owner;
} StudioErrand;

/* It also tells the painter of anything that could not be kept. */
void studio_run_aside(Studio *studio, StudioErrand errand);

/* Shows the "notes" or "losses" of a reply, if it has any. */
void studio_tell_notes(Studio *studio, json_object *reply);
