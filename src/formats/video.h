/* MP4 files, through the platform's encoder. One thread at a time may use a video. */
#pragma once

#include "formats/picture.h"
#include "io/output.h"

typedef struct ScuVideo ScuVideo;

typedef struct {
    int width, height; /* of the frames; an odd one gains a pixel in the file */
    double frame_rate;
    int quality;     /* 1 to 100, or 0 for a good one */
    GBytes *profile; /* the frames'; NULL for sRGB */
} ScuVideoOptions;

/* Writes into an empty file output, which must outlive it. Says so if there is no encoder. */
ScuVideo *scu_video_new(ScuOutput *output, const ScuVideoOptions *options, GError **error);
/* Abandons one that was not finished. */
void scu_video_free(ScuVideo *video);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuVideo, scu_video_free)

/* A frame of 8-bit straight RGBA, shown for that many ticks. White shows through it. */
bool scu_video_add_pixels(ScuVideo *video, const uint8_t *pixels, size_t stride, int ticks,
                          GError **error);
/* After this the output can be committed. */
bool scu_video_finish(ScuVideo *video, GError **error);
