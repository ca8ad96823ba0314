/* The stages that adjustments are made of. Each takes a straight colour to another, and reads its
 * settings from a list of numbers, `p`. Like formulas.h, which comes first, this is both C and
 * GLSL.
 */
#pragma once

/* Where the settings of a stage begin, after its kind and their count. */
#define STAGE_HEAD 2
/* How many numbers an item of each sort takes. */
#define STRETCH_SIZE 6
#define LEVELS_SIZE 5
#define HUE_RANGE_SIZE 7
#define INK_RANGE_SIZE 4

FORMULA Rgb grey(real value)
{
    return rgb(value, value, value);
}

FORMULA Rgb color_at(Numbers p)
{
    return rgb(splat(number(p, 0)), splat(number(p, 1)), splat(number(p, 2)));
}

FORMULA Rgb toward(Rgb from, Rgb to, real share)
{
    return rgb(from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
               from.b + (to.b - from.b) * share);
}

FORMULA Rgb clipped(Rgb c)
{
    return rgb(unit(c.r), unit(c.g), unit(c.b));
}

/* Tones */

/* The black point, the gain after it, an exponent, and the least and the range that come out. */
FORMULA real through_levels(real value, Numbers p, bool bends)
{
    real share = (value - number(p, 0)) * number(p, 1);
    share = real_min(real_max(share, splat(bends ? TINY : 0.0f)), splat(1.0f));
    if (bends)
        share = real_pow(share, number(p, 2));
    return number(p, 3) + share * number(p, 4);
}

FORMULA Rgb through_each_levels(Rgb c, Numbers p, bool bends)
{
    return rgb(through_levels(c.r, p, bends), through_levels(c.g, p + LEVELS_SIZE, bends),
               through_levels(c.b, p + 2 * LEVELS_SIZE, bends));
}

/* For exponents that are all 1. */
FORMULA Rgb stage_stretch(Rgb c, Numbers p)
{
    return through_each_levels(c, p, false);
}

FORMULA Rgb stage_levels(Rgb c, Numbers p)
{
    return through_each_levels(c, p, true);
}

/* See ramps.h for what a stretch is. */
FORMULA real way_through(real value, Numbers stretch)
{
    return unit((value - number(stretch, 0)) * number(stretch, 1));
}

FORMULA real rise_in(real value, Numbers stretch)
{
    real t = way_through(value, stretch);
    return t * (number(stretch, 2) + t * (number(stretch, 3) + t * number(stretch, 4)));
}

/* A count, the three channels' first values, and that many stretches for each channel in turn. */
FORMULA Rgb stage_curves(Rgb c, Numbers p)
{
    Rgb sum = color_at(p + 1);
    for (int i = 0; i < count_at(p, 0); i++) {
        Numbers stretch = p + 4 + 3 * STRETCH_SIZE * i;
        sum = rgb(sum.r + rise_in(c.r, stretch), sum.g + rise_in(c.g, stretch + STRETCH_SIZE),
                  sum.b + rise_in(c.b, stretch + 2 * STRETCH_SIZE));
    }
    return clipped(sum);
}

/* How many levels, and the highest value of a file's samples: steps fall between two of those, as
 * Photoshop's do. */
FORMULA real posterized(real value, Numbers p)
{
    real whole_value = real_floor(value * number(p, 1) + 0.5f);
    return real_floor(whole_value * (number(p, 0) / (number(p, 1) + 1.0f))) *
           (1.0f / (number(p, 0) - 1.0f));
}

FORMULA Rgb stage_posterize(Rgb c, Numbers p)
{
    return rgb(posterized(c.r, p), posterized(c.g, p), posterized(c.b, p));
}

FORMULA Rgb stage_threshold(Rgb c, Numbers p)
{
    return grey(pick(below(luminance(c), number(p, 0)), splat(0.0f), splat(1.0f)));
}

