#include "support/test.h"

#include "tile/codec.h"

static ScuPixels *pixels_of(ScuTile *tile)
{
    ScuPixels *copy = g_aligned_alloc(1, sizeof *copy, alignof(ScuPixels));
    *copy = *scu_tile_pin(tile, NULL);
    scu_tile_unpin(tile);
    return copy;
}

/* Packed at each vector width and unpacked at each. Gives the largest size. */
static size_t assert_survives(const ScuPixels *pixels)
{
    size_t largest = 0;
    SCU_FOR_EACH_TIER(packer) {
        g_autoptr(GBytes) packed = scu_pixels_pack(pixels);
        largest = MAX(largest, g_bytes_get_size(packed));
        SCU_FOR_EACH_TIER(unpacker) {
            ScuPixels found;
            g_assert_true(scu_pixels_unpack(packed, &found, NULL));
            g_assert_cmpmem(found.plane, sizeof found, pixels->plane, sizeof found);
        }
    }
    return largest;
}

SCU_TEST(packing_loses_nothing)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        g_autoptr(ScuTile) noise = picture_noise_tile(seed);
        g_autoptr(ScuTileMap) dense =
            picture_dense((ScuRect){0, 0, 64 - 5 * seed, 64}, seed, seed % 2);
        ScuTile *tiles[] = {noise, scu_tile_map_get(dense, (ScuTilePos){0})};
        for (size_t i = 0; i < G_N_ELEMENTS(tiles); i++) {
            ScuPixels *pixels = pixels_of(tiles[i]);
            size_t wide = assert_survives(pixels);
            scu_pixels_round_to_8_bits(pixels);
            g_assert_cmpuint(assert_survives(pixels), <, wide * 2 / 3);
            g_aligned_free(pixels);
        }
    }
}

SCU_TEST(paint_of_one_colour_costs_little_more_than_its_alpha)
{
    ScuPixels pixels;
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        pixels.plane[SCU_A][i] = 9000 + 100 * (i / SCU_TILE_SIDE) + g_test_rand_int_range(0, 100);
        for (int colour = SCU_R; colour <= SCU_B; colour++)
            pixels.plane[colour][i] = pixels.plane[SCU_A][i] * (colour + 1) / 4;
    }
    g_assert_cmpuint(assert_survives(&pixels), <, sizeof pixels / 3);
}

SCU_TEST(rounding_to_8_bits_finds_the_nearest_level)
{
    SCU_FOR_EACH_TIER(tier) {
        for (int first = 0; first <= SCU_FIX15_ONE; first += SCU_TILE_AREA) {
            ScuPixels pixels = {0};
            for (int i = 0; i < SCU_TILE_AREA; i++)
                pixels.plane[SCU_A][i] = MIN(first + i, SCU_FIX15_ONE);
            scu_pixels_round_to_8_bits(&pixels);
            for (int i = 0; i < SCU_TILE_AREA; i++) {
                double level = pixels.plane[SCU_A][i] * 255.0 / SCU_FIX15_ONE;
                g_assert_cmpfloat(fabs(level - rint(level)), <, 0.004);
                g_assert_cmpfloat(
                    fabs(rint(level) - MIN(first + i, SCU_FIX15_ONE) * 255.0 / SCU_FIX15_ONE), <=,
                    0.5);
            }
        }
    }
}

SCU_TEST(whatever_unpacks_is_valid_paint)
{
    g_autoptr(ScuTile) noise = picture_noise_tile(1);
    ScuPixels *pixels = pixels_of(noise);
    g_autoptr(GBytes) packed = scu_pixels_pack(pixels);
    size_t size = g_bytes_get_size(packed);
    int unpacked = 0;
    for (int round = 0; round < 200; round++) {
        uint8_t *bytes = g_memdup2(g_bytes_get_data(packed, NULL), size);
        bytes[g_test_rand_int_range(0, round % 2 ? 12 : (int)size)] ^=
            g_test_rand_int_range(1, 256);
        g_autoptr(GBytes) harmed = g_bytes_new_take(bytes, round % 10 ? size : (size_t)round / 10);
        if (!scu_pixels_unpack(harmed, pixels, NULL))
            continue;
        unpacked++;
        bool valid = true;
        for (int i = 0; i < SCU_CHANNELS * SCU_TILE_AREA; i++) {
            int alpha = pixels->plane[SCU_A][i % SCU_TILE_AREA];
            valid &=
                pixels->plane[i / SCU_TILE_AREA][i % SCU_TILE_AREA] <= MIN(alpha, SCU_FIX15_ONE);
        }
        g_assert_true(valid);
    }
    g_assert_cmpint(unpacked, >, 50);
    g_aligned_free(pixels);
}
