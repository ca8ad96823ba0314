/* Stamps a dab on a tile. */
#include "brush/kubelka-munk.h"
#include "brush/pigment.h"
#include "brush/plain-dab.h"
#include "brush/texels.h"

/* A column of a dab, on its way through the modes. */
typedef struct {
    const ScuDab *dab;
    ScuPixels *paint;
    Column column;
    vfloat coverage[COLUMN_CAPACITY];
    vfloat colors[3][COLUMN_CAPACITY]; /* of a tip that has its own, straight */
} Stamping;

/* For the modes that work in floats, so that faint dabs add up: steps of the golden ratio along the
 * tile, from a start that the dab gives. */
typedef vuint Dither;
static const uint32_t golden_ratio = 0x9e3779b9;

SCU_INLINE Dither dither_start(const Stamping *stamping)
{
    vint indices = column_index(stamping->column, 0) + v_lane_numbers();
    return (vuint)indices * golden_ratio + stamping->dab->dither;
}

/* For one row after another. It stays clear of half a step, so an untouched pixel never changes. */
SCU_INLINE vfloat dither_next(Dither *dither)
{
    *dither += SCU_TILE_SIDE * golden_ratio;
    return v_to_float((vint)*dither) * (0.492F / 0x1p31F);
}

SCU_INLINE void store_dithered(ScuPixels *paint, int index, Rgba steps, vfloat dither)
{
    v_store_steps(paint, index,
                  (Rgba){steps.r + dither, steps.g + dither, steps.b + dither, steps.a + dither});
}

SCU_INLINE Rgba tip_color(const Stamping *stamping, int row)
{
    return (Rgba){stamping->colors[SCU_R][row], stamping->colors[SCU_G][row],
                  stamping->colors[SCU_B][row], v_splat(1)};
}

/* Two rows of a column, which fill a vector of words. An odd last row is taken twice. */
typedef struct {
    int upper, lower;
    int upper_index, lower_index;
} RowPair;

SCU_INLINE RowPair row_pair(Column column, int row)
{
    int lower = MIN(row + 1, column.rows - 1);
    return (RowPair){row, lower, column_index(column, row), column_index(column, lower)};
}

SCU_INLINE Shares pair_shares(const vfloat *values, RowPair pair, float strength, WordDither dither)
{
    return shares_of(values[pair.upper], values[pair.lower], strength, dither);
}

SCU_INLINE vwords load_pair(const uint16_t *plane, RowPair pair)
{
    return v_load_halves(plane + pair.upper_index, plane + pair.lower_index);
}

SCU_INLINE void store_pair(uint16_t *plane, RowPair pair, vwords values)
{
    v_store_halves(plane + pair.upper_index, plane + pair.lower_index, values);
}

SCU_INLINE void mix_plainly(const Stamping *stamping, float strength, bool locked, bool tip_colors)
{
    ScuPixels *paint = stamping->paint;
    Column column = stamping->column;
    WordDither dither = word_dither(stamping->dab->dither);
    vwords goal[SCU_CHANNELS];
    find_goal(goal, stamping->dab);
    for (int row = 0; row < column.rows; row += 2) {
        RowPair pair = row_pair(column, row);
        Shares shares = pair_shares(stamping->coverage, pair, strength, dither);
        vwords pixels[SCU_CHANNELS];
#pragma GCC unroll 4
        for (int channel = 0; channel < SCU_CHANNELS; channel++)
            pixels[channel] = load_pair(paint->plane[channel], pair);
#pragma GCC unroll 4
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            if (locked && channel == SCU_A)
                continue;
            vwords to = goal[channel];
            if (channel != SCU_A && (locked || tip_colors)) {
                Shares color = tip_colors ? pair_shares(stamping->colors[channel], pair, 1, dither)
                                          : (Shares){-words_of(stamping->dab->color[channel])};
                to = mix_words((vwords){0}, locked ? pixels[SCU_A] : goal[SCU_A], color, dither);
            }
            store_pair(paint->plane[channel], pair, mix_words(pixels[channel], to, shares, dither));
        }
    }
}

static void mode_normal(const Stamping *stamping, float strength)
{
    if (stamping->dab->tip_colors)
        mix_plainly(stamping, strength, false, true);
    else
        mix_plainly(stamping, strength, false, false);
}

static void mode_locked(const Stamping *stamping, float strength)
{
    mix_plainly(stamping, strength, true, stamping->dab->tip_colors);
}

