/* Where paintings are kept, and what they are called. Every function gives a new string. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A folder of the painter's data, such as "gallery". It may not exist yet. */
char *studio_data_folder(const char *name);
/* A file's name without its folder or extension, fit to show. */
char *studio_file_title(const char *path);
/* A path in a folder for a title, whatever characters that has. */
char *studio_path_for_title(const char *folder, const char *title, const char *extension);
/* The same, with a number after the title if it takes one to be free. It makes the folder. */
char *studio_unused_path(const char *folder, const char *title, const char *extension);
/* In any case; the extension has its dot. */
bool studio_has_extension(const char *path, const char *extension);
/* The same for a list, ended by NULL, of extensions without their dots. */
bool studio_has_one_of(const char *path, const char *const *extensions);
