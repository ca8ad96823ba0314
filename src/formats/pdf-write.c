/* Pages that are one lossless image each. PDF can undo PNG's filters, so the pixels stream out just
 * as a PNG's do, and keep their profile, their depth and their straight alpha. */
#include "base/error.h"
#include "base/progress.h"
#include "document/animation.h"
#include "formats/deflated-rows.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/profile.h"

enum { POINTS_AN_INCH = 72, MAX_PAGE_UNITS = 14400 };
/* The objects that are referred to before they are written. */
enum { CATALOG = 1, PAGE_TREE, PROFILE, DRAWING, FIRST_FREE_OBJECT };

typedef struct {
    const ScuExport *export;
    ScuOutput *output;
    GArray *offsets; /* of uint64_t, by object number */
    GString *pages, *labels;
    int page_count;
    char width[G_ASCII_DTOSTR_BUF_SIZE], height[G_ASCII_DTOSTR_BUF_SIZE];
    int points_a_unit;
    GError *error; /* the first; after it nothing more is written */
} Writer;

static void G_GNUC_PRINTF(2, 3) put(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!writer->error)
        scu_output_write(writer->output, text, strlen(text), &writer->error);
}

static int new_object(Writer *writer)
{
    return (int)g_array_set_size(writer->offsets, writer->offsets->len + 1)->len - 1;
}

static void begin_object(Writer *writer, int number)
{
    g_array_index(writer->offsets, uint64_t, number) = scu_output_size(writer->output);
    put(writer, "%d 0 obj\n", number);
}

static void put_stream(Writer *writer, int number, const char *entries, const void *bytes,
                       size_t size)
{
    begin_object(writer, number);
    put(writer, "<< %s /Length %zu >>\nstream\n", entries, size);
    if (!writer->error)
        scu_output_write(writer->output, bytes, size, &writer->error);
    put(writer, "\nendstream\nendobj\n");
}

static bool write_piece(void *output, const uint8_t *bytes, size_t size, GError **error)
{
    return scu_output_write(output, bytes, size, error);
}

/* Gives its number. `mask` is that of its alpha, or 0. */
static int put_image(Writer *writer, const ScuPicture *picture, ScuSamples samples, int mask,
                     ScuProgress *progress)
{
    int number = new_object(writer), length = new_object(writer);
    int depth = writer->export->options.depth;
    begin_object(writer, number);
    put(writer, "<< /Subtype /Image /Width %d /Height %d /BitsPerComponent %d\n",
        picture->rect.width, picture->rect.height, depth);
    if (samples == SCU_SAMPLES_ALPHA)
        put(writer, "/ColorSpace /DeviceGray\n");
    else
        put(writer, "/ColorSpace [/ICCBased %d 0 R]\n", PROFILE);
    if (mask)
        put(writer, "/SMask %d 0 R\n", mask);
    put(writer,
        "/Filter /FlateDecode /DecodeParms << /Predictor 15 /Colors %d /Columns %d "
        "/BitsPerComponent %d >>\n/Length %d 0 R >>\nstream\n",
        samples, picture->rect.width, depth, length);
    uint64_t start = scu_output_size(writer->output);
    if (!writer->error) {
        scu_deflate_picture(picture, depth, samples, write_piece, writer->output, progress,
                            &writer->error);
    }
    uint64_t size = scu_output_size(writer->output) - start;
    put(writer, "\nendstream\nendobj\n");
    begin_object(writer, length);
    put(writer, "%" G_GUINT64_FORMAT "\nendobj\n", size);
    return number;
}

/* In hexadecimal UTF-16, where no name can be taken for syntax. */
static void add_label(Writer *writer, const char *name)
{
    g_autofree gunichar2 *units = g_utf8_to_utf16(name, -1, NULL, NULL, NULL);
    g_string_append_printf(writer->labels, "%d << /P <FEFF", writer->page_count);
    for (const gunichar2 *unit = units; unit && *unit; unit++)
        g_string_append_printf(writer->labels, "%04X", *unit);
    g_string_append(writer->labels, "> >>\n");
}

static void put_page(Writer *writer, const ScuPlan *plan, ScuProgress *progress)
{
    ScuPicture picture = scu_export_picture(writer->export, plan);
    bool opaque = scu_picture_is_opaque(&picture);
    g_autoptr(ScuProgress) first = scu_progress_stage(progress, 0, 0.4);
    g_autoptr(ScuProgress) second = scu_progress_stage(progress, opaque ? 0 : 0.4, 1);
    int mask = opaque ? 0 : put_image(writer, &picture, SCU_SAMPLES_ALPHA, 0, first);
    int image = put_image(writer, &picture, SCU_SAMPLES_RGB, mask, second);
    int page = new_object(writer);
    begin_object(writer, page);
    put(writer,
        "<< /Type /Page /Parent %d 0 R /MediaBox [0 0 %s %s] /UserUnit %d /Contents %d 0 R\n"
        "/Resources << /XObject << /Picture %d 0 R >> >> >>\nendobj\n",
        PAGE_TREE, writer->width, writer->height, writer->points_a_unit, DRAWING, image);
    g_string_append_printf(writer->pages, "%d 0 R ", page);
    writer->page_count++;
}

