#pragma once

#include <stdint.h>
#include <string.h>

/* Folds a value into a running 64-bit signature, for cache keys. The order matters. */
static inline uint64_t scu_mix(uint64_t signature, uint64_t value)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    uint64_t mixed = (signature + golden_ratio + value) * golden_ratio;
    mixed ^= mixed >> 32;
    mixed *= golden_ratio;
    return mixed ^ (mixed >> 29);
}

static inline uint64_t scu_mix_number(uint64_t signature, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return scu_mix(signature, bits);
}
