#include "compose/dialect.h"
#include "effects/toning.h"

SCU_INLINE vfloat lightness(Rgba pixel)
{
    return luminance(rgb(pixel.r, pixel.g, pixel.b));
}

static void screen_tile(ScuPixels *pixels, const ScuNeighborhood *source, const ScuHalftone *screen,
                        const float ink[SCU_CHANNELS], float density)
{
    ScuRect tile = scu_tile_rect(source->pos);
    Rgba color = splat_color(ink);
    float gain = density * (screen ? (float)screen->levels : 1);
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        const float *ranks = screen ? scu_halftone_row(screen, tile.x, tile.y + y) : NULL;
        for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES) {
            int index = y * SCU_TILE_SIDE + x;
            Rgba pixel = v_load_fix15(source->own, index);
            vfloat coverage = (pixel.a - lightness(pixel)) * gain;
            if (ranks)
                coverage -= v_load(ranks + x);
            v_store_fix15(pixels, index, scaled(color, unit(coverage)));
        }
    }
}

static void tint_tile(ScuPixels *pixels, const ScuPixels *source, ScuColor color)
{
    float r = (float)color.r, g = (float)color.g, b = (float)color.b;
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        Rgba pixel = v_load_fix15(source, index);
        vfloat light = lightness(pixel), dark = pixel.a - light;
        Rgba toned = rgba(light + dark * r, light + dark * g, light + dark * b, pixel.a);
        v_store_fix15(pixels, index, faded(pixel, toned, splat((float)color.a)));
    }
}

const ScuToningKernels SCU_FOR_TIER(scu_toning_kernels) = {screen_tile, tint_tile};
