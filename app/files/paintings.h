/* Opening and leaving paintings. One that is open always has a file that it saves itself to: its
 * own if it is a native file that can be written, and otherwise a new one in the gallery. None is
 * left while it has changes that are not on the disk, unless the painter says so. */
#pragma once

#include "core/studio.h"

/* Call once, before the rest. */
void studio_look_after_paintings(Studio *studio);

/* Goes back to where the last run was, however that ended. The very first starts a painting. */
void studio_resume(Studio *studio);
void studio_open_painting(Studio *studio, const char *path);
/* Takes a `new` command. */
void studio_new_painting(Studio *studio, json_object *command);
/* Closes the painting, if there is one, and then calls the function. */
void studio_leave_painting(Studio *studio, void (*then)(Studio *studio));
void studio_go_to_gallery(Studio *studio);

/* Waits for every change to be on the disk, and says so. */
void studio_save_now(Studio *studio);
/* Asks for a file, to which the painting saves itself from then on. */
void studio_save_elsewhere(Studio *studio);

/* Gives the open painting's file the room for undo that the preferences name, if they name any. */
void studio_apply_history_budget(Studio *studio);
