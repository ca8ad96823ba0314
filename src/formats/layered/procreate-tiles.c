/* Chunks are mirrored about the origin, where their edges still fall on those of tiles, and the
 * finished layer is then moved onto the canvas. */
#include "formats/layered/procreate-tiles.h"

#include "base/parallel.h"
#include "formats/layered/plane-kernels.h"
#include "formats/layered/procreate-chunks.h"
#include "tile/placement.h"

#include <string.h>

typedef struct {
    const ProcreateGrid *grid;
    const GPtrArray *chunks;
    ScuTileMap **tiles;
    GMutex lock; /* of the map */
} Decoding;

/* Its stored pixels; empty if the name is not that of a chunk on the canvas. */
static ScuRect rect_of_chunk(const ProcreateGrid *grid, const char *name)
{
    char *end;
    guint64 column = g_ascii_strtoull(strchr(name, '/') + 1, &end, 10);
    guint64 row = *end == '~' ? g_ascii_strtoull(end + 1, NULL, 10) : G_MAXUINT64;
    if (column > SCU_MAX_SIDE || row > SCU_MAX_SIDE)
        return (ScuRect){0};
    int side = grid->chunk_side;
    return scu_rect_intersect((ScuRect){(int)column * side, (int)row * side, side, side},
                              (ScuRect){0, 0, grid->width, grid->height});
}

/* Gives a whole square of RGBA. */
static uint32_t *unpack_chunk(const ProcreateGrid *grid, const char *name, ScuRect rect,
                              GError **error)
{
    size_t area = scu_rect_area(rect), side = grid->chunk_side, capacity = area * sizeof(uint32_t);
    g_autoptr(GBytes) packed = scu_zip_read(grid->zip, name, 2 * capacity + 1024, error);
    if (!packed)
        return NULL;
    g_autofree uint8_t *stored = g_malloc(capacity);
    size_t size = (g_str_has_suffix(name, ".lz4") ? scu_unpack_apple_lz4 : scu_unpack_lzo)(
        scu_reader_of(packed), stored, capacity);
    if (size != capacity && size != area) {
        scu_set_error(error, SCU_ERROR_DAMAGED, "The pixels in \"%s\" are damaged", name);
        return NULL;
    }
    if (size == side * side * sizeof(uint32_t))
        return (uint32_t *)g_steal_pointer(&stored);

    uint32_t *square = g_new0(uint32_t, side * side);
    for (size_t y = 0, width = rect.width; y < (size_t)rect.height; y++) {
        if (size == capacity)
            memcpy(&square[y * side], &stored[y * width * 4], width * 4);
        for (size_t x = 0; size == area && x < width; x++)
            square[y * side + x] = GUINT32_TO_LE(stored[y * width + x] * 0x010101U | 0xff000000U);
    }
    return square;
}

static void add_tile(Decoding *decoding, ScuTilePos stored, const uint32_t *corner)
{
    const ProcreateGrid *grid = decoding->grid;
    const int last = SCU_TILE_SIDE - 1;
    int right = grid->mirror_x ? -1 : 1,
        down = grid->mirror_y ? -grid->chunk_side : grid->chunk_side;
    const uint32_t *first = corner - MIN(right, 0) * last - MIN(down, 0) * last;
    ScuTilePos pos = {grid->mirror_x ? -1 - stored.x : stored.x,
                      grid->mirror_y ? -1 - stored.y : stored.y};
    ScuDraft *draft = scu_draft_new();
    SCU_KERNELS(scu_plane_kernels)
        ->from_premultiplied(scu_draft_write(draft), first, grid->swap ? down : right,
                             grid->swap ? right : down);
    ScuTile *tile = scu_draft_freeze(draft);
    g_mutex_lock(&decoding->lock);
    scu_tile_map_set(decoding->tiles, grid->swap ? (ScuTilePos){pos.y, pos.x} : pos, tile);
    g_mutex_unlock(&decoding->lock);
}

static bool decode_chunk(void *context, size_t index, GError **error)
{
    Decoding *decoding = context;
    const ProcreateGrid *grid = decoding->grid;
    const char *name = decoding->chunks->pdata[index];
    ScuRect rect = rect_of_chunk(grid, name);
    if (scu_rect_is_empty(rect))
        return true;
    g_autofree uint32_t *square = unpack_chunk(grid, name, rect, error);
    ScuRect tiles = scu_tiles_touching(rect);
    for (size_t i = 0; square && i < scu_rect_area(tiles); i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuRect tile = scu_tile_rect(pos);
        add_tile(decoding, pos, square + (tile.y - rect.y) * grid->chunk_side + (tile.x - rect.x));
    }
    return square != NULL;
}

bool scu_procreate_decode(const ProcreateGrid *grid, const GPtrArray *chunks, ScuTileMap **tiles,
                          ScuProgress *progress, GError **error)
{
    Decoding decoding = {grid, chunks, tiles};
    g_mutex_init(&decoding.lock);
    bool done = scu_parallel_try(chunks->len, decode_chunk, &decoding, progress, error);
    g_mutex_clear(&decoding.lock);
    int dx = grid->mirror_x ? grid->width : 0, dy = grid->mirror_y ? grid->height : 0;
    return done && scu_paint_shift(tiles, grid->swap ? dy : dx, grid->swap ? dx : dy, NULL, error);
}
