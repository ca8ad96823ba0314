/* What is known of the open painting's file. As a panel it is always open, and gives the window its
 * title. */
#pragma once

#include "interact/core/panel.h"

#include <scumble/store.h>

typedef struct {
    ScuPanel panel;
    char *title;
    char *path;  /* NULL while it has no file that it may write */
    char *notes; /* see notes.h; NULL if there are none */
    int steps_at_opening;
    bool changed;
    bool needs_copy; /* it was opened read-only, and gets a file of its own with its first change */
    bool in_gallery; /* no painting is open, and none is on its way */
    int pending_switches; /* jobs that may yet replace it with another */
    int steps_on_arrival; /* the engine's thread's own count of `steps_at_opening` */
} ScuPaintingFile;

extern const ScuPanelClass scu_painting_panel;

ScuPaintingFile *scu_painting_file_of(ScuEditor *editor);
/* It saves itself there from now on, takes its title from there, and is listed in the gallery. */
void scu_painting_file_adopt(ScuPaintingFile *self, const char *path);
