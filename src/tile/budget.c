#include "tile/budget.h"

#include <stdatomic.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20 };

static atomic_size_t budget;

/* In a container, that is the container's. */
static size_t machine_memory(void)
{
    size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    g_autofree char *text = NULL;
    size_t limit = g_file_get_contents("/sys/fs/cgroup/memory.max", &text, NULL, NULL)
                       ? g_ascii_strtoull(text, NULL, 10)
                       : 0;
    return limit > 0 ? MIN(limit, physical) : physical;
}

static size_t default_budget(void)
{
    const char *asked = g_getenv("SCUMBLE_MEMORY_MB");
    guint64 megabytes;
    if (asked && g_ascii_string_to_unsigned(asked, 10, 1, SIZE_MAX / MEGABYTE, &megabytes, NULL))
        return megabytes * MEGABYTE;
    if (asked)
        g_message("Ignoring SCUMBLE_MEMORY_MB: it must be a whole number of megabytes");
    return machine_memory() / 2;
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
