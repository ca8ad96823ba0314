#include "store/shelf.h"

#include "base/parallel.h"
#include "tile/codec.h"

#include <fcntl.h>

enum { WRITE_BACK_STEP = 1 << 22 };

typedef struct {
    ScuTile *tile; /* a reference, so that its address stays its own */
    ScuBlob blob;
    bool is_coverage;
    bool is_new;
    GBytes *packed; /* while it waits for the rows */
} Place;

struct ScuShelf {
    ScuRows *rows;
    ScuFile *file;
    GHashTable *doomed;
    int write_back;
    GHashTable *places;         /* by tile */
    GHashTable *lasting_places; /* while the others are passing */
    GMutex lock;                /* for the rows, and for what follows */
    uint64_t bytes;
};

static void free_place(void *data)
{
    Place *place = data;
    scu_tile_unref(place->tile);
    g_bytes_unref(place->packed);
    g_free(place);
}

static GHashTable *no_places(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, free_place);
}

ScuShelf *scu_shelf_new(ScuRows *rows, ScuFile *file, GHashTable *doomed, int write_back)
{
    ScuShelf *shelf = g_new(ScuShelf, 1);
    *shelf = (ScuShelf){rows, file, doomed, write_back, no_places()};
    g_mutex_init(&shelf->lock);
    return shelf;
}

void scu_shelf_free(ScuShelf *shelf)
{
    g_hash_table_unref(shelf->places);
    g_mutex_clear(&shelf->lock);
    g_free(shelf);
}

ScuRows *scu_shelf_rows(const ScuShelf *shelf)
{
    return shelf->rows;
}

uint64_t scu_shelf_bytes(const ScuShelf *shelf)
{
    return shelf->bytes;
}

void scu_shelf_begin_passing(ScuShelf *shelf)
{
    shelf->lasting_places = shelf->places;
    shelf->places = no_places();
}

void scu_shelf_end_passing(ScuShelf *shelf)
{
    g_hash_table_unref(shelf->places);
    shelf->places = g_steal_pointer(&shelf->lasting_places);
}

static bool needs_blob(ScuTile *tile, bool is_coverage)
{
    return is_coverage ? !scu_coverage_tile_is_full(tile) : !scu_tile_is_uniform(tile, NULL);
}

typedef struct {
    ScuShelf *shelf;
    GPtrArray *places;
    GAsyncQueue *packed; /* of places */
} Packing;

/* With the lock held, or on the only thread. */
static bool store_packed(const Packing *packing, GError **error)
{
    ScuShelf *shelf = packing->shelf;
    /* SQLite may end a transaction when it fails, and what came next would be outside it. */
    for (Place *place;
         !scu_rows_have_failed(shelf->rows) && (place = g_async_queue_try_pop(packing->packed));) {
        g_autoptr(GBytes) packed = g_steal_pointer(&place->packed);
        if (!scu_rows_share_blob(shelf->rows, packed, &place->blob, error))
            return false;
        g_hash_table_remove(shelf->doomed, GSIZE_TO_POINTER(place->blob.id));
        shelf->bytes += place->blob.size;
        if (shelf->write_back >= 0 && shelf->bytes % WRITE_BACK_STEP < place->blob.size)
            sync_file_range(shelf->write_back, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
    return true;
}

/* No thread waits for the rows: whichever has them also stores what the others pack meanwhile. */
static bool pack_one(void *context, size_t index, GError **error)
{
    const Packing *packing = context;
    Place *place = packing->places->pdata[index];
    place->packed = place->is_coverage ? scu_coverage_pack(scu_coverage_tile_values(place->tile))
                                       : scu_tile_pack(place->tile, error);
    if (!place->packed)
        return false;
    place->blob = scu_blob_describe(place->packed);
    g_async_queue_push(packing->packed, place);
    if (!g_mutex_trylock(&packing->shelf->lock))
        return true;
    bool stored = store_packed(packing, error);
    g_mutex_unlock(&packing->shelf->lock);
    return stored;
}

bool scu_shelf_put(ScuShelf *shelf, const GArray *entries, bool is_coverage, ScuProgress *progress,
                   GError **error)
{
    g_autoptr(GPtrArray) unpacked = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        ScuTile *tile = g_array_index(entries, ScuTileEntry, i).tile;
        if (!needs_blob(tile, is_coverage) || g_hash_table_contains(shelf->places, tile))
            continue;
        Place *place = g_new(Place, 1);
        *place = (Place){scu_tile_ref(tile), .is_coverage = is_coverage};
        g_autoptr(ScuBacking) backing = is_coverage ? NULL : scu_tile_backing(tile);
        place->is_new = !scu_file_holds(shelf->file, backing, &place->blob);
        g_hash_table_insert(shelf->places, tile, place);
        if (place->is_new)
            g_ptr_array_add(unpacked, place);
        else
            g_hash_table_remove(shelf->doomed, GSIZE_TO_POINTER(place->blob.id));
    }
    g_autoptr(GAsyncQueue) packed = g_async_queue_new();
    Packing packing = {shelf, unpacked, packed};
    bool ok = scu_parallel_try(unpacked->len, pack_one, &packing, progress, error) &&
              store_packed(&packing, error);
    for (guint i = 0; !ok && i < unpacked->len; i++)
        g_hash_table_remove(shelf->places, ((Place *)unpacked->pdata[i])->tile);
    return ok;
}

ScuRun scu_shelf_run(const ScuShelf *shelf, ScuTile *tile, bool is_coverage)
{
    ScuRun run = {.kind = is_coverage ? SCU_RUN_FULL_COVERAGE : SCU_RUN_UNIFORM};
    if (!needs_blob(tile, is_coverage)) {
        scu_tile_is_uniform(tile, &run.uniform);
        return run;
    }
    const Place *place = g_hash_table_lookup(shelf->places, tile);
    run.kind = is_coverage                ? SCU_RUN_COVERAGE
               : scu_tile_is_opaque(tile) ? SCU_RUN_OPAQUE_PAINT
                                          : SCU_RUN_PAINT;
    ScuBlob blob = place ? place->blob : (ScuBlob){(int64_t)scu_tile_revision(tile)};
    run.blob_id = blob.id;
    run.checksum = blob.checksum;
    run.size = blob.size;
    return run;
}

void scu_shelf_hand_over(const ScuShelf *shelf, ScuFile *file)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, shelf->places);
    for (const Place *place; g_hash_table_iter_next(&iterator, NULL, (void **)&place);) {
        if (place->is_new && !place->is_coverage)
            scu_tile_set_backing(place->tile, scu_file_new_backing(file, place->blob));
    }
}
