/* Memory and processors, as each platform has them: see system-linux.c and system-web.c. */
#pragma once

#include <scumble/core.h>

/* The bytes that this process could have: in a container the container's, in a browser its heap. */
size_t scu_machine_memory(void);
int scu_usable_cores(void);
/* Lets every other thread go before this one. */
void scu_lower_thread_priority(void);

enum { SCU_HUGE_PAGE_BYTES = 2 << 20 };

/* Gives some huge pages in a row, aligned to their size, for good; or NULL. */
void *scu_huge_pages_map(size_t *count);

typedef enum {
    SCU_PAGE_SPLIT,   /* back it with small pages */
    SCU_PAGE_JOIN,    /* back it with a huge one again */
    SCU_PAGE_DISCARD, /* its contents are not needed */
} ScuPageAdvice;

void scu_huge_page_advise(void *page, ScuPageAdvice advice);
