#include "formats/video.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/profile.h"
#include "formats/row-kernels.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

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

    GPid ffmpeg;
    /* Its input is a socket, since writing to a pipe that has closed would raise SIGPIPE. */
    int input, messages;
};

static int even(int side)
{
    return side + side % 2;
}

static GStrv ffmpeg_arguments(const ScuVideoOptions *options, const char *path)
{
    int width = even(options->width), height = even(options->height);
    double scale = MIN((double)MAX_FILE_SIDE / MAX(width, height), 1);
    int quality = options->quality ? options->quality : DEFAULT_QUALITY;
    char rate[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *words = g_strdup_printf(
        "ffmpeg -v error -nostdin -f rawvideo -pixel_format rgb0 -video_size %dx%d -framerate %s "
        "-i pipe:0 -vf scale=%d:%d:out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd "
        "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
        "-color_range tv -c:v libx264 -preset veryfast -crf %d -movflags +faststart -f mp4 -y "
        "file:",
        width, height, g_ascii_formatd(rate, sizeof rate, "%.6f", options->frame_rate),
        even((int)ceil(width * scale - 0.001)), even((int)ceil(height * scale - 0.001)),
        50 - quality * 2 / 5);
    /* The path joins after the split, so it stays one word whatever is in it. */
    GStrv arguments = g_strsplit(words, " ", -1);
    char **last = &arguments[g_strv_length(arguments) - 1];
    g_autofree char *scheme = *last;
    *last = g_strconcat(scheme, path, NULL);
    return arguments;
}

static bool start_ffmpeg(ScuVideo *video, const ScuVideoOptions *options, const char *path,
                         GError **error)
{
    int ends[2];
    video->messages = memfd_create("ffmpeg", MFD_CLOEXEC);
    if (video->messages < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return scu_fail(error, SCU_ERROR_IO, "Could not start ffmpeg: %s", g_strerror(errno));
    video->input = ends[0];
    g_auto(GStrv) arguments = ffmpeg_arguments(options, path);
    g_autoptr(GError) cause = NULL;
    g_spawn_async_with_fds(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                           NULL, NULL, &video->ffmpeg, ends[1], video->messages, video->messages,
                           &cause);
    close(ends[1]);
    if (g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT)) {
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "Video needs the ffmpeg program, which is not installed. Install it, or "
                        "export as GIF, APNG or WebP");
    }
    return !cause || scu_fail(error, SCU_ERROR_IO, "Could not start ffmpeg: %s", cause->message);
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
        .input = -1,
        .messages = -1,
    };
    video->frame_size = video->stride * even(options->height);
    video->frame = g_malloc(video->frame_size);
    const char *path = scu_output_temporary_path(output, error);
    return path && start_ffmpeg(video, options, path, error) ? g_steal_pointer(&video) : NULL;
}

/* Ends its input, and is true if it then ends well. */
static bool wait_for_ffmpeg(ScuVideo *video, GError **error)
{
    shutdown(video->input, SHUT_WR);
    int status = -1;
    while (video->ffmpeg && waitpid(video->ffmpeg, &status, 0) < 0 && errno == EINTR)
        continue;
    video->ffmpeg = 0;
    /* It says nothing but errors, and after some, such as a full disk, it still exits with 0. */
    char said[300] = {0};
    bool silent = pread(video->messages, said, sizeof said - 1, 0) == 0;
    if (silent && status == 0)
        return true;
    if (silent)
        g_strlcpy(said, "it gave no reason", sizeof said);
    g_autofree char *reason = g_utf8_make_valid(said, (gssize)strcspn(said, "\n"));
    return scu_fail(error, SCU_ERROR_IO, "ffmpeg could not write the video: %s", reason);
}

void scu_video_free(ScuVideo *video)
{
    if (!video)
        return;
    if (video->ffmpeg) {
        kill(video->ffmpeg, SIGKILL);
        wait_for_ffmpeg(video, NULL);
    }
    if (video->input >= 0)
        close(video->input);
    if (video->messages >= 0)
        close(video->messages);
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

static bool send_frame(ScuVideo *video, GError **error)
{
    for (size_t sent = 0; sent < video->frame_size;) {
        ssize_t count =
            send(video->input, video->frame + sent, video->frame_size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return wait_for_ffmpeg(video, error) &&
                   scu_fail(error, SCU_ERROR_IO, "ffmpeg stopped before the last frame");
        }
        sent += MAX(count, 0);
    }
    return true;
}

bool scu_video_add_pixels(ScuVideo *video, const uint8_t *pixels, size_t stride, int ticks,
                          GError **error)
{
    scu_parallel_for(video->height, prepare_row, &(Preparation){video, pixels, stride});
    memmove(video->frame + video->frame_size - video->stride,
            video->frame + (video->height - 1) * video->stride, video->stride);
    for (int tick = 0; tick < ticks; tick++) {
        if (!send_frame(video, error))
            return false;
    }
    return true;
}

bool scu_video_add_picture(ScuVideo *video, const ScuPicture *picture, int ticks, GError **error)
{
    g_assert(picture->rect.width == video->width && picture->rect.height == video->height);
    return scu_picture_read(picture, 0, video->height, 8, video->frame, video->stride, error) &&
           scu_video_add_pixels(video, video->frame, video->stride, ticks, error);
}

bool scu_video_finish(ScuVideo *video, GError **error)
{
    return wait_for_ffmpeg(video, error);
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
                !(tick == 0 ? scu_video_add_picture(video, &picture, 1, error)
                            : send_frame(video, error)))
                return false;
        }
    }
    return scu_video_finish(video, error);
}
