/* Each strip is encoded as a JPEG of its own, on any core. A restart marker resets a decoder just
 * as the start of a file does, so the strips' scans join into one under the first strip's header.
 */
#include "formats/flat.h"
#include "formats/profile.h"
#include "formats/row-kernels.h"
#include "formats/strips.h"
#include "io/reader.h"

#include <stdio.h>

#include <jpeglib.h>

enum {
    DEFAULT_QUALITY = 92,
    FULL_CHROMA_QUALITY = 90,
    START_OF_FRAME = 0xffc0,
    START_OF_SCAN = 0xffda,
    MARKER_SIZE = 2,
};

typedef struct {
    const ScuPicture *picture;
    int quality;
    bool opaque;
    ScuOutput *output;
} Writer;

static void configure(const Writer *writer, struct jpeg_compress_struct *jpeg, int height)
{
    enum { DOTS_AN_INCH = 1 };
    jpeg->image_width = writer->picture->rect.width;
    jpeg->image_height = height;
    jpeg->input_components = SCU_CHANNELS;
    ScuColorModel model = scu_picture_model(writer->picture);
    jpeg->in_color_space = model == SCU_MODEL_CMYK ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    if (model != SCU_MODEL_RGB)
        jpeg_set_colorspace(jpeg, model == SCU_MODEL_CMYK ? JCS_YCCK : JCS_GRAYSCALE);
    jpeg_set_quality(jpeg, writer->quality, true);
    int sampling = model != SCU_MODEL_RGB || writer->quality >= FULL_CHROMA_QUALITY ? 1 : 2;
    for (int i = 0; i < jpeg->num_components; i++)
        jpeg->comp_info[i].h_samp_factor = jpeg->comp_info[i].v_samp_factor = i ? 1 : sampling;
    jpeg->restart_in_rows = scu_strip_height(writer->picture, 8) / (DCTSIZE * sampling);
    jpeg->write_JFIF_header = true; /* which holds the resolution */
    jpeg->density_unit = DOTS_AN_INCH;
    jpeg->X_density = jpeg->Y_density = CLAMP(lrint(writer->picture->dpi), 1, UINT16_MAX);
}

/* Gives the header the whole picture's height, and says where the scan starts. */
static size_t mend_header(uint8_t *file, size_t size, int height)
{
    ScuReader reader = {file + MARKER_SIZE, size - MARKER_SIZE};
    for (unsigned marker = 0; marker != START_OF_SCAN;) {
        marker = scu_read_u16(&reader);
        uint8_t *segment = (uint8_t *)scu_read_bytes(&reader, scu_read_u16(&reader) - 2);
        if (marker == START_OF_FRAME) {
            segment[1] = height >> 8;
            segment[2] = height & 0xff;
        }
    }
    return reader.at - file;
}

/* Adobe's JPEGs count the paper that each ink leaves bare, and every reader follows them. */
static void invert(uint8_t *samples, int count)
{
#pragma omp simd
    for (int i = 0; i < count; i++)
        samples[i] = ~samples[i];
}

static void encode_strip(void *context, ScuStrip *strip)
{
    const Writer *writer = context;
    int width = writer->picture->rect.width;
    /* With these settings libjpeg can only fail for want of memory, which ends us anyway. */
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    uint8_t *file = NULL;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &file, &size);
    configure(writer, &jpeg, strip->row_count);
    jpeg_start_compress(&jpeg, true);
    if (strip->index == 0) {
        GBytes *profile = scu_profile_to_embed(writer->picture->profile);
        jpeg_write_icc_profile(&jpeg, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
    }
    for (int y = 0; y < strip->row_count; y++) {
        uint8_t *row = strip->pixels + y * strip->stride;
        if (scu_picture_model(writer->picture) == SCU_MODEL_CMYK)
            invert(row, width * SCU_CHANNELS);
        else if (!writer->opaque)
            SCU_KERNELS(scu_row_kernels)->lay_on_white(row, row, width);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);

    size_t scan = mend_header(file, size, writer->picture->rect.height);
    size_t start = strip->index == 0 ? 0 : scan;
    if (!strip->is_last)
        file[size - 1] = JPEG_RST0 + strip->index % 8; /* in place of the end of the image */
    g_byte_array_append(strip->encoded, file + start, size - start);
    free(file);
}

static bool write_strip(void *context, const ScuStrip *strip, GError **error)
{
    const Writer *writer = context;
    return scu_output_write(writer->output, strip->encoded->data, strip->encoded->len, error);
}

bool scu_jpeg_write(const ScuExport *export, ScuOutput *output, GError **error)
{
    if (!scu_export_check_side(export, "JPEG", JPEG_MAX_DIMENSION, error))
        return false;
    g_autoptr(ScuPlan) plan = scu_document_plan(export->document, SCU_PLAN_PICTURE);
    ScuPicture picture = scu_export_picture(export, plan);
    Writer writer = {&picture, export->options.quality ? export->options.quality : DEFAULT_QUALITY,
                     scu_picture_is_opaque(&picture), output};
    return scu_strips_write(&picture, &(ScuStripCoder){8, encode_strip, write_strip, &writer},
                            export->progress, error);
}
