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

typedef struct {
    ScuCpuTextures of;
    ptrdiff_t ahead; /* from a texel of the detail to one that a later row of the window reads */
} Textures;
typedef vint Texels; /* screen pixels */
#define anywhere v_any
#define to_float(value) ((float)(value))

SCU_INLINE vint place_in(Textures textures, int which, real x, real y)
{
    return v_truncate(y) * textures.of.width[which] + v_truncate(x);
}

SCU_INLINE real byte_of(vint word, int index)
{
    return v_to_float(word >> (8 * index) & UINT8_MAX) * (1.0F / UINT8_MAX);
}

SCU_INLINE Rgba color_of(Texels pixel)
{
    return rgba(byte_of(pixel, SCU_R), byte_of(pixel, SCU_G), byte_of(pixel, SCU_B),
                byte_of(pixel, SCU_A));
}

SCU_INLINE Texels texel(Textures textures, int which, real x, real y)
{
    return v_gather_int(textures.of.pixels[which], place_in(textures, which, x, y));
}

/* Texels are summed as integers, in the layout that they have in memory. Each block of a vector
 * holds a row of one pixel's taps, and a weight is a word with this many bits after the point. */
enum { WEIGHT_BITS = 14 };

SCU_INLINE vbytes in_every_block(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
#define IN_BLOCK(lane) ((lane) % 4)
    vuint block = {a, b, c, d};
    return (vbytes)__builtin_shufflevector(block, block, EACH_LANE(IN_BLOCK));
}

/* For each channel, the words of two neighbouring taps, from the first or the third. */
SCU_INLINE vwords pairs_of(vbytes taps, int first)
{
    vbytes choices = in_every_block(0x00040000, 0x00050001, 0x00060002, 0x00070003);
    return (vwords)v_shuffle_bytes(taps, choices + (uint8_t)(4 * first)) & UINT8_MAX;
}

/* One lane of each block, in all four. */
SCU_INLINE vint spread(vint lanes, int lane)
{
    return (vint)v_shuffle_bytes((vbytes)lanes,
                                 (vbytes)v_splat_int(0x03020100 + 0x04040404 * lane));
}

/* Lane n's taps start at base + starts[n], and their rows are `stride` apart. */
SCU_INLINE Texels sum_taps(const uint32_t *base, vint starts, int stride, ptrdiff_t ahead, int taps,
                           const real across[MOST_TAPS], const real down[MOST_TAPS])
{
    vint weights[MOST_TAPS][2];
#pragma GCC unroll 3
    for (int y = 0; y < taps; y++) {
        real share = down[y] * (1 << WEIGHT_BITS);
        weights[y][0] = v_round(across[0] * share) | v_round(across[1] * share) << 16;
        weights[y][1] = v_round(across[2] * share);
    }
    uint32_t indices[SCU_LANES];
    V_STORE(indices, starts);
    /* Through memory, which is quicker than taking a wide vector apart. */
    if (SCU_LANES > 4)
        __asm__("" : "+m"(indices));
#pragma GCC unroll 16
    for (int lane = 0; lane < SCU_LANES; lane += 2)
        __builtin_prefetch(base + ahead + indices[lane]);
    Texels pixels = {0};
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; lane++) {
        vint sum = v_splat_int(1 << (WEIGHT_BITS - 1));
#pragma GCC unroll 3
        for (int y = 0; y < taps; y++) {
            vbytes row = v_load_blocks(base + y * stride, indices + lane);
#pragma GCC unroll 2
            for (int x = 0; x < taps; x += 2)
                sum += v_dot_words(pairs_of(row, x), (vwords)spread(weights[y][x / 2], lane));
        }
        vint bytes =
            (vint)v_shuffle_bytes((vbytes)(sum >> WEIGHT_BITS), (vbytes)v_splat_int(0x0c080400));
        pixels = v_pick_int((vint)in_every_block(0, 1, 2, 3) == lane, bytes, pixels);
    }
    return pixels;
}

/* Four words a row, and a lane's rows one after another. */
static void collect_taps(uint32_t to[SCU_LANES][MOST_TAPS][4], const uint32_t *from,
                         const vint columns[MOST_TAPS], const vint rows[MOST_TAPS])
{
    for (int lane = 0; lane < SCU_LANES; lane++) {
        for (int y = 0; y < MOST_TAPS; y++) {
            for (int x = 0; x < 4; x++)
                to[lane][y][x] = x < MOST_TAPS ? from[rows[y][lane] + columns[x][lane]] : 0;
        }
    }
}

