/* The PNG files in OpenRaster's and Krita's archives. */
#pragma once

#include "formats/layered/assembly.h"
#include "io/zip-file.h"

#define SCU_MERGED_PNG "mergedimage.png"

/* Its size, from its header alone. */
bool scu_zipped_png_measure(ScuZip *zip, const char *name, ScuRect *rect, GError **error);
/* With its top left corner at x, y. Thread-safe. */
ScuImage *scu_zipped_png_decode(ScuZip *zip, const char *name, int x, int y, ScuProgress *progress,
                                GError **error);

/* Some writers put a thumbnail there, which does not count. */
bool scu_zipped_png_has_merged(ScuZip *zip, const ScuAssembly *assembly);
/* The merged picture, converted to the painting's profile or else giving the painting its own. */
bool scu_zipped_png_merged(ScuZip *zip, ScuAssembly *assembly, bool convert, ScuTileMap **tiles,
                           ScuProgress *progress, GError **error);
