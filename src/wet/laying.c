/* An update takes three rounds, each on all cores: tiles are marked, their rims are drawn once all
 * their neighbours have their new shapes, and the blocks under them are charged. */
#include "wet/laying.h"

#include "base/parallel.h"
#include "document/selection.h"

typedef struct {
    ScuTilePos pos;
    uint64_t revision; /* of the coverage that has been laid */
    ScuTile *mark;
} Mark;

struct ScuLaying {
    ScuWash *wash;
    ScuWetLoad load;
    ScuLayer *first;   /* the wash's layer before the stroke */
    GHashTable *marks; /* by scu_position_key() */
    bool has_marked;
};

/* What an update does to one tile. */
typedef struct {
    ScuDose dose;
    ScuTilePos pos;
    Mark *mark; /* NULL if only its rim may change */
    bool is_dosed, needs_rim, is_reshaped;
    ScuRect reshaped;
    ScuTile *wash, *ground; /* the new ones */
} Work;

typedef struct {
    ScuLaying *laying;
    const ScuTileMap *coverage;
    ScuTileMap *old_wash;
    GHashTable *by_place;
    GPtrArray *works;
    GArray *edits;
} Update;

static void free_mark(void *data)
{
    scu_tile_unref(((Mark *)data)->mark);
    g_free(data);
}

static void free_work(void *data)
{
    Work *work = data;
    scu_tile_unref(work->wash);
    scu_tile_unref(work->ground);
    g_aligned_free(work);
}

static void clear_update(Update *update)
{
    scu_tile_map_unref(update->old_wash);
    g_hash_table_unref(update->by_place);
    g_ptr_array_unref(update->works);
    g_array_unref(update->edits);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Update, clear_update)

ScuLaying *scu_laying_new(ScuWash *wash, const ScuWetLoad *load)
{
    ScuLaying *laying = g_new(ScuLaying, 1);
    *laying = (ScuLaying){wash, *load, scu_layer_copy_childless(wash->layer),
                          g_hash_table_new_full(NULL, NULL, NULL, free_mark)};
    return laying;
}

void scu_laying_free(ScuLaying *laying)
{
    scu_layer_unref(laying->first);
    g_hash_table_unref(laying->marks);
    g_free(laying);
}

bool scu_laying_has_marked(const ScuLaying *laying)
{
    return laying->has_marked;
}

static Work *work_at(Update *update, ScuTilePos pos)
{
    Work *work = g_hash_table_lookup(update->by_place, scu_position_key(pos));
    if (!work) {
        work = g_aligned_alloc0(1, sizeof *work, alignof(Work));
        work->pos = pos;
        g_hash_table_insert(update->by_place, scu_position_key(pos), work);
        g_ptr_array_add(update->works, work);
    }
    return work;
}

static void find_new_coverage(Update *update)
{
    GHashTable *marks = update->laying->marks;
    g_autoptr(GArray) entries = scu_tile_map_list(update->coverage, SCU_ALL_TILES);
    for (guint i = 0; i < entries->len; i++) {
        ScuTilePos pos = g_array_index(entries, ScuTileEntry, i).pos;
        if (!g_hash_table_contains(marks, scu_position_key(pos)))
            g_hash_table_insert(marks, scu_position_key(pos),
                                g_memdup2(&(Mark){pos}, sizeof(Mark)));
    }
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, marks);
    for (Mark *mark; g_hash_table_iter_next(&iterator, NULL, (void **)&mark);) {
        uint64_t revision = scu_tile_revision(scu_tile_map_get(update->coverage, mark->pos));
        if (revision != mark->revision)
            work_at(update, mark->pos)->mark = mark;
        mark->revision = revision;
    }
}

