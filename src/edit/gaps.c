/* Roll a ball that is too big for the gaps. Where its center can go from the start is our room, and
 * any other place with space to spare for it is a rival room. Ours and the rivals then grow at one
 * pace until they meet, in the middle of each gap. The flood takes all that the rivals did not, and
 * so also the corners that the ball could not enter.
 *
 * A space too small for the ball is no rival, however narrow its door. So this is done again with
 * balls of half the size, each time within what is left. */
#include "edit/gaps.h"

#include "base/progress.h"

/* Without this, pixels' stairs would break the far end of a wedge into rival rooms. */
static const double spare = 1.5;

typedef struct {
    ScuBitmap *open;
    ScuBitmap *left; /* by larger balls */
    double radius;
    ScuBitmap *ours, *rivals;
} Round;

static void intersect(ScuBits *bits, const ScuBits *other, uint64_t flip)
{
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        bits->row[y] &= other->row[y] ^ flip;
}

/* Where, of what is left, a ball fits. Rows are taken from the ball's middle outwards, and what has
 * been gathered is narrowed as the ball narrows, so that each row counts with its own width. */
static void find_room(const Round *round, ScuTilePos pos, double radius, ScuBits *room)
{
    const ScuBits *left = scu_bitmap_get(round->left, pos);
    *room = *left;
    if (left == &scu_no_bits || scu_bitmap_is_flat(round->open, pos, &scu_all_bits))
        return;
    int reach = (int)radius;
    ScuHaloedRow open[SCU_HALOED_SIDE];
    scu_bitmap_read_haloed(round->open, pos, reach, open);
    int half_widths[SCU_HALO + 1] = {0};
    for (int dy = 0; dy <= reach; dy++)
        half_widths[dy] = (int)sqrt(radius * radius - dy * dy);

    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        ScuHaloedRow fits = (ScuHaloedRow)-1;
        for (int dy = 0; dy <= reach && fits; dy++) {
            fits &= open[SCU_HALO + y - dy] & open[SCU_HALO + y + dy];
            for (int width = half_widths[dy + 1]; width < half_widths[dy]; width++)
                fits &= fits << 1 & fits >> 1;
        }
        room->row[y] &= (uint64_t)(fits >> SCU_HALO);
    }
}

static void make_passable(void *context, ScuTilePos pos, ScuBits *made)
{
    const Round *round = context;
    find_room(round, pos, round->radius, made);
}

static void make_rivals(void *context, ScuTilePos pos, ScuBits *made)
{
    const Round *round = context;
    const ScuBits *ours = scu_bitmap_get(round->ours, pos);
    *made = scu_no_bits;
    if (ours == &scu_all_bits)
        return;
    find_room(round, pos, round->radius + spare, made);
    intersect(made, ours, UINT64_MAX);
}

/* One step into what is free. Every other step is diagonal too, which makes the front an octagon.
 */
static void advance(ScuHaloedRow *side, ScuHaloedRow *free, int reach, bool diagonal)
{
    int first = SCU_HALO - reach;
    int end = SCU_HALO + SCU_TILE_SIDE + reach;
    ScuHaloedRow above = side[first - 1];
    for (int y = first; y < end; y++) {
        ScuHaloedRow was = side[y];
        ScuHaloedRow taken = (above | side[y + 1]) & free[y];
        ScuHaloedRow from = diagonal ? was | taken : was;
        taken |= (from << 1 | from >> 1) & free[y];
        side[y] |= taken;
        free[y] &= ~taken;
        above = was;
    }
}

static void make_unclaimed(void *context, ScuTilePos pos, ScuBits *made)
{
    const Round *round = context;
    const ScuBits *left = scu_bitmap_get(round->left, pos);
    *made = *left;
    if (left == &scu_no_bits || scu_bitmap_get(round->ours, pos) == &scu_all_bits ||
        scu_bitmap_is_flat(round->rivals, pos, &scu_no_bits))
        return;

    int steps = (int)ceil(round->radius + spare) + 1;
    ScuHaloedRow ours[SCU_HALOED_SIDE];
    ScuHaloedRow rivals[SCU_HALOED_SIDE];
    ScuHaloedRow free[SCU_HALOED_SIDE];
    scu_bitmap_read_haloed(round->ours, pos, steps, ours);
    scu_bitmap_read_haloed(round->rivals, pos, steps, rivals);
    scu_bitmap_read_haloed(round->left, pos, steps, free);
    for (int y = SCU_HALO - steps; y < SCU_HALO + SCU_TILE_SIDE + steps; y++)
        free[y] &= ~(ours[y] | rivals[y]);

    /* The rivals go first, as they start further from the walls. */
    for (int step = 1; step <= steps; step++) {
        advance(rivals, free, steps - step, step % 2 == 0);
        advance(ours, free, steps - step, step % 2 == 0);
    }
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        made->row[y] &= ~(uint64_t)(rivals[SCU_HALO + y] >> SCU_HALO);
}

