/* Invariants: a block is never empty; one that is shared is never written; and a block's revision
 * is renewed whenever anything below it is set. */
#include "tile/map.h"

#include "base/parallel.h"
#include "tile/budget.h"

#include <stdatomic.h>

enum {
    BLOCK_SIDE = 1 << SCU_MAP_BLOCK_SHIFT,
    BLOCK_SLOTS = BLOCK_SIDE * BLOCK_SIDE,
    ROOT_LEVEL = 5,
};
G_STATIC_ASSERT(1 << (SCU_MAP_BLOCK_SHIFT * ROOT_LEVEL) == 2 * SCU_MAX_TILE_COORDINATE);

/* A block of level n spans 8^n tiles a side. Its slots hold things of level n - 1: blocks, or at
 * level 0, tiles. */
struct ScuTileMap {
    atomic_int references;
    int level;
    uint64_t revision;
    uint64_t occupied;
    void *slots[BLOCK_SLOTS];
};
typedef ScuTileMap Block;

#define FOR_EACH_SLOT(slot, mask)                                                                  \
    for (uint64_t left = (mask), (slot); left && ((slot) = __builtin_ctzll(left), true);           \
         left &= left - 1)

static void *hold(const void *item, int level)
{
    return level == 0 ? (void *)scu_tile_ref((ScuTile *)item) : (void *)scu_tile_map_ref(item);
}

static void release(void *item, int level)
{
    if (level == 0)
        scu_tile_unref(item);
    else
        scu_tile_map_unref(item);
}

ScuTileMap *scu_tile_map_ref(const ScuTileMap *map)
{
    Block *block = (Block *)map;
    if (block)
        atomic_fetch_add_explicit(&block->references, 1, memory_order_relaxed);
    return block;
}

void scu_tile_map_unref(ScuTileMap *map)
{
    if (!map || atomic_fetch_sub_explicit(&map->references, 1, memory_order_acq_rel) > 1)
        return;
    FOR_EACH_SLOT(slot, map->occupied)
        release(map->slots[slot], map->level - 1);
    g_free(map);
    scu_budget_add_overhead(-(ssize_t)sizeof(Block));
}

void scu_tile_map_replace(ScuTileMap **map, ScuTileMap *taken)
{
    scu_tile_map_unref(*map);
    *map = taken;
}

static int slot_of(ScuTilePos pos, int level)
{
    int shift = SCU_MAP_BLOCK_SHIFT * (level - 1);
    int column = ((pos.x + SCU_MAX_TILE_COORDINATE) >> shift) & (BLOCK_SIDE - 1);
    int row = ((pos.y + SCU_MAX_TILE_COORDINATE) >> shift) & (BLOCK_SIDE - 1);
    return row * BLOCK_SIDE + column;
}

static void *descend(const Block *root, ScuTilePos pos, int to_level)
{
    if (!scu_rect_contains(SCU_ALL_TILES, pos.x, pos.y))
        return NULL;
    const void *item = root;
    for (int level = ROOT_LEVEL; item && level > to_level; level--)
        item = ((const Block *)item)->slots[slot_of(pos, level)];
    return (void *)item;
}

ScuTile *scu_tile_map_get(const ScuTileMap *map, ScuTilePos pos)
{
    return descend(map, pos, 0);
}

uint64_t scu_tile_map_revision(const ScuTileMap *map)
{
    return map ? map->revision : 0;
}

uint64_t scu_tile_map_block_revision(const ScuTileMap *map, ScuTilePos pos, int level)
{
    const void *item = descend(map, pos, level);
    return level == 0 ? scu_tile_revision(item) : scu_tile_map_revision(item);
}

/* Takes a block or NULL, and gives one that may be written. */
static Block *own(Block *block, int level, uint64_t revision)
{
    if (!block || atomic_load_explicit(&block->references, memory_order_acquire) > 1) {
        Block *copy = g_new0(Block, 1);
        scu_budget_add_overhead(sizeof(Block));
        copy->references = 1;
        copy->level = level;
        copy->occupied = block ? block->occupied : 0;
        FOR_EACH_SLOT(slot, copy->occupied)
            copy->slots[slot] = hold(block->slots[slot], level - 1);
        scu_tile_map_unref(block);
        block = copy;
    }
    block->revision = revision;
    return block;
}

static void put(Block *block, uint64_t slot, void *item)
{
    block->slots[slot] = item;
    block->occupied = (block->occupied & ~((uint64_t)1 << slot)) | (uint64_t)(item != NULL) << slot;
}

static Block *unless_empty(Block *block)
{
    if (block->occupied)
        return block;
    scu_tile_map_unref(block);
    return NULL;
}

static void *with_tile(void *item, int level, ScuTilePos pos, ScuTile *tile, uint64_t revision)
{
    if (level == 0) {
        scu_tile_unref(item);
        return tile;
    }
    Block *block = own(item, level, revision);
    int slot = slot_of(pos, level);
    put(block, slot, with_tile(block->slots[slot], level - 1, pos, tile, revision));
    return unless_empty(block);
}

