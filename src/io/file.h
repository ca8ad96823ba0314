/* Reading whole files, and the parts of their names. Thread-safe. */
#pragma once

#include "io/file-kinds.h"

/* A file's content, mapped. It must be a regular file. */
GBytes *scu_file_read(const char *path, GError **error);
/* From the last dot of the file's own name, or else the end of the path. */
const char *scu_file_extension(const char *path);
/* A file's name for people, without folder or extension. */
char *scu_file_stem(const char *path);
/* Puts the file before the message of an error that was met while reading it. If its
 * extension shows that it never could have been read for that use, the message becomes that. */
void scu_name_file_in_error(GError **error, const char *path, GBytes *content, ScuFileUse use);