static void put_page_for_each_layer(Writer *writer)
{
    g_autoptr(ScuDocument) book = scu_document_as_animation(writer->export->document);
    g_autoptr(GPtrArray) layers = scu_animation_frames(book);
    for (guint i = 0; i < layers->len && !writer->error; i++) {
        const ScuLayer *layer = layers->pdata[i];
        g_autoptr(ScuPlan) plan = scu_document_frame_plan(book, layer->id);
        g_autoptr(ScuProgress) stage = scu_progress_stage(
            writer->export->progress, (double)i / layers->len, (i + 1.0) / layers->len);
        add_label(writer, layer->props.name);
        put_page(writer, plan, stage);
    }
}

static void put_head(Writer *writer)
{
    const ScuCanvas *canvas = &writer->export->document->canvas;
    double points_a_pixel = POINTS_AN_INCH / canvas->dpi;
    /* Readers take no more than 200 inches of the usual unit. */
    writer->points_a_unit =
        (int)ceil(MAX(canvas->width, canvas->height) * points_a_pixel / MAX_PAGE_UNITS);
    double scale = points_a_pixel / writer->points_a_unit;
    g_ascii_formatd(writer->width, sizeof writer->width, "%.5f", canvas->width * scale);
    g_ascii_formatd(writer->height, sizeof writer->height, "%.5f", canvas->height * scale);

    put(writer, "%%PDF-1.7\n%%\xe2\xe3\xcf\xd3\n");
    size_t size;
    const void *profile = g_bytes_get_data(scu_profile_to_embed(canvas->profile), &size);
    put_stream(writer, PROFILE, "/N 3", profile, size);
    g_autofree char *drawing =
        g_strdup_printf("%s 0 0 %s 0 0 cm /Picture Do", writer->width, writer->height);
    put_stream(writer, DRAWING, "", drawing, strlen(drawing));
}

static void put_tail(Writer *writer)
{
    begin_object(writer, PAGE_TREE);
    put(writer, "<< /Type /Pages /Kids [%s] /Count %d >>\nendobj\n", writer->pages->str,
        writer->page_count);
    begin_object(writer, CATALOG);
    put(writer, "<< /Type /Catalog /Pages %d 0 R\n", PAGE_TREE);
    if (writer->labels->len > 0)
        put(writer, "/PageLabels << /Nums [%s] >>\n", writer->labels->str);
    put(writer, ">>\nendobj\n");

    uint64_t table = scu_output_size(writer->output);
    if (table >= UINT64_C(10000000000) && !writer->error)
        scu_set_error(&writer->error, SCU_ERROR_LIMIT, "A PDF can hold at most 10 GB");
    put(writer, "xref\n0 %u\n0000000000 65535 f \n", writer->offsets->len);
    for (guint number = 1; number < writer->offsets->len; number++) {
        put(writer, "%010" G_GUINT64_FORMAT " 00000 n \n",
            g_array_index(writer->offsets, uint64_t, number));
    }
    put(writer, "trailer\n<< /Size %u /Root %d 0 R >>\nstartxref\n%" G_GUINT64_FORMAT "\n%%%%EOF\n",
        writer->offsets->len, CATALOG, table);
}

bool scu_pdf_write(const ScuExport *export, ScuOutput *output, GError **error)
{
    g_autoptr(GArray) offsets = g_array_new(false, true, sizeof(uint64_t));
    g_autoptr(GString) pages = g_string_new(NULL);
    g_autoptr(GString) labels = g_string_new(NULL);
    Writer writer = {export, output, g_array_set_size(offsets, FIRST_FREE_OBJECT), pages, labels};
    put_head(&writer);
    if (export->options.pages == SCU_PAGES_LAYERS)
        put_page_for_each_layer(&writer);
    if (writer.page_count == 0) {
        g_autoptr(ScuPlan) plan = scu_document_plan(export->document, SCU_PLAN_PICTURE);
        put_page(&writer, plan, export->progress);
    }
    put_tail(&writer);
    if (writer.error)
        g_propagate_error(error, writer.error);
    return !writer.error;
}
