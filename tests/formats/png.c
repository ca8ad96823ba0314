#include "formats/png.h"
#include "base/parallel.h"
#include "exchange/table.h"
#include "formats/oracle.h"
#include "formats/png-file.h"
#include "formats/row-kernels.h"
#include "io/packing.h"

#include <zlib.h>

SCU_TEST(every_kind_of_png_reads_as_libpng_has_it)
{
    g_autoptr(GPtrArray) paths = samples_in("png");
    for (guint i = 0; paths && i < paths->len; i++) {
        g_test_message("%s", (char *)paths->pdata[i]);
        g_autoptr(Bitmap) expected = bitmap_of_file(paths->pdata[i]);
        SCU_FOR_EACH_TIER(tier) {
            g_autoptr(ScuDocument) document = document_of_file(paths->pdata[i]);
            g_autoptr(Bitmap) actual = bitmap_of_document(document);
            g_assert_cmpfloat(bitmap_difference(actual, expected), <, 0.5);
        }
    }
}

SCU_TEST(each_filter_and_interlacing_read_across_tiles)
{
    const char *const options[] = {"[filter=none]",  "[filter=sub]",
                                   "[filter=up]",    "[filter=avg]",
                                   "[filter=paeth]", "[interlace,filter=all]",
                                   "[palette]",      "[interlace,palette,bitdepth=4]"};
    g_autofree char *path = test_path("noise.png");
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(options); i++) {
        write_noise(path, options[i / 2], g_test_rand_int_range(65, 140),
                    g_test_rand_int_range(65, 140), i % 2);
        g_autoptr(Bitmap) expected = bitmap_of_file(path);
        g_autoptr(ScuDocument) document = document_of_file(path);
        g_autoptr(Bitmap) actual = bitmap_of_document(document);
        g_assert_cmpfloat(bitmap_difference(actual, expected), <, 0.5);
    }
}

/* As the specification words it. */
static int reference_paeth(int left, int up, int corner)
{
    int estimate = left + up - corner;
    int to_left = abs(estimate - left), to_up = abs(estimate - up);
    int to_corner = abs(estimate - corner);
    return to_left <= to_up && to_left <= to_corner ? left : to_up <= to_corner ? up : corner;
}

SCU_TEST(paeth_follows_the_specification_both_ways)
{
    enum { SIZE = 1 << 17, ROOM = SIZE + 2 * SCU_ROW_MARGIN };
    g_autofree uint8_t *memory = g_malloc0_n(4, ROOM);
    uint8_t *row = memory + SCU_ROW_MARGIN, *above = row + ROOM, *filtered = above + ROOM;
    uint8_t *restored = filtered + ROOM;
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_rand_int());
    for (int i = 0; i < SIZE; i++) {
        int range = i % 64 < 32 ? 256 : 12; /* close values tie often */
        row[i] = g_rand_int_range(random, 0, range);
        above[i] = g_rand_int_range(random, 0, range);
    }
    SCU_FOR_EACH_TIER(tier) {
        const ScuRowKernels *kernels = SCU_KERNELS(scu_row_kernels);
        kernels->filter(SCU_ROW_FILTER_PAETH, filtered, row, above, SIZE, 4);
        for (int i = 0; i < SIZE; i++) {
            g_assert_cmpint(
                filtered[i], ==,
                (uint8_t)(row[i] - reference_paeth(row[i - 4], above[i], above[i - 4])));
        }
        kernels->unfilter(SCU_ROW_FILTER_PAETH, restored, filtered, above, SIZE, 4);
        g_assert_cmpmem(restored, SIZE, row, SIZE);
    }
}

SCU_TEST(the_file_is_the_same_on_any_number_of_threads)
{
    g_autoptr(ScuTileMap) tiles = picture_dense((ScuRect){0, 0, 2100, 400}, 3, false);
    ScuPicture picture = {{0, 0, 2100, 400}, .tiles = tiles};
    scu_set_thread_count(1);
    g_autoptr(GBytes) alone = scu_png_encode(&picture, 16, NULL, NULL);
    scu_set_thread_count(5);
    g_autoptr(GBytes) together = scu_png_encode(&picture, 16, NULL, NULL);
    scu_set_thread_count(0);
    g_assert_true(g_bytes_equal(alone, together));
}

