/* For kernel files. Most dabs are ellipses with no texture that only mix linearly. They go in
 * strips two columns wide, straight from the ellipse to the planes. */
#pragma once

#include "brush/column.h"
#include "brush/word-mix.h"

/* What a normal dab takes pixels towards. */
SCU_INLINE void find_goal(vwords goal[SCU_CHANNELS], const ScuDab *dab)
{
#pragma GCC unroll 3
    for (int channel = SCU_R; channel <= SCU_B; channel++)
        goal[channel] = words_of(dab->color[channel] * dab->target_alpha);
    goal[SCU_A] = words_of(dab->target_alpha);
}

typedef struct {
    const ScuDab *dab;
    float strength;
    uint16_t *planes;
    vwords goals[SCU_CHANNELS]; /* one for each plane */
} PlainDab;

SCU_INLINE void mix_row(uint16_t *row, const vwords *goals, int plane_count, Shares shares,
                        WordDither dither)
{
    /* Planes are a multiple of 4 KiB apart, so a load would wait for a store before it. */
    vwords mixed[SCU_CHANNELS];
#pragma GCC unroll 4
    for (int plane = 0; plane < plane_count; plane++)
        mixed[plane] =
            mix_words(V_LOAD(vwords, row + plane * SCU_TILE_AREA), goals[plane], shares, dither);
#pragma GCC unroll 4
    for (int plane = 0; plane < plane_count; plane++)
        V_STORE(row + plane * SCU_TILE_AREA, mixed[plane]);
}

/* This is fall_off() in the units of a share, with all that stays the same down the strip taken out
 * of the loop. Unless the ellipse slants, all of a row is equally far from its middle. */
SCU_INLINE void mix_strip(const PlainDab *plain, int plane_count, Column strip, bool bulging,
                          bool slants)
{
    const ScuFootprint *footprint = &plain->dab->footprint;
    WordDither dither = word_dither(plain->dab->dither);
    Falloff falloff = falloff_of(footprint->hardness);
    float whole = plain->strength * whole_share;
    float inner_slope = whole * falloff.inner_slope, outer_slope = whole * falloff.outer_slope;
    Chords chords[2];
    vfloat inner_peak[2], outer_peak[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        chords[i] = chords_at(footprint->outline, strip_dx(strip, footprint, i));
        inner_peak[i] = whole - chords[i].least_q * inner_slope + dither.of_share;
        outer_peak[i] = (1 - chords[i].least_q) * outer_slope + dither.of_share;
    }
    vfloat dy = v_splat(column_dy(strip, footprint));
    uint16_t *row = plain->planes + column_index(strip, 0);
    for (int left = strip.rows; left > 0; left--, dy += 1, row += SCU_TILE_SIDE) {
        vint rounded[2];
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++) {
            vfloat down = slants ? down_at(chords[i], dy) : dy * chords[0].per_row;
            vfloat inner = inner_peak[i] - down * down * inner_slope;
            vfloat outer = outer_peak[i] - down * down * outer_slope;
            rounded[i] =
                v_round(v_min(bulging ? v_max(inner, outer) : v_min(inner, outer), v_splat(0)));
        }
        mix_row(row, plain->goals, plane_count, (Shares){v_pack_words(rounded[0], rounded[1])},
                dither);
    }
}

SCU_INLINE ScuRect mix_strips(const PlainDab *plain, int plane_count, ScuRect part)
{
    const ScuFootprint *footprint = &plain->dab->footprint;
    bool bulging = footprint->hardness > 0.5F, slants = footprint->outline.slope != 0;
    ScuRect changed = {0};
    for (int x = part.x & -WORD_LANES; x < scu_rect_right(part); x += WORD_LANES) {
        ScuRect rows = scu_footprint_rows(footprint, (ScuRect){x, part.y, WORD_LANES, part.height});
        changed = scu_rect_union(changed, rows);
        Column strip = {x, rows.y, rows.height, 1};
        if (bulging && slants)
            mix_strip(plain, plane_count, strip, true, true);
        else if (bulging)
            mix_strip(plain, plane_count, strip, true, false);
        else if (slants)
            mix_strip(plain, plane_count, strip, false, true);
        else
            mix_strip(plain, plane_count, strip, false, false);
    }
    /* A pixel whose centre is on the ellipse may round either way. */
    return scu_rect_intersect(changed, scu_rect_grow(part, 1));
}

SCU_INLINE bool is_plain(const ScuDabBuffers *buffers, const ScuDab *dab)
{
    float other_modes = 0;
    for (int mode = SCU_DAB_NORMAL + 1; mode < SCU_DAB_MODES; mode++)
        other_modes += dab->strength[mode];
    return dab->footprint.kind == SCU_DAB_ROUND && !dab->has_grain && !dab->is_mark &&
           dab->ceiling == 1 && !buffers->planes[SCU_PLANE_WET] && other_modes == 0;
}

/* Gives a rectangle that holds all that changed. */
static ScuRect stamp_plain(const ScuDabBuffers *buffers, const ScuDab *dab, ScuRect part)
{
    ScuRect changed = {0};
    if (buffers->planes[SCU_PLANE_COVER]) {
        PlainDab cover = {dab, dab->flow, buffers->planes[SCU_PLANE_COVER], {words_of(1)}};
        changed = mix_strips(&cover, 1, part);
    }
    if (buffers->paint) {
        PlainDab paint = {dab, dab->strength[SCU_DAB_NORMAL], (uint16_t *)buffers->paint->plane};
        find_goal(paint.goals, dab);
        changed = mix_strips(&paint, SCU_CHANNELS, part);
    }
    return changed;
}
