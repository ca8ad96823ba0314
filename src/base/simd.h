/* Vectors for kernel files, and the only place that names an instruction set.
 *
 * Arithmetic is written with plain operators, and a scalar operand stands for every lane. A
 * comparison gives a vint whose lanes are 0 or -1. Loads and stores need no alignment. */
#pragma once

#include "base/tier.h"

#include <string.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define SCU_LANES 16
#define X86(operation) _mm512_##operation
typedef __m512i NativeInts;
#elif defined(__AVX2__)
#include <immintrin.h>
#define SCU_LANES 8
#define X86(operation) _mm256_##operation
typedef __m256i NativeInts;
#elif defined(__SSE2__)
#include <emmintrin.h>
#define SCU_LANES 4
#define X86(operation) _mm_##operation
typedef __m128i NativeInts;
#elif defined(__aarch64__)
#include <arm_neon.h>
#define SCU_LANES 4
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define SCU_LANES 4
#define WASM(operation) wasm_##operation
#else
#include <math.h>
#define SCU_LANES 4
#endif

#define SCU_INLINE static inline __attribute__((always_inline, unused))

typedef float vfloat __attribute__((vector_size(SCU_LANES * 4)));
typedef int32_t vint __attribute__((vector_size(SCU_LANES * 4)));
typedef uint32_t vuint __attribute__((vector_size(SCU_LANES * 4)));
/* The same number of lanes, narrower. */
typedef uint16_t vhalf __attribute__((vector_size(SCU_LANES * 2)));
typedef uint8_t vquarter __attribute__((vector_size(SCU_LANES)));
/* A whole register of narrow lanes. */
typedef uint16_t vwords __attribute__((vector_size(SCU_LANES * 4)));
typedef uint8_t vbytes __attribute__((vector_size(SCU_LANES * 4)));

/* Loads and stores of any vector type: V_LOAD(vuint, pointer), V_STORE(pointer, value). */
#define V_LOAD(type, from)                                                                         \
    __extension__({                                                                                \
        type loaded_;                                                                              \
        memcpy(&loaded_, (from), sizeof loaded_);                                                  \
        loaded_;                                                                                   \
    })
#define V_STORE(to, value)                                                                         \
    __extension__({                                                                                \
        __auto_type stored_ = (value);                                                             \
        memcpy((to), &stored_, sizeof stored_);                                                    \
    })

/* The same value, of which a WebAssembly compiler may assume nothing. */
#ifdef WASM
#define V_OPAQUE(value)                                                                            \
    __extension__({                                                                                \
        __auto_type hidden_ = (value);                                                             \
        __asm__("" : "+r"(hidden_));                                                               \
        hidden_;                                                                                   \
    })
#else
#define V_OPAQUE(value) (value)
#endif

SCU_INLINE vfloat v_splat(float value)
{
    /* V8 would build a constant anew at each turn of a loop. */
    return V_OPAQUE(value - (vfloat){0});
}

SCU_INLINE vint v_splat_int(int32_t value)
{
    return value + (vint){0};
}

/* 0, 1, 2, ... */
SCU_INLINE vint v_lane_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return V_LOAD(vint, numbers);
}

SCU_INLINE vfloat v_to_float(vint value)
{
    /* Where Clang can prove the sign, it converts as unsigned, which x86 does in several steps. */
    return __builtin_convertvector(V_OPAQUE(value), vfloat);
}

SCU_INLINE vint v_truncate(vfloat value)
{
    return __builtin_convertvector(value, vint);
}

/* Choosing */

SCU_INLINE vint v_pick_int(vint condition, vint yes, vint no)
{
    return no ^ ((yes ^ no) & condition);
}

SCU_INLINE vfloat v_pick(vint condition, vfloat yes, vfloat no)
{
    return (vfloat)v_pick_int(condition, (vint)yes, (vint)no);
}

