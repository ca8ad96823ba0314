/* SQLite writes a page at a time, and the system takes three times as long over those as over the
 * same bytes in large pieces. This gathers the pages at the growing end of a new file. */
#pragma once

#include <sqlite3.h>

/* Lasts until the connection closes. Nobody else may have the file open. */
void scu_write_in_bulk(sqlite3 *db);
