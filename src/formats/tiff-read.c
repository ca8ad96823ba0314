/* A TIFF's pixels come in blocks, which are tiles or strips, with a pixel's samples either together
 * or each in a plane of its own. One row of blocks is held at a time. */
#include "formats/tiff-read.h"

#include "formats/frames.h"
#include "formats/libtiff.h"
#include "formats/losses.h"
#include "formats/press.h"
#include "formats/row-kernels.h"
#include "formats/tiff-directory.h"
#include "formats/tiff-samples.h"
#include "formats/tones.h"

enum {
    MAX_SAMPLES = 24,
    MAX_WHOLE_STRIP_SIZE = 1 << 24, /* a larger one is decoded row by row */
    MAX_BLOCK_ROW_SIZE = 1 << 30,
    PHOTOSHOP_LAYERS_TAG = 37724,
};

typedef enum { TILES, STRIPS, SINGLE_ROWS } Blocks;

/* Each has a handle of its own, as a decoder cannot go back and forth between planes. */
typedef struct {
    ScuTiff *tiff;
    int number;
    uint8_t *blocks;
} Plane;

typedef struct {
    ScuTiff *tiff;
    ScuRect rect;
    ScuTiffSamples samples;
    ScuConverter *converter;
    int sample_count, alpha_sample;
    bool planar;

    Blocks blocks;
    uint32_t block_width, block_height;
    size_t row_size, block_size; /* of one block */
    int64_t loaded_row;          /* the first of the blocks that are held, or -1 */
    Plane planes[SCU_TIFF_MAX_CHANNELS];
    int plane_count;
} Reading;