SCU_TEST(a_region_goes_out_and_comes_back_at_any_offset)
{
    g_autoptr(ScuTileMap) tiles = picture_dense((ScuRect){-128, -128, 384, 384}, 2, false);
    ScuRect region = {-70, -3, 201, 135}, moved = {-1000, 37, 201, 135};
    g_autoptr(GBytes) file = scu_png_encode(&(ScuPicture){region, .tiles = tiles}, 16, NULL, NULL);
    g_autoptr(ScuImage) image = scu_png_decode(file, moved.x, moved.y, NULL, NULL);
    g_assert_true(scu_rect_equal(image->rect, moved));
    for (int y = -66; y < moved.height + 66; y++) {
        for (int x = -66; x < moved.width + 66; x++) {
            ScuPixel actual = picture_pixel(image->tiles, moved.x + x, moved.y + y), expected = {0};
            if (scu_rect_contains(region, region.x + x, region.y + y))
                expected = picture_pixel(tiles, region.x + x, region.y + y);
            g_assert_cmpmem(&actual, sizeof actual, &expected, sizeof expected);
        }
    }
}

/* Takes the data. */
static void put_chunk(GByteArray *file, const char *type, GByteArray *taken)
{
    scu_put_u32(file, taken->len);
    scu_put_text(file, type);
    g_byte_array_append(file, taken->data, taken->len);
    scu_put_u32(file, crc32(0, file->data + file->len - taken->len - 4, taken->len + 4));
    g_byte_array_unref(taken);
}

static GByteArray *start_png(uint32_t width, uint32_t height)
{
    GByteArray *file = g_byte_array_new(), *header = g_byte_array_new();
    scu_put_text(file, SCU_PNG_SIGNATURE);
    scu_put_u32(header, width);
    scu_put_u32(header, height);
    scu_put_unsigned(header, 0x0806000000, 5);
    put_chunk(file, "IHDR", header);
    return file;
}

/* Appends one row of RGBA pixels, each 0xRRGGBBAA. */
static GByteArray *put_row(GByteArray *data, const uint32_t *pixels, int width)
{
    g_autoptr(GByteArray) row = g_byte_array_new();
    scu_put_u8(row, SCU_ROW_FILTER_NONE);
    for (int x = 0; x < width; x++)
        scu_put_u32(row, pixels[x]);
    uint8_t packed[128];
    uLongf size = sizeof packed;
    g_assert_cmpint(compress(packed, &size, row->data, row->len), ==, Z_OK);
    return g_byte_array_append(data, packed, size);
}

/* Takes the file. */
static ScuDocument *decode(GByteArray *taken, GError **error)
{
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(taken);
    return scu_format_decode(&(ScuImport){bytes, "Made up"}, error);
}

static void assert_refused(GByteArray *taken, ScuError code)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(decode(taken, &error));
    g_assert_error(error, SCU_ERROR, (int)code);
}

static void put_frame(GByteArray *file, int x, int width, const uint32_t *pixels,
                      ScuPngDisposal disposal, bool blends)
{
    GByteArray *control = g_byte_array_new(), *data = g_byte_array_new();
    const uint32_t fields[] = {0, width, 1, x, 0, 1 << 16 | 4};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        scu_put_u32(control, fields[i]);
    scu_put_u8(control, disposal);
    scu_put_u8(control, blends);
    put_chunk(file, "fcTL", control);
    scu_put_u32(data, 0);
    put_chunk(file, "fdAT", put_row(data, pixels, width));
}

