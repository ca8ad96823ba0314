#include "edit/bitmap.h"

#include "base/parallel.h"
#include "base/progress.h"

#include <stdatomic.h>

enum { LAST = SCU_TILE_SIDE - 1 };

const ScuBits scu_no_bits = {0};
const ScuBits scu_all_bits = {{[0 ... LAST] = UINT64_MAX}};

struct ScuBitmap {
    ScuRect tiles;
    ScuRect flooded;
    ScuBitsMaker maker;
    void *context;
    _Atomic(const ScuBits *) *cells;
};

static const ScuBits *bits_keep(const ScuBits *bits)
{
    if (memcmp(bits, &scu_no_bits, sizeof *bits) == 0)
        return &scu_no_bits;
    if (memcmp(bits, &scu_all_bits, sizeof *bits) == 0)
        return &scu_all_bits;
    return g_memdup2(bits, sizeof *bits);
}

static void bits_drop(const ScuBits *bits)
{
    if (bits && bits != &scu_no_bits && bits != &scu_all_bits)
        g_free((ScuBits *)bits);
}

ScuBitmap *scu_bitmap_new(ScuRect tiles, ScuBitsMaker maker, void *context)
{
    ScuBitmap *bitmap = g_new(ScuBitmap, 1);
    *bitmap = (ScuBitmap){tiles, .maker = maker, .context = context,
                          .cells = g_malloc0_n(scu_rect_area(tiles), sizeof *bitmap->cells)};
    return bitmap;
}

void scu_bitmap_free(ScuBitmap *bitmap)
{
    for (size_t i = 0, count = scu_rect_area(bitmap->tiles); i < count; i++)
        bits_drop(bitmap->cells[i]);
    g_free(bitmap->cells);
    g_free(bitmap);
}

static size_t cell_at(const ScuBitmap *bitmap, ScuTilePos pos)
{
    return (size_t)(pos.y - bitmap->tiles.y) * bitmap->tiles.width + (pos.x - bitmap->tiles.x);
}

const ScuBits *scu_bitmap_get(ScuBitmap *bitmap, ScuTilePos pos)
{
    if (!scu_rect_contains(bitmap->tiles, pos.x, pos.y))
        return &scu_no_bits;
    _Atomic(const ScuBits *) *cell = &bitmap->cells[cell_at(bitmap, pos)];
    const ScuBits *known = *cell;
    if (known || !bitmap->maker)
        return known ? known : &scu_no_bits;

    ScuBits made;
    bitmap->maker(bitmap->context, pos, &made);
    const ScuBits *kept = bits_keep(&made);
    if (atomic_compare_exchange_strong(cell, &known, kept))
        return kept;
    bits_drop(kept);
    return known;
}

bool scu_bitmap_has(ScuBitmap *bitmap, int x, int y)
{
    return scu_bitmap_get(bitmap, scu_tile_at(x, y))->row[y & LAST] >> (x & LAST) & 1;
}

bool scu_bitmap_is_flat(ScuBitmap *bitmap, ScuTilePos pos, const ScuBits *bits)
{
    if (scu_bitmap_get(bitmap, pos) != bits)
        return false;
    for (int i = 0; i < 9; i++) {
        if (scu_bitmap_get(bitmap, (ScuTilePos){pos.x - 1 + i % 3, pos.y - 1 + i / 3}) != bits)
            return false;
    }
    return true;
}

void scu_bitmap_read_haloed(ScuBitmap *bitmap, ScuTilePos pos, int reach,
                            ScuHaloedRow rows[SCU_HALOED_SIDE])
{
    for (int dy = -1; dy <= 1; dy++) {
        const ScuBits *left = scu_bitmap_get(bitmap, (ScuTilePos){pos.x - 1, pos.y + dy});
        const ScuBits *middle = scu_bitmap_get(bitmap, (ScuTilePos){pos.x, pos.y + dy});
        const ScuBits *right = scu_bitmap_get(bitmap, (ScuTilePos){pos.x + 1, pos.y + dy});
        int end = dy > 0 ? reach : SCU_TILE_SIDE;
        for (int y = dy < 0 ? SCU_TILE_SIDE - reach : 0; y < end; y++)
            rows[SCU_HALO + dy * SCU_TILE_SIDE + y] =
                left->row[y] >> SCU_HALO | (ScuHaloedRow)middle->row[y] << SCU_HALO |
                (ScuHaloedRow)right->row[y] << (SCU_HALO + SCU_TILE_SIDE);
    }
}

/* Flooding goes in waves. The tiles of a wave are flooded on all cores, each by itself, and then
 * hand the pixels that they reached along their sides to their neighbours, which are the next. */

enum { TOP, LEFT, RIGHT, BOTTOM, SIDES };
static const ScuTilePos beyond[SIDES] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};

typedef struct {
    ScuTilePos pos;
    uint64_t sides[SIDES]; /* what flows in along each, and then what flows out */
} Visit;

typedef struct {
    ScuBitmap *open, *flooded;
    GArray *wave;
} Flood;

/* Seeds spread to the ends of their runs: upwards by a carry, and downwards by doubling. */
static uint64_t fill_runs(uint64_t open, uint64_t seeds)
{
    uint64_t filled = seeds | (((open + seeds) ^ open) & open);
    for (int step = 1; step < SCU_TILE_SIDE; step *= 2) {
        filled |= filled >> step & open;
        open &= open >> step;
    }
    return filled;
}

