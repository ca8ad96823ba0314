/* The words that compose/dialect.h and shared.h define for C. */

precision highp float;
precision highp int;

#define real float
#define whole uint
#define Rgb vec3
#define Rgba vec4

#define FORMULA
#define UNUSED
#define rgb(r, g, b) vec3(r, g, b)
#define rgba(r, g, b, a) vec4(r, g, b, a)
#define splat(value) (value)
#define pick(condition, yes, no) ((condition) ? (yes) : (no))
#define real_min min
#define real_max max
#define real_abs abs
#define real_sqrt sqrt
#define to_real float

#define SCU_SHARED_STRUCT(Name) struct Name
