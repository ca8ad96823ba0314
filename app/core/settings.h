/* What the app remembers from one run to the next, as a JSON file that saves itself.
 *
 * Each preference in the table in settings.c is a property, to bind or to watch with "notify".
 * Anything else is kept under a key of its owner's choosing. */
#pragma once

#include <glib-object.h>
#include <scumble/core.h>

G_DECLARE_FINAL_TYPE(StudioSettings, studio_settings, STUDIO, SETTINGS, GObject)

/* A missing or damaged file gives the defaults. Emits "failed" with a sentence if saving fails. */
StudioSettings *studio_settings_new(const char *path);
/* Saves now what would be saved in a moment. */
void studio_settings_flush(StudioSettings *self);

bool studio_settings_flag(StudioSettings *self, const char *name);
double studio_settings_number(StudioSettings *self, const char *name);
const char *studio_settings_text(StudioSettings *self, const char *name);

/* Borrowed; NULL if nothing is kept. A person may have edited the file: trust no type. */
json_object *studio_settings_recall(StudioSettings *self, const char *key);
/* Takes the value. NULL forgets the key. */
void studio_settings_keep(StudioSettings *self, const char *key, json_object *taken);
/* The same for one member of an object that is kept under `key`. */
void studio_settings_keep_member(StudioSettings *self, const char *key, const char *member,
                                 json_object *taken);
