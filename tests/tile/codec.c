#include "support/test.h"

#include "tile/codec.h"
#include "tile/convert.h"

#include <zstd.h>

static ScuPixels *pixels_of(ScuTile *tile)
{
    ScuPixels *copy = g_aligned_alloc(1, sizeof *copy, alignof(ScuPixels));
    *copy = *scu_tile_pin(tile, NULL);
    scu_tile_unpin(tile);
    return copy;
}

/* The manual's account of the bytes, followed to the letter. */
static void unpack_by_the_book(GBytes *packed, ScuPixels *pixels)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(packed, &size);
    uint16_t slices[16][1024] = {0};
    uint16_t compressed[16][1024];
    const uint8_t *next = bytes + 16;
    for (int kind = 1, count = 0; kind <= 2; kind++) {
        if (kind == 2)
            g_assert_false(ZSTD_isError(
                ZSTD_decompress(compressed, sizeof compressed, next, bytes + size - next)));
        for (int i = 0; i < 16; i++) {
            if ((bytes[12 + i / 4] >> 2 * (i % 4) & 3) != kind)
                continue;
            memcpy(slices[i], kind == 1 ? (const void *)next : compressed[count++], 2048);
            next += kind == 1 ? 2048 : 0;
        }
    }
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        int y = i / 64;
        int16_t errors[4];
        for (int turn = 0; turn < 4; turn++) {
            int channel = (turn + 3) % 4;
            int code = 0;
            for (int n = 0; n < 4; n++)
                code |= (slices[4 * channel + n][y / 4 * 64 + i % 64] >> 4 * (y % 4) & 15) << 4 * n;
            int error = code % 2 ? -(code + 1) / 2 : code / 2;
            int factor = (int16_t)(bytes[6 + 2 * channel] | bytes[7 + 2 * channel] << 8);
            if (channel != SCU_A)
                error += (int)floor((errors[bytes[2 + channel]] * factor + 2048) / 4096.0);
            errors[channel] = (int16_t)error;
            uint16_t *at = &pixels->plane[channel][i];
            *at = error + (y > 0 ? at[-64] : 0) + (bytes[1] && y > 1 ? at[-64] - at[-128] : 0);
        }
    }
    for (int i = SCU_CHANNELS * SCU_TILE_AREA - 1; bytes[0] && i >= 0; i--) {
        int channel = i / SCU_TILE_AREA, at = i % SCU_TILE_AREA;
        double full = bytes[0] == 2 && channel != SCU_A ? pixels->plane[SCU_A][at] : 32768;
        pixels->plane[channel][at] = (uint16_t)lrint(pixels->plane[channel][at] * full / 255);
    }
}

/* Packed at each vector width and unpacked at each. Gives the largest size. */
static size_t assert_survives(const ScuPixels *pixels)
{
    size_t largest = 0;
    SCU_FOR_EACH_TIER(packer) {
        g_autoptr(GBytes) packed = scu_pixels_pack(pixels);
        largest = MAX(largest, g_bytes_get_size(packed));
        ScuPixels found;
        unpack_by_the_book(packed, &found);
        g_assert_cmpmem(found.plane, sizeof found, pixels->plane, sizeof found);
        SCU_FOR_EACH_TIER(unpacker) {
            memset(&found, 0, sizeof found);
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

SCU_TEST(imported_paint_costs_only_its_8_bits)
{
    /* Every level at every alpha, which is smooth until it is premultiplied. */
    for (int first = 0; first < 256 * 256; first += SCU_TILE_AREA) {
        uint8_t rgba[SCU_TILE_AREA][4];
        for (int i = 0; i < SCU_TILE_AREA; i++)
            memcpy(rgba[i], (uint8_t[]){i, 255 - i, 77, (first + i) / 256}, 4);
        SCU_FOR_EACH_TIER(importer) {
            ScuPixels pixels;
            scu_convert()->from_straight8(&pixels, rgba, SCU_TILE_SIDE * sizeof *rgba);
            g_autoptr(GBytes) packed = scu_pixels_pack(&pixels);
            g_assert_cmpint(*(const uint8_t *)g_bytes_get_data(packed, NULL), ==, 2);
            g_assert_cmpuint(assert_survives(&pixels), <, sizeof rgba / 2);
        }
    }
}

SCU_TEST(a_smooth_gradient_costs_little)
{
    ScuPixels pixels;
    for (int i = 0; i < SCU_CHANNELS * SCU_TILE_AREA; i++) {
        int channel = i / SCU_TILE_AREA;
        int y = i / SCU_TILE_SIDE % SCU_TILE_SIDE;
        pixels.plane[channel][i % SCU_TILE_AREA] =
            (uint16_t)(7000 * channel + y * (80 + 60 * sin(channel + i % SCU_TILE_SIDE / 9.0)));
    }
    for (int i = 0; i < SCU_TILE_AREA; i++)
        pixels.plane[SCU_A][i] = SCU_FIX15_ONE;
    g_assert_cmpuint(assert_survives(&pixels), <, sizeof pixels / 8);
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
