/* JPEG, WebP, HEIC, GIF and the rarer TIFFs. Each names its loader: libvips never gets to guess, so
 * no file reaches the many other loaders that it has. */
#include "base/error.h"
#include "base/progress.h"
#include "formats/codec.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/libvips.h"
#include "formats/losses.h"
#include "formats/press.h"
#include "formats/profile.h"
#include "formats/row-kernels.h"
#include "formats/tiff-read.h"

enum { HARMLESS_PIXELS = 1 << 26, MAX_CHANNELS = 24 };

typedef struct {
    const char *operation;
    bool animates;
    /* Its decoder holds the whole picture, however little of it the file has. */
    int64_t max_pixels;
} Loader;

typedef struct {
    VipsImage *image;
    int top;    /* of the frame, as an animation is one tall image */
    int colors; /* bands before the alpha, if there is one */
    int depth;  /* of the RGBA */
    ScuConverter *inks;
} Source;

static bool fail_damaged(GError **error)
{
    return scu_libvips_fail(error, SCU_ERROR_DAMAGED, "The image is damaged");
}

/* Sixteen bits, with alpha last whether or not the image has one. */
static void gather_samples(const Source *source, uint16_t *to, const void *row, int colors)
{
    const VipsImage *image = source->image;
    bool wide = image->BandFmt == VIPS_FORMAT_USHORT;
    for (int x = 0; x < image->Xsize; x++) {
        for (int channel = 0; channel <= colors; channel++) {
            int band = channel == colors ? source->colors : MIN(channel, source->colors - 1);
            size_t index = (size_t)x * image->Bands + band;
            *to++ = band >= image->Bands ? UINT16_MAX
                    : wide               ? ((const uint16_t *)row)[index]
                                         : ((const uint8_t *)row)[index] * 257;
        }
    }
}

static void convert_row(const Source *source, void *rgba, const uint8_t *row, void *scratch)
{
    int width = source->image->Xsize, bands = source->image->Bands;
    if (source->inks) {
        gather_samples(source, scratch, row, source->colors);
        scu_converter_run(source->inks, scratch, rgba, width);
    } else if (source->depth == 16) {
        gather_samples(source, rgba, row, 3);
    } else {
        /* A copy, since unpacking reads a little past the end. */
        memcpy(scratch, row, (size_t)width * bands);
        SCU_KERNELS(scu_row_kernels)->unpack(rgba, scratch, width, 8, bands);
    }
}

static bool read_rows(void *context, int first_row, int row_count, void *pixels, size_t stride,
                      GError **error)
{
    const Source *source = context;
    /* A region belongs to one thread, and the next call may come on another. */
    g_autoptr(ScuVipsRegion) region = scu_libvips.vips_region_new(source->image);
    VipsRect rect = {0, source->top + first_row, source->image->Xsize, row_count};
    if (scu_libvips.vips_region_prepare(region, &rect) != 0)
        return fail_damaged(error);
    g_autofree void *scratch = g_new0(uint16_t, (size_t)rect.width * (SCU_CHANNELS + 1));
    for (int y = 0; y < row_count; y++) {
        convert_row(source, (uint8_t *)pixels + y * stride, scu_libvips_row(region, rect.top + y),
                    scratch);
    }
    return true;
}

/* What a field holds has to be copied, as libvips replaces them all when it starts to decode. */
static bool has_field(VipsImage *image, const char *name)
{
    return scu_libvips.vips_image_get_typeof(image, name) != 0;
}

static GBytes *embedded_profile(VipsImage *image)
{
    const void *bytes;
    size_t size;
    if (!has_field(image, VIPS_META_ICC_NAME) ||
        scu_libvips.vips_image_get_blob(image, VIPS_META_ICC_NAME, &bytes, &size) != 0)
        return NULL;
    return g_bytes_new(bytes, size);
}

