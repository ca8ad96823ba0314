#include "display/prefetch.h"

#include "compose/blocks.h"

#include <scumble/store.h>

typedef struct {
    ScuTilePos block;
    int distance;
} Place;

static int compare_distance(const void *a, const void *b)
{
    return ((const Place *)a)->distance - ((const Place *)b)->distance;
}

static GArray *places_by_distance(ScuRect wanted, ScuRect done)
{
    GArray *places = g_array_new(false, false, sizeof(Place));
    for (size_t i = 0; i < scu_rect_area(wanted); i++) {
        ScuTilePos block = scu_nth_tile(wanted, i);
        Place place = {block, abs(2 * (block.x - wanted.x) + 1 - wanted.width) +
                                  abs(2 * (block.y - wanted.y) + 1 - wanted.height)};
        if (!scu_rect_contains(done, block.x, block.y))
            g_array_append_val(places, place);
    }
    g_array_sort(places, compare_distance);
    return places;
}

static void list_block(GArray *entries, const ScuTileMap *map, ScuTilePos block)
{
    if (!scu_tile_map_block_revision(map, scu_tile_of_block(block, 0), 1))
        return;
    g_autoptr(GArray) found = scu_tile_map_list(
        map, scu_rect_enlarge((ScuRect){block.x, block.y, 1, 1}, SCU_MAP_BLOCK_SHIFT));
    g_array_append_vals(entries, found->data, found->len);
}

void scu_prefetch_blocks(const ScuPlan *plan, ScuRect wanted, ScuRect done)
{
    size_t room = scu_memory_budget() / 4 / sizeof(ScuPixels);
    g_autoptr(GArray) places = places_by_distance(wanted, done);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(ScuTileEntry));
    for (guint i = 0; i < places->len && entries->len < room; i++) {
        for (guint s = 0; s < plan->steps->len; s++) {
            const ScuStep *step = &g_array_index(plan->steps, ScuStep, s);
            list_block(entries, step->pixels, g_array_index(places, Place, i).block);
            list_block(entries, step->mask, g_array_index(places, Place, i).block);
        }
    }
    /* The latest request is served first. */
    for (size_t i = MIN(entries->len, room); i-- > 0;)
        scu_tile_prefetch(g_array_index(entries, ScuTileEntry, i).tile);
}