static bool seed_row(ScuBits *filled, const ScuBits *open, int y, uint64_t seeds)
{
    seeds &= open->row[y] & ~filled->row[y];
    if (seeds)
        filled->row[y] |= seeds == open->row[y] ? seeds : fill_runs(open->row[y], seeds);
    return seeds;
}

static void spread(ScuBits *filled, const ScuBits *open)
{
    for (bool rising = true; rising;) {
        for (int y = 1; y <= LAST; y++)
            seed_row(filled, open, y, filled->row[y - 1]);
        rising = false;
        for (int y = LAST - 1; y >= 0; y--)
            rising |= seed_row(filled, open, y, filled->row[y + 1]);
    }
}

/* Keeps a tile, and notes what is new along its sides. */
static void settle(Flood *flood, Visit *visit, const ScuBits *filled)
{
    const ScuBits *before = scu_bitmap_get(flood->flooded, visit->pos);
    uint64_t left = 0;
    uint64_t right = 0;
    for (int y = 0; y <= LAST; y++) {
        uint64_t fresh = filled->row[y] & ~before->row[y];
        left |= (fresh & 1) << y;
        right |= fresh >> LAST << y;
    }
    visit->sides[LEFT] = left;
    visit->sides[RIGHT] = right;
    visit->sides[TOP] = filled->row[0] & ~before->row[0];
    visit->sides[BOTTOM] = filled->row[LAST] & ~before->row[LAST];
    flood->flooded->cells[cell_at(flood->flooded, visit->pos)] = bits_keep(filled);
    bits_drop(before);
}

static void visit_tile(void *context, size_t index)
{
    Flood *flood = context;
    Visit *visit = &g_array_index(flood->wave, Visit, index);
    const ScuBits *open = scu_bitmap_get(flood->open, visit->pos);
    if (open == &scu_all_bits) {
        settle(flood, visit, open);
        return;
    }
    ScuBits filled = *scu_bitmap_get(flood->flooded, visit->pos);
    bool seeded = seed_row(&filled, open, 0, visit->sides[TOP]);
    seeded |= seed_row(&filled, open, LAST, visit->sides[BOTTOM]);
    for (int y = 0; y <= LAST; y++)
        seeded |= seed_row(&filled, open, y,
                           (visit->sides[LEFT] >> y & 1) | visit->sides[RIGHT] >> y << LAST);
    memset(visit->sides, 0, sizeof visit->sides);
    if (!seeded)
        return;
    spread(&filled, open);
    settle(flood, visit, &filled);
}

static void next_wave(Flood *flood, guint *places)
{
    g_autoptr(GArray) last = flood->wave;
    flood->wave = g_array_new(false, false, sizeof(Visit));
    ScuBitmap *flooded = flood->flooded;
    for (guint i = 0; i < last->len; i++) {
        const Visit *from = &g_array_index(last, Visit, i);
        flooded->flooded =
            scu_rect_union(flooded->flooded, (ScuRect){from->pos.x, from->pos.y, 1, 1});
        for (int side = 0; side < SIDES; side++) {
            ScuTilePos pos = {from->pos.x + beyond[side].x, from->pos.y + beyond[side].y};
            if (!from->sides[side] || !scu_rect_contains(flooded->tiles, pos.x, pos.y) ||
                scu_bitmap_get(flooded, pos) == &scu_all_bits)
                continue;
            guint *place = &places[cell_at(flooded, pos)];
            if (!*place)
                *place = g_array_append_vals(flood->wave, &(Visit){pos}, 1)->len;
            g_array_index(flood->wave, Visit, *place - 1).sides[BOTTOM - side] = from->sides[side];
        }
    }
    for (guint i = 0; i < flood->wave->len; i++)
        places[cell_at(flooded, g_array_index(flood->wave, Visit, i).pos)] = 0;
}

ScuBitmap *scu_bitmap_flood(ScuBitmap *open, int x, int y, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuBitmap) flooded = scu_bitmap_new(open->tiles, NULL, NULL);
    Flood flood = {open, flooded, g_array_new(false, false, sizeof(Visit))};
    Visit first = {scu_tile_at(x, y)};
    ScuBits filled = {0};
    seed_row(&filled, scu_bitmap_get(open, first.pos), y & LAST, (uint64_t)1 << (x & LAST));
    spread(&filled, scu_bitmap_get(open, first.pos));
    filled.row[y & LAST] |= (uint64_t)1 << (x & LAST);
    settle(&flood, &first, &filled);
    g_array_append_val(flood.wave, first);

    /* For each tile, its place in the next wave, from 1. */
    g_autofree guint *places = g_new0(guint, scu_rect_area(open->tiles));
    bool going = true;
    while (going && flood.wave->len > 0) {
        next_wave(&flood, places);
        scu_parallel_for(flood.wave->len, visit_tile, &flood);
        double share = (double)scu_rect_area(flooded->flooded) / (double)scu_rect_area(open->tiles);
        going = scu_progress_report(progress, share, error);
    }
    g_array_unref(flood.wave);
    return going ? g_steal_pointer(&flooded) : NULL;
}

ScuRect scu_bitmap_flooded_tiles(const ScuBitmap *flooded)
{
    return flooded->flooded;
}

ScuRect scu_bitmap_tiles(const ScuBitmap *bitmap)
{
    return bitmap->tiles;
}
