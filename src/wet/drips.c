#include "wet/drips.h"

#include "base/noise.h"
#include "wet/laying.h"

/* Depths. Dry paper holds a long bead back much better than it does the head of a drip. */
static const float head_runs_at = 0.75F, bead_breaks_at = 1.5F;
/* In cells. */
enum { BEAD_REACH = 2, HEAD_REACH = 5 };

typedef struct {
    int x, y;
} Cell;

typedef struct {
    ScuWash *wash;
    float down[2]; /* of length 1 */
    float steepness;
    ScuTileMap *coverage;
    bool meets_dry_paint;
    GError *error;
} Dripping;

static float area_at(const Dripping *job, Cell cell)
{
    const ScuBlock *block = scu_wash_block(job->wash, scu_tile_at(cell.x, cell.y));
    int index = scu_index_in_tile(cell.x, cell.y);
    return block ? (float)block->bed.shape[SCU_SHAPE_AREA][index] / SCU_AREA_STEPS : 0;
}

static float depth_at(Dripping *job, Cell cell)
{
    g_auto(ScuPins) pins = {&job->error, job->error != NULL};
    const ScuPixels *water =
        scu_pins_add(&pins, job->wash->layer->planes[SCU_PLANE_WATER], scu_tile_at(cell.x, cell.y));
    return (float)water->plane[SCU_R][scu_index_in_tile(cell.x, cell.y)] / SCU_DEPTH_STEPS;
}

static Cell beside(const Dripping *job, Cell cell, float below, float across)
{
    return (Cell){cell.x + (int)lrintf(below * job->down[0] - across * job->down[1]),
                  cell.y + (int)lrintf(below * job->down[1] + across * job->down[0])};
}

static float chance_at(int x, int y)
{
    uint64_t state = scu_mix((uint32_t)x, (uint32_t)y);
    return scu_chance(&state);
}

static bool breaks_out(Dripping *job, Cell cell, float depth)
{
    if (area_at(job, cell) < 0.5F || depth_at(job, beside(job, cell, 2, 0)) > 0)
        return false;
    bool is_head = depth_at(job, beside(job, cell, 0, HEAD_REACH)) == 0 &&
                   depth_at(job, beside(job, cell, 0, -HEAD_REACH)) == 0;
    float weakness = powf(chance_at(cell.x, cell.y), 24);
    if (depth * job->steepness < (is_head ? head_runs_at : bead_breaks_at * (3 - 2 * weakness)))
        return false;
    for (int across = -BEAD_REACH; is_head && across <= BEAD_REACH; across++) {
        Cell other = beside(job, cell, 0, (float)across);
        if (area_at(job, other) >= 0.5F && depth_at(job, other) > depth)
            return false;
    }
    return true;
}

static void add_disc(Dripping *job, float x, float y, float radius)
{
    ScuRect bounds = scu_rect_grow((ScuRect){(int)x, (int)y, 1, 1}, (int)radius + 1);
    bounds = scu_rect_intersect(bounds, scu_document_rect(job->wash->document));
    ScuRect tiles = scu_tiles_touching(bounds);
    for (size_t i = 0; i < scu_rect_area(tiles) && !job->error; i++) {
        ScuTilePos pos = scu_nth_tile(tiles, i);
        ScuDraft *draft = scu_draft_copy(scu_tile_map_get(job->coverage, pos), &job->error);
        if (!draft)
            return;
        uint16_t *alpha = scu_draft_write(draft)->plane[SCU_A];
        ScuRect part = scu_rect_intersect(bounds, scu_tile_rect(pos));
        for (int row = part.y; row < scu_rect_bottom(part); row++) {
            for (int column = part.x; column < scu_rect_right(part); column++) {
                float distance = hypotf((float)column + 0.5F - x, (float)row + 0.5F - y);
                uint16_t *at = &alpha[scu_index_in_tile(column, row)];
                *at = MAX(*at, (uint16_t)(SCU_FIX15_ONE * scu_ease(radius, radius - 3, distance)));
            }
        }
        scu_tile_map_set(&job->coverage, pos, scu_draft_freeze(draft));
    }
}

static void advance(Dripping *job, Cell cell)
{
    float wander = chance_at(cell.x >> 2, cell.y >> 2) - 0.5F;
    float x = (float)cell.x + 0.5F + job->down[0] - 0.7F * wander * job->down[1];
    float y = (float)cell.y + 0.5F + job->down[1] + 0.7F * wander * job->down[0];
    add_disc(job, x * SCU_CELL_SIDE, y * SCU_CELL_SIDE, 1.9F * SCU_CELL_SIDE);
    job->meets_dry_paint |= area_at(job, beside(job, cell, 2, 0)) > 0;
}

static void look_in_block(Dripping *job, const ScuBlock *block)
{
    g_auto(ScuPins) pins = {&job->error, job->error != NULL};
    const uint16_t *depths =
        scu_pins_add(&pins, job->wash->layer->planes[SCU_PLANE_WATER], block->pos)->plane[SCU_R];
    float least = head_runs_at / job->steepness * SCU_DEPTH_STEPS;
    Cell step = beside(job, (Cell){0}, 2, 0);
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        int x = i % SCU_TILE_SIDE, y = i / SCU_TILE_SIDE;
        bool has_water_below =
            scu_rect_contains(scu_tile_rect((ScuTilePos){0}), x + step.x, y + step.y) &&
            depths[scu_index_in_tile(x + step.x, y + step.y)] > 0;
        if (has_water_below || (float)depths[i] < least)
            continue;
        Cell cell = {block->pos.x * SCU_TILE_SIDE + x, block->pos.y * SCU_TILE_SIDE + y};
        if (breaks_out(job, cell, (float)depths[i] / SCU_DEPTH_STEPS))
            advance(job, cell);
    }
}

bool scu_wash_drip(ScuWash *wash, const float slope[2], GError **error)
{
    static const ScuWetLoad trace_of_water = {.water = 0.25F, .rim = 0.5F, .softness = 0.45F};
    float length = hypotf(slope[0], slope[1]);
    if (length == 0)
        return true;
    Dripping job = {wash, {slope[0] / length, slope[1] / length}, sqrtf(MIN(length, 1))};
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, wash->blocks);
    for (ScuBlock *block; g_hash_table_iter_next(&iterator, NULL, (void **)&block);) {
        if (block->wet)
            look_in_block(&job, block);
    }
    g_autoptr(ScuTileMap) coverage = job.coverage;
    if (job.error) {
        g_propagate_error(error, job.error);
        return false;
    }
    if (!coverage)
        return true;
    if (job.meets_dry_paint && !scu_wash_shed_dry(wash, error))
        return false;
    g_autoptr(ScuLaying) laying = scu_laying_new(wash, &trace_of_water);
    return scu_laying_update(laying, coverage, error);
}
