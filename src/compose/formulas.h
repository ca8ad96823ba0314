/* The blend formulas: B(backdrop, source), on straight colours from 0 to 1.
 *
 * This file and step.h are compiled both as vector C and as GLSL, so they keep to what the two
 * languages share. Whoever includes them first defines what dialect.h defines for C. */
#pragma once

/* Far below one fix15 step, and above float's rounding. A formula with a pole takes a value this
 * near 0 or 1 to be on it, or else white that was computed would not behave like white. */
#define HAIR 4e-6f
#define TINY 1e-20f

FORMULA real unit(real value)
{
    return real_min(real_max(value, splat(0.0f)), splat(1.0f));
}

FORMULA Rgb blend_normal(UNUSED Rgb b, Rgb s)
{
    return s;
}

/* Those that treat each channel alike. */

FORMULA real channel_multiply(real b, real s)
{
    return b * s;
}

FORMULA real channel_screen(real b, real s)
{
    return b + s - b * s;
}

FORMULA real channel_divide(real b, real s)
{
    return pick(below(b, HAIR), splat(0.0f), real_min(b / real_max(s, splat(TINY)), splat(1.0f)));
}

FORMULA real channel_color_dodge(real b, real s)
{
    return channel_divide(b, 1.0f - s);
}

FORMULA real channel_color_burn(real b, real s)
{
    return 1.0f - channel_divide(1.0f - b, s);
}

FORMULA real channel_add(real b, real s)
{
    return real_min(b + s, splat(1.0f));
}

FORMULA real channel_subtract(real b, real s)
{
    return real_max(b - s, splat(0.0f));
}

FORMULA real channel_linear_burn(real b, real s)
{
    return channel_subtract(b, 1.0f - s);
}

FORMULA real channel_hard_light(real b, real s)
{
    return pick(above(s, 0.5f), channel_screen(b, s + s - 1.0f), channel_multiply(b, s + s));
}

FORMULA real channel_overlay(real b, real s)
{
    return channel_hard_light(s, b);
}

FORMULA real channel_soft_light(real b, real s)
{
    real lifted = pick(above(b, 0.25f), real_sqrt(b), ((16.0f * b - 12.0f) * b + 4.0f) * b);
    return b + (s + s - 1.0f) * pick(above(s, 0.5f), lifted - b, b - b * b);
}

/* Unlike in dodge and burn, a black or white source wins over any backdrop. */
FORMULA real channel_vivid_light(real b, real s)
{
    real between =
        pick(above(s, 0.5f), channel_color_dodge(b, s + s - 1.0f), channel_color_burn(b, s + s));
    return pick(below(s, HAIR), splat(0.0f), pick(above(s, 1.0f - HAIR), splat(1.0f), between));
}

FORMULA real channel_linear_light(real b, real s)
{
    return unit(b + s + s - 1.0f);
}

FORMULA real channel_pin_light(real b, real s)
{
    return real_min(real_max(b, s + s - 1.0f), s + s);
}

/* A sum of exactly 1 goes the backdrop's way. Two 8-bit values that make 255 may miss 1 by a step
 * or two in fix15, and count as exact. */
FORMULA real channel_hard_mix(real b, real s)
{
    real tie = pick(above(b, 0.5f), splat(-6e-5f), splat(6e-5f));
    return pick(above(b + s - 1.0f, tie), splat(1.0f), splat(0.0f));
}

FORMULA real channel_difference(real b, real s)
{
    return real_abs(b - s);
}

FORMULA real channel_exclusion(real b, real s)
{
    return b + s - 2.0f * b * s;
}

#define SEPARABLE(formula, channel)                                                                \
    FORMULA Rgb formula(Rgb b, Rgb s)                                                              \
    {                                                                                              \
        return rgb(channel(b.r, s.r), channel(b.g, s.g), channel(b.b, s.b));                       \
    }

SEPARABLE(blend_darken, real_min)
SEPARABLE(blend_multiply, channel_multiply)
SEPARABLE(blend_color_burn, channel_color_burn)
SEPARABLE(blend_linear_burn, channel_linear_burn)
SEPARABLE(blend_lighten, real_max)
SEPARABLE(blend_screen, channel_screen)
SEPARABLE(blend_color_dodge, channel_color_dodge)
SEPARABLE(blend_add, channel_add)
SEPARABLE(blend_overlay, channel_overlay)
SEPARABLE(blend_soft_light, channel_soft_light)
SEPARABLE(blend_hard_light, channel_hard_light)
SEPARABLE(blend_vivid_light, channel_vivid_light)
SEPARABLE(blend_linear_light, channel_linear_light)
SEPARABLE(blend_pin_light, channel_pin_light)
SEPARABLE(blend_hard_mix, channel_hard_mix)
SEPARABLE(blend_difference, channel_difference)
SEPARABLE(blend_exclusion, channel_exclusion)
SEPARABLE(blend_subtract, channel_subtract)
SEPARABLE(blend_divide, channel_divide)

/* Those that work on the colour as a whole. */

FORMULA real luminance(Rgb c)
{
    return 0.3f * c.r + 0.59f * c.g + 0.11f * c.b;
}

FORMULA real weakest(Rgb c)
{
    return real_min(real_min(c.r, c.g), c.b);
}

FORMULA real strongest(Rgb c)
{
    return real_max(real_max(c.r, c.g), c.b);
}

FORMULA real saturation(Rgb c)
{
    return strongest(c) - weakest(c);
}

/* Moves a colour to a luminance, and towards grey as far as it must to stay in range. */
FORMULA Rgb with_luminance(Rgb c, real wanted)
{
    real own = luminance(c);
    real fits_below = wanted / real_max(own - weakest(c), splat(TINY));
    real fits_above = (1.0f - wanted) / real_max(strongest(c) - own, splat(TINY));
    real chroma = unit(real_min(fits_below, fits_above));
    return rgb(wanted + (c.r - own) * chroma, wanted + (c.g - own) * chroma,
               wanted + (c.b - own) * chroma);
}

/* Keeps the hue, but not the luminance. Grey has no hue, and stays grey. */
FORMULA Rgb with_saturation(Rgb c, real wanted)
{
    real own = saturation(c);
    real low = weakest(c);
    real stretch = pick(above(own, HAIR), wanted / own, splat(0.0f));
    return rgb((c.r - low) * stretch, (c.g - low) * stretch, (c.b - low) * stretch);
}

FORMULA Rgb blend_hue(Rgb b, Rgb s)
{
    return with_luminance(with_saturation(s, saturation(b)), luminance(b));
}

FORMULA Rgb blend_saturation(Rgb b, Rgb s)
{
    return with_luminance(with_saturation(b, saturation(s)), luminance(b));
}

FORMULA Rgb blend_color(Rgb b, Rgb s)
{
    return with_luminance(s, luminance(b));
}

FORMULA Rgb blend_luminosity(Rgb b, Rgb s)
{
    return with_luminance(b, luminance(s));
}

FORMULA Rgb source_if_positive(real lead, Rgb b, Rgb s)
{
    return rgb(pick(above(lead, 0.0f), s.r, b.r), pick(above(lead, 0.0f), s.g, b.g),
               pick(above(lead, 0.0f), s.b, b.b));
}

FORMULA Rgb blend_darker_color(Rgb b, Rgb s)
{
    return source_if_positive(luminance(b) - luminance(s), b, s);
}

FORMULA Rgb blend_lighter_color(Rgb b, Rgb s)
{
    return source_if_positive(luminance(s) - luminance(b), b, s);
}
