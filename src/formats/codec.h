/* The seam to the platform's image codecs: reading JPEG, TIFF, WebP, HEIC and GIF, and writing WebP
 * and GIF. The desktop's are in libvips-read.c and libvips-write.c; another platform links its own
 * two functions in their place. Both must be thread-safe.
 *
 * A decoder's pixels become a draft through scu_tiles_from_pixels() and scu_document_from_image().
 * An encoder gets its pixels from scu_export_frames() and scu_picture_read(). */
#pragma once

#include "formats/frames.h"

/* The formats are those of flat.h. The rest is as for a ScuFormat's `read` and `write`. */
ScuDocument *scu_codec_read(const ScuFormat *format, const ScuImport *import, GError **error);
bool scu_codec_write(const ScuFormat *format, const ScuExport *export, ScuOutput *output,
                     GError **error);

/* What a WebP or a GIF can hold. */
typedef struct {
    int max_side;
    int delay_unit, shortest_delay; /* in milliseconds; players slow down anything shorter */
    bool has_profile;
} ScuCodecLimits;

const ScuCodecLimits *scu_codec_limits(const ScuFormat *format);
/* How long a frame of one lasts, in milliseconds, with a note if it should be another time. */
int scu_codec_delay(const ScuFormat *format, const ScuExport *export, const ScuExportFrame *frame);
