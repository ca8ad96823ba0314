/* The small codecs and containers that the formats are built from. */
#include "formats/layered/checks.h"
#include "formats/layered/descriptor.h"
#include "formats/layered/plane-kernels.h"
#include "formats/layered/procreate-chunks.h"
#include "formats/oracle.h"
#include "io/packbits.h"
#include "io/packing.h"
#include "io/photoshop-pattern.h"
#include "io/property-list.h"
#include "io/zip-file.h"

#define READER(literal) ((ScuReader){(const uint8_t *)(literal), sizeof(literal) - 1})

SCU_TEST(a_reader_fails_for_good_at_its_end)
{
    ScuReader reader = READER("\1\2\3");
    g_assert_cmpint(scu_read_u16(&reader), ==, 0x102);
    g_assert_cmpint(scu_read_u16(&reader), ==, 0);
    g_assert_cmpint(scu_read_u8(&reader), ==, 0);
    g_assert_false(scu_reader_check(&reader, "It", NULL));
}

SCU_TEST(a_lone_surrogate_is_replaced)
{
    g_autofree char *text = scu_read_utf16(&READER("\xd8\x3c\0A"), 2);
    g_assert_cmpstr(text, ==,
                    "\xef\xbf\xbd"
                    "A");
}

/* The example in Apple's Technical Note 1023. */
SCU_TEST(packbits_unpacks_the_published_example)
{
    const uint8_t expected[] = {0xaa, 0xaa, 0xaa, 0x80, 0x00, 0x2a, 0xaa, 0xaa,
                                0xaa, 0xaa, 0x80, 0x00, 0x2a, 0x22, 0xaa, 0xaa,
                                0xaa, 0xaa, 0xaa, 0xaa, 0xaa, 0xaa, 0xaa, 0xaa};
    ScuReader packed = READER("\xfe\xaa\x02\x80\x00\x2a\xfd\xaa\x03\x80\x00\x2a\x22\xf7\xaa");
    uint8_t row[sizeof expected + 1];
    g_assert_true(scu_packbits_unpack(packed, row, sizeof expected));
    g_assert_cmpmem(row, sizeof expected, expected, sizeof expected);
    g_assert_false(scu_packbits_unpack(packed, row, sizeof row));
}

SCU_TEST(packbits_gives_back_any_row_within_its_limit)
{
    SCU_FOR_EACH_TIER(tier) {
        for (int round = 0; round < 500; round++) {
            size_t size = g_test_rand_int_range(1, 700);
            g_autofree uint8_t *row = g_malloc0(size + SCU_PLANE_SLACK);
            int change = 1 << g_test_rand_int_range(0, 9);
            for (size_t i = 1; i < size; i++)
                row[i] = g_test_rand_int_range(0, change) ? row[i - 1] : g_test_rand_int();
            g_autofree uint8_t *packed = g_malloc(scu_packed_row_limit(size) + SCU_PLANE_SLACK);
            size_t length = SCU_KERNELS(scu_plane_kernels)->pack(packed, row, size);
            g_assert_cmpuint(length, <=, scu_packed_row_limit(size));
            g_autofree uint8_t *unpacked = g_malloc(size);
            g_assert_true(scu_packbits_unpack((ScuReader){packed, length}, unpacked, size));
            g_assert_cmpmem(unpacked, size, row, size);
        }
        uint8_t blank[1024 + SCU_PLANE_SLACK] = {0}, packed[sizeof blank];
        g_assert_cmpuint(SCU_KERNELS(scu_plane_kernels)->pack(packed, blank, 1024), ==, 16);
    }
}

SCU_TEST(lzo_repeats_what_it_has_written_and_no_more)
{
    /* Three literals; 8 bytes from 3 back and one literal; 2 bytes from 1 back; the end. */
    ScuReader packed = READER("\x14"
                              "abc"
                              "\xe9\0"
                              "!"
                              "\0\0"
                              "\x11\0\0");
    uint8_t text[14];
    g_assert_cmpmem(text, scu_unpack_lzo(packed, text, sizeof text), "abcabcabcab!!!", 14);
    g_assert_cmpuint(scu_unpack_lzo(packed, text, sizeof text - 1), ==, 0);
    g_assert_cmpuint(scu_unpack_lzo(READER("\x14"
                                           "abc"
                                           "\xec\0"
                                           "\x11\0\0"),
                                    text, sizeof text),
                     ==, 0);
}

SCU_TEST(a_descriptor_becomes_json)
{
    g_autoptr(GBytes) bytes = made_up_descriptor();
    ScuReader reader = scu_reader_of(bytes);
    g_autoptr(json_object) read = scu_descriptor_read(&reader, NULL);
    g_autoptr(json_object) expected = json_tokener_parse(
        "{'$class': 'null', 'Nm  ': 'A🎨', 'Dmtr': 2.5, 'useTilt': true, 'Md  ': 'Mltp', "
        "'Ref ': null, 'Data': 'a\\u0000b', 'List': [-2, {'$class': 'RGBC'}]}");
    g_assert_true(json_object_equal(read, expected));
    g_assert_cmpuint(reader.left, ==, 0);
}

SCU_TEST(a_deep_descriptor_is_refused)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const uint8_t *)"\0\0\0\0\0\0\0\0null\0\0\0\1\0\0\0\0List", 24);
    for (int i = 0; i < 100000; i++)
        g_byte_array_append(bytes, (const uint8_t *)"VlLs\0\0\0\1", 8);
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_descriptor_read(&(ScuReader){bytes->data, bytes->len}, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_LIMIT);
}

