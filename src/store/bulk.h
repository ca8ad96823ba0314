/* The storage of a file that is being made. SQLite writes a page at a time, and the system takes
 * three times as long over those as over the same bytes in large pieces, so this gathers the pages
 * at the file's growing end until it is synced or closed. */
#pragma once

#include "store/vfs.h"

typedef struct ScuBulk ScuBulk;

/* Of an empty file that nobody else uses. NULL, with the reason in errno, if it cannot be opened.
 */
ScuBulk *scu_bulk_open(const char *path);
void scu_bulk_close(ScuBulk *bulk);
ScuStorage scu_bulk_storage(ScuBulk *bulk);
