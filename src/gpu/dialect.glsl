/* The words that compose/dialect.h and shared.h define for C. LANES is 1 or 4. */

precision highp float;
precision highp int;

#if LANES == 1
#define real float
#define whole uint
#define Rgb vec3
#define Rgba vec4
#define below(a, b) ((a) < (b))
#define pick(condition, yes, no) ((condition) ? (yes) : (no))
#else
#define real vec4
#define whole uvec4
struct Rgb {
    real r, g, b;
};
struct Rgba {
    real r, g, b, a;
};
#define below(a, b) lessThan(real(a), real(b))
#define pick(condition, yes, no) mix(no, yes, condition)
#endif

#define FORMULA
#define UNUSED
#define rgb(r, g, b) Rgb(r, g, b)
#define rgba(r, g, b, a) Rgba(r, g, b, a)
#define splat real
#define above(a, b) below(b, a)
#define real_min min
#define real_max max
#define real_abs abs
#define real_sqrt sqrt
#define real_floor floor
#define real_pow(base, exponent) pow(base, real(exponent))
#define to_real real

#define SCU_SHARED_STRUCT(Name) struct Name
