#include "edit/lens.h"

#include "edit/adjust.h"

bool scu_highlights_tile(void *threshold, ScuTileEntry entry, ScuTile **made, GError **error)
{
    g_autoptr(ScuDraft) draft = scu_draft_copy(entry.tile, error);
    if (!draft)
        return false;
    ScuPixels *pixels = scu_draft_write(draft);
    SCU_KERNELS(scu_adjust_kernels)->highlights(pixels, *(float *)threshold);
    *made = scu_draft_freeze(g_steal_pointer(&draft));
    return true;
}

bool scu_bloom_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const ScuBloom *bloom = context;
    g_autoptr(ScuTile) glow = NULL;
    if (!scu_blur_tile(bloom->highlights, (ScuTileEntry){entry.pos}, &glow, error))
        return false;
    if (!glow) {
        *made = scu_tile_ref(entry.tile);
        return true;
    }
    g_autoptr(ScuDraft) draft = scu_draft_copy(entry.tile, error);
    const ScuPixels *light = draft ? scu_tile_pin(glow, error) : NULL;
    if (!light)
        return false;
    SCU_KERNELS(scu_adjust_kernels)->add_light(scu_draft_write(draft), light, bloom->amount);
    scu_tile_unpin(glow);
    *made = scu_draft_freeze(g_steal_pointer(&draft));
    return true;
}

/* What would come from beyond the canvas stays as it was. */
static ScuDraft *draw_moved(const ScuFloating *moved, ScuTilePos pos, const ScuPixels *paint,
                            GError **error)
{
    g_autoptr(ScuTile) tile = NULL;
    ScuDraft *draft =
        scu_floating_lay(moved, NULL, pos, &tile, error) ? scu_draft_copy(tile, error) : NULL;
    ScuRect reads = scu_floating_reads(moved, (ScuRect){pos.x, pos.y, 1, 1});
    ScuRect canvas = moved->source.edge;
    if (!draft || scu_rect_equal(scu_rect_intersect(reads, scu_rect_grow(canvas, -1)), reads))
        return draft;
    ScuPixels *pixels = scu_draft_write(draft);
    ScuRect own = scu_tile_rect(pos);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        int x = own.x + i % SCU_TILE_SIDE, y = own.y + i / SCU_TILE_SIDE;
        ScuPoint from = scu_matrix_project(&moved->to_source, (ScuPoint){x + 0.5, y + 0.5});
        if (scu_rect_contains(canvas, (int)floor(from.x), (int)floor(from.y)))
            continue;
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            pixels->plane[channel][i] = paint->plane[channel][i];
    }
    return draft;
}

bool scu_fringes_tile(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const ScuFringes *fringes = context;
    g_autoptr(ScuDraft) draft = scu_draft_copy(entry.tile, error);
    ScuPixels *paint = draft ? scu_draft_write(draft) : NULL;
    g_autoptr(ScuDraft) red = paint ? draw_moved(fringes->red, entry.pos, paint, error) : NULL;
    g_autoptr(ScuDraft) blue = red ? draw_moved(fringes->blue, entry.pos, paint, error) : NULL;
    if (!blue)
        return false;
    SCU_KERNELS(scu_adjust_kernels)
        ->swap_fringes(paint, scu_draft_write(red), scu_draft_write(blue));
    *made = scu_draft_freeze(g_steal_pointer(&draft));
    return true;
}
