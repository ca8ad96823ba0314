#include "base/tier.h"

#include <stdatomic.h>

const char *const scu_tier_names[] = {"baseline", "avx2", "avx512", NULL};

enum { UNCHOSEN = -1 };
static atomic_int chosen = UNCHOSEN;

ScuTier scu_best_tier(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return SCU_TIER_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2"))
        return SCU_TIER_AVX2;
#endif
    return SCU_TIER_BASELINE;
}

static ScuTier asked_tier(void)
{
    const char *asked = g_getenv("SCUMBLE_SIMD");
    for (int tier = 0; asked && scu_tier_names[tier]; tier++) {
        if (g_ascii_strcasecmp(asked, scu_tier_names[tier]) == 0)
            return tier;
    }
    if (asked)
        g_message("Ignoring SCUMBLE_SIMD: it must be baseline, avx2 or avx512");
    return scu_best_tier();
}

ScuTier scu_tier(void)
{
    if (chosen == UNCHOSEN)
        scu_set_tier(asked_tier());
    return chosen;
}

void scu_set_tier(ScuTier tier)
{
    chosen = MIN(tier, scu_best_tier());
}
