#include "brush/surface.h"

#include "base/parallel.h"
#include "brush/pickup.h"
#include "brush/stroke-tile.h"
#include "document/selection.h"
#include "tile/budget.h"

/* Work is reckoned in pixels of a plain round dab. */
enum {
    QUEUE_LENGTH = 1024,
    MOST_QUEUED_WORK = 1 << 26,
    LEAST_WORK_TO_SHARE = 150000, /* below it, waking the other cores costs more than they save */
    LEAST_TILES_TO_SHARE = 64,    /* likewise, when they are frozen */
    WORK_OF_A_DAB = 300,
    WORK_OF_OPENING = 3 * SCU_TILE_AREA,
};

typedef struct {
    ScuStrokeTile tile;
    uint16_t *queue; /* indices of dabs */
    int queued, capacity;
    size_t last_moment; /* at which a dab came */
    bool wiped;         /* by the last roll-back */
    bool map_is_stale;
    bool awaits_blending; /* see scu_surface_end_work() */
    int buffer_count;     /* as last counted */
    GList link;           /* among the open ones, if it has any */
} Entry;

typedef struct {
    size_t moment;
    ScuColor color;
} PickedUp;

struct ScuSurface {
    const ScuDocument *document;
    ScuTarget target;
    ScuFinish finish;
    ScuRect reach; /* of paint */
    GError *error;

    ScuRect tiles; /* of the canvas */
    Entry ***rows; /* each made when first needed */
    GPtrArray *entries;

    ScuDab *dabs;
    int dab_count;
    size_t work;
    GPtrArray *waiting; /* entries with dabs in their queues */

    GQueue open;         /* entries with buffers, the one painted longest ago first */
    size_t buffer_count; /* theirs together */

    size_t moment;
    size_t settled_moment;
    size_t replayed_moments; /* what comes before this has been painted once already */
    GArray *picked_up;       /* what each smudge found, so that a replay finds the same */
    size_t pickups;

    ScuTileMap *shown;
    GPtrArray *stale; /* entries whose tiles in that map are out of date */
};

static void entry_free(void *data)
{
    Entry *entry = data;
    scu_stroke_tile_clear(&entry->tile);
    g_free(entry->queue);
    g_free(entry);
}

ScuSurface *scu_surface_new(const ScuDocument *document, const ScuTarget *target,
                            const ScuFinish *finish)
{
    ScuRect tiles = scu_tiles_touching(scu_document_rect(document));
    ScuSurface *surface = g_new(ScuSurface, 1);
    *surface = (ScuSurface){
        .document = document,
        .target = *target,
        .finish = *finish,
        .reach = scu_selection_reach(document),
        .tiles = tiles,
        .rows = g_new0(Entry **, tiles.height),
        .entries = g_ptr_array_new_with_free_func(entry_free),
        .dabs = g_new(ScuDab, QUEUE_LENGTH),
        .waiting = g_ptr_array_new(),
        .picked_up = g_array_new(false, false, sizeof(PickedUp)),
        .shown = scu_tile_map_ref(target->tiles),
        .stale = g_ptr_array_new(),
    };
    return surface;
}

void scu_surface_free(ScuSurface *surface)
{
    if (!surface)
        return;
    g_ptr_array_unref(surface->stale);
    scu_tile_map_unref(surface->shown);
    g_array_unref(surface->picked_up);
    g_ptr_array_unref(surface->waiting);
    g_free(surface->dabs);
    g_ptr_array_unref(surface->entries);
    for (int y = 0; y < surface->tiles.height; y++)
        g_free(surface->rows[y]);
    g_free(surface->rows);
    g_clear_error(&surface->error);
    g_free(surface);
}

static Entry *entry_at(ScuSurface *surface, ScuTilePos pos)
{
    if (!surface->rows[pos.y])
        surface->rows[pos.y] = g_new0(Entry *, surface->tiles.width);
    Entry **entry = &surface->rows[pos.y][pos.x];
    if (!*entry) {
        *entry = g_new0(Entry, 1);
        scu_stroke_tile_init(&(*entry)->tile, surface->document, &surface->target, pos);
        (*entry)->link.data = *entry;
        g_ptr_array_add(surface->entries, *entry);
    }
    return *entry;
}

static void mark_stale(ScuSurface *surface, Entry *entry)
{
    if (!entry->map_is_stale)
        g_ptr_array_add(surface->stale, entry);
    entry->map_is_stale = true;
}

