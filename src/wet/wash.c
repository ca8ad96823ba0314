#include "wet/wash.h"

#include "base/parallel.h"
#include "document/selection.h"
#include "glaze/glaze.h"
#include "tile/budget.h"

#define FOR_EACH_BLOCK(block, wash)                                                                \
    GHashTableIter iterator;                                                                       \
    g_hash_table_iter_init(&iterator, (wash)->blocks);                                             \
    for (ScuBlock * (block); g_hash_table_iter_next(&iterator, NULL, (void **)&(block));)

static void free_block(void *block)
{
    scu_budget_add_overhead(-(ssize_t)sizeof(ScuBlock));
    g_aligned_free(block);
}

ScuBlock *scu_wash_add_block(ScuWash *wash, ScuTilePos pos)
{
    ScuBlock *block = scu_wash_block(wash, pos);
    if (!block) {
        block = g_aligned_alloc0(1, sizeof *block, alignof(ScuBlock));
        scu_budget_add_overhead(sizeof *block);
        block->pos = pos;
        g_hash_table_insert(wash->blocks, scu_position_key(pos), block);
    }
    return block;
}

void scu_wash_mark_stale(ScuWash *wash, ScuTilePos block, ScuTileBits tiles, bool urgent)
{
    /* Rows of the three blocks by three around it. */
    unsigned rows[3 * SCU_BLOCK_TILES] = {0};
    const unsigned whole_row = (1 << SCU_BLOCK_TILES) - 1;
    for (int y = 0; y < SCU_BLOCK_TILES; y++) {
        unsigned row = (tiles >> y * SCU_BLOCK_TILES & whole_row) << SCU_BLOCK_TILES;
        for (int dy = -1; dy <= 1; dy++)
            rows[SCU_BLOCK_TILES + y + dy] |= row << 1 | row | row >> 1;
    }
    for (int i = 0; i < SCU_AROUND; i++) {
        ScuBlock *near = scu_wash_block(wash, scu_position_around(block, i));
        for (int y = 0; near && y < SCU_BLOCK_TILES; y++)
            near->stale |=
                (rows[i / 3 * SCU_BLOCK_TILES + y] >> i % 3 * SCU_BLOCK_TILES & whole_row)
                << y * SCU_BLOCK_TILES;
        if (near && urgent && i == SCU_MIDDLE)
            near->urgent |= tiles;
    }
}

static ScuCellsAround pin_cells(ScuPins *pins, const ScuWash *wash, ScuTilePos pos)
{
    ScuCellsAround cells;
    for (int i = 0; i < SCU_CELL_PLANES; i++)
        scu_pins_add_around(pins, wash->layer->planes[SCU_PLANE_WATER + i], pos, cells.planes[i]);
    for (int i = 0; i < SCU_AROUND; i++) {
        const ScuBlock *near = scu_wash_block(wash, scu_position_around(pos, i));
        cells.beds[i] = near ? &near->bed : NULL;
    }
    return cells;
}

typedef struct {
    ScuWash *wash;
    GArray *edits;
    const float *slope;
} Editing;

static bool edit_blocks(Editing editing, ScuTask task, GError **error)
{
    if (!scu_parallel_try(editing.edits->len, task, &editing, NULL, error))
        return false;
    scu_wash_apply_edits(editing.wash, editing.edits);
    return true;
}

/* Drawing */

typedef struct {
    ScuBlock *block;
    ScuTileBits tiles;
    ScuTile *made[SCU_BLOCK_AREA];
} Drawing;

typedef struct {
    ScuGlaze glaze;
    const ScuPaper *paper;
    GArray *drawings;
} Drawings;

static bool draw_block(void *context, size_t index, GError **error)
{
    const Drawings *job = context;
    Drawing *drawing = &g_array_index(job->drawings, Drawing, index);
    return scu_glaze_draw(&job->glaze, job->paper, drawing->block->pos, drawing->tiles,
                          drawing->made, error);
}

