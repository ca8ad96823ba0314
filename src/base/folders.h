/* Resolving paths as the kernel does, and keeping file access within some folders. */
#pragma once

#include <scumble/core.h>

/* The absolute path, with no links, of the file that opening or creating `path` would reach. NULL,
 * with the reason in errno, if its folder cannot be reached. */
char *scu_path_resolve(const char *path);

/* A name beside a file: the first `stem_length` bytes of its path, and an ending. Where the folder
 * takes no name so long, the stem's end gives way to a hash, which keeps such names apart. */
char *scu_path_with_ending(const char *path, size_t stem_length, const char *ending);
/* A name that is free: "Pears (LABEL 2030-01-31 0945).scumble" for "Pears.scumble". */
char *scu_path_dated(const char *path, const char *label, const char *more_ending);

/* Their real paths. Each must be a folder that exists. */
GStrv scu_folders_resolve(const char *const *folders, GError **error);

/* Whether a file, which need not exist yet, is under one of those once every link is followed. */
bool scu_folders_hold(const char *const *resolved, const char *path);