static double dpi_of(VipsImage *image)
{
    /* One pixel a millimetre is how libvips says that it does not know. */
    if (image->Xres != 1)
        return scu_dpi_from_metric(image->Xres * 1000);
    /* Nor does it look in a WebP's EXIF, which it shows as "300/1 (...)". */
    const char *name = "exif-ifd0-XResolution", *fraction, *unit = "in";
    if (!has_field(image, name) || scu_libvips.vips_image_get_string(image, name, &fraction) != 0)
        return 0;
    if (has_field(image, VIPS_META_RESOLUTION_UNIT))
        scu_libvips.vips_image_get_string(image, VIPS_META_RESOLUTION_UNIT, &unit);
    char *slash;
    double count = g_ascii_strtod(fraction, &slash);
    count /= *slash == '/' ? g_ascii_strtod(slash + 1, NULL) : 1;
    return isfinite(count) ? count * (g_str_equal(unit, "cm") ? 2.54 : 1) : 0;
}

static ScuImage *read_frame(VipsImage *image, GBytes *profile, int top, ScuRect rect,
                            ScuProgress *progress, GError **error)
{
    bool has_inks = image->Type == VIPS_INTERPRETATION_CMYK && image->Bands >= 4;
    g_autoptr(ScuConverter) inks =
        has_inks ? scu_converter_new(SCU_MODEL_CMYK, profile, NULL) : NULL;
    int colors = has_inks ? 4 : image->Bands >= 3 ? 3 : 1;
    bool is_rgba8 = image->BandFmt == VIPS_FORMAT_UCHAR && colors == 3 && image->Bands <= 4;
    Source source = {image, top, colors, is_rgba8 ? 8 : 16, inks};

    g_autoptr(ScuImage) frame = g_new(ScuImage, 1);
    *frame = (ScuImage){rect, .dpi = dpi_of(image),
                        .depth = image->BandFmt == VIPS_FORMAT_USHORT ? 16 : 8};
    if (!scu_tiles_from_source(read_rows, &source, rect, source.depth, &frame->tiles, progress,
                               error) ||
        !scu_image_adopt_profile(frame, has_inks ? NULL : profile, colors == 1, error) ||
        !scu_image_turn_upright(frame, scu_libvips.vips_image_get_orientation(image), error))
        return NULL;
    return g_steal_pointer(&frame);
}

static ScuDocument *read_animation(VipsImage *image, GBytes *profile, ScuRect rect,
                                   ScuProgress *progress, GError **error)
{
    int count = image->Ysize / rect.height, *stored_delays = NULL, delay_count = 0, plays = 0;
    g_autoptr(ScuFrameList) frames = scu_frame_list_new(rect, count, error);
    if (!frames)
        return NULL;
    if (has_field(image, "delay"))
        scu_libvips.vips_image_get_array_int(image, "delay", &stored_delays, &delay_count);
    g_autofree int *delays = g_memdup2(stored_delays, delay_count * sizeof *delays);
    if (has_field(image, "loop"))
        scu_libvips.vips_image_get_int(image, "loop", &plays);
    for (int i = 0; i < count; i++) {
        if (!scu_progress_report(progress, (double)i / count, error))
            return NULL;
        ScuImage *frame = read_frame(image, profile, i * rect.height, rect, NULL, error);
        if (!frame ||
            !scu_frame_list_add(frames, frame, i < delay_count ? delays[i] / 1000.0 : 0, error))
            return NULL;
    }
    return scu_frame_list_finish(frames, plays != 1, error);
}

/* Only the header is read here; pixels are decoded as they are asked for, from the top down. */
static VipsImage *open_image(const ScuImport *import, const Loader *loader, GError **error)
{
    if (!scu_libvips_load(error))
        return NULL;
    size_t size;
    const void *bytes = g_bytes_get_data(import->bytes, &size);
    g_autoptr(ScuVipsArea) blob = (VipsArea *)scu_libvips.vips_blob_new(NULL, bytes, size);
    VipsImage *image = NULL;
    const char *all_frames = loader->animates && !import->still ? "n" : NULL;
    if (scu_libvips.vips_call(loader->operation, blob, &image, "access", VIPS_ACCESS_SEQUENTIAL,
                              "fail-on", VIPS_FAIL_ON_ERROR, all_frames, -1, NULL) != 0)
        fail_damaged(error);
    return image;
}