SCU_INLINE Texels weighted_texels(Textures textures, int which, int taps,
                                  const real columns[MOST_TAPS], const real rows[MOST_TAPS],
                                  const real across[MOST_TAPS], const real down[MOST_TAPS])
{
    const uint32_t *base = textures.of.pixels[which];
    int stride = textures.of.width[which];
    ptrdiff_t ahead = which == SCU_DETAIL ? textures.ahead : 0;
    vint starts = place_in(textures, which, columns[0], rows[0]);
    uint32_t collected[SCU_LANES][MOST_TAPS][4];
    /* The taps are neighbours in memory, but at an edge or where the texture wraps round. */
    if (G_UNLIKELY(!v_all(v_min(columns[2] - columns[0], rows[2] - rows[0]) == 2))) {
        vint xs[MOST_TAPS], ys[MOST_TAPS];
        for (int tap = 0; tap < MOST_TAPS; tap++) {
            xs[tap] = v_truncate(columns[tap]);
            ys[tap] = v_truncate(rows[tap]) * stride;
        }
        collect_taps(collected, base, xs, ys);
        base = collected[0][0];
        stride = 4;
        ahead = 0;
        starts = v_lane_numbers() * (MOST_TAPS * 4);
    }
    return taps == 2 ? sum_taps(base, starts, stride, ahead, 2, across, down)
                     : sum_taps(base, starts, stride, ahead, MOST_TAPS, across, down);
}

SCU_INLINE real coverage_texel(Textures textures, real x, real y)
{
    return byte_of(v_gather_unaligned(textures.of.pixels[SCU_SELECTION],
                                      place_in(textures, SCU_SELECTION, x, y)),
                   0);
}

#include "display/shade.h"

SCU_INLINE vuint to_byte(real channel)
{
    return (vuint)v_round(unit(channel) * UINT8_MAX);
}

SCU_INLINE vuint window_pixels(Rgba color)
{
    return 0xff000000 | to_byte(color.r) << 16 | to_byte(color.g) << 8 | to_byte(color.b);
}

SCU_INLINE real centers_from(int x)
{
    return v_to_float(x + v_lane_numbers()) + 0.5F;
}

/* The processor cannot foresee a slanting path through a texture. Each lane that fetches ahead
 * does so for the lane beside it too, by taking the texture's rows in turn. */
SCU_INLINE ptrdiff_t texels_ahead(const ScuPlacement *image, int stride, int y)
{
    const float rows = 12;
    return ((ptrdiff_t)(rows * image->yy) + y % 4) * stride + (ptrdiff_t)(rows * image->xy);
}

/* Sampling has a loop of its own, short enough for the processor to overlap its turns. */
static void shade(uint32_t *window, int stride, ScuRect part, const ScuUniforms *given,
                  const ScuCpuTextures *held)
{
    enum { MOST_VECTORS = SCU_WIDEST_SHADED / SCU_LANES };
    const ScuUniforms uniforms = *given;
    const vuint workspace = window_pixels(opaque_color(uniforms.workspace));
    const bool is_plain = is_undecorated(uniforms) && uniforms.detail.taps > 0;
    int count = (part.width + SCU_LANES - 1) / SCU_LANES;
    for (int y = part.y; y < scu_rect_bottom(part); y++) {
        Textures textures = {*held, texels_ahead(&uniforms.detail, held->width[SCU_DETAIL], y)};
        real center_y = splat(y + 0.5F);
        real on_canvas[MOST_VECTORS];
        Texels detail[MOST_VECTORS];
        for (int i = 0; i < count; i++) {
            real x = centers_from(part.x + i * SCU_LANES);
            on_canvas[i] = share_on_canvas(uniforms, x, center_y);
            detail[i] = uniforms.detail.taps > 0 && v_any(on_canvas[i] > 0)
                            ? detail_at(textures, uniforms, x, center_y)
                            : v_splat_int(0);
        }
        uint32_t *to = window + (size_t)y * stride + part.x;
        for (int i = 0; i < count; i++, to += SCU_LANES) {
            vuint pixels = workspace;
            if (is_plain && v_all((on_canvas[i] == 1) & (detail[i] >> 24 == -1)))
                pixels = (vuint)v_shuffle_bytes(
                    (vbytes)detail[i],
                    in_every_block(0x03000102, 0x07040506, 0x0b08090a, 0x0f0c0d0e));
            else if (v_any(on_canvas[i] > 0))
                pixels = window_pixels(decorated(detail[i], textures, uniforms,
                                                 centers_from(part.x + i * SCU_LANES), center_y));
            if ((i + 1) * SCU_LANES <= part.width)
                V_STORE(to, pixels);
            else
                memcpy(to, &pixels, part.width % SCU_LANES * sizeof *to);
        }
    }
}

const ScuDisplayKernels SCU_FOR_TIER(scu_display_kernel_tables) = {stream_out, halve, enlarge,
                                                                   shade};
