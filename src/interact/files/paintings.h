/* Opening and leaving paintings. One that cannot be saved is never left without asking. */
#pragma once

#include "interact/core/editor.h"

/* Goes back to where the last run was, however that ended. The very first starts a painting. */
void scu_resume_painting(ScuEditor *editor);
void scu_open_painting(ScuEditor *editor, const char *path);
/* Takes a `new` command. */
void scu_new_painting(ScuEditor *editor, json_object *command);
/* Emits SCU_EVENT_GALLERY once the painting has been left. */
void scu_go_to_gallery(ScuEditor *editor);
/* Makes the request "close-window" then. */
void scu_quit(ScuEditor *editor);
