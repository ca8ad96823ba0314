#include "support/test.h"
#include "tile/convert.h"

SCU_TEST(eight_bit_pixels_survive_from_alpha_two_up)
{
    static uint8_t in[SCU_TILE_AREA][4];
    static uint8_t out[SCU_TILE_AREA][4];
    static ScuPixels pixels;
    static ScuFloatPixels floats;
    SCU_FOR_EACH_TIER(tier) {
        for (int first_alpha = 0; first_alpha < 256; first_alpha += 16) {
            for (int i = 0; i < SCU_TILE_AREA; i++)
                memcpy(in[i], (uint8_t[]){i, 255 - i, i * 7, MAX(first_alpha + i / 256, 2)}, 4);
            scu_convert()->from_straight8(&pixels, in, SCU_TILE_SIDE * sizeof *in);
            scu_convert()->to_floats(&floats, &pixels);
            scu_convert()->to_straight8(out, SCU_TILE_SIDE * sizeof *out, &floats);
            g_assert_cmpmem(in, sizeof in, out, sizeof out);
        }
    }
}

SCU_TEST(fix15_survives_sixteen_bit_files)
{
    static uint16_t straight[SCU_TILE_AREA][4];
    static ScuPixels back;
    static ScuFloatPixels floats;
    g_autoptr(ScuTile) tile = picture_noise_tile(7);
    const ScuPixels *pixels = scu_tile_pin(tile, NULL);
    SCU_FOR_EACH_TIER(tier) {
        scu_convert()->to_floats(&floats, pixels);
        scu_convert()->to_straight16(straight, SCU_TILE_SIDE * sizeof *straight, &floats);
        scu_convert()->from_straight16(&back, straight, SCU_TILE_SIDE * sizeof *straight);
        g_assert_cmpmem(pixels, sizeof *pixels, &back, sizeof back);
    }
    scu_tile_unpin(tile);
}