static void clear_reading(Reading *reading)
{
    for (int i = 0; i < reading->plane_count; i++) {
        g_clear_pointer(&reading->planes[i].tiff, scu_tiff_close);
        g_free(reading->planes[i].blocks);
    }
    g_clear_pointer(&reading->tiff, scu_tiff_close);
    scu_converter_free(reading->converter);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

static int short_field(const ScuTiff *tiff, uint32_t tag, uint16_t fallback)
{
    scu_libtiff.TIFFGetField(tiff->handle, tag, &fallback);
    return fallback;
}

static uint32_t long_field(const ScuTiff *tiff, uint32_t tag, uint32_t fallback)
{
    scu_libtiff.TIFFGetField(tiff->handle, tag, &fallback);
    return fallback;
}

static int photometric_of(const ScuTiff *tiff)
{
    return short_field(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
}

static bool find_model(const ScuTiff *tiff, ScuColorModel *model)
{
    switch (photometric_of(tiff)) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
        *model = SCU_MODEL_GRAY;
        return true;
    case PHOTOMETRIC_RGB:
        *model = SCU_MODEL_RGB;
        return true;
    case PHOTOMETRIC_SEPARATED:
        *model = SCU_MODEL_CMYK;
        return true;
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
        *model = SCU_MODEL_LAB;
        return true;
    default:
        return false;
    }
}

/* One that does not open counts, so that reading it says why. */
bool scu_tiff_is_direct(GBytes *bytes)
{
    g_autoptr(ScuTiff) tiff = scu_tiff_open(bytes, NULL);
    ScuColorModel model;
    return !tiff || (find_model(tiff, &model) && scu_libtiff.TIFFIsCODECConfigured(short_field(
                                                     tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE)));
}

/* A further channel is alpha only if it is declared so. Some writers declare nothing at all, and
 * then the first is. */
static void find_channels(Reading *reading)
{
    ScuTiffSamples *samples = &reading->samples;
    uint16_t extra_count = 0, *extras = NULL;
    bool declared = scu_tiff_tag(reading->tiff->bytes, TIFFTAG_EXTRASAMPLES) >= 0;
    if (declared)
        scu_libtiff.TIFFGetField(reading->tiff->handle, TIFFTAG_EXTRASAMPLES, &extra_count,
                                 &extras);
    int first_extra = reading->sample_count - extra_count;
    int most = samples->model == SCU_MODEL_GRAY ? 1 : samples->model == SCU_MODEL_CMYK ? 4 : 3;
    samples->color_count = MIN(first_extra, most);
    samples->has_alpha = !declared && samples->model != SCU_MODEL_CMYK && first_extra > most;
    reading->alpha_sample = most;
    for (int i = 0; i < extra_count && !samples->has_alpha; i++) {
        samples->premultiplied = extras[i] == EXTRASAMPLE_ASSOCALPHA;
        samples->has_alpha = extras[i] != EXTRASAMPLE_UNSPECIFIED;
        reading->alpha_sample = first_extra + i;
    }
}

static bool read_samples(Reading *reading, GError **error)
{
    const ScuTiff *tiff = reading->tiff;
    reading->sample_count = short_field(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    if (reading->sample_count > MAX_SAMPLES) {
        return scu_fail(error, SCU_ERROR_LIMIT, "The image has %d channels, and the limit is %d",
                        reading->sample_count, MAX_SAMPLES);
    }
    int format = short_field(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    ScuTiffSamples *samples = &reading->samples;
    *samples = (ScuTiffSamples){
        .number = format == SAMPLEFORMAT_IEEEFP ? SCU_TIFF_FLOAT
                  : format == SAMPLEFORMAT_INT  ? SCU_TIFF_SIGNED
                                                : SCU_TIFF_UNSIGNED,
        .bits = short_field(tiff, TIFFTAG_BITSPERSAMPLE, 1),
        .white_is_zero = photometric_of(tiff) == PHOTOMETRIC_MINISWHITE,
        .offset_chroma = photometric_of(tiff) == PHOTOMETRIC_ICCLAB,
    };
    find_model(tiff, &samples->model);
    find_channels(reading);
    if (format > SAMPLEFORMAT_VOID || !scu_tiff_samples_are_known(samples)) {
        return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                        "The image's kind of %d-bit samples is not known", samples->bits);
    }
    if (samples->model == SCU_MODEL_CMYK &&
        short_field(tiff, TIFFTAG_INKSET, INKSET_CMYK) != INKSET_CMYK)
        return scu_fail(error, SCU_ERROR_UNSUPPORTED, "The image is in inks other than CMYK");
    return samples->color_count >= (samples->model == SCU_MODEL_RGB ? 3 : 1) ||
           scu_fail(error, SCU_ERROR_DAMAGED, "The image has too few channels for its colours");
}

static int channel_count(const Reading *reading)
{
    return reading->samples.color_count + reading->samples.has_alpha;
}

static int sample_of(const Reading *reading, int channel)
{
    return channel < reading->samples.color_count ? channel : reading->alpha_sample;
}

static bool measure_blocks(Reading *reading, size_t *size, GError **error)
{
    const ScuTiff *tiff = reading->tiff;
    uint32_t width = reading->rect.width, height = reading->rect.height;
    reading->planar =
        short_field(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
    reading->blocks = long_field(tiff, TIFFTAG_TILEWIDTH, 0) > 0 ? TILES : STRIPS;
    reading->block_width = long_field(tiff, TIFFTAG_TILEWIDTH, 0) ?: width;
    reading->block_height = reading->blocks == TILES
                                ? long_field(tiff, TIFFTAG_TILELENGTH, 1)
                                : MIN(long_field(tiff, TIFFTAG_ROWSPERSTRIP, height), height);
    double row_size = ceil((double)reading->block_width * reading->samples.bits *
                           (reading->planar ? 1 : reading->sample_count) / 8);
    if (reading->blocks == STRIPS && row_size * reading->block_height > MAX_WHOLE_STRIP_SIZE) {
        reading->blocks = SINGLE_ROWS;
        reading->block_height = 1;
    }
    double all = row_size * reading->block_height * ceil((double)width / reading->block_width);
    if (all == 0)
        return scu_fail(error, SCU_ERROR_DAMAGED, "The image's blocks have no size");
    if (all * (reading->planar ? channel_count(reading) : 1) > MAX_BLOCK_ROW_SIZE) {
        return scu_fail(error, SCU_ERROR_LIMIT, "A row of the image's tiles is larger than %d GiB",
                        MAX_BLOCK_ROW_SIZE >> 30);
    }
    reading->row_size = (size_t)row_size;
    reading->block_size = reading->row_size * reading->block_height;
    *size = (size_t)all;
    return true;
}

static bool open_planes(Reading *reading, GBytes *bytes, GError **error)
{
    size_t size = 0;
    if (!measure_blocks(reading, &size, error))
        return false;
    reading->plane_count = reading->planar ? channel_count(reading) : 1;
    for (int i = 0; i < reading->plane_count; i++) {
        reading->planes[i] = (Plane){scu_tiff_open(bytes, error), sample_of(reading, i),
                                     g_malloc0(size + SCU_ROW_MARGIN)};
        if (!reading->planes[i].tiff)
            return false;
    }
    return true;
}

static bool load_block(const Reading *reading, const Plane *plane, uint32_t x, uint32_t y)
{
    TIFF *handle = plane->tiff->handle;
    uint8_t *to = plane->blocks + x / reading->block_width * reading->block_size;
    tmsize_t size = (tmsize_t)reading->block_size;
    if (reading->blocks == TILES) {
        return scu_libtiff.TIFFReadEncodedTile(
                   handle, scu_libtiff.TIFFComputeTile(handle, x, y, 0, plane->number), to, size) >
               0;
    }
    if (reading->blocks == STRIPS) {
        return scu_libtiff.TIFFReadEncodedStrip(
                   handle, scu_libtiff.TIFFComputeStrip(handle, y, plane->number), to, size) > 0;
    }
    return scu_libtiff.TIFFReadScanline(handle, to, y, plane->number) > 0;
}

static bool load_blocks(Reading *reading, uint32_t row, GError **error)
{
    uint32_t top = row - row % reading->block_height;
    for (int i = 0; i < reading->plane_count && top != reading->loaded_row; i++) {
        for (int64_t x = 0; x < reading->rect.width; x += reading->block_width) {
            if (!load_block(reading, &reading->planes[i], x, top))
                return scu_tiff_fail(reading->planes[i].tiff, error);
        }
    }
    reading->loaded_row = top;
    return true;
}

/* Most files hold just what a tile is made from. */
static bool is_plain(const Reading *reading)
{
    const ScuTiffSamples *samples = &reading->samples;
    return samples->model == SCU_MODEL_RGB && samples->bits == 8 &&
           samples->number == SCU_TIFF_UNSIGNED && !samples->premultiplied && !reading->planar &&
           reading->sample_count == channel_count(reading);
}

static void convert_span(const Reading *reading, size_t offset, int x, int width, void *row)
{
    if (is_plain(reading)) {
        SCU_KERNELS(scu_row_kernels)
            ->unpack((uint8_t *)row + x * SCU_CHANNELS, reading->planes[0].blocks + offset, width,
                     8, reading->sample_count);
        return;
    }
    ScuTiffChannel channels[SCU_TIFF_MAX_CHANNELS];
    for (int i = 0; i < channel_count(reading); i++) {
        channels[i] = reading->planar
                          ? (ScuTiffChannel){reading->planes[i].blocks + offset, 0, 1}
                          : (ScuTiffChannel){reading->planes[0].blocks + offset,
                                             sample_of(reading, i), reading->sample_count};
    }
    scu_tiff_samples_convert(&reading->samples, channels, width,
                             (uint16_t *)row + x * SCU_CHANNELS);
}

static bool read_rows(void *context, int first_row, int row_count, void *pixels, size_t stride,
                      GError **error)
{
    Reading *reading = context;
    int width = reading->rect.width, step = (int)MIN(reading->block_width, (uint32_t)width);
    for (int y = first_row; y < first_row + row_count; y++, pixels = (uint8_t *)pixels + stride) {
        if (!load_blocks(reading, y, error))
            return false;
        size_t offset = y % reading->block_height * reading->row_size;
        for (int x = 0; x < width; x += step, offset += reading->block_size)
            convert_span(reading, offset, x, MIN(step, width - x), pixels);
    }
    return true;
}

static GBytes *embedded_profile(const ScuTiff *tiff)
{
    uint32_t size = 0;
    const void *data = NULL;
    scu_libtiff.TIFFGetField(tiff->handle, TIFFTAG_ICCPROFILE, &size, &data);
    return data ? g_bytes_new(data, size) : NULL;
}

/* Gives the profile of the converted samples, which may be gray, or NULL for sRGB. Floats are
 * amounts of light unless their profile has a curve. */
static GBytes *prepare_colors(Reading *reading)
{
    g_autoptr(GBytes) embedded = embedded_profile(reading->tiff);
    ScuTiffSamples *samples = &reading->samples;
    if (samples->model == SCU_MODEL_CMYK || samples->model == SCU_MODEL_LAB) {
        samples->converter = reading->converter = scu_converter_new(samples->model, embedded, NULL);
        return NULL;
    }
    samples->linear = samples->number == SCU_TIFF_FLOAT && !scu_profile_has_curve(embedded);
    return samples->linear ? scu_profile_for_linear(embedded) : g_steal_pointer(&embedded);
}

static double dpi_of(const ScuTiff *tiff)
{
    float resolution = 0;
    scu_libtiff.TIFFGetField(tiff->handle, TIFFTAG_XRESOLUTION, &resolution);
    int unit = short_field(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    if (!isfinite(resolution) || unit == RESUNIT_NONE)
        return 0;
    return scu_dpi_from_metric(resolution / (unit == RESUNIT_INCH ? SCU_METRES_AN_INCH : 0.01));
}

static void note_losses(const Reading *reading, GPtrArray *notes)
{
    const ScuTiffSamples *samples = &reading->samples;
    scu_note_unread_pictures(notes,
                             (int)scu_libtiff.TIFFNumberOfDirectories(reading->tiff->handle));
    if (long_field(reading->tiff, TIFFTAG_SUBFILETYPE, 0) & FILETYPE_REDUCEDIMAGE)
        scu_note(notes,
                 "Only the file's preview was read. If it is a raw photo, develop it first.");
    if (samples->converter) {
        scu_note(notes, "Its %s colours were converted to sRGB.",
                 samples->model == SCU_MODEL_LAB ? "Lab" : "CMYK");
    }
    if (samples->number == SCU_TIFF_FLOAT)
        scu_note_floats(notes, samples->bits);
    else if (samples->bits > 16)
        scu_note(notes, "Its %d-bit colours were converted to 16-bit RGB.", samples->bits);
    if (reading->sample_count > channel_count(reading))
        scu_note(notes, "Its spare channels, which are not transparency, could not be kept.");
    if (scu_tiff_tag(reading->tiff->bytes, PHOTOSHOP_LAYERS_TAG) >= 0)
        scu_note(notes,
                 "Its Photoshop layers came in as one picture: save it as PSD to keep them.");
}

ScuDocument *scu_tiff_read(const ScuImport *import, GError **error)
{
    g_auto(Reading) reading = {scu_tiff_open(import->bytes, error), .loaded_row = -1};
    if (!reading.tiff)
        return NULL;
    uint32_t width = long_field(reading.tiff, TIFFTAG_IMAGEWIDTH, 0);
    uint32_t height = long_field(reading.tiff, TIFFTAG_IMAGELENGTH, 0);
    reading.rect = (ScuRect){0, 0, (int)width, (int)height};
    if (!scu_image_check_size(width, height, error) || !read_samples(&reading, error) ||
        !open_planes(&reading, import->bytes, error))
        return NULL;
    g_autoptr(GBytes) profile = prepare_colors(&reading);
    g_autoptr(ScuImage) image = g_new(ScuImage, 1);
    *image = (ScuImage){reading.rect, .dpi = dpi_of(reading.tiff), .depth = reading.samples.bits};
    if (!scu_tiles_from_source(read_rows, &reading, reading.rect, is_plain(&reading) ? 8 : 16,
                               &image->tiles, import->progress, error) ||
        !scu_image_adopt_profile(image, profile, reading.samples.model == SCU_MODEL_GRAY, error) ||
        !scu_image_turn_upright(image, short_field(reading.tiff, TIFFTAG_ORIENTATION, 1), error))
        return NULL;
    note_losses(&reading, import->notes);
    ScuDocument *draft = scu_document_from_image(image, import->name, error);
    g_autoptr(GBytes) embedded = embedded_profile(reading.tiff);
    scu_document_remember_inks(draft, embedded);
    return draft;
}
