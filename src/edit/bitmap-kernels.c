#include "edit/bitmap-kernels.h"

#include "base/simd.h"

enum { ROWS = SCU_LANES / 2, LAST = SCU_TILE_SIDE - 1 };

/* A word from each of several rows. */
typedef uint64_t Words __attribute__((vector_size(8 * ROWS)));

/* Several rows of a haloed tile. */
typedef struct {
    Words left, right;
} Rows;

SCU_INLINE bool any_of(Words words)
{
    return v_any((vint)words != 0);
}

SCU_INLINE Words row_numbers(int first)
{
    static const uint64_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return V_LOAD(Words, numbers) + (uint64_t)first;
}

SCU_INLINE Rows load(const ScuHaloed *haloed, int row)
{
    return (Rows){V_LOAD(Words, &haloed->half[0][row]), V_LOAD(Words, &haloed->half[1][row])};
}

SCU_INLINE void store(ScuHaloed *haloed, int row, Rows rows)
{
    V_STORE(&haloed->half[0][row], rows.left);
    V_STORE(&haloed->half[1][row], rows.right);
}

SCU_INLINE Rows both(Rows a, Rows b)
{
    return (Rows){a.left & b.left, a.right & b.right};
}

SCU_INLINE Rows either(Rows a, Rows b)
{
    return (Rows){a.left | b.left, a.right | b.right};
}

SCU_INLINE Rows without(Rows a, Rows b)
{
    return (Rows){a.left & ~b.left, a.right & ~b.right};
}

SCU_INLINE Rows moved_right(Rows a)
{
    return (Rows){a.left << 1, a.right << 1 | a.left >> LAST};
}

SCU_INLINE Rows moved_left(Rows a)
{
    return (Rows){a.left >> 1 | a.right << LAST, a.right >> 1};
}

static void gather(ScuHaloed *to, const ScuBits *const around[9], int reach)
{
    int first = -((reach + SCU_HALO_PADDING - 1) & -SCU_HALO_PADDING);
    for (int y = -SCU_HALOED_FIRST; y < SCU_TILE_SIDE + SCU_HALOED_FIRST; y += ROWS) {
        Rows rows = {0};
        if (y >= first && y < SCU_TILE_SIDE - first) {
            const ScuBits *const *tiles = around + 3 * ((y + SCU_TILE_SIDE) >> SCU_TILE_SHIFT);
            Words middle = V_LOAD(Words, &tiles[1]->row[y & LAST]);
            rows.left = V_LOAD(Words, &tiles[0]->row[y & LAST]) >> SCU_HALO | middle << SCU_HALO;
            rows.right = middle >> SCU_HALO | V_LOAD(Words, &tiles[2]->row[y & LAST]) << SCU_HALO;
        }
        store(to, SCU_HALOED_FIRST + y, rows);
    }
}

static void add(ScuHaloed *to, const ScuHaloed *other)
{
    for (int row = SCU_HALO_PADDING; row < SCU_HALO_PADDING + SCU_HALOED_SIDE; row += ROWS)
        store(to, row, either(load(to, row), load(other, row)));
}

static void take_away(ScuHaloed *from, const ScuHaloed *other)
{
    for (int row = SCU_HALO_PADDING; row < SCU_HALO_PADDING + SCU_HALOED_SIDE; row += ROWS)
        store(from, row, without(load(from, row), load(other, row)));
}

/* Rows are taken from the disc's middle outwards, and what has been gathered is narrowed as the
 * disc narrows, so that each row counts with its own width. */
static void erode(ScuBits *bits, const ScuHaloed *open, double radius)
{
    int reach = (int)radius;
    int half_widths[SCU_HALO + 2] = {0};
    for (int dy = 0; dy <= reach; dy++)
        half_widths[dy] = (int)sqrt(radius * radius - dy * dy);

    for (int y = 0; y < SCU_TILE_SIDE; y += ROWS) {
        Words kept = V_LOAD(Words, &bits->row[y]);
        if (!any_of(kept))
            continue;
        int row = SCU_HALOED_FIRST + y;
        Rows fits = load(open, row);
        for (int dy = 0; dy <= reach; dy++) {
            fits = both(fits, both(load(open, row - dy), load(open, row + dy)));
            for (int width = half_widths[dy + 1]; width < half_widths[dy]; width++)
                fits = both(fits, both(moved_left(fits), moved_right(fits)));
        }
        V_STORE(&bits->row[y], kept & (fits.left >> SCU_HALO | fits.right << SCU_HALO));
    }
}