/* Bit n is set where lane n of a comparison holds. */
SCU_INLINE unsigned v_bits(vint condition)
{
#if defined(__AVX512F__)
    return _mm512_movepi32_mask((NativeInts)condition);
#elif defined(X86)
    return (unsigned)X86(movemask_ps)((vfloat)condition);
#elif defined(WASM)
    return WASM(i32x4_bitmask)((v128_t)condition);
#else
    vint bits = condition & (1 << v_lane_numbers());
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

SCU_INLINE bool v_any(vint condition)
{
    return v_bits(condition) != 0;
}

SCU_INLINE bool v_all(vint condition)
{
    return v_bits(condition) == (1U << SCU_LANES) - 1;
}

/* If either is NaN, these two give `b`. NEON's own instructions do not. */
SCU_INLINE vfloat v_min(vfloat a, vfloat b)
{
#if defined(X86)
    return X86(min_ps)(a, b);
#elif defined(WASM)
    return (vfloat)WASM(f32x4_pmin)((v128_t)b, (v128_t)a);
#else
    return v_pick(a < b, a, b);
#endif
}

SCU_INLINE vfloat v_max(vfloat a, vfloat b)
{
#if defined(X86)
    return X86(max_ps)(a, b);
#elif defined(WASM)
    return (vfloat)WASM(f32x4_pmax)((v128_t)b, (v128_t)a);
#else
    return v_pick(a > b, a, b);
#endif
}

SCU_INLINE vfloat v_clamp(vfloat value, float low, float high)
{
    return v_min(v_max(value, v_splat(low)), v_splat(high));
}

SCU_INLINE vint v_min_int(vint a, vint b)
{
#ifdef __AVX2__
    return (vint)X86(min_epi32)((NativeInts)a, (NativeInts)b);
#elif defined(WASM)
    return (vint)WASM(i32x4_min)((v128_t)a, (v128_t)b);
#else
    return v_pick_int(a < b, a, b);
#endif
}

SCU_INLINE vint v_max_int(vint a, vint b)
{
#ifdef __AVX2__
    return (vint)X86(max_epi32)((NativeInts)a, (NativeInts)b);
#elif defined(WASM)
    return (vint)WASM(i32x4_max)((v128_t)a, (v128_t)b);
#else
    return v_pick_int(a > b, a, b);
#endif
}

/* Arithmetic */

SCU_INLINE vfloat v_abs(vfloat value)
{
    return (vfloat)((vint)value & INT32_MAX);
}

SCU_INLINE vfloat v_sqrt(vfloat value)
{
#if defined(X86)
    return X86(sqrt_ps)(value);
#elif defined(__aarch64__)
    return vsqrtq_f32(value);
#elif defined(WASM)
    return (vfloat)WASM(f32x4_sqrt)((v128_t)value);
#else
    return (vfloat){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
#endif
}

/* To the nearest, for values between -2^22 and 2^22; ties go to the even one. */
SCU_INLINE vint v_round(vfloat value)
{
#if defined(X86)
    return (vint)X86(cvtps_epi32)(value);
#elif defined(__aarch64__)
    return vcvtnq_s32_f32(value);
#elif defined(WASM)
    /* Adding 1.5 * 2^23 leaves the whole number in the low bits. WebAssembly's own conversion
     * saturates, which takes x86 eight instructions. */
    return (vint)(value + v_splat(0x1.8p23F)) - (vint)v_splat(0x1.8p23F);
#else
    return v_truncate((vfloat){rintf(value[0]), rintf(value[1]), rintf(value[2]), rintf(value[3])});
#endif
}

/* For values that fit an int. */
SCU_INLINE vfloat v_floor(vfloat value)
{
#if defined(__AVX2__)
    return X86(floor_ps)(value);
#elif defined(__aarch64__)
    return vrndmq_f32(value);
#elif defined(WASM)
    return (vfloat)WASM(f32x4_floor)((v128_t)value);
#else
    vint whole = v_truncate(value);
    return v_to_float(whole + (v_to_float(whole) > value));
#endif
}

SCU_INLINE float v_sum(vfloat value)
{
    float sum = 0;
    for (int lane = 0; lane < SCU_LANES; lane++)
        sum += value[lane];
    return sum;
}

/* Splits a positive normal number into a fraction in [1, 2) and its power of two. */
SCU_INLINE vfloat v_split_exponent(vfloat value, vfloat *exponent)
{
#ifdef __AVX512F__
    *exponent = _mm512_getexp_ps(value);
    return _mm512_getmant_ps(value, _MM_MANT_NORM_1_2, _MM_MANT_SIGN_zero);
#else
    *exponent = v_to_float(((vint)value >> 23) - 127);
    return (vfloat)(((vint)value & 0x007fffff) | 0x3f800000);
#endif
}

/* value * 2^exponent, for a whole exponent and a normal result. */
SCU_INLINE vfloat v_scale_by_power_of_two(vfloat value, vfloat exponent)
{
#ifdef __AVX512F__
    return _mm512_scalef_ps(value, exponent);
#else
    return (vfloat)((vuint)value + ((vuint)v_truncate(exponent) << 23));
#endif
}

/* Memory */

SCU_INLINE vfloat v_load(const float *from)
{
    return V_LOAD(vfloat, from);
}

SCU_INLINE void v_store(float *to, vfloat value)
{
    V_STORE(to, value);
}

/* Stores to an aligned place, past the caches, which saves reading it first. Other threads may see
 * it only after v_end_streaming(). */
SCU_INLINE void v_stream(float *to, vfloat value)
{
#if defined(X86)
    X86(stream_ps)(to, value);
#else
    V_STORE(to, value);
#endif
}

SCU_INLINE void v_end_streaming(void)
{
#if defined(X86)
    _mm_sfence();
#endif
}

SCU_INLINE vint v_load_u16(const uint16_t *from)
{
#if defined(__AVX512F__)
    return (vint)_mm512_cvtepu16_epi32(V_LOAD(__m256i, from));
#elif defined(__AVX2__)
    return (vint)_mm256_cvtepu16_epi32(V_LOAD(__m128i, from));
#elif defined(X86)
    return (vint)_mm_unpacklo_epi16(_mm_loadu_si64(from), _mm_setzero_si128());
#elif defined(WASM)
    return (vint)WASM(u32x4_load16x4)(from);
#else
    return __builtin_convertvector(V_LOAD(vhalf, from), vint);
#endif
}

/* Every lane must fit. */
SCU_INLINE void v_store_u16(uint16_t *to, vint value)
{
#if defined(__AVX512F__)
    V_STORE(to, _mm512_cvtepi32_epi16((NativeInts)value));
#elif defined(__AVX2__)
    V_STORE(to, _mm_packus_epi32(_mm256_castsi256_si128((NativeInts)value),
                                 _mm256_extracti128_si256((NativeInts)value, 1)));
#elif defined(X86)
    /* SSE2 only packs signed numbers. */
    NativeInts as_signed = (NativeInts)((vint)((vuint)value << 16) >> 16);
    _mm_storeu_si64(to, _mm_packs_epi32(as_signed, as_signed));
#elif defined(WASM)
    WASM(v128_store64_lane)(to, WASM(u16x8_narrow_i32x4)((v128_t)value, (v128_t)value), 0);
#else
    V_STORE(to, __builtin_convertvector(value, vhalf));
#endif
}

SCU_INLINE vint v_load_u8(const uint8_t *from)
{
#if defined(__AVX512F__)
    return (vint)_mm512_cvtepu8_epi32(V_LOAD(__m128i, from));
#elif defined(__AVX2__)
    return (vint)_mm256_cvtepu8_epi32(_mm_loadu_si64(from));
#elif defined(WASM)
    v128_t words = WASM(u16x8_extend_low_u8x16)(WASM(v128_load32_zero)(from));
    return (vint)WASM(u32x4_extend_low_u16x8)(words);
#else
    return (vint){from[0], from[1], from[2], from[3]};
#endif
}

/* Every lane must fit. */
SCU_INLINE void v_store_u8(uint8_t *to, vint value)
{
#if defined(__AVX512F__)
    V_STORE(to, _mm512_cvtepi32_epi8((NativeInts)value));
#elif defined(__AVX2__)
    __m128i words;
    v_store_u16((uint16_t *)&words, value);
    _mm_storeu_si64(to, _mm_packus_epi16(words, words));
#elif defined(WASM)
    v128_t words = WASM(i16x8_narrow_i32x4)((v128_t)value, (v128_t)value);
    WASM(v128_store32_lane)(to, WASM(u8x16_narrow_i16x8)(words, words), 0);
#else
    V_STORE(to, __builtin_convertvector(value, vquarter));
#endif
}

/* The 32 bits at base + 4 * index, or with v_gather_unaligned() at base + offset. */
#if defined(__AVX512F__)
#define GATHER(base, index, scale) (vint) _mm512_i32gather_epi32((NativeInts)(index), base, scale)
#elif defined(__AVX2__)
#define GATHER(base, index, scale) (vint) _mm256_i32gather_epi32(base, (NativeInts)(index), scale)
#else
#define GATHER_LANE(base, offset) V_LOAD(int32_t, (const char *)(base) + (offset))
#define GATHER(base, index, scale)                                                                 \
    ((vint){GATHER_LANE(base, (index)[0] * (scale)), GATHER_LANE(base, (index)[1] * (scale)),      \
            GATHER_LANE(base, (index)[2] * (scale)), GATHER_LANE(base, (index)[3] * (scale))})
#endif

SCU_INLINE vint v_gather_int(const void *base, vint index)
{
    return GATHER(base, index, 4);
}

SCU_INLINE vint v_gather_unaligned(const void *base, vint offset)
{
    return GATHER(base, offset, 1);
}

SCU_INLINE vfloat v_gather(const float *base, vint index)
{
    return (vfloat)v_gather_int(base, index);
}

/* Shuffles. Zipping a0 a1 ... with b0 b1 ... gives a0 b0 a1 b1 ..., in two halves; the evens and
 * odds of those halves are a and b again. */
#if SCU_LANES == 16
#define EACH_LANE(f)                                                                               \
    f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10), f(11), f(12), f(13), f(14), \
        f(15)
#elif SCU_LANES == 8
#define EACH_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#else
#define EACH_LANE(f) f(0), f(1), f(2), f(3)
#endif
#define ZIP_LOW(lane) ((lane) / 2 + (lane) % 2 * SCU_LANES)
#define ZIP_HIGH(lane) (ZIP_LOW(lane) + SCU_LANES / 2)
#define EVEN(lane) (2 * (lane))
#define ODD(lane) (2 * (lane) + 1)

#define v_zip_low(a, b) __builtin_shufflevector(a, b, EACH_LANE(ZIP_LOW))
#define v_zip_high(a, b) __builtin_shufflevector(a, b, EACH_LANE(ZIP_HIGH))
#define v_evens(a, b) __builtin_shufflevector(a, b, EACH_LANE(EVEN))
#define v_odds(a, b) __builtin_shufflevector(a, b, EACH_LANE(ODD))

/* Blocks. A vector is also SCU_LANES / 4 blocks of 16 bytes, within which shuffles are cheap. */

/* Block n is the 16 bytes at base + indices[4 * n]. */
SCU_INLINE vbytes v_load_blocks(const uint32_t *base, const uint32_t *indices)
{
#if defined(__AVX512F__)
    __m512i blocks = _mm512_castsi128_si512(V_LOAD(__m128i, base + indices[0]));
    blocks = _mm512_mask_broadcast_i32x4(blocks, 0x00f0, V_LOAD(__m128i, base + indices[4]));
    blocks = _mm512_mask_broadcast_i32x4(blocks, 0x0f00, V_LOAD(__m128i, base + indices[8]));
    return (vbytes)_mm512_mask_broadcast_i32x4(blocks, 0xf000, V_LOAD(__m128i, base + indices[12]));
#elif defined(__AVX2__)
    return (vbytes)_mm256_set_m128i(V_LOAD(__m128i, base + indices[4]),
                                    V_LOAD(__m128i, base + indices[0]));
#else
    return V_LOAD(vbytes, base + indices[0]);
#endif
}

/* Lane n of fours[k] is base[index[n] + k]. */
SCU_INLINE void v_gather_fours(vint fours[4], const uint32_t *base, vint index)
{
    uint32_t indices[SCU_LANES];
    V_STORE(indices, index);
    /* Through memory, which is quicker than taking a wide vector apart. */
    if (SCU_LANES > 4)
        __asm__("" : "+m"(indices));
#define LOW_IN_BLOCK(lane) ((lane) / 4 * 4 + (lane) % 4 / 2 + (lane) % 2 * SCU_LANES)
#define HIGH_IN_BLOCK(lane) (LOW_IN_BLOCK(lane) + 2)
#define ZIP(a, b, half) __builtin_shufflevector((vint)(a), (vint)(b), EACH_LANE(half##_IN_BLOCK))
    vbytes first = v_load_blocks(base, indices), second = v_load_blocks(base, indices + 1);
    vbytes third = v_load_blocks(base, indices + 2), fourth = v_load_blocks(base, indices + 3);
    fours[0] = ZIP(ZIP(first, third, LOW), ZIP(second, fourth, LOW), LOW);
    fours[1] = ZIP(ZIP(first, third, LOW), ZIP(second, fourth, LOW), HIGH);
    fours[2] = ZIP(ZIP(first, third, HIGH), ZIP(second, fourth, HIGH), LOW);
    fours[3] = ZIP(ZIP(first, third, HIGH), ZIP(second, fourth, HIGH), HIGH);
#undef ZIP
}

/* Each byte of `choices`, from 0 to 15, picks one from its own block. */
SCU_INLINE vbytes v_shuffle_bytes(vbytes bytes, vbytes choices)
{
#if defined(__AVX2__)
    return (vbytes)X86(shuffle_epi8)((NativeInts)bytes, (NativeInts)choices);
#elif defined(__aarch64__)
    return vqtbl1q_u8(bytes, choices);
#elif defined(WASM)
    return (vbytes)WASM(i8x16_swizzle)((v128_t)bytes, (v128_t)choices);
#else
#ifdef X86
    /* SSE2 has no such instruction, but all processors since 2011 have SSSE3's. */
    if (G_LIKELY(__builtin_cpu_supports("ssse3"))) {
        __asm__ volatile("pshufb %1, %0" : "+x"(bytes) : "x"(choices));
        return bytes;
    }
#endif
    vbytes picked;
    for (int i = 0; i < 16; i++)
        picked[i] = bytes[choices[i]];
    return picked;
#endif
}

/* a0 b0 + a1 b1 for each two neighbours. The bytes of `b` are signed, and each sum must fit. */
SCU_INLINE vwords v_dot_bytes(vbytes a, vbytes b)
{
#ifdef __AVX2__
    return (vwords)X86(maddubs_epi16)((NativeInts)a, (NativeInts)b);
#else
    vwords biased = (vwords)b ^ 0x8080;
    return ((vwords)a & 0xff) * ((biased & 0xff) - 128) + ((vwords)a >> 8) * ((biased >> 8) - 128);
#endif
}

/* The same for words, all of them signed. */
SCU_INLINE vint v_dot_words(vwords a, vwords b)
{
#ifdef X86
    return (vint)X86(madd_epi16)((NativeInts)a, (NativeInts)b);
#elif defined(WASM)
    return (vint)WASM(i32x4_dot_i16x8)((v128_t)a, (v128_t)b);
#else
    return ((vint)((vuint)a << 16) >> 16) * ((vint)((vuint)b << 16) >> 16) +
           ((vint)a >> 16) * ((vint)b >> 16);
#endif
}

/* Words in place of floats, twice as many to a vector. */

/* Block n is that of `a` and then that of `b`, as signed words. Every lane must fit. */
SCU_INLINE vwords v_pack_words(vint a, vint b)
{
#ifdef X86
    return (vwords)X86(packs_epi32)((NativeInts)a, (NativeInts)b);
#elif defined(WASM)
    return (vwords)WASM(i16x8_narrow_i32x4)((v128_t)a, (v128_t)b);
#else
    return __builtin_shufflevector((vwords)a, (vwords)b, 0, 2, 4, 6, 8, 10, 12, 14);
#endif
}

/* a b / 32768 to the nearest, for signed words that are not both -32768. */
SCU_INLINE vwords v_multiply_q15(vwords a, vwords b)
{
#if defined(__AVX2__)
    return (vwords)X86(mulhrs_epi16)((NativeInts)a, (NativeInts)b);
#elif defined(__aarch64__)
    return (vwords)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
#elif defined(WASM)
    return (vwords)WASM(i16x8_q15mulr_sat)((v128_t)a, (v128_t)b);
#else
#ifdef X86
    if (G_LIKELY(__builtin_cpu_supports("ssse3"))) {
        __asm__ volatile("pmulhrsw %1, %0" : "+x"(a) : "x"(b));
        return a;
    }
#endif
    for (int i = 0; i < 8; i++)
        a[i] = (uint16_t)(((int16_t)a[i] * (int16_t)b[i] + (1 << 14)) >> 15);
    return a;
#endif
}

/* Half a vector of words from each of two places. */
SCU_INLINE vwords v_load_halves(const uint16_t *low, const uint16_t *high)
{
#if defined(__AVX512F__)
    return (vwords)_mm512_inserti64x4(_mm512_castsi256_si512(V_LOAD(__m256i, low)),
                                      V_LOAD(__m256i, high), 1);
#elif defined(__AVX2__)
    return (vwords)_mm256_set_m128i(V_LOAD(__m128i, high), V_LOAD(__m128i, low));
#else
    typedef uint64_t Halves __attribute__((vector_size(16)));
    return (vwords)(Halves){V_LOAD(uint64_t, low), V_LOAD(uint64_t, high)};
#endif
}

SCU_INLINE void v_store_halves(uint16_t *low, uint16_t *high, vwords value)
{
#if defined(__AVX512F__)
    V_STORE(low, _mm512_castsi512_si256((NativeInts)value));
    V_STORE(high, _mm512_extracti64x4_epi64((NativeInts)value, 1));
#elif defined(__AVX2__)
    V_STORE(low, _mm256_castsi256_si128((NativeInts)value));
    V_STORE(high, _mm256_extracti128_si256((NativeInts)value, 1));
#else
    typedef double Halves __attribute__((vector_size(16)));
    V_STORE(low, ((Halves)value)[0]);
    V_STORE(high, ((Halves)value)[1]);
#endif
}

/* As v_pack_words(), but all of `a` comes before `b`. */
SCU_INLINE vwords v_pack_halves(vint a, vint b)
{
    vint packed = (vint)v_pack_words(a, b);
#define IN_ORDER(lane)                                                                             \
    ((lane) % (SCU_LANES / 2) / 2 * 4 + (lane) / (SCU_LANES / 2) * 2 + (lane) % 2)
    return (vwords)__builtin_shufflevector(packed, packed, EACH_LANE(IN_ORDER));
#undef IN_ORDER
}

#undef X86
#undef WASM
#undef GATHER
