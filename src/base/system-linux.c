#include "base/system.h"

#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

size_t scu_machine_memory(void)
{
    size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    g_autofree char *text = NULL;
    size_t limit = g_file_get_contents("/sys/fs/cgroup/memory.max", &text, NULL, NULL)
                       ? g_ascii_strtoull(text, NULL, 10)
                       : 0;
    return limit > 0 ? MIN(limit, physical) : physical;
}

int scu_usable_cores(void)
{
    /* Before 2.78, GLib also counts the cores that this process may not use. */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
    return (int)g_get_num_processors();
}

void scu_lower_thread_priority(void)
{
    setpriority(PRIO_PROCESS, gettid(), 19);
}

void *scu_huge_pages_map(size_t *count)
{
    *count = 32;
    /* One page more leaves room to align them. */
    size_t size = (*count + 1) * SCU_HUGE_PAGE_BYTES;
    char *mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    madvise(mapped, size, MADV_HUGEPAGE);
    return mapped + -(uintptr_t)mapped % SCU_HUGE_PAGE_BYTES;
}

void scu_huge_page_advise(void *page, ScuPageAdvice advice)
{
    static const int codes[] = {[SCU_PAGE_SPLIT] = MADV_NOHUGEPAGE,
                                [SCU_PAGE_JOIN] = MADV_HUGEPAGE,
                                [SCU_PAGE_DISCARD] = MADV_DONTNEED};
    madvise(page, SCU_HUGE_PAGE_BYTES, codes[advice]);
}
