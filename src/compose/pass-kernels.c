/* The CPU kernel. A strip of the tile goes through every pass before the next strip starts, so the
 * frames stay in the first-level cache and only the layers stream in from memory. */
#include "compose/adjustment.h"
#include "compose/dialect.h"
#include "compose/passes.h"
#include "compose/stages.h"

enum { STRIP = SCU_STRIP_AREA, PIXELS_A_CACHE_LINE = 32 };

typedef struct {
    const ScuPass *pass;
    int start;
    ScuTilePos pos;
    const uint16_t *ahead; /* the red plane of the strip of pixels that will be read next */
} Strip;

/* A strip's source as floats, each plane `stride` after the one before. */
typedef struct {
    const float *red;
    int stride;
    float strength;
} Floats;

/* Strips are too short for the processor to see the pattern, so each fetches the next. */
SCU_INLINE void fetch_ahead(const uint16_t *ahead, int offset)
{
#pragma GCC unroll 4
    for (int channel = 0; channel < SCU_CHANNELS; channel++)
        __builtin_prefetch(ahead + channel * SCU_TILE_AREA + offset);
}

SCU_INLINE Rgba load_source(Floats source, int offset)
{
    const float *red = source.red + offset;
    return rgba(v_load(red), v_load(red + source.stride), v_load(red + 2 * source.stride),
                v_load(red + 3 * source.stride));
}

SCU_INLINE void blend_vector(ScuFloatPixels *frame, int index, int mode, Rgba source, real strength,
                             float spill, bool opaque)
{
    Rgba result = blended(mode, v_load_floats(frame, index), source, strength, spill, opaque);
    v_store(&frame->plane[SCU_R][index], result.r);
    v_store(&frame->plane[SCU_G][index], result.g);
    v_store(&frame->plane[SCU_B][index], result.b);
    if (!opaque)
        v_store(&frame->plane[SCU_A][index], result.a);
}

/* Most tiles go from memory straight into the frame. Scaling the steps is left to the strength. */
SCU_INLINE void blend_pixels(Strip strip, int mode, bool opaque)
{
    ScuPass pass = *strip.pass;
    real strength = splat(pass.opacity / SCU_FIX15_ONE);
    float spill = !pass.how->atop;
    for (int line = 0; line < STRIP; line += PIXELS_A_CACHE_LINE) {
        fetch_ahead(strip.ahead, line);
#pragma GCC unroll 2
        for (int lane = 0; lane < PIXELS_A_CACHE_LINE; lane += SCU_LANES) {
            int index = strip.start + line + lane;
            blend_vector(pass.frame, index, mode, v_load_steps(pass.pixels, index), strength, spill,
                         opaque);
        }
    }
}

SCU_INLINE void blend_floats(Strip strip, Floats source, int mode)
{
    ScuFloatPixels *frame = strip.pass->frame;
    float spill = !strip.pass->how->atop;
    for (int offset = 0; offset < STRIP; offset += SCU_LANES) {
        blend_vector(frame, strip.start + offset, mode, load_source(source, offset),
                     splat(source.strength), spill, false);
    }
}

