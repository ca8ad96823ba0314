/* Keeps a painting in a native file, with a thread of its own for autosave and maintenance. These
 * are for the thread that is using the painting, like those of <scumble/store.h>. */
#pragma once

#include "document/painting.h"
#include "store/file.h"

#include <scumble/store.h>

/* With its history and its tiles left in the file, to which nothing is written. */
ScuPainting *scu_store_open(const char *path, GError **error);
/* The memo alone, which costs the same for a painting of any size. */
char *scu_store_read_memo(const char *path, GError **error);
/* Likewise its summary's fingerprint, or 0 if the header cannot be read. */
uint64_t scu_store_read_fingerprint(const char *path);

typedef struct {
    bool autosave;
    bool in_background; /* with autosave: the call only sets it going */
    int history_mb;     /* or -1 to leave it as it is */
    GPtrArray *notes;   /* may be NULL */
    ScuProgress *progress;
    bool overwrite;  /* replaces another program's version, where a conflict copy would be made */
    bool hands_over; /* a copy for others, which leaves out the memo and the header's unknown
                        members */
} ScuSaving;

/* Makes the painting durable at a path, which becomes its file. Autosave may move the painting to a
 * conflict copy at any moment, so without `overwrite` the path that it left stands for that copy.
 */
bool scu_store_save(ScuPainting *painting, const char *path, ScuSaving saving, GError **error);
/* Writes a whole other file, and leaves the painting with its own. Without history, there is
 * nothing in it but the document. */
bool scu_store_copy(ScuPainting *painting, const char *path, bool with_history, ScuSaving saving,
                    GError **error);

bool scu_store_autosaves(ScuPainting *painting);
/* Whether it has a file, which no other program has replaced or changed. */
bool scu_store_has_file(ScuPainting *painting);
/* See scu_file_add_notes(). */
void scu_store_add_notes(ScuPainting *painting, GPtrArray *notes);
/* No other painting of this process has the same. */
unsigned scu_store_serial(ScuPainting *painting);
/* Whether the path leads to where the painting is saved, whatever lies there now. */
bool scu_store_is_at(ScuPainting *painting, const char *path);
/* Whether it has left that path to another program's version, which is still there. */
bool scu_store_has_ceded(ScuPainting *painting, const char *path);

/* A painting's timeline and its file, or NULL, which nothing in this process changes meanwhile. */
typedef bool (*ScuStillWork)(const ScuTimeline *timeline, ScuFile *file, void *context,
                             GError **error);
bool scu_store_hold_still(ScuPainting *painting, ScuStillWork work, void *context, GError **error);
