/* Chooses a vector width at run time.
 *
 * A kernel file is compiled once for each tier and defines a table of functions:
 *
 *     const ScuBlurKernels SCU_FOR_TIER(scu_blur_kernels) = {.rows = blur_rows};
 *
 * Its header declares the tables with SCU_DECLARE_KERNELS(ScuBlurKernels, scu_blur_kernels), and
 * callers write SCU_KERNELS(scu_blur_kernels)->rows(...). */
#pragma once

#include <scumble/core.h>

typedef enum { SCU_TIER_BASELINE, SCU_TIER_AVX2, SCU_TIER_AVX512 } ScuTier;

/* Indexed by ScuTier, and ended by NULL. */
extern const char *const scu_tier_names[];

/* The widest that this processor runs. */
ScuTier scu_best_tier(void);
/* The one in use: the best, unless SCUMBLE_SIMD or scu_set_tier() names a narrower one. */
ScuTier scu_tier(void);
void scu_set_tier(ScuTier tier);

#define SCU_FOR_TIER(name) G_PASTE(name##_, SCU_TIER)

#ifdef __x86_64__
#define SCU_DECLARE_KERNELS(Table, name)                                                           \
    extern const Table name##_baseline, name##_avx2, name##_avx512
#define SCU_KERNELS(name)                                                                          \
    ((const __typeof__(name##_baseline) *const[]){&name##_baseline, &name##_avx2,                  \
                                                  &name##_avx512}[scu_tier()])
#else
#define SCU_DECLARE_KERNELS(Table, name) extern const Table name##_baseline
#define SCU_KERNELS(name) (&name##_baseline)
#endif
