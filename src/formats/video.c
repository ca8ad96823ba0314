#include "formats/video.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/profile.h"
#include "formats/row-kernels.h"
#include "formats/video-encoder.h"

enum {
    DEFAULT_QUALITY = 80,
    MAX_FILE_SIDE = 4096,   /* what players manage; larger frames are scaled down */
    MAX_FRAME_SIDE = 16000, /* what ffmpeg takes in */
};

struct ScuVideo {
    int width, height;
    ScuConverter *converter;
    /* Opaque sRGB, with the last column and row repeated if that makes their number even. */
    uint8_t *frame;
    size_t stride, frame_size;
    ScuVideoEncoder *encoder;
};

static int even(int side)
{
    return side + side % 2;
}

static ScuVideoEncoding encoding_for(const ScuVideoOptions *options)
{
    int width = even(options->width), height = even(options->height);
    double scale = MIN((double)MAX_FILE_SIDE / MAX(width, height), 1);
    return (ScuVideoEncoding){
        .width = width,
        .height = height,
        .file_width = even((int)ceil(width * scale - 0.001)),
        .file_height = even((int)ceil(height * scale - 0.001)),
        .frame_rate = options->frame_rate,
        .quality = options->quality ? options->quality : DEFAULT_QUALITY,
    };
}

ScuVideo *scu_video_new(ScuOutput *output, const ScuVideoOptions *options, GError **error)
{
    if (MAX(options->width, options->height) > MAX_FRAME_SIDE) {
        scu_set_error(error, SCU_ERROR_LIMIT, "A video can be made of at most %d pixels a side",
                      MAX_FRAME_SIDE);
        return NULL;
    }
    g_autoptr(ScuVideo) video = g_new(ScuVideo, 1);
    *video = (ScuVideo){
        .width = options->width,
        .height = options->height,
        .converter = scu_converter_new8(options->profile, NULL),
        .stride = even(options->width) * scu_rgba_size(8),
    };
    video->frame_size = video->stride * even(options->height);
    video->frame = g_malloc(video->frame_size);
    ScuVideoEncoding encoding = encoding_for(options);
    video->encoder = scu_video_encoder_new(output, &encoding, error);
    return video->encoder ? g_steal_pointer(&video) : NULL;
}

void scu_video_free(ScuVideo *video)
{
    if (!video)
        return;
    g_clear_pointer(&video->encoder, scu_video_encoder_free);
    scu_converter_free(video->converter);
    g_free(video->frame);
    g_free(video);
}

typedef struct {
    ScuVideo *video;
    const uint8_t *pixels;
    size_t stride;
} Preparation;

static void prepare_row(void *context, size_t y)
{
    const Preparation *preparation = context;
    const ScuVideo *video = preparation->video;
    uint8_t *row = video->frame + y * video->stride;
    SCU_KERNELS(scu_row_kernels)
        ->lay_on_white(row, preparation->pixels + y * preparation->stride, video->width);
    scu_converter_run8(video->converter, row, video->width);
    memmove(row + video->stride - SCU_CHANNELS, row + (video->width - 1) * SCU_CHANNELS,
            SCU_CHANNELS);
}

bool scu_video_add_pixels(ScuVideo *video, const uint8_t *pixels, size_t stride, int ticks,
                          GError **error)
{
    scu_parallel_for(video->height, prepare_row, &(Preparation){video, pixels, stride});
    memmove(video->frame + video->frame_size - video->stride,
            video->frame + (video->height - 1) * video->stride, video->stride);
    for (int tick = 0; tick < ticks; tick++) {
        if (!scu_video_encoder_add(video->encoder, video->frame, error))
            return false;
    }
    return true;
}

static bool add_picture(ScuVideo *video, const ScuPicture *picture, GError **error)
{
    return scu_picture_read(picture, 0, video->height, 8, video->frame, video->stride, error) &&
           scu_video_add_pixels(video, video->frame, video->stride, 1, error);
}

bool scu_video_finish(ScuVideo *video, GError **error)
{
    return scu_video_encoder_finish(video->encoder, error);
}

bool scu_mp4_write(const ScuExport *export, ScuOutput *output, GError **error)
{
    const ScuCanvas *canvas = &export->document->canvas;
    ScuVideoOptions options = {canvas->width, canvas->height, canvas->animation.frame_rate,
                               export->options.quality, canvas->profile};
    g_autoptr(ScuVideo) video = scu_video_new(output, &options, error);
    if (!video)
        return false;
    if (MAX(canvas->width, canvas->height) > MAX_FILE_SIDE)
        scu_note(export->notes, "The video was scaled down to %d pixels a side.", MAX_FILE_SIDE);
    g_autoptr(GArray) frames = scu_export_frames(export->document);
    for (guint i = 0; i < frames->len; i++) {
        const ScuExportFrame *frame = &g_array_index(frames, ScuExportFrame, i);
        ScuPicture picture = scu_export_picture(export, frame->plan);
        for (int tick = 0; tick < frame->ticks; tick++) {
            double done = (i + (double)tick / frame->ticks) / frames->len;
            if (!scu_progress_report(export->progress, done, error) ||
                !(tick == 0 ? add_picture(video, &picture, error)
                            : scu_video_encoder_add(video->encoder, video->frame, error)))
                return false;
        }
    }
    return scu_video_finish(video, error);
}
