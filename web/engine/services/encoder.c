/* MP4, WebP and GIF. The browser's encoders all take frames and give pieces of a file: see
 * web/src/services/encoder.ts. */
#include "base/error.h"
#include "base/progress.h"
#include "call.h"
#include "formats/codec.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/profile.h"
#include "formats/video-encoder.h"

enum { PIECE_SIZE = 1 << 18 };

struct ScuVideoEncoder {
    ScuOutput *output;
    size_t frame_size;
    uint8_t piece[PIECE_SIZE];
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuVideoEncoder, scu_video_encoder_free)

/* Takes the settings. */
static ScuVideoEncoder *encoder_new(const char *kind, int width, int height, json_object *settings,
                                    GBytes *profile, ScuOutput *output, GError **error)
{
    g_autoptr(ScuVideoEncoder) self = g_new(ScuVideoEncoder, 1);
    self->output = output;
    self->frame_size = scu_rgba_size(8) * width * height;
    scu_json_add(settings, "{'width': %d, 'height': %d}", width, height);
    size_t size = 0;
    const void *bytes = profile ? g_bytes_get_data(profile, &size) : NULL;
    return web_service_run(self, kind, settings, bytes, size, error) ? g_steal_pointer(&self)
                                                                     : NULL;
}

void scu_video_encoder_free(ScuVideoEncoder *encoder)
{
    web_service_close(encoder);
    g_free(encoder);
}

static bool write_pieces(ScuVideoEncoder *self, GError **error)
{
    for (;;) {
        g_autoptr(json_object) piece =
            web_service_call(self, "takePiece", NULL, self->piece, PIECE_SIZE, error);
        size_t size = scu_json_get_int(piece, "size");
        if (size == 0)
            return piece != NULL;
        if (!scu_output_write_at(self->output, (uint64_t)scu_json_get_number(piece, "position"),
                                 self->piece, size, error))
            return false;
    }
}

static bool add_frame(ScuVideoEncoder *self, const uint8_t *rgba, int milliseconds, GError **error)
{
    return web_service_run(self, "add", json_object_new_int(milliseconds), rgba, self->frame_size,
                           error) &&
           write_pieces(self, error);
}

bool scu_video_encoder_finish(ScuVideoEncoder *encoder, GError **error)
{
    return web_service_run(encoder, "finish", NULL, NULL, 0, error) && write_pieces(encoder, error);
}

/* --- Video --- */

ScuVideoEncoder *scu_video_encoder_new(ScuOutput *output, const ScuVideoEncoding *encoding,
                                       GError **error)
{
    json_object *settings = scu_json_format(
        "{'fileWidth': %d, 'fileHeight': %d, 'frameRate': %f, 'quality': %d}", encoding->file_width,
        encoding->file_height, encoding->frame_rate, encoding->quality);
    return encoder_new("MP4", encoding->width, encoding->height, settings, NULL, output, error);
}

bool scu_video_encoder_add(ScuVideoEncoder *encoder, const uint8_t *frame, GError **error)
{
    return add_frame(encoder, frame, 0, error);
}

/* --- WebP and GIF --- */

bool scu_codec_write(const ScuFormat *format, const ScuExport *export, ScuOutput *output,
                     GError **error)
{
    const ScuCanvas *canvas = &export->document->canvas;
    const ScuCodecLimits *limits = scu_codec_limits(format);
    if (!scu_export_check_side(export, format->info.name, limits->max_side, error))
        return false;
    g_autoptr(GArray) frames = scu_export_frames(export->document);
    json_object *settings =
        scu_json_format("{'frames': %u, 'plays': %d, 'quality': %d}", frames->len,
                        scu_export_play_count(export->document), export->options.quality);
    g_autoptr(ScuVideoEncoder) self =
        encoder_new(format->info.name, canvas->width, canvas->height, settings,
                    scu_profile_to_embed(scu_export_profile(export)), output, error);
    if (!self)
        return false;
    size_t area = (size_t)canvas->width * canvas->height;
    g_autofree uint8_t *rgba = g_try_malloc(self->frame_size);
    if (!rgba)
        return scu_fail(error, SCU_ERROR_LIMIT, "There is not enough memory for a %s of this size",
                        format->info.name);
    g_autoptr(ScuConverter) converter =
        scu_converter_new8(limits->has_profile ? NULL : canvas->profile, NULL);
    for (guint i = 0; i < frames->len; i++) {
        const ScuExportFrame *frame = &g_array_index(frames, ScuExportFrame, i);
        ScuPicture picture = scu_export_picture(export, frame->plan);
        if (!scu_progress_report(export->progress, (double)i / frames->len, error) ||
            !scu_picture_read(&picture, 0, canvas->height, 8, rgba,
                              canvas->width * scu_rgba_size(8), error))
            return false;
        scu_converter_run8(converter, rgba, area);
        if (!add_frame(self, rgba, frames->len > 1 ? scu_codec_delay(format, export, frame) : 0,
                       error))
            return false;
    }
    return scu_video_encoder_finish(self, error);
}
