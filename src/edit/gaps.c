/* Roll a ball that is too big for the gaps. Where its center can go from the seeds is our room, and
 * any other place with space to spare for it is a rival room. Ours and the rivals then grow at one
 * pace until they meet, in the middle of each gap. The flood takes all that the rivals did not, and
 * so also the corners that the ball could not enter.
 *
 * A space too small for the ball is no rival, however narrow its door. So this is done again with
 * balls of half the size, each time within what is left.
 *
 * A ball that would reach beyond a tile's halo rolls on a smaller copy of the picture. Both sides
 * then grow once more at full size, up to the lines. */
#include "edit/gaps.h"

#include "base/progress.h"
#include "compose/blocks.h"
#include "edit/bitmap-kernels.h"

enum { WIDEST_EXACT_GAP = 32 };

/* Without this, pixels' stairs would break the far end of a wedge into rival rooms. */
static const double spare = 1.5;

/* The walls of a gap are gap + 1 apart, center to center, and a way through need not pass between
 * them on a pixel's center. */
static double ball_radius(int gap)
{
    return sqrt((gap + 1) * (gap + 1) / 4.0 + 0.5);
}

typedef struct {
    ScuBitmap *open, *seeds;
    ScuBitmap *left; /* by larger balls */
    double radius;
    int steps; /* that both sides grow */
    ScuBitmap *ours, *rivals, *unclaimed, *flooded;
} Round;

static void clear_round(Round *round)
{
    scu_bitmap_free(round->ours);
    scu_bitmap_free(round->rivals);
    scu_bitmap_free(round->unclaimed);
    scu_bitmap_free(round->flooded);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Round, clear_round)

/* Keeps those pixels where a ball fits. */
static void keep_room(ScuBitmap *open, ScuTilePos pos, double radius, ScuBits *bits)
{
    if (scu_bits_equal(bits, &scu_no_bits) || scu_bitmap_is_flat(open, pos, &scu_all_bits))
        return;
    ScuHaloed haloed;
    scu_bitmap_read_haloed(open, pos, (int)radius, &haloed);
    SCU_KERNELS(scu_bitmap_kernels)->erode(bits, &haloed, radius);
}

static void make_passable(void *context, ScuTilePos pos, ScuBits *made)
{
    const Round *round = context;
    *made = *scu_bitmap_get(round->left, pos);
    keep_room(round->open, pos, round->radius, made);
}

static void make_rivals(void *context, ScuTilePos pos, ScuBits *made)
{
    const Round *round = context;
    *made = *scu_bitmap_get(round->left, pos);
    scu_bits_remove(made, scu_bitmap_get(round->ours, pos));
    keep_room(round->open, pos, round->radius + spare, made);
}

static void make_unclaimed(void *context, ScuTilePos pos, ScuBits *made)
{
    const Round *round = context;
    const ScuBits *left = scu_bitmap_get(round->left, pos);
    *made = *left;
    if (left == &scu_no_bits || scu_bitmap_get(round->ours, pos) == &scu_all_bits ||
        scu_bitmap_is_flat(round->rivals, pos, &scu_no_bits))
        return;

    const ScuBitmapKernels *kernels = SCU_KERNELS(scu_bitmap_kernels);
    ScuHaloed ours, rivals, free, seeds;
    scu_bitmap_read_haloed(round->ours, pos, round->steps, &ours);
    scu_bitmap_read_haloed(round->rivals, pos, round->steps, &rivals);
    scu_bitmap_read_haloed(round->left, pos, round->steps, &free);
    if (!scu_bitmap_is_flat(round->seeds, pos, &scu_no_bits)) {
        scu_bitmap_read_haloed(round->seeds, pos, round->steps, &seeds);
        kernels->add(&ours, &seeds);
        kernels->remove(&rivals, &seeds);
    }
    kernels->remove(&free, &ours);
    kernels->remove(&free, &rivals);

    /* The rivals go first, as they start further from the walls. */
    for (int step = 1; step <= round->steps; step++) {
        if (!kernels->advance(&rivals, &free, round->steps - step, step % 2 == 0))
            break;
        kernels->advance(&ours, &free, round->steps - step, step % 2 == 0);
    }
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        made->row[y] &= ~scu_haloed_row(&rivals, y);
}

static bool flood_unclaimed(Round *round, ScuProgress *progress, GError **error)
{
    g_autoptr(ScuProgress) stage = scu_progress_stage(progress, 0.5, 1);
    round->unclaimed = scu_bitmap_new(scu_bitmap_tiles(round->open), make_unclaimed, round);
    round->flooded = scu_bitmap_flood(round->unclaimed, round->seeds, stage, error);
    return round->flooded;
}

static bool roll_ball(Round *round, int gap, ScuProgress *progress, GError **error)
{
    ScuRect tiles = scu_bitmap_tiles(round->open);
    round->radius = ball_radius(gap);
    round->steps = (int)ceil(round->radius + spare) + 1;
    g_autoptr(ScuProgress) stage = scu_progress_stage(progress, 0, 0.5);
    g_autoptr(ScuBitmap) passable = scu_bitmap_new(tiles, make_passable, round);
    round->ours = scu_bitmap_flood(passable, round->seeds, stage, error);
    round->rivals = scu_bitmap_new(tiles, make_rivals, round);
    return round->ours && flood_unclaimed(round, progress, error);
}