void scu_tile_map_set(ScuTileMap **map, ScuTilePos pos, ScuTile *taken)
{
    g_assert(scu_rect_contains(SCU_ALL_TILES, pos.x, pos.y));
    if (taken || scu_tile_map_get(*map, pos))
        *map = with_tile(*map, ROOT_LEVEL, pos, taken, scu_next_revision());
}

static void list_block(const Block *block, ScuTilePos corner, ScuRect wanted, GArray *entries)
{
    int side = 1 << (SCU_MAP_BLOCK_SHIFT * (block->level - 1));
    FOR_EACH_SLOT(slot, block->occupied) {
        ScuTilePos pos = {corner.x + (int)slot % BLOCK_SIDE * side,
                          corner.y + (int)slot / BLOCK_SIDE * side};
        if (scu_rect_is_empty(scu_rect_intersect(wanted, (ScuRect){pos.x, pos.y, side, side})))
            continue;
        if (block->level > 1)
            list_block(block->slots[slot], pos, wanted, entries);
        else
            g_array_append_vals(entries, &(ScuTileEntry){pos, block->slots[slot]}, 1);
    }
}

GArray *scu_tile_map_list(const ScuTileMap *map, ScuRect tiles)
{
    GArray *entries = g_array_new(false, false, sizeof(ScuTileEntry));
    if (map)
        list_block(map, (ScuTilePos){SCU_ALL_TILES.x, SCU_ALL_TILES.y}, tiles, entries);
    return entries;
}

GArray *scu_tile_map_grid(const ScuTileMap *map, ScuRect tiles)
{
    size_t count = scu_rect_area(tiles);
    GArray *entries = g_array_sized_new(false, false, sizeof(ScuTileEntry), count);
    for (size_t i = 0; i < count; i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        g_array_append_vals(entries, &(ScuTileEntry){pos, scu_tile_map_get(map, pos)}, 1);
    }
    return entries;
}

ScuRect scu_tile_map_bounds(const ScuTileMap *map)
{
    g_autoptr(GArray) entries = scu_tile_map_list(map, SCU_ALL_TILES);
    ScuRect bounds = {0};
    for (guint i = 0; i < entries->len; i++) {
        ScuTilePos pos = g_array_index(entries, ScuTileEntry, i).pos;
        bounds = scu_rect_union(bounds, (ScuRect){pos.x, pos.y, 1, 1});
    }
    return bounds;
}

typedef enum { ADD, REMOVE_POSITIONS, REMOVE_SHARED } Combination;

/* Takes `item` and gives it combined with `other`, visiting only the blocks that both have. */
static void *combine(void *item, const void *other, int level, Combination how)
{
    if (!other)
        return item;
    if (!item || item == other || level == 0) {
        if (how == REMOVE_SHARED && item != other)
            return item;
        void *result = how == ADD ? hold(other, level) : NULL;
        release(item, level);
        return result;
    }
    const Block *other_block = other;
    Block *block = own(item, level, scu_next_revision());
    FOR_EACH_SLOT(slot, other_block->occupied)
        put(block, slot, combine(block->slots[slot], other_block->slots[slot], level - 1, how));
    return unless_empty(block);
}

ScuTileMap *scu_tile_map_without(const ScuTileMap *map, const ScuTileMap *other)
{
    return combine(scu_tile_map_ref(map), other, ROOT_LEVEL, REMOVE_SHARED);
}

void scu_tile_map_add_all(ScuTileMap **map, const ScuTileMap *added)
{
    *map = combine(*map, added, ROOT_LEVEL, ADD);
}

void scu_tile_map_remove_all(ScuTileMap **map, const ScuTileMap *removed)
{
    *map = combine(*map, removed, ROOT_LEVEL, REMOVE_POSITIONS);
}

typedef struct {
    const ScuTileEntry *entries;
    ScuTile **made;
    ScuTileMaker maker;
    void *context;
} Making;

static bool make_one(void *context, size_t index, GError **error)
{
    Making *making = context;
    return making->maker(making->context, making->entries[index], &making->made[index], error);
}

bool scu_tile_map_make(ScuTileMap **map, const GArray *entries, ScuTileMaker maker, void *context,
                       ScuProgress *progress, GError **error)
{
    g_autofree ScuTile **made = g_new0(ScuTile *, entries->len);
    Making making = {(const ScuTileEntry *)entries->data, made, maker, context};
    /* For the two lists, and the places in the map that the results will need. */
    ssize_t overhead = (ssize_t)(entries->len * (sizeof(ScuTileEntry) + 2 * sizeof(ScuTile *)));
    scu_budget_add_overhead(overhead);
    bool ok = scu_parallel_try(entries->len, make_one, &making, progress, error);
    scu_budget_add_overhead(-overhead);
    for (guint i = 0; i < entries->len; i++) {
        ScuTilePos pos = making.entries[i].pos;
        if (ok && made[i] != scu_tile_map_get(*map, pos))
            scu_tile_map_set(map, pos, made[i]);
        else
            scu_tile_unref(made[i]);
    }
    return ok;
}
