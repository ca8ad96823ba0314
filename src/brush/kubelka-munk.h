/* For kernel files: mixing colours as paints mix, by the theory of Kubelka and Munk.
 *
 * A colour is taken apart into white, one secondary and one primary, each with a reflectance in six
 * bands. Paint that reflects R absorbs (1 - R)^2 / 2R times as much as it scatters, and in a
 * mixture both add up. Blue and yellow share only the bands between them, so they make green.
 * Strong colours are taken to scatter less than pale ones, or a speck of black would swallow a pot
 * of white.
 *
 * The bands are fitted by tools/fit-pigments, so that the way back to RGB is exact: a colour that
 * is mixed with itself stays as it is. */
#pragma once

#include "base/vector-math.h"
#include "tile/vector.h"

enum { PIGMENT_BANDS = 6 };

/* An amount of paint. Any multiple of it has the same colour. */
typedef struct {
    vfloat absorption[PIGMENT_BANDS];
    vfloat scattering;
} Pigment;

/* From violet to red. */
static const struct {
    float reflected[6]; /* by red, green, blue, cyan, magenta and yellow */
    float seen_as[3];
} pigment_bands[PIGMENT_BANDS] = {
    {{0.2899214F, 0.0504521F, 0.9999578F, 0.7994739F, 0.8976925F, -0.0000001F},
     {-0.0363761F, -0.2231549F, 0.2266699F}},
    {{0.0005213F, 0.1388145F, 0.8444459F, 0.9999747F, 0.9669732F, 0.1088795F},
     {0.0623003F, -0.0525870F, 1.0095460F}},
    {{0.0000002F, 0.8184862F, 0.2624830F, 0.9999927F, 0.2501763F, 0.6703274F},
     {-0.8398138F, 0.6103038F, -0.3997898F}},
    {{0.2142942F, 0.7066139F, 0.1603282F, 0.8460903F, 0.2931800F, 0.8812392F},
     {0.8316987F, 0.7445211F, 0.2607203F}},
    {{0.5829656F, 0.0985715F, 0.0121973F, 0.0956908F, 0.5353556F, 0.9028816F},
     {-0.0400473F, 0.1126852F, 0.1605979F}},
    {{0.8370181F, 0.0947145F, 0.0697938F, 0.1044088F, 0.9392288F, 0.8407038F},
     {1.0222382F, -0.1917682F, -0.2577442F}},
};

/* No paint reflects less, or more. */
static const float darkest_paint = 0.025F, lightest_paint = 0.88F;
/* Light is about c (c + toe) for an encoded c, which needs no power and keeps black precise. */
static const float encoding_toe = 0.25F;

/* The reflectance of a straight colour in each band. */
SCU_INLINE void reflectances_of(vfloat reflectances[PIGMENT_BANDS], Rgba color)
{
    const float range = (lightest_paint - darkest_paint) / (1 + encoding_toe);
    vfloat r = color.r * (color.r + encoding_toe), g = color.g * (color.g + encoding_toe),
           b = color.b * (color.b + encoding_toe);
    vfloat white = v_min(v_min(r, g), b);
    r -= white, g -= white, b -= white;
    vfloat cyan = v_min(g, b), magenta = v_min(r, b), yellow = v_min(r, g);
    r -= magenta + yellow, g -= cyan + yellow, b -= cyan + magenta;
#pragma GCC unroll 6
    for (int band = 0; band < PIGMENT_BANDS; band++) {
        const float *of = pigment_bands[band].reflected;
        reflectances[band] =
            darkest_paint + range * (white + r * of[0] + g * of[1] + b * of[2] + cyan * of[3] +
                                     magenta * of[4] + yellow * of[5]);
    }
}

SCU_INLINE vfloat encoded_light(vfloat light)
{
    const float half_toe = encoding_toe / 2;
    vfloat root = v_sqrt(v_max(light, v_splat(0)) * (1 + encoding_toe) + half_toe * half_toe);
    return v_clamp(root - half_toe, 0, 1);
}

/* The straight colour of those. Its alpha is 0. */
SCU_INLINE Rgba color_of_reflectances(const vfloat reflectances[PIGMENT_BANDS])
{
    Rgba light = {0};
#pragma GCC unroll 6
    for (int band = 0; band < PIGMENT_BANDS; band++) {
        const float *seen_as = pigment_bands[band].seen_as;
        vfloat amount =
            (reflectances[band] - darkest_paint) * (1 / (lightest_paint - darkest_paint));
        light.r += amount * seen_as[0], light.g += amount * seen_as[1],
            light.b += amount * seen_as[2];
    }
    return (Rgba){encoded_light(light.r), encoded_light(light.g), encoded_light(light.b)};
}

