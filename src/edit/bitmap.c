#include "edit/bitmap.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "edit/arena.h"
#include "edit/bitmap-kernels.h"
#include "edit/pixel-walk.h"

#include <stdatomic.h>

enum { LAST = SCU_TILE_SIDE - 1 };

const ScuBits scu_no_bits = {0};
const ScuBits scu_all_bits = {{[0 ... LAST] = UINT64_MAX}};

struct ScuBitmap {
    ScuRect tiles;
    ScuRect bounds;
    ScuBitsMaker maker;
    void *context;
    GDestroyNotify free_context;
    _Atomic(const ScuBits *) *cells;
    ScuArena arena;
};

/* `room` is a tile of its own that may be written over, or NULL. */
static const ScuBits *keep_bits(ScuBitmap *bitmap, const ScuBits *bits, const ScuBits *room)
{
    if (scu_bits_equal(bits, &scu_no_bits))
        return &scu_no_bits;
    if (scu_bits_equal(bits, &scu_all_bits))
        return &scu_all_bits;
    return room ? memcpy((ScuBits *)room, bits, sizeof *bits)
                : scu_arena_copy(&bitmap->arena, bits, sizeof *bits);
}

ScuBitmap *scu_bitmap_new_full(ScuRect tiles, ScuBitsMaker maker, void *taken, GDestroyNotify free)
{
    ScuBitmap *bitmap = g_new(ScuBitmap, 1);
    *bitmap = (ScuBitmap){tiles, .maker = maker, .context = taken, .free_context = free,
                          .cells = g_malloc0_n(scu_rect_area(tiles), sizeof *bitmap->cells)};
    return bitmap;
}

ScuBitmap *scu_bitmap_new(ScuRect tiles, ScuBitsMaker maker, void *context)
{
    return scu_bitmap_new_full(tiles, maker, context, NULL);
}

void scu_bitmap_free(ScuBitmap *bitmap)
{
    if (!bitmap)
        return;
    scu_arena_clear(&bitmap->arena);
    if (bitmap->free_context)
        bitmap->free_context(bitmap->context);
    g_free(bitmap->cells);
    g_free(bitmap);
}

static size_t cell_at(const ScuBitmap *bitmap, ScuTilePos pos)
{
    return (size_t)(pos.y - bitmap->tiles.y) * bitmap->tiles.width + (pos.x - bitmap->tiles.x);
}

__attribute__((noinline)) static const ScuBits *make_bits(ScuBitmap *bitmap, ScuTilePos pos)
{
    ScuBits made;
    bitmap->maker(bitmap->context, pos, &made);
    const ScuBits *kept = keep_bits(bitmap, &made, NULL), *known = NULL;
    return atomic_compare_exchange_strong(&bitmap->cells[cell_at(bitmap, pos)], &known, kept)
               ? kept
               : known;
}

