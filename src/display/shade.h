/* The colour of a window pixel. Like uniforms.h and step.h, which come first, this is both C and
 * GLSL. Each of those defines Textures, Texels, texel(), weighted_texels(), color_of(),
 * coverage_texel(), real_floor() and anywhere(). */
#pragma once

#define CHECK_SIDE 8.0f
#define STRIPE_PERIOD 12.0f
#define ANT_PERIOD 8.0f

FORMULA Rgba opaque_color(ScuUniformColor color)
{
    return rgba(splat(color.r), splat(color.g), splat(color.b), splat(1.0f));
}

FORMULA Rgba grey(real lightness)
{
    return rgba(lightness, lightness, lightness, splat(1.0f));
}

FORMULA real fraction(real value)
{
    return value - real_floor(value);
}

/* 1 in the first half of each period, and 0 in the second. */
FORMULA real square_wave(real at, float period)
{
    return pick(fraction(at * (1.0f / period)) < 0.499f, splat(1.0f), splat(0.0f));
}

FORMULA real within(real at, float size)
{
    return pick(real_min(at, size - at) > 0.0f, splat(1.0f), splat(0.0f));
}

/* From a column or row of an image, whose edge repeats, to its texture's. */
FORMULA real wrapped(real at, float size, float start, float texture_size)
{
    real moved = real_min(real_max(at, splat(0.0f)), splat(size - 1.0f)) + start;
    return pick(moved < texture_size, moved, moved - texture_size);
}

FORMULA real column_in(ScuPlacement image, real x)
{
    return wrapped(x, image.width, image.start_x, image.texture_width);
}

FORMULA real row_in(ScuPlacement image, real y)
{
    return wrapped(y, image.height, image.start_y, image.texture_height);
}

/* How much of a footprint that starts at `from` lies on the pixel `at`. */
FORMULA real share_of(real at, real from, float footprint)
{
    return unit((real_min(at + 1.0f, from + footprint) - real_max(at, from)) * (1.0f / footprint));
}

/* The average over a square footprint. One of 1 is bilinear sampling and one of 2 is the next level
 * of the pyramid, so a zoom goes through the levels with no jump in sharpness. */
FORMULA Texels sampled(Textures textures, int which, ScuPlacement image, real u, real v)
{
    real left = u - 0.5f * image.footprint;
    real top = v - 0.5f * image.footprint;
    if (image.taps == 1)
        return texel(textures, which, column_in(image, real_floor(left)),
                     row_in(image, real_floor(top)));

    real columns[MOST_TAPS], rows[MOST_TAPS], across[MOST_TAPS], down[MOST_TAPS];
    for (int tap = 0; tap < MOST_TAPS; tap++) {
        real x = real_floor(left) + to_float(tap);
        real y = real_floor(top) + to_float(tap);
        columns[tap] = column_in(image, x);
        rows[tap] = row_in(image, y);
        across[tap] = share_of(x, left, image.footprint);
        down[tap] = share_of(y, top, image.footprint);
    }
    return weighted_texels(textures, which, image.taps, columns, rows, across, down);
}

FORMULA real u_in(ScuPlacement image, real x, real y)
{
    return image.xx * x + image.xy * y + image.x0;
}

FORMULA real v_in(ScuPlacement image, real x, real y)
{
    return image.yx * x + image.yy * y + image.y0;
}

FORMULA real selected(Textures textures, ScuPlacement image, real x, real y)
{
    real u = u_in(image, x, y);
    real v = v_in(image, x, y);
    return within(u, image.width) * within(v, image.height) *
           coverage_texel(textures, column_in(image, real_floor(u)), row_in(image, real_floor(v)));
}

FORMULA Rgba with_selection(Rgba color, Textures textures, ScuUniforms uniforms, real x, real y)
{
    real here = selected(textures, uniforms.detail, x, y);
    if (uniforms.stripes != 0) {
        real stripe = square_wave(x - y, STRIPE_PERIOD * uniforms.scale);
        color = faded(color, grey(0.25f + 0.45f * stripe), 0.2f * (1.0f - here));
    }
    if (uniforms.ants == 0 || !anywhere(here > 0.5f))
        return color;
    real least = real_min(real_min(selected(textures, uniforms.detail, x - uniforms.scale, y),
                                   selected(textures, uniforms.detail, x + uniforms.scale, y)),
                          real_min(selected(textures, uniforms.detail, x, y - uniforms.scale),
                                   selected(textures, uniforms.detail, x, y + uniforms.scale)));
    real edge = pick(real_min(here - 0.5f, 0.5f - least) > 0.0f, splat(1.0f), splat(0.0f));
    real ant = square_wave(x + y + 0.25f - uniforms.ants_step * uniforms.scale,
                           ANT_PERIOD * uniforms.scale);
    return faded(color, grey(ant), edge);
}