/* Spectra make little sense of thin paint, so a dab that takes alpha away mixes there as light
 * does. This is how much of it is pigment. */
SCU_INLINE vfloat pigment_share(vfloat alpha_steps)
{
    vfloat thickness = alpha_steps * (8.0F / SCU_FIX15_ONE) - 3;
    return v_clamp(0.5F + thickness / (1 + 1.65F * v_abs(thickness)), 0, 1);
}

/* The dab's colour, as one of the two models of pigment has it. */
typedef struct {
    Rgba color;
    vfloat logs[BANDS]; /* libmypaint's */
    Pigment paint;      /* Kubelka and Munk's */
} Colorant;

SCU_INLINE void set_colorant(Colorant *colorant, Rgba color, bool as_paint)
{
    colorant->color = color;
    if (as_paint)
        colorant->paint = pigment_of(color);
    else
        find_logs(colorant->logs, color);
}

SCU_INLINE Rgba mixed_as_pigment(Rgba pixel, const Colorant *colorant, vfloat share, float target,
                                 bool locked)
{
    vfloat laid = share * SCU_FIX15_ONE, kept = (1 - share) * pixel.a;
    vfloat of_mixture = locked ? share : target * laid / v_max(laid + kept, v_splat(1e-9F));
    Rgba mixed = mix_pigment(v_straighten(pixel), colorant->logs, of_mixture);
    if (!locked)
        mixed.a = target * laid + kept;
    mixed = v_premultiply(mixed);
    if (locked || target == 1)
        return mixed;
    Rgba light = v_scale_rgba(colorant->color, v_splat(target * SCU_FIX15_ONE));
    return lerp_color(mixed, lerp_color(pixel, light, share), 1 - pigment_share(pixel.a));
}

/* Alpha goes as in a normal dab, and the colour is that of the paint that is there then. */
SCU_INLINE Rgba mixed_as_paint(Rgba pixel, const Colorant *colorant, vfloat share, float target,
                               bool locked)
{
    vfloat laid = share * (target * SCU_FIX15_ONE);
    vfloat alpha = locked ? pixel.a : laid + (1 - share) * pixel.a;
    Rgba mixed = mix_colors(v_straighten(pixel), colorant->color, &colorant->paint,
                            locked ? share : laid / v_max(alpha, v_splat(1e-9F)));
    mixed.a = alpha;
    return v_premultiply(mixed);
}

SCU_INLINE void mix_pigments(const Stamping *stamping, float strength, bool locked, bool as_paint)
{
    const ScuDab *dab = stamping->dab;
    Column column = stamping->column;
    float target = dab->target_alpha;
    Colorant colorant;
    set_colorant(&colorant, opaque_color(dab->color), as_paint);
    Dither dither = dither_start(stamping);
    for (int row = 0; row < column.rows; row++) {
        vfloat share = stamping->coverage[row] * strength, noise = dither_next(&dither);
        if (!v_any(share > 0))
            continue;
        if (dab->tip_colors)
            set_colorant(&colorant, tip_color(stamping, row), as_paint);
        int index = column_index(column, row);
        Rgba pixel = v_load_steps(stamping->paint, index);
        pixel = as_paint ? mixed_as_paint(pixel, &colorant, share, target, locked)
                         : mixed_as_pigment(pixel, &colorant, share, target, locked);
        store_dithered(stamping->paint, index, pixel, as_paint ? 0.8F * noise : noise);
    }
}

static void mix_paint(const Stamping *stamping, float strength, bool locked)
{
    mix_pigments(stamping, strength, locked, true);
}

static void mode_pigment(const Stamping *stamping, float strength)
{
    if (stamping->dab->as_paint)
        mix_paint(stamping, strength, false);
    else
        mix_pigments(stamping, strength, false, false);
}

static void mode_pigment_locked(const Stamping *stamping, float strength)
{
    if (stamping->dab->as_paint)
        mix_paint(stamping, strength, true);
    else
        mix_pigments(stamping, strength, true, false);
}

/* Rec. 709, as libmypaint has it; layers weigh their colours otherwise. */
SCU_INLINE vfloat luma(Rgba color)
{
    return 0.2126F * color.r + 0.7152F * color.g + 0.0722F * color.b;
}

