/* WebP and GIF. To libvips an animation is one tall image, which it pulls from us in strips. */
#include "base/error.h"
#include "base/progress.h"
#include "formats/codec.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/libvips.h"
#include "formats/profile.h"

/* The tallest image that every release takes. From 8.16, VIPS_MAX_COORD calls into the library. */
enum { MAX_ROWS = 10000000 };

typedef struct {
    const ScuFormat *format;
    int (*save)(VipsImage *image, const ScuExportOptions *options, VipsArea **file);
} Saver;

typedef struct {
    const ScuExport *export;
    const GArray *frames;
    ScuConverter *converter;
    GError *error;
} Source;

/* The "sequential" operation sees to it that this is asked for whole rows, by one thread at a
 * time. */
static int give_rows(VipsRegion *region, void *state G_GNUC_UNUSED, void *context,
                     void *unused G_GNUC_UNUSED, gboolean *stop G_GNUC_UNUSED)
{
    Source *source = context;
    VipsRect wanted = region->valid;
    int height = source->export->document->canvas.height, bottom = wanted.top + wanted.height;
    if (source->error ||
        !scu_progress_report(source->export->progress, (double)wanted.top / region->im->Ysize,
                             &source->error))
        return -1;
    for (int y = wanted.top, rows; y < bottom; y += rows) {
        rows = MIN(height - y % height, bottom - y);
        ScuPicture picture = scu_export_picture(
            source->export, g_array_index(source->frames, ScuExportFrame, y / height).plan);
        if (!scu_picture_read(&picture, y % height, rows, 8, scu_libvips_row(region, y),
                              VIPS_REGION_LSKIP(region), &source->error))
            return -1;
    }
    for (int y = wanted.top; y < bottom; y++)
        scu_converter_run8(source->converter, scu_libvips_row(region, y), wanted.width);
    return 0;
}

static void set_timing(VipsImage *image, const Source *source, const Saver *saver)
{
    const ScuDocument *document = source->export->document;
    g_autofree int *delays = g_new(int, source->frames->len);
    for (guint i = 0; i < source->frames->len; i++) {
        delays[i] = scu_codec_delay(saver->format, source->export,
                                    &g_array_index(source->frames, ScuExportFrame, i));
    }
    scu_libvips.vips_image_set_array_int(image, "delay", delays, (int)source->frames->len);
    scu_libvips.vips_image_set_int(image, VIPS_META_PAGE_HEIGHT, document->canvas.height);
    scu_libvips.vips_image_set_int(image, "loop", scu_export_play_count(document));
}

static VipsArea *save_frames(Source *source, const Saver *saver)
{
    const ScuCanvas *canvas = &source->export->document->canvas;
    double pixels_a_millimetre = canvas->dpi / SCU_METRES_AN_INCH / 1000;
    g_autoptr(ScuVipsImage) image = scu_libvips.vips_image_new();
    scu_libvips.vips_image_init_fields(
        image, canvas->width, canvas->height * (int)source->frames->len, SCU_CHANNELS,
        VIPS_FORMAT_UCHAR, VIPS_CODING_NONE, VIPS_INTERPRETATION_sRGB, pixels_a_millimetre,
        pixels_a_millimetre);
    if (scu_libvips.vips_image_pipelinev(image, VIPS_DEMAND_STYLE_THINSTRIP, NULL) != 0)
        return NULL;
    if (source->frames->len > 1)
        set_timing(image, source, saver);
    if (scu_codec_limits(saver->format)->has_profile) {
        GBytes *profile = scu_profile_to_embed(scu_export_profile(source->export));
        scu_libvips.vips_image_set_blob_copy(
            image, VIPS_META_ICC_NAME, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
    }
    g_autoptr(ScuVipsImage) in_order = NULL;
    VipsArea *file = NULL;
    if (scu_libvips.vips_image_generate(image, NULL, give_rows, NULL, source, NULL) != 0 ||
        scu_libvips.vips_call("sequential", image, &in_order, "tile-height", 2 * SCU_TILE_SIDE,
                              NULL) != 0 ||
        saver->save(in_order, &source->export->options, &file) != 0)
        return NULL;
    return file;
}

static bool write_with(const ScuExport *export, const Saver *saver, ScuOutput *output,
                       GError **error)
{
    const ScuCanvas *canvas = &export->document->canvas;
    g_autoptr(GArray) frames = scu_export_frames(export->document);
    if (!scu_export_check_side(export, saver->format->info.name,
                               scu_codec_limits(saver->format)->max_side, error))
        return false;
    if ((int64_t)canvas->height * frames->len > MAX_ROWS) {
        return scu_fail(error, SCU_ERROR_LIMIT, "At this size a %s can have at most %d frames",
                        saver->format->info.name, MAX_ROWS / canvas->height);
    }
    if (!scu_libvips_load(error))
        return false;
    g_autoptr(ScuConverter) converter = scu_converter_new8(
        scu_codec_limits(saver->format)->has_profile ? NULL : canvas->profile, NULL);
    Source source = {export, frames, converter};
    g_autoptr(ScuVipsArea) file = save_frames(&source, saver);
    if (source.error) {
        scu_libvips_fail(NULL, SCU_ERROR_IO, "");
        g_propagate_error(error, source.error);
        return false;
    }
    if (!file)
        return scu_libvips_fail(error, SCU_ERROR_IO, "The picture could not be encoded");
    return scu_output_write(output, file->data, file->length, error);
}

static int save_webp(VipsImage *image, const ScuExportOptions *options, VipsArea **file)
{
    /* Without loss, Q is how hard it tries. */
    bool lossless = options->quality == 0;
    return scu_libvips.vips_call("webpsave_buffer", image, file, "lossless", lossless, "Q",
                                 lossless ? 10 : options->quality, "effort", lossless ? 1 : 2,
                                 NULL);
}

static int save_gif(VipsImage *image, const ScuExportOptions *options G_GNUC_UNUSED,
                    VipsArea **file)
{
    return scu_libvips.vips_call("gifsave_buffer", image, file, "effort", 4, NULL);
}

bool scu_codec_write(const ScuFormat *format, const ScuExport *export, ScuOutput *output,
                     GError **error)
{
    Saver saver = {format, format == &scu_gif_format ? save_gif : save_webp};
    return write_with(export, &saver, output, error);
}
