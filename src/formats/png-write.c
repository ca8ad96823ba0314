#include "base/progress.h"
#include "formats/deflated-rows.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/png-file.h"
#include "formats/png.h"
#include "formats/profile.h"
#include "io/packing.h"

typedef struct {
    ScuOutput *output;
    int depth;
    ScuSamples samples;
    bool past_first_frame;
    uint32_t sequence; /* an animation numbers its chunks */
} Writer;

/* Its data is `fields` and then `bytes`. Takes the fields, which may be NULL. */
static bool write_chunk(Writer *writer, const char *type, GByteArray *fields, const uint8_t *bytes,
                        size_t size, GError **error)
{
    g_autoptr(GByteArray) head = g_byte_array_new();
    g_autoptr(GByteArray) taken = fields ? fields : g_byte_array_new();
    scu_put_u32(head, taken->len + size);
    scu_put_text(head, type);
    g_byte_array_append(head, taken->data, taken->len);
    uint32_t checksum = scu_crc32(0, head->data + 4, head->len - 4);
    uint32_t tail = GUINT32_TO_BE(scu_crc32(checksum, bytes, size));
    return scu_output_write(writer->output, head->data, head->len, error) &&
           (size == 0 || scu_output_write(writer->output, bytes, size, error)) &&
           scu_output_write(writer->output, &tail, sizeof tail, error);
}

static bool write_fields(Writer *writer, const char *type, GByteArray *taken, GError **error)
{
    return write_chunk(writer, type, taken, NULL, 0, error);
}

static bool write_profile(Writer *writer, GBytes *profile, GError **error)
{
    enum { PERCEPTUAL = 0 };
    GByteArray *fields = g_byte_array_new();
    /* In a 16-bit file Krita overlooks the short way of saying sRGB, and asks for a profile. */
    if (!profile && writer->depth == 8) {
        scu_put_u8(fields, PERCEPTUAL);
        return write_fields(writer, "sRGB", fields, error);
    }
    profile = scu_profile_to_embed(profile);
    scu_put_text(fields, "ICC profile");
    scu_put_u16(fields, 0); /* the name's end, and the only method of compression */
    scu_deflate(fields, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
    return write_fields(writer, "iCCP", fields, error);
}

static bool write_resolution(Writer *writer, double dpi, GError **error)
{
    enum { METRES = 1 };
    GByteArray *fields = g_byte_array_new();
    for (int axis = 0; axis < 2; axis++)
        scu_put_u32(fields, lrint(dpi / SCU_METRES_AN_INCH));
    scu_put_u8(fields, METRES);
    return write_fields(writer, "pHYs", fields, error);
}

static unsigned color_type(ScuSamples samples)
{
    return samples == SCU_SAMPLES_GRAY         ? SCU_PNG_GRAY
           : samples == SCU_SAMPLES_GRAY_ALPHA ? SCU_PNG_GRAY_ALPHA
           : samples == SCU_SAMPLES_RGB        ? SCU_PNG_RGB
                                               : SCU_PNG_RGBA;
}

static bool write_head(Writer *writer, const ScuPicture *picture, GError **error)
{
    if (!scu_output_write(writer->output, SCU_PNG_SIGNATURE, strlen(SCU_PNG_SIGNATURE), error))
        return false;
    GByteArray *fields = g_byte_array_new();
    scu_put_u32(fields, picture->rect.width);
    scu_put_u32(fields, picture->rect.height);
    scu_put_u8(fields, writer->depth);
    scu_put_u8(fields, color_type(writer->samples));
    scu_put_unsigned(fields, 0, 3); /* deflated, filtered by rows, not interlaced */
    return write_fields(writer, "IHDR", fields, error) &&
           (writer->depth == 1 || write_profile(writer, picture->profile, error)) &&
           (picture->dpi <= 0 || write_resolution(writer, picture->dpi, error));
}

static bool write_piece(void *context, const uint8_t *bytes, size_t size, GError **error)
{
    Writer *writer = context;
    if (!writer->past_first_frame)
        return write_chunk(writer, "IDAT", NULL, bytes, size, error);
    GByteArray *fields = g_byte_array_new();
    scu_put_u32(fields, writer->sequence++);
    return write_chunk(writer, "fdAT", fields, bytes, size, error);
}

static bool write_pixels(Writer *writer, const ScuPicture *picture, ScuProgress *progress,
                         GError **error)
{
    return scu_deflate_picture(picture, writer->depth, writer->samples, write_piece, writer,
                               progress, error);
}

bool scu_png_write(const ScuPicture *picture, int depth, ScuOutput *output, ScuProgress *progress,
                   GError **error)
{
    Writer writer = {output, depth, scu_picture_samples(picture)};
    return write_head(&writer, picture, error) && write_pixels(&writer, picture, progress, error) &&
           write_fields(&writer, "IEND", NULL, error);
}

GBytes *scu_png_encode(const ScuPicture *picture, int depth, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    return scu_png_write(picture, depth, output, progress, error) ? scu_output_take_bytes(output)
                                                                  : NULL;
}

/* A delay is a fraction of two 16-bit numbers: exact where the rate is whole. */
static void put_delay(GByteArray *fields, const ScuDocument *document, const ScuExportFrame *frame)
{
    double rate = document->canvas.animation.frame_rate;
    int units = rate == rint(rate) ? (int)rate : 1000;
    while (units > 1 && scu_export_frame_duration(document, frame, units) > UINT16_MAX)
        units /= 10;
    scu_put_u16(fields, MIN(scu_export_frame_duration(document, frame, MAX(units, 1)), UINT16_MAX));
    scu_put_u16(fields, MAX(units, 1));
}

static bool write_frame(Writer *writer, const ScuExport *export, const ScuExportFrame *frame,
                        ScuProgress *progress, GError **error)
{
    enum { REPLACE = 0 };
    ScuPicture picture = scu_export_picture(export, frame->plan);
    GByteArray *fields = g_byte_array_new();
    scu_put_u32(fields, writer->sequence++);
    scu_put_u32(fields, picture.rect.width);
    scu_put_u32(fields, picture.rect.height);
    scu_put_u32(fields, picture.rect.x);
    scu_put_u32(fields, picture.rect.y);
    put_delay(fields, export->document, frame);
    scu_put_u8(fields, SCU_PNG_KEEP);
    scu_put_u8(fields, REPLACE);
    return write_fields(writer, "fcTL", fields, error) &&
           write_pixels(writer, &picture, progress, error);
}

bool scu_apng_write(const ScuExport *export, ScuOutput *output, GError **error)
{
    g_autoptr(GArray) frames = scu_export_frames(export->document);
    Writer writer = {output, export->options.depth,
                     scu_export_frames_are_opaque(export, frames) ? SCU_SAMPLES_RGB
                                                                  : SCU_SAMPLES_RGBA};
    ScuPicture canvas = scu_export_picture(export, NULL);
    if (!write_head(&writer, &canvas, error))
        return false;
    GByteArray *fields = g_byte_array_new();
    scu_put_u32(fields, frames->len);
    scu_put_u32(fields, scu_export_play_count(export->document));
    if (!write_fields(&writer, "acTL", fields, error))
        return false;
    for (guint i = 0; i < frames->len; i++) {
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(export->progress, (double)i / frames->len, (i + 1.0) / frames->len);
        if (!write_frame(&writer, export, &g_array_index(frames, ScuExportFrame, i), stage, error))
            return false;
        writer.past_first_frame = true;
    }
    return write_fields(&writer, "IEND", NULL, error);
}