/* Gives how many tiles that adds. */
static int plan_drawing(ScuWash *wash, GArray *drawings, ScuBlock *block, ScuTileBits tiles)
{
    block->stale &= ~tiles;
    block->urgent = 0;
    if (!block->stale)
        block->drawn_at = ++wash->draws;
    for (int place = 0; place < SCU_BLOCK_AREA; place++) {
        if (tiles >> place & 1 && !scu_tile_map_get(wash->layer->planes[SCU_PLANE_WASH],
                                                    scu_tile_of_block(block->pos, place)))
            tiles &= ~(1 << place);
    }
    if (tiles)
        g_array_append_vals(drawings, &(Drawing){block, tiles}, 1);
    return __builtin_popcount(tiles);
}

static bool draw_planned(ScuWash *wash, GArray *drawings, GError **error)
{
    Drawings job = {scu_layer_glaze(wash->layer, wash->document), wash->paper, drawings};
    bool ok = scu_parallel_try(drawings->len, draw_block, &job, NULL, error);
    for (guint i = 0; i < drawings->len; i++) {
        const Drawing *drawing = &g_array_index(drawings, Drawing, i);
        for (int place = 0; place < SCU_BLOCK_AREA; place++) {
            if (drawing->tiles >> place & 1)
                scu_tile_map_set(&wash->layer->pixels,
                                 scu_tile_of_block(drawing->block->pos, place),
                                 drawing->made[place]);
        }
    }
    return ok;
}

static int compare_staleness(const void *a, const void *b)
{
    uint64_t first = (*(ScuBlock *const *)a)->drawn_at, second = (*(ScuBlock *const *)b)->drawn_at;
    return (first > second) - (first < second);
}

bool scu_wash_draw(ScuWash *wash, size_t most, GError **error)
{
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    FOR_EACH_BLOCK(block, wash) {
        if (block->stale)
            g_ptr_array_add(stale, block);
    }
    g_ptr_array_sort(stale, compare_staleness);
    g_autoptr(GArray) drawings = g_array_new(false, false, sizeof(Drawing));
    size_t count = 0;
    for (guint i = 0; i < stale->len; i++) {
        ScuBlock *block = stale->pdata[i];
        count += plan_drawing(wash, drawings, block, count < most ? block->stale : block->urgent);
    }
    return draw_planned(wash, drawings, error);
}

/* Surveying */

static bool survey_block(void *context, size_t index, GError **error)
{
    const Editing *job = context;
    const ScuLayer *layer = job->wash->layer;
    ScuBlockEdit *edit = &g_array_index(job->edits, ScuBlockEdit, index);
    ScuBlock *block = edit->block;
    const ScuLayingKernels *kernels = SCU_KERNELS(scu_laying_kernels);
    g_auto(ScuPins) pins = {error};
    for (int place = 0; place < SCU_BLOCK_AREA; place++) {
        ScuTilePos pos = scu_tile_of_block(block->pos, place);
        kernels->survey(scu_pins_add(&pins, layer->planes[SCU_PLANE_WASH], pos), place,
                        &block->bed);
    }
    const ScuPixels *water = scu_pins_add(&pins, layer->planes[SCU_PLANE_WATER], block->pos);
    if (!pins.failed && !kernels->cells_fit(&block->bed, water)) {
        ScuCellsOut cells;
        if (!scu_block_edit_begin(edit, job->wash, &cells, error))
            return false;
        kernels->fit_cells(&block->bed, cells);
        water = cells.planes[0];
    }
    block->wet = SCU_KERNELS(scu_flow_kernels)->find_water(water);
    return !pins.failed;
}

static void add_edit(GArray *edits, ScuBlock *block)
{
    g_array_append_vals(edits, &(ScuBlockEdit){block}, 1);
}

