/* WebAssembly has one heap of a fixed size, with no pages, and threads have no priorities. */
#include "base/system.h"

#include <emscripten/heap.h>
#include <emscripten/threading.h>
#include <stdlib.h>

size_t scu_machine_memory(void)
{
    return emscripten_get_heap_size();
}

int scu_usable_cores(void)
{
    return emscripten_num_logical_cores();
}

void scu_lower_thread_priority(void)
{
}

/* Aligning wastes up to a page, so several are taken at once for as long as there is room. */
void *scu_huge_pages_map(size_t *count)
{
    for (*count = 8; *count > 0; *count /= 2) {
        void *pages = aligned_alloc(SCU_HUGE_PAGE_BYTES, *count * SCU_HUGE_PAGE_BYTES);
        if (pages)
            return pages;
    }
    return NULL;
}

void scu_huge_page_advise(void *page G_GNUC_UNUSED, ScuPageAdvice advice G_GNUC_UNUSED)
{
}
