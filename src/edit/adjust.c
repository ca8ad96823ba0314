#include "edit/adjust.h"

#include "compose/compose.h"

static void change_rows(const ScuPixelChange *change, ScuPixels *to, const ScuPixels *from,
                        int rows)
{
    if (change->adjustment)
        SCU_KERNELS(scu_adjustment_kernels)->pixels(change->adjustment, to, from, rows);
    else
        SCU_KERNELS(scu_adjust_kernels)->to_alpha(to, from, rows, change->to_alpha);
}

/* One row of it is enough. */
static ScuTile *change_uniform(const ScuPixelChange *change, ScuPixel color)
{
    ScuPixels pixels;
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int x = 0; x < SCU_TILE_SIDE; x++)
            pixels.plane[channel][x] = color.channel[channel];
    }
    change_rows(change, &pixels, &pixels, 1);
    return scu_tile_new_uniform(scu_pixels_get(&pixels, 0));
}

bool scu_adjust_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const ScuPixelChange *change = context;
    g_autoptr(ScuTile) unpainted = scu_tile_new_uniform(change->unpainted);
    g_autoptr(ScuTile) tile = NULL;
    if (!scu_compose_pair(unpainted, entry.tile, SCU_PLAIN_BLENDING, entry.pos, &tile, error))
        return false;

    ScuPixel color;
    if (!change->noise && scu_tile_is_uniform(tile, &color)) {
        *made = change_uniform(change, color);
        return true;
    }
    const ScuPixels *pixels = scu_tile_pin(tile, error);
    if (!pixels)
        return false;
    ScuDraft *draft = scu_draft_new();
    if (change->noise)
        SCU_KERNELS(scu_adjust_kernels)
            ->noise(scu_draft_write(draft), pixels, entry.pos, change->noise);
    else
        change_rows(change, scu_draft_write(draft), pixels, SCU_TILE_SIDE);
    scu_tile_unpin(tile);
    *made = scu_draft_freeze(draft);
    return true;
}