/* The first premultiplied colour, and then the stretches. */
FORMULA Rgba through_gradient(real position, int count, Numbers p)
{
    Rgba sum =
        rgba(splat(number(p, 0)), splat(number(p, 1)), splat(number(p, 2)), splat(number(p, 3)));
    for (int i = 0; i < count; i++) {
        Numbers stretch = p + 4 + STRETCH_SIZE * i;
        real t = way_through(position, stretch);
        sum = rgba(sum.r + t * number(stretch, 2), sum.g + t * number(stretch, 3),
                   sum.b + t * number(stretch, 4), sum.a + t * number(stretch, 5));
    }
    return sum;
}

FORMULA Rgb stage_gradient_map(Rgb c, Numbers p)
{
    Rgba over = through_gradient(luminance(c), count_at(p, 0), p + 1);
    real kept = 1.0f - over.a;
    return rgb(over.r + c.r * kept, over.g + c.g * kept, over.b + c.b * kept);
}

/* Mixing channels */

FORMULA real mixture(Rgb c, Numbers row)
{
    return unit(c.r * number(row, 0) + c.g * number(row, 1) + c.b * number(row, 2) +
                number(row, 3));
}

/* Three rows, each of three weights and a constant. */
FORMULA Rgb stage_matrix(Rgb c, Numbers p)
{
    return rgb(mixture(c, p), mixture(c, p + 4), mixture(c, p + 8));
}

FORMULA Rgb with_entry(Rgb sum, Numbers table, real index, real weight)
{
    Rgb entry = colors_at(table, index);
    return rgb(sum.r + weight * entry.r, sum.g + weight * entry.g, sum.b + weight * entry.b);
}

/* A side, a cube of colours in which blue runs fastest, and a spare number. A colour is mixed from
 * the corners of the tetrahedron that it lies in, which keeps greys on the diagonal. */
FORMULA Rgb stage_lookup(Rgb c, Numbers p)
{
    float side = number(p, 0);
    Rgb stride = rgb(splat(3.0f * side * side), splat(3.0f * side), splat(3.0f));
    c = rgb(unit(c.r) * (side - 1.0f), unit(c.g) * (side - 1.0f), unit(c.b) * (side - 1.0f));
    Rgb cell = rgb(real_min(real_floor(c.r), splat(side - 2.0f)),
                   real_min(real_floor(c.g), splat(side - 2.0f)),
                   real_min(real_floor(c.b), splat(side - 2.0f)));
    c = rgb(c.r - cell.r, c.g - cell.g, c.b - cell.b);
    real high = strongest(c);
    real low = weakest(c);
    real middle = c.r + c.g + c.b - high - low;
    real first = cell.r * stride.r + cell.g * stride.g + cell.b * stride.b;
    real last = first + stride.r + stride.g + stride.b;
    real second =
        first + pick(below(c.r, high), pick(below(c.g, high), stride.b, stride.g), stride.r);
    real third = last - pick(above(c.b, low), pick(above(c.g, low), stride.r, stride.g), stride.b);
    Rgb sum = with_entry(grey(splat(0.0f)), p + 1, first, 1.0f - high);
    sum = with_entry(with_entry(sum, p + 1, second, high - middle), p + 1, third, middle - low);
    return clipped(with_entry(sum, p + 1, last, low));
}

/* The sRGB curve, both ways. Every layer is decoded in linear light, so its power of 2.4 is a
 * square times a polynomial in the root, which is within half of a fix15 step. */
FORMULA real decoded(real value)
{
    real base = (value + 0.055f) * (1.0f / 1.055f);
    real u = 1.0f - real_sqrt(base);
    real rest =
        1.0f + u * (-0.79922211f + u * (-0.09086807f + u * (0.01150330f + u * -0.07587169f)));
    return pick(above(value, 0.04045f), base * base * rest, value * (1.0f / 12.92f));
}

