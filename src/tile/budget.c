#include "tile/budget.h"

#include "base/system.h"

#include <stdatomic.h>

enum { MEGABYTE = 1 << 20 };

static atomic_size_t budget, overhead;

static size_t default_budget(void)
{
    const char *asked = g_getenv("SCUMBLE_MEMORY_MB");
    guint64 megabytes;
    if (asked && g_ascii_string_to_unsigned(asked, 10, 1, SIZE_MAX / MEGABYTE, &megabytes, NULL))
        return megabytes * MEGABYTE;
    if (asked)
        g_message("Ignoring SCUMBLE_MEMORY_MB: it must be a whole number of megabytes");
    return scu_machine_memory() / 2;
}

size_t scu_memory_budget(void)
{
    if (budget == 0)
        budget = default_budget();
    return budget;
}

void scu_set_memory_budget(size_t bytes)
{
    budget = bytes;
}

void scu_budget_add_overhead(ssize_t bytes)
{
    atomic_fetch_add_explicit(&overhead, bytes, memory_order_relaxed);
}

size_t scu_budget_for_pixels(void)
{
    size_t quarter = scu_memory_budget() / 4;
    size_t taken = overhead;
    return 3 * quarter - MIN(taken, quarter);
}
