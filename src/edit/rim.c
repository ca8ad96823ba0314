/* The inside and the other open spaces grow at one pace through the ink, and so meet in the middle
 * of each line. They keep to ink that is see-through, or next to such ink, and stay out of washes,
 * which are even where a line is not. A speck of open space does not grow: it is a pinhole, and
 * goes to whoever reaches it. */
#include "edit/rim.h"

#include "edit/bitmap-kernels.h"

/* A speck is within all of these, in pixels. */
enum { SPECK_AREA = 64, SPECK_LENGTH = 15, SPECK_WIDTH = 3 };

enum { REACH = SCU_HALO - 1 };

typedef struct {
    ScuRimSources sources;
    ScuBitmap *soft;      /* see-through ink */
    ScuBitmap *wash_core; /* where that is even all round */
    ScuBitmap *rivals;    /* the other open spaces, less the specks */
    ScuBitmap *free;      /* where either side may grow */
} Rim;

static void rim_free(void *data)
{
    Rim *rim = data;
    scu_bitmap_free(rim->soft);
    scu_bitmap_free(rim->wash_core);
    scu_bitmap_free(rim->rivals);
    scu_bitmap_free(rim->free);
    g_free(rim);
}

static void make_soft(void *context, ScuTilePos pos, ScuBits *made)
{
    const Rim *rim = context;
    *made = *scu_bitmap_get(rim->sources.see_through, pos);
    scu_bits_remove(made, scu_bitmap_get(rim->sources.like, pos));
}

static void keep_surrounded(ScuBitmap *by, ScuTilePos pos, ScuBits *bits)
{
    if (scu_bits_equal(bits, &scu_no_bits))
        return;
    ScuHaloed haloed;
    scu_bitmap_read_haloed(by, pos, 1, &haloed);
    SCU_KERNELS(scu_bitmap_kernels)->erode(bits, &haloed, 1.5);
}

static void make_wash_core(void *context, ScuTilePos pos, ScuBits *made)
{
    const Rim *rim = context;
    *made = *scu_bitmap_get(rim->soft, pos);
    keep_surrounded(rim->soft, pos, made);
    keep_surrounded(rim->sources.even, pos, made);
}

/* Keeps the pixels that are further than `radius` from any of a bitmap's. */
static void keep_away(ScuBitmap *from, ScuTilePos pos, double radius, ScuBits *bits)
{
    if (scu_bits_equal(bits, &scu_no_bits) || scu_bitmap_is_flat(from, pos, &scu_no_bits))
        return;
    const ScuBitmapKernels *kernels = SCU_KERNELS(scu_bitmap_kernels);
    ScuHaloed near, away;
    scu_bitmap_read_haloed(from, pos, (int)radius, &near);
    memset(&away, UINT8_MAX, sizeof away);
    kernels->remove(&away, &near);
    kernels->erode(bits, &away, radius);
}

/* Specks */

typedef struct {
    int x, y; /* in a haloed tile */
} Pixel;

static bool has(const ScuHaloed *haloed, Pixel at)
{
    return haloed->half[at.x / SCU_TILE_SIDE][at.y] >> at.x % SCU_TILE_SIDE & 1;
}

static void flip(ScuHaloed *haloed, Pixel at)
{
    haloed->half[at.x / SCU_TILE_SIDE][at.y] ^= (uint64_t)1 << at.x % SCU_TILE_SIDE;
}

/* Some of the pixels that are plainly in no speck: those that begin a long run or a wide square. */
static void find_large(ScuBits *large, const ScuBits *open)
{
    G_STATIC_ASSERT(SPECK_LENGTH == 15 && SPECK_WIDTH == 3);
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        uint64_t run = open->row[y];
        uint64_t square = y + SPECK_WIDTH < SCU_TILE_SIDE
                              ? run & open->row[y + 1] & open->row[y + 2] & open->row[y + 3]
                              : 0;
        for (int step = 1; step <= SPECK_LENGTH; step *= 2)
            run &= run >> step;
        square &= square >> 1;
        large->row[y] = run | (square & square >> 2);
    }
}

static bool begins_wide_square(const ScuHaloed *open, Pixel corner)
{
    enum { SIDE = SPECK_WIDTH + 1 };
    int i = 0;
    while (i < SIDE * SIDE && has(open, (Pixel){corner.x + i % SIDE, corner.y + i / SIDE}))
        i++;
    return i == SIDE * SIDE;
}

/* Lists a pixel's open space, and gives its size, or 0 if it is no speck. */
static int trace_speck(ScuHaloed *open, Pixel first, Pixel pixels[SPECK_AREA + 4])
{
    Pixel low = first, high = first;
    bool is_small = true;
    int count = 1;
    flip(open, pixels[0] = first);
    for (int i = 0; i < count && is_small; i++) {
        for (int side = 0; side < 4; side++) {
            Pixel next = {pixels[i].x + (side == 0) - (side == 1),
                          pixels[i].y + (side == 2) - (side == 3)};
            if (!has(open, next))
                continue;
            flip(open, pixels[count++] = next);
            low = (Pixel){MIN(low.x, next.x), MIN(low.y, next.y)};
            high = (Pixel){MAX(high.x, next.x), MAX(high.y, next.y)};
        }
        is_small = count <= SPECK_AREA && MAX(high.x - low.x, high.y - low.y) < SPECK_LENGTH;
    }
    for (int i = 0; i < count; i++)
        flip(open, pixels[i]);
    for (int i = 0; i < count && is_small; i++)
        is_small = !begins_wide_square(open, pixels[i]);
    return is_small ? count : 0;
}

