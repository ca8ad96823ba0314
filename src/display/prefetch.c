#include "display/prefetch.h"

#include "compose/blocks.h"
#include "tile/residence.h"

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

void scu_prefetch_around(const ScuPlan *plan, const GArray *positions)
{
    enum { REACH = 2, MOST_POSITIONS = 256 };
    ScuRect touched = {0};
    for (guint i = 0; i < positions->len; i++) {
        ScuTilePos pos = g_array_index(positions, ScuTilePos, i);
        touched = scu_rect_union(touched, (ScuRect){pos.x, pos.y, 1, 1});
    }
    if (positions->len == 0 || scu_rect_area(touched) > MOST_POSITIONS ||
        !scu_tiles_await_prefetch())
        return;
    /* The nearest ring is asked for last, and so is served first. */
    for (int reach = REACH; reach > 0; reach--) {
        for (guint s = 0; s < 2 * plan->steps->len; s++) {
            const ScuStep *step = &g_array_index(plan->steps, ScuStep, s / 2);
            g_autoptr(GArray) entries =
                scu_tile_map_list(s % 2 ? step->mask : step->pixels, scu_rect_grow(touched, reach));
            for (guint i = 0; i < entries->len; i++)
                scu_tile_prefetch_first(g_array_index(entries, ScuTileEntry, i).tile);
        }
    }
}