/* The dab's hue at the pixel's luma, as saturated as fits. */
SCU_INLINE Rgba colorized(Rgba pixel, const ScuDab *dab)
{
    Rgba color = opaque_color(dab->color);
    vfloat own = luma(color), wanted = luma(pixel), least = v_splat(1e-6F);
    vfloat below = own - v_min(v_min(color.r, color.g), color.b);
    vfloat above = v_max(v_max(color.r, color.g), color.b) - own;
    vfloat fit = v_min(wanted / v_max(below, least), (pixel.a - wanted) / v_max(above, least));
    fit = v_min(v_max(fit, v_splat(0)), pixel.a);
    return (Rgba){wanted + (color.r - own) * fit, wanted + (color.g - own) * fit,
                  wanted + (color.b - own) * fit};
}

SCU_INLINE vfloat posterized_channel(vfloat steps, float levels)
{
    return v_floor(steps * (levels / SCU_FIX15_ONE) + 0.5F) * (SCU_FIX15_ONE / levels);
}

SCU_INLINE Rgba posterized(Rgba pixel, const ScuDab *dab)
{
    return (Rgba){posterized_channel(pixel.r, dab->posterize_levels),
                  posterized_channel(pixel.g, dab->posterize_levels),
                  posterized_channel(pixel.b, dab->posterize_levels)};
}

SCU_INLINE void recolor(const Stamping *stamping, float strength, bool posterizes)
{
    Dither dither = dither_start(stamping);
    for (int row = 0; row < stamping->column.rows; row++) {
        int index = column_index(stamping->column, row);
        Rgba pixel = v_load_steps(stamping->paint, index);
        Rgba goal = posterizes ? posterized(pixel, stamping->dab) : colorized(pixel, stamping->dab);
        store_dithered(stamping->paint, index,
                       lerp_color(pixel, goal, stamping->coverage[row] * strength),
                       dither_next(&dither));
    }
}

static void mode_colorize(const Stamping *stamping, float strength)
{
    recolor(stamping, strength, false);
}

static void mode_posterize(const Stamping *stamping, float strength)
{
    recolor(stamping, strength, true);
}

static void (*const modes[SCU_DAB_MODES])(const Stamping *, float) = {
    mode_normal, mode_locked, mode_pigment, mode_pigment_locked, mode_colorize, mode_posterize};

/* Adds the dab to a plane of coverage. */
static void build_up(const Stamping *stamping, uint16_t *plane)
{
    Column column = stamping->column;
    float flow = stamping->dab->flow;
    WordDither dither = word_dither(stamping->dab->dither);
    for (int row = 0; row < column.rows; row += 2) {
        RowPair pair = row_pair(column, row);
        Shares shares = pair_shares(stamping->coverage, pair, flow, dither);
        store_pair(plane, pair, mix_words(load_pair(plane, pair), words_of(1), shares, dither));
    }
}

/* Weakens the dab so that the stroke's coverage approaches its ceiling rather than 1. */
static void hold_to_ceiling(Stamping *stamping, const uint16_t *cover)
{
    Column column = stamping->column;
    float ceiling = stamping->dab->ceiling;
    for (int row = 0; row < column.rows; row++) {
        vfloat covered = v_min(v_load_plane(cover, column_index(column, row)), v_splat(ceiling));
        stamping->coverage[row] *= (ceiling - covered) / (1 - covered);
    }
}

static void sample_tip(const Stamping *stamping, vfloat *values, int channel)
{
    const ScuFootprint *footprint = &stamping->dab->footprint;
    sample_picture(values, stamping->column, &footprint->tip, channel, footprint->x, footprint->y);
}

static void sample_straight(const Stamping *stamping, vfloat *values, int channel)
{
    sample_tip(stamping, values, channel);
    for (int row = 0; row < stamping->column.rows; row++)
        values[row] = v_min(values[row] / stamping->coverage[row], v_splat(1));
}

static void find_tip_colors(Stamping *stamping)
{
    float relief = stamping->dab->relief;
    if (relief == 0) {
        for (int channel = SCU_R; channel <= SCU_B; channel++)
            sample_straight(stamping, stamping->colors[channel], channel);
        return;
    }
    Rgba color = opaque_color(stamping->dab->color);
    sample_straight(stamping, stamping->colors[SCU_G], SCU_G);
    for (int row = 0; row < stamping->column.rows; row++) {
        vfloat light = relief * (2 * stamping->colors[SCU_G][row] - 1);
        vfloat kept = 1 - v_abs(light), white = v_max(light, v_splat(0));
        stamping->colors[SCU_R][row] = color.r * kept + white;
        stamping->colors[SCU_G][row] = color.g * kept + white;
        stamping->colors[SCU_B][row] = color.b * kept + white;
    }
}