SCU_TEST(frames_blend_and_are_disposed_of_as_they_say)
{
    const uint32_t red = 0xff0000ff, blue = 0x0000ffff, faint = 0x00ff0033;
    GByteArray *file = start_png(3, 1);
    put_chunk(file, "IDAT", put_row(g_byte_array_new(), (uint32_t[]){blue, blue, blue}, 3));
    put_frame(file, 0, 3, (uint32_t[]){red, red, red}, SCU_PNG_KEEP, false);
    put_frame(file, 1, 1, &faint, SCU_PNG_RESTORE, true);
    put_frame(file, 2, 1, &faint, SCU_PNG_CLEAR, false);
    put_frame(file, 0, 1, &blue, SCU_PNG_KEEP, true);
    const uint32_t expected[][3] = {
        {red, red, red}, {red, 0xcc3300ff, red}, {red, red, faint}, {blue, red, 0}};

    g_autoptr(ScuDocument) document = decode(file, NULL);
    g_assert_cmpint(scu_layer_child_count(document->root), ==, 4);
    g_assert_cmpfloat(document->canvas.animation.frame_rate, ==, 4);
    for (int i = 0; i < 4; i++) {
        ScuPicture picture = {{0, 0, 3, 1}, .tiles = scu_layer_child(document->root, i)->pixels};
        g_autofree uint32_t *pixels = scu_picture_pixels(&picture, 8, NULL);
        for (int x = 0; x < 3; x++)
            g_assert_cmphex(GUINT32_FROM_BE(pixels[x]), ==, expected[i][x]);
    }
}

SCU_TEST(exif_turns_a_png_and_gamma_leaves_it_alone)
{
    static const uint8_t exif[] = "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x08\0\0\0";
    GByteArray *file = start_png(2, 1), *gamma = g_byte_array_new();
    scu_put_u32(gamma, 100000);
    put_chunk(file, "gAMA", gamma);
    put_chunk(file, "eXIf", g_byte_array_append(g_byte_array_new(), exif, sizeof exif));
    put_chunk(file, "IDAT", put_row(g_byte_array_new(), (uint32_t[]){0x333333ff, 0x669900ff}, 2));
    g_autoptr(ScuDocument) document = decode(file, NULL);
    g_autoptr(Bitmap) upright = bitmap_of_document(document);
    g_assert_cmpint(upright->height, ==, 2);
    g_assert_null(document->canvas.profile);
    assert_color_near(bitmap_color(upright, 0, 0), 0.4, 0.6, 0, 1, 0.0001);
}

SCU_TEST(sizes_past_the_limits_are_refused_from_the_header)
{
    assert_refused(start_png(SCU_MAX_SIDE + 1, 1), SCU_ERROR_LIMIT);
    assert_refused(start_png(UINT32_MAX, UINT32_MAX), SCU_ERROR_LIMIT);
    assert_refused(start_png(50000, 50000), SCU_ERROR_LIMIT);

    GByteArray *file = start_png(30000, 30000);
    put_chunk(file, "IDAT", put_row(g_byte_array_new(), (uint32_t[]){0}, 1));
    assert_refused(file, SCU_ERROR_DAMAGED);

    file = start_png(8000, 8000);
    for (int frame = 0; frame < 100; frame++)
        put_frame(file, 0, 1, (uint32_t[]){0}, SCU_PNG_KEEP, false);
    assert_refused(file, SCU_ERROR_LIMIT);
}

SCU_TEST(damage_to_the_pixels_never_passes)
{
    g_autoptr(ScuTileMap) tiles = picture_dense((ScuRect){0, 0, 12, 9}, 4, false);
    g_autoptr(GBytes) whole =
        scu_png_encode(&(ScuPicture){{0, 0, 12, 9}, .tiles = tiles}, 8, NULL, NULL);
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(whole, &size);
    size_t pixels_start = (const uint8_t *)memmem(bytes, size, "IDAT", 4) - bytes + 4;
    const size_t end_chunk = 12;
    for (size_t at = pixels_start; at < size - end_chunk; at++) {
        assert_refused(g_byte_array_append(g_byte_array_new(), bytes, at), SCU_ERROR_DAMAGED);
        GByteArray *changed = g_byte_array_append(g_byte_array_new(), bytes, size);
        changed->data[at] ^= 1;
        assert_refused(changed, SCU_ERROR_DAMAGED);
    }
}
