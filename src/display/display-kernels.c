#include "compose/dialect.h"
#include "compose/halving.h"
#include "display/kernels.h"

static void stream_out(uint32_t *to, const uint32_t *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        v_stream((float *)to + i, V_LOAD(vfloat, from + i));
    v_end_streaming();
}

static void halve(uint32_t *to, const uint32_t *from, int side)
{
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x += SCU_LANES) {
            const uint32_t *upper = from + 2 * (y * SCU_TILE_SIDE + x);
            const uint32_t *lower = upper + SCU_TILE_SIDE;
            vuint a = V_LOAD(vuint, upper);
            vuint b = V_LOAD(vuint, upper + SCU_LANES);
            vuint c = V_LOAD(vuint, lower);
            vuint d = V_LOAD(vuint, lower + SCU_LANES);
            V_STORE(to + y * SCU_TILE_SIDE + x,
                    mean_of_four(v_evens(a, b), v_odds(a, b), v_evens(c, d), v_odds(c, d)));
        }
    }
}

static void enlarge(uint32_t *to, const uint32_t *from, int shift)
{
    for (int y = 0; y < SCU_TILE_SIDE; y++) {
        uint32_t *row = to + y * SCU_TILE_SIDE;
        if (y % (1 << shift) != 0) {
            memcpy(row, row - SCU_TILE_SIDE, SCU_TILE_SIDE * sizeof *row);
            continue;
        }
        for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES)
            V_STORE(row + x, v_gather_int(from + (y >> shift) * SCU_TILE_SIDE,
                                          (x + v_lane_numbers()) >> shift));
    }
}

/* What shade.h asks for. */

typedef const ScuCpuTextures *Textures;
#define real_floor v_floor
#define anywhere v_any
#define to_float(value) ((float)(value))

SCU_INLINE vint place_in(Textures textures, int which, real x, real y)
{
    return v_truncate(y) * textures->width[which] + v_truncate(x);
}

SCU_INLINE real byte_of(vint word, int index)
{
    return v_to_float(word >> (8 * index) & UINT8_MAX) * (1.0F / UINT8_MAX);
}

SCU_INLINE Rgba texel(Textures textures, int which, real x, real y)
{
    vint pixel = v_gather_int(textures->pixels[which], place_in(textures, which, x, y));
    return rgba(byte_of(pixel, SCU_R), byte_of(pixel, SCU_G), byte_of(pixel, SCU_B),
                byte_of(pixel, SCU_A));
}

/* Each lane's texels are neighbours, but at an edge or where the texture wraps round. One load
 * then brings them all, in a fraction of the time of gathers. */
SCU_INLINE void load_row(vint pixels[4], Textures textures, int which,
                         const real columns[MOST_TAPS], real y)
{
    if (v_all(columns[MOST_TAPS - 1] - columns[0] == MOST_TAPS - 1)) {
        v_gather_fours(pixels, textures->pixels[which], place_in(textures, which, columns[0], y));
        return;
    }
#pragma GCC unroll 3
    for (int tap = 0; tap < MOST_TAPS; tap++)
        pixels[tap] =
            v_gather_int(textures->pixels[which], place_in(textures, which, columns[tap], y));
}

SCU_INLINE real weighted_bytes(const vint words[MOST_TAPS], int index, const real shares[MOST_TAPS])
{
    real sum = splat(0);
#pragma GCC unroll 3
    for (int tap = 0; tap < MOST_TAPS; tap++)
        sum += v_to_float((vint)((vuint)words[tap] >> (8 * index) & UINT8_MAX)) * shares[tap];
    return sum * (1.0F / UINT8_MAX);
}

SCU_INLINE Rgba row_sum(Textures textures, int which, const real columns[MOST_TAPS],
                        const real shares[MOST_TAPS], real y)
{
    vint pixels[4];
    load_row(pixels, textures, which, columns, y);
    return rgba(weighted_bytes(pixels, SCU_R, shares), weighted_bytes(pixels, SCU_G, shares),
                weighted_bytes(pixels, SCU_B, shares), weighted_bytes(pixels, SCU_A, shares));
}

SCU_INLINE real coverage_texel(Textures textures, real x, real y)
{
    return byte_of(v_gather_unaligned(textures->pixels[SCU_SELECTION],
                                      place_in(textures, SCU_SELECTION, x, y)),
                   0);
}

#include "display/shade.h"

SCU_INLINE vuint to_byte(real channel)
{
    return (vuint)v_round(unit(channel) * UINT8_MAX);
}

static void shade(uint32_t *window, int stride, ScuRect part, const ScuUniforms *uniforms,
                  const ScuCpuTextures *textures)
{
    for (int y = part.y; y < scu_rect_bottom(part); y++) {
        uint32_t *row = window + (size_t)y * stride;
        for (int x = part.x; x < scu_rect_right(part); x += SCU_LANES) {
            Rgba color = shaded(textures, *uniforms, v_to_float(x + v_lane_numbers()) + 0.5F,
                                splat(y + 0.5F));
            vuint pixels =
                0xff000000 | to_byte(color.r) << 16 | to_byte(color.g) << 8 | to_byte(color.b);
            if (x + SCU_LANES <= scu_rect_right(part))
                V_STORE(row + x, pixels);
            else
                memcpy(row + x, &pixels, (scu_rect_right(part) - x) * sizeof *row);
        }
    }
}

const ScuDisplayKernels SCU_FOR_TIER(scu_display_kernel_tables) = {stream_out, halve, enlarge,
                                                                   shade};
