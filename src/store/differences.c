#include "store/differences.h"

#include "tile/codec.h"
#include "tile/convert.h"
#include "tile/difference.h"

/* A difference begins with the run of its base, whose positions are this. No other blob does. */
enum { MARK = UINT8_MAX };
/* A unit of cost is some six microseconds. */
enum { COST_OF_A_ROW = 3, PIXELS_A_UNIT = 256 };
G_STATIC_ASSERT(COST_OF_A_ROW + SCU_TILE_AREA / PIXELS_A_UNIT == SCU_MOST_COST_OF_ONE);

static GByteArray *begin_difference(ScuRun base)
{
    base.first = base.last = MARK;
    return g_byte_array_append(g_byte_array_new(), (const uint8_t *)&base, sizeof base);
}

GBytes *scu_difference_make(ScuRun base, const ScuPixels *base_pixels, const ScuPixels *pixels,
                            int *cost)
{
    GByteArray *bytes = begin_difference(base);
    *cost =
        base.cost + COST_OF_A_ROW + scu_difference_pack(bytes, base_pixels, pixels) / PIXELS_A_UNIT;
    return g_byte_array_free_to_bytes(bytes);
}

static const void *payload_of(GBytes *difference, size_t *size)
{
    const char *bytes = g_bytes_get_data(difference, size);
    *size -= sizeof(ScuRun);
    return bytes + sizeof(ScuRun);
}

GBytes *scu_difference_rebase(GBytes *difference, ScuRun base)
{
    size_t size;
    const void *payload = payload_of(difference, &size);
    return g_byte_array_free_to_bytes(g_byte_array_append(begin_difference(base), payload, size));
}

bool scu_difference_base(GBytes *blob, ScuRun *base)
{
    if (g_bytes_get_size(blob) <= sizeof *base)
        return false;
    memcpy(base, g_bytes_get_data(blob, NULL), sizeof *base);
    return base->first == MARK && (base->kind == SCU_RUN_UNIFORM || scu_run_is_paint(*base));
}

GBytes *scu_difference_read(ScuRows *rows, ScuRun run, ScuRun *base, GError **error)
{
    g_autoptr(GBytes) blob = scu_rows_get_blob(rows, scu_run_blob(run), error);
    if (!blob)
        return NULL;
    /* A falling cost also ends any loop. */
    if (scu_difference_base(blob, base) && base->cost < run.cost)
        return g_steal_pointer(&blob);
    scu_rows_damaged(rows, "a piece of its history makes no sense", error);
    return NULL;
}

/* The blobs from which a tile is made. */
typedef struct {
    GPtrArray *differences; /* the newest first */
    ScuRun start;           /* the tile that the oldest is from */
    GBytes *whole;          /* its blob, if that is needed */
} Chain;

static void clear_chain(Chain *chain)
{
    g_clear_pointer(&chain->differences, g_ptr_array_unref);
    g_bytes_unref(chain->whole);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chain, clear_chain)

/* It stops early at the difference `known`. */
static bool read_chain(Chain *chain, ScuFile *file, ScuRun run, ScuRun known, GError **error)
{
    *chain = (Chain){g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref), run};
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    if (!scu_rows_begin(loan.rows, false, error))
        return false;
    while (scu_run_is_difference(chain->start)) {
        if (scu_runs_have_same_tile(chain->start, known))
            return true;
        GBytes *difference = scu_difference_read(loan.rows, chain->start, &chain->start, error);
        if (!difference)
            return false;
        g_ptr_array_add(chain->differences, difference);
    }
    if (!scu_run_has_blob(chain->start))
        return true;
    chain->whole = scu_rows_get_blob(loan.rows, scu_run_blob(chain->start), error);
    return chain->whole;
}

static bool copy_pixels(ScuPixels *to, ScuTile *from, GError **error)
{
    const ScuPixels *pixels = scu_tile_pin(from, error);
    if (!pixels)
        return false;
    *to = *pixels;
    scu_tile_unpin(from);
    return true;
}

