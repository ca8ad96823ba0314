#include "edit/adjust.h"

#include "compose/compose.h"

/* One row of it is enough. */
static ScuTile *adjust_uniform(const ScuAdjustment *adjustment, ScuPixel color)
{
    ScuPixels pixels;
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int x = 0; x < SCU_TILE_SIDE; x++)
            pixels.plane[channel][x] = color.channel[channel];
    }
    SCU_KERNELS(scu_adjust_kernels)->adjust(&pixels, &pixels, 1, (ScuTilePos){0}, adjustment);
    return scu_tile_new_uniform(scu_pixels_get(&pixels, 0));
}

bool scu_adjust_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const ScuAdjustment *adjustment = context;
    g_autoptr(ScuTile) unpainted = scu_tile_new_uniform(adjustment->unpainted);
    g_autoptr(ScuTile) tile = NULL;
    if (!scu_compose_pair(unpainted, entry.tile, SCU_PLAIN_BLENDING, entry.pos, &tile, error))
        return false;

    ScuPixel color;
    if (adjustment->kind != SCU_ADJUST_NOISE && scu_tile_is_uniform(tile, &color)) {
        *made = adjust_uniform(adjustment, color);
        return true;
    }
    const ScuPixels *pixels = scu_tile_pin(tile, error);
    if (!pixels)
        return false;
    ScuDraft *draft = scu_draft_new();
    SCU_KERNELS(scu_adjust_kernels)
        ->adjust(scu_draft_write(draft), pixels, SCU_TILE_SIDE, entry.pos, adjustment);
    scu_tile_unpin(tile);
    *made = scu_draft_freeze(draft);
    return true;
}

bool scu_gradient_tile(void *fill, ScuTileEntry entry, ScuTile **made, G_GNUC_UNUSED GError **error)
{
    ScuDraft *draft = scu_draft_new();
    SCU_KERNELS(scu_adjust_kernels)->gradient(scu_draft_write(draft), entry.pos, fill);
    *made = scu_draft_freeze(draft);
    return true;
}
