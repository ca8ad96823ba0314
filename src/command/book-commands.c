#include "book/book.h"
#include "book/export.h"
#include "command/export-arguments.h"
#include "command/overwrite.h"
#include "exchange/table.h"
#include "formats/flat.h"
#include "formats/press.h"
#include "store/file.h"

static bool reply_book(ScuCall *call, const ScuBook *book)
{
    g_autofree char *title = scu_book_title(book->folder);
    scu_reply(call, "title", json_object_new_string(title));
    scu_reply_texts(call, "pages", book->pages);
    scu_reply(call, "right_to_left", json_object_new_boolean(book->right_to_left));
    return true;
}

/* The session's painting may be a page, and a link may lead out of the session's folders. */
static ScuBook *read_book(const ScuCall *call, const char *argument, GError **error)
{
    if (!scu_session_flush(call->session, error))
        return NULL;
    g_autoptr(ScuBook) book = scu_book_read(scu_arg_text(call, argument), error);
    for (int i = 0; book && i <= (int)book->pages->len; i++) {
        g_autofree char *path = i < (int)book->pages->len
                                    ? scu_book_page_path(book, i)
                                    : g_build_filename(book->folder, SCU_BOOK_FILE, NULL);
        if (!scu_session_check_path(call->session, path, error))
            return NULL;
    }
    return g_steal_pointer(&book);
}

static int find_page(const ScuBook *book, json_object *name, GError **error)
{
    int index = json_object_is_type(name, json_type_string)
                    ? scu_book_find(book, json_object_get_string(name))
                    : -1;
    if (index < 0)
        scu_set_error(error, SCU_ERROR_NOT_FOUND, "The book has no page %s", scu_json_text(name));
    return index;
}

static bool describe_book(ScuCall *call, GError **error)
{
    g_autoptr(ScuBook) book = read_book(call, "path", error);
    return book && reply_book(call, book);
}

static bool set_book(ScuCall *call, GError **error)
{
    g_autoptr(ScuBook) book = read_book(call, "path", error);
    if (!book)
        return false;
    json_object *order = scu_arg(call, "pages");
    for (int i = 0; order && i < (int)json_object_array_length(order); i++) {
        json_object *name = json_object_array_get_idx(order, i);
        int index = find_page(book, name, error);
        if (index < 0)
            return false;
        if (index < i)
            return scu_fail(error, SCU_ERROR_INVALID, "\"pages\" names %s twice",
                            scu_json_text(name));
        scu_book_move_page(book, index, i);
    }
    if (scu_arg_given(call, "right_to_left"))
        book->right_to_left = scu_arg_bool(call, "right_to_left");
    return scu_book_write(book, call->painting, error) && reply_book(call, book);
}

static bool check_has_pages(guint count, GError **error)
{
    return count > 0 || scu_fail(error, SCU_ERROR_INVALID,
                                 "The book has no pages: save a painting in its folder first");
}

static bool add_page(ScuCall *call, GError **error)
{
    g_autoptr(ScuBook) book = read_book(call, "path", error);
    if (!book || !check_has_pages(book->pages->len, error))
        return false;
    int index = scu_arg_given(call, "after") ? find_page(book, scu_arg(call, "after"), error)
                                             : (int)book->pages->len - 1;
    if (index < 0 || !scu_book_add_page(book, index, error) ||
        !scu_book_write(book, call->painting, error))
        return false;
    g_autofree char *path = scu_book_page_path(book, index + 1);
    scu_reply(call, "added", json_object_new_string(path));
    return reply_book(call, book);
}

/* --- Exporting --- */

static bool list_files(const ScuCall *call, GPtrArray *paths, GError **error)
{
    json_object *files = scu_arg(call, "files");
    for (size_t i = 0; i < json_object_array_length(files); i++) {
        json_object *file = json_object_array_get_idx(files, i);
        if (!json_object_is_type(file, json_type_string))
            return scu_fail(error, SCU_ERROR_INVALID, "Item %zu of \"files\" is no path", i + 1);
        if (!scu_session_check_path(call->session, json_object_get_string(file), error))
            return false;
        g_ptr_array_add(paths, g_strdup(json_object_get_string(file)));
    }
    return paths->len > 0 ? scu_session_flush(call->session, error)
                          : scu_fail(error, SCU_ERROR_INVALID, "\"files\" is empty");
}

static bool write_one_file(ScuCall *call, const ScuBookExport *book,
                           bool (*write)(const ScuBookExport *, ScuOutput *, GError **),
                           GError **error)
{
    const char *path = scu_arg_text(call, "path");
    if (scu_arg_given(call, "height"))
        return scu_fail(error, SCU_ERROR_INVALID, "Only a strip is cut to a \"height\"");
    g_autoptr(ScuOutput) output =
        scu_overwrite_check(call, path, error) ? scu_output_new_file(path, error) : NULL;
    if (!output || !write(book, output, error) || !scu_output_commit(output, error))
        return false;
    scu_overwrite_note_written(call, path);
    return true;
}

static bool write_strip(ScuCall *call, const ScuBookExport *book, GError **error)
{
    ScuStripSize size;
    if (!scu_book_measure_strip(book, &size, error))
        return false;
    g_autoptr(ScuSeries) series = scu_series_of_numbers(
        scu_arg_text(call, "path"), (size.height + book->piece_height - 1) / book->piece_height,
        book->export.notes, error);
    if (!series || !scu_overwrite_check_series(call, series, error) ||
        !scu_book_write_strip(book, size, series, error))
        return false;
    scu_reply_series(call, series);
    return true;
}

