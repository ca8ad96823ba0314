/* Pages that are one lossless image each. PDF can undo PNG's filters, so the pixels stream out just
 * as a PNG's do, and keep their profile, their depth and their straight alpha. */
#include "formats/pdf.h"

#include "base/error.h"
#include "base/progress.h"
#include "document/animation.h"
#include "document/page.h"
#include "formats/deflated-rows.h"
#include "formats/flat.h"
#include "formats/frames.h"
#include "formats/profile.h"

enum { POINTS_AN_INCH = 72, MAX_PAGE_UNITS = 14400 };
/* The objects that are referred to before they are written. */
enum { CATALOG = 1, PAGE_TREE, FIRST_FREE_OBJECT };

struct ScuPdf {
    ScuOutput *output;
    GArray *offsets;      /* of uint64_t, by object number */
    GHashTable *profiles; /* the number of each that has been written, by its bytes */
    GString *pages, *labels;
    int page_count;
    GBytes *intent; /* a key of `profiles`, or NULL */
    GError *error;  /* the first; after it nothing more is written */
};

static void G_GNUC_PRINTF(2, 3) put(ScuPdf *pdf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!pdf->error)
        scu_output_write(pdf->output, text, strlen(text), &pdf->error);
}

static int new_object(ScuPdf *pdf)
{
    return (int)g_array_set_size(pdf->offsets, pdf->offsets->len + 1)->len - 1;
}

static void begin_object(ScuPdf *pdf, int number)
{
    g_array_index(pdf->offsets, uint64_t, number) = scu_output_size(pdf->output);
    put(pdf, "%d 0 obj\n", number);
}

static void put_stream(ScuPdf *pdf, int number, const char *entries, const void *bytes, size_t size)
{
    begin_object(pdf, number);
    put(pdf, "<< %s /Length %zu >>\nstream\n", entries, size);
    if (!pdf->error)
        scu_output_write(pdf->output, bytes, size, &pdf->error);
    put(pdf, "\nendstream\nendobj\n");
}

static bool write_piece(void *output, const uint8_t *bytes, size_t size, GError **error)
{
    return scu_output_write(output, bytes, size, error);
}

/* Text goes in as hexadecimal UTF-16, where nothing can be taken for syntax. */
static char *pdf_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree gunichar2 *units = g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
    GString *string = g_string_new("<FEFF");
    for (const gunichar2 *unit = units; *unit; unit++)
        g_string_append_printf(string, "%04X", *unit);
    return g_string_free(g_string_append_c(string, '>'), false);
}

/* Whatever the locale. */
static char *pdf_numbers(const double *numbers, int count)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, "%s%s", i ? " " : "",
                               g_ascii_formatd(digits, sizeof digits, "%.5f", numbers[i]));
    }
    return g_string_free(text, false);
}

