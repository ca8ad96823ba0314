/* An edit that a tool shows but has not committed, in the form in which autosave keeps it.
 *
 * That is the command itself wherever it can be run again, which is exact and costs a drag next to
 * nothing, however large the painting or rough the preview. A command that draws on something
 * outside the painting, such as the clipboard, is kept as the change that it made. It never changes
 * once made. */
#pragma once

#include "document/change.h"

typedef struct {
    ScuChange *change; /* or NULL, and then: */
    GString *text;     /* the command's JSON, with a mark in place of each number */
    GArray *numbers;   /* of double */
    int attempts;      /* to run it again, none of which came to an end */
} ScuUnfinished;

ScuUnfinished *scu_unfinished_new_command(json_object *command, int attempts);
ScuUnfinished *scu_unfinished_new_change(ScuChange *taken);
/* These two take NULL. */
ScuUnfinished *scu_unfinished_ref(ScuUnfinished *unfinished);
void scu_unfinished_unref(ScuUnfinished *unfinished);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuUnfinished, scu_unfinished_unref)

/* JSON in which every number is exact. The caller frees it. */
char *scu_unfinished_command(const ScuUnfinished *unfinished);
