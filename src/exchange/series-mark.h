/* How a later export knows the files of an earlier one. Each ends with a checksum of its series'
 * key and of its own bytes, so a file that was edited, or that belongs to another series, is never
 * taken for one. Thread-safe. */
#pragma once

#include "io/output.h"

/* To a finished PNG, JPEG or TIFF, where other programs pass over it. */
bool scu_series_mark(ScuOutput *output, const char *key, GError **error);
/* False for a link, too. */
bool scu_series_is_marked(const char *path, const char *key);