/* Gives its number. */
static int put_profile(ScuPdf *pdf, GBytes *profile, int channels)
{
    int number = GPOINTER_TO_INT(g_hash_table_lookup(pdf->profiles, profile));
    if (number)
        return number;
    number = new_object(pdf);
    g_hash_table_insert(pdf->profiles, g_bytes_ref(profile), GINT_TO_POINTER(number));
    g_autoptr(GByteArray) packed = g_byte_array_new();
    scu_deflate(packed, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
    g_autofree char *entries = g_strdup_printf("/N %d /Filter /FlateDecode", channels);
    put_stream(pdf, number, entries, packed->data, packed->len);
    return number;
}

/* Inks and greys are the press's own values, which the output intent describes. As ICC-based
 * colours they might be separated again, and black would leave its plate. */
static char *put_color_space(ScuPdf *pdf, const ScuPicture *picture, ScuSamples samples)
{
    int number =
        put_profile(pdf, scu_profile_to_embed(picture->profile), scu_sample_count(samples));
    if (samples == SCU_SAMPLES_RGB)
        return g_strdup_printf("[/ICCBased %d 0 R]", number);
    if (!pdf->intent)
        pdf->intent = picture->profile;
    return g_strdup(samples == SCU_SAMPLES_CMYK ? "/DeviceCMYK" : "/DeviceGray");
}

/* Gives its number. `mask` is that of its alpha, or 0. */
static int put_image(ScuPdf *pdf, const ScuPicture *picture, int depth, ScuSamples samples,
                     int mask, ScuProgress *progress)
{
    g_autofree char *space = samples == SCU_SAMPLES_ALPHA ? g_strdup("/DeviceGray")
                                                          : put_color_space(pdf, picture, samples);
    int number = new_object(pdf), length = new_object(pdf);
    begin_object(pdf, number);
    put(pdf, "<< /Subtype /Image /Width %d /Height %d /BitsPerComponent %d\n/ColorSpace %s\n",
        picture->rect.width, picture->rect.height, depth, space);
    if (mask)
        put(pdf, "/SMask %d 0 R\n", mask);
    put(pdf,
        "/Filter /FlateDecode /DecodeParms << /Predictor 15 /Colors %d /Columns %d "
        "/BitsPerComponent %d >>\n/Length %d 0 R >>\nstream\n",
        scu_sample_count(samples), picture->rect.width, depth, length);
    uint64_t start = scu_output_size(pdf->output);
    if (!pdf->error)
        scu_deflate_picture(picture, depth, samples, write_piece, pdf->output, progress,
                            &pdf->error);
    uint64_t size = scu_output_size(pdf->output) - start;
    put(pdf, "\nendstream\nendobj\n");
    begin_object(pdf, length);
    put(pdf, "%" G_GUINT64_FORMAT "\nendobj\n", size);
    return number;
}

/* Alpha is an image of its own. Gives the number of the colours'. */
static int put_picture(ScuPdf *pdf, const ScuExport *export, const ScuPlan *plan)
{
    ScuPicture picture = scu_export_picture(export, plan);
    ScuSamples samples = scu_picture_samples(&picture);
    int depth = export->options.depth;
    if (samples != SCU_SAMPLES_RGBA && samples != SCU_SAMPLES_GRAY_ALPHA)
        return put_image(pdf, &picture, depth, samples, 0, export->progress);
    g_autoptr(ScuProgress) first = scu_progress_stage(export->progress, 0, 0.4);
    g_autoptr(ScuProgress) second = scu_progress_stage(export->progress, 0.4, 1);
    int mask = put_image(pdf, &picture, depth, SCU_SAMPLES_ALPHA, 0, first);
    return put_image(pdf, &picture, depth,
                     samples == SCU_SAMPLES_RGBA ? SCU_SAMPLES_RGB : SCU_SAMPLES_GRAY, mask,
                     second);
}

/* PDF counts up from the foot of the page. */
static void put_box(ScuPdf *pdf, const char *name, ScuBox box, int height, double scale)
{
    g_autofree char *corners =
        pdf_numbers((double[]){box.left * scale, (height - box.bottom) * scale, box.right * scale,
                               (height - box.top) * scale},
                    4);
    put(pdf, "/%s [%s]\n", name, corners);
}

static bool check(const ScuPdf *pdf, GError **error)
{
    if (pdf->error)
        g_propagate_error(error, g_error_copy(pdf->error));
    return !pdf->error;
}

bool scu_pdf_add_page(ScuPdf *pdf, const ScuExport *export, const ScuPlan *plan, const char *label,
                      GError **error)
{
    const ScuCanvas *canvas = &export->document->canvas;
    double points_a_pixel = POINTS_AN_INCH / canvas->dpi;
    /* Readers take no more than 200 inches of the usual unit. */
    int points_a_unit =
        (int)ceil(MAX(canvas->width, canvas->height) * points_a_pixel / MAX_PAGE_UNITS);
    double scale = points_a_pixel / points_a_unit;

    int image = put_picture(pdf, export, plan), contents = new_object(pdf), page = new_object(pdf);
    g_autofree char *matrix =
        pdf_numbers((double[]){canvas->width * scale, 0, 0, canvas->height * scale, 0, 0}, 6);
    g_autofree char *drawing = g_strdup_printf("%s cm /Picture Do", matrix);
    put_stream(pdf, contents, "", drawing, strlen(drawing));

    begin_object(pdf, page);
    put(pdf, "<< /Type /Page /Parent %d 0 R /UserUnit %d /Contents %d 0 R\n", PAGE_TREE,
        points_a_unit, contents);
    put_box(pdf, "MediaBox", scu_box_of_rect(scu_document_rect(export->document)), canvas->height,
            scale);
    ScuPage guides;
    if (scu_document_page(export->document, &guides) || pdf->intent) {
        put_box(pdf, "BleedBox", guides.bleed, canvas->height, scale);
        put_box(pdf, "TrimBox", guides.trim, canvas->height, scale);
    }
    put(pdf, "/Resources << /XObject << /Picture %d 0 R >> >> >>\nendobj\n", image);
    g_string_append_printf(pdf->pages, "%d 0 R ", page);
    if (label) {
        g_autofree char *text = pdf_text(label);
        g_string_append_printf(pdf->labels, "%d << /P %s >>\n", pdf->page_count, text);
    }
    pdf->page_count++;
    return check(pdf, error);
}

static void put_catalog(ScuPdf *pdf, bool right_to_left)
{
    begin_object(pdf, CATALOG);
    put(pdf, "<< /Type /Catalog /Pages %d 0 R\n", PAGE_TREE);
    if (pdf->labels->len > 0)
        put(pdf, "/PageLabels << /Nums [%s] >>\n", pdf->labels->str);
    if (right_to_left)
        put(pdf, "/ViewerPreferences << /Direction /R2L >>\n");
    if (pdf->intent) {
        g_autofree char *description = scu_profile_describe(pdf->intent);
        g_autofree char *text = pdf_text(description);
        put(pdf,
            "/OutputIntents [<< /Type /OutputIntent /S /GTS_PDFX /OutputConditionIdentifier "
            "(Custom)\n/OutputCondition %s /Info %s /DestOutputProfile %d 0 R >>]\n",
            text, text, GPOINTER_TO_INT(g_hash_table_lookup(pdf->profiles, pdf->intent)));
    }
    put(pdf, ">>\nendobj\n");
}

bool scu_pdf_finish(ScuPdf *pdf, const char *title, bool right_to_left, GError **error)
{
    begin_object(pdf, PAGE_TREE);
    put(pdf, "<< /Type /Pages /Kids [%s] /Count %d >>\nendobj\n", pdf->pages->str, pdf->page_count);
    put_catalog(pdf, right_to_left);
    int info = new_object(pdf);
    g_autofree char *text = title ? pdf_text(title) : NULL;
    begin_object(pdf, info);
    put(pdf, "<< /Producer (Scumble) %s%s >>\nendobj\n", text ? "/Title " : "", text ?: "");

    uint64_t table = scu_output_size(pdf->output);
    if (table >= UINT64_C(10000000000) && !pdf->error)
        scu_set_error(&pdf->error, SCU_ERROR_LIMIT, "A PDF can hold at most 10 GB");
    put(pdf, "xref\n0 %u\n0000000000 65535 f \n", pdf->offsets->len);
    for (guint number = 1; number < pdf->offsets->len; number++) {
        put(pdf, "%010" G_GUINT64_FORMAT " 00000 n \n",
            g_array_index(pdf->offsets, uint64_t, number));
    }
    put(pdf,
        "trailer\n<< /Size %u /Root %d 0 R /Info %d 0 R >>\nstartxref\n%" G_GUINT64_FORMAT
        "\n%%%%EOF\n",
        pdf->offsets->len, CATALOG, info, table);
    return check(pdf, error);
}

ScuPdf *scu_pdf_new(ScuOutput *output)
{
    ScuPdf *pdf = g_new(ScuPdf, 1);
    *pdf = (ScuPdf){
        output,
        g_array_set_size(g_array_new(false, true, sizeof(uint64_t)), FIRST_FREE_OBJECT),
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        g_string_new(NULL),
        g_string_new(NULL),
    };
    put(pdf, "%%PDF-1.7\n%%\xe2\xe3\xcf\xd3\n");
    return pdf;
}

void scu_pdf_free(ScuPdf *pdf)
{
    g_array_unref(pdf->offsets);
    g_hash_table_unref(pdf->profiles);
    g_string_free(pdf->pages, true);
    g_string_free(pdf->labels, true);
    g_clear_error(&pdf->error);
    g_free(pdf);
}

static bool add_page_for_each_layer(ScuPdf *pdf, const ScuExport *export, GError **error)
{
    g_autoptr(ScuDocument) book = scu_document_as_animation(export->document);
    g_autoptr(GPtrArray) layers = scu_animation_frames(book);
    for (guint i = 0; i < layers->len; i++) {
        const ScuLayer *layer = layers->pdata[i];
        g_autoptr(ScuPlan) plan = scu_document_frame_plan(book, layer->id);
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(export->progress, (double)i / layers->len, (i + 1.0) / layers->len);
        ScuExport page = *export;
        page.progress = stage;
        if (!scu_pdf_add_page(pdf, &page, plan, layer->props.name, error))
            return false;
    }
    return true;
}

bool scu_pdf_write(const ScuExport *export, ScuOutput *output, GError **error)
{
    g_autoptr(ScuPdf) pdf = scu_pdf_new(output);
    if (export->options.pages == SCU_PAGES_LAYERS && !add_page_for_each_layer(pdf, export, error))
        return false;
    g_autoptr(ScuPlan) plan =
        pdf->page_count == 0 ? scu_document_plan(export->document, SCU_PLAN_PICTURE) : NULL;
    return (!plan || scu_pdf_add_page(pdf, export, plan, NULL, error)) &&
           scu_pdf_finish(pdf, export->options.title, false, error);
}