const ScuBits *scu_bitmap_get(ScuBitmap *bitmap, ScuTilePos pos)
{
    if (!scu_rect_contains(bitmap->tiles, pos.x, pos.y))
        return &scu_no_bits;
    const ScuBits *known = bitmap->cells[cell_at(bitmap, pos)];
    return known ? known : bitmap->maker ? make_bits(bitmap, pos) : &scu_no_bits;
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

void scu_bitmap_add(ScuBitmap *bitmap, int x, int y)
{
    ScuTilePos pos = scu_tile_at(x, y);
    if (!scu_rect_contains(bitmap->tiles, pos.x, pos.y))
        return;
    _Atomic(const ScuBits *) *cell = &bitmap->cells[cell_at(bitmap, pos)];
    if (!*cell) {
        *cell = scu_arena_copy(&bitmap->arena, &scu_no_bits, sizeof scu_no_bits);
        bitmap->bounds = scu_rect_union(bitmap->bounds, (ScuRect){pos.x, pos.y, 1, 1});
    }
    ((ScuBits *)*cell)->row[y & LAST] |= (uint64_t)1 << (x & LAST);
}

void scu_bitmap_add_line(ScuBitmap *bitmap, ScuPoint from, ScuPoint to)
{
    for (ScuPixelWalk walk = scu_pixel_walk(from, to, scu_tiles_rect(bitmap->tiles));
         scu_pixel_walk_next(&walk);)
        scu_bitmap_add(bitmap, walk.x, walk.y);
}

/* A bit for each aligned run of 2^level bits, which is set if they all are. Each round joins pairs,
 * and closes up the gaps that this leaves. */
static uint64_t whole_cells(uint64_t bits, int level)
{
    for (int round = 0; round < level; round++) {
        bits &= bits >> 1 & 0x5555555555555555;
        bits = (bits | bits >> 1) & 0x3333333333333333;
        bits = (bits | bits >> 2) & 0x0f0f0f0f0f0f0f0f;
        bits = (bits | bits >> 4) & 0x00ff00ff00ff00ff;
        bits = (bits | bits >> 8) & 0x0000ffff0000ffff;
        bits = (bits | bits >> 16) & 0x00000000ffffffff;
    }
    return bits;
}

/* Adds one fine tile to a coarse one, at that many of its own sides across and down. */
static void add_shrunk(const ScuBits *fine, int level, ScuTilePos place, ScuBits *all, ScuBits *any)
{
    int cell = 1 << level;
    int side = SCU_TILE_SIDE >> level;
    uint64_t columns = UINT64_MAX >> (SCU_TILE_SIDE - side);
    for (int y = 0; y < side; y++) {
        uint64_t in_all = UINT64_MAX;
        uint64_t in_none = UINT64_MAX;
        for (int row = y * cell; row < (y + 1) * cell; row++) {
            in_all &= fine->row[row];
            in_none &= ~fine->row[row];
        }
        all->row[place.y * side + y] |= whole_cells(in_all, level) << place.x * side;
        any->row[place.y * side + y] |= (whole_cells(in_none, level) ^ columns) << place.x * side;
    }
}

void scu_bitmap_shrink(ScuBitmap *bitmap, int level, ScuTilePos pos, ScuBits *all, ScuBits *any)
{
    int cell = 1 << level;
    ScuRect places = {0, 0, cell, cell};
    *all = *any = scu_no_bits;
    for (size_t i = 0; i < scu_rect_area(places); i++) {
        ScuTilePos place = scu_nth_tile(places, i);
        const ScuBits *fine =
            scu_bitmap_get(bitmap, (ScuTilePos){pos.x * cell + place.x, pos.y * cell + place.y});
        if (fine != &scu_no_bits)
            add_shrunk(fine, level, place, all, any);
    }
}

/* Each of the low 32 bits, twice. */
static uint64_t doubled(uint64_t bits)
{
    bits &= UINT32_MAX;
    bits = (bits | bits << 16) & 0x0000ffff0000ffff;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits << 2) & 0x3333333333333333;
    bits = (bits | bits << 1) & 0x5555555555555555;
    return bits | bits << 1;
}

void scu_bitmap_enlarge(ScuBitmap *coarse, int level, ScuTilePos pos, ScuBits *made)
{
    const ScuBits *bits = scu_bitmap_get(coarse, (ScuTilePos){pos.x >> level, pos.y >> level});
    int cell = 1 << level;
    int side = SCU_TILE_SIDE >> level;
    for (int y = 0; y < side; y++) {
        uint64_t row = bits->row[(pos.y & (cell - 1)) * side + y] >> (pos.x & (cell - 1)) * side;
        for (int round = 0; round < level; round++)
            row = doubled(row);
        for (int copy = 0; copy < cell; copy++)
            made->row[y * cell + copy] = row;
    }
}

void scu_bitmap_read_haloed(ScuBitmap *bitmap, ScuTilePos pos, int reach, ScuHaloed *haloed)
{
    const ScuBits *around[9];
    for (int i = 0; i < 9; i++)
        around[i] = scu_bitmap_get(bitmap, (ScuTilePos){pos.x - 1 + i % 3, pos.y - 1 + i / 3});
    SCU_KERNELS(scu_bitmap_kernels)->gather(haloed, around, reach);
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
    ScuBitmap *open, *seeds, *flooded;
    GArray *wave;
} Flood;