static void apply_grain(Stamping *stamping, const uint16_t *canvas_grain)
{
    const ScuDab *dab = stamping->dab;
    Column column = stamping->column;
    ScuTextureCurve texture_curve = dab->texture_curve;
    vfloat *coverage = stamping->coverage;
    if (dab->grain.placement.level) {
        vfloat grain[COLUMN_CAPACITY];
        sample_picture(grain, column, &dab->grain.placement, SCU_A, dab->footprint.x,
                       dab->footprint.y);
        /* The two ramps, one after the other, as one. */
        ScuRamp contrast = dab->grain.contrast;
        float gain = contrast.gain * texture_curve.ramp.gain;
        float bias = contrast.bias * texture_curve.ramp.gain + texture_curve.ramp.bias;
        vfloat least = v_ramp(texture_curve.ramp, v_splat(0)),
               most = v_ramp(texture_curve.ramp, v_splat(1));
        for (int row = 0; row < column.rows; row++) {
            vfloat texture = v_min(v_max(grain[row] * gain + bias, least), most);
            coverage[row] = textured(coverage[row], texture, texture_curve.subtracts);
        }
        return;
    }
    texture_curve.ramp.gain /= SCU_FIX15_ONE;
    for (int row = 0; row < column.rows; row++) {
        vfloat grain = v_to_float(v_load_u16(canvas_grain + column_index(column, row)));
        coverage[row] =
            textured(coverage[row], v_ramp(texture_curve.ramp, grain), texture_curve.subtracts);
    }
}

static void stamp_column(Stamping *stamping, const ScuDabBuffers *buffers)
{
    const ScuDab *dab = stamping->dab;
    if (dab->footprint.kind == SCU_DAB_TIP)
        sample_tip(stamping, stamping->coverage, SCU_A);
    else
        cover_ellipse(stamping->coverage, stamping->column, &dab->footprint);
    if (dab->tip_colors && buffers->paint && !dab->is_mark)
        find_tip_colors(stamping);
    if (dab->has_grain)
        apply_grain(stamping, buffers->planes[SCU_PLANE_GRAIN]);
    for (int row = 0; dab->whole_pixels && row < stamping->column.rows; row++)
        stamping->coverage[row] = v_pick(stamping->coverage[row] >= 0.5F, v_splat(1), v_splat(0));

    if (dab->is_mark) {
        build_up(stamping, buffers->planes[SCU_PLANE_MARKS]);
        return;
    }
    if (buffers->planes[SCU_PLANE_WET])
        build_up(stamping, buffers->planes[SCU_PLANE_WET]);
    if (dab->ceiling < 1)
        hold_to_ceiling(stamping, buffers->planes[SCU_PLANE_COVER]);
    if (buffers->planes[SCU_PLANE_COVER])
        build_up(stamping, buffers->planes[SCU_PLANE_COVER]);
    for (int mode = 0; buffers->paint && mode < SCU_DAB_MODES; mode++) {
        if (dab->strength[mode] > 0)
            modes[mode](stamping, dab->strength[mode]);
    }
}

static ScuRect stamp_columns(const ScuDabBuffers *buffers, const ScuDab *dab, ScuRect part)
{
    Stamping stamping;
    stamping.dab = dab;
    stamping.paint = buffers->paint;
    int row_mask = dab->footprint.kind == SCU_DAB_TIP || dab->grain.placement.level ? ~1 : ~0;
    ScuRect changed = {0};
    for (int x = part.x & -SCU_LANES; x < scu_rect_right(part); x += SCU_LANES) {
        ScuRect rows =
            scu_footprint_rows(&dab->footprint, (ScuRect){x, part.y, SCU_LANES, part.height});
        if (scu_rect_is_empty(rows))
            continue;
        int top = rows.y & row_mask;
        stamping.column = (Column){x, top, scu_rect_bottom(rows) - top, 1};
        stamp_column(&stamping, buffers);
        changed = scu_rect_union(changed, (ScuRect){x, top, SCU_LANES, stamping.column.rows});
    }
    return changed;
}

static ScuRect stamp(const ScuDabBuffers *buffers, const ScuDab *dab)
{
    ScuRect part = scu_rect_intersect(scu_tile_rect(buffers->pos), dab->footprint.bounds);
    return is_plain(buffers, dab) ? stamp_plain(buffers, dab, part)
                                  : stamp_columns(buffers, dab, part);
}

const ScuDabKernels SCU_FOR_TIER(scu_dab_kernels) = {.stamp = stamp};