static void show_entry(ScuSurface *surface, const Entry *entry)
{
    scu_tile_map_set(&surface->shown, entry->tile.buffers.pos, scu_stroke_tile_show(&entry->tile));
}

static void count_buffers(ScuSurface *surface, Entry *entry)
{
    int count = scu_stroke_tile_buffer_count(&entry->tile);
    if (count == entry->buffer_count && surface->open.tail == &entry->link)
        return;
    if (entry->buffer_count > 0)
        g_queue_unlink(&surface->open, &entry->link);
    surface->buffer_count -= entry->buffer_count;
    entry->buffer_count = count;
    surface->buffer_count += entry->buffer_count;
    if (entry->buffer_count > 0)
        g_queue_push_tail_link(&surface->open, &entry->link);
}

/* The map must let go of the draft too. */
static void note_closed(ScuSurface *surface, Entry *entry)
{
    count_buffers(surface, entry);
    show_entry(surface, entry);
    if (entry->queued == 0) {
        g_clear_pointer(&entry->queue, g_free);
        entry->capacity = 0;
    }
}

static void blend_now(ScuSurface *surface, Entry *entry)
{
    if (entry->awaits_blending && !surface->error)
        scu_stroke_tile_end(&entry->tile, &surface->finish, scu_tile_rect(entry->tile.buffers.pos),
                            &surface->error);
    entry->awaits_blending = false;
}

static void close_oldest(ScuSurface *surface, size_t most_buffers)
{
    while (surface->buffer_count > most_buffers) {
        Entry *entry = g_queue_peek_head(&surface->open);
        blend_now(surface, entry);
        scu_stroke_tile_close(&entry->tile);
        note_closed(surface, entry);
    }
}

typedef struct {
    const ScuSurface *surface;
    Entry *const *entries;
} Round;

static bool paint_entry(void *context, size_t index, GError **error)
{
    const Round *round = context;
    const ScuSurface *surface = round->surface;
    Entry *entry = round->entries[index];
    return scu_stroke_tile_paint(&entry->tile, &surface->target, &surface->finish, surface->dabs,
                                 entry->queue, entry->queued, error);
}

static void paint_round(ScuSurface *surface, Entry *const *entries, size_t count)
{
    Round round = {surface, entries};
    bool shared = surface->work >= LEAST_WORK_TO_SHARE;
    if (shared && !surface->error)
        scu_parallel_try(count, paint_entry, &round, NULL, &surface->error);
    for (size_t i = 0; i < count; i++) {
        if (!shared && !surface->error)
            paint_entry(&round, i, &surface->error);
        entries[i]->queued = 0;
        mark_stale(surface, entries[i]);
        count_buffers(surface, entries[i]);
    }
}

/* Open tiles may hold half of the budget for pixels, and a round may add a quarter. */
static void paint_queued(ScuSurface *surface)
{
    GPtrArray *waiting = surface->waiting;
    if (surface->dab_count == 0)
        return;
    size_t budget = scu_budget_for_pixels() / sizeof(ScuPixels);
    size_t round = budget / 4 / SCU_MOST_STROKE_TILE_BUFFERS + 1;
    for (size_t done = 0; done < waiting->len; done += round) {
        paint_round(surface, (Entry **)waiting->pdata + done, MIN(round, waiting->len - done));
        close_oldest(surface, budget / 2);
    }
    g_ptr_array_set_size(waiting, 0);
    surface->dab_count = 0;
    surface->work = 0;
}

bool scu_surface_check(const ScuSurface *surface, GError **error)
{
    if (surface->error)
        g_propagate_error(error, g_error_copy(surface->error));
    return !surface->error;
}

bool scu_surface_flush(ScuSurface *surface, GError **error)
{
    for (guint i = 0; i < surface->stale->len; i++)
        blend_now(surface, surface->stale->pdata[i]);
    paint_queued(surface);
    return scu_surface_check(surface, error);
}

static bool takes_paint(const ScuSurface *surface, const Entry *entry)
{
    return entry->tile.selected && (entry->tile.before || !surface->finish.adds_no_paint) &&
           (entry->wiped || surface->moment >= surface->replayed_moments);
}

static void enqueue(ScuSurface *surface, Entry *entry)
{
    if (entry->last_moment < surface->settled_moment)
        scu_stroke_tile_keep(&entry->tile);
    if (entry->queued == 0) {
        g_ptr_array_add(surface->waiting, entry);
        surface->work += entry->tile.shown ? 0 : WORK_OF_OPENING;
    }
    if (entry->queued == entry->capacity) {
        entry->capacity = MAX(2 * entry->capacity, 16);
        entry->queue = g_renew(uint16_t, entry->queue, entry->capacity);
    }
    entry->queue[entry->queued++] = (uint16_t)surface->dab_count;
    entry->last_moment = surface->moment;
}

