/* The vector loops behind window.h. `part` is a rectangle within the tile. */
#pragma once

#include "base/tier.h"
#include "compose/window.h"

/* How far `unpack` may write to either side of the part. */
enum { SCU_WINDOW_SLACK = 16 };

typedef struct {
    void (*unpack)(ScuQuad *to, ptrdiff_t stride, const ScuPixels *from, ScuRect part);
    /* `below` may be NULL. */
    void (*pack)(ScuPixels *to, const ScuQuads *from, const ScuPixels *below);
} ScuWindowKernels;

SCU_DECLARE_KERNELS(ScuWindowKernels, scu_window_kernels);
