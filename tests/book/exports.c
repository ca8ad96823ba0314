#include "book/pages.h"
#include "formats/oracle.h"

#include <scumble/json.h>

/* Blue, red and green, in that order and from right to left. A draft covers the red. */
static ScuSession *session_with_book(void)
{
    make_page("a", "#ff0000");
    make_page("b", "#00ff00");
    make_page("c", "#0000ff");
    ScuSession *session = scu_session_new();
    g_autofree char *folder = book_folder(), *red = page_path("a");
    test_run(session, "{'op': 'book.set', 'path': '%s', 'pages': ['c'], 'right_to_left': true}",
             folder);
    test_run(session, "{'op': 'open', 'path': '%s', 'autosave': true}", red);
    test_run(session, "{'op': 'layer.add'}");
    test_run(session, "{'op': 'layer.fill', 'color': '#000000'}");
    test_run(session, "{'op': 'layer.set', 'draft': true}");
    return session;
}

static json_object *export_book(ScuSession *session, const char *path, const char *options)
{
    g_autofree char *folder = book_folder();
    return test_ask(session, "{'op': 'export.book', 'book': '%s', 'path': '%s' %s}", folder, path,
                    options);
}

static void assert_is_page(ScuColor color, int page)
{
    assert_color_near(color, page == 1, page == 2, page == 0, 1, 0.02);
}

SCU_TEST(a_pdf_has_every_page_in_order_with_its_boxes)
{
    g_autoptr(ScuSession) session = session_with_book();
    g_autofree char *pdf = test_path("book.pdf"), *pattern = test_path("page-%d.png");
    json_object_put(export_book(session, pdf, ""));
    g_autofree char *said = run_program("gs", "-q", "-dPDFSTOPONWARNING", "-dUseTrimBox", "-r72",
                                        "-sDEVICE=png16m", "-o", pattern, pdf, NULL);
    g_assert_cmpstr(said, ==, "");
    for (int page = 0; page < 3; page++) {
        g_autofree char *name = g_strdup_printf("page-%d.png", page + 1), *path = test_path(name);
        g_autoptr(Bitmap) bitmap = bitmap_of_file(path);
        g_assert_cmpint(bitmap->width * 100 + bitmap->height, ==, 4060);
        assert_is_page(bitmap_color(bitmap, 0, 59), page);
    }

    test_run(session, "{'op': 'press.set', 'profile': 'uncoated'}");
    json_object_put(export_book(session, pdf, ", 'profile': 'cmyk', 'black': 'trapped'"));
    g_autofree char *info = run_program("pdfinfo", "-box", "-l", "3", pdf, NULL);
    g_assert_nonnull(strstr(info, " Tom & <Jerry> (1)\n"));
    g_assert_true(g_regex_match_simple("3 TrimBox: +5.00 +5.00 +45.00 +65.00", info, 0, 0));
    g_autofree char *objects = run_program("qpdf", "--json", pdf, NULL);
    g_assert_nonnull(strstr(objects, "/R2L"));
    g_assert_nonnull(strstr(objects, "Uncoated offset"));
    g_auto(GStrv) around_profiles = g_strsplit(objects, "\"/N\": 4", -1);
    g_assert_cmpuint(g_strv_length(around_profiles), ==, 2);
}

