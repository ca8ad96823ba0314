/* Pixels come from 2 MiB slabs, each one huge page: composing streams through hundreds of
 * megabytes, and with small pages it would spend its time on page faults and TLB misses. */
#include "tile/pool.h"

#include "base/system.h"

#include <sanitizer/asan_interface.h>
#include <stdatomic.h>

enum {
    SLAB_SLOTS = 64,
    SLAB_BYTES = SLAB_SLOTS * sizeof(ScuPixels),
    SPARE_SLABS = 16,
};
G_STATIC_ASSERT((int)SLAB_BYTES == SCU_HUGE_PAGE_BYTES);

/* Lies in the slab's slot 0, so that rounding an address down finds it. */
typedef struct {
    GList link;
    uint64_t free_slots;
    bool is_huge;
} Slab;

static const uint64_t all_free = ~(uint64_t)1;

static GMutex lock;
static GQueue with_room; /* empty ones last, so that they stay empty */
static GSList *unused;   /* addresses of slabs that have no memory behind them */
static int empty_slabs;
static atomic_size_t taken;
static atomic_int hurries;

/* Mapping stalls every thread that is having a page cleared, so it is done for many slabs at once,
 * and never undone. With the lock held. */
static Slab *unused_slab(void)
{
    if (!unused) {
        size_t count;
        char *first = scu_huge_pages_map(&count);
        if (!first)
            g_error("Out of memory for pixels");
        for (size_t i = count; i-- > 0;)
            unused = g_slist_prepend(unused, first + i * SLAB_BYTES);
    }
    Slab *slab = unused->data;
    unused = g_slist_delete_link(unused, unused);
    return slab;
}

static void start_slab(Slab *slab)
{
    /* Clearing a huge page can take milliseconds. Small ones spread that over the tiles. */
    bool is_huge = hurries == 0;
    if (!is_huge)
        scu_huge_page_advise(slab, SCU_PAGE_SPLIT);
    *slab = (Slab){.link.data = slab, .free_slots = all_free, .is_huge = is_huge};
    ASAN_POISON_MEMORY_REGION(slab + 1, SLAB_BYTES - sizeof *slab);
}

static void give_back_slab(Slab *slab)
{
    if (!slab->is_huge)
        scu_huge_page_advise(slab, SCU_PAGE_JOIN);
    scu_huge_page_advise(slab, SCU_PAGE_DISCARD);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    unused = g_slist_prepend(unused, slab);
}

ScuPixels *scu_pool_take(void)
{
    g_mutex_lock(&lock);
    if (g_queue_is_empty(&with_room)) {
        /* The kernel clears a huge page slowly, so other threads carry on meanwhile. */
        Slab *fresh = unused_slab();
        g_mutex_unlock(&lock);
        start_slab(fresh);
        g_mutex_lock(&lock);
        g_queue_push_tail_link(&with_room, &fresh->link);
        empty_slabs++;
    }
    Slab *slab = g_queue_peek_head(&with_room);
    empty_slabs -= slab->free_slots == all_free;
    ScuPixels *pixels = (ScuPixels *)slab + __builtin_ctzll(slab->free_slots);
    slab->free_slots &= slab->free_slots - 1;
    if (!slab->free_slots)
        g_queue_unlink(&with_room, &slab->link);
    bool may_be_huge = !slab->free_slots && !slab->is_huge;
    slab->is_huge |= may_be_huge;
    taken += sizeof *pixels;
    g_mutex_unlock(&lock);

    /* The kernel joins the pages up in its own time. */
    if (may_be_huge)
        scu_huge_page_advise(slab, SCU_PAGE_JOIN);
    ASAN_UNPOISON_MEMORY_REGION(pixels, sizeof *pixels);
    return pixels;
}

void scu_pool_give(ScuPixels *pixels)
{
    ASAN_POISON_MEMORY_REGION(pixels, sizeof *pixels);
    size_t slot = (uintptr_t)pixels % SLAB_BYTES / sizeof *pixels;
    Slab *slab = (Slab *)(pixels - slot);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    taken -= sizeof *pixels;
    if (!slab->free_slots)
        g_queue_push_head_link(&with_room, &slab->link);
    slab->free_slots |= (uint64_t)1 << slot;
    if (slab->free_slots != all_free)
        return;

    g_queue_unlink(&with_room, &slab->link);
    if (empty_slabs < SPARE_SLABS) {
        g_queue_push_tail_link(&with_room, &slab->link);
        empty_slabs++;
    } else {
        g_clear_pointer(&locker, g_mutex_locker_free);
        give_back_slab(slab);
    }
}

void scu_pool_begin_hurry(void)
{
    hurries++;
}

void scu_pool_end_hurry(void)
{
    hurries--;
}

size_t scu_pool_bytes(void)
{
    return taken;
}
