#include "compose/derived.h"

#include "base/mix.h"
#include "compose/changes.h"
#include "compose/compose.h"
#include "tile/backing.h"

/* What the tiles that one update makes are drawn from. Shared, and never changed. */
typedef struct {
    ScuPlan *plan;
    const ScuTileMap *source; /* the plan's paint, or NULL if the picture itself is wanted */
    ScuDerivation derivation;
    bool has_base;
    const ScuTileMap *base;
} Inputs;

typedef struct {
    ScuBacking backing;
    Inputs *inputs;
    ScuTilePos pos;
} Backing;

typedef struct {
    Inputs *inputs; /* the latest */
    ScuTileMap *map;
} Slot;

struct ScuDerivedCache {
    GMutex lock;
    GArray *slots; /* NULL until one is needed */
};

static void inputs_clear(void *data)
{
    Inputs *inputs = data;
    scu_plan_free(inputs->plan);
    if (inputs->derivation.settings)
        inputs->derivation.kind->free_settings(inputs->derivation.settings);
}

static void inputs_unref(Inputs *inputs)
{
    if (inputs)
        g_atomic_rc_box_release_full(inputs, inputs_clear);
}

/* The positions within `reach` pixels of others that have been moved. */
static ScuRect tiles_near(ScuRect tiles, int reach, int dx, int dy)
{
    ScuRect pixels = scu_rect_grow(scu_tiles_rect(tiles), reach);
    return scu_tiles_touching((ScuRect){pixels.x + dx, pixels.y + dy, pixels.width, pixels.height});
}

static ScuRect tiles_read_at(const ScuDerivation *derivation, ScuTilePos pos)
{
    return tiles_near((ScuRect){pos.x, pos.y, 1, 1}, derivation->reach, derivation->offset_x,
                      derivation->offset_y);
}

static ScuTile *own_tile(const Inputs *inputs, ScuTilePos pos)
{
    return scu_tile_map_get(inputs->has_base ? inputs->base : inputs->source, pos);
}

/* Drawing */

static bool draw_from_source(const Inputs *inputs, ScuTilePos pos, ScuPixels *pixels,
                             GError **error)
{
    ScuRect tiles = tiles_read_at(&inputs->derivation, pos);
    g_autoptr(GArray) read = scu_tile_map_grid(inputs->source, tiles);
    g_array_append_vals(read, &(ScuTileEntry){pos, own_tile(inputs, pos)}, 1);
    const ScuTileEntry *entries = (const ScuTileEntry *)read->data;
    g_autofree const ScuPixels **pinned = g_new(const ScuPixels *, read->len);
    guint count = 0;
    while (count < read->len && (pinned[count] = scu_tile_pin(entries[count].tile, error)))
        count++;
    bool has_all = count == read->len;
    if (has_all)
        inputs->derivation.kind->draw(inputs->derivation.settings,
                                      &(ScuNeighborhood){pos, pinned[count - 1], tiles, pinned},
                                      pixels);
    while (count > 0)
        scu_tile_unpin(entries[--count].tile);
    return has_all;
}

static bool load(const ScuBacking *backing, ScuPixels *pixels, GError **error)
{
    const Backing *own = (const Backing *)backing;
    return own->inputs->source ? draw_from_source(own->inputs, own->pos, pixels, error)
                               : scu_compose_nested(own->inputs->plan, own->pos, pixels, error);
}

static void backing_free(ScuBacking *backing)
{
    inputs_unref(((Backing *)backing)->inputs);
    g_free(backing);
}

/* Updating a slot */

typedef struct {
    Slot *slot;
    const ScuScene *scene;
    GArray *ops;
    ScuTile *flat; /* the last that was needed */
} Update;

static void set_shared(Update *update, ScuTilePos pos, ScuTile *tile)
{
    if (scu_tile_map_get(update->slot->map, pos) != tile)
        scu_tile_map_set(&update->slot->map, pos, scu_tile_ref(tile));
}

static bool is_all(const ScuTile *tile, ScuPixel wanted)
{
    ScuPixel pixel;
    return scu_tile_is_uniform(tile, &pixel) && scu_pixel_equal(pixel, wanted);
}

