/* JPEG, TIFF and HEIC as cameras and other programs write them. */
#include "exchange/table.h"
#include "formats/flat.h"
#include "formats/oracle.h"

static double difference_from(const char *path, VipsImage *expected_image)
{
    g_autoptr(ScuDocument) document = document_of_file(path);
    g_autoptr(Bitmap) actual = bitmap_of_document(document);
    g_autoptr(Bitmap) expected = bitmap_of_vips(expected_image);
    return bitmap_difference(actual, expected);
}

static VipsImage *noise(int width, int height, bool alpha)
{
    g_autofree char *path = test_path("noise.png");
    write_noise(path, "", width, height, alpha);
    return oracle_open(path, "");
}

SCU_TEST(every_orientation_comes_upright)
{
    g_autoptr(OracleImage) stored = noise(150, 71, false);
    const char *const extensions[] = {"jpg", "tif", "webp"};
    for (int orientation = 1; orientation <= 8; orientation++) {
        g_autofree char *path = path_with_extension("turned", extensions[orientation % 3]);
        g_autoptr(OracleImage) tagged = NULL;
        g_assert_cmpint(vips_copy(stored, &tagged, NULL), ==, 0);
        vips_image_set_int(tagged, VIPS_META_ORIENTATION, orientation);
        oracle_save(tagged, path, "");
        g_autoptr(OracleImage) opened = oracle_open(path, "");
        g_autoptr(OracleImage) upright = NULL;
        g_assert_cmpint(vips_image_get_orientation(opened), ==, orientation);
        g_assert_cmpint(vips_autorot(opened, &upright, NULL), ==, 0);
        g_assert_cmpfloat(difference_from(path, upright), <, 0.01);
    }
}

SCU_TEST(each_layout_of_samples_is_read)
{
    const struct {
        const char *extension, *options;
        VipsInterpretation space;
        bool alpha;
    } kinds[] = {
        {"tif", "[compression=lzw]", VIPS_INTERPRETATION_sRGB, true},
        {"tif", "[tile,bigtiff]", VIPS_INTERPRETATION_RGB16, true},
        {"tif", "", VIPS_INTERPRETATION_B_W, true},
        {"tif", "", VIPS_INTERPRETATION_GREY16, false},
        {"tif", "[bitdepth=1]", VIPS_INTERPRETATION_B_W, false},
        {"tif", "[compression=jpeg]", VIPS_INTERPRETATION_sRGB, false},
        {"tif", "[compression=jpeg,Q=95,tile]", VIPS_INTERPRETATION_sRGB, false},
        {"jpg", "[interlace]", VIPS_INTERPRETATION_sRGB, false},
        {"jpg", "", VIPS_INTERPRETATION_B_W, false},
        {"webp", "", VIPS_INTERPRETATION_sRGB, true},
        {"gif", "[effort=1]", VIPS_INTERPRETATION_sRGB, true},
        {"heic", "[bitdepth=8]", VIPS_INTERPRETATION_sRGB, true},
        {"heic", "[bitdepth=10]", VIPS_INTERPRETATION_RGB16, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(OracleImage) source = noise(90, 130, kinds[i].alpha);
        g_autoptr(OracleImage) converted = NULL;
        g_assert_cmpint(vips_colourspace(source, &converted, kinds[i].space, NULL), ==, 0);
        g_autofree char *path = path_with_extension("kind", kinds[i].extension);
        oracle_save(converted, path, kinds[i].options);
        g_autoptr(OracleImage) expected = oracle_open(path, "");
        g_assert_cmpfloat(difference_from(path, expected), <, 0.5);
    }
}

SCU_TEST(palettes_and_faxes_are_read)
{
    g_autofree char *path = test_path("rare.tif"), *source = test_path("noise.png");
    write_noise(source, "", 40, 70, false);
    const char *const ways[][2] = {{"-type", "Palette"}, {"-compress", "Group4"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_free(run_program("convert", source, ways[i][0], ways[i][1], path, NULL));
        g_autoptr(OracleImage) expected = oracle_open(path, "");
        g_assert_cmpfloat(difference_from(path, expected), <, 0.5);
    }
}

SCU_TEST(photographs_placed_in_a_painting_look_as_libvips_shows_them)
{
    g_autoptr(GPtrArray) paths = samples_in("jpeg");
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_test_message("%s", path);
        g_autoptr(OracleImage) upright = oracle_open(path, "[autorotate]");
        bool tagged = vips_image_get_typeof(upright, VIPS_META_ICC_NAME);
        if (!tagged && upright->Type == VIPS_INTERPRETATION_CMYK)
            continue; /* there is no right answer */
        int width = MIN(upright->Xsize, 200), height = MIN(upright->Ysize, 200);
        int left = (upright->Xsize - width) / 2, top = (upright->Ysize - height) / 2;
        g_autoptr(OracleImage) middle = NULL;
        g_autoptr(OracleImage) shown = NULL;
        g_assert_cmpint(vips_crop(upright, &middle, left, top, width, height, NULL), ==, 0);
        g_assert_cmpint(tagged ? vips_icc_transform(middle, &shown, "srgb", "embedded", true,
                                                    "black_point_compensation", true, NULL)
                               : vips_copy(middle, &shown, NULL),
                        ==, 0);
        g_autoptr(ScuSession) session = test_session(width, height);
        test_run(session, "{'op': 'layer.import', 'path': '%s', 'x': %d, 'y': %d}", path, -left,
                 -top);
        g_autoptr(Bitmap) actual = bitmap_of_document(test_document(session));
        g_autoptr(Bitmap) expected = bitmap_of_vips(shown);
        g_assert_cmpfloat(bitmap_mean_difference(actual, expected), <, 0.4);
    }
}

/* Restart markers change no coefficient, so it must decode just as libjpeg's own file does. */
SCU_TEST(a_jpeg_made_of_strips_equals_one_made_whole)
{
    g_autofree char *ours = test_path("ours.jpg"), *theirs = test_path("theirs.jpg");
    g_autofree char *exact = test_path("exact.png");
    g_autoptr(ScuDocument) document = soft_document(4099, 330, true);
    export_document(document, exact, scu_default_export_options);
    g_autoptr(OracleImage) image = oracle_open(exact, "");
    const int qualities[] = {60, 95};
    for (size_t i = 0; i < G_N_ELEMENTS(qualities); i++) {
        export_document(document, ours, (ScuExportOptions){8, qualities[i]});
        g_assert_cmpint(vips_jpegsave(image, theirs, "Q", qualities[i], NULL), ==, 0);
        g_autoptr(OracleImage) strict = oracle_open(ours, "[fail-on=warning]");
        g_autoptr(Bitmap) actual = bitmap_of_vips(strict);
        g_autoptr(Bitmap) expected = bitmap_of_file(theirs);
        g_assert_cmpfloat(bitmap_difference(actual, expected), ==, 0);
    }
}

/* A hole in the file stands in for its first four gigabytes of strips. */
SCU_TEST(a_tiff_past_four_gigabytes_is_a_bigtiff)
{
    g_autoptr(ScuDocument) document = soft_document(2100, 130, false);
    g_autofree char *path = test_path("big.tif");
    g_autoptr(ScuOutput) output = scu_output_new_file(path, NULL);
    g_assert_true(scu_output_write_at(output, UINT32_MAX, "", 1, NULL));
    g_assert_true(scu_tiff_write(&(ScuExport){document, {16}}, output, NULL));
    g_assert_true(scu_output_commit(output, NULL));
    g_autoptr(Bitmap) expected = bitmap_of_document(document);
    g_autoptr(Bitmap) actual = bitmap_of_file(path);
    g_assert_cmpfloat(bitmap_difference(actual, expected), ==, 0);
}

SCU_TEST(white_shows_through_in_a_jpeg)
{
    g_autoptr(ScuSession) session = test_session(16, 16);
    g_autofree char *path = test_path("thin.jpg");
    test_run(session, "{'op': 'layer.fill', 'color': [0, 0.5, 1, 0.4]}");
    test_run(session, "{'op': 'export', 'path': '%s'}", path);
    g_autoptr(Bitmap) seen = bitmap_of_file(path);
    assert_color_near(bitmap_color(seen, 8, 8), 0.6, 0.8, 1, 1, 0.008);
}

static void assert_refused(const void *bytes, size_t size, ScuError code)
{
    g_autoptr(GBytes) file = g_bytes_new(bytes, size);
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_format_decode(&(ScuImport){file, "Broken"}, &error));
    g_assert_error(error, SCU_ERROR, (int)code);
}

