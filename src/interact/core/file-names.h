/* Where the painter's files are kept, and what they are called. Strings that come back are new. */
#pragma once

#include "interact/core/editor.h"
#include "io/file.h"

/* A folder of the painter's data, such as "gallery". It may not exist yet. */
char *scu_data_folder(const char *name);
/* A path in a folder for a title, whatever characters that has. */
char *scu_path_for_title(const char *folder, const char *title, const char *extension);
/* The same, with a number after the title if it takes one to be free. It makes the folder. */
char *scu_unused_path(const char *folder, const char *title, const char *extension);
/* New paths, in order: of the file itself, or of every file at any depth in a folder. */
char **scu_files_under(const char *path);
/* By a file, a folder, or a link that may lead nowhere. */
bool scu_path_is_taken(const char *path);
/* With storage full a painting's log cannot be merged, so that goes with it. It sets errno. */
bool scu_rename_with_log(const char *path, const char *new_path);
/* Whether both lead to one file. Either may be NULL. */
bool scu_paths_are_one_file(const char *a, const char *b);

/* In any case; the extension has its dot. */
bool scu_has_extension(const char *path, const char *extension);
/* The same for a list, ended by NULL, of extensions without their dots. */
bool scu_has_one_of(const char *path, const char *const *extensions);

/* Gives a command the "path" that was chosen for saving, with the extension added if it lacks it.
 * The dialog has asked only about the name as it was typed, so only a file of just that name may be
 * overwritten. If another would be, it tells the painter and gives false. */
bool scu_add_output(ScuEditor *editor, json_object *command, const char *chosen,
                    const char *extension);
