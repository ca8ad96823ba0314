/* How the memory budget is shared out. What is left is for handles and the screen. */
#pragma once

#include <scumble/store.h>

/* Counts memory that maps and lists of tiles take, or give back if it is negative. */
void scu_budget_add_overhead(ssize_t bytes);
/* Three quarters, less that overhead, which on a huge canvas is tens of megabytes. */
size_t scu_budget_for_pixels(void);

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
