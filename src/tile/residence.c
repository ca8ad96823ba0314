/* Which tiles have their pixels in memory.
 *
 * Invariants:
 * - A frozen tile always has pixels, a backing or a uniform colour.
 * - Pixels are dropped only by swapping the state from "resident, no pins" to 0. A pin of a
 *   resident tile is therefore one atomic addition, and takes no lock.
 * - A frozen tile with pixels is in one of two queues, except while it is being dropped. Drafts are
 *   in neither.
 *
 * A tile that is loaded for the first or second time is only passing, and soon makes way for the
 * next unless it is pinned again. So an export streams through a small window and displaces
 * nothing. The others are settled, and go oldest first, with a second chance for those pinned
 * lately. */
#include "tile/residence.h"
#include "base/system.h"
#include "tile/budget.h"
#include "tile/codec.h"
#include "tile/convert.h"
#include "tile/handle.h"
#include "tile/pool.h"

/* A layered export reads each tile twice: for its layer, and for the merged picture. */
enum { MOST_PASSES = 2 };
enum { MOST_PASSING = 512, MOST_QUEUED = 1 << 16, MOST_TRIES = 16 };

static GMutex lock;
static GQueue passing, settled;

static void enqueue(ScuTile *tile, GQueue *queue)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    tile->queue = queue;
    tile->link.data = tile;
    g_queue_push_tail_link(queue, &tile->link);
}

static void dequeue(ScuTile *tile)
{
    g_queue_unlink(g_steal_pointer(&tile->queue), &tile->link);
}

void scu_residence_enter(ScuTile *tile)
{
    enqueue(tile, &settled);
}

void scu_residence_leave(ScuTile *tile)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (tile->queue)
        dequeue(tile);
}

/* Fails if the tile is already being freed. */
static bool try_ref(ScuTile *tile)
{
    int references = tile->references;
    while (references > 0 &&
           !atomic_compare_exchange_weak(&tile->references, &references, references + 1))
        ;
    return references > 0;
}

/* A new reference to the first tile of a queue, past the `spared` newest, that nobody has wanted
 * lately. Those that somebody has are settled anew. */
static ScuTile *take_coldest(GQueue *queue, guint spared)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (guint left = 2 * queue->length; left > 0 && queue->length > spared; left--) {
        ScuTile *tile = g_queue_peek_head(queue);
        dequeue(tile);
        if (atomic_exchange(&tile->pinned_lately, false) || tile->state != SCU_RESIDENT) {
            tile->queue = &settled;
            g_queue_push_tail_link(&settled, &tile->link);
        } else if (try_ref(tile)) {
            return tile;
        }
    }
    return NULL;
}

/* False if the queue has nothing to drop. */
static bool drop_coldest(GQueue *queue, guint spared)
{
    g_autoptr(ScuTile) tile = take_coldest(queue, spared);
    if (!tile)
        return false;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&tile->lock);
    if (tile->form == SCU_FORM_PAINT && !tile->backing) {
        g_autoptr(GBytes) packed = scu_pixels_pack(tile->pixels);
        tile->backing = scu_backing_new(packed);
    }
    int unpinned = SCU_RESIDENT;
    if (atomic_compare_exchange_strong(&tile->state, &unpinned, 0))
        scu_pool_give(g_steal_pointer(&tile->pixels));
    else
        enqueue(tile, &settled);
    return true;
}

/* Puts it first in line, and says whether it was passing. */
static bool move_to_front(ScuTile *tile)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (tile->queue != &passing)
        return false;
    tile->pinned_lately = false;
    g_queue_unlink(&passing, &tile->link);
    g_queue_push_head_link(&passing, &tile->link);
    return true;
}

void scu_tile_end_pass(ScuTile *tile)
{
    if (tile && move_to_front(tile))
        drop_coldest(&passing, 0);
}

/* The helper is a thread that makes room before it is needed, and prefetches. */

static struct {
    GMutex lock;
    GCond wanted;
    GThread *thread;
    atomic_bool making_room;
    GQueue queue; /* of ScuTile, newest first */
} helper;

static bool is_getting_full(void)
{
    return scu_pool_bytes() > scu_budget_for_pixels() / 16 * 15;
}

static void fetch(ScuTile *tile)
{
    /* Whoever really needs it will meet the error. */
    if (scu_tile_pin(tile, NULL)) {
        tile->pinned_lately = true;
        scu_tile_unpin(tile);
    }
}

static void end_prefetch(ScuTile *tile)
{
    if (tile)
        tile->is_queued = false;
    scu_tile_unref(tile);
}

static void *help(G_GNUC_UNUSED void *nothing)
{
    /* Fetching ahead must never keep the pen off a core. */
    scu_lower_thread_priority();
    while (true) {
        g_mutex_lock(&helper.lock);
        while (!helper.making_room && g_queue_is_empty(&helper.queue))
            g_cond_wait(&helper.wanted, &helper.lock);
        ScuTile *next = g_queue_pop_head(&helper.queue);
        g_mutex_unlock(&helper.lock);

        if (next && next->references > 1)
            fetch(next);
        end_prefetch(next);
        if (helper.making_room)
            helper.making_room = is_getting_full() && drop_coldest(&settled, 0);
    }
    return NULL;
}

/* With its lock held. */
static void wake_helper(void)
{
    if (!helper.thread)
        helper.thread = g_thread_new("scumble-tiles", help, NULL);
    g_cond_signal(&helper.wanted);
}

