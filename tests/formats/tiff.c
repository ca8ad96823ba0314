/* TIFF's many kinds of sample, as other programs write them. */
#include "exchange/table.h"
#include "formats/lcms.h"
#include "formats/oracle.h"
#include "io/packing.h"

static void save_profile(const char *name, const void *bytes, size_t size)
{
    g_autofree char *path = test_path(name);
    g_assert_true(scu_file_write(path, bytes, size, NULL));
}

static void save_display_p3_profiles(void)
{
    GBytes *p3 = scu_profile_named(SCU_PROFILE_DISPLAY_P3);
    save_profile("curved.icc", g_bytes_get_data(p3, NULL), g_bytes_get_size(p3));
    cmsToneCurve *line = cmsBuildGamma(NULL, 1);
    g_autoptr(ScuOpenProfile) linear =
        cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.3290, 1},
                            &(cmsCIExyYTRIPLE){{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}},
                            (cmsToneCurve *[]){line, line, line});
    cmsFreeToneCurve(line);
    uint8_t bytes[4096];
    uint32_t size = sizeof bytes;
    g_assert_true(cmsSaveProfileToMem(linear, bytes, &size));
    save_profile("linear.icc", bytes, size);
}

static void assert_means_what_was_written(const char *name)
{
    g_test_message("%s", name);
    g_autofree char *stem = scu_file_stem(name), *path = test_path(name);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_null_terminated(0, g_free, true);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScuDocument) document = scu_format_read(path, false, notes, NULL, &error);
    g_assert_no_error(error);
    g_autofree char *meaning_path = path_with_extension(stem, "rgba");
    g_autoptr(GBytes) meaning = scu_file_read(meaning_path, NULL);
    g_autoptr(Bitmap) actual = bitmap_of_document(document);
    Bitmap expected = {300, 70, (void *)g_bytes_get_data(meaning, NULL)};
    /* Taking out an alpha of a half doubles what 8 bits rounded off. */
    g_assert_cmpfloat(bitmap_difference(actual, &expected), <,
                      g_str_has_suffix(stem, "1") ? 3 : 0.3);
    g_assert_true(scu_profile_equal(
        document->canvas.profile,
        g_str_has_prefix(name, "profiled") ? scu_profile_named(SCU_PROFILE_DISPLAY_P3) : NULL));

    g_autofree char *said = notes->len ? g_strjoinv("\n", (char **)notes->pdata) : g_strdup("");
    g_assert_cmpint(!strstr(said, "spare channels"), ==, !strstr(name, "spare"));
    bool is_deeper = strstr(name, "-f") || strstr(name, "4.") || strstr(name, "8.");
    g_assert_cmpint(strstr(said, "converted to 16-bit") != NULL, ==, is_deeper);
}

SCU_TEST(every_kind_of_sample_means_what_tifffile_wrote)
{
    save_display_p3_profiles();
    g_autofree char *folder = test_path("."), *script = test_source("tests/formats/write-tiffs.py");
    g_free(run_program("env", "-C", folder, "/usr/bin/python3", script, NULL));
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(files));) {
        if (g_str_has_suffix(name, ".tif")) {
            assert_means_what_was_written(name);
            count++;
        }
    }
    g_assert_cmpint(count, ==, 195);
}

SCU_TEST(samples_of_odd_sizes_mean_what_imagemagick_wrote)
{
    g_autofree char *source = test_path("noise.png"), *path = test_path("odd.tif");
    write_noise(source, "", 37, 20, false);
    g_autoptr(Bitmap) expected = bitmap_of_file(source);
    const char *const depths[] = {"4", "10", "12", "14", "24"};
    for (size_t i = 0; i < G_N_ELEMENTS(depths); i++) {
        g_free(run_program("convert", source, "-depth", depths[i], path, NULL));
        g_autoptr(ScuDocument) document = document_of_file(path);
        g_autoptr(Bitmap) actual = bitmap_of_document(document);
        g_assert_cmpfloat(bitmap_difference(actual, expected), <, i == 0 ? 17 : 0.51);
    }
}

/* One pixel, with nothing declared about any extra sample. */
static ScuColor color_of_bare_tiff(int photometric, int bits, int format, const char *samples,
                                   int count)
{
    enum { SHORT = 3, PIXEL_START = 8 };
    int size = count * bits / 8;
    const int tags[][2] = {{256, 1},           {257, 1},     {258, bits}, {262, photometric},
                           {273, PIXEL_START}, {277, count}, {279, size}, {339, format}};
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (const uint8_t *)"MM\0*", 4);
    scu_put_u32(file, PIXEL_START + size);
    g_byte_array_append(file, (const uint8_t *)samples, size);
    scu_put_u16(file, G_N_ELEMENTS(tags));
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
        scu_put_u32(file, tags[i][0] << 16 | SHORT);
        scu_put_u32(file, 1);
        scu_put_u32(file, (uint32_t)tags[i][1] << 16);
    }
    scu_put_u32(file, 0);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(file);
    g_autoptr(ScuDocument) document = scu_format_decode(&(ScuImport){bytes, "Bare"}, NULL);
    g_autoptr(Bitmap) bitmap = bitmap_of_document(document);
    return bitmap_color(bitmap, 0, 0);
}

SCU_TEST(single_pixels_come_out_as_worked_by_hand)
{
    enum { GRAY = 1, RGB, LAB = 8, WHOLE = 1, FLOAT = 3 };
    /* An undeclared fourth sample is alpha. */
    assert_color_near(color_of_bare_tiff(RGB, 8, WHOLE, "\xff\0\0\x66", 4), 1, 0, 0, 0.4, 0.001);
    /* Half the light, in 24 bits. */
    assert_color_near(color_of_bare_tiff(GRAY, 24, FLOAT, "\x3e\0\0", 1), 0.735, 0.735, 0.735, 1,
                      0.001);
    /* Infinity, minus one and NaN. */
    assert_color_near(color_of_bare_tiff(RGB, 32, FLOAT, "\x7f\x80\0\0\xbf\x80\0\0\x7f\xc0\0\0", 3),
                      1, 0, 0, 1, 0);
    /* Lightness alone, and sRGB's blue, which is 30, 68, -112. */
    assert_color_near(color_of_bare_tiff(LAB, 8, WHOLE, "\x80", 1), 0.468, 0.468, 0.468, 1, 0.002);
    assert_color_near(color_of_bare_tiff(LAB, 8, WHOLE, "\x4b\x44\x90", 3), 0, 0, 1, 1, 0.01);
}

SCU_TEST(one_huge_strip_is_read_row_by_row)
{
    g_autofree char *source = test_path("noise.png"), *path = test_path("strip.tif");
    write_noise(source, "", 1500, 1400, true);
    g_free(run_program("convert", source, "-depth", "16", "-compress", "zip", "-quality", "1",
                       "-define", "tiff:rows-per-strip=1400", path, NULL));
    g_autoptr(ScuDocument) document = document_of_file(path);
    g_autoptr(Bitmap) actual = bitmap_of_document(document);
    g_autoptr(Bitmap) expected = bitmap_of_file(source);
    g_assert_cmpfloat(bitmap_difference(actual, expected), <, 0.51);
}
