/* What holds for every row of the table. */
#include "base/progress.h"
#include "compose/compose.h"
#include "exchange/table.h"
#include "formats/oracle.h"
#include "formats/profile.h"

#include <unistd.h>

enum { KEEPS_ALPHA = SCU_FORMAT_READS | SCU_FORMAT_WRITES | SCU_FORMAT_ALPHA };

static bool has_ability(const char *path, ScuFormatAbility ability)
{
    return scu_format_of_path(path, NULL)->info.abilities & ability;
}

/* Layered files have their own oracles; here they go through our reader. */
static Bitmap *bitmap_of_export(const char *path)
{
    if (!has_ability(path, SCU_FORMAT_LAYERS))
        return bitmap_of_file(path);
    g_autoptr(ScuDocument) document = document_of_file(path);
    return bitmap_of_document(document);
}

static ScuSession *session_with_file(const char *path)
{
    ScuSession *session = scu_session_new();
    test_run(session, "{'op': 'open', 'path': '%s'}", path);
    return session;
}

SCU_TEST(eight_bits_survive_ten_round_trips)
{
    g_autofree char *original = test_path("noise.png"), *last = test_path("last.png");
    write_noise(original, "", 131, 70, true);
    g_autoptr(Bitmap) expected = bitmap_of_file(original);
    g_auto(GStrv) extensions = extensions_with(KEEPS_ALPHA);
    for (char **extension = extensions; *extension; extension++) {
        g_autofree char *path = path_with_extension("trip", *extension);
        g_autoptr(ScuSession) session = session_with_file(original);
        for (int trip = 0; trip < 10; trip++) {
            test_run(session, "{'op': 'export', 'path': '%s', 'overwrite': true}", path);
            test_run(session, "{'op': 'open', 'path': '%s'}", path);
        }
        test_run(session, "{'op': 'export', 'path': '%s', 'overwrite': true}", last);
        g_autoptr(Bitmap) actual = bitmap_of_file(last);
        g_assert_cmpfloat(bitmap_difference(actual, expected), ==, 0);
    }
}

static void check_half_transparent_white(void)
{
    g_autoptr(ScuSession) session = test_session(64, 64);
    test_run(session, "{'op': 'layer.fill', 'color': [1, 1, 1, 1]}");
    test_run(session, "{'op': 'layer.set', 'opacity': 0.502}");
    g_auto(GStrv) extensions = extensions_with(SCU_FORMAT_WRITES);
    for (char **extension = extensions; *extension; extension++) {
        g_autofree char *path = path_with_extension("white", *extension);
        test_run(session, "{'op': 'export', 'path': '%s'}", path);
        g_autoptr(Bitmap) seen = bitmap_of_export(path);
        double alpha = has_ability(path, SCU_FORMAT_ALPHA) ? 0.502 : 1;
        assert_color_near(bitmap_color(seen, 30, 30), 1, 1, 1, alpha, 0.004);
    }
}

SCU_TEST(half_transparent_white_stays_white)
{
    check_half_transparent_white();
}

static void check_tags(void)
{
    g_autoptr(ScuDocument) document = soft_document(70, 40, true);
    ScuCanvas canvas = document->canvas;
    canvas.dpi = 350;
    canvas.profile = scu_profile_named(SCU_PROFILE_DISPLAY_P3);
    scu_document_set_canvas(document, &canvas);
    const char *const extensions[] = {"png", "apng", "jpg", "tif", "webp"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = path_with_extension("tagged", extensions[i]);
        export_document(document, path, scu_default_export_options);
        g_autoptr(OracleImage) image = oracle_open(path, "");
        const void *profile;
        size_t size;
        g_assert_cmpint(vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, &size), ==, 0);
        g_assert_cmpmem(profile, size, g_bytes_get_data(canvas.profile, NULL),
                        g_bytes_get_size(canvas.profile));
        if (!g_str_has_suffix(path, "webp")) /* which has it in EXIF, where libvips does not look */
            g_assert_cmpfloat_with_epsilon(image->Xres * 25.4, 350, 0.03);

        g_autoptr(ScuDocument) again = document_of_file(path);
        g_assert_true(g_bytes_equal(again->canvas.profile, canvas.profile));
        g_assert_cmpfloat(again->canvas.dpi, ==, 350);
    }
}

SCU_TEST(exports_carry_the_profile_and_resolution)
{
    check_tags();
}

SCU_TEST(a_decimal_comma_changes_nothing)
{
    with_decimal_comma(check_half_transparent_white);
    with_decimal_comma(check_tags);
}