static bool advance(ScuHaloed *front, ScuHaloed *free, int reach, bool diagonal)
{
    int margin = (reach + SCU_HALO_PADDING - 1) & -SCU_HALO_PADDING;
    int row = SCU_HALOED_FIRST - margin;
    Words progress = {0};
    Rows above = load(front, row - 1);
    for (; row < SCU_HALOED_FIRST + SCU_TILE_SIDE + margin; row += ROWS) {
        Rows was = load(front, row);
        Rows room = load(free, row);
        Rows taken = both(either(above, load(front, row + 1)), room);
        Rows from = diagonal ? either(was, taken) : was;
        taken = either(taken, both(either(moved_left(from), moved_right(from)), room));
        above = load(front, row + ROWS - 1);
        store(front, row, either(was, taken));
        store(free, row, without(room, taken));
        progress |= taken.left | taken.right;
    }
    return any_of(progress);
}

/* Seeds spread to the ends of their runs: upwards by a carry, and downwards by doubling. */
SCU_INLINE Words fill_runs(Words open, Words seeds)
{
    Words filled = seeds | (((open + seeds) ^ open) & open);
    for (int step = 1; step < SCU_TILE_SIDE; step *= 2) {
        filled |= filled >> step & open;
        open &= open >> step;
    }
    return filled;
}

/* Adds the runs that hold an open seed. False if it had them all. */
static bool spread_across(ScuBits *filled, const ScuBits *open, const ScuBits *seeds)
{
    bool grew = false;
    for (int y = 0; y < SCU_TILE_SIDE; y += ROWS) {
        Words was = V_LOAD(Words, &filled->row[y]);
        Words room = V_LOAD(Words, &open->row[y]);
        Words fresh = V_LOAD(Words, &seeds->row[y]) & room & ~was;
        if (!any_of(fresh))
            continue;
        V_STORE(&filled->row[y], was | fill_runs(room, fresh));
        grew = true;
    }
    return grew;
}

/* All that lies straight below or above what is filled. */
static void spread_down_and_up(ScuBits *reached, const ScuBits *filled, const ScuBits *open)
{
    uint64_t falling = 0;
    uint64_t rising = 0;
    for (int y = 0; y <= LAST; y++)
        reached->row[y] = falling = filled->row[y] | (falling & open->row[y]);
    for (int y = LAST; y >= 0; y--)
        reached->row[y] = rising = reached->row[y] | (rising & open->row[y]);
}

static bool flood(ScuBits *filled, const ScuBits *open, const ScuBits *seeds)
{
    if (!spread_across(filled, open, seeds))
        return false;
    ScuBits reached;
    do
        spread_down_and_up(&reached, filled, open);
    while (spread_across(filled, open, &reached));
    return true;
}

static uint64_t column(const ScuBits *bits, const ScuBits *other, int x)
{
    Words found = {0};
    for (int y = 0; y < SCU_TILE_SIDE; y += ROWS) {
        Words rows = V_LOAD(Words, &bits->row[y]) & ~V_LOAD(Words, &other->row[y]);
        found |= (rows >> x & 1) << y;
    }
    uint64_t all = 0;
    for (int lane = 0; lane < ROWS; lane++)
        all |= found[lane] << lane;
    return all;
}

static void add_sides(ScuBits *bits, uint64_t left, uint64_t right)
{
    Words lefts = left >> row_numbers(0);
    Words rights = right >> row_numbers(0);
    for (int y = 0; y < SCU_TILE_SIDE; y += ROWS)
        V_STORE(&bits->row[y],
                V_LOAD(Words, &bits->row[y]) | (lefts >> y & 1) | rights >> y << LAST);
}

const ScuBitmapKernels SCU_FOR_TIER(scu_bitmap_kernels) = {
    .gather = gather,
    .add = add,
    .remove = take_away,
    .erode = erode,
    .advance = advance,
    .flood = flood,
    .column = column,
    .add_sides = add_sides,
};