FORMULA real encoded(real light)
{
    return pick(above(light, 0.0031308f),
                1.055f * real_pow(real_max(light, splat(TINY)), 1.0f / 2.4f) - 0.055f,
                light * 12.92f);
}

/* The same for premultiplied pixels. */
FORMULA Rgba decoded_pixel(Rgba pixel)
{
    Rgb c = clipped(straight(pixel));
    return scaled(rgba(decoded(c.r), decoded(c.g), decoded(c.b), splat(1.0f)), pixel.a);
}

FORMULA Rgba encoded_pixel(Rgba light)
{
    Rgb c = straight(light);
    return scaled(rgba(encoded(c.r), encoded(c.g), encoded(c.b), splat(1.0f)), light.a);
}

FORMULA Rgba raised(Rgba pixel, float exponent)
{
    Rgb c = straight(pixel);
    return scaled(rgba(real_pow(real_max(c.r, splat(TINY)), exponent),
                       real_pow(real_max(c.g, splat(TINY)), exponent),
                       real_pow(real_max(c.b, splat(TINY)), exponent), splat(1.0f)),
                  pixel.a);
}

/* Fitted to Photoshop's pictures, whose setting for it reads 1.45. */
#define TEXT_GAMMA 1.5f

FORMULA Rgba composited_as_text(int mode, Rgba backdrop, Rgba source, float fill, float spill,
                                whole x, whole y)
{
    return raised(composited(mode, raised(backdrop, TEXT_GAMMA), raised(source, TEXT_GAMMA), fill,
                             spill, x, y),
                  1.0f / TEXT_GAMMA);
}

/* A matrix for light, and whether to keep the luminance. Squares stand in for linear light, at a
 * fifth of the cost. */
FORMULA Rgb stage_filter(Rgb c, Numbers p)
{
    Rgb light = stage_matrix(rgb(c.r * c.r, c.g * c.g, c.b * c.b), p);
    Rgb filtered = rgb(real_sqrt(light.r), real_sqrt(light.g), real_sqrt(light.b));
    if (number(p, 12) != 0.0f)
        filtered = with_luminance(filtered, luminance(c));
    return filtered;
}

/* Shifts for shadows, midtones and highlights, and whether to keep the luminance. Each range moves
 * a channel by half at most. */
FORMULA Rgb stage_balance(Rgb c, Numbers p)
{
    real light = luminance(c);
    real dark = 1.0f - light;
    real low = 0.5f * dark * dark * dark;
    real middle = 1.5f * light * dark;
    real high = 0.5f * light * light * light;
    c = rgb(c.r + low * number(p, 0) + middle * number(p, 3) + high * number(p, 6),
            c.g + low * number(p, 1) + middle * number(p, 4) + high * number(p, 7),
            c.b + low * number(p, 2) + middle * number(p, 5) + high * number(p, 8));
    if (number(p, 9) != 0.0f)
        c = with_luminance(c, light);
    return clipped(c);
}

/* Hue. It is counted in sixths of a turn from red. */

/* Times the chroma, which needs no division. From -1 to 5. */
FORMULA real scaled_hue(Rgb c, real high, real chroma)
{
    return pick(below(c.r, high),
                pick(below(c.g, high), c.r - c.g + 4.0f * chroma, c.b - c.r + 2.0f * chroma),
                c.g - c.b);
}

FORMULA real within(real value, real limit)
{
    return real_min(real_max(value, splat(0.0f)), limit);
}

/* For a scaled hue from 0 to 6. */
FORMULA Rgb of_scaled_hue(real hue, real low, real chroma)
{
    real high = low + chroma;
    return rgb(low + within(real_abs(hue - 3.0f * chroma) - chroma, chroma),
               high - within(real_abs(hue - 2.0f * chroma) - chroma, chroma),
               high - within(real_abs(hue - 4.0f * chroma) - chroma, chroma));
}

FORMULA real wrapped(real hue)
{
    return hue - 6.0f * real_floor(hue * (1.0f / 6.0f));
}

