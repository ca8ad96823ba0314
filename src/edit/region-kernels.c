#include "edit/region-kernels.h"

#include "compose/dialect.h"

/* The lanes whose bits are set, from bit 0. */
SCU_INLINE vint lanes_of(uint64_t bits)
{
    return (v_splat_int((int32_t)(bits & 0xffff)) & (1 << v_lane_numbers())) != 0;
}

SCU_INLINE vint lanes_at(const ScuBits *bits, int index)
{
    return lanes_of(bits->row[index / SCU_TILE_SIDE] >> (index % SCU_TILE_SIDE));
}

SCU_INLINE uint16_t apart(uint16_t a, uint16_t b)
{
    uint16_t high = MAX(a, b);
    uint16_t low = MIN(a, b);
    return high - low;
}

static ScuDifferenceRange differ(ScuDifferences *restrict to, const ScuPixels *restrict pixels,
                                 ScuPixel color)
{
    uint16_t least = UINT16_MAX;
    uint16_t most = 0;
    for (int i = 0; i < SCU_TILE_AREA; i++) {
        uint16_t r = apart(pixels->plane[SCU_R][i], color.channel[SCU_R]);
        uint16_t g = apart(pixels->plane[SCU_G][i], color.channel[SCU_G]);
        uint16_t b = apart(pixels->plane[SCU_B][i], color.channel[SCU_B]);
        uint16_t a = apart(pixels->plane[SCU_A][i], color.channel[SCU_A]);
        r = MAX(r, g);
        b = MAX(b, a);
        uint16_t difference = to->value[i] = MAX(r, b);
        least = MIN(least, difference);
        most = MAX(most, difference);
    }
    return (ScuDifferenceRange){least, most};
}

/* Of 64 values, those that are no greater. */
SCU_INLINE uint64_t bits_up_to(const uint16_t *values, int limit)
{
    uint64_t bits = 0;
#pragma GCC unroll 16
    for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES)
        bits |= (uint64_t)v_bits(v_load_u16(values + x) <= limit) << x;
    return bits;
}

static void within(ScuBits *to, const ScuDifferences *differences, uint16_t threshold)
{
    for (int y = 0; y < SCU_TILE_SIDE; y++)
        to->row[y] = bits_up_to(&differences->value[y * SCU_TILE_SIDE], threshold);
}

static void even(ScuBits *to, const ScuDifferences *differences, uint16_t step)
{
    enum { LAST = SCU_TILE_SIDE - 1 };
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        const uint16_t *row = &differences->value[y * SCU_TILE_SIDE];
        const uint16_t *below = y < LAST ? row + SCU_TILE_SIDE : row;
        uint16_t steps[SCU_TILE_SIDE + 1];
        memcpy(steps, row, SCU_TILE_SIDE * sizeof *row);
        steps[SCU_TILE_SIDE] = row[LAST];
        for (int x = 0; x < SCU_TILE_SIDE; x++)
            steps[x] = MAX(apart(row[x], steps[x + 1]), apart(row[x], below[x]));
        to->row[y] = bits_up_to(steps, step);
    }
}

/* Growth climbs the side of a line, and stops once it is clearly past the darkest part. So each
 * pixel that it reaches keeps the greatest difference on the way there. */
enum { UNREACHED = UINT16_MAX, PAD = 32 };
typedef uint16_t Peaks[SCU_HALOED_SIDE][PAD + SCU_HALOED_SIDE];

SCU_INLINE uint16_t lesser(uint16_t a, uint16_t b)
{
    return MIN(a, b);
}

SCU_INLINE void climb(uint16_t *restrict to, const uint16_t *restrict above,
                      const uint16_t *restrict row, const uint16_t *restrict below,
                      const uint16_t *restrict differences, uint16_t threshold, bool diagonal)
{
    for (int x = 0; x < SCU_HALOED_SIDE; x++) {
        uint16_t peak = lesser(lesser(above[x], below[x]), lesser(row[x - 1], row[x + 1]));
        if (diagonal)
            peak = lesser(peak, lesser(lesser(above[x - 1], above[x + 1]),
                                       lesser(below[x - 1], below[x + 1])));
        uint16_t here = differences[x];
        uint16_t lowest = peak - (peak >> 5);
        lowest = MAX(lowest, (uint16_t)(threshold + 1));
        uint16_t reached = here >= lowest ? MAX(peak, here) : UNREACHED;
        to[x] = lesser(row[x], reached);
    }
}

