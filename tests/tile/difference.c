/* Tiles as differences from others. */
#include "support/test.h"

#include "tile/codec.h"
#include "tile/difference.h"

static void fill_with_noise(ScuPixels *pixels)
{
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        int alpha = i % 7 == 0 ? SCU_FIX15_ONE : g_test_rand_int_range(0, SCU_FIX15_ONE + 1);
        pixels->plane[SCU_A][i] = alpha;
        for (int colour = SCU_R; colour <= SCU_B; colour++)
            pixels->plane[colour][i] =
                i % 5 == 0 ? alpha * (i & 1) : g_test_rand_int_range(0, alpha + 1);
    }
}

/* A soft diagonal band. */
static void paint_band(ScuPixels *pixels, ScuPixel colour)
{
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        int x = i % SCU_TILE_SIDE;
        int y = i / SCU_TILE_SIDE;
        double distance = (x - 0.7 * y - 9) / 12;
        double share = 0.9 * MAX(1 - distance * distance, 0);
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            uint16_t *value = &pixels->plane[channel][i];
            *value = (uint16_t)lrint(*value + share * (colour.channel[channel] - *value));
        }
    }
}

/* What one vector width packs, every width must apply. Gives the size. */
static size_t assert_round_trip(const ScuPixels *base, const ScuPixels *pixels)
{
    size_t size = 0;
    SCU_FOR_EACH_TIER(packer) {
        g_autoptr(GByteArray) bytes = g_byte_array_new();
        scu_difference_pack(bytes, base, pixels);
        size = bytes->len;
        SCU_FOR_EACH_TIER(applier) {
            ScuPixels result = *base;
            g_assert_true(scu_difference_apply(bytes->data, bytes->len, &result, NULL));
            g_assert_cmpmem(&result, sizeof result, pixels, sizeof *pixels);
        }
    }
    return size;
}

SCU_TEST(any_tile_comes_back_from_any_other)
{
    static const ScuPixels clear;
    ScuPixels base;
    ScuPixels other;
    fill_with_noise(&base);
    fill_with_noise(&other);
    assert_round_trip(&base, &base);
    assert_round_trip(&base, &other);
    assert_round_trip(&clear, &other);
    assert_round_trip(&base, &clear);
    for (int count = 1; count < SCU_TILE_AREA; count *= 5) {
        ScuPixels pixels = base;
        for (int i = 0; i < count; i++) {
            int index = i == 0 ? SCU_TILE_AREA - 1 : g_test_rand_int_range(0, SCU_TILE_AREA);
            for (int channel = 0; channel < SCU_CHANNELS; channel++)
                pixels.plane[channel][index] = other.plane[channel][index];
        }
        assert_round_trip(&base, &pixels);
    }
}

SCU_TEST(paint_or_erasing_over_noise_costs_two_bytes_a_pixel)
{
    static const ScuPixel colours[] = {{{30000, 9000, 200, SCU_FIX15_ONE}}, {{0}}};
    for (size_t i = 0; i < G_N_ELEMENTS(colours); i++) {
        ScuPixels base;
        fill_with_noise(&base);
        ScuPixels pixels = base;
        paint_band(&pixels, colours[i]);
        g_autoptr(GByteArray) bytes = g_byte_array_new();
        int count = scu_difference_pack(bytes, &base, &pixels);
        g_assert_cmpint(count, >, 1300);
        g_assert_cmpuint(assert_round_trip(&base, &pixels), <, 2 * count);
    }
}

SCU_TEST(damaged_bytes_give_an_error_or_valid_paint)
{
    ScuPixels base;
    fill_with_noise(&base);
    ScuPixels pixels = base;
    paint_band(&pixels, (ScuPixel){{100, 20000, 3000, 25000}});
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    scu_difference_pack(bytes, &base, &pixels);
    int refused = 0;
    for (int round = 0; round < 600; round++) {
        size_t size =
            round % 4 == 0 ? (guint)g_test_rand_int_range(1, (int)bytes->len) : bytes->len;
        g_autofree uint8_t *damaged = g_memdup2(bytes->data, size);
        damaged[g_test_rand_int_range(0, (int)MIN(size, round % 2 ? 28 : size))] =
            g_test_rand_int();
        ScuPixels result = base;
        refused += !scu_difference_apply(damaged, size, &result, NULL);
        g_assert_true(scu_pixels_are_valid(&result));
    }
    g_assert_cmpint(refused, >=, 150);
    pixels.plane[SCU_B][SCU_TILE_AREA - 1] = pixels.plane[SCU_A][SCU_TILE_AREA - 1] + 1;
    g_assert_false(scu_pixels_are_valid(&pixels));
}