void scu_tile_prefetch(ScuTile *tile)
{
    if (!tile || tile->form != SCU_FORM_PAINT)
        return;
    if (atomic_load_explicit(&tile->state, memory_order_relaxed) & SCU_RESIDENT) {
        atomic_store_explicit(&tile->pinned_lately, true, memory_order_relaxed);
        return;
    }
    if (scu_tile_is_derived(tile) || atomic_exchange(&tile->is_queued, true))
        return;
    /* Any more would push each other out again. */
    size_t most = MIN(scu_budget_for_pixels() / 2 / sizeof(ScuPixels), MOST_QUEUED);
    g_mutex_lock(&helper.lock);
    g_queue_push_head(&helper.queue, scu_tile_ref(tile));
    ScuTile *oldest = helper.queue.length > most ? g_queue_pop_tail(&helper.queue) : NULL;
    wake_helper();
    g_mutex_unlock(&helper.lock);
    end_prefetch(oldest);
}

bool scu_tiles_await_prefetch(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&helper.lock);
    return !g_queue_is_empty(&helper.queue);
}

/* Its older request stays in the queue, and will find nothing to do. */
void scu_tile_prefetch_first(ScuTile *tile)
{
    if (!scu_tile_is_resident(tile))
        tile->is_queued = false;
    scu_tile_prefetch(tile);
}

ScuPixels *scu_residence_take_pixels(void)
{
    if (is_getting_full() && !atomic_exchange(&helper.making_room, true)) {
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&helper.lock);
        wake_helper();
    }
    /* Whoever outruns the helper does its own dropping. */
    for (int i = 0; i < MOST_TRIES && scu_pool_bytes() >= scu_budget_for_pixels(); i++) {
        if (!drop_coldest(&settled, 0) && !drop_coldest(&passing, 0))
            break;
    }
    return scu_pool_take();
}

static bool unpack(ScuTile *tile, ScuPixels *pixels, GError **error)
{
    if (tile->form == SCU_FORM_UNIFORM) {
        scu_convert()->fill(pixels, tile->uniform);
        return true;
    }
    if (tile->backing->kind->load)
        return tile->backing->kind->load(tile->backing, pixels, error);
    g_autoptr(GBytes) packed = tile->backing->kind->read(tile->backing, error);
    return packed && scu_pixels_unpack(packed, pixels, error);
}

/* For a tile that is pinned. */
static bool load(ScuTile *tile, GError **error)
{
    /* Room is made first, so that no thread holds the locks of two tiles. */
    drop_coldest(&passing, MIN(MOST_PASSING, scu_budget_for_pixels() / 8 / sizeof(ScuPixels)));
    ScuPixels *pixels = scu_residence_take_pixels();

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&tile->lock);
    bool was_resident = tile->state & SCU_RESIDENT;
    if (was_resident || !unpack(tile, pixels, error)) {
        scu_pool_give(pixels);
        return was_resident;
    }
    tile->pixels = pixels;
    tile->state |= SCU_RESIDENT;
    /* A derived tile is drawn about as fast as fresh memory is cleared for one. */
    bool is_costly =
        tile->form == SCU_FORM_PAINT && tile->backing->kind->load && !scu_tile_is_derived(tile);
    bool settles = tile->passes == MOST_PASSES || is_costly;
    tile->passes += !settles && tile->form == SCU_FORM_PAINT;
    enqueue(tile, settles ? &settled : &passing);
    return true;
}

const ScuPixels *scu_tile_pin(ScuTile *tile, GError **error)
{
    static ScuPixels transparent;
    if (!tile)
        return &transparent;
    if (atomic_fetch_add_explicit(&tile->state, 1, memory_order_acquire) & SCU_RESIDENT) {
        atomic_store_explicit(&tile->pinned_lately, true, memory_order_relaxed);
    } else if (!load(tile, error)) {
        scu_tile_unpin(tile);
        return NULL;
    }
    return tile->pixels;
}

void scu_tile_unpin(ScuTile *tile)
{
    if (tile)
        atomic_fetch_sub_explicit(&tile->state, 1, memory_order_release);
}

bool scu_tile_is_resident(const ScuTile *tile)
{
    return !tile || tile->form != SCU_FORM_PAINT || tile->state & SCU_RESIDENT;
}

ScuBacking *scu_tile_backing(ScuTile *tile)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&tile->lock);
    return scu_backing_ref(tile->backing);
}

void scu_tile_set_backing(ScuTile *tile, ScuBacking *taken)
{
    g_mutex_lock(&tile->lock);
    ScuBacking *old = tile->backing;
    tile->backing = taken;
    g_mutex_unlock(&tile->lock);
    scu_backing_unref(old);
}

GBytes *scu_tile_pack(ScuTile *tile, GError **error)
{
    g_autoptr(ScuBacking) backing = scu_tile_backing(tile);
    if (backing && !backing->kind->load) {
        /* A backing that has gone bad does not matter while the pixels are here. */
        bool resident = scu_tile_is_resident(tile);
        GBytes *packed = backing->kind->read(backing, resident ? NULL : error);
        if (packed || !resident)
            return packed;
    }
    const ScuPixels *pixels = scu_tile_pin(tile, error);
    if (!pixels)
        return NULL;
    GBytes *packed = scu_pixels_pack(pixels);
    scu_tile_unpin(tile);
    return packed;
}