static bool write_book(ScuCall *call, ScuBookExport *book, GError **error)
{
    const char *path = scu_arg_text(call, "path");
    const ScuFormat *format = scu_format_of_path(path, NULL);
    if (format == &scu_pdf_format)
        return write_one_file(call, book, scu_book_write_pdf, error);
    if (!scu_arg_given(call, "area"))
        book->export.options.area = SCU_AREA_TRIM;
    if (g_ascii_strcasecmp(scu_file_extension(path), ".cbz") == 0) {
        book->pictures = scu_arg_given(call, "quality") ? &scu_jpeg_format : &scu_png_format;
        return write_one_file(call, book, scu_book_write_cbz, error);
    }
    book->pictures = format;
    return format == &scu_png_format || format == &scu_jpeg_format || format == &scu_tiff_format
               ? write_strip(call, book, error)
               : scu_fail(error, SCU_ERROR_UNSUPPORTED,
                          "A book is written as .pdf or .cbz, or as a strip of .png, .jpg or .tif");
}

/* The first press that any page has stands for the whole book's. Other programs' files after the
 * first are not looked at, as that would mean reading them twice. */
static bool choose_profile(const ScuCall *call, const GPtrArray *paths, GBytes **profile,
                           GError **error)
{
    if (!scu_arg_given(call, "profile"))
        return true;
    g_autoptr(ScuPainting) page = scu_book_open_page(paths->pdata[0], NULL, error);
    for (guint i = 1;
         page && i < paths->len && !scu_document_own_press(scu_painting_document(page)); i++) {
        if (scu_path_is_native(paths->pdata[i])) {
            scu_painting_unref(page);
            page = scu_book_open_page(paths->pdata[i], NULL, error);
        }
    }
    return page && scu_call_profile(call, scu_painting_document(page), profile, error);
}

static bool export_book(ScuCall *call, GError **error)
{
    if (scu_arg_given(call, "book") == scu_arg_given(call, "files"))
        return scu_fail(error, SCU_ERROR_INVALID, "Give either \"book\" or \"files\"");
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(ScuBook) folder = scu_arg_given(call, "book") ? read_book(call, "book", error) : NULL;
    if (scu_arg_given(call, "book") ? !folder : !list_files(call, paths, error))
        return false;
    for (int i = 0; folder && i < (int)folder->pages->len; i++)
        g_ptr_array_add(paths, scu_book_page_path(folder, i));

    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *title = folder ? scu_book_title(folder->folder) : NULL;
    ScuBookExport book = {
        paths,
        scu_arg_given(call, "right_to_left") ? scu_arg_bool(call, "right_to_left")
                                             : folder && folder->right_to_left,
        .piece_height = scu_arg_int(call, "height"),
        .export = {NULL, scu_default_export_options, .notes = notes, .progress = call->progress},
    };
    book.export.options.title = title;
    scu_fields_read(SCU_PAGE_EXPORT_FIELDS, call->args, &book.export.options);
    g_autoptr(GBytes) profile = NULL;
    if (!check_has_pages(paths->len, error) || !scu_export_check(&book.export, error) ||
        !choose_profile(call, paths, &profile, error))
        return false;
    book.export.options.colors.profile = profile;
    if (!write_book(call, &book, error))
        return false;
    scu_reply(call, "pages", json_object_new_int64(paths->len));
    scu_reply_notes_if_any(call, notes);
    return true;
}

#define FOLDER "path", SCU_FIELD_PATH, "The book's folder.", .required = true
#define DIRECTION                                                                                  \
    "right_to_left", SCU_FIELD_BOOL, "Whether it is read from right to left, as manga is."

const ScuCommand scu_book_commands[] = {
    {"book.info",
     "A book is a folder of .scumble files, such as a stack in the gallery. Replies with its "
     "`title`, the names of its `pages` in order, and `right_to_left`.",
     SCU_COMMAND_SESSION, describe_book, SCU_FIELDS({FOLDER}), .only_reads = true},
    {"book.set", "Reorders a book's pages or sets its direction, and replies as `book.info` does.",
     SCU_COMMAND_SESSION, set_book,
     SCU_FIELDS({FOLDER},
                {"pages", SCU_FIELD_LIST,
                 "The pages' names in their new order. Any that are left out follow."},
                {DIRECTION}),
     .writes_files = true},
    {"book.add",
     "Adds a blank page with the size, guides, paper and profiles of the one before it. Replies as "
     "`book.info` does, and with the path that was `added`.",
     SCU_COMMAND_SESSION, add_page,
     SCU_FIELDS({FOLDER},
                {"after", SCU_FIELD_TEXT,
                 "The name of the page that it follows. By default that is the last page."}),
     .writes_files = true},
    {"export.book",
     "Writes pages, as they are saved, to one .pdf or .cbz. A CBZ holds PNGs, or with `quality` "
     "JPEGs. Given a .png, .jpg or .tif, it joins the pages top to bottom and cuts that strip into "
     "numbered `files`. The reply counts the `pages`.",
     SCU_COMMAND_SESSION, export_book,
     SCU_FIELDS({"path", SCU_FIELD_PATH, "The file to write. Its extension chooses the format.",
                 .required = true},
                {"book", SCU_FIELD_PATH, "The book's folder."},
                {"files", SCU_FIELD_LIST,
                 "The pages' files in order, in place of `book`. They may be in any format that "
                 "`open` reads."},
                {"height", SCU_FIELD_INT, "The height of each piece of a strip.",
                 .fallback = "1280", .min = 1, .max = SCU_MAX_SIDE},
                {DIRECTION}),
     SCU_PAGE_EXPORT_FIELDS, .writes_files = true, .output = "path",
     .output_kind = SCU_OUTPUT_SERIES},
    {0},
};