SCU_TEST(a_cbz_has_trimmed_pages_and_its_title_as_text)
{
    g_autoptr(ScuSession) session = session_with_book();
    g_autofree char *cbz = test_path("book.cbz"), *folder = test_path("unzipped");
    json_object_put(export_book(session, cbz, ", 'title': '</Title>&amp; \\u0001é', 'width': 20"));
    g_free(run_program("unzip", "-q", cbz, "-d", folder, NULL));
    for (int page = 0; page < 3; page++) {
        g_autofree char *path = g_strdup_printf("%s/%04d.png", folder, page + 1);
        g_autoptr(Bitmap) bitmap = bitmap_of_file(path);
        g_assert_cmpint(bitmap->width * 100 + bitmap->height, ==, 2030);
        assert_is_page(bitmap_color(bitmap, 0, 29), page);
    }
    g_autofree char *xml = g_build_filename(folder, "ComicInfo.xml", NULL);
    g_autofree char *texts =
        run_program("xmllint", "--xpath", "concat(//Title, //PageCount, //Manga)", xml, NULL);
    g_assert_cmpstr(g_strchomp(texts), ==, "</Title>&amp; \uFFFDé3YesAndRightToLeft");

    json_object_put(export_book(session, cbz, ", 'quality': 80"));
    g_autofree char *names = run_program("unzip", "-Z1", cbz, NULL);
    g_assert_cmpstr(names, ==, "0001.jpg\n0002.jpg\n0003.jpg\nComicInfo.xml\n");
}

/* The pieces' rows, one below the other, must be the pages' and no more. */
static void assert_strip(json_object *reply, int width, int piece_height, int page_height)
{
    json_object *files = json_object_object_get(reply, "files");
    int row = 0;
    for (int i = 0; i < scu_json_length(files); i++) {
        g_autoptr(Bitmap) piece =
            bitmap_of_file(json_object_get_string(json_object_array_get_idx(files, i)));
        g_assert_cmpint(piece->width, ==, width);
        g_assert_cmpint(piece->height, ==, MIN(piece_height, 3 * page_height - row));
        for (int y = 0; y < piece->height; y++, row++)
            assert_is_page(bitmap_color(piece, width - 1, y), row / page_height);
    }
    g_assert_cmpint(row, ==, 3 * page_height);
}

SCU_TEST(a_strip_is_cut_across_its_pages)
{
    g_autoptr(ScuSession) session = session_with_book();
    g_autofree char *path = test_path("strip/one.png"), *last = test_path("strip/one-0004.png");
    g_autoptr(json_object) short_pieces = export_book(session, path, ", 'height': 47");
    assert_strip(short_pieces, 40, 47, 60);
    g_assert_true(g_file_test(last, G_FILE_TEST_EXISTS));
    g_autoptr(json_object) tall_pieces = export_book(session, path, ", 'width': 400");
    assert_strip(tall_pieces, 400, 1280, 600);
    g_assert_false(g_file_test(last, G_FILE_TEST_EXISTS));
}

SCU_TEST(pages_may_be_any_files_of_any_size)
{
    g_autoptr(ScuSession) session = session_with_book();
    g_autofree char *blue = page_path("c"), *green = page_path("b"), *red = test_path("red.png");
    g_autofree char *path = test_path("strip.png"), *pdf = test_path("book.pdf");
    test_run(session,
             "{'op': 'export', 'path': '%s', 'area': 'trim', 'scale': 2, "
             "'profile': 'display-p3', 'depth': 16}",
             red);
    g_autoptr(json_object) reply =
        test_ask(session, "{'op': 'export.book', 'files': ['%s', '%s', '%s'], 'path': '%s'}", blue,
                 red, green, path);
    assert_strip(reply, 40, 1280, 60);

    g_assert_true(g_file_set_contents(green, "not a painting", -1, NULL));
    g_autofree char *folder = book_folder();
    test_refused(session, "b.scumble", "{'op': 'export.book', 'book': '%s', 'path': '%s'}", folder,
                 pdf);
    g_assert_false(g_file_test(pdf, G_FILE_TEST_EXISTS));
    test_refused(session, ".pdf or .cbz", "{'op': 'export.book', 'book': '%s', 'path': '%s'}",
                 folder, blue);
    g_assert_true(scu_session_confine(session, (const char *[]){folder, NULL}, NULL));
    test_refused(session, "outside", "{'op': 'export.book', 'files': ['%s'], 'path': '%s/b.pdf'}",
                 red, folder);
}