typedef struct {
    int x, y;
    double clearance; /* the distance to the nearest wall, up to a limit */
} Spot;

static Spot spot_at(ScuBitmap *open, int x, int y, int limit)
{
    int nearest = limit * limit;
    for (int ring = 0; ring * ring < nearest; ring++) {
        for (int along = -ring; along <= ring; along++) {
            if (!scu_bitmap_has(open, x + along, y - ring) ||
                !scu_bitmap_has(open, x + along, y + ring) ||
                !scu_bitmap_has(open, x - ring, y + along) ||
                !scu_bitmap_has(open, x + ring, y + along))
                nearest = MIN(nearest, ring * ring + along * along);
        }
    }
    return (Spot){x, y, sqrt(nearest)};
}

static bool is_among(const Spot *spots, int count, int x, int y)
{
    while (count > 0 && (spots[count - 1].x != x || spots[count - 1].y != y))
        count--;
    return count > 0;
}

/* Paint may be dropped near a wall, where the ball does not fit. This looks for more space, always
 * from the clearest spot not yet tried, but never through one that is much tighter than the best.
 */
static Spot find_start(ScuBitmap *open, int x, int y, int limit)
{
    enum { MAX_SPOTS = 600 };
    Spot spots[MAX_SPOTS] = {spot_at(open, x, y, limit)};
    Spot best = spots[0];
    for (int tried = 0, count = 1; tried < count && count + 4 <= MAX_SPOTS; tried++) {
        int clearest = tried;
        for (int i = tried; i < count; i++)
            clearest = spots[i].clearance > spots[clearest].clearance ? i : clearest;
        Spot from = spots[clearest];
        spots[clearest] = spots[tried];
        spots[tried] = from;
        best = from.clearance > best.clearance ? from : best;
        if (best.clearance == limit || from.clearance <= best.clearance - 1)
            break;
        for (int side = 0; side < 4; side++) {
            x = from.x + (side == 0) - (side == 1);
            y = from.y + (side == 2) - (side == 3);
            if (!is_among(spots, count, x, y))
                spots[count++] = spot_at(open, x, y, limit);
        }
    }
    return best;
}

/* The walls of a gap are gap + 1 apart, center to center, and a way through need not pass between
 * them on a pixel's center. */
static double ball_radius(int gap)
{
    return sqrt((gap + 1) * (gap + 1) / 4.0 + 0.5);
}

static ScuBitmap *run_round(Round round, int x, int y, ScuProgress *progress, GError **error)
{
    ScuRect tiles = scu_bitmap_tiles(round.open);
    g_autoptr(ScuProgress) first = scu_progress_stage(progress, 0, 0.5);
    g_autoptr(ScuProgress) second = scu_progress_stage(progress, 0.5, 1);
    g_autoptr(ScuBitmap) passable = scu_bitmap_new(tiles, make_passable, &round);
    g_autoptr(ScuBitmap) ours = round.ours = scu_bitmap_flood(passable, x, y, first, error);
    g_autoptr(ScuBitmap) rivals = round.rivals = scu_bitmap_new(tiles, make_rivals, &round);
    g_autoptr(ScuBitmap) unclaimed = scu_bitmap_new(tiles, make_unclaimed, &round);
    return ours && rivals ? scu_bitmap_flood(unclaimed, x, y, second, error) : NULL;
}

ScuBitmap *scu_flood_closing_gaps(ScuBitmap *open, int x, int y, int gap, ScuProgress *progress,
                                  GError **error)
{
    if (gap == 0)
        return scu_bitmap_flood(open, x, y, progress, error);
    Spot start = find_start(open, x, y, (int)ceil(ball_radius(gap) + spare));

    ScuBitmap *left = NULL;
    for (int size = gap; size == gap || size >= 2; size /= 2) {
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(progress, 1 - (double)size / gap, 1 - size / 2.0 / gap);
        g_autoptr(ScuBitmap) before = left;
        left = run_round((Round){open, before ? before : open, ball_radius(size)}, start.x, start.y,
                         stage, error);
        if (!left)
            break;
    }
    return left;
}
