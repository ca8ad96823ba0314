/* Exports that are many files. Their names come first, so that they can be checked before any is
 * touched; each file is then replaced atomically. Thread-safe. */
#pragma once

#include "formats/format.h"

typedef struct {
    GPtrArray *paths;
    /* What an earlier export of the series wrote, nobody has changed, and this one would not
     * replace. */
    GPtrArray *leftovers;
    char *frame_name; /* as it was given, without its folder; NULL for layers */
} ScuSeries;

/* Both note the files that are named like the series but are not its leftovers, and so will stay.
 */

/* A PNG in the folder for each paint layer, from the lowest up: "01 Sky.png". The number keeps the
 * names apart and in order, and nothing in a layer's name has a meaning in a path. Each is the size
 * of the canvas, with the layer's mask applied. */
ScuSeries *scu_series_of_layers(const ScuExport *export, const char *folder);
/* A file for each tick of the animation: "walk.png" gives "walk-0001.png" and so on. */
ScuSeries *scu_series_of_frames(const ScuExport *export, const char *path, GError **error);
/* So many files that are named in the same way. */
ScuSeries *scu_series_of_numbers(const char *path, int64_t count, GPtrArray *notes, GError **error);
void scu_series_free(ScuSeries *series);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuSeries, scu_series_free)

/* Makes the folder if need be, writes every file, and then removes the leftovers. */
bool scu_series_write(const ScuSeries *series, const ScuExport *export, GError **error);
/* The same for numbered files, each of which is a new document from the maker, asked for in order.
 */
typedef ScuDocument *(*ScuSeriesMaker)(void *context, guint index, GError **error);
bool scu_series_write_made(const ScuSeries *series, const ScuExport *export, ScuSeriesMaker make,
                           void *context, GError **error);