/* Keeps a tile, and notes what is new along its sides. */
static void settle(Flood *flood, Visit *visit, const ScuBits *filled)
{
    const ScuBits *before = scu_bitmap_get(flood->flooded, visit->pos);
    const ScuBitmapKernels *kernels = SCU_KERNELS(scu_bitmap_kernels);
    visit->sides[LEFT] = kernels->column(filled, before, 0);
    visit->sides[RIGHT] = kernels->column(filled, before, LAST);
    visit->sides[TOP] = filled->row[0] & ~before->row[0];
    visit->sides[BOTTOM] = filled->row[LAST] & ~before->row[LAST];
    flood->flooded->cells[cell_at(flood->flooded, visit->pos)] =
        keep_bits(flood->flooded, filled, before == &scu_no_bits ? NULL : before);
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
    ScuBits seeds = flood->seeds ? *scu_bitmap_get(flood->seeds, visit->pos) : scu_no_bits;
    seeds.row[0] |= visit->sides[TOP];
    seeds.row[LAST] |= visit->sides[BOTTOM];
    const ScuBitmapKernels *kernels = SCU_KERNELS(scu_bitmap_kernels);
    kernels->add_sides(&seeds, visit->sides[LEFT], visit->sides[RIGHT]);
    memset(visit->sides, 0, sizeof visit->sides);
    if (kernels->flood(&filled, open, &seeds))
        settle(flood, visit, &filled);
}

/* Whether a tile has all of those pixels along one of its sides. */
static bool has_side(const ScuBits *bits, int side, uint64_t pixels)
{
    if (bits == &scu_no_bits || bits == &scu_all_bits)
        return bits == &scu_all_bits;
    uint64_t own =
        side == TOP ? bits->row[0]
        : side == BOTTOM
            ? bits->row[LAST]
            : SCU_KERNELS(scu_bitmap_kernels)->column(bits, &scu_no_bits, side == LEFT ? 0 : LAST);
    return (pixels & ~own) == 0;
}

static void next_wave(Flood *flood, guint *places)
{
    g_autoptr(GArray) last = flood->wave;
    flood->wave = g_array_new(false, false, sizeof(Visit));
    ScuBitmap *flooded = flood->flooded;
    for (guint i = 0; i < last->len; i++) {
        const Visit *from = &g_array_index(last, Visit, i);
        if (scu_bitmap_get(flooded, from->pos) != &scu_no_bits)
            flooded->bounds =
                scu_rect_union(flooded->bounds, (ScuRect){from->pos.x, from->pos.y, 1, 1});
        for (int side = 0; side < SIDES; side++) {
            ScuTilePos pos = {from->pos.x + beyond[side].x, from->pos.y + beyond[side].y};
            if (!from->sides[side] || !scu_rect_contains(flooded->tiles, pos.x, pos.y) ||
                has_side(scu_bitmap_get(flooded, pos), BOTTOM - side, from->sides[side]))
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

ScuBitmap *scu_bitmap_flood(ScuBitmap *open, ScuBitmap *seeds, ScuProgress *progress,
                            GError **error)
{
    g_autoptr(ScuBitmap) flooded = scu_bitmap_new(open->tiles, NULL, NULL);
    Flood flood = {open, seeds, flooded, g_array_new(false, false, sizeof(Visit))};
    ScuRect seeded = scu_rect_intersect(seeds->maker ? seeds->tiles : seeds->bounds, open->tiles);
    for (size_t i = 0; i < scu_rect_area(seeded); i++) {
        Visit visit = {scu_nth_tile(seeded, i)};
        if (scu_bitmap_get(seeds, visit.pos) != &scu_no_bits)
            g_array_append_val(flood.wave, visit);
    }

    /* For each tile, its place in the next wave, from 1. */
    g_autofree guint *places = g_new0(guint, scu_rect_area(open->tiles));
    bool going = true;
    while (going && flood.wave->len > 0) {
        scu_parallel_for(flood.wave->len, visit_tile, &flood);
        flood.seeds = NULL;
        next_wave(&flood, places);
        double share = (double)scu_rect_area(flooded->bounds) / (double)scu_rect_area(open->tiles);
        going = scu_progress_report(progress, share, error);
    }
    g_array_unref(flood.wave);
    return going ? g_steal_pointer(&flooded) : NULL;
}

ScuRect scu_bitmap_bounds(const ScuBitmap *bitmap)
{
    return bitmap->bounds;
}

ScuRect scu_bitmap_tiles(const ScuBitmap *bitmap)
{
    return bitmap->tiles;
}