/* Smaller copies */

typedef struct {
    ScuBitmap *fine;
    int level;
    bool wholly; /* a coarse pixel needs all of its fine ones, not just any */
} Shrinking;

static void make_shrunk(void *context, ScuTilePos pos, ScuBits *made)
{
    const Shrinking *shrinking = context;
    ScuBits other;
    scu_bitmap_shrink(shrinking->fine, shrinking->level, pos, shrinking->wholly ? made : &other,
                      shrinking->wholly ? &other : made);
}

static ScuBitmap *shrunk(ScuBitmap *fine, int level, bool wholly)
{
    return scu_bitmap_new_full(scu_rect_shrink(scu_bitmap_tiles(fine), level), make_shrunk,
                               g_memdup2(&(Shrinking){fine, level, wholly}, sizeof(Shrinking)),
                               g_free);
}

static int level_for(int gap)
{
    int level = 0;
    while (gap > WIDEST_EXACT_GAP << level)
        level++;
    return level;
}

/* The pixels at the ends of a gap may lie anywhere in their coarse ones. */
static int coarse_gap(int gap, int level)
{
    return (int)ceil((gap + 1.0) / (1 << level) + G_SQRT2 - 1);
}

typedef struct {
    const Round *coarse;
    int level;
} Enlarging;

static void make_enlarged_ours(void *context, ScuTilePos pos, ScuBits *made)
{
    const Enlarging *from = context;
    scu_bitmap_enlarge(from->coarse->flooded, from->level, pos, made);
}

static void make_enlarged_rivals(void *context, ScuTilePos pos, ScuBits *made)
{
    const Enlarging *from = context;
    ScuBits unclaimed;
    scu_bitmap_enlarge(from->coarse->left, from->level, pos, made);
    scu_bitmap_enlarge(from->coarse->unclaimed, from->level, pos, &unclaimed);
    scu_bits_remove(made, &unclaimed);
}

static bool roll_large_ball(Round *round, int gap, ScuProgress *progress, GError **error)
{
    int level = level_for(gap);
    g_autoptr(ScuBitmap) open = shrunk(round->open, level, true);
    g_autoptr(ScuBitmap) left =
        round->left == round->open ? NULL : shrunk(round->left, level, true);
    g_autoptr(ScuBitmap) seeds = shrunk(round->seeds, level, false);
    g_auto(Round) coarse = {open, seeds, left ? left : open};
    g_autoptr(ScuProgress) stage = scu_progress_stage(progress, 0, 0.5);
    if (!roll_ball(&coarse, coarse_gap(gap, level), stage, error))
        return false;

    Enlarging from = {&coarse, level};
    ScuRect tiles = scu_bitmap_tiles(round->open);
    round->steps = 3 << level;
    round->ours = scu_bitmap_new(tiles, make_enlarged_ours, &from);
    round->rivals = scu_bitmap_new(tiles, make_enlarged_rivals, &from);
    return flood_unclaimed(round, progress, error);
}

ScuBitmap *scu_flood_closing_gaps(ScuBitmap *open, ScuBitmap *seeds, int gap, ScuProgress *progress,
                                  GError **error)
{
    if (gap == 0)
        return scu_bitmap_flood(open, seeds, progress, error);

    ScuBitmap *left = NULL;
    for (int size = gap; size == gap || size >= 2; size /= 2) {
        g_autoptr(ScuProgress) stage =
            scu_progress_stage(progress, 1 - (double)size / gap, 1 - size / 2.0 / gap);
        g_autoptr(ScuBitmap) before = left;
        g_auto(Round) round = {open, seeds, before ? before : open};
        if (!(size > WIDEST_EXACT_GAP ? roll_large_ball : roll_ball)(&round, size, stage, error))
            return NULL;
        left = g_steal_pointer(&round.flooded);
    }
    return left;
}

/* Seeds */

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

static int room_for(int gap)
{
    return (int)ceil(ball_radius(gap) + spare);
}

void scu_seed_with_room(ScuBitmap *seeds, ScuBitmap *open, const ScuPoint *places, size_t count,
                        int gap)
{
    int level = level_for(gap);
    int limit = room_for(MIN(gap, WIDEST_EXACT_GAP));
    g_autoptr(ScuBitmap) coarse = level > 0 ? shrunk(open, level, true) : NULL;
    for (size_t i = 0; i < count; i++) {
        Spot spot = {(int)places[i].x, (int)places[i].y};
        if (gap > 0)
            spot = find_start(open, spot.x, spot.y, limit);
        if (coarse && spot.clearance == limit) {
            spot = find_start(coarse, spot.x >> level, spot.y >> level,
                              room_for(coarse_gap(gap, level)));
            spot = (Spot){(2 * spot.x + 1) << (level - 1), (2 * spot.y + 1) << (level - 1)};
        }
        scu_bitmap_add(seeds, spot.x, spot.y);
    }
}