SCU_TEST(an_archive_gives_its_root_object)
{
    const char *text = "{'name': '線', 'none': null, 'items': [{'size': 2}, 'b'], 'share': 0.5}";
    g_autoptr(GBytes) bytes = made_up_archive(text);
    g_autoptr(json_object) read = scu_plist_read(bytes, NULL);
    g_autoptr(json_object) expected = json_tokener_parse(text);
    g_assert_true(json_object_equal(read, expected));
}

/* Each level is a list that holds the next one that many times. */
static GBytes *nested_plist(int levels, int times)
{
    GByteArray *file = g_byte_array_new();
    scu_put_text(file, "bplist00");
    for (int level = 0; level <= levels; level++) {
        scu_put_u8(file, level < levels ? 0xa0 + times : 0xa0);
        for (int i = 0; i < times; i++)
            scu_put_u32(file, level + 1);
    }
    size_t offsets = file->len;
    for (int level = 0; level <= levels; level++)
        scu_put_u32(file, 8 + level * (1 + 4 * times));
    const uint64_t trailer[] = {0x404, levels + 1, 0, offsets};
    for (size_t i = 0; i < G_N_ELEMENTS(trailer); i++)
        scu_put_unsigned(file, trailer[i], 8);
    return g_byte_array_free_to_bytes(file);
}

SCU_TEST(a_list_that_would_unfold_without_end_is_refused)
{
    g_autoptr(GBytes) modest = nested_plist(3, 2);
    g_autoptr(json_object) read = scu_plist_read(modest, NULL);
    g_assert_cmpint(scu_json_length(scu_item(read, 1)), ==, 2);
    g_autoptr(GBytes) wide = nested_plist(40, 10);
    g_assert_null(scu_plist_read(wide, NULL));
    g_autoptr(GBytes) deep = nested_plist(100000, 1);
    g_assert_null(scu_plist_read(deep, NULL));
}

SCU_TEST(a_key_with_a_nul_in_it_is_refused)
{
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(made_up_archive("{'線線': 1}"));
    uint8_t *key = memmem(file->data, file->len, "\x7d\xda\x7d\xda", 4);
    g_assert_nonnull(key);
    memset(key, 0, 2);
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->data, file->len);
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_plist_read(bytes, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_DAMAGED);
}

SCU_TEST(a_zip_is_checked_as_it_is_read)
{
    g_autoptr(GBytes) file =
        made_up_zip("a/線.txt", made_up_text("%1000s", "x"), "empty", made_up_text("%s", ""),
                    "__MACOSX/a", made_up_text("x"), NULL);
    g_autofree char *path = test_path("file.zip");
    g_assert_true(scu_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL));
    g_autofree char *verdict = run_program("unzip", "-tq", path, NULL);
    assert_contains(verdict, "No errors");

    g_autoptr(ScuZip) zip = scu_zip_open(file, NULL);
    g_assert_cmpstrv(scu_zip_names(zip), ((const char *const[]){"a/線.txt", "empty", NULL}));
    g_autoptr(GBytes) text = scu_zip_read(zip, "a/線.txt", 1000, NULL);
    g_autoptr(GBytes) empty = scu_zip_read(zip, "empty", 0, NULL);
    g_assert_cmpuint(g_bytes_get_size(text), ==, 1000);
    g_assert_cmpuint(g_bytes_get_size(empty), ==, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_zip_read(zip, "a/線.txt", 999, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_LIMIT);

    GByteArray *copy = g_bytes_unref_to_array(g_bytes_ref(file));
    copy->data[30 + strlen("a/線.txt") + 2] ^= 1;
    g_autoptr(GBytes) changed = g_byte_array_free_to_bytes(copy);
    g_autoptr(ScuZip) damaged = scu_zip_open(changed, NULL);
    g_assert_null(scu_zip_read(damaged, "a/線.txt", 1000, NULL));
}

/* Of 2 × 1 raw pixels. */
static void put_pattern_plane(GByteArray *to, ScuReader samples)
{
    int depth = 4 * (int)samples.left;
    scu_put_u32(to, true);
    size_t start = scu_start_part(to);
    const uint32_t heading[] = {depth, 0, 0, 1, 2};
    for (size_t i = 0; i < G_N_ELEMENTS(heading); i++)
        scu_put_u32(to, heading[i]);
    scu_put_u16(to, (uint16_t)depth);
    scu_put_u8(to, false);
    scu_put_reader(to, samples);
    scu_end_part(to, start);
}

SCU_TEST(an_indexed_pattern_has_its_palette_and_its_alpha)
{
    for (int counts_colors = 0; counts_colors < 2; counts_colors++) {
        g_autoptr(GByteArray) body = g_byte_array_new();
        for (int i = 0; i < 3 * 256; i++)
            scu_put_u8(body, (uint8_t)i);
        if (counts_colors)
            scu_put_u32(body, 0x0100ffff);
        const uint32_t heading[] = {3, 0, 0, 0, 1, 2, 2};
        for (size_t i = 0; i < G_N_ELEMENTS(heading); i++)
            scu_put_u32(body, heading[i]);
        put_pattern_plane(body, READER("\x01\x03"));
        scu_put_unsigned(body, 0, 8); /* no second colour, and no mask */
        put_pattern_plane(body, READER("\x80\x00\x20\x00"));

        ScuPhotoshopPattern pattern = {.mode = 2, .body = {body->data, body->len}};
        ScuPhotoshopPlanes planes = scu_photoshop_pattern_planes(&pattern);
        g_autofree uint8_t *rgba = scu_photoshop_planes_decode(&planes, NULL);
        g_assert_cmpmem(rgba, 8, "\x03\x04\x05\xff\x09\x0a\x0b\x40", 8);

        planes.alpha.width = 1;
        g_autoptr(GError) error = NULL;
        g_assert_null(scu_photoshop_planes_decode(&planes, &error));
        g_assert_error(error, SCU_ERROR, SCU_ERROR_DAMAGED);
    }
}
