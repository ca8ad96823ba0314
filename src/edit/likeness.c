#include "edit/likeness.h"

#include "base/error.h"
#include "compose/blocks.h"
#include "compose/compose.h"
#include "document/animation.h"
#include "document/panel-group.h"
#include "document/planning.h"
#include "document/relief.h"
#include "edit/arena.h"
#include "edit/sample.h"
#include "tile/budget.h"

#include <stdatomic.h>

const char *const scu_reference_names[] = {"layer", "all", "reference", NULL};

typedef struct {
    atomic_bool is_claimed, is_known; /* a thread that finds it claimed works it out again */
    ScuDifferenceRange range;
    ScuDifferences *kept; /* NULL if the range is one value, or there was no room */
} Cell;

struct ScuLikeness {
    ScuSeed seed;
    ScuPlan *plan;
    ScuPixel color;
    ScuRect tiles;
    Cell *cells;
    atomic_long room; /* for that many more tiles of differences */
    _Atomic(GError *) failure;
    ScuArena arena;
};

/* In an animation each frame may have its own, and those of the other frames are left out. */
static bool is_in_other_frame(const ScuDocument *document, const GPtrArray *frames, ScuLayerId id)
{
    if (!document->canvas.animation.enabled || frames->len == 0)
        return false;
    int top = scu_clipping_base(document->root, scu_document_top_index(document, id));
    const ScuLayer *shown = frames->pdata[scu_animation_active_frame(document, frames)];
    return top >= scu_animation_first_index(document) && top < scu_animation_end_index(document) &&
           scu_layer_child(document->root, top) != shown;
}

static void add_marked(ScuPlan *plan, const ScuDocument *document, const GPtrArray *frames,
                       const ScuLayer *group, int *count)
{
    /* What overshoots a panel cannot be seen, and must not bound a fill in the next. */
    bool clips = scu_layer_is_panel(group);
    ScuBlending masked = SCU_PLAIN_BLENDING;
    if (clips) {
        masked.mask_density = scu_layer_blending(group).mask_density;
        scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, masked, .layer = group->id});
    }
    for (int i = 0; i < scu_layer_child_count(group); i++) {
        const ScuLayer *layer = scu_layer_child(group, i);
        if (layer->props.draft)
            continue;
        if (!layer->props.reference) {
            add_marked(plan, document, frames, layer, count);
        } else if (!is_in_other_frame(document, frames, layer->id)) {
            scu_plan_add_alone(plan, layer, true);
            ++*count;
        }
    }
    if (clips)
        scu_plan_add(plan, scu_plan_masked_step(plan, SCU_STEP_POP, masked, group));
}

ScuPlan *scu_seed_plan(const ScuSeed *seed, GError **error)
{
    const ScuDocument *document = seed->document;
    if (seed->reference == SCU_REFERENCE_ALL)
        return scu_document_plan(document, SCU_PLAN_PAINT_ONLY);
    if (seed->reference == SCU_REFERENCE_LAYER)
        return scu_target_plan(document, seed->layer);

    g_autoptr(ScuPlan) plan = scu_document_blank_plan(document);
    plan->context.omits_drafts = true;
    g_autoptr(GPtrArray) frames = scu_animation_frames(document);
    int count = 0;
    add_marked(plan, document, frames, document->root, &count);
    if (count > 0)
        return g_steal_pointer(&plan);
    scu_set_error(error, SCU_ERROR_INVALID, "No layer is marked as the reference");
    return NULL;
}

static bool read_color(const ScuPlan *plan, int x, int y, ScuPixel *color, GError **error)
{
    g_autoptr(ScuTile) tile = NULL;
    return scu_compose_frozen(plan, scu_tile_at(x, y), &tile, error) &&
           scu_tile_read_pixel(tile, x, y, color, error);
}

static int lightness(ScuPixel pixel)
{
    return pixel.channel[SCU_R] + pixel.channel[SCU_G] + pixel.channel[SCU_B];
}

static bool find_paper(const ScuPlan *plan, ScuRect canvas, ScuPixel *paper, GError **error)
{
    enum { GRID = 12 };
    *paper = (ScuPixel){{0, 0, 0, SCU_FIX15_ONE}};
    for (int i = 0; i < GRID * GRID; i++) {
        ScuPixel color;
        if (!read_color(plan, (canvas.width - 1) * (i % GRID) / (GRID - 1),
                        (canvas.height - 1) * (i / GRID) / (GRID - 1), &color, error))
            return false;
        if (color.channel[SCU_A] < SCU_FIX15_ONE / 2) {
            *paper = (ScuPixel){0};
            return true;
        }
        *paper = lightness(color) > lightness(*paper) ? color : *paper;
    }
    return true;
}

ScuLikeness *scu_likeness_new(ScuSeed seed, GError **error)
{
    ScuRect canvas = scu_document_rect(seed.document);
    if (!scu_rect_contains(canvas, seed.x, seed.y)) {
        scu_set_error(error, SCU_ERROR_INVALID, "%d, %d is outside the canvas", seed.x, seed.y);
        return NULL;
    }
    /* Highlights and shadows on thick paint are no edges. */
    ScuSeed unlit = seed;
    g_autoptr(ScuDocument) flat = scu_document_without_height(seed.document);
    unlit.document = flat;
    g_autoptr(ScuPlan) plan = scu_seed_plan(&unlit, error);
    ScuPixel color;
    if (!plan || !(seed.is_paper ? find_paper(plan, canvas, &color, error)
                                 : read_color(plan, seed.x, seed.y, &color, error)))
        return NULL;

    scu_plan_own(plan, g_steal_pointer(&flat), (GDestroyNotify)scu_document_unref);
    ScuRect tiles = scu_tiles_touching(canvas);
    ScuLikeness *likeness = g_new(ScuLikeness, 1);
    seed.document = scu_document_ref(seed.document);
    *likeness = (ScuLikeness){
        seed,
        g_steal_pointer(&plan),
        color,
        tiles,
        g_new0(Cell, scu_rect_area(tiles)),
        seed.is_read_once ? 0 : (long)(scu_budget_for_fills() / sizeof(ScuDifferences))};
    return likeness;
}

