#include "edit/bitmap.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "compose/blocks.h"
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
    return scu_index_in_rect(bitmap->tiles, pos);
}

/* A locked instruction here would wait for the whole tile to reach the cache. */
static const ScuBits *publish(ScuBitmap *bitmap, ScuTilePos pos, const ScuBits *bits)
{
    atomic_store_explicit(&bitmap->cells[cell_at(bitmap, pos)], bits, memory_order_release);
    return bits;
}

/* Two threads may both make a tile. Their copies are equal, and both last as long as the bitmap. */
__attribute__((noinline)) static const ScuBits *make_bits(ScuBitmap *bitmap, ScuTilePos pos)
{
    ScuBits made;
    bitmap->maker(bitmap->context, pos, &made);
    return publish(bitmap, pos, keep_bits(bitmap, &made, NULL));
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

/* Flooding goes in waves. The squares of tiles in a wave are flooded on all cores, each by itself,
 * and then hand the pixels that they reached along their sides to their neighbours, which are the
 * next. A core keeps a square's tiles in its cache, where the makers read them again as halos. */

enum { TOP, LEFT, RIGHT, BOTTOM, SIDES };
static const ScuTilePos beyond[SIDES] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};

enum {
    SQUARE_SHIFT = 2,
    SQUARE_SIDE = 1 << SQUARE_SHIFT,
    SQUARE_TILES = SQUARE_SIDE * SQUARE_SIDE
};

typedef struct {
    ScuRect tiles;
    unsigned pending; /* a bit for each tile that has something to take in */
    /* For each tile, the pixels that flow in along each side, and out of the square. */
    uint64_t inflow[SQUARE_TILES][SIDES], outflow[SQUARE_TILES][SIDES];
    ScuRect reached;
} Square;

typedef struct {
    ScuBitmap *open, *seeds, *flooded;
    GArray *wave;
    ScuRect squares;
    guint *places; /* for each of those, its place in the wave that is being listed, from 1 */
} Flood;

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

static bool has_room_for(const Flood *flood, ScuTilePos pos, int side, uint64_t pixels)
{
    return pixels && scu_rect_contains(flood->flooded->tiles, pos.x, pos.y) &&
           !has_side(scu_bitmap_get(flood->flooded, pos), side, pixels);
}

static ScuTilePos tile_of(const Square *square, unsigned index)
{
    return scu_nth_tile((ScuRect){square->tiles.x, square->tiles.y, SQUARE_SIDE, SQUARE_SIDE},
                        index);
}

static void flow_into(Square *square, ScuTilePos pos, int side, uint64_t pixels)
{
    size_t index = scu_index_in_rect(square->tiles, pos);
    square->inflow[index][side] |= pixels;
    square->pending |= 1U << index;
}

/* Floods a tile from its sides, which it replaces with what is new along them. False if nothing
 * at all is. */
static bool flood_tile(const Flood *flood, ScuTilePos pos, uint64_t sides[SIDES])
{
    const ScuBitmapKernels *kernels = SCU_KERNELS(scu_bitmap_kernels);
    const ScuBits *open = scu_bitmap_get(flood->open, pos);
    const ScuBits *before = scu_bitmap_get(flood->flooded, pos);
    ScuBits filled = open == &scu_all_bits ? *open : *before;
    if (open != &scu_all_bits) {
        ScuBits seeds = flood->seeds ? *scu_bitmap_get(flood->seeds, pos) : scu_no_bits;
        seeds.row[0] |= sides[TOP];
        seeds.row[LAST] |= sides[BOTTOM];
        kernels->add_sides(&seeds, sides[LEFT], sides[RIGHT]);
        if (!kernels->flood(&filled, open, &seeds))
            return false;
    }
    sides[LEFT] = kernels->column(&filled, before, 0);
    sides[RIGHT] = kernels->column(&filled, before, LAST);
    sides[TOP] = filled.row[0] & ~before->row[0];
    sides[BOTTOM] = filled.row[LAST] & ~before->row[LAST];
    bool is_own = before != &scu_no_bits && before != &scu_all_bits;
    publish(flood->flooded, pos, keep_bits(flood->flooded, &filled, is_own ? before : NULL));
    return true;
}