static bool survey_all(ScuWash *wash, GError **error)
{
    ScuTileMap **planes = wash->layer->planes;
    g_autoptr(GArray) tiles = scu_tile_map_list(planes[SCU_PLANE_WASH], SCU_ALL_TILES);
    for (guint i = 0; i < tiles->len; i++)
        scu_wash_add_block(wash, scu_block_of(g_array_index(tiles, ScuTileEntry, i).pos));
    /* Other edits leave the cells of what they dry. */
    for (int plane = SCU_PLANE_WATER; plane < SCU_PLANE_COUNT; plane++) {
        g_autoptr(GArray) cells = scu_tile_map_list(planes[plane], SCU_ALL_TILES);
        for (guint i = 0; i < cells->len; i++) {
            ScuTilePos pos = g_array_index(cells, ScuTileEntry, i).pos;
            if (!scu_wash_block(wash, pos))
                scu_tile_map_set(&planes[plane], pos, NULL);
        }
    }
    g_autoptr(GArray) edits = scu_block_edits_new();
    FOR_EACH_BLOCK(block, wash)
        add_edit(edits, block);
    return edit_blocks((Editing){wash, edits}, survey_block, error);
}

/* Drying */

static bool dry_unselected(ScuWash *wash, GError **error)
{
    const ScuDocument *document = wash->document;
    g_autoptr(ScuTileMap) before = scu_tile_map_ref(wash->layer->planes[SCU_PLANE_WASH]);
    g_autoptr(GArray) entries =
        scu_tile_map_list(document->has_selection ? before : NULL, SCU_ALL_TILES);
    for (guint n = 0; n < entries->len; n++) {
        ScuTilePos pos = g_array_index(entries, ScuTileEntry, n).pos;
        const ScuTile *selected = scu_tile_map_get(document->selection, pos);
        if (scu_coverage_tile_is_full(selected))
            continue;
        g_auto(ScuPins) pins = {error};
        const uint16_t *wet = scu_pins_add(&pins, before, pos)->plane[SCU_A];
        if (pins.failed)
            return false;
        /* Water that was laid through this selection is within it, however soft its edge. */
        ScuCoverage scratch;
        const uint8_t *allowed = scu_coverage_tile_values(selected, &scratch)->value;
        bool stays[SCU_TILE_AREA];
        for (int i = 0; i < SCU_TILE_AREA; i++)
            stays[i] = wet[i] * UINT8_MAX <= allowed[i] * (SCU_FIX15_ONE + UINT8_MAX);
        if (memchr(stays, false, sizeof stays))
            scu_layer_dry_pixels(wash->layer, pos, stays);
    }
    return true;
}

static bool shed_from_block(ScuWash *wash, ScuBlock *block, GArray *edits, GError **error)
{
    g_auto(ScuPins) pins = {error};
    const ScuPixels *water[SCU_AROUND];
    scu_pins_add_around(&pins, wash->layer->planes[SCU_PLANE_WATER], block->pos, water);
    uint8_t near_water[SCU_TILE_AREA];
    ScuTileBits tiles =
        SCU_KERNELS(scu_flow_kernels)->find_dry(water, near_water, scu_wet_scratch());
    for (int place = 0; place < SCU_BLOCK_AREA; place++) {
        if (!(tiles >> place & 1))
            continue;
        const uint8_t *cells = near_water + scu_first_cell(place);
        bool stays[SCU_TILE_AREA];
        for (int i = 0; i < SCU_TILE_AREA; i += SCU_CELL_SIDE) {
            int x = i % SCU_TILE_SIDE / SCU_CELL_SIDE, y = i / SCU_TILE_SIDE / SCU_CELL_SIDE;
            memset(stays + i, cells[y * SCU_TILE_SIDE + x], SCU_CELL_SIDE);
        }
        scu_layer_dry_pixels(wash->layer, scu_tile_of_block(block->pos, place), stays);
    }
    if (tiles)
        add_edit(edits, block);
    return !pins.failed;
}

bool scu_wash_shed_dry(ScuWash *wash, GError **error)
{
    if (!scu_wash_draw(wash, SIZE_MAX, error))
        return false;
    g_autoptr(GArray) edits = scu_block_edits_new();
    FOR_EACH_BLOCK(block, wash) {
        if (!shed_from_block(wash, block, edits, error))
            return false;
    }
    return edit_blocks((Editing){wash, edits}, survey_block, error);
}

static bool is_near_water(const ScuWash *wash, ScuTilePos pos)
{
    for (int i = 0; i < SCU_AROUND; i++) {
        const ScuBlock *near = scu_wash_block(wash, scu_position_around(pos, i));
        if (near && near->wet)
            return true;
    }
    return false;
}