/* A unit of paint of a straight colour, whose channels are from 0 to 1. */
SCU_INLINE Pigment pigment_of(Rgba color)
{
    const float tinting = 0.9F / PIGMENT_BANDS;
    Pigment pigment;
    reflectances_of(pigment.absorption, color);
    vfloat sum = v_splat(0);
#pragma GCC unroll 3
    for (int band = 0; band < PIGMENT_BANDS; band += 2) {
        /* One division serves two bands. */
        vfloat first = pigment.absorption[band], second = pigment.absorption[band + 1];
        vfloat inverse = 0.5F / (first * second);
        pigment.absorption[band] = (1 - first) * (1 - first) * second * inverse;
        pigment.absorption[band + 1] = (1 - second) * (1 - second) * first * inverse;
        sum += pigment.absorption[band] + pigment.absorption[band + 1];
    }
    pigment.scattering = 1 / (1 + tinting * sum);
#pragma GCC unroll 6
    for (int band = 0; band < PIGMENT_BANDS; band++)
        pigment.absorption[band] *= pigment.scattering;
    return pigment;
}

/* The straight colour of a coat that hides what is under it. There must be some paint. */
SCU_INLINE Rgba pigment_color(Pigment pigment)
{
    vfloat reflectances[PIGMENT_BANDS], per_scattering = 1 / pigment.scattering;
#pragma GCC unroll 3
    for (int band = 0; band < PIGMENT_BANDS; band += 2) {
        vfloat first = pigment.absorption[band] * per_scattering;
        vfloat second = pigment.absorption[band + 1] * per_scattering;
        first += 1 + v_sqrt(first * (first + 2));
        second += 1 + v_sqrt(second * (second + 2));
        vfloat inverse = 1 / (first * second);
        reflectances[band] = second * inverse;
        reflectances[band + 1] = first * inverse;
    }
    return color_of_reflectances(reflectances);
}

SCU_INLINE Pigment pigment_scaled(Pigment pigment, vfloat amount)
{
#pragma GCC unroll 6
    for (int band = 0; band < PIGMENT_BANDS; band++)
        pigment.absorption[band] *= amount;
    pigment.scattering *= amount;
    return pigment;
}

SCU_INLINE Pigment pigment_add(Pigment sum, Pigment added, vfloat amount)
{
#pragma GCC unroll 6
    for (int band = 0; band < PIGMENT_BANDS; band++)
        sum.absorption[band] += added.absorption[band] * amount;
    sum.scattering += added.scattering * amount;
    return sum;
}

SCU_INLINE Pigment pigment_mix(Pigment from, Pigment to, vfloat share)
{
    return pigment_add(pigment_scaled(from, 1 - share), to, share);
}

/* Makes a share of a straight colour other paint. Alpha stays, and at a share of 0 all does. */
SCU_INLINE Rgba mix_as_paint(Rgba color, Pigment other, vfloat share)
{
    Rgba mixed = pigment_color(pigment_mix(pigment_of(color), other, share));
    vint changes = share > 0;
    return (Rgba){v_pick(changes, mixed.r, color.r), v_pick(changes, mixed.g, color.g),
                  v_pick(changes, mixed.b, color.b), color.a};
}

/* Colours this near mix alike as paint and as light, and so do any at a share of 0 or 1. */
SCU_INLINE vint mix_plainly_too(Rgba color, Rgba other, vfloat share)
{
    const float near = 0.03F;
    vfloat apart =
        v_max(v_max(v_abs(other.r - color.r), v_abs(other.g - color.g)), v_abs(other.b - color.b));
    return (apart < near) | (share <= 0) | (share >= 1);
}

/* As mix_as_paint(), but quick where that holds. `pigment` is the other's, or NULL if not known. */
SCU_INLINE Rgba mix_colors(Rgba color, Rgba other, const Pigment *pigment, vfloat share)
{
    Rgba plain = {v_mix(color.r, other.r, share), v_mix(color.g, other.g, share),
                  v_mix(color.b, other.b, share), color.a};
    vint will_do = mix_plainly_too(color, other, share);
    if (v_all(will_do))
        return plain;
    Rgba mixed = pigment_color(
        pigment_mix(pigment_of(color), pigment ? *pigment : pigment_of(other), share));
    return (Rgba){v_pick(will_do, plain.r, mixed.r), v_pick(will_do, plain.g, mixed.g),
                  v_pick(will_do, plain.b, mixed.b), color.a};
}
