/* In a browser the studio's files lie in a sandbox, where the painter cannot reach them and the
 * browser may delete them. Files then leave by being handed over to the front end, and the studio
 * has backups and a trash of its own. */
#pragma once

#include "interact/core/panel.h"

typedef enum {
    SCU_NO_SANDBOX,
    SCU_SANDBOX_KEPT,
    SCU_SANDBOX_EVICTABLE, /* it may be cleared when the device is short of space */
    SCU_SANDBOX_EXPIRING,  /* it is cleared after a week without a visit, unless it is installed */
    SCU_SANDBOX_TEMPORARY, /* it goes with the window */
} ScuSandboxKind;

typedef struct {
    ScuSandboxKind kind;
    bool can_install; /* the front end takes the request "install" */
} ScuSandbox;

ScuSandbox scu_sandbox(ScuEditor *editor);
bool scu_is_sandboxed(ScuEditor *editor);
/* The same for any panel, so that it serves as a control's `visible`. */
bool scu_panel_is_sandboxed(void *panel);
/* From the front end's description. It emits SCU_EVENT_GALLERY. */
void scu_set_sandbox(ScuEditor *editor, json_object *description);

/* Takes a list of files and folders for the painter to save or send, with the name of the ZIP that
 * they make unless they are one file. The answer is optional, and comes only if they were taken. */
void scu_hand_over(ScuEditor *editor, json_object *paths, const char *zip_name,
                   ScuAnswerFunc answer, void *owner);
/* A file that the painter asked for has been written: tells them, or hands it over. */
void scu_deliver_export(ScuEditor *editor, const char *path);
