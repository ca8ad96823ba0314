/* What a TrueType or OpenType file, or a collection of them, says of its faces. */
#pragma once

#include "base/typesetter.h"

/* An array of ScuFontFace that frees their text. */
GArray *scu_font_faces_new(void);
/* Appends the file's faces, each with a copy of the path. */
bool scu_font_file_read(GBytes *file, const char *path, GArray *faces, GError **error);
