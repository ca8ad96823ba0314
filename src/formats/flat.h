/* The readers and writers of flat formats, which flat.c puts into rows of the table. */
#pragma once

#include "document/planning.h"
#include "formats/format.h"

extern const ScuFormat scu_png_format, scu_jpeg_format, scu_tiff_format, scu_webp_format,
    scu_heic_format, scu_pdf_format, scu_gif_format, scu_apng_format, scu_mp4_format;
extern const ScuFormat scu_svg_format;

ScuDocument *scu_png_read(const ScuImport *import, GError **error);

bool scu_jpeg_write(const ScuExport *export, ScuOutput *output, GError **error);
bool scu_tiff_write(const ScuExport *export, ScuOutput *output, GError **error);
bool scu_pdf_write(const ScuExport *export, ScuOutput *output, GError **error);
bool scu_apng_write(const ScuExport *export, ScuOutput *output, GError **error);
bool scu_mp4_write(const ScuExport *export, ScuOutput *output, GError **error);

/* Refuses a canvas that is too large for a format. */
bool scu_export_check_side(const ScuExport *export, const char *format, int max_side,
                           GError **error);
