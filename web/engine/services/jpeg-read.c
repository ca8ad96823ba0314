#include "jpeg-read.h"

#include "formats/frames.h"
#include "formats/press.h"
#include "formats/profile.h"
#include "formats/tiff-directory.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

enum { EXIF_ORIENTATION = 274, EXIF_RESOLUTION = 282, EXIF_UNIT = 296 };
enum { INKS = 4, HARMLESS_PIXELS = 1 << 26 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf failure;
    ScuConverter *inks;
    uint16_t *samples; /* a row of inks and alpha */
} Decoder;

static void decoder_clear(Decoder *self)
{
    jpeg_destroy_decompress(&self->jpeg);
    g_clear_pointer(&self->inks, scu_converter_free);
    g_free(self->samples);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoder, decoder_clear)

static void leave(j_common_ptr jpeg)
{
    longjmp(((Decoder *)jpeg)->failure, 1);
}

/* libjpeg would make up the rest of a file that is cut short. */
static void warn(j_common_ptr jpeg, int level G_GNUC_UNUSED)
{
    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        leave(jpeg);
}

static bool fail(Decoder *self, GError **error)
{
    char reason[JMSG_LENGTH_MAX];
    self->errors.format_message((j_common_ptr)&self->jpeg, reason);
    return self->errors.msg_code == JERR_OUT_OF_MEMORY
               ? scu_fail(error, SCU_ERROR_LIMIT, "There is not enough memory for this image")
               : scu_fail(error, SCU_ERROR_DAMAGED, "The image is damaged: %s", reason);
}

static bool read_header(Decoder *self, GBytes *file, GBytes **profile, GError **error)
{
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    jpeg->err = jpeg_std_error(&self->errors);
    self->errors.error_exit = leave;
    self->errors.emit_message = warn;
    if (setjmp(self->failure))
        return fail(self, error);
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, UINT16_MAX);
    jpeg_read_header(jpeg, true);
    JOCTET *bytes;
    unsigned size;
    if (jpeg_read_icc_profile(jpeg, &bytes, &size))
        *profile = g_bytes_new_take(bytes, size);
    /* No block of 8 x 8 takes less than a bit. */
    return (int64_t)jpeg->image_width * jpeg->image_height <=
               MAX((int64_t)g_bytes_get_size(file) * 8 * 64, HARMLESS_PIXELS) ||
           scu_fail(error, SCU_ERROR_DAMAGED, "The image is damaged: it says that it is %u × %u",
                    jpeg->image_width, jpeg->image_height);
}

static ScuReader exif_of(const struct jpeg_decompress_struct *jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        ScuReader exif = {marker->data, marker->data_length};
        if (scu_read_tag(&exif, "Exif") && scu_read_bytes(&exif, 2))
            return exif;
    }
    return (ScuReader){0};
}

/* As on the desktop, EXIF counts before JFIF, and a file that has neither is for the screen. */
static double dpi_of(const struct jpeg_decompress_struct *jpeg)
{
    enum { AN_INCH = 1, A_CENTIMETRE, SCREEN_DPI = 72 };
    double dots = scu_tiff_fraction(exif_of(jpeg), EXIF_RESOLUTION);
    /* EXIF's units are JFIF's plus one. */
    int unit = dots > 0 ? scu_tiff_tag(exif_of(jpeg), EXIF_UNIT) - 1 : 0;
    if (unit != AN_INCH && unit != A_CENTIMETRE) {
        dots = jpeg->X_density;
        unit = jpeg->density_unit;
    }
    return unit == AN_INCH        ? dots
           : unit == A_CENTIMETRE ? scu_dpi_from_metric(100 * dots)
                                  : SCREEN_DPI;
}

/* Adobe's files store what each ink leaves. */
static void convert_inks(const Decoder *self, void *row)
{
    const uint8_t *ink = row, flip = self->jpeg.saw_Adobe_marker ? UINT8_MAX : 0;
    uint16_t *sample = self->samples;
    for (unsigned x = 0; x < self->jpeg.output_width; x++) {
        for (int i = 0; i < INKS; i++)
            *sample++ = (*ink++ ^ flip) * 257;
        *sample++ = UINT16_MAX;
    }
    scu_converter_run(self->inks, self->samples, row, self->jpeg.output_width);
}

static bool read_rows(void *context, int first_row, int row_count, void *pixels, size_t stride,
                      GError **error)
{
    Decoder *self = context;
    if (setjmp(self->failure))
        return fail(self, error);
    if (first_row == 0)
        jpeg_start_decompress(&self->jpeg);
    for (int y = 0; y < row_count; y++) {
        JSAMPROW row = (uint8_t *)pixels + y * stride;
        jpeg_read_scanlines(&self->jpeg, &row, 1);
        if (self->inks)
            convert_inks(self, row);
    }
    return true;
}

ScuDocument *web_jpeg_read(const ScuImport *import, GError **error)
{
    g_auto(Decoder) self = {0};
    g_autoptr(GBytes) profile = NULL;
    if (!read_header(&self, import->bytes, &profile, error))
        return NULL;
    ScuRect rect = {0, 0, (int)self.jpeg.image_width, (int)self.jpeg.image_height};
    if (self.jpeg.out_color_space == JCS_CMYK) {
        self.inks = scu_converter_new(SCU_MODEL_CMYK, profile, NULL);
        self.samples = g_new(uint16_t, (size_t)rect.width * (INKS + 1));
        scu_note(import->notes, "Its CMYK colours were converted to sRGB.");
    } else {
        self.jpeg.out_color_space = JCS_EXT_RGBA;
    }
    g_autoptr(ScuImage) image = g_new(ScuImage, 1);
    *image = (ScuImage){rect, .dpi = dpi_of(&self.jpeg)};
    if (!scu_tiles_from_source(read_rows, &self, rect, self.inks ? 16 : 8, &image->tiles,
                               import->progress, error) ||
        !scu_image_adopt_profile(image, self.inks ? NULL : profile, self.jpeg.num_components == 1,
                                 error) ||
        !scu_image_turn_upright(image, scu_tiff_tag(exif_of(&self.jpeg), EXIF_ORIENTATION), error))
        return NULL;
    ScuDocument *draft = scu_document_from_image(image, import->name, error);
    scu_document_remember_inks(draft, profile);
    return draft;
}
