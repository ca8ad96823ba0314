/* What a build must know in order to open a file. A file names all that it requires, so one that is
 * too new is refused for what it is, and one that uses nothing new opens in older builds. */
#pragma once

#include "document/layer.h"
#include "store/rows.h"

/* A bit for each feature of this build. The file has their names instead. */
typedef uint64_t ScuFeatures;

ScuFeatures scu_features_of_canvas(const ScuCanvas *canvas, const ScuExtras *extras);
ScuFeatures scu_features_of_layer(const ScuLayer *layer);

json_object *scu_features_to_json(ScuFeatures features);
/* `names` may be NULL. */
bool scu_features_from_json(const ScuRows *rows, json_object *names, ScuFeatures *features,
                            GError **error);

/* Sets an error that says the file needs a newer Scumble for something, such as the "kind" that is
 * called "vector", and is false. */
bool scu_needs_newer(const ScuRows *rows, const char *what, const char *name, GError **error);
