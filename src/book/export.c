#include "book/export.h"

#include "base/error.h"
#include "base/progress.h"
#include "document/planning.h"
#include "edit/export-copy.h"
#include "exchange/table.h"
#include "formats/flat.h"
#include "formats/losses.h"
#include "formats/pdf.h"
#include "io/xml.h"
#include "store/store.h"

ScuPainting *scu_book_open_page(const char *path, GPtrArray *notes, GError **error)
{
    if (scu_path_is_native(path))
        return scu_store_open(path, error);
    ScuDocument *document = scu_format_read(path, true, notes, NULL, error);
    return document ? scu_painting_new(document) : NULL;
}

/* A page as it is to be written. Its tiles are read from the painting's file. */
typedef struct {
    ScuPainting *painting;
    ScuDocument *document;
    ScuPlan *plan;
} Page;

static void close_page(Page *page)
{
    g_clear_pointer(&page->plan, scu_plan_free);
    g_clear_pointer(&page->document, scu_document_unref);
    g_clear_pointer(&page->painting, scu_painting_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, close_page)

/* A `width` other than 0 overrides the options' size. */
static bool open_page(const ScuBookExport *book, guint index, int width, Page *page, GError **error)
{
    GPtrArray *notes = book->export.notes;
    page->painting = scu_book_open_page(book->paths->pdata[index], notes, error);
    ScuExportOptions options = book->export.options;
    if (width) {
        options.width = width;
        options.scale = 1;
    }
    if (page->painting)
        page->document =
            scu_export_copy(scu_painting_document(page->painting), &options, 0, notes, error);
    if (!page->document)
        return false;
    scu_note_unshown_frames(notes, page->document);
    page->plan = scu_document_plan(page->document, SCU_PLAN_PICTURE);
    return true;
}

static ScuProgress *stage_of_page(const ScuBookExport *book, guint index)
{
    double count = book->paths->len;
    return scu_progress_stage(book->export.progress, index / count, (index + 1) / count);
}

/* --- PDF --- */

static bool add_pdf_page(const ScuBookExport *book, guint index, ScuPdf *pdf, GError **error)
{
    g_auto(Page) page = {0};
    if (!open_page(book, index, 0, &page, error))
        return false;
    g_autoptr(ScuProgress) stage = stage_of_page(book, index);
    ScuExport export = {page.document, book->export.options, NULL, book->export.notes, stage};
    g_autoptr(ScuOutputColors) colors = scu_format_colors(&scu_pdf_format, &export, error);
    export.colors = colors;
    scu_note_unwritten_depth(&export, &scu_pdf_format.info);
    return colors && scu_pdf_add_page(pdf, &export, page.plan, NULL, error);
}

bool scu_book_write_pdf(const ScuBookExport *book, ScuOutput *output, GError **error)
{
    g_autoptr(ScuPdf) pdf = scu_pdf_new(output);
    for (guint i = 0; i < book->paths->len; i++) {
        if (!add_pdf_page(book, i, pdf, error))
            return false;
    }
    return scu_pdf_finish(pdf, book->export.options.title, book->right_to_left, error);
}

/* --- CBZ --- */

typedef struct {
    const ScuBookExport *book;
    guint index;
} Entry;

static GBytes *encode_page(void *context, GError **error)
{
    const Entry *entry = context;
    const ScuBookExport *book = entry->book;
    g_auto(Page) page = {0};
    if (!open_page(book, entry->index, 0, &page, error))
        return NULL;
    g_autoptr(ScuProgress) stage = stage_of_page(book, entry->index);
    ScuExport export = {page.document, book->export.options, NULL, book->export.notes, stage};
    g_autoptr(ScuOutput) output = scu_output_new_memory();
    return scu_format_encode(book->pictures, &export, output, error) ? scu_output_take_bytes(output)
                                                                     : NULL;
}

/* What comic readers show of a book. Its schema fixes the order. */
static GBytes *comic_info(const ScuBookExport *book)
{
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<ComicInfo>\n");
    if (book->export.options.title) {
        g_autofree char *title = g_utf8_make_valid(book->export.options.title, -1);
        g_string_append(xml, "  <Title>");
        scu_xml_put_escaped(xml, title);
        g_string_append(xml, "</Title>\n");
    }
    g_string_append_printf(xml, "  <PageCount>%u</PageCount>\n%s</ComicInfo>\n", book->paths->len,
                           book->right_to_left ? "  <Manga>YesAndRightToLeft</Manga>\n" : "");
    return g_string_free_to_bytes(xml);
}

bool scu_book_write_cbz(const ScuBookExport *book, ScuOutput *output, GError **error)
{
    guint count = book->paths->len;
    g_autofree Entry *entries = g_new(Entry, count);
    g_autoptr(ScuZipWriter) zip = scu_zip_writer_new();
    for (guint i = 0; i < count; i++) {
        /* Readers sort the names as text. */
        g_autofree char *name = g_strdup_printf("%0*u.%s", MAX((int)log10(count) + 1, 4), i + 1,
                                                book->pictures->info.extensions[0]);
        entries[i] = (Entry){book, i};
        scu_zip_writer_add_later(zip, name, encode_page, &entries[i]);
    }
    g_autoptr(GBytes) info = comic_info(book);
    scu_zip_writer_add(zip, "ComicInfo.xml", info, true);
    return scu_zip_writer_finish(zip, output, error);
}

/* --- A strip --- */

bool scu_book_measure_strip(const ScuBookExport *book, ScuStripSize *size, GError **error)
{
    *size = (ScuStripSize){book->export.options.width};
    for (guint i = 0; i < book->paths->len; i++) {
        g_autoptr(ScuPainting) painting =
            scu_progress_check(book->export.progress, error)
                ? scu_book_open_page(book->paths->pdata[i], NULL, error)
                : NULL;
        if (!painting)
            return false;
        ScuRect area = scu_export_area(scu_painting_document(painting), book->export.options.area);
        size->width = size->width ?: (int)fmax(rint(area.width * book->export.options.scale), 1);
        size->height += scu_height_at_width(area, size->width);
    }
    return true;
}

typedef struct {
    const ScuBookExport *book;
    ScuStripSize size;
    ScuCanvas canvas; /* the first page's, for its profile and resolution */
    guint next_page;
    Page page;
    ScuPicture picture; /* of that page */
    int rows_used;      /* of that picture */
} Cutter;

static void clear_cutter(Cutter *cutter)
{
    close_page(&cutter->page);
    g_bytes_unref(cutter->canvas.profile);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cutter, clear_cutter)

static bool turn_page(Cutter *cutter, GError **error)
{
    close_page(&cutter->page);
    if (cutter->next_page == cutter->book->paths->len)
        return scu_fail(error, SCU_ERROR_BUSY, "A page changed its size during the export");
    if (!open_page(cutter->book, cutter->next_page, cutter->size.width, &cutter->page, error))
        return false;
    if (cutter->next_page++ == 0)
        scu_canvas_assign(&cutter->canvas, &cutter->page.document->canvas);
    cutter->picture = scu_export_picture(&(ScuExport){cutter->page.document}, cutter->page.plan);
    cutter->rows_used = 0;
    return true;
}

/* Adds a layer with the page's next rows. */
static bool take_rows(Cutter *cutter, ScuDocument *piece, int top, int count, GError **error)
{
    enum { BAND = 8 * SCU_TILE_SIDE, DEPTH = 16 };
    size_t stride = cutter->size.width * scu_rgba_size(DEPTH);
    g_autofree void *pixels = g_malloc(stride * MIN(count, BAND));
    for (int done = 0; done < count; done += BAND) {
        ScuRect rect = {0, top + done, cutter->size.width, MIN(count - done, BAND)};
        ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, "Rows");
        scu_layer_insert_child(piece->root, -1, layer);
        if (!scu_picture_read(&cutter->picture, cutter->rows_used + done, rect.height, DEPTH,
                              pixels, stride, error) ||
            !scu_tiles_from_pixels(pixels, stride, rect, DEPTH, &layer->pixels, error) ||
            !scu_tiles_convert(&layer->pixels, cutter->picture.profile, cutter->canvas.profile,
                               NULL, error))
            return false;
    }
    cutter->rows_used += count;
    return true;
}

