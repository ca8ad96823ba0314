/* The vector loops behind basins.h. Rows are whole tiles wide. */
#pragma once

#include "base/tier.h"

/* Clearance stops rising here. */
enum { SCU_MOST_CLEARANCE = 400 };

typedef struct {
    /* Goes one row on, up or down. Each column's value is the signed distance to the last pixel of
     * the other kind: above 0 on paper. `paper` has a word for each 64 columns. */
    void (*count_down)(float *to, const float *from, const uint64_t *paper, int width);
    /* A row's clearance, from those distances upwards and downwards. `scratch` is as wide as the
     * row and SCU_MOST_CLEARANCE more on either side. */
    void (*measure)(float *clearance, const float *up, const float *down, float *scratch, int width,
                    int padded_width);
    /* Each pixel's steepest way up, as the index of a neighbour or, on a peak, its own. The rows
     * above and below must be there, and a pixel to either side. */
    void (*climb)(int32_t *next, const float *clearance, int first_index, int stride, int width);
} ScuBasinKernels;

SCU_DECLARE_KERNELS(ScuBasinKernels, scu_basin_kernels);
