/* Finds the rows of a damaged file without SQLite, which gives up on all that lies behind a broken
 * page. A row's checksum says which table it belongs to, so any leaf can be read by itself. */
#pragma once

#include "store/rows.h"

/* Puts every sound row among a file's bytes into a new file, within a transaction. */
bool scu_carve(GBytes *file, ScuRows *into, ScuProgress *progress, GError **error);
