#include "gpu/slots.h"

#include "gpu/shared.h"

#include "gpu/layout.h"

#include <stdatomic.h>
#include <string.h>

typedef struct {
    uint64_t key; /* 0 if it is empty */
    _Atomic uint64_t used;
} Slot;

struct ScuSlots {
    Slot *slots;
    size_t capacity;
    GHashTable *by_key;
    uint64_t batch;
    /* Slots by age as they were at some batch, the oldest last. Sorting them is rare. */
    GPtrArray *victims;
    uint64_t sorted_at;
};

ScuSlots *scu_slots_new(size_t capacity)
{
    ScuSlots *slots = g_new(ScuSlots, 1);
    *slots =
        (ScuSlots){g_new0(Slot, capacity), capacity, g_hash_table_new(g_int64_hash, g_int64_equal),
                   .victims = g_ptr_array_new()};
    return slots;
}

void scu_slots_free(ScuSlots *slots)
{
    g_ptr_array_unref(slots->victims);
    g_hash_table_unref(slots->by_key);
    g_free(slots->slots);
    g_free(slots);
}

size_t scu_slots_filled(const ScuSlots *slots)
{
    return g_hash_table_size(slots->by_key);
}

void scu_slots_begin(ScuSlots *slots)
{
    slots->batch++;
}

/* Uniform tiles of one colour share a slot. Inverted, a colour is far above any revision. */
uint64_t scu_slot_key(const ScuTile *tile)
{
    ScuPixel pixel;
    if (!scu_tile_is_uniform(tile, &pixel))
        return scu_tile_revision(tile);
    uint64_t bits = 0;
    for (int c = SCU_A; c >= SCU_R; c--)
        bits = bits << 16 | pixel.channel[c];
    return ~bits;
}

int scu_slots_find(ScuSlots *slots, uint64_t key)
{
    Slot *slot = g_hash_table_lookup(slots->by_key, &key);
    if (!slot)
        return SCU_NO_SLOT;
    atomic_store_explicit(&slot->used, slots->batch, memory_order_relaxed);
    return (int)(slot - slots->slots);
}

static int compare_age(const void *a, const void *b)
{
    uint64_t first = (*(Slot *const *)a)->used;
    uint64_t second = (*(Slot *const *)b)->used;
    return (first < second) - (first > second);
}

static Slot *oldest_slot(ScuSlots *slots)
{
    for (;;) {
        if (slots->victims->len == 0) {
            for (size_t i = slots->capacity; i-- > 0;)
                g_ptr_array_add(slots->victims, &slots->slots[i]);
            g_ptr_array_sort(slots->victims, compare_age);
            slots->sorted_at = slots->batch;
        }
        Slot *slot = g_ptr_array_steal_index(slots->victims, slots->victims->len - 1);
        if (slot->used < slots->sorted_at)
            return slot;
    }
}

int scu_slots_claim(ScuSlots *slots, uint64_t key)
{
    Slot *slot = oldest_slot(slots);
    g_hash_table_remove(slots->by_key, slot);
    slot->key = key;
    slot->used = slots->batch;
    g_hash_table_add(slots->by_key, slot);
    return (int)(slot - slots->slots);
}
