/* The one table of other programs' formats, and reading and writing through it. Thread-safe. */
#pragma once

#include "formats/format.h"

/* The format that can read this content, or that writes files with this path's extension. */
const ScuFormat *scu_format_of_content(GBytes *bytes, GError **error);
const ScuFormat *scu_format_of_path(const char *path, GError **error);

/* These two give a settled draft. For `flat` and `notes`, see ScuImport. */
ScuDocument *scu_format_read(const char *path, bool flat, GPtrArray *notes, ScuProgress *progress,
                             GError **error);
ScuDocument *scu_format_decode(const ScuImport *import, GError **error);
/* The picture of a file in any format, such as a brush's tip or a pasted image. */
ScuImage *scu_image_decode(GBytes *bytes, ScuProgress *progress, GError **error);

/* By the path's extension. The file is replaced atomically, or left as it was. */
bool scu_format_write(const char *path, const ScuExport *export, GError **error);
/* Into an empty output, which the caller commits. The options must have been checked. */
bool scu_format_encode(const ScuFormat *format, const ScuExport *export, ScuOutput *output,
                       GError **error);
/* What that takes the painting's colours to, if the format can hold them. */
ScuOutputColors *scu_format_colors(const ScuFormat *format, const ScuExport *export,
                                   GError **error);