/* A function for each mode, so that a mode is chosen once a strip. */
#define DEFINE_BLENDER(constant, formula, name)                                                    \
    static void blend_strip_##constant(const Strip *strip, const Floats *floats)                   \
    {                                                                                              \
        if (floats)                                                                                \
            blend_floats(*strip, *floats, SCU_BLEND_##constant);                                   \
        else if (strip->pass->opaque)                                                              \
            blend_pixels(*strip, SCU_BLEND_##constant, true);                                      \
        else                                                                                       \
            blend_pixels(*strip, SCU_BLEND_##constant, false);                                     \
    }
SCU_BLEND_MODES(DEFINE_BLENDER)

#define NAME_BLENDER(constant, formula, name) blend_strip_##constant,
static void (*const blenders[])(const Strip *, const Floats *) = {SCU_BLEND_MODES(NAME_BLENDER)};

SCU_INLINE real let_through(Rgba mask, const ScuBlending *how)
{
    if (how->mask_is_shape)
        mask = as_stencil(mask, how->mask_unpainted);
    return mask_factor(mask, how->mask_unpainted, how->mask_density);
}

SCU_INLINE real strength_at(const ScuPass *pass, int index)
{
    if (!pass->mask)
        return splat(pass->opacity);
    return pass->opacity * let_through(v_load_fix15(pass->mask, index), pass->how);
}

/* The frame's straight colours, adjusted, as opaque paint. */
static void adjust_backdrop(const Strip *strip, float adjusted[SCU_CHANNELS][STRIP])
{
    const ScuFloatPixels *frame = strip->pass->frame;
    for (int offset = 0; offset < STRIP; offset += SCU_LANES) {
        Rgb color = clipped(straight(v_load_floats(frame, strip->start + offset)));
        v_store(&adjusted[SCU_R][offset], color.r);
        v_store(&adjusted[SCU_G][offset], color.g);
        v_store(&adjusted[SCU_B][offset], color.b);
        v_store(&adjusted[SCU_A][offset], splat(1));
    }
    SCU_FOR_TIER(scu_adjustment_kernels)
        .colors(strip->pass->adjustment, (float *)adjusted, STRIP, STRIP);
}

/* Everything that comes before blending, for the sources that need any of it. */
static void prepare_source(const Strip *strip, float prepared[SCU_CHANNELS][STRIP])
{
    ScuPass pass = *strip->pass;
    ScuBlending how = *pass.how;
    if (pass.adjustment)
        adjust_backdrop(strip, prepared);
    for (int offset = 0; offset < STRIP; offset += SCU_LANES) {
        int index = strip->start + offset;
        if (pass.pixels && offset % PIXELS_A_CACHE_LINE == 0)
            fetch_ahead(strip->ahead, offset);
        Rgba source = pass.adjustment ? load_source((Floats){(float *)prepared, STRIP}, offset)
                      : pass.pixels   ? v_load_fix15(pass.pixels, index)
                      : pass.floats   ? v_load_floats(pass.floats, index)
                                      : splat_color(pass.color);
        real strength = strength_at(&pass, index);
        if (how.in_linear_light && !pass.floats)
            source = decoded_pixel(source);
        if (how.ranges)
            strength *= blend_if(v_load_floats(pass.frame, index), source, how.in_linear_light,
                                 how.ranges->numbers);
        if (how.alpha_is_fill)
            source = filled_out(how.blend, source, v_load(&pass.frame->plane[SCU_A][index]));
        source = scaled(source, strength);
        if (how.tint[SCU_A] > 0)
            source =
                tinted(source, how.tint[SCU_R], how.tint[SCU_G], how.tint[SCU_B], how.tint[SCU_A]);
        v_store(&prepared[SCU_R][offset], source.r);
        v_store(&prepared[SCU_G][offset], source.g);
        v_store(&prepared[SCU_B][offset], source.b);
        v_store(&prepared[SCU_A][offset], source.a);
    }
}

/* Dissolve, fill opacity and the blending options are too rare to have loops of their own for each
 * mode. */
static void composite_floats(const Strip *strip, Floats source)
{
    ScuFloatPixels *frame = strip->pass->frame;
    ScuBlending how = *strip->pass->how;
    ScuRect tile = scu_tile_rect(strip->pos);
    for (int offset = 0; offset < STRIP; offset += SCU_LANES) {
        int index = strip->start + offset;
        whole x = (whole)(tile.x + index % SCU_TILE_SIDE + v_lane_numbers());
        whole y = (whole)v_splat_int(tile.y + index / SCU_TILE_SIDE);
        Rgba backdrop = v_load_floats(frame, index);
        Rgba over = load_source(source, offset);
        Rgba result =
            how.in_text_gamma
                ? composited_as_text(how.blend, backdrop, over, how.fill_opacity, !how.atop, x, y)
                : composited(how.blend, backdrop, over, how.fill_opacity, !how.atop, x, y);
        v_store_floats(frame, index, restricted(backdrop, result, how.kept_channels));
    }
}

static void blend_strip(const Strip *strip)
{
    const ScuPass *pass = strip->pass;
    const ScuBlending *how = pass->how;
    bool as_it_is = !pass->mask && scu_blending_takes_source_as_is(how);
    if (as_it_is && pass->pixels) {
        blenders[how->blend](strip, NULL);
    } else if (as_it_is && pass->floats) {
        const float *red = &pass->floats->plane[SCU_R][strip->start];
        blenders[how->blend](strip, &(Floats){red, SCU_TILE_AREA, pass->opacity});
    } else if (as_it_is && pass->adjustment && pass->opaque && pass->opacity == 1 &&
               how->blend == SCU_BLEND_NORMAL) {
        SCU_FOR_TIER(scu_adjustment_kernels)
            .colors(pass->adjustment, (float *)pass->frame + strip->start, SCU_TILE_AREA, STRIP);
    } else {
        alignas(64) float prepared[SCU_CHANNELS][STRIP];
        prepare_source(strip, prepared);
        Floats source = {prepared[SCU_R], STRIP, 1};
        if (how->fill_opacity < 1 || how->blend == SCU_BLEND_DISSOLVE || how->kept_channels ||
            how->in_text_gamma)
            composite_floats(strip, source);
        else
            blenders[how->blend](strip, &source);
    }
}

static void run_strip(const Strip *strip)
{
    ScuPass pass = *strip->pass;
    int end = strip->start + STRIP;
    switch (pass.kind) {
    case SCU_PASS_FILL:
        for (int index = strip->start; index < end; index += SCU_LANES)
            v_store_floats(pass.frame, index, splat_color(pass.color));
        break;
    case SCU_PASS_COPY:
        for (int index = strip->start; index < end; index += SCU_LANES)
            v_store_floats(pass.frame, index, v_load_floats(pass.floats, index));
        break;
    case SCU_PASS_DECODE:
        for (int index = strip->start; index < end; index += SCU_LANES)
            v_store_floats(pass.frame, index, decoded_pixel(v_load_floats(pass.frame, index)));
        break;
    case SCU_PASS_ENCODE:
        for (int index = strip->start; index < end; index += SCU_LANES)
            v_store_floats(pass.frame, index, encoded_pixel(v_load_floats(pass.frame, index)));
        break;
    case SCU_PASS_BLEND:
        blend_strip(strip);
        break;
    case SCU_PASS_FADE:
        for (int index = strip->start; index < end; index += SCU_LANES) {
            real share = strength_at(&pass, index) * pass.how->fill_opacity;
            Rgba backdrop = v_load_floats(pass.frame, index);
            Rgba result = faded(backdrop, v_load_floats(pass.floats, index), share);
            v_store_floats(pass.frame, index,
                           restricted(backdrop, result, pass.how->kept_channels));
        }
        break;
    }
}

/* For a pass that has pixels. `next` is where the strip after this one starts. */
static const uint16_t *read_after(const ScuPass *passes, int count, int pass, int start, int next)
{
    do {
        if (++pass == count) {
            pass = 0;
            start = next;
        }
    } while (!passes[pass].pixels);
    return &passes[pass].pixels->plane[SCU_R][start];
}

static void run(const ScuPass *passes, int count, ScuTilePos pos, ScuStrips strips)
{
    while (strips) {
        int start = __builtin_ctz(strips) * STRIP;
        strips &= strips - 1;
        int next = strips ? __builtin_ctz(strips) * STRIP : start;
        for (int i = 0; i < count; i++) {
            const uint16_t *ahead =
                passes[i].pixels ? read_after(passes, count, i, start, next) : NULL;
            run_strip(&(Strip){&passes[i], start, pos, ahead});
        }
    }
}

static float uniform_mask_factor(ScuPixel mask, const ScuBlending *how)
{
    float color[SCU_CHANNELS];
    scu_pixel_to_floats(mask, color);
    return let_through(splat_color(color), how)[0];
}

const ScuPassKernels SCU_FOR_TIER(scu_pass_kernels) = {run, uniform_mask_factor};
