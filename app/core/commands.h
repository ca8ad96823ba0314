/* Script commands and their previews, as jobs for the engine. Every command is taken. */
#pragma once

#include "core/engine.h"

/* The reply is borrowed, and NULL if the command failed. */
typedef void (*StudioReplyFunc)(void *owner, json_object *reply);

/* For a job's own work: runs a command, and gives the reply if there is a place for it. */
bool studio_call(ScuSession *session, json_object *command, json_object **reply,
                 ScuProgress *progress, GError **error);

/* Drops any preview, and runs a command. A failure is shown to the painter. */
void studio_engine_run(StudioEngine *engine, json_object *command);
/* The same with a reply, unless the owner has gone by then, and a title for the progress bar. */
void studio_engine_run_then(StudioEngine *engine, const char *title, json_object *command,
                            StudioReplyFunc reply, void *owner);
/* Runs a query, which leaves a preview in place. */
void studio_engine_ask(StudioEngine *engine, json_object *command, StudioReplyFunc reply,
                       void *owner);

/* Shows what a command would do: at once as far as the screen can tell, and exactly when no newer
 * preview follows. Call it on every move of a drag; those that are overtaken are skipped. */
void studio_engine_preview(StudioEngine *engine, json_object *command);
void studio_engine_end_preview(StudioEngine *engine);
