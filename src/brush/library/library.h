/* What the library's parts share. include/scumble/brush.h has the rest. */
#pragma once

#include "brush/library/file.h"

/* A new string: the folder of the user's brushes, which need not exist. */
char *scu_library_folder(void);

/* Whether it is SET/BRUSH, with both parts fit to be the names of files. */
bool scu_library_name_is_valid(const char *name);
/* A new string: as much of a title as is fit to be one of those parts. */
char *scu_library_part_from(const char *title);
/* A new string: where the user's brush, or edit, of a valid name is or would be. */
char *scu_library_own_path(const char *name);
/* A new string: the file that an installed brush comes from. NULL if it is built in or missing. */
char *scu_library_path(const char *name);

/* scu_library_names(), which fails for a set that does not exist. */
char **scu_library_names_checked(const char *set, GError **error);
/* Fails with the nearest installed name. */
bool scu_library_fail_unknown(const char *name, GError **error);

/* Follows a renaming in the favourites and recents. With no new name, drops the brush from them. */
bool scu_library_relist(const char *name, const char *new_name, GError **error);

/* scu_brush_find(), which looks at no file outside the library unless `allows` agrees. */
typedef bool (*ScuPathCheck)(const void *context, const char *path, GError **error);
ScuBrush *scu_brush_find_checked(const char *name, ScuPathCheck allows, const void *context,
                                 GError **error);