static size_t work_of(const ScuDab *dab, ScuRect bounds)
{
    bool pigment = dab->strength[SCU_DAB_PIGMENT] + dab->strength[SCU_DAB_PIGMENT_LOCKED] > 0;
    size_t cost = 1 + dab->has_grain + 3 * (dab->footprint.kind == SCU_DAB_TIP) + 12 * pigment;
    return WORK_OF_A_DAB + cost * scu_rect_area(bounds);
}

void scu_surface_stamp(ScuSurface *surface, const ScuDab *dab)
{
    ScuRect bounds = scu_rect_intersect(dab->footprint.bounds, surface->reach);
    ScuRect tiles = scu_tiles_touching(bounds);
    bool has_corners = tiles.width > 1 && tiles.height > 1; /* which the dab may miss */
    bool queued = false;
    for (ScuTilePos pos = {.y = tiles.y}; pos.y < scu_rect_bottom(tiles); pos.y++) {
        for (pos.x = tiles.x; pos.x < scu_rect_right(tiles); pos.x++) {
            if (has_corners &&
                scu_rect_is_empty(scu_footprint_rows(&dab->footprint, scu_tile_rect(pos))))
                continue;
            Entry *entry = entry_at(surface, pos);
            if (takes_paint(surface, entry)) {
                enqueue(surface, entry);
                queued = true;
            }
        }
    }
    if (!queued)
        return;
    surface->dabs[surface->dab_count++] = *dab;
    surface->work += work_of(dab, bounds);
    if (surface->dab_count == QUEUE_LENGTH || surface->work > MOST_QUEUED_WORK)
        paint_queued(surface);
}

const ScuPixels *scu_surface_pin(ScuSurface *surface, ScuTilePos pos, ScuTile **pinned)
{
    Entry *entry = entry_at(surface, pos);
    blend_now(surface, entry);
    *pinned = NULL;
    const ScuPixels *pixels =
        surface->error ? NULL : scu_stroke_tile_pin(&entry->tile, pinned, &surface->error);
    return pixels ? pixels : scu_tile_pin(NULL, NULL);
}

const ScuDabBuffers *scu_surface_begin_work(ScuSurface *surface, ScuTilePos pos)
{
    Entry *entry = entry_at(surface, pos);
    if (surface->error || !takes_paint(surface, entry))
        return NULL;
    if (entry->last_moment < surface->settled_moment) {
        blend_now(surface, entry);
        scu_stroke_tile_keep(&entry->tile);
    }
    entry->last_moment = surface->moment;
    return scu_stroke_tile_begin(&entry->tile, &surface->target, &surface->finish, &surface->error)
               ? &entry->tile.buffers
               : NULL;
}

void scu_surface_end_work(ScuSurface *surface, ScuRect changed)
{
    Entry *entry = entry_at(surface, scu_tile_at(changed.x, changed.y));
    /* A blend mode is applied to a whole tile, so that waits until the tile is wanted. */
    entry->awaits_blending = surface->finish.blend != SCU_BLEND_NORMAL;
    if (!entry->awaits_blending)
        scu_stroke_tile_end(&entry->tile, &surface->finish, changed, &surface->error);
    mark_stale(surface, entry);
    count_buffers(surface, entry);
    /* Paint and its height each have a surface, and share the budget. */
    close_oldest(surface, scu_budget_for_pixels() / sizeof(ScuPixels) / 3);
}