/* A turn from 1 to 7, a factor of saturation, and a brightness from -1 to 1. */
FORMULA Rgb stage_hsb(Rgb c, Numbers p)
{
    if (number(p, 0) != 6.0f) {
        real low = weakest(c);
        real chroma = strongest(c) - low;
        real hue = scaled_hue(c, strongest(c), chroma) + number(p, 0) * chroma;
        c = of_scaled_hue(pick(above(hue, 6.0f * chroma), hue - 6.0f * chroma, hue), low, chroma);
    }
    if (number(p, 1) != 1.0f) {
        real own = luminance(c);
        real gain = splat(number(p, 1));
        /* No further from its grey than the first channel to reach 0 or 1. */
        if (number(p, 1) > 1.0f) {
            real fits_below = own / real_max(own - weakest(c), splat(TINY));
            real fits_above =
                real_max(1.0f - own, splat(0.0f)) / real_max(strongest(c) - own, splat(TINY));
            gain = real_min(real_min(fits_below, fits_above), gain);
        }
        c = toward(grey(own), c, gain);
    }
    return toward(c, grey(splat(number(p, 2) > 0.0f ? 1.0f : 0.0f)), real_abs(splat(number(p, 2))));
}

/* A turn, a factor of saturation, a factor and a lift for lightness, and a count of ranges of hue.
 * A range has its start, width and two steepnesses, and its own turn, gain and lightness. */
FORMULA Rgb stage_hue_saturation(Rgb c, Numbers p)
{
    real high = strongest(c);
    real low = weakest(c);
    real chroma = high - low;
    real hue = scaled_hue(c, high, chroma) / real_max(chroma, splat(TINY));
    real turn = splat(number(p, 0));
    real gain = splat(1.0f);
    real lightness = splat(0.0f);
    for (int i = 0; i < count_at(p, 4); i++) {
        Numbers range = p + 5 + HUE_RANGE_SIZE * i;
        real into = wrapped(hue - number(range, 0));
        real weight =
            unit(real_min(into * number(range, 2), (number(range, 1) - into) * number(range, 3)));
        turn += weight * number(range, 4);
        gain += weight * number(range, 5);
        lightness += weight * number(range, 6);
    }
    low = (low + chroma * unit(lightness)) * number(p, 2) + number(p, 3);
    high = (high - chroma * unit(-lightness)) * number(p, 2) + number(p, 3);
    real sum = high + low;
    chroma = within((high - low) * gain * number(p, 1), real_min(sum, 2.0f - sum));
    return of_scaled_hue(wrapped(hue + turn) * chroma, 0.5f * (sum - chroma), chroma);
}

/* The same first four, but the hue and the saturation are set rather than changed. */
FORMULA Rgb stage_colorize(Rgb c, Numbers p)
{
    real sum = (strongest(c) + weakest(c)) * number(p, 2) + 2.0f * number(p, 3);
    real chroma = real_min(sum, 2.0f - sum) * number(p, 1);
    return of_scaled_hue(number(p, 0) * chroma, 0.5f * (sum - chroma), chroma);
}

/* An amount from -1 to 1. Dull colours gain the most, and the oranges of skin half as much. */
FORMULA Rgb stage_vibrance(Rgb c, Numbers p)
{
    real high = strongest(c);
    real vividness = saturation(c) / real_max(high, splat(TINY));
    real gain = splat(number(p, 0));
    if (number(p, 0) > 0.0f) {
        real hue = scaled_hue(c, high, saturation(c)) / real_max(saturation(c), splat(TINY));
        gain *= (1.0f - vividness) * (0.5f + 0.5f * unit(2.0f * real_abs(hue - 0.5f) - 0.5f));
    } else {
        gain *= 1.0f - 0.5f * vividness;
    }
    return clipped(toward(grey(high), c, 1.0f + gain));
}

/* Every colour is a grey plus some of one primary and one secondary. These are their amounts. */