static ScuDocument *cut_piece(void *context, guint index, GError **error)
{
    Cutter *cutter = context;
    int most = cutter->book->piece_height;
    int height = (int)MIN(cutter->size.height - (int64_t)index * most, most);
    g_autoptr(ScuDocument) piece = scu_document_new(cutter->size.width, height, error);
    bool is_opaque = true;
    for (int top = 0, count; piece && top < height; top += count) {
        if (cutter->rows_used == cutter->picture.rect.height && !turn_page(cutter, error))
            return NULL;
        count = MIN(height - top, cutter->picture.rect.height - cutter->rows_used);
        is_opaque = is_opaque && scu_picture_is_opaque(&cutter->picture);
        if (!take_rows(cutter, piece, top, count, error))
            return NULL;
    }
    if (!piece)
        return NULL;
    ScuCanvas canvas = piece->canvas;
    canvas.profile = cutter->canvas.profile;
    canvas.dpi = cutter->canvas.dpi;
    canvas.background = (ScuColor){1, 1, 1, is_opaque}; /* so that the file needs no alpha */
    scu_document_set_canvas(piece, &canvas);
    return scu_document_settle(piece, error) ? g_steal_pointer(&piece) : NULL;
}

bool scu_book_write_strip(const ScuBookExport *book, ScuStripSize size, const ScuSeries *series,
                          GError **error)
{
    g_auto(Cutter) cutter = {book, size};
    return scu_series_write_made(series, &book->export, cut_piece, &cutter, error);
}
