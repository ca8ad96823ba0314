#include "compose/float-map.h"

#include "base/parallel.h"
#include "compose/blocks.h"
#include "tile/backing.h"

typedef struct {
    float uniform[SCU_CHANNELS];
    ScuBacking *quads; /* the bytes of a ScuQuads, or NULL */
} StoredTile;

struct ScuFloatMap {
    ScuRect tiles;
    StoredTile *stored; /* row by row */
};

ScuFloatMap *scu_float_map_new(ScuRect tiles)
{
    ScuFloatMap *float_map = g_new(ScuFloatMap, 1);
    *float_map = (ScuFloatMap){tiles, g_new0(StoredTile, scu_rect_area(tiles))};
    return float_map;
}

void scu_float_map_free(ScuFloatMap *float_map)
{
    for (size_t i = 0; i < scu_rect_area(float_map->tiles); i++)
        scu_backing_unref(float_map->stored[i].quads);
    g_free(float_map->stored);
    g_free(float_map);
}

static StoredTile *stored_at(const ScuFloatMap *float_map, ScuTilePos pos)
{
    return &float_map->stored[scu_index_in_rect(float_map->tiles, pos)];
}

typedef struct {
    ScuFloatMap *made;
    ScuFloatTileMaker maker;
    void *context;
} Making;

static bool make_tile(void *context, size_t index, GError **error)
{
    Making *making = context;
    ScuFloatTile tile;
    if (!making->maker(making->context, scu_nth_tile(making->made->tiles, index), &tile, error))
        return false;
    StoredTile *stored = &making->made->stored[index];
    if (tile.is_uniform) {
        memcpy(stored->uniform, &tile.uniform, sizeof stored->uniform);
    } else {
        g_autoptr(GBytes) bytes = g_bytes_new(&tile.quads, sizeof tile.quads);
        stored->quads = scu_backing_new(bytes);
    }
    return true;
}

bool scu_float_map_make(ScuFloatMap *float_map, ScuRect tiles, ScuFloatTileMaker maker,
                        void *context, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuFloatMap) made = scu_float_map_new(scu_rect_intersect(tiles, float_map->tiles));
    size_t count = scu_rect_area(made->tiles);
    if (!scu_parallel_try(count, make_tile, &(Making){made, maker, context}, progress, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        StoredTile *place = stored_at(float_map, scu_nth_tile(made->tiles, i));
        StoredTile old = *place;
        *place = made->stored[i];
        made->stored[i] = old;
    }
    return true;
}

bool scu_float_map_is_uniform(const ScuFloatMap *float_map, ScuTilePos pos, ScuQuad *value)
{
    StoredTile tile = {0};
    if (scu_rect_contains(float_map->tiles, pos.x, pos.y))
        tile = *stored_at(float_map, pos);
    memcpy(value, tile.uniform, sizeof *value);
    return !tile.quads;
}

bool scu_float_map_read(const ScuFloatMap *float_map, ScuTilePos pos, ScuRect part, ScuQuad *to,
                        ptrdiff_t stride, GError **error)
{
    const ScuBacking *backing = stored_at(float_map, pos)->quads;
    g_autoptr(GBytes) bytes = backing->kind->read(backing, error);
    if (!bytes)
        return false;
    const float *from = g_bytes_get_data(bytes, NULL);
    for (int y = 0; y < part.height; y++)
        memcpy(to + y * stride, from + SCU_CHANNELS * scu_index_in_tile(part.x, part.y + y),
               part.width * sizeof(ScuQuad));
    return true;
}