FORMULA Rgb primaries_in(Rgb c)
{
    return rgb(unit(c.r - real_max(c.g, c.b)), unit(c.g - real_max(c.r, c.b)),
               unit(c.b - real_max(c.r, c.g)));
}

/* Cyan, magenta and yellow. */
FORMULA Rgb secondaries_in(Rgb c)
{
    return rgb(unit(real_min(c.g, c.b) - c.r), unit(real_min(c.r, c.b) - c.g),
               unit(real_min(c.r, c.g) - c.b));
}

/* How light red, yellow, green, cyan, blue and magenta become, and a tint, which may be grey. */
FORMULA Rgb stage_black_white(Rgb c, Numbers p)
{
    Rgb first = primaries_in(c);
    Rgb second = secondaries_in(c);
    real light = unit(weakest(c) + first.r * number(p, 0) + second.b * number(p, 1) +
                      first.g * number(p, 2) + second.r * number(p, 3) + first.b * number(p, 4) +
                      second.g * number(p, 5));
    if (number(p, 6) == number(p, 7) && number(p, 7) == number(p, 8))
        return grey(light);
    return with_luminance(color_at(p + 6), light);
}

/* How much a colour belongs to reds, yellows, greens, cyans, blues, magentas, whites, neutrals or
 * blacks. */
FORMULA real membership(Rgb c, int range)
{
    switch (range) {
    case 0:
        return primaries_in(c).r;
    case 1:
        return secondaries_in(c).b;
    case 2:
        return primaries_in(c).g;
    case 3:
        return secondaries_in(c).r;
    case 4:
        return primaries_in(c).b;
    case 5:
        return secondaries_in(c).g;
    case 6:
        return unit(2.0f * weakest(c) - 1.0f);
    case 7:
        return 1.0f - real_abs(strongest(c) - 0.5f) - real_abs(weakest(c) - 0.5f);
    default:
        return unit(1.0f - 2.0f * strongest(c));
    }
}

/* How a channel moves for a change of its ink, which may be relative to the ink that it has. */
FORMULA real inked(real value, float change, float relative)
{
    return unit(value - change * (1.0f - relative * value)) - value;
}

/* Whether it is relative, and a count of ranges. Each has its number and three changes of ink. */
FORMULA Rgb stage_selective_color(Rgb c, Numbers p)
{
    Rgb sum = c;
    for (int i = 0; i < count_at(p, 1); i++) {
        Numbers range = p + 2 + INK_RANGE_SIZE * i;
        real share = membership(c, count_at(range, 0));
        sum = rgb(sum.r + share * inked(c.r, number(range, 1), number(p, 0)),
                  sum.g + share * inked(c.g, number(range, 2), number(p, 0)),
                  sum.b + share * inked(c.b, number(range, 3), number(p, 0)));
    }
    return clipped(sum);
}

/* Blend If, which is no stage but has settings like one: see ScuBlendRanges. */

FORMULA real share_in_range(real value, Numbers range)
{
    real byte = real_floor(unit(value) * 255.0f + 0.5f);
    return unit(real_min((byte - number(range, 0)) * number(range, 1),
                         (number(range, 2) - byte) * number(range, 3)));
}

FORMULA real share_in_ranges(Rgb c, Numbers p)
{
    return share_in_range(luminance(c), p) * share_in_range(c.r, p + 4) *
           share_in_range(c.g, p + 8) * share_in_range(c.b, p + 12);
}

/* A transparent backdrop holds nothing back. */
FORMULA real blend_if(Rgba backdrop, Rgba source, bool are_decoded, Numbers p)
{
    if (are_decoded) {
        backdrop = encoded_pixel(backdrop);
        source = encoded_pixel(source);
    }
    real refused = 1.0f - share_in_ranges(straight(backdrop), p + 16);
    return share_in_ranges(straight(source), p) * (1.0f - backdrop.a * refused);
}
