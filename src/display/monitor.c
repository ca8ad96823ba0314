/* Little CMS is quickest by far with straight 8-bit colour, so that is what it gets. */
#include "display/monitor.h"

#include <string.h>

/* Multiplies each colour that is not opaque by its alpha, or divides it. */
static void scale_by_alpha(ScuScreenTile *tile, bool divide)
{
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        uint8_t *pixel = (uint8_t *)&tile->pixels[i];
        unsigned alpha = pixel[SCU_A];
        if (alpha == UINT8_MAX || (divide && alpha == 0))
            continue;
        for (int c = SCU_R; c <= SCU_B; c++) {
            pixel[c] = divide ? MIN((pixel[c] * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX)
                              : (pixel[c] * alpha + UINT8_MAX / 2) / UINT8_MAX;
        }
    }
}

ScuScreenTile *scu_convert_for_monitor(const ScuConverter *to_monitor, const ScuScreenTile *tile)
{
    ScuScreenTile *converted = scu_screen_tile_new();
    memcpy(converted->pixels, tile->pixels, sizeof tile->pixels);
    scale_by_alpha(converted, true);
    scu_converter_run8(to_monitor, (uint8_t *)converted->pixels, SCU_TILE_AREA);
    scale_by_alpha(converted, false);
    return converted;
}