static void make_rivals(void *context, ScuTilePos pos, ScuBits *made)
{
    const Rim *rim = context;
    const ScuBitmapKernels *kernels = SCU_KERNELS(scu_bitmap_kernels);
    *made = *scu_bitmap_get(rim->sources.like, pos);
    scu_bits_remove(made, scu_bitmap_get(rim->sources.inside, pos));
    ScuBits large, doubtful = *made, cleared = {0};
    find_large(&large, made);
    kernels->flood(&cleared, made, &large);
    scu_bits_remove(&doubtful, &cleared);
    if (scu_bits_equal(&doubtful, &scu_no_bits))
        return;

    ScuHaloed open;
    scu_bitmap_read_haloed(rim->sources.like, pos, SPECK_LENGTH + SPECK_WIDTH + 1, &open);
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        for (; doubtful.row[y]; doubtful.row[y] &= (doubtful.row[y] - 1) & made->row[y]) {
            Pixel pixels[SPECK_AREA + 4];
            Pixel first = {SCU_HALO + __builtin_ctzll(doubtful.row[y]), SCU_HALOED_FIRST + y};
            for (int i = trace_speck(&open, first, pixels); i-- > 0;) {
                int column = pixels[i].x - SCU_HALO, row = pixels[i].y - SCU_HALOED_FIRST;
                if (scu_rect_contains(scu_tile_rect((ScuTilePos){0}), column, row))
                    made->row[row] &= ~((uint64_t)1 << column);
            }
        }
        if (y + 1 < SCU_TILE_SIDE)
            doubtful.row[y + 1] &= made->row[y + 1];
    }
}

/* Solid ink beside soft ink may be crossed, for the stairs of a narrow corner leave its last pixels
 * apart. The edge of a rival's line may not, or that would be the shorter way in. */
static void remove_bridges(const Rim *rim, ScuTilePos pos, ScuBits *solid)
{
    const double beside = 1.5, edge_of_line = 2.9;
    ScuBits bridges = *solid;
    ScuBits far_from_soft = *solid;
    keep_away(rim->soft, pos, beside, &far_from_soft);
    scu_bits_remove(&bridges, &far_from_soft);
    keep_away(rim->rivals, pos, edge_of_line, &bridges);
    scu_bits_remove(solid, &bridges);
}

static void make_free(void *context, ScuTilePos pos, ScuBits *made)
{
    const Rim *rim = context;
    *made = scu_all_bits;
    if (rim->sources.centers) {
        scu_bits_remove(made, scu_bitmap_get(rim->sources.centers, pos));
    } else {
        const double to_edge_of_wash = 3;
        ScuBits solid = scu_all_bits;
        scu_bits_remove(&solid, scu_bitmap_get(rim->sources.see_through, pos));
        remove_bridges(rim, pos, &solid);
        scu_bits_remove(made, &solid);
        keep_away(rim->wash_core, pos, to_edge_of_wash, made);
    }
    scu_bits_remove(made, scu_bitmap_get(rim->sources.inside, pos));
    scu_bits_remove(made, scu_bitmap_get(rim->rivals, pos));
}

/* Both sides of a line take its very middle, so that it is never left out. */
static void add_centers(const Rim *rim, ScuTilePos pos, ScuHaloed *ours, const ScuHaloed *rivals)
{
    const ScuBitmapKernels *kernels = SCU_KERNELS(scu_bitmap_kernels);
    ScuHaloed centers;
    scu_bitmap_read_haloed(rim->sources.centers, pos, 1, &centers);
    kernels->remove(&centers, rivals);
    kernels->advance(ours, &centers, 0, true);
}

static void make_rim(void *context, ScuTilePos pos, ScuBits *made)
{
    const Rim *rim = context;
    ScuBitmap *inside = rim->sources.inside;
    *made = scu_no_bits;
    if (scu_bitmap_get(inside, pos) == &scu_all_bits ||
        scu_bitmap_is_flat(inside, pos, &scu_no_bits) ||
        (!rim->sources.centers && scu_bitmap_get(rim->free, pos) == &scu_no_bits))
        return;

    const ScuBitmapKernels *kernels = SCU_KERNELS(scu_bitmap_kernels);
    ScuHaloed ours, rivals, free;
    scu_bitmap_read_haloed(inside, pos, SCU_HALO, &ours);
    scu_bitmap_read_haloed(rim->rivals, pos, SCU_HALO, &rivals);
    scu_bitmap_read_haloed(rim->free, pos, SCU_HALO, &free);
    for (int step = 1; step <= REACH; step++) {
        if (!kernels->advance(&ours, &free, SCU_HALO - step, step % 2 == 0))
            break;
        kernels->advance(&rivals, &free, SCU_HALO - step, step % 2 == 0);
    }
    if (rim->sources.centers)
        add_centers(rim, pos, &ours, &rivals);
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        made->row[y] = scu_haloed_row(&ours, y);
    scu_bits_remove(made, scu_bitmap_get(inside, pos));
}

ScuBitmap *scu_rim_new(ScuRimSources sources)
{
    ScuRect tiles = scu_bitmap_tiles(sources.like);
    Rim *rim = g_new(Rim, 1);
    *rim = (Rim){sources, scu_bitmap_new(tiles, make_soft, rim),
                 scu_bitmap_new(tiles, make_wash_core, rim),
                 scu_bitmap_new(tiles, make_rivals, rim), scu_bitmap_new(tiles, make_free, rim)};
    return scu_bitmap_new_full(tiles, make_rim, rim, rim_free);
}