SCU_TEST(faint_paint_keeps_its_colour)
{
    g_autoptr(ScuSession) session = test_session(8, 8);
    g_autofree char *path = test_path("faint.png");
    test_run(session, "{'op': 'layer.fill', 'color': [0.3, 0.6, 0.9, 0.008]}");
    test_run(session, "{'op': 'export', 'path': '%s'}", path);
    g_autoptr(Bitmap) seen = bitmap_of_file(path);
    assert_color_near(bitmap_color(seen, 3, 3), 77 / 255.0, 153 / 255.0, 230 / 255.0, 2 / 255.0,
                      1.01 / 255);
}

SCU_TEST(pictures_of_many_strips_are_whole_at_both_depths)
{
    const ScuRect sizes[] = {{0, 0, 2100, 140}, {0, 0, 1, 1}, {0, 0, 3, 700}};
    const char *const extensions[] = {"png", "tif"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        for (int variant = 0; variant < 4; variant++) {
            g_autoptr(ScuDocument) document =
                soft_document(sizes[i].width, sizes[i].height, variant % 2);
            g_autoptr(Bitmap) expected = bitmap_of_document(document);
            for (int depth = 8; depth <= 16; depth += 8) {
                g_autofree char *path = path_with_extension("strips", extensions[variant / 2]);
                export_document(document, path, (ScuExportOptions){depth});
                g_autoptr(OracleImage) image = oracle_open(path, "");
                g_assert_cmpint(image->Bands, ==, variant % 2 ? 3 : 4);
                g_autoptr(Bitmap) actual = bitmap_of_vips(image);
                g_assert_cmpfloat(bitmap_difference(actual, expected), <=, depth == 8 ? 0.51 : 0);
            }
        }
    }
}

SCU_TEST(a_cancelled_export_leaves_the_old_file_alone)
{
    g_autoptr(ScuDocument) document = soft_document(64, 64, false);
    g_autoptr(ScuProgress) progress = scu_progress_new();
    scu_progress_cancel(progress);
    start_vips();
    g_auto(GStrv) extensions = extensions_with(SCU_FORMAT_WRITES);
    for (char **extension = extensions; *extension; extension++) {
        g_autofree char *path = path_with_extension("old", *extension), *content = NULL;
        g_assert_true(g_file_set_contents(path, "old", -1, NULL));
        g_autoptr(GError) error = NULL;
        ScuExport export = {document, scu_default_export_options, .progress = progress};
        g_assert_false(scu_format_write(path, &export, &error));
        g_assert_error(error, SCU_ERROR, SCU_ERROR_CANCELLED);
        g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
        g_assert_cmpstr(content, ==, "old");
    }
    g_assert_cmpint(count_files(), ==, g_strv_length(extensions));
}

SCU_TEST(content_decides_what_is_read_and_the_extension_what_is_written)
{
    g_autoptr(ScuSession) session = test_session(20, 10);
    g_autofree char *shouted = test_path("A.JPEG"), *misnamed = test_path("really-a-jpeg.png");
    test_run(session, "{'op': 'export', 'path': '%s'}", shouted);
    g_assert_cmpint(rename(shouted, misnamed), ==, 0);
    g_autoptr(GBytes) bytes = scu_file_read(misnamed, NULL);
    g_assert_cmpstr(scu_format_of_content(bytes, NULL)->info.name, ==, "JPEG");
    test_run(session, "{'op': 'layer.import', 'path': '%s'}", misnamed);

    /* libvips could read both of these. */
    const char *const others[] = {"<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>",
                                  "P1 1 1 0\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_assert_true(g_file_set_contents(misnamed, others[i], -1, NULL));
        test_refused(session, "none of the formats", "{'op': 'layer.import', 'path': '%s'}",
                     misnamed);
    }
    g_assert_true(g_file_set_contents(misnamed, "", 0, NULL));
    test_refused(session, "empty", "{'op': 'layer.import', 'path': '%s'}", misnamed);
    test_refused(session, "No such file", "{'op': 'layer.import', 'path': '%s'}", shouted);
    test_refused(session, "extension", "{'op': 'export', 'path': '%s.bmp'}", shouted);
    test_refused(session, "8 or 16", "{'op': 'export', 'path': '%s', 'depth': 12}", shouted);
}

static bool compose_backwards(void *calls, const ScuPlan *plan, ScuRect tiles, ScuTileSink sink,
                              void *context, GError **error)
{
    ++*(int *)calls;
    for (size_t i = scu_rect_area(tiles); i-- > 0;) {
        ScuFloatPixels picture;
        if (!scu_compose_tile(plan, scu_nth_tile(tiles, i), &picture, error))
            return false;
        sink(context, scu_nth_tile(tiles, i), &picture);
    }
    return true;
}

