#include "tile/tile.h"

#include "tile/budget.h"
#include "tile/codec.h"
#include "tile/convert.h"
#include "tile/handle.h"
#include "tile/pool.h"

struct ScuDraft {
    ScuTile tile;
};

static atomic_size_t unpacked_coverage_bytes, packed_coverage_bytes;

uint64_t scu_next_revision(void)
{
    static atomic_uint_fast64_t last;
    return atomic_fetch_add_explicit(&last, 1, memory_order_relaxed) + 1;
}

static ScuTile *tile_new(ScuTileForm form)
{
    ScuTile *tile = g_new0(ScuTile, 1);
    tile->references = 1;
    tile->form = form;
    tile->revision = scu_next_revision();
    g_mutex_init(&tile->lock);
    return tile;
}

ScuTile *scu_tile_new_uniform(ScuPixel pixel)
{
    if (pixel.channel[SCU_A] == 0)
        return NULL;
    ScuTile *tile = tile_new(SCU_FORM_UNIFORM);
    tile->uniform = pixel;
    tile->opaque = pixel.channel[SCU_A] == SCU_FIX15_ONE;
    return tile;
}

ScuTile *scu_tile_new_backed(ScuBacking *taken, bool opaque)
{
    ScuTile *tile = tile_new(SCU_FORM_PAINT);
    tile->backing = taken;
    tile->opaque = opaque;
    return tile;
}

ScuTile *scu_tile_new_drawn(ScuBacking *taken, uint64_t revision, bool opaque)
{
    ScuTile *tile = scu_tile_new_backed(taken, opaque);
    tile->revision = revision;
    return tile;
}

ScuTile *scu_tile_ref(ScuTile *tile)
{
    if (tile)
        atomic_fetch_add_explicit(&tile->references, 1, memory_order_relaxed);
    return tile;
}

static void free_coverage(ScuTile *tile)
{
    if (tile->coverage) {
        unpacked_coverage_bytes -= sizeof(ScuCoverage);
        g_aligned_free(tile->coverage);
    } else {
        packed_coverage_bytes -= g_bytes_get_size(tile->packed_coverage);
        g_bytes_unref(tile->packed_coverage);
    }
}

void scu_tile_unref(ScuTile *tile)
{
    if (!tile || atomic_fetch_sub_explicit(&tile->references, 1, memory_order_acq_rel) > 1)
        return;
    if (tile->form == SCU_FORM_COVERAGE) {
        free_coverage(tile);
    } else if (tile->pixels) {
        scu_residence_leave(tile);
        scu_pool_give(tile->pixels);
    }
    if (tile->form == SCU_FORM_PAINT)
        scu_backing_unref(tile->backing);
    g_mutex_clear(&tile->lock);
    g_free(tile);
}

uint64_t scu_tile_revision(const ScuTile *tile)
{
    return tile ? tile->revision : 0;
}

bool scu_tile_is_uniform(const ScuTile *tile, ScuPixel *pixel)
{
    if (tile && tile->form != SCU_FORM_UNIFORM)
        return false;
    if (pixel)
        *pixel = tile ? tile->uniform : (ScuPixel){0};
    return true;
}

bool scu_tile_is_opaque(const ScuTile *tile)
{
    return tile && tile->opaque;
}

bool scu_tile_read_pixel(ScuTile *tile, int x, int y, ScuPixel *pixel, GError **error)
{
    const ScuPixels *pixels = scu_tile_pin(tile, error);
    if (!pixels)
        return false;
    *pixel = scu_pixels_get(pixels, scu_index_in_tile(x, y));
    scu_tile_unpin(tile);
    return true;
}

ScuDraft *scu_draft_new(void)
{
    ScuTile *tile = tile_new(SCU_FORM_PAINT);
    tile->pixels = scu_residence_take_pixels();
    tile->state = SCU_RESIDENT;
    return (ScuDraft *)tile;
}

