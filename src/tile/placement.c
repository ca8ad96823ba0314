#include "tile/placement.h"

#include "base/error.h"

#include <string.h>

static ScuRect bounds_in_tile(const ScuPixels *pixels, ScuTilePos pos)
{
    uint16_t columns[SCU_TILE_SIDE] = {0};
    int top = SCU_TILE_SIDE, bottom = 0;
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        const uint16_t *alpha = &pixels->plane[SCU_A][y * SCU_TILE_SIDE];
        uint16_t any = 0;
        for (int x = 0; x < SCU_TILE_SIDE; x++) {
            columns[x] |= alpha[x];
            any |= alpha[x];
        }
        top = any ? MIN(top, y) : top;
        bottom = any ? y + 1 : bottom;
    }
    int left = 0, right = SCU_TILE_SIDE;
    while (left < right && !columns[left])
        left++;
    while (left < right && !columns[right - 1])
        right--;
    ScuRect tile = scu_tile_rect(pos);
    return scu_rect_from_edges(tile.x + left, tile.y + top, tile.x + right, tile.y + bottom);
}

/* In the order top, bottom, left, right. */
static int nth_edge(ScuRect rect, size_t edge)
{
    return (int[]){rect.y, scu_rect_bottom(rect), rect.x, scu_rect_right(rect)}[edge];
}

/* Only the outermost rows and columns of tiles can matter, as no tile is transparent. */
bool scu_paint_bounds(const ScuTileMap *map, ScuRect *bounds, GError **error)
{
    *bounds = (ScuRect){0};
    if (!map)
        return true;
    ScuRect all = scu_tile_map_bounds(map);
    const ScuRect edges[] = {{all.x, all.y, all.width, 1},
                             {all.x, scu_rect_bottom(all) - 1, all.width, 1},
                             {all.x, all.y, 1, all.height},
                             {scu_rect_right(all) - 1, all.y, 1, all.height}};
    for (size_t edge = 0; edge < G_N_ELEMENTS(edges); edge++) {
        g_autoptr(GArray) entries = scu_tile_map_list(map, edges[edge]);
        for (guint i = 0; i < entries->len; i++) {
            /* Once the paint reaches as far as its tiles do, the others need not be read. */
            if (!scu_rect_is_empty(*bounds) &&
                nth_edge(*bounds, edge) == nth_edge(scu_tiles_rect(all), edge))
                break;
            ScuTileEntry entry = g_array_index(entries, ScuTileEntry, i);
            const ScuPixels *pixels = scu_tile_pin(entry.tile, error);
            if (!pixels)
                return false;
            *bounds = scu_rect_union(*bounds, bounds_in_tile(pixels, entry.pos));
            scu_tile_unpin(entry.tile);
        }
    }
    return true;
}

typedef struct {
    const ScuTileMap *map;
    int dx, dy;
} Shift;

static ScuRect moved(ScuRect rect, int dx, int dy)
{
    return (ScuRect){rect.x + dx, rect.y + dy, rect.width, rect.height};
}

static void copy_part(ScuPixels *to, const ScuPixels *from, ScuRect part, const Shift *shift)
{
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int y = part.y; y < scu_rect_bottom(part); y++)
            memcpy(&to->plane[channel][scu_index_in_tile(part.x + shift->dx, y + shift->dy)],
                   &from->plane[channel][scu_index_in_tile(part.x, y)],
                   part.width * sizeof(uint16_t));
    }
}

static bool make_shifted(void *context, ScuTileEntry entry, ScuTile **made, GError **error)
{
    const Shift *shift = context;
    ScuRect source = moved(scu_tile_rect(entry.pos), -shift->dx, -shift->dy);
    ScuRect tiles = scu_tiles_touching(source);
    if (scu_rect_area(tiles) == 1) {
        *made = scu_tile_ref(scu_tile_map_get(shift->map, scu_nth_tile(tiles, 0)));
        return true;
    }
    g_autoptr(ScuDraft) draft = scu_draft_new();
    ScuPixels *to = scu_draft_write(draft);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuTile *tile = scu_tile_map_get(shift->map, pos);
        const ScuPixels *from = scu_tile_pin(tile, error);
        if (!from)
            return false;
        copy_part(to, from, scu_rect_intersect(source, scu_tile_rect(pos)), shift);
        scu_tile_unpin(tile);
    }
    *made = scu_draft_freeze(g_steal_pointer(&draft));
    return true;
}

bool scu_paint_shifted_tile(const ScuTileMap *map, int dx, int dy, ScuTilePos pos, ScuTile **made,
                            GError **error)
{
    return make_shifted(&(Shift){map, dx, dy}, (ScuTileEntry){pos}, made, error);
}

bool scu_paint_shift(ScuTileMap **map, int dx, int dy, ScuProgress *progress, GError **error)
{
    if (dx == 0 && dy == 0)
        return true;
    /* Clamped only so that sums cannot overflow: that far is out of reach anyway. */
    const int far = 4 * SCU_MAX_COORDINATE;
    Shift shift = {*map, CLAMP(dx, -far, far), CLAMP(dy, -far, far)};

    g_autoptr(ScuTileMap) places = NULL;
    g_autoptr(GArray) sources = scu_tile_map_list(*map, SCU_ALL_TILES);
    for (guint i = 0; i < sources->len; i++) {
        ScuTileEntry entry = g_array_index(sources, ScuTileEntry, i);
        ScuRect tiles = scu_tiles_touching(moved(scu_tile_rect(entry.pos), shift.dx, shift.dy));
        if (!scu_rect_equal(scu_rect_intersect(tiles, SCU_ALL_TILES), tiles))
            return scu_fail(error, SCU_ERROR_LIMIT,
                            "Paint cannot lie more than %d pixels from the canvas's corner",
                            SCU_MAX_COORDINATE);
        for (size_t n = 0; n < scu_rect_area(tiles); n++)
            scu_tile_map_set(&places, scu_nth_tile(tiles, n), scu_tile_ref(entry.tile));
    }

    g_autoptr(GArray) entries = scu_tile_map_list(places, SCU_ALL_TILES);
    ScuTileMap *shifted = NULL;
    if (!scu_tile_map_make(&shifted, entries, make_shifted, &shift, progress, error))
        return false;
    scu_tile_map_replace(map, shifted);
    return true;
}

void scu_pixels_crop(ScuPixels *pixels, ScuTilePos pos, ScuRect kept)
{
    ScuRect own = scu_tile_rect(pos);
    if (scu_rect_equal(scu_rect_intersect(own, kept), own))
        return;
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        if (scu_rect_contains(kept, own.x + i % SCU_TILE_SIDE, own.y + i / SCU_TILE_SIDE))
            continue;
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            pixels->plane[channel][i] = 0;
    }
}
