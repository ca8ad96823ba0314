/* What is remembered from one run to the next, as a JSON file that saves itself.
 *
 * A preference is a row of the table in settings.c, with a default and a range. Anything else is
 * kept under a key of its owner's choosing. Each change emits SCU_EVENT_SETTINGS. */
#pragma once

#include "interact/core/engine.h"

typedef struct ScuSettings ScuSettings;

/* A missing or damaged file gives the defaults. It is saved by the engine's background threads, so
 * free it after the engine has stopped. */
ScuSettings *scu_settings_new(ScuLoop *loop, ScuEngine *engine, const char *path);
void scu_settings_free(ScuSettings *self);
/* Saves now what would be saved in a moment, and waits for the disk. */
void scu_settings_flush(ScuSettings *self);

/* Of preferences. */
bool scu_settings_flag(ScuSettings *self, const char *name);
double scu_settings_number(ScuSettings *self, const char *name);
const char *scu_settings_text(ScuSettings *self, const char *name);
void scu_settings_range(const char *name, double *min, double *max);

/* Borrowed; NULL if nothing is kept. A person may have edited the file: trust no type. */
json_object *scu_settings_recall(ScuSettings *self, const char *key);
/* Takes the value. NULL forgets the key. */
void scu_settings_keep(ScuSettings *self, const char *key, json_object *taken);
/* The same for one member of an object that is kept under `key`. */
void scu_settings_keep_member(ScuSettings *self, const char *key, const char *member,
                              json_object *taken);