void scu_likeness_free(ScuLikeness *likeness)
{
    scu_arena_clear(&likeness->arena);
    g_free(likeness->cells);
    if (likeness->failure)
        g_error_free(likeness->failure);
    scu_plan_free(likeness->plan);
    scu_document_unref((ScuDocument *)likeness->seed.document);
    g_free(likeness);
}

bool scu_likeness_add_wall(ScuLikeness *likeness, ScuTileMap *paint, GError **error)
{
    const ScuSeed *seed = &likeness->seed;
    ScuTile *tile = seed->is_paper ? NULL : scu_tile_map_get(paint, scu_tile_at(seed->x, seed->y));
    ScuPixel at_seed = {0};
    if (tile && !scu_tile_read_pixel(tile, seed->x, seed->y, &at_seed, error))
        return false;
    if (at_seed.channel[SCU_A] > 0)
        return true;
    ScuBlending unlike = SCU_PLAIN_BLENDING;
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        unlike.tint[channel] =
            channel == SCU_A || likeness->color.channel[channel] < SCU_FIX15_ONE / 2 ? 1 : 0;
    scu_plan_add(likeness->plan,
                 (ScuStep){SCU_STEP_LAYER, unlike,
                           scu_plan_own_map(likeness->plan, scu_tile_map_ref(paint))});
    return true;
}

const ScuSeed *scu_likeness_seed(const ScuLikeness *likeness)
{
    return &likeness->seed;
}

ScuPixel scu_likeness_color(const ScuLikeness *likeness)
{
    return likeness->color;
}

static bool compare(const ScuLikeness *likeness, ScuTilePos pos, ScuDifferences *differences,
                    ScuDifferenceRange *range, GError **error)
{
    g_autoptr(ScuTile) tile = NULL;
    if (!scu_compose_frozen(likeness->plan, pos, &tile, error))
        return false;
    ScuPixel color;
    if (scu_tile_is_uniform(tile, &color)) {
        int most = 0;
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            most = MAX(most, abs(color.channel[channel] - likeness->color.channel[channel]));
        *range = (ScuDifferenceRange){most, most};
        return true;
    }
    const ScuPixels *pixels = scu_tile_pin(tile, error);
    if (!pixels)
        return false;
    *range = SCU_KERNELS(scu_region_kernels)->differ(differences, pixels, likeness->color);
    scu_tile_unpin(tile);
    return true;
}

static ScuLikenessTile work_out(ScuLikeness *likeness, ScuTilePos pos, ScuDifferences *differences)
{
    ScuDifferenceRange range;
    GError *error = NULL;
    GError *none = NULL;
    if (!compare(likeness, pos, differences, &range, &error)) {
        range = (ScuDifferenceRange){SCU_FIX15_ONE, SCU_FIX15_ONE};
        if (!atomic_compare_exchange_strong(&likeness->failure, &none, error))
            g_error_free(error);
    }
    return (ScuLikenessTile){range, range.least < range.most ? differences : NULL};
}

ScuLikenessTile scu_likeness_get(ScuLikeness *likeness, ScuTilePos pos, ScuDifferences *scratch)
{
    if (!scu_rect_contains(likeness->tiles, pos.x, pos.y))
        return (ScuLikenessTile){0};
    Cell *cell = &likeness->cells[scu_index_in_rect(likeness->tiles, pos)];
    if (!cell->is_known) {
        ScuLikenessTile tile = work_out(likeness, pos, scratch);
        if (atomic_exchange(&cell->is_claimed, true))
            return tile;
        cell->range = tile.range;
        if (tile.differences && likeness->room-- > 0)
            cell->kept = scu_arena_copy(&likeness->arena, scratch, sizeof *scratch);
        atomic_store_explicit(&cell->is_known, true, memory_order_release);
        return tile;
    }
    if (cell->kept || cell->range.least == cell->range.most)
        return (ScuLikenessTile){cell->range, cell->kept};
    return work_out(likeness, pos, scratch);
}

void scu_likeness_within(ScuLikeness *likeness, ScuTilePos pos, uint16_t limit, ScuBits *bits)
{
    ScuDifferences scratch;
    ScuLikenessTile tile = scu_likeness_get(likeness, pos, &scratch);
    if (tile.range.most <= limit)
        *bits = scu_all_bits;
    else if (tile.range.least > limit)
        *bits = scu_no_bits;
    else
        SCU_KERNELS(scu_region_kernels)->within(bits, tile.differences, limit);

    ScuRect part = scu_part_of_tile(pos, scu_document_rect(likeness->seed.document));
    for (int y = 0; scu_rect_area(part) < SCU_TILE_AREA && y < SCU_TILE_SIDE; y++)
        bits->row[y] &=
            y < part.height && part.width > 0 ? UINT64_MAX >> (SCU_TILE_SIDE - part.width) : 0;
}

bool scu_likeness_check(ScuLikeness *likeness, GError **error)
{
    if (likeness->failure)
        g_propagate_error(error, g_error_copy(likeness->failure));
    return !likeness->failure;
}
