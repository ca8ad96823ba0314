/* Exports that are many files. Their names come first, so that they can be checked before any is
 * written; each file is then replaced atomically. Thread-safe. */
#pragma once

#include "formats/format.h"

/* A PNG in the folder for each paint layer, from the lowest up: "01 Sky.png". The number keeps the
 * names apart and in order, and nothing in a layer's name has a meaning in a path. */
GPtrArray *scu_layer_file_names(const ScuDocument *document, const char *folder);
/* Each is the size of the canvas, with the layer's mask applied. Makes the folder if need be. */
bool scu_layer_files_write(const GPtrArray *paths, const ScuExport *export, GError **error);

/* A file for each tick of the animation: "walk.png" gives "walk-0001.png" and so on. */
GPtrArray *scu_frame_file_names(const ScuDocument *document, const char *path, GError **error);
bool scu_frame_files_write(const GPtrArray *paths, const ScuExport *export, GError **error);
