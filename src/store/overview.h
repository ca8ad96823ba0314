/* The miniature that a file keeps of its picture, a row for each tile. */
#pragma once

#include "store/file.h"
#include "store/header.h"
#include "store/miniature.h"

/* Changes the stored tiles from `old` to a finished miniature's. With NULL, whatever is there goes.
 */
bool scu_overview_write(ScuRows *rows, ScuHeader *header, const ScuTileMap *tiles,
                        const ScuTileMap *old, GError **error);
bool scu_overview_read(ScuRows *rows, const ScuHeader *header, ScuTileMap **tiles, GError **error);

/* As scu_painting_overview(), for the document of the edition that the file is known to hold. */
ScuDocument *scu_file_overview(ScuFile *file, const ScuDocument *document);