static void flood_square(void *context, size_t place)
{
    const Flood *flood = context;
    Square *square = &g_array_index(flood->wave, Square, place);
    while (square->pending) {
        int index = __builtin_ctz(square->pending);
        square->pending &= square->pending - 1;
        ScuTilePos pos = tile_of(square, index);
        uint64_t *sides = square->inflow[index];
        bool grew = flood_tile(flood, pos, sides);
        for (int side = 0; grew && side < SIDES; side++) {
            ScuTilePos next = {pos.x + beyond[side].x, pos.y + beyond[side].y};
            if (!scu_rect_contains(square->tiles, next.x, next.y))
                square->outflow[index][side] |= sides[side];
            else if (has_room_for(flood, next, BOTTOM - side, sides[side]))
                flow_into(square, next, BOTTOM - side, sides[side]);
        }
        memset(sides, 0, sizeof square->inflow[index]);
        if (grew)
            square->reached = scu_rect_union(square->reached, (ScuRect){pos.x, pos.y, 1, 1});
    }
}

static guint *place_of(const Flood *flood, ScuTilePos pos)
{
    return &flood->places[scu_index_in_rect(flood->squares, scu_pos_shrink(pos, SQUARE_SHIFT))];
}

/* The square in the wave that holds a tile. It is added if need be. */
static Square *square_at(const Flood *flood, ScuTilePos pos)
{
    guint *place = place_of(flood, pos);
    if (!*place) {
        Square square = {{pos.x & -SQUARE_SIDE, pos.y & -SQUARE_SIDE, SQUARE_SIDE, SQUARE_SIDE}};
        *place = g_array_append_val(flood->wave, square)->len;
    }
    return &g_array_index(flood->wave, Square, *place - 1);
}

static void next_wave(Flood *flood)
{
    g_autoptr(GArray) last = flood->wave;
    const Square *squares = (Square *)last->data;
    flood->wave = g_array_new(false, false, sizeof(Square));
    for (guint i = 0; i < last->len; i++)
        *place_of(flood, tile_of(&squares[i], 0)) = 0;
    for (const Square *from = squares; from < squares + last->len; from++) {
        flood->flooded->bounds = scu_rect_union(flood->flooded->bounds, from->reached);
        for (int index = 0; index < SQUARE_TILES; index++) {
            ScuTilePos pos = tile_of(from, index);
            for (int side = 0; side < SIDES; side++) {
                ScuTilePos next = {pos.x + beyond[side].x, pos.y + beyond[side].y};
                uint64_t pixels = from->outflow[index][side];
                if (has_room_for(flood, next, BOTTOM - side, pixels))
                    flow_into(square_at(flood, next), next, BOTTOM - side, pixels);
            }
        }
    }
}

ScuBitmap *scu_bitmap_flood(ScuBitmap *open, ScuBitmap *seeds, ScuProgress *progress,
                            GError **error)
{
    g_autoptr(ScuBitmap) flooded = scu_bitmap_new(open->tiles, NULL, NULL);
    ScuRect squares = scu_rect_shrink(open->tiles, SQUARE_SHIFT);
    g_autofree guint *places = g_new0(guint, scu_rect_area(squares));
    Flood flood = {open,    seeds, flooded, g_array_new(false, false, sizeof(Square)),
                   squares, places};
    ScuRect seeded = scu_rect_intersect(seeds->maker ? seeds->tiles : seeds->bounds, open->tiles);
    for (size_t i = 0; i < scu_rect_area(seeded); i++) {
        ScuTilePos pos = scu_nth_tile(seeded, i);
        if (scu_bitmap_get(seeds, pos) != &scu_no_bits)
            flow_into(square_at(&flood, pos), pos, TOP, 0);
    }

    bool going = true;
    while (going && flood.wave->len > 0) {
        scu_parallel_for(flood.wave->len, flood_square, &flood);
        flood.seeds = NULL;
        next_wave(&flood);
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