FORMULA Rgba over_checks(Rgba picture, ScuUniforms uniforms, real x, real y)
{
    float period = 2.0f * CHECK_SIDE * uniforms.scale;
    Rgba check = faded(opaque_color(uniforms.checker_light), opaque_color(uniforms.checker_dark),
                       real_abs(square_wave(x, period) - square_wave(y, period)));
    return blended(SCU_BLEND_NORMAL, check, picture, splat(1.0f), 1.0f, true);
}

/* A cubic that stays within 0.004 of sRGB's curve. */
#define CURVE_1 0.03f
#define CURVE_2 0.62f
#define CURVE_3 0.35f

FORMULA real to_linear(real encoded)
{
    return encoded * (CURVE_1 + encoded * (CURVE_2 + encoded * CURVE_3));
}

/* Its inverse by Newton's method, so that a grey comes back as it was. */
FORMULA real to_encoded(real light)
{
    real x = real_sqrt(light);
    for (int i = 0; i < 3; i++)
        x -= (to_linear(x) - light) / (CURVE_1 + x * (2.0f * CURVE_2 + x * (3.0f * CURVE_3)));
    return x;
}

/* The grey of the same luminance, and so of the same CIE lightness. */
FORMULA Rgba in_grey(Rgba color)
{
    return grey(to_encoded(0.2126f * to_linear(color.r) + 0.7152f * to_linear(color.g) +
                           0.0722f * to_linear(color.b)));
}

/* The rest are for the centre x, y of a window pixel, from the top left. */

FORMULA real share_on_canvas(ScuUniforms uniforms, real x, real y)
{
    real u = u_in(uniforms.detail, x, y);
    real v = v_in(uniforms.detail, x, y);
    real inset = real_min(real_min(u - uniforms.canvas_left, uniforms.canvas_right - u),
                          real_min(v - uniforms.canvas_top, uniforms.canvas_bottom - v));
    return unit(inset * uniforms.detail.magnified + 0.5f);
}

FORMULA Texels detail_at(Textures textures, ScuUniforms uniforms, real x, real y)
{
    return sampled(textures, SCU_DETAIL, uniforms.detail, u_in(uniforms.detail, x, y),
                   v_in(uniforms.detail, x, y));
}

/* Whether opaque detail that lies on the canvas is shown just as it is. */
FORMULA bool is_undecorated(ScuUniforms uniforms)
{
    return uniforms.overview.taps == 0 && uniforms.grey == 0 && uniforms.grid_pitch == 0.0f &&
           uniforms.stripes == 0 && uniforms.ants == 0;
}

FORMULA Rgba decorated(Texels detail, Textures textures, ScuUniforms uniforms, real x, real y)
{
    real u = u_in(uniforms.detail, x, y);
    real v = v_in(uniforms.detail, x, y);
    Rgba color = uniforms.detail.taps > 0 ? color_of(detail) : opaque_color(uniforms.workspace);
    if (uniforms.overview.taps > 0) {
        real beyond = 1.0f - within(u, uniforms.detail.width) * within(v, uniforms.detail.height);
        if (anywhere(beyond > 0.0f)) {
            Texels far = sampled(textures, SCU_OVERVIEW, uniforms.overview,
                                 u_in(uniforms.overview, x, y), v_in(uniforms.overview, x, y));
            color = faded(scaled(color, 1.0f - beyond), color_of(far), beyond);
        }
    }
    if (anywhere(color.a < 0.999f))
        color = over_checks(color, uniforms, x, y);
    if (uniforms.grey != 0)
        color = in_grey(color);
    if (uniforms.grid_pitch > 0.0f) {
        real past_line =
            real_min(fraction(u / uniforms.grid_pitch), fraction(v / uniforms.grid_pitch)) *
            (uniforms.grid_pitch * uniforms.detail.magnified);
        real contrasting =
            pick(luminance(rgb(color.r, color.g, color.b)) > 0.35f, splat(0.0f), splat(1.0f));
        color = faded(color, grey(contrasting),
                      0.15f * unit(1.5f - past_line) * unit(past_line + past_line));
    }
    if (uniforms.stripes != 0 || uniforms.ants != 0)
        color = with_selection(color, textures, uniforms, x, y);
    return faded(opaque_color(uniforms.workspace), color, share_on_canvas(uniforms, x, y));
}