static void set_flat(Update *update, ScuTilePos pos, ScuPixel pixel)
{
    if (is_all(scu_tile_map_get(update->slot->map, pos), pixel))
        return;
    if (!is_all(update->flat, pixel)) {
        scu_tile_unref(update->flat);
        update->flat = scu_tile_new_uniform(pixel);
    }
    set_shared(update, pos, update->flat);
}

static void set_derived(Update *update, ScuTilePos pos, uint64_t signature, bool opaque)
{
    static const ScuBackingKind kind = {.free = backing_free, .load = load};
    uint64_t revision = scu_mix(scu_mix(signature, pos.x), pos.y) | SCU_DERIVED_REVISION;
    if (scu_tile_revision(scu_tile_map_get(update->slot->map, pos)) == revision)
        return;
    Backing *backing = g_new(Backing, 1);
    *backing = (Backing){.inputs = g_atomic_rc_box_acquire(update->slot->inputs), .pos = pos};
    scu_backing_init(&backing->backing, &kind);
    scu_tile_map_set(&update->slot->map, pos,
                     scu_tile_new_drawn(&backing->backing, revision, opaque));
}

static void update_picture(Update *update, ScuTilePos pos)
{
    scu_plan_resolve(update->scene->plan, pos, update->ops);
    const ScuOp *ops = (const ScuOp *)update->ops->data;
    guint count = update->ops->len;
    if (count == 0)
        set_shared(update, pos, NULL);
    else if (count == 1 && scu_op_shows_as_it_is(ops, (ScuColor){0}))
        /* Set even if it is there, as it may be a draft that has been written since. */
        scu_tile_map_set(&update->slot->map, pos, scu_tile_ref(ops->tile));
    else
        set_derived(update, pos, scu_scene_sign_ops(update->scene, ops, count, (ScuColor){0}),
                    scu_op_covers(ops));
}

static ScuAlphaKind alpha_of(const ScuTile *tile)
{
    return !tile ? SCU_ALPHA_EMPTY : scu_tile_is_opaque(tile) ? SCU_ALPHA_OPAQUE : SCU_ALPHA_MIXED;
}

static void update_from_source(Update *update, ScuTilePos pos)
{
    const Inputs *inputs = update->slot->inputs;
    const ScuDerivation *derivation = &inputs->derivation;
    ScuTile *own = own_tile(inputs, pos);
    uint64_t signature = scu_mix(derivation->signature, scu_tile_revision(own));
    ScuRect tiles = tiles_read_at(derivation, pos);
    ScuAlphaKind around = alpha_of(scu_tile_map_get(inputs->source, scu_nth_tile(tiles, 0)));
    for (int y = tiles.y; y < scu_rect_bottom(tiles); y++) {
        for (int x = tiles.x; x < scu_rect_right(tiles); x++) {
            const ScuTile *tile = scu_tile_map_get(inputs->source, (ScuTilePos){x, y});
            signature = scu_mix(signature, scu_tile_revision(tile));
            around = alpha_of(tile) == around ? around : SCU_ALPHA_MIXED;
        }
    }
    ScuPixel flat = {0};
    const ScuDerivationKind *kind = derivation->kind;
    if (inputs->has_base && (!own || around == SCU_ALPHA_EMPTY))
        scu_tile_map_set(&update->slot->map, pos, scu_tile_ref(own));
    else if ((!own && around == SCU_ALPHA_EMPTY) ||
             (kind->is_flat && kind->is_flat(derivation->settings, alpha_of(own), around, &flat)))
        set_flat(update, pos, flat);
    else
        set_derived(update, pos, signature, inputs->has_base && scu_tile_is_opaque(own));
}

/* The positions that read any of some blocks, or lie in one. */
static GArray *positions_affected(const ScuDerivation *derivation, const ScuTileMap *blocks)
{
    g_autoptr(GArray) changed = scu_tile_map_list(blocks, SCU_ALL_TILES);
    g_autoptr(ScuTileMap) affected = NULL;
    for (guint i = 0; i < changed->len; i++) {
        ScuTilePos block = g_array_index(changed, ScuTileEntry, i).pos;
        ScuRect own = scu_rect_enlarge((ScuRect){block.x, block.y, 1, 1}, SCU_MAP_BLOCK_SHIFT);
        ScuRect readers =
            tiles_near(own, derivation->reach, -derivation->offset_x, -derivation->offset_y);
        scu_positions_add(&affected, scu_rect_intersect(readers, SCU_ALL_TILES));
        scu_positions_add(&affected, own);
    }
    return scu_tile_map_list(affected, SCU_ALL_TILES);
}