static bool mark_tile(void *context, size_t index, GError **error)
{
    const Update *update = context;
    const ScuLaying *laying = update->laying;
    const ScuLayer *layer = laying->wash->layer;
    Work *work = update->works->pdata[index];
    ScuTile *wet = scu_tile_map_get(update->old_wash, work->pos);
    const ScuTileMap *grounds = layer->planes[wet ? SCU_PLANE_GROUND : SCU_PLANE_PAINT];
    g_autoptr(ScuTile) selected = scu_selection_coverage(laying->wash->document, work->pos);
    if (!selected || (!wet && laying->load.water == 0))
        return true;

    work->ground = scu_tile_ref(scu_tile_map_get(grounds, work->pos));
    bool lifts =
        laying->load.lift > 0 && laying->load.water > 0 && work->ground && !layer->props.alpha_lock;
    g_autoptr(ScuDraft) mark = scu_draft_copy(work->mark->mark, error);
    g_autoptr(ScuDraft) wash = mark ? scu_draft_copy(wet, error) : NULL;
    g_autoptr(ScuDraft) lifted = wash && lifts ? scu_draft_copy(work->ground, error) : NULL;
    if (!wash || (lifts && !lifted))
        return false;
    uint16_t paper[SCU_TILE_AREA];
    scu_paper_heights(laying->wash->paper, work->pos, paper);
    ScuCoverage scratch;
    g_auto(ScuPins) pins = {error};
    ScuMarking marking = {
        .coverage = scu_pins_add(&pins, update->coverage, work->pos),
        .first_wash = scu_pins_add(&pins, laying->first->planes[SCU_PLANE_WASH], work->pos),
        .paper = paper,
        .allowed = scu_coverage_tile_values(selected, &scratch),
        .locked_paint = layer->props.alpha_lock ? scu_pins_add(&pins, grounds, work->pos) : NULL,
        .mark = scu_draft_write(mark),
        .wash = scu_draft_write(wash),
        .ground = lifts ? scu_draft_write(lifted) : NULL,
    };
    work->is_dosed = SCU_KERNELS(scu_laying_kernels)
                         ->mark(&laying->load, &marking, &work->dose, &work->reshaped);
    if (!work->is_dosed)
        return !pins.failed;
    scu_tile_unref(work->mark->mark);
    work->mark->mark = scu_draft_freeze(g_steal_pointer(&mark));
    work->is_reshaped = !scu_rect_is_empty(work->reshaped);
    work->wash = work->is_reshaped ? scu_draft_freeze(g_steal_pointer(&wash)) : scu_tile_ref(wet);
    if (lifts) {
        scu_tile_unref(work->ground);
        work->ground = scu_draft_freeze(g_steal_pointer(&lifted));
    }
    return !pins.failed;
}

static void set_marked(Update *update, Work *work)
{
    ScuLayer *layer = update->laying->wash->layer;
    /* A tile that the stroke has left again shows its ground. */
    if (!work->wash)
        scu_tile_map_set(&layer->pixels, work->pos, g_steal_pointer(&work->ground));
    scu_tile_map_set(&layer->planes[SCU_PLANE_GROUND], work->pos, g_steal_pointer(&work->ground));
    scu_tile_map_set(&layer->planes[SCU_PLANE_WASH], work->pos, g_steal_pointer(&work->wash));
    if (!work->is_reshaped)
        return;
    ScuRect near = scu_rect_grow(work->reshaped, SCU_RIM_REACH), tiles = scu_tiles_touching(near);
    for (size_t i = 0; i < scu_rect_area(tiles); i++) {
        ScuTilePos offset = scu_nth_tile(tiles, i);
        work_at(update, (ScuTilePos){work->pos.x + offset.x, work->pos.y + offset.y})->needs_rim =
            true;
    }
}

