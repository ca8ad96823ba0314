/* What happens to a pixel of a layer on its way into the backdrop, in this order. Every Rgba is
 * premultiplied. Like formulas.h, which comes first, this is both C and GLSL. */
#pragma once

FORMULA Rgba scaled(Rgba pixel, real factor)
{
    return rgba(pixel.r * factor, pixel.g * factor, pixel.b * factor, pixel.a * factor);
}

/* Also how a pass-through group's frame goes back into the one that it was copied from. */
FORMULA Rgba faded(Rgba from, Rgba to, real share)
{
    return rgba(from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                from.b + (to.b - from.b) * share, from.a + (to.a - from.a) * share);
}

FORMULA Rgb straight(Rgba pixel)
{
    real inverse = 1.0f / real_max(pixel.a, splat(TINY));
    return rgb(pixel.r * inverse, pixel.g * inverse, pixel.b * inverse);
}

/* How much of a layer its mask lets through. */
FORMULA real mask_factor(Rgba mask, float unpainted, float density)
{
    real shown = unit(luminance(rgb(mask.r, mask.g, mask.b)) + unpainted * (1.0f - mask.a));
    return 1.0f - density * (1.0f - shown);
}

/* Towards a colour, keeping the alpha: an onion skin. */
FORMULA Rgba tinted(Rgba source, float r, float g, float b, float strength)
{
    return faded(source, rgba(r * source.a, g * source.a, b * source.a, source.a), splat(strength));
}

/* Fill opacity is opacity, except in the modes that have a colour which changes nothing. There
 * Photoshop weakens the source towards that colour, so that the mode still saturates. */
FORMULA Rgba filled(int mode, Rgba source, real backdrop_alpha, float fill)
{
    Rgba thinned = scaled(source, splat(fill));
    float neutral = 0.0f;
    switch (mode) {
    case SCU_BLEND_COLOR_DODGE:
    case SCU_BLEND_ADD:
    case SCU_BLEND_DIFFERENCE:
        break;
    case SCU_BLEND_VIVID_LIGHT:
    case SCU_BLEND_LINEAR_LIGHT:
        neutral = 0.5f;
        break;
    case SCU_BLEND_COLOR_BURN:
    case SCU_BLEND_LINEAR_BURN:
        neutral = 1.0f;
        break;
    default:
        return thinned;
    }
    return faded(thinned, tinted(source, neutral, neutral, neutral, 1.0f - fill), backdrop_alpha);
}

/* Dissolve shows a pixel whole or not at all, by a chance that its place on the canvas fixes. */
FORMULA Rgba dissolved(Rgba source, whole x, whole y)
{
    whole bits = x * 0x9e3779b1u + y * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    real chance = (to_real(bits >> 17u) + 0.5f) * (1.0f / 32768.0f);
    return scaled(source, pick(chance < source.a, 1.0f / source.a, splat(0.0f)));
}

FORMULA Rgb blend_by_mode(int mode, Rgb b, Rgb s)
{
    switch (mode) {
        BLEND_CASES
    default:
        return s;
    }
}

/* W3C compositing, of a source scaled by `strength`. `spill` is 1, or 0 to keep the backdrop's
 * alpha. `opaque` promises that this is 1, which saves half of the work. */
FORMULA Rgba blended(int mode, Rgba backdrop, Rgba source, real strength, float spill, bool opaque)
{
    real alpha = source.a * strength;
    real bare = (1.0f - backdrop.a) * spill;
    Rgba result = scaled(backdrop, 1.0f - alpha);
    result.a = backdrop.a + alpha * bare;

    if (mode == SCU_BLEND_NORMAL || mode == SCU_BLEND_DISSOLVE) {
        real share = opaque ? strength : strength * (bare + backdrop.a);
        return rgba(result.r + source.r * share, result.g + source.g * share,
                    result.b + source.b * share, result.a);
    }
    if (!opaque) {
        real share = strength * bare;
        result = rgba(result.r + source.r * share, result.g + source.g * share,
                      result.b + source.b * share, result.a);
    }
    Rgb under = opaque ? rgb(backdrop.r, backdrop.g, backdrop.b) : straight(backdrop);
    Rgb mixed = blend_by_mode(mode, under, straight(source));
    real overlap = opaque ? alpha : alpha * backdrop.a;
    return rgba(result.r + mixed.r * overlap, result.g + mixed.g * overlap,
                result.b + mixed.b * overlap, result.a);
}
