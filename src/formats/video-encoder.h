/* The seam to the platform's H.264 encoder. The desktop's is ffmpeg.c; another platform links its
 * own four functions in its place. One thread at a time may use an encoder. */
#pragma once

#include "io/output.h"

typedef struct ScuVideoEncoder ScuVideoEncoder;

typedef struct {
    int width, height;           /* of the frames; both even */
    int file_width, file_height; /* what they are scaled to; both even */
    double frame_rate;
    int quality; /* 1 to 100 */
} ScuVideoEncoding;

/* Writes an MP4 into an empty file output, which must outlive it. */
ScuVideoEncoder *scu_video_encoder_new(ScuOutput *output, const ScuVideoEncoding *encoding,
                                       GError **error);
/* Abandons one that was not finished. */
void scu_video_encoder_free(ScuVideoEncoder *encoder);

/* One tick of opaque 8-bit sRGB, with four bytes a pixel and no gaps between the rows. */
bool scu_video_encoder_add(ScuVideoEncoder *encoder, const uint8_t *frame, GError **error);
bool scu_video_encoder_finish(ScuVideoEncoder *encoder, GError **error);
