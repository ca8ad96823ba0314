/* A painting saves itself. This gives it a file to do that in, and tells the painter when it cannot
 * or has had to move. */
#pragma once

#include "interact/files/painting-file.h"

/* What the preferences say of a painting's file. Where they are silent, each keeps its own. */
typedef struct {
    int history_mb, timelapse_mb; /* or 0 */
    bool sets_recording, records;
} ScuFileLimits;

ScuFileLimits scu_file_limits(ScuEditor *editor);
/* Gives them to the open painting. */
void scu_apply_file_limits(ScuEditor *editor);

/* Waits for every change to be on the disk, and says so. One with no file gets one. */
void scu_save_now(ScuEditor *editor);
/* The program may be ended without warning. This ends the stroke in hand, leaves the tool open, and
 * saves at once all that was waiting. The front end then gets the request "suspended". */
void scu_save_for_suspension(ScuPaintingFile *file);
/* In the gallery. The stroke or the tool in hand goes on. */
void scu_give_painting_a_file(ScuPaintingFile *file);
/* Asks for a file, to which the painting saves itself from then on. In a sandbox it stays where it
 * is, and a copy is handed over. */
void scu_save_elsewhere(ScuEditor *editor);
/* Takes a script's command, and gives the one to run. In a sandbox only the gallery lasts, so a
 * `save` to anywhere else makes a copy, and the painting goes on saving itself where it was. */
json_object *scu_keep_saving_in_sandbox(ScuEditor *editor, json_object *command);
/* Shows why changes are not being saved, until the reason is NULL. */
void scu_warn_of_saving(ScuEditor *editor, const char *reason);

/* A painting's move to a conflict copy. All are NULL if there has been none. */
typedef struct {
    char *sentence, *path, *notes;
} ScuConflict;

/* The painting has moved to that file. If it has been left, the next run still resumes there. */
void scu_follow_painting(ScuPaintingFile *file, const char *path, bool is_open);
/* The same, and tells the painter. It clears the conflict. */
void scu_follow_conflict(ScuPaintingFile *file, ScuConflict *conflict, bool is_open);
void scu_conflict_clear(ScuConflict *conflict);

/* The rest are for the engine's thread. */

/* Gives back an `open` or a `save`. */
json_object *scu_with_history_limit(json_object *command, ScuFileLimits limits);
bool scu_limit_timelapse(ScuSession *session, ScuFileLimits limits, GError **error);
/* In a stack, unless that is NULL. Gives the new file's path. */
char *scu_save_in_gallery(ScuSession *session, const char *stack, const char *title,
                          ScuFileLimits limits, GError **error);
void scu_watch_saving(ScuPainting *painting, ScuPaintingFile *file);
/* It also joins the painting's notes. */
ScuConflict scu_take_conflict(ScuPainting *painting);
