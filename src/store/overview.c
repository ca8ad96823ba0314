#include "store/overview.h"

#include "base/parallel.h"
#include "store/parts.h"

static const ScuRect all_tiles = {0, 0, SCU_MINIATURE_SIDE / SCU_TILE_SIDE,
                                  SCU_MINIATURE_SIDE / SCU_TILE_SIDE};

static int64_t row_id(ScuTilePos pos)
{
    return pos.y * all_tiles.width + pos.x;
}

typedef struct {
    const GArray *entries;
    GPtrArray *packed;
} Packing;

static bool pack_one(void *context, size_t index, GError **error)
{
    const Packing *packing = context;
    ScuTile *tile = g_array_index(packing->entries, ScuTileEntry, index).tile;
    ScuPixel uniform;
    packing->packed->pdata[index] = scu_tile_is_uniform(tile, &uniform)
                                        ? g_bytes_new(&uniform, sizeof uniform)
                                        : scu_tile_pack(tile, error);
    return packing->packed->pdata[index];
}

static bool remove_old(ScuRows *rows, ScuHeader *header, const ScuTileMap *tiles,
                       const ScuTileMap *old, GError **error)
{
    if (!old) {
        header->overview_sum = 0;
        return scu_rows_delete(rows, SCU_TABLE_OVERVIEW, INT64_MIN, INT64_MAX, NULL, error);
    }
    g_autoptr(ScuTileMap) gone = scu_tile_map_ref(old);
    scu_tile_map_remove_all(&gone, tiles);
    g_autoptr(GArray) entries = scu_tile_map_list(gone, all_tiles);
    for (guint i = 0; i < entries->len; i++) {
        int64_t id = row_id(g_array_index(entries, ScuTileEntry, i).pos);
        if (!scu_rows_delete(rows, SCU_TABLE_OVERVIEW, id, id, &header->overview_sum, error))
            return false;
    }
    return true;
}

bool scu_overview_write(ScuRows *rows, ScuHeader *header, const ScuTileMap *tiles,
                        const ScuTileMap *old, GError **error)
{
    g_autoptr(ScuTileMap) changed = scu_tile_map_without(tiles, old);
    g_autoptr(GArray) entries = scu_tile_map_list(changed, all_tiles);
    g_autoptr(GPtrArray) packed = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_set_size(packed, (int)entries->len);
    bool ok = remove_old(rows, header, tiles, old, error) &&
              scu_parallel_try(entries->len, pack_one, &(Packing){entries, packed}, NULL, error);
    for (guint i = 0; ok && i < entries->len; i++) {
        ok = scu_rows_put(rows, SCU_TABLE_OVERVIEW,
                          row_id(g_array_index(entries, ScuTileEntry, i).pos),
                          g_bytes_get_data(packed->pdata[i], NULL),
                          g_bytes_get_size(packed->pdata[i]), &header->overview_sum, error);
    }
    header->has_overview = true;
    return ok;
}

static bool read_tile(void *map, const ScuRow *row, G_GNUC_UNUSED GError **error)
{
    ScuTile *tile;
    if (row->size == sizeof(ScuPixel)) {
        ScuPixel uniform;
        memcpy(&uniform, row->data, sizeof uniform);
        tile = scu_tile_new_uniform(scu_stored_pixel(uniform));
    } else {
        g_autoptr(GBytes) packed = g_bytes_new(row->data, row->size);
        tile = scu_tile_new_backed(scu_backing_new(packed), false);
    }
    scu_tile_map_set(map, scu_nth_tile(all_tiles, row->id), tile);
    return true;
}

bool scu_overview_read(ScuRows *rows, const ScuHeader *header, ScuTileMap **tiles, GError **error)
{
    g_autoptr(ScuTileMap) map = NULL;
    uint64_t sum = 0;
    if (!scu_rows_each(rows, SCU_TABLE_OVERVIEW, 0, (int64_t)scu_rect_area(all_tiles) - 1, &sum,
                       read_tile, &map, error))
        return false;
    if (sum != header->overview_sum)
        return scu_rows_damaged(rows, "some of its preview is missing", error);
    scu_tile_map_replace(tiles, g_steal_pointer(&map));
    return true;
}

ScuDocument *scu_file_overview(ScuFile *file, const ScuDocument *document)
{
    g_autoptr(ScuLayer) layer = scu_layer_new(SCU_LAYER_PAINT, "");
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    ScuHeader header;
    if (!scu_rows_begin(loan.rows, false, NULL) ||
        !scu_header_read(loan.rows, &header, NULL, NULL) || !header.has_overview ||
        header.edition != scu_file_edition(file) ||
        !scu_overview_read(loan.rows, &header, &layer->pixels, NULL))
        return NULL;

    ScuRect rect = scu_miniature_rect(&document->canvas);
    ScuDocument *overview = scu_document_new(rect.width, rect.height, NULL);
    overview->coarseness = scu_miniature_coarseness(&document->canvas);
    overview->canvas.profile =
        document->canvas.profile ? g_bytes_ref(document->canvas.profile) : NULL;
    scu_document_add(overview, g_steal_pointer(&layer));
    return overview;
}
