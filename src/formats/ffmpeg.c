/* Video through the ffmpeg program. */
#include "base/error.h"
#include "formats/video-encoder.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct ScuVideoEncoder {
    size_t frame_size;
    GPid ffmpeg;
    /* Its input is a socket, since writing to a pipe that has closed would raise SIGPIPE. */
    int input, messages;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuVideoEncoder, scu_video_encoder_free)

static bool fail_to_start(const GError *cause, GError **error)
{
    if (g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT)) {
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "Video needs the ffmpeg program, which is not installed. Install it, or "
                        "export as GIF, APNG or WebP");
    }
    return scu_fail(error, SCU_ERROR_IO, "Could not start ffmpeg: %s", cause->message);
}

/* The arguments for the best encoder that this ffmpeg has. Builds under the LGPL lack x264, and
 * those that avoid patents lack H.264 altogether. */
static char *choose_codec(int quality, GError **error)
{
    g_autofree char *encoders = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_spawn_sync(NULL, (char **)(const char *[]){"ffmpeg", "-v", "quiet", "-encoders", NULL},
                      NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &encoders,
                      NULL, NULL, &cause)) {
        fail_to_start(cause, error);
        return NULL;
    }
    int quantizer = 50 - quality * 2 / 5;
    if (strstr(encoders, " libx264 "))
        return g_strdup_printf("libx264 -preset veryfast -crf %d", quantizer);
    /* It can only aim for a bit rate, so it gets ample bits and a fixed quantizer. */
    if (strstr(encoders, " libopenh264 "))
        return g_strdup_printf("libopenh264 -b:v 200M -qmin %d -qmax %d", quantizer, quantizer);
    /* ffmpeg's own, whose scale is linear where H.264's doubles with every six steps. */
    return g_strdup_printf("mpeg4 -q:v %ld", CLAMP(lrint(exp2((quantizer - 12) / 6.0)), 1, 31));
}

/* The colours are tagged on the frames, as ffmpeg 7 lets those override the encoder's options, and
 * on the encoder, as earlier releases look only there. */
static GStrv ffmpeg_arguments(const ScuVideoEncoding *encoding, const char *codec, const char *path)
{
    char rate[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *words = g_strdup_printf(
        "ffmpeg -v error -nostdin -f rawvideo -pixel_format rgb0 -video_size %dx%d -framerate %s "
        "-i pipe:0 -vf scale=%d:%d:out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,"
        "format=yuv420p,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "
        "-c:v %s -movflags +faststart+write_colr -f mp4 -y file:",
        encoding->width, encoding->height,
        g_ascii_formatd(rate, sizeof rate, "%.6f", encoding->frame_rate), encoding->file_width,
        encoding->file_height, codec);
    /* The path joins after the split, so it stays one word whatever is in it. */
    GStrv arguments = g_strsplit(words, " ", -1);
    char **last = &arguments[g_strv_length(arguments) - 1];
    g_autofree char *scheme = *last;
    *last = g_strconcat(scheme, path, NULL);
    return arguments;
}

static bool start_ffmpeg(ScuVideoEncoder *encoder, GStrv arguments, GError **error)
{
    int ends[2];
    encoder->messages = memfd_create("ffmpeg", MFD_CLOEXEC);
    if (encoder->messages < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return scu_fail(error, SCU_ERROR_IO, "Could not start ffmpeg: %s", g_strerror(errno));
    encoder->input = ends[0];
    g_autoptr(GError) cause = NULL;
    g_spawn_async_with_fds(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                           NULL, NULL, &encoder->ffmpeg, ends[1], encoder->messages,
                           encoder->messages, &cause);
    close(ends[1]);
    return !cause || fail_to_start(cause, error);
}

ScuVideoEncoder *scu_video_encoder_new(ScuOutput *output, const ScuVideoEncoding *encoding,
                                       GError **error)
{
    g_autofree char *codec = choose_codec(encoding->quality, error);
    const char *path = codec ? scu_output_temporary_path(output, error) : NULL;
    if (!path)
        return NULL;
    g_autoptr(ScuVideoEncoder) encoder = g_new(ScuVideoEncoder, 1);
    *encoder = (ScuVideoEncoder){(size_t)encoding->width * encoding->height * 4, .input = -1,
                                 .messages = -1};
    g_auto(GStrv) arguments = ffmpeg_arguments(encoding, codec, path);
    return start_ffmpeg(encoder, arguments, error) ? g_steal_pointer(&encoder) : NULL;
}

bool scu_video_encoder_finish(ScuVideoEncoder *encoder, GError **error)
{
    shutdown(encoder->input, SHUT_WR);
    int status = -1;
    while (encoder->ffmpeg && waitpid(encoder->ffmpeg, &status, 0) < 0 && errno == EINTR)
        continue;
    encoder->ffmpeg = 0;
    /* It says nothing but errors, and after some, such as a full disk, it still exits with 0. */
    char said[300] = {0};
    bool silent = pread(encoder->messages, said, sizeof said - 1, 0) == 0;
    if (silent && status == 0)
        return true;
    if (silent)
        g_strlcpy(said, "it gave no reason", sizeof said);
    g_autofree char *reason = g_utf8_make_valid(said, (gssize)strcspn(said, "\n"));
    return scu_fail(error, SCU_ERROR_IO, "ffmpeg could not write the video: %s", reason);
}

void scu_video_encoder_free(ScuVideoEncoder *encoder)
{
    if (encoder->ffmpeg) {
        kill(encoder->ffmpeg, SIGKILL);
        scu_video_encoder_finish(encoder, NULL);
    }
    if (encoder->input >= 0)
        close(encoder->input);
    if (encoder->messages >= 0)
        close(encoder->messages);
    g_free(encoder);
}

bool scu_video_encoder_add(ScuVideoEncoder *encoder, const uint8_t *frame, GError **error)
{
    for (size_t sent = 0; sent < encoder->frame_size;) {
        ssize_t count =
            send(encoder->input, frame + sent, encoder->frame_size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return scu_video_encoder_finish(encoder, error) &&
                   scu_fail(error, SCU_ERROR_IO, "ffmpeg stopped before the last frame");
        }
        sent += MAX(count, 0);
    }
    return true;
}