static void slot_clear(void *data)
{
    Slot *slot = data;
    inputs_unref(slot->inputs);
    scu_tile_map_unref(slot->map);
    *slot = (Slot){0};
}

/* Takes the inputs. */
static void update_slot(Slot *slot, Inputs *inputs)
{
    if (slot->inputs && (slot->inputs->derivation.signature != inputs->derivation.signature ||
                         !slot->inputs->source != !inputs->source))
        slot_clear(slot);
    g_autoptr(ScuPlan) nothing = scu_plan_new((ScuColor){0});
    g_autoptr(ScuTileMap) blocks = NULL;
    scu_plans_add_changed_blocks(&blocks, slot->inputs ? slot->inputs->plan : nothing,
                                 inputs->plan);
    inputs_unref(slot->inputs);
    slot->inputs = inputs;

    g_autoptr(GArray) positions = positions_affected(&inputs->derivation, blocks);
    g_autoptr(ScuScene) scene = scu_scene_new(inputs->plan, 0);
    g_autoptr(GArray) ops = g_array_new(false, false, sizeof(ScuOp));
    Update update = {slot, scene, ops};
    for (guint i = 0; i < positions->len; i++) {
        ScuTilePos pos = g_array_index(positions, ScuTileEntry, i).pos;
        (inputs->source ? update_from_source : update_picture)(&update, pos);
    }
    scu_tile_unref(update.flat);
}

static ScuTileMap *derive(ScuDerivedCache *cache, guint index, Inputs inputs)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
    if (!cache->slots) {
        cache->slots = g_array_new(false, true, sizeof(Slot));
        g_array_set_clear_func(cache->slots, slot_clear);
    }
    g_array_set_size(cache->slots, MAX(cache->slots->len, index + 1));
    Slot *slot = &g_array_index(cache->slots, Slot, index);
    update_slot(slot, g_atomic_rc_box_dup(sizeof inputs, &inputs));
    return scu_tile_map_ref(slot->map);
}

static ScuPlan *add_paint(ScuPlan *plan, const ScuTileMap *paint)
{
    scu_plan_add(plan, (ScuStep){SCU_STEP_LAYER, SCU_PLAIN_BLENDING,
                                 scu_plan_own_map(plan, scu_tile_map_ref(paint))});
    return plan;
}

ScuTileMap *scu_derive(ScuDerivedCache *cache, guint slot, const ScuTileMap *source,
                       ScuDerivation derivation)
{
    ScuPlan *plan = add_paint(scu_plan_new((ScuColor){0}), source);
    return derive(cache, slot, (Inputs){plan, source, derivation});
}

ScuTileMap *scu_derive_on(ScuDerivedCache *cache, guint slot, const ScuTileMap *source,
                          const ScuTileMap *base, ScuDerivation derivation)
{
    ScuPlan *plan = add_paint(add_paint(scu_plan_new((ScuColor){0}), source), base);
    return derive(cache, slot, (Inputs){plan, source, derivation, true, base});
}

ScuTileMap *scu_derive_picture(ScuDerivedCache *cache, guint slot, ScuPlan *plan)
{
    return derive(cache, slot, (Inputs){scu_plan_ref(plan)});
}

/* The cache */

ScuDerivedCache *scu_derived_cache_new(void)
{
    ScuDerivedCache *cache = g_atomic_rc_box_new0(ScuDerivedCache);
    g_mutex_init(&cache->lock);
    return cache;
}

ScuDerivedCache *scu_derived_cache_ref(ScuDerivedCache *cache)
{
    return cache ? g_atomic_rc_box_acquire(cache) : NULL;
}

static void cache_clear(void *data)
{
    ScuDerivedCache *cache = data;
    g_clear_pointer(&cache->slots, g_array_unref);
    g_mutex_clear(&cache->lock);
}

void scu_derived_cache_unref(ScuDerivedCache *cache)
{
    if (cache)
        g_atomic_rc_box_release_full(cache, cache_clear);
}

void scu_derived_cache_trim(ScuDerivedCache *cache, guint count)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
    if (cache->slots && cache->slots->len > count)
        g_array_set_size(cache->slots, count);
}