static ScuStoredTile stored_unless_uniform(const ScuFile *file, ScuTile *tile)
{
    return scu_tile_is_uniform(tile, NULL) ? (ScuStoredTile){0} : scu_tile_stored_in(file, tile);
}

static bool decode(ScuFile *file, ScuRun run, ScuTile *previous, ScuPixels *pixels, GError **error)
{
    g_auto(Chain) chain = {0};
    if (!read_chain(&chain, file, run, stored_unless_uniform(file, previous).difference, error))
        return false;
    bool ok = true;
    if (chain.whole)
        ok = scu_pixels_unpack(chain.whole, pixels, error);
    else if (scu_run_is_difference(chain.start))
        ok = copy_pixels(pixels, previous, error);
    else
        scu_convert()->fill(pixels, scu_stored_pixel(chain.start.uniform));
    for (guint i = chain.differences->len; ok && i-- > 0;) {
        size_t size;
        const void *payload = payload_of(chain.differences->pdata[i], &size);
        ok = scu_difference_apply(payload, size, pixels, error);
    }
    return ok;
}

/* The backing of a tile that has a difference. */
typedef struct {
    ScuBacking backing;
    ScuFile *file;
    ScuStoredTile stored;
    ScuBacking *blob; /* the whole tile's, or else the difference's: it keeps that in the file */
} Backing;

static bool load(const ScuBacking *backing, ScuPixels *pixels, GError **error)
{
    const Backing *own = (const Backing *)backing;
    return decode(own->file, own->stored.difference, NULL, pixels, error);
}

static GBytes *decode_and_pack(const ScuBacking *backing, GError **error)
{
    ScuPixels pixels;
    return load(backing, &pixels, error) ? scu_pixels_pack(&pixels) : NULL;
}

static GBytes *read_whole(const ScuBacking *backing, GError **error)
{
    const ScuBacking *blob = ((const Backing *)backing)->blob;
    return blob->kind->read(blob, error);
}

static void free_backing(ScuBacking *backing)
{
    scu_backing_unref(((Backing *)backing)->blob);
    g_free(backing);
}

static const ScuBackingKind whole_kind = {read_whole, free_backing};
static const ScuBackingKind difference_kind = {decode_and_pack, free_backing, load};

ScuBacking *scu_stored_tile_backing(ScuFile *file, ScuStoredTile stored)
{
    ScuBacking *blob = scu_file_new_backing(
        file, stored.has_whole ? stored.whole : scu_run_blob(stored.difference));
    if (stored.difference.cost == 0)
        return blob;
    Backing *own = g_new(Backing, 1);
    *own = (Backing){.file = file, stored, blob};
    scu_backing_init(&own->backing, stored.has_whole ? &whole_kind : &difference_kind);
    return &own->backing;
}

ScuStoredTile scu_tile_stored_in(const ScuFile *file, ScuTile *tile)
{
    g_autoptr(ScuBacking) backing = scu_tile_backing(tile);
    const Backing *own = (const Backing *)backing;
    if (backing && backing->kind->free == free_backing && own->file == file)
        return own->stored;
    ScuStoredTile stored = {0};
    stored.has_whole = scu_file_holds(file, backing, &stored.whole);
    return stored;
}

ScuTile *scu_tile_load_after(ScuFile *file, ScuTile *tile, ScuTile *previous, GError **error)
{
    ScuStoredTile stored = stored_unless_uniform(file, tile);
    if (stored.has_whole || stored.difference.cost == 0)
        return scu_tile_ref(tile);
    g_autoptr(ScuDraft) draft = scu_draft_new();
    if (!decode(file, stored.difference, previous, scu_draft_write(draft), error))
        return NULL;
    g_autoptr(ScuTile) loaded = scu_draft_freeze(g_steal_pointer(&draft));
    if (scu_tile_is_uniform(loaded, NULL))
        return scu_tile_ref(tile);
    scu_tile_set_backing(loaded, scu_tile_backing(tile));
    return g_steal_pointer(&loaded);
}