static void grow(ScuBits *rim, const ScuRimSurround *surround)
{
    alignas(64) Peaks peaks[2];
    int first = SCU_HALO + surround->first_row - surround->steps;
    int end = first + surround->row_count + 2 * surround->steps;
    for (int y = first; y < end; y++) {
        for (int x = 0; x < SCU_HALOED_SIDE; x += SCU_LANES) {
            uint64_t inside = surround->inside.half[x / SCU_TILE_SIDE][SCU_HALO_PADDING + y];
            v_store_u16(&peaks[0][y][1 + x], ~lanes_of(inside >> x % SCU_TILE_SIDE) & UNREACHED);
        }
        peaks[0][y][0] = peaks[0][y][1 + SCU_HALOED_SIDE] = UNREACHED;
        peaks[1][y][0] = peaks[1][y][1 + SCU_HALOED_SIDE] = UNREACHED;
    }
    for (int step = 1; step <= surround->steps; step++) {
        Peaks *from = &peaks[!(step % 2)];
        for (int y = first + step; y < end - step; y++) {
            uint16_t *to = peaks[step % 2][y] + 1;
            const uint16_t *differences = surround->differences[y];
            if (step % 2)
                climb(to, (*from)[y - 1] + 1, (*from)[y] + 1, (*from)[y + 1] + 1, differences,
                      surround->threshold, true);
            else
                climb(to, (*from)[y - 1] + 1, (*from)[y] + 1, (*from)[y + 1] + 1, differences,
                      surround->threshold, false);
        }
    }
    for (int y = surround->first_row; y < surround->first_row + surround->row_count; y++)
        rim->row[y] |=
            bits_up_to(&peaks[surround->steps % 2][SCU_HALO + y][1 + SCU_HALO], UNREACHED - 1) &
            ~scu_haloed_row(&surround->inside, y);
}

/* How far a channel has gone from a value towards 0 or 1. A value near either says little. */
SCU_INLINE real departure(real value, float from)
{
    return v_max((value - from) * (1 / MAX(1 - from, 0.125F)),
                 (from - value) * (1 / MAX(from, 0.125F)));
}

/* The most of a colour that there can be in a pixel, if the rest is some other paint over it. */
SCU_INLINE real share_of(const float color[SCU_CHANNELS], Rgba pixel)
{
    return unit(1 -
                v_max(v_max(departure(pixel.r, color[SCU_R]), departure(pixel.g, color[SCU_G])),
                      v_max(departure(pixel.b, color[SCU_B]), departure(pixel.a, color[SCU_A]))));
}

/* In the rim, the new colour takes the place of only as much of the old as shows there. On a clear
 * layer that is painting behind, and on a scan it tints the paper and spares the ink. */
SCU_INLINE Rgba dropped(Rgba pixel, vint inside, vint rim, const float *color, const float *old)
{
    real share = pick(inside, splat(1), pick(rim, share_of(old, pixel), splat(0)));
    real taken = share * color[SCU_A];
    return rgba(pixel.r + share * color[SCU_R] - taken * pick(inside, pixel.r, splat(old[SCU_R])),
                pixel.g + share * color[SCU_G] - taken * pick(inside, pixel.g, splat(old[SCU_G])),
                pixel.b + share * color[SCU_B] - taken * pick(inside, pixel.b, splat(old[SCU_B])),
                pixel.a + taken - taken * pick(inside, pixel.a, splat(old[SCU_A])));
}