static GByteArray *noise_file(const char *extension, const char *options)
{
    g_autofree char *path = path_with_extension("noise", extension);
    write_noise(path, options, 100, 200, false);
    return g_bytes_unref_to_array(scu_file_read(path, NULL));
}

SCU_TEST(half_a_file_is_refused)
{
    const char *const extensions[] = {"jpg", "tif", "webp", "gif", "heic"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autoptr(GByteArray) file = noise_file(extensions[i], "");
        assert_refused(file->data, file->len / 2, SCU_ERROR_DAMAGED);
    }
}

SCU_TEST(small_files_that_claim_huge_sizes_are_refused)
{
    g_autoptr(GByteArray) jpeg = noise_file("jpg", "[interlace]");
    uint8_t *frame = memmem(jpeg->data, jpeg->len, "\xff\xc2\x00\x11", 4);
    memset(frame + 5, 0x70, 4);
    assert_refused(jpeg->data, jpeg->len, SCU_ERROR_LIMIT);

    g_autoptr(GByteArray) gif = noise_file("gif", "");
    uint8_t *descriptor = memmem(gif->data, gif->len, ",\0\0\0\0\x64\0\xc8\0", 9);
    memset(descriptor + 5, 0x3e, 4);
    assert_refused(gif->data, gif->len, SCU_ERROR_LIMIT);

    const char webp[] = "RIFF\x18\0\0\0WEBPVP8L\x0c\0\0\0/\xfe\xbf\xff\x0f\x88\x88\x08\0\0\0";
    assert_refused(webp, sizeof webp, SCU_ERROR_LIMIT);

    g_autoptr(OracleImage) spectrum = NULL;
    g_autofree char *path = test_path("spectrum.tif");
    g_assert_cmpint(vips_black(&spectrum, 1, 1, "bands", 1000, NULL), ==, 0);
    oracle_save(spectrum, path, "");
    g_autoptr(GByteArray) tiff = g_bytes_unref_to_array(scu_file_read(path, NULL));
    assert_refused(tiff->data, tiff->len, SCU_ERROR_LIMIT);
}

SCU_TEST(a_canvas_too_large_for_a_format_is_refused)
{
    g_autoptr(ScuSession) session = test_session(SCU_MAX_SIDE, 1);
    const char *const extensions[] = {"jpg", "webp", "gif", "mp4"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = path_with_extension("wide", extensions[i]);
        test_refused(session, "pixels a side", "{'op': 'export', 'path': '%s'}", path);
    }
    g_assert_cmpint(count_files(), ==, 0);
}
