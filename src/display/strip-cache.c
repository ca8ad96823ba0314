#include "display/strip-cache.h"

#include "compose/compose.h"
#include "tile/convert.h"
#include "tile/pool.h"

#include <stdatomic.h>

enum { SLOTS = SCU_STRIP_CACHE_SIDE * SCU_STRIP_CACHE_SIDE };

typedef struct {
    atomic_bool is_busy;
    bool is_valid;
    uint64_t signature;
    ScuPixels *hot, *picture; /* both NULL until it is first used */
} Slot;

struct ScuStripCache {
    Slot slots[SLOTS];
    atomic_size_t bytes;
};

ScuStripCache *scu_strip_cache_new(void)
{
    return g_new0(ScuStripCache, 1);
}

void scu_strip_cache_empty(ScuStripCache *cache)
{
    for (Slot *slot = cache->slots; slot < cache->slots + SLOTS; slot++) {
        g_clear_pointer(&slot->hot, scu_pool_give);
        g_clear_pointer(&slot->picture, scu_pool_give);
        slot->is_valid = false;
    }
    cache->bytes = 0;
}

void scu_strip_cache_free(ScuStripCache *cache)
{
    scu_strip_cache_empty(cache);
    g_free(cache);
}

size_t scu_strip_cache_bytes(const ScuStripCache *cache)
{
    return cache->bytes;
}

/* Brings a copy up to date, and gives the strips in which it was not. */
static ScuStrips copy_changes(ScuPixels *copy, const ScuPixels *pixels)
{
    ScuStrips changed = 0;
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int strip = 0; strip < SCU_STRIP_COUNT; strip++) {
            uint16_t *to = &copy->plane[channel][strip * SCU_STRIP_AREA];
            const uint16_t *from = &pixels->plane[channel][strip * SCU_STRIP_AREA];
            if (memcmp(to, from, SCU_STRIP_AREA * sizeof *to) != 0) {
                memcpy(to, from, SCU_STRIP_AREA * sizeof *to);
                changed |= 1U << strip;
            }
        }
    }
    return changed;
}

static bool compose_in_slot(Slot *slot, const ScuStripRecipe *recipe, ScuTilePos pos,
                            ScuFloatPixels *picture, GError **error)
{
    /* If it cannot be read, composing fails in its turn, having drawn what lies under it. */
    const ScuPixels *hot = scu_tile_pin(recipe->hot, NULL);
    ScuStrips strips = SCU_ALL_STRIPS;
    if (hot && slot->is_valid && slot->signature == recipe->signature) {
        strips = copy_changes(slot->hot, hot);
        scu_convert()->to_floats(picture, slot->picture);
    } else if (hot) {
        *slot->hot = *hot;
    }
    if (hot)
        scu_tile_unpin(recipe->hot);
    if (!strips)
        return true;
    bool ok = scu_compose_strips(recipe->ops, recipe->count, pos, &recipe->background, strips,
                                 picture, error);
    scu_convert()->to_fix15(slot->picture, picture);
    slot->signature = recipe->signature;
    slot->is_valid = ok && hot;
    return ok;
}

bool scu_strip_cache_compose(ScuStripCache *cache, const ScuStripRecipe *recipe, ScuTilePos pos,
                             ScuFloatPixels *picture, GError **error)
{
    const int last = SCU_STRIP_CACHE_SIDE - 1;
    Slot *slot = &cache->slots[(pos.y & last) * SCU_STRIP_CACHE_SIDE + (pos.x & last)];
    if (atomic_exchange(&slot->is_busy, true))
        return scu_compose_ops(recipe->ops, recipe->count, pos, &recipe->background, picture,
                               error);
    if (!slot->hot) {
        slot->hot = scu_pool_take();
        slot->picture = scu_pool_take();
        cache->bytes += 2 * sizeof(ScuPixels);
    }
    bool ok = compose_in_slot(slot, recipe, pos, picture, error);
    slot->is_busy = false;
    return ok;
}
