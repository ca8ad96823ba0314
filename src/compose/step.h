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

/* Any paint as a mask that does the opposite of what its unpainted parts do. */
FORMULA Rgba as_stencil(Rgba paint, float unpainted)
{
    real level = paint.a * (1.0f - unpainted);
    return rgba(level, level, level, paint.a);
}

/* Towards a colour, keeping the alpha: an onion skin. */
FORMULA Rgba tinted(Rgba source, float r, float g, float b, float strength)
{
    return faded(source, rgba(r * source.a, g * source.a, b * source.a, source.a), splat(strength));
}

/* A random number between 0 and 1 that a place on the canvas fixes. */
FORMULA real chance_at(whole x, whole y)
{
    whole bits = x * 0x9e3779b1u + y * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return (to_real(bits >> 17u) + 0.5f) * (1.0f / 32768.0f);
}

/* Dissolve shows a pixel whole or not at all. */
FORMULA Rgba dissolved(Rgba source, whole x, whole y)
{
    return scaled(source, pick(below(chance_at(x, y), source.a), 1.0f / source.a, splat(0.0f)));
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

/* The colour that changes nothing in the modes that have one for fill opacity's sake, or -1. */
FORMULA float neutral_of(int mode)
{
    switch (mode) {
    case SCU_BLEND_COLOR_DODGE:
    case SCU_BLEND_ADD:
    case SCU_BLEND_DIFFERENCE:
        return 0.0f;
    case SCU_BLEND_VIVID_LIGHT:
    case SCU_BLEND_LINEAR_LIGHT:
        return 0.5f;
    case SCU_BLEND_COLOR_BURN:
    case SCU_BLEND_LINEAR_BURN:
    case SCU_BLEND_HARD_MIX:
        return 1.0f;
    default:
        return -1.0f;
    }
}

/* Makes alpha act as fill does: where there is a backdrop, the neutral colour makes up the source.
 */
FORMULA Rgba filled_out(int mode, Rgba source, real backdrop_alpha)
{
    float neutral = neutral_of(mode);
    if (neutral < 0.0f || mode == SCU_BLEND_HARD_MIX)
        return source;
    real lack = (1.0f - source.a) * backdrop_alpha;
    real level = lack * neutral;
    return rgba(source.r + level, source.g + level, source.b + level, source.a + lack);
}

/* The whole blend, with Dissolve and fill opacity. Fill is opacity, except in eight modes. There
 * Photoshop weakens the source towards a neutral colour instead, so that the mode still saturates,
 * and Hard Mix's step becomes a ramp. */
FORMULA Rgba composited(int mode, Rgba backdrop, Rgba source, float fill, float spill, whole x,
                        whole y)
{
    float neutral = fill < 1.0f ? neutral_of(mode) : -1.0f;
    Rgba thinned = scaled(source, splat(fill));
    if (mode == SCU_BLEND_DISSOLVE)
        thinned = dissolved(thinned, x, y);
    if (neutral < 0.0f)
        return blended(mode, backdrop, thinned, splat(1.0f), spill, false);

    Rgba weakened = tinted(source, neutral, neutral, neutral, 1.0f - fill);
    if (mode == SCU_BLEND_HARD_MIX) {
        Rgb burnt = blend_linear_burn(straight(backdrop), straight(weakened));
        Rgb ramp =
            blend_divide(burnt, rgb(splat(1.0f - fill), splat(1.0f - fill), splat(1.0f - fill)));
        weakened = scaled(rgba(ramp.r, ramp.g, ramp.b, splat(1.0f)), source.a);
        mode = SCU_BLEND_NORMAL;
    }
    Rgba within = blended(mode, backdrop, weakened, splat(1.0f), 0.0f, false);
    Rgba beside = scaled(thinned, (1.0f - backdrop.a) * spill);
    return rgba(within.r + beside.r, within.g + beside.g, within.b + beside.b, within.a + beside.a);
}

/* Gives back the backdrop's red, green or blue, by a bit for each. */
FORMULA Rgba restricted(Rgba backdrop, Rgba result, int kept)
{
    return rgba((kept & 1) != 0 ? backdrop.r : result.r, (kept & 2) != 0 ? backdrop.g : result.g,
                (kept & 4) != 0 ? backdrop.b : result.b, result.a);
}
