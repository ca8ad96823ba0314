#include "wet/drips.h"

#include "base/noise.h"
#include "wet/laying.h"

/* A depth. Dry paper holds the head of a drip back much less than it does a long bead. */
static const float head_runs_at = 1.1F;
/* In cells. */
enum { COURSE_SPACING = 13, HEAD_REACH = 5 };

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

/* The course that a drip would take. The paper has one every few cells, each a little crooked. */
typedef struct {
    float middle, sway, phase;
    float radius; /* in pixels */
    float hold;   /* the depth of the bead that breaks out into it */
} Course;

static Course course_near(float across)
{
    float number = floorf(across / COURSE_SPACING);
    uint64_t state = (uint32_t)(int)number;
    Course course;
    course.middle = (number + 0.35F + 0.3F * scu_chance(&state)) * COURSE_SPACING;
    course.sway = 0.4F + scu_chance(&state);
    course.phase = 2 * (float)G_PI * scu_chance(&state);
    course.radius = 5.5F + 2.5F * scu_chance(&state);
    course.hold = 1.4F + 2.2F * scu_chance(&state);
    return course;
}

static float course_across(Course course, float below)
{
    return course.middle + course.sway * (sinf(below / 23 + course.phase) +
                                          0.3F * sinf(below / 7 + 3 * course.phase));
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

static void advance_if_heavy(Dripping *job, Cell cell, float depth)
{
    float x = (float)cell.x + 0.5F, y = (float)cell.y + 0.5F;
    float below = x * job->down[0] + y * job->down[1], across = y * job->down[0] - x * job->down[1];
    Course course = course_near(across);
    if (fabsf(across - course_across(course, below)) > 0.7F ||
        depth_at(job, beside(job, cell, 2, 0)) > 0)
        return;
    bool is_head = depth_at(job, beside(job, cell, 0, HEAD_REACH)) == 0 &&
                   depth_at(job, beside(job, cell, 0, -HEAD_REACH)) == 0;
    if (depth * job->steepness < (is_head ? MAX(head_runs_at, 0.55F * course.hold) : course.hold))
        return;
    for (int half = 0; half <= 2; half++) {
        float lower = below + 0.5F * (float)half, aside = course_across(course, lower);
        add_disc(job, (lower * job->down[0] - aside * job->down[1]) * SCU_CELL_SIDE,
                 (lower * job->down[1] + aside * job->down[0]) * SCU_CELL_SIDE,
                 course.radius + 0.7F * sinf(lower / 5 + 5 * course.phase));
    }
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
        advance_if_heavy(job, cell, (float)depths[i] / SCU_DEPTH_STEPS);
    }
}

bool scu_wash_drip(ScuWash *wash, const float slope[2], GError **error)
{
    static const ScuWetLoad trace_of_water = {
        .water = 0.05F, .rim = 0.3F, .softness = 0.1F, .roughness = 0.1F, .mottle_size = 1};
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
