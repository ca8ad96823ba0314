/* Remembers which painting a file was exported from, so that a later export can tell the painter's
 * own earlier one from somebody else's work. The records lie in the user's cache folder, so nothing
 * goes into the file, and a lost record only makes the file a stranger's. Thread-safe. */
#pragma once

#include <stdbool.h>

/* Paths are resolved, and `origin` is any text that stands for a painting. */
void scu_export_record(const char *path, const char *origin);
/* False once the file has changed. */
bool scu_export_is_from(const char *path, const char *origin);