/* Both colours are straight. Inside, a pixel stays as much lighter or darker as it was. */
SCU_INLINE Rgba recolored(Rgba pixel, vint inside, vint rim, const float *color, const float *old)
{
    Rgb was = straight(pixel);
    Rgb plain = rgb(splat(color[SCU_R]), splat(color[SCU_G]), splat(color[SCU_B]));
    Rgb before = rgb(splat(old[SCU_R]), splat(old[SCU_G]), splat(old[SCU_B]));
    Rgb shaded = with_luminance(plain, unit(luminance(plain) + luminance(was) - luminance(before)));
    real share = share_of(old, rgba(was.r, was.g, was.b, splat(old[SCU_A])));
    share = pick(inside, splat(1), pick(rim, share, splat(0))) * (pixel.a * color[SCU_A]);
    return rgba(pixel.r + share * pick(inside, shaded.r - was.r, plain.r - before.r),
                pixel.g + share * pick(inside, shaded.g - was.g, plain.g - before.g),
                pixel.b + share * pick(inside, shaded.b - was.b, plain.b - before.b), pixel.a);
}

/* Most rows are all new colour or all old paint, and need no arithmetic. False for the others. */
SCU_INLINE bool drop_plain_row(ScuPixels *restrict to, const ScuPixels *restrict from, int y,
                               uint64_t inside, uint64_t rim, ScuPixel color)
{
    bool is_new = inside == UINT64_MAX && color.channel[SCU_A] == SCU_FIX15_ONE;
    if (!is_new && (inside | rim))
        return false;
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        for (int i = y * SCU_TILE_SIDE; i < (y + 1) * SCU_TILE_SIDE; i += 2 * SCU_LANES)
            V_STORE(&to->plane[channel][i], is_new ? color.channel[channel] + (vwords){0}
                                                   : V_LOAD(vwords, &from->plane[channel][i]));
    }
    return true;
}

/* Rows that are read only here and there are too short for the processor to fetch ahead. */
SCU_INLINE void fetch_row(const ScuPixels *pixels, int y)
{
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        __builtin_prefetch(&pixels->plane[channel][y * SCU_TILE_SIDE]);
        __builtin_prefetch(&pixels->plane[channel][y * SCU_TILE_SIDE + SCU_TILE_SIDE / 2]);
    }
}

static void drop(ScuPixels *to, const ScuPixels *from, const ScuBits *inside, const ScuBits *rim,
                 const ScuDropPaint *paint)
{
    float color[SCU_CHANNELS];
    float old[SCU_CHANNELS];
    scu_pixel_to_floats(paint->color, color);
    scu_pixel_to_floats(paint->replaced, old);
    if (!paint->recolor) {
        for (int y = 0; y < SCU_TILE_SIDE; y++) {
            if (inside->row[y] != UINT64_MAX)
                fetch_row(from, y);
        }
        for (int y = 0; y < SCU_TILE_SIDE; y++) {
            if (drop_plain_row(to, from, y, inside->row[y], rim->row[y], paint->color))
                continue;
            for (int i = y * SCU_TILE_SIDE; i < (y + 1) * SCU_TILE_SIDE; i += SCU_LANES)
                v_store_fix15(to, i,
                              dropped(v_load_fix15(from, i), lanes_at(inside, i), lanes_at(rim, i),
                                      color, old));
        }
        return;
    }
    for (int channel = SCU_R; channel <= SCU_B; channel++) {
        color[channel] /= MAX(color[SCU_A], TINY);
        old[channel] /= MAX(old[SCU_A], TINY);
    }
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        v_store_fix15(
            to, i,
            recolored(v_load_fix15(from, i), lanes_at(inside, i), lanes_at(rim, i), color, old));
}

static void cover(ScuCoverage *to, const ScuBits *inside, const ScuBits *rim)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        v_store_u8(&to->value[i], (lanes_at(inside, i) | lanes_at(rim, i)) & UINT8_MAX);
}

const ScuRegionKernels SCU_FOR_TIER(scu_region_kernels) = {
    .differ = differ,
    .within = within,
    .even = even,
    .grow = grow,
    .drop = drop,
    .cover = cover,
};
