/* How the memory budget is shared out. What is left is for handles, maps and the screen. */
#pragma once

#include <scumble/store.h>

static inline size_t scu_budget_for_pixels(void)
{
    return scu_memory_budget() / 4 * 3;
}

static inline size_t scu_budget_for_packed_tiles(void)
{
    return scu_memory_budget() / 8;
}

static inline size_t scu_budget_for_unpacked_coverage(void)
{
    return scu_memory_budget() / 32;
}

/* For each pixel's difference from the one that a fill or a wand starts at. */
static inline size_t scu_budget_for_fills(void)
{
    return scu_memory_budget() / 32;
}