static void remove_block(ScuWash *wash, ScuTilePos pos)
{
    ScuTileMap **planes = wash->layer->planes;
    for (int place = 0; place < SCU_BLOCK_AREA; place++) {
        scu_tile_map_set(&planes[SCU_PLANE_WASH], scu_tile_of_block(pos, place), NULL);
        scu_tile_map_set(&planes[SCU_PLANE_GROUND], scu_tile_of_block(pos, place), NULL);
    }
    for (int i = 0; i < SCU_CELL_PLANES; i++)
        scu_tile_map_set(&planes[SCU_PLANE_WATER + i], pos, NULL);
    g_hash_table_remove(wash->blocks, scu_position_key(pos));
}

/* The dry blocks beside them are drawn too, while the cells that their edges need are there. */
static bool remove_dry_blocks(ScuWash *wash, GError **error)
{
    g_autoptr(GArray) finished = g_array_new(false, false, sizeof(ScuTilePos));
    g_autoptr(GArray) drawings = g_array_new(false, false, sizeof(Drawing));
    FOR_EACH_BLOCK(block, wash) {
        if (block->wet || is_near_water(wash, block->pos))
            continue;
        g_array_append_val(finished, block->pos);
        for (int i = 0; i < SCU_AROUND; i++) {
            ScuBlock *near = scu_wash_block(wash, scu_position_around(block->pos, i));
            if (near && near->stale)
                plan_drawing(wash, drawings, near, near->stale);
        }
    }
    if (!draw_planned(wash, drawings, error))
        return false;
    for (guint i = 0; i < finished->len; i++)
        remove_block(wash, g_array_index(finished, ScuTilePos, i));
    return true;
}

/* Flowing */

static bool tick_block(void *context, size_t index, GError **error)
{
    const Editing *job = context;
    ScuBlockEdit *edit = &g_array_index(job->edits, ScuBlockEdit, index);
    ScuBlock *block = edit->block;
    const ScuFlowKernels *kernels = SCU_KERNELS(scu_flow_kernels);
    if (!block->has_terrain)
        kernels->make_terrain(&block->bed, block->pos,
                              (float)scu_dpi_scale(job->wash->document->canvas.dpi));
    block->has_terrain = true;
    ScuCellsOut out;
    if (!scu_block_edit_begin(edit, job->wash, &out, error))
        return false;
    g_auto(ScuPins) pins = {error};
    ScuCellsAround cells = pin_cells(&pins, job->wash, block->pos);
    block->wet = kernels->flow(&cells, block->wet, job->slope, out, scu_wet_scratch());
    return !pins.failed;
}

bool scu_wash_tick(ScuWash *wash, const float slope[2], GError **error)
{
    g_autoptr(GArray) edits = scu_block_edits_new();
    /* In the map's order, a block finds its neighbours in the cache. */
    g_autoptr(GArray) cells =
        scu_tile_map_list(wash->layer->planes[SCU_PLANE_WATER], SCU_ALL_TILES);
    for (guint i = 0; i < cells->len; i++) {
        ScuBlock *block = scu_wash_block(wash, g_array_index(cells, ScuTileEntry, i).pos);
        if (!block->wet)
            continue;
        add_edit(edits, block);
        scu_wash_mark_stale(wash, block->pos, block->wet, false);
    }
    return edit_blocks((Editing){wash, edits, slope}, tick_block, error) &&
           remove_dry_blocks(wash, error);
}

ScuWash *scu_wash_new(const ScuDocument *document, const ScuPaper *paper, const ScuLayer *layer,
                      GError **error)
{
    g_autoptr(ScuWash) wash = g_new(ScuWash, 1);
    *wash = (ScuWash){document, paper, scu_layer_copy_childless(layer),
                      g_hash_table_new_full(NULL, NULL, NULL, free_block)};
    return dry_unselected(wash, error) && survey_all(wash, error) ? g_steal_pointer(&wash) : NULL;
}

void scu_wash_free(ScuWash *wash)
{
    g_hash_table_unref(wash->blocks);
    scu_layer_unref(wash->layer);
    g_free(wash);
}
