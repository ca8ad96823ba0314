#pragma once

#include "formats/format.h"

/* Differences are in 8-bit steps: the largest among alpha and the colours over white, which is
 * what a merged picture keeps of them. */
typedef struct {
    double worst;
    double share_within_3, share_within_8;
} Likeness;

/* Of the pictures of two documents of one size. */
Likeness likeness_of(const ScuDocument *a, const ScuDocument *b);
