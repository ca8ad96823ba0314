#include "formats/flat.h"

#include "formats/codec.h"
#include "formats/png-file.h"
#include "formats/png.h"

static bool has_at(GBytes *bytes, size_t offset, const char *magic, size_t size)
{
    const void *there = g_bytes_get_region(bytes, 1, offset, size);
    return there && memcmp(there, magic, size) == 0;
}

#define HAS_AT(bytes, offset, magic) has_at(bytes, offset, magic, sizeof(magic) - 1)

static bool is_png(GBytes *bytes)
{
    return HAS_AT(bytes, 0, SCU_PNG_SIGNATURE);
}

static bool is_jpeg(GBytes *bytes)
{
    return HAS_AT(bytes, 0, "\xff\xd8\xff");
}

/* In either byte order; a plus is BigTIFF. */
static bool is_tiff(GBytes *bytes)
{
    return HAS_AT(bytes, 0, "II*\0") || HAS_AT(bytes, 0, "MM\0*") || HAS_AT(bytes, 0, "II+\0") ||
           HAS_AT(bytes, 0, "MM\0+");
}

static bool is_webp(GBytes *bytes)
{
    return HAS_AT(bytes, 0, "RIFF") && HAS_AT(bytes, 8, "WEBP");
}

/* Video is kept in the same kind of container, under other brands. */
static bool is_heic(GBytes *bytes)
{
    return HAS_AT(bytes, 4, "ftyphei") || HAS_AT(bytes, 4, "ftypmif1") ||
           HAS_AT(bytes, 4, "ftypmsf1") || HAS_AT(bytes, 4, "ftypavif") ||
           HAS_AT(bytes, 4, "ftypavis");
}

static bool is_gif(GBytes *bytes)
{
    return HAS_AT(bytes, 0, "GIF87a") || HAS_AT(bytes, 0, "GIF89a");
}

static bool write_png(const ScuExport *export, ScuOutput *output, GError **error)
{
    g_autoptr(ScuPlan) plan = scu_document_plan(export->document, SCU_PLAN_PICTURE);
    ScuPicture picture = scu_export_picture(export, plan);
    return scu_png_write(&picture, export->options.depth, output, export->progress, error);
}

static ScuDocument *read_jpeg(const ScuImport *import, GError **error)
{
    return scu_codec_read(&scu_jpeg_format, import, error);
}

static ScuDocument *read_tiff(const ScuImport *import, GError **error)
{
    return scu_codec_read(&scu_tiff_format, import, error);
}

static ScuDocument *read_webp(const ScuImport *import, GError **error)
{
    return scu_codec_read(&scu_webp_format, import, error);
}

static ScuDocument *read_heic(const ScuImport *import, GError **error)
{
    return scu_codec_read(&scu_heic_format, import, error);
}

static ScuDocument *read_gif(const ScuImport *import, GError **error)
{
    return scu_codec_read(&scu_gif_format, import, error);
}

const ScuCodecLimits *scu_codec_limits(const ScuFormat *format)
{
    static const ScuCodecLimits webp = {16383, 1, 11, true}, gif = {8192, 10, 20, false};
    return format == &scu_gif_format ? &gif : &webp;
}

int scu_codec_delay(const ScuFormat *format, const ScuExport *export, const ScuExportFrame *frame)
{
    const ScuCodecLimits *limits = scu_codec_limits(format);
    int wanted = limits->delay_unit *
                 scu_export_frame_duration(export->document, frame, 1000 / limits->delay_unit);
    int delay = CLAMP(wanted, limits->shortest_delay, UINT16_MAX * 10);
    if (delay != wanted) {
        scu_note(export->notes, "%s cannot hold this frame rate, and plays at the nearest.",
                 format->info.name);
    }
    return delay;
}

static bool write_webp(const ScuExport *export, ScuOutput *output, GError **error)
{
    return scu_codec_write(&scu_webp_format, export, output, error);
}

static bool write_gif(const ScuExport *export, ScuOutput *output, GError **error)
{
    return scu_codec_write(&scu_gif_format, export, output, error);
}

bool scu_export_check_side(const ScuExport *export, const char *format, int max_side,
                           GError **error)
{
    const ScuCanvas *canvas = &export->document->canvas;
    return MAX(canvas->width, canvas->height) <= max_side ||
           scu_fail(error, SCU_ERROR_LIMIT,
                    "The painting is %d × %d, and a %s can be at most %d pixels a side",
                    canvas->width, canvas->height, format, max_side);
}

enum {
    READS = SCU_FORMAT_READS,
    WRITES = SCU_FORMAT_WRITES,
    ALPHA = SCU_FORMAT_ALPHA,
    ANIMATION = SCU_FORMAT_ANIMATION,
    DEPTH = SCU_FORMAT_DEPTH,
    QUALITY = SCU_FORMAT_QUALITY,
    PAGES = SCU_FORMAT_PAGES,
    GRAY = SCU_FORMAT_GRAY,
    CMYK = SCU_FORMAT_CMYK,
    ONE_BIT = SCU_FORMAT_ONE_BIT,
};

const ScuFormat scu_png_format = {
    {"PNG", {"png"}, "image/png", READS | WRITES | ALPHA | DEPTH | GRAY | ONE_BIT},
    is_png,
    scu_png_read,
    write_png,
};

const ScuFormat scu_jpeg_format = {
    {"JPEG", {"jpg", "jpeg", "jfif"}, "image/jpeg", READS | WRITES | QUALITY | GRAY | CMYK},
    is_jpeg,
    read_jpeg,
    scu_jpeg_write,
};

const ScuFormat scu_tiff_format = {
    {"TIFF", {"tif", "tiff"}, "image/tiff", READS | WRITES | ALPHA | DEPTH | GRAY | CMYK | ONE_BIT},
    is_tiff,
    read_tiff,
    scu_tiff_write,
};

const ScuFormat scu_webp_format = {
    {"WebP", {"webp"}, "image/webp", READS | WRITES | ALPHA | ANIMATION | QUALITY},
    is_webp,
    read_webp,
    write_webp,
};

const ScuFormat scu_heic_format = {
    {"HEIC", {"heic", "heif", "avif"}, "image/heif", READS | ALPHA},
    is_heic,
    read_heic,
};

const ScuFormat scu_pdf_format = {
    {"PDF", {"pdf"}, "application/pdf", WRITES | ALPHA | DEPTH | PAGES | GRAY | CMYK | ONE_BIT},
    .write = scu_pdf_write,
};

const ScuFormat scu_gif_format = {
    {"GIF", {"gif"}, "image/gif", READS | WRITES | ANIMATION},
    is_gif,
    read_gif,
    write_gif,
};

const ScuFormat scu_apng_format = {
    {"Animated PNG", {"apng"}, "image/apng", READS | WRITES | ALPHA | ANIMATION | DEPTH},
    is_png,
    scu_png_read,
    scu_apng_write,
};

const ScuFormat scu_mp4_format = {
    {"MP4", {"mp4"}, "video/mp4", WRITES | ANIMATION | QUALITY},
    .write = scu_mp4_write,
};
