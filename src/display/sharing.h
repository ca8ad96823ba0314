#pragma once

#include "base/parallel.h"

/* A loop that goes over all cores only if it is worth waking them. */
static inline void scu_share_if(bool shared, size_t count, void (*body)(void *, size_t),
                                void *context)
{
    if (shared)
        scu_parallel_for(count, body, context);
    for (size_t index = 0; !shared && index < count; index++)
        body(context, index);
}
