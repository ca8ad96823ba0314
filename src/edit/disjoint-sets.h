/* Union-find, over an array in which each number names another of its set, or itself if it leads.
 */
#pragma once

#include <glib.h>
#include <stdint.h>

static inline uint32_t *scu_sets_new(uint32_t count)
{
    uint32_t *sets = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        sets[i] = i;
    return sets;
}

static inline uint32_t scu_sets_leader(uint32_t *sets, uint32_t member)
{
    while (sets[member] != member)
        member = sets[member] = sets[sets[member]];
    return member;
}

/* Joins two leaders' sets under the one with the higher peak, and gives that. */
static inline uint32_t scu_sets_join(uint32_t *sets, const float *peaks, uint32_t a, uint32_t b)
{
    return sets[a] = sets[b] = peaks[b] > peaks[a] ? b : a;
}