SCU_TEST(another_composer_can_stand_in)
{
    g_autoptr(ScuDocument) document = picture_document(150, 100, 3, true);
    g_autofree char *plain = test_path("plain.png"), *other = test_path("other.png");
    int calls = 0;
    ScuExport export = {document, scu_default_export_options,
                        &(ScuComposer){compose_backwards, &calls}};
    g_assert_true(scu_format_write(other, &export, NULL));
    g_assert_cmpint(calls, >, 0);
    export_document(document, plain, scu_default_export_options);
    g_autoptr(GBytes) expected = scu_file_read(plain, NULL);
    g_autoptr(GBytes) actual = scu_file_read(other, NULL);
    g_assert_true(g_bytes_equal(actual, expected));
}

SCU_TEST(an_import_is_one_step_and_goes_where_it_is_told)
{
    g_autofree char *path = test_path("Stamp 印.png");
    write_noise(path, "", 70, 30, false);
    g_autoptr(Bitmap) expected = bitmap_of_file(path);
    g_autoptr(ScuSession) session = test_session(40, 40);
    g_autofree char *before = test_hash(session);
    test_run(session, "{'op': 'layer.import', 'path': '%s', 'x': -33, 'y': 5}", path);
    const ScuDocument *document = test_document(session);
    g_assert_cmpstr(scu_document_find(document, document->active)->props.name, ==, "Stamp 印");
    ScuColor corner = bitmap_color(expected, 69, 29);
    assert_color_near(test_pixel(session, "layer", 36, 34), corner.r, corner.g, corner.b, 1, 1e-4);
    g_assert_cmpfloat(test_pixel(session, "layer", 37, 34).a, ==, 0);
    test_run(session, "{'op': 'layer.import', 'path': '%s', 'center': true}", path);
    assert_color_near(test_pixel(session, "layer", 54, 34), corner.r, corner.g, corner.b, 1, 1e-4);
    test_run(session, "{'op': 'undo', 'steps': 2}");
    g_autofree char *after = test_hash(session);
    g_assert_cmpstr(after, ==, before);
}

SCU_TEST(another_painting_can_be_imported_and_is_then_not_needed)
{
    g_autofree char *path = test_path("other.scumble");
    g_autoptr(ScuSession) session = test_session(128, 128);
    picture_put(session, picture_dense((ScuRect){0, 0, 128, 128}, 7, false));
    g_autoptr(Bitmap) expected = bitmap_of_document(test_document(session));
    for (int layers = 0; layers < 2; layers++) {
        test_run(session, "{'op': 'export', 'path': '%s'}", path);
        g_autoptr(ScuSession) host = test_session(128, 128);
        test_run(host, "{'op': 'layer.import', 'path': '%s', 'layers': %s}", path,
                 layers ? "true" : "false");
        g_assert_cmpint(truncate(path, 0), ==, 0);
        g_autoptr(Bitmap) actual = bitmap_of_document(test_document(host));
        g_assert_cmpfloat(bitmap_difference(actual, expected), ==, 0);
    }
}

SCU_TEST(layers_become_files_with_masks_applied_and_harmless_names)
{
    g_autoptr(ScuSession) session = test_session(20, 20);
    g_autofree char *long_name = g_strnfill(400, 'x');
    const char *const names[] = {"../../up", "Ink", "ink", "a\\\\b:\\n", "", long_name};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        test_run(session, "{'op': 'layer.add', 'name': '%s'}", names[i]);
    test_run(session, "{'op': 'layer.fill', 'color': '#ff8000'}");
    test_run(session, "{'op': 'mask.add'}");
    test_run(session, "{'op': 'layer.fill', 'color': [0.25, 0.25, 0.25, 1]}");

    g_autofree char *folder = test_path("layers");
    g_autoptr(json_object) reply =
        test_ask(session, "{'op': 'export.layers', 'path': '%s'}", folder);
    json_object *files = json_object_object_get(reply, "files");
    g_assert_cmpuint(json_object_array_length(files), ==, 1 + G_N_ELEMENTS(names));
    const char *const expected[] = {"02 .._.._up.png", "03 Ink.png", "04 ink.png", "05 a_b__.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autofree char *path = g_build_filename(folder, expected[i], NULL);
        g_assert_cmpstr(json_object_get_string(json_object_array_get_idx(files, i + 1)), ==, path);
        g_assert_true(g_file_test(path, G_FILE_TEST_IS_REGULAR));
    }
    g_assert_cmpint(count_files(), ==, 1);
    g_autoptr(Bitmap) top = bitmap_of_file(
        json_object_get_string(json_object_array_get_idx(files, G_N_ELEMENTS(names))));
    assert_color_near(bitmap_color(top, 5, 5), 1, 128 / 255.0, 0, 0.25, 0.003);
}