ScuDraft *scu_draft_copy(ScuTile *tile, GError **error)
{
    g_autoptr(ScuDraft) draft = scu_draft_new();
    ScuPixel uniform;
    if (scu_tile_is_uniform(tile, &uniform)) {
        scu_convert()->fill(draft->tile.pixels, uniform);
        return g_steal_pointer(&draft);
    }
    const ScuPixels *pixels = scu_tile_pin(tile, error);
    if (!pixels)
        return NULL;
    memcpy(draft->tile.pixels, pixels, sizeof *pixels);
    scu_tile_unpin(tile);
    return g_steal_pointer(&draft);
}

void scu_draft_discard(ScuDraft *draft)
{
    scu_tile_unref((ScuTile *)draft);
}

const ScuPixels *scu_draft_read(const ScuDraft *draft)
{
    return draft->tile.pixels;
}

ScuPixels *scu_draft_write(ScuDraft *draft)
{
    draft->tile.revision = scu_next_revision();
    return draft->tile.pixels;
}

ScuTile *scu_draft_show(ScuDraft *draft)
{
    return scu_tile_ref(&draft->tile);
}

/* A row of items is all one value if it equals itself shifted by one item. */
static bool repeats(const void *items, size_t item_size)
{
    return memcmp(items, (const char *)items + item_size, (SCU_TILE_AREA - 1) * item_size) == 0;
}

ScuTile *scu_draft_freeze(ScuDraft *draft)
{
    ScuTile *tile = &draft->tile;
    const ScuPixels *pixels = tile->pixels;
    bool is_uniform = repeats(pixels->plane[SCU_A], sizeof(uint16_t));
    tile->opaque = is_uniform && pixels->plane[SCU_A][0] == SCU_FIX15_ONE;
    for (int channel = SCU_R; is_uniform && channel <= SCU_B; channel++)
        is_uniform = repeats(pixels->plane[channel], sizeof(uint16_t));
    if (!is_uniform) {
        scu_residence_enter(tile);
        return tile;
    }
    ScuTile *uniform = scu_tile_new_uniform(scu_pixels_get(pixels, 0));
    scu_tile_unref(tile);
    return uniform;
}

ScuTile *scu_draft_freeze_as(ScuDraft *draft, uint64_t revision)
{
    draft->tile.revision = revision;
    return scu_draft_freeze(draft);
}

static ScuTile *coverage_tile_new(void)
{
    ScuTile *tile = tile_new(SCU_FORM_COVERAGE);
    tile->coverage = g_aligned_alloc(1, sizeof(ScuCoverage), alignof(ScuCoverage));
    unpacked_coverage_bytes += sizeof(ScuCoverage);
    return tile;
}

ScuTile *scu_coverage_tile_full(void)
{
    static ScuTile *full;
    if (g_once_init_enter(&full)) {
        ScuTile *tile = coverage_tile_new();
        memset(tile->coverage, UINT8_MAX, sizeof(ScuCoverage));
        tile->opaque = true;
        g_once_init_leave(&full, tile);
    }
    return scu_tile_ref(full);
}

ScuTile *scu_coverage_tile_new(const ScuCoverage *coverage)
{
    uint8_t first = coverage->value[0];
    if ((first == 0 || first == UINT8_MAX) && repeats(coverage->value, 1))
        return first == 0 ? NULL : scu_coverage_tile_full();
    if (unpacked_coverage_bytes >= scu_budget_for_unpacked_coverage()) {
        ScuTile *tile = tile_new(SCU_FORM_COVERAGE);
        tile->packed_coverage = scu_coverage_pack(coverage);
        packed_coverage_bytes += g_bytes_get_size(tile->packed_coverage);
        return tile;
    }
    ScuTile *tile = coverage_tile_new();
    *tile->coverage = *coverage;
    return tile;
}

bool scu_coverage_tile_is_full(const ScuTile *tile)
{
    return scu_tile_is_opaque(tile);
}

const ScuCoverage *scu_coverage_tile_values(const ScuTile *tile, ScuCoverage *scratch)
{
    static const ScuCoverage nothing;
    if (!tile || tile->coverage)
        return tile ? tile->coverage : &nothing;
    scu_coverage_unpack(tile->packed_coverage, scratch, NULL);
    return scratch;
}

size_t scu_coverage_bytes(void)
{
    return unpacked_coverage_bytes + packed_coverage_bytes;
}