static ScuColor average(ScuSurface *surface, float x, float y, float radius, float pigment)
{
    /* Past the canvas's edge there is nothing to pick up, not even transparency. */
    ScuRect canvas = scu_document_rect(surface->document);
    x = CLAMP(x, 0, (float)canvas.width);
    y = CLAMP(y, 0, (float)canvas.height);
    radius = MAX(radius, 1);
    const float weighs_by_1_less_q = 0.5F;
    ScuPickup pickup;
    pickup.footprint =
        scu_round_footprint(x, y, (ScuEllipse){radius, radius, 1, 0}, weighs_by_1_less_q, true);
    pickup.pigment = pigment;
    pickup.as_paint = surface->finish.mixes_as_paint;
    pickup.row_step = 1;

    /* A large circle is read in some of its rows, and in others the next time. */
    float most_rows = pigment > 0 || pickup.as_paint ? 16 : 32;
    while (2 * radius > most_rows * (float)pickup.row_step && 2 * pickup.row_step <= canvas.height)
        pickup.row_step *= 2;
    pickup.row_remainder = (int)(surface->pickups * 0x9e3779b9U >> 24 & 0xff);

    const ScuPickupKernels *kernels = SCU_KERNELS(scu_pickup_kernels);
    kernels->start(&pickup);
    ScuRect bounds = scu_rect_intersect(pickup.footprint.bounds, canvas);
    ScuRect tiles = scu_tiles_touching(bounds);
    for (ScuTilePos pos = {.y = tiles.y}; pos.y < scu_rect_bottom(tiles); pos.y++) {
        for (pos.x = tiles.x; pos.x < scu_rect_right(tiles); pos.x++) {
            ScuTile *pinned;
            const ScuPixels *pixels = scu_surface_pin(surface, pos, &pinned);
            kernels->add(&pickup, pixels, scu_rect_intersect(bounds, scu_tile_rect(pos)));
            scu_tile_unpin(pinned);
        }
    }
    return kernels->mean(&pickup);
}

ScuColor scu_surface_pick_up(ScuSurface *surface, float x, float y, float radius, float pigment)
{
    if (surface->pickups == surface->picked_up->len) {
        paint_queued(surface);
        PickedUp found = {surface->moment, average(surface, x, y, radius, pigment)};
        g_array_append_val(surface->picked_up, found);
    }
    return g_array_index(surface->picked_up, PickedUp, surface->pickups++).color;
}

void scu_surface_set_moment(ScuSurface *surface, size_t moment)
{
    surface->moment = moment;
}

void scu_surface_settle(ScuSurface *surface)
{
    paint_queued(surface);
    g_array_set_size(surface->picked_up, 0);
    surface->pickups = 0;
    surface->settled_moment = surface->moment;
}

void scu_surface_roll_back(ScuSurface *surface, size_t moment)
{
    for (guint i = 0; i < surface->entries->len; i++) {
        Entry *entry = surface->entries->pdata[i];
        entry->wiped = (scu_stroke_tile_is_painted(&entry->tile) || entry->queued) &&
                       entry->last_moment >= moment;
        if (!entry->wiped)
            continue;
        if (entry->queued)
            g_ptr_array_remove_fast(surface->waiting, entry);
        entry->queued = 0;
        entry->awaits_blending = false;
        scu_stroke_tile_wipe(&entry->tile);
        note_closed(surface, entry);
    }
    guint kept = surface->picked_up->len;
    while (kept > 0 && g_array_index(surface->picked_up, PickedUp, kept - 1).moment >= moment)
        kept--;
    g_array_set_size(surface->picked_up, kept);
    surface->pickups = 0;
    surface->replayed_moments = moment;
}

const ScuTileMap *scu_surface_show(ScuSurface *surface)
{
    for (guint i = 0; i < surface->stale->len; i++) {
        Entry *entry = surface->stale->pdata[i];
        show_entry(surface, entry);
        entry->map_is_stale = false;
    }
    g_ptr_array_set_size(surface->stale, 0);
    return surface->shown;
}

typedef struct {
    Entry *const *entries;
    ScuTile **frozen;
} Freezing;

static void freeze_entry(void *context, size_t index)
{
    const Freezing *freezing = context;
    freezing->frozen[index] = scu_stroke_tile_freeze(&freezing->entries[index]->tile);
}

bool scu_surface_freeze(ScuSurface *surface, ScuTileMap **map)
{
    guint count = surface->entries->len;
    g_autofree ScuTile **frozen = g_new(ScuTile *, count);
    Freezing freezing = {(Entry **)surface->entries->pdata, frozen};
    if (count >= LEAST_TILES_TO_SHARE)
        scu_parallel_for(count, freeze_entry, &freezing);
    bool changed = false;
    for (guint i = 0; i < count; i++) {
        if (count < LEAST_TILES_TO_SHARE)
            freeze_entry(&freezing, i);
        const ScuStrokeTile *tile = &freezing.entries[i]->tile;
        g_autoptr(ScuTile) shown = frozen[i];
        if (shown == tile->before)
            continue;
        scu_tile_map_set(map, tile->buffers.pos, g_steal_pointer(&shown));
        changed = true;
    }
    return changed;
}

size_t scu_surface_tile_copies(const ScuSurface *surface)
{
    size_t copies = 0;
    for (guint i = 0; i < surface->entries->len; i++)
        copies += ((const Entry *)surface->entries->pdata[i])->tile.copies;
    return copies;
}
