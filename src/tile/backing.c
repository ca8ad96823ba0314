#include "tile/backing.h"

#include "base/error.h"
#include "tile/budget.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <unistd.h>

void scu_backing_init(ScuBacking *backing, const ScuBackingKind *kind)
{
    backing->kind = kind;
    g_atomic_ref_count_init(&backing->references);
}

ScuBacking *scu_backing_ref(ScuBacking *backing)
{
    if (backing)
        g_atomic_ref_count_inc(&backing->references);
    return backing;
}

void scu_backing_unref(ScuBacking *backing)
{
    if (backing && g_atomic_ref_count_dec(&backing->references))
        backing->kind->free(backing);
}

/* In memory */

typedef struct {
    ScuBacking backing;
    GBytes *packed;
} Held;

static atomic_size_t held_bytes;

size_t scu_backing_bytes(void)
{
    return held_bytes;
}

static GBytes *held_read(const ScuBacking *backing, G_GNUC_UNUSED GError **error)
{
    return g_bytes_ref(((const Held *)backing)->packed);
}

static void held_free(ScuBacking *backing)
{
    Held *held = (Held *)backing;
    held_bytes -= g_bytes_get_size(held->packed);
    g_bytes_unref(held->packed);
    g_free(held);
}

static ScuBacking *hold(GBytes *packed)
{
    static const ScuBackingKind kind = {held_read, held_free};
    Held *held = g_new(Held, 1);
    scu_backing_init(&held->backing, &kind);
    held->packed = g_bytes_ref(packed);
    held_bytes += g_bytes_get_size(packed);
    return &held->backing;
}

/* In the temporary file, whose slots are whole grains and are used again for the same size */

enum { GRAIN = 1024, MOST_GRAINS = 2 * sizeof(ScuPixels) / GRAIN };

typedef struct {
    ScuBacking backing;
    off_t offset;
    size_t size;
} Spilled;

static struct {
    GMutex lock;
    int file; /* open while any slot is in use */
    size_t slots_in_use;
    off_t end;
    GSList *free_slots[MOST_GRAINS + 1];
} spill;

static size_t grains(size_t size)
{
    return (size + GRAIN - 1) / GRAIN;
}

/* Not in /tmp, which is often memory itself. */
static int open_nameless_file(void)
{
    g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "scumble-XXXXXX", NULL);
    int file = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (file >= 0)
        g_unlink(path);
    return file;
}

/* Gives its offset, or -1. */
static off_t take_slot(size_t size)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spill.lock);
    if (spill.slots_in_use == 0)
        spill.file = open_nameless_file();
    if (spill.file < 0)
        return -1;
    spill.slots_in_use++;
    GSList **free_slots = &spill.free_slots[grains(size)];
    off_t offset = spill.end;
    if (*free_slots) {
        offset = (off_t)GPOINTER_TO_SIZE((*free_slots)->data) * GRAIN;
        *free_slots = g_slist_delete_link(*free_slots, *free_slots);
    } else {
        spill.end += (off_t)grains(size) * GRAIN;
    }
    return offset;
}

static void give_slot(off_t offset, size_t size)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spill.lock);
    GSList **free_slots = &spill.free_slots[grains(size)];
    *free_slots = g_slist_prepend(*free_slots, GSIZE_TO_POINTER(offset / GRAIN));
    if (--spill.slots_in_use > 0)
        return;
    close(spill.file);
    spill.end = 0;
    for (size_t i = 0; i <= MOST_GRAINS; i++)
        g_clear_slist(&spill.free_slots[i], NULL);
}

static GBytes *spilled_read(const ScuBacking *backing, GError **error)
{
    const Spilled *spilled = (const Spilled *)backing;
    g_autofree void *bytes = g_malloc(spilled->size);
    if (pread(spill.file, bytes, spilled->size, spilled->offset) == (ssize_t)spilled->size)
        return g_bytes_new_take(g_steal_pointer(&bytes), spilled->size);
    scu_set_error(error, SCU_ERROR_IO, "Could not read back paint that was set aside in \"%s\": %s",
                  g_get_user_cache_dir(), g_strerror(errno));
    return NULL;
}

static void spilled_free(ScuBacking *backing)
{
    Spilled *spilled = (Spilled *)backing;
    give_slot(spilled->offset, spilled->size);
    g_free(spilled);
}

static ScuBacking *try_to_spill(GBytes *packed)
{
    static const ScuBackingKind kind = {spilled_read, spilled_free};
    size_t size;
    const void *bytes = g_bytes_get_data(packed, &size);
    off_t offset = grains(size) <= MOST_GRAINS ? take_slot(size) : -1;
    if (offset < 0)
        return NULL;
    if (pwrite(spill.file, bytes, size, offset) != (ssize_t)size) {
        give_slot(offset, size);
        return NULL;
    }
    Spilled *spilled = g_new(Spilled, 1);
    *spilled = (Spilled){.offset = offset, .size = size};
    scu_backing_init(&spilled->backing, &kind);
    return &spilled->backing;
}

ScuBacking *scu_backing_new(GBytes *packed)
{
    bool fits = held_bytes + g_bytes_get_size(packed) <= scu_budget_for_packed_tiles();
    ScuBacking *spilled = fits ? NULL : try_to_spill(packed);
    return spilled ? spilled : hold(packed);
}
