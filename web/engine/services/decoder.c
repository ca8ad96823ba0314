/* WebP, HEIC, AVIF, GIF and TIFF, as far as the browser can read them: see
 * web/src/services/decoder.ts. It gives upright pixels in sRGB or in Display P3. */
#include "base/progress.h"
#include "call.h"
#include "formats/codec.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/profile.h"
#include "io/reader.h"
#include "jpeg-read.h"

typedef struct {
    ScuRect rect;
    GBytes *profile; /* built in */
} Decoder;

static void decoder_clear(Decoder *self)
{
    web_service_close(self);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoder, decoder_clear)

/* From `offset` bytes before the first place that has the text. */
static ScuReader find(GBytes *file, const char *text, size_t offset)
{
    ScuReader all = scu_reader_of(file), rest = all;
    scu_read_bytes(&rest, offset);
    const uint8_t *found = rest.failed ? NULL : memmem(rest.at, rest.left, text, strlen(text));
    scu_read_bytes(&all, found ? (uint64_t)(found - offset - all.at) : UINT64_MAX);
    return all;
}

/* All these formats hold a profile in one piece, so it is found by its own header. The browser
 * applies it, and this only chooses a space that is wide enough for the result. */
static GBytes *profile_of(GBytes *file)
{
    enum { CLASS_OFFSET = 12, BT709 = 1, UNSPECIFIED };
    ScuReader codes = find(file, "colrnclx", 0);
    if (scu_read_tag(&codes, "colrnclx") && scu_read_u16(&codes) > UNSPECIFIED)
        return g_bytes_ref(scu_profile_named(SCU_PROFILE_DISPLAY_P3));
    ScuReader header = find(file, "mntrRGB XYZ ", CLASS_OFFSET), icc = header;
    icc = scu_read_part(&icc, scu_read_u32(&header));
    g_autoptr(GBytes) embedded = icc.failed ? NULL : g_bytes_new(icc.at, icc.left);
    return scu_profile_adopt(embedded);
}

static bool read_rows(void *context, int first_row, int row_count, void *pixels, size_t stride,
                      GError **error)
{
    const Decoder *self = context;
    return web_service_run(self, "readRows",
                           scu_json_format("{'first': %d, 'count': %d, 'stride': %d}", first_row,
                                           row_count, (int)stride),
                           pixels, stride * (row_count - 1) + self->rect.width * scu_rgba_size(8),
                           error);
}

static ScuImage *read_frame(Decoder *self, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuImage) image = g_new(ScuImage, 1);
    *image = (ScuImage){self->rect, .profile = self->profile ? g_bytes_ref(self->profile) : NULL};
    return scu_tiles_from_source(read_rows, self, self->rect, 8, &image->tiles, progress, error)
               ? g_steal_pointer(&image)
               : NULL;
}

static ScuDocument *read_animation(Decoder *self, int count, bool loops, ScuProgress *progress,
                                   GError **error)
{
    g_autoptr(ScuFrameList) frames = scu_frame_list_new(self->rect, count, error);
    for (int i = 0; frames && i < count; i++) {
        if (!scu_progress_report(progress, (double)i / count, error))
            return NULL;
        g_autoptr(json_object) timing = web_service_call(self, "nextFrame", NULL, NULL, 0, error);
        ScuImage *frame = timing ? read_frame(self, NULL, error) : NULL;
        if (!frame ||
            !scu_frame_list_add(frames, frame, scu_json_get_number(timing, "seconds"), error))
            return NULL;
    }
    return frames ? scu_frame_list_finish(frames, loops, error) : NULL;
}

ScuDocument *scu_codec_read(const ScuFormat *format, const ScuImport *import, GError **error)
{
    if (format == &scu_jpeg_format)
        return web_jpeg_read(import, error);
    g_auto(Decoder) self = {0};
    g_autoptr(GBytes) own = profile_of(import->bytes);
    json_object *arguments =
        scu_json_format("{'name': %s, 'type': %s, 'wide': %i, 'still': %i}", format->info.name,
                        format->info.media_type, own != NULL, import->still);
    g_autoptr(json_object) header =
        web_service_call(&self, "decoder", arguments, g_bytes_get_data(import->bytes, NULL),
                         g_bytes_get_size(import->bytes), error);
    if (!header)
        return NULL;
    self.rect =
        (ScuRect){0, 0, scu_json_get_int(header, "width"), scu_json_get_int(header, "height")};
    if (scu_json_get_bool(header, "wide"))
        self.profile = scu_profile_named(SCU_PROFILE_DISPLAY_P3);
    if (!scu_profile_equal(own, self.profile))
        scu_note(import->notes, "Its colours were converted to %s.",
                 self.profile ? "Display P3" : "sRGB");

    if (scu_json_get_bool(header, "lacksFrames"))
        scu_note(import->notes, "This browser can read only its first frame.");
    int count = scu_json_get_int(header, "frames");
    if (count > 1)
        return read_animation(&self, count, scu_json_get_bool(header, "loops"), import->progress,
                              error);
    g_autoptr(ScuImage) still = read_frame(&self, import->progress, error);
    return still ? scu_document_from_image(still, import->name, error) : NULL;
}
