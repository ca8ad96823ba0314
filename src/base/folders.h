/* Keeping file access within some folders. */
#pragma once

#include <scumble/core.h>

/* Their real paths. Each must be a folder that exists. */
GStrv scu_folders_resolve(const char *const *folders, GError **error);

/* Whether a file, which need not exist yet, is under one of those once every link is followed. */
bool scu_folders_hold(const char *const *resolved, const char *path);