/* Whole numbers that a profile can describe; a LogLuv TIFF comes as floats. */
static bool has_plain_samples(const VipsImage *image)
{
    return image->Coding == VIPS_CODING_NONE &&
           (image->BandFmt == VIPS_FORMAT_UCHAR || image->BandFmt == VIPS_FORMAT_USHORT);
}

static bool check_limits(const Loader *loader, ScuRect rect, int channels, GError **error)
{
    if (channels > MAX_CHANNELS) {
        return scu_fail(error, SCU_ERROR_LIMIT, "The image has %d channels, and the limit is %d",
                        channels, MAX_CHANNELS);
    }
    if (!scu_image_check_size(rect.width, rect.height, error))
        return false;
    return loader->max_pixels == 0 || (int64_t)scu_rect_area(rect) <= loader->max_pixels ||
           scu_fail(error, SCU_ERROR_LIMIT,
                    "The image is too large: it says that it is %d × %d, and the limit for this "
                    "file is %d million pixels",
                    rect.width, rect.height, (int)(loader->max_pixels / 1000000));
}

static ScuDocument *read_with(const ScuImport *import, const Loader *loader, GError **error)
{
    g_autoptr(ScuVipsImage) opened = open_image(import, loader, error);
    if (!opened)
        return NULL;
    int height = loader->animates ? scu_libvips.vips_image_get_page_height(opened) : opened->Ysize;
    ScuRect rect = {0, 0, opened->Xsize, height};
    if (!check_limits(loader, rect, opened->Bands, error))
        return NULL;
    g_autoptr(ScuVipsImage) converted = NULL;
    if (!has_plain_samples(opened) &&
        (scu_libvips.vips_call("colourspace", opened, &converted, VIPS_INTERPRETATION_RGB16,
                               NULL) != 0 ||
         !has_plain_samples(converted))) {
        scu_libvips_fail(error, SCU_ERROR_UNSUPPORTED, "The image's kind of samples is not known");
        return NULL;
    }
    VipsImage *image = converted ? converted : opened;
    g_autoptr(GBytes) profile = converted ? NULL : embedded_profile(image);
    if (image->Ysize > height)
        return read_animation(image, profile, rect, import->progress, error);

    scu_note_unread_pictures(import->notes, scu_libvips.vips_image_get_n_pages(opened));
    if (converted)
        scu_note_floats(import->notes, 32);
    if (image->Type == VIPS_INTERPRETATION_CMYK)
        scu_note(import->notes, "Its CMYK colours were converted to sRGB.");
    g_autoptr(ScuImage) still = read_frame(image, profile, 0, rect, import->progress, error);
    ScuDocument *draft = still ? scu_document_from_image(still, import->name, error) : NULL;
    scu_document_remember_inks(draft, profile);
    return draft;
}

/* Past what is harmless in any case, a picture must be backed by a file of some size. */
static int64_t in_proportion(const ScuImport *import, int64_t pixels_a_byte)
{
    return MAX((int64_t)g_bytes_get_size(import->bytes) * pixels_a_byte, HARMLESS_PIXELS);
}

ScuDocument *scu_codec_read(const ScuFormat *format, const ScuImport *import, GError **error)
{
    if (format == &scu_tiff_format && scu_tiff_is_direct(import->bytes))
        return scu_tiff_read(import, error);
    Loader loader = {"tiffload_buffer"};
    if (format == &scu_jpeg_format) /* no block of 8 x 8 takes less than a bit */
        loader = (Loader){"jpegload_buffer", false, in_proportion(import, 8 * 64)};
    else if (format == &scu_webp_format)
        loader = (Loader){"webpload_buffer", true, in_proportion(import, 4096)};
    else if (format == &scu_heic_format)
        loader = (Loader){"heifload_buffer", false, 1 << 28};
    else if (format == &scu_gif_format)
        loader = (Loader){"gifload_buffer", true, HARMLESS_PIXELS};
    return read_with(import, &loader, error);
}
