/* The fonts that text can have: the system's, and those imported into a folder of the user's.
 * Thread-safe, but in a browser not for the studio's thread. */
#pragma once

#include "text/description.h"

/* Without the dot, and ended by NULL. */
extern const char *const scu_font_extensions[];

char *scu_fonts_folder(void);

/* These two give a new list of faces, each with its "family", "postscript_name", "weight" and
 * "italic": those of a file, which is copied into the folder, and all that are there. */
json_object *scu_font_import(const char *path, GError **error);
json_object *scu_fonts_imported(GError **error);
/* Deletes the files that have a family. */
bool scu_font_remove(const char *family, GError **error);

typedef struct {
    ScuFoundFont found;
    char name[2 * SCU_FONT_NAME_SIZE]; /* by which to ask the typesetter for it */
} ScuFontMatch;

/* Tells the typesetter of the imported fonts, if they have changed. */
bool scu_fonts_refresh(GError **error);
/* After that: the face that a style asks for, or its nearest substitute. */
bool scu_font_match(const ScuTextStyle *style, ScuFontMatch *match, GError **error);
/* The same face's PostScript name, as a new string. It is a guess where the platform does not tell,
 * or lacks the font. */
char *scu_font_postscript_name(const ScuTextStyle *style, GError **error);

/* Adds to a list of strings, once each, the fonts that a text's characters have and that are not
 * installed. */
bool scu_text_list_missing_fonts(const ScuText *text, json_object *names, GError **error);