static bool draw_rim(void *context, size_t index, GError **error)
{
    const Update *update = context;
    const ScuTileMap *washes = update->laying->wash->layer->planes[SCU_PLANE_WASH];
    Work *work = update->works->pdata[index];
    ScuTile *wet = scu_tile_map_get(washes, work->pos);
    if (!work->needs_rim || !wet)
        return true;
    g_autoptr(ScuDraft) draft = scu_draft_copy(wet, error);
    if (!draft)
        return false;
    g_auto(ScuPins) pins = {error};
    const ScuPixels *before[SCU_AROUND], *after[SCU_AROUND];
    scu_pins_add_around(&pins, update->old_wash, work->pos, before);
    scu_pins_add_around(&pins, washes, work->pos, after);
    if (SCU_KERNELS(scu_laying_kernels)
            ->draw_rim(before, after, work->pos, update->laying->load.rim, scu_draft_write(draft),
                       scu_wet_scratch())) {
        work->wash = scu_draft_freeze(g_steal_pointer(&draft));
        work->is_reshaped = true;
    }
    return !pins.failed;
}

static bool charge_block(void *context, size_t index, GError **error)
{
    const Update *update = context;
    const ScuLaying *laying = update->laying;
    ScuBlockEdit *edit = &g_array_index(update->edits, ScuBlockEdit, index);
    ScuBlock *block = edit->block;
    ScuCellsOut cells;
    if (!scu_block_edit_begin(edit, laying->wash, &cells, error))
        return false;
    const ScuLayingKernels *kernels = SCU_KERNELS(scu_laying_kernels);
    g_auto(ScuPins) pins = {error};
    const ScuPixels *first[SCU_CELL_PLANES];
    for (int i = 0; i < SCU_CELL_PLANES; i++)
        first[i] = scu_pins_add(&pins, laying->first->planes[SCU_PLANE_WATER + i], block->pos);
    for (int place = 0; place < SCU_BLOCK_AREA; place++) {
        ScuTilePos pos = scu_tile_of_block(block->pos, place);
        const Work *work = g_hash_table_lookup(update->by_place, scu_position_key(pos));
        if (work && work->is_reshaped)
            kernels->survey(scu_pins_add(&pins, laying->wash->layer->planes[SCU_PLANE_WASH], pos),
                            place, &block->bed);
        if (work && work->is_dosed)
            kernels->charge(&laying->load, &work->dose, pos, place, first, cells);
    }
    block->wet = SCU_KERNELS(scu_flow_kernels)->find_water(cells.planes[0]);
    return !pins.failed;
}

static void plan_charges(Update *update)
{
    ScuWash *wash = update->laying->wash;
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < update->works->len; i++) {
        Work *work = update->works->pdata[i];
        if (work->wash)
            scu_tile_map_set(&wash->layer->planes[SCU_PLANE_WASH], work->pos,
                             g_steal_pointer(&work->wash));
        if (!work->is_dosed && !work->is_reshaped)
            continue;
        ScuBlock *block = scu_wash_add_block(wash, scu_block_of(work->pos));
        if (g_hash_table_add(listed, block))
            g_array_append_vals(update->edits, &(ScuBlockEdit){block}, 1);
        scu_wash_mark_stale(wash, block->pos, 1 << scu_place_in_block(work->pos), true);
    }
}

bool scu_laying_update(ScuLaying *laying, const ScuTileMap *coverage, GError **error)
{
    g_auto(Update) update = {laying,
                             coverage,
                             scu_tile_map_ref(laying->wash->layer->planes[SCU_PLANE_WASH]),
                             g_hash_table_new(NULL, NULL),
                             g_ptr_array_new_with_free_func(free_work),
                             scu_block_edits_new()};
    find_new_coverage(&update);
    if (!scu_parallel_try(update.works->len, mark_tile, &update, NULL, error))
        return false;
    for (guint i = 0, count = update.works->len; i < count; i++) {
        Work *work = update.works->pdata[i];
        laying->has_marked |= work->is_dosed;
        if (work->is_dosed)
            set_marked(&update, work);
    }
    if (!scu_parallel_try(update.works->len, draw_rim, &update, NULL, error))
        return false;
    plan_charges(&update);
    if (!scu_parallel_try(update.edits->len, charge_block, &update, NULL, error))
        return false;
    scu_wash_apply_edits(laying->wash, update.edits);
    return true;
}
