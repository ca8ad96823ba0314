#include "formats/layered/plane-kernels.h"

#include "tile/vector.h"

enum { LONGEST_PACKET = 128 };

static void interleave(uint8_t *rgba, const uint8_t *const planes[4], int width)
{
    const uint8_t *r = planes[0], *g = planes[1], *b = planes[2], *a = planes[3];
    for (int x = 0; x < width; x += SCU_LANES)
        V_STORE(rgba + 4 * x, (vuint)v_load_u8(r + x) | (vuint)v_load_u8(g + x) << 8 |
                                  (vuint)v_load_u8(b + x) << 16 | (vuint)v_load_u8(a + x) << 24);
}

static void extract8(uint8_t *samples, const uint8_t *rgba, int width, int channel)
{
    int x = 0;
    for (; x + SCU_LANES <= width; x += SCU_LANES)
        v_store_u8(samples + x, (vint)(V_LOAD(vuint, rgba + 4 * x) >> (8 * channel) & 0xff));
    for (; x < width; x++)
        samples[x] = rgba[4 * x + channel];
}

SCU_INLINE void store_big_endian(uint8_t *to, vuint value)
{
    v_store_u16((uint16_t *)to, (vint)((value >> 8 & 0xff) | (value << 8 & 0xff00)));
}

static void extract16(uint8_t *samples, const uint8_t *rgba, int width, int channel)
{
    int x = 0;
    for (; x + SCU_LANES <= width; x += SCU_LANES) {
        vuint first = V_LOAD(vuint, rgba + 8 * x);
        vuint second = V_LOAD(vuint, rgba + 8 * x + sizeof(vuint));
        vuint pair = channel < 2 ? v_evens(first, second) : v_odds(first, second);
        store_big_endian(samples + 2 * x, pair >> (16 * (channel % 2)));
    }
    for (; x < width; x++) {
        samples[2 * x] = rgba[8 * x + 2 * channel + 1];
        samples[2 * x + 1] = rgba[8 * x + 2 * channel];
    }
}

static void extract(uint8_t *samples, const uint8_t *rgba, int width, int depth, int channel)
{
    (depth == 8 ? extract8 : extract16)(samples, rgba, width, channel);
}

/* As in any export, the colour goes where alpha rounds to nothing. */
static void split(ScuSamplePlanes *to, const ScuPixels *tile, int depth)
{
    float one = depth == 8 ? UINT8_MAX : UINT16_MAX;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba scaled = v_scale_rgba(v_straighten(v_load_fix15(tile, i)), v_splat(one));
        vint alpha = v_round(scaled.a), shown = alpha != 0;
        vint samples[] = {v_round(scaled.r) & shown, v_round(scaled.g) & shown,
                          v_round(scaled.b) & shown, alpha};
#pragma GCC unroll 4
        for (int channel = 0; channel < SCU_CHANNELS; channel++) {
            if (depth == 8)
                v_store_u8(to->plane[channel] + i, samples[channel]);
            else
                store_big_endian(to->plane[channel] + 2 * i, (vuint)samples[channel]);
        }
    }
}

/* The next four equal bytes that fill a lane, or `size`. That finds every run of seven; missing a
 * shorter one costs a byte or three. */
SCU_INLINE size_t find_run(const uint8_t *row, size_t at, size_t size)
{
    for (; at + 4 <= size; at += sizeof(vuint)) {
        vuint words = V_LOAD(vuint, row + at);
        unsigned lanes = v_bits((words ^ words >> 8) << 8 == 0);
        if (lanes) {
            at += 4 * (size_t)__builtin_ctz(lanes);
            return at + 4 <= size ? at : size;
        }
    }
    return size;
}

SCU_INLINE size_t find_end_of_run(const uint8_t *row, size_t at, size_t size)
{
    vuint repeated = row[at] * 0x01010101U + (vuint){0};
    for (; at < size; at += sizeof(vuint)) {
        vuint differences = V_LOAD(vuint, row + at) ^ repeated;
        unsigned lanes = v_bits(differences != 0);
        if (lanes) {
            int lane = __builtin_ctz(lanes);
            at += 4 * lane + __builtin_ctz(differences[lane]) / 8;
            break;
        }
    }
    return MIN(at, size);
}

static size_t pack(uint8_t *packed, const uint8_t *row, size_t size)
{
    uint8_t *to = packed;
    for (size_t at = 0; at < size;) {
        size_t run = find_run(row, at, size);
        while (run < size && run > at && row[run - 1] == row[run])
            run--;
        while (at < run) {
            size_t count = MIN(run - at, LONGEST_PACKET);
            *to++ = (uint8_t)(count - 1);
            memcpy(to, row + at, LONGEST_PACKET); /* a fixed size needs no branches */
            to += count;
            at += count;
        }
        /* A byte left over from a long run starts the next literal. */
        for (size_t end = at < size ? find_end_of_run(row, at, size) : at; end - at >= 2;) {
            size_t count = MIN(end - at, LONGEST_PACKET);
            *to++ = (uint8_t)(257 - count);
            *to++ = row[at];
            at += count;
        }
    }
    return (size_t)(to - packed);
}

/* Alpha is rounded first, and the colour keeps its share of that. */
static void from_premultiplied(ScuPixels *to, const uint32_t *first, int right, int down)
{
    vint lanes = v_lane_numbers() * right;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        vuint rgba = (vuint)v_gather_int(
            first, lanes + (i % SCU_TILE_SIDE * right + i / SCU_TILE_SIDE * down));
        Rgba bytes = {v_to_float((vint)(rgba & 0xff)), v_to_float((vint)(rgba >> 8 & 0xff)),
                      v_to_float((vint)(rgba >> 16 & 0xff)), v_to_float((vint)(rgba >> 24))};
        vfloat alpha = v_to_float(v_round(bytes.a * ((float)SCU_FIX15_ONE / UINT8_MAX)));
        v_store_steps(to, i, v_scale_rgba(bytes, alpha / v_max(bytes.a, v_splat(1))));
    }
}

static int count_differences(const ScuFloatPixels *composed, const ScuFloatPixels *stored,
                             bool matted, float tolerance)
{
    int count = 0;
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        vfloat extra_alpha = v_load(&stored->plane[SCU_A][i]) - v_load(&composed->plane[SCU_A][i]);
        vfloat worst = matted ? v_splat(0) : v_abs(extra_alpha);
        for (int channel = SCU_R; channel <= SCU_B; channel++) {
            vfloat extra =
                v_load(&stored->plane[channel][i]) - v_load(&composed->plane[channel][i]);
            /* The extra alpha may bring anything from black to white. */
            worst = v_max(worst, v_max(v_min(extra_alpha, v_splat(0)) - extra,
                                       extra - v_max(extra_alpha, v_splat(0))));
        }
        count += __builtin_popcount(v_bits(worst > tolerance));
    }
    return count;
}

const ScuPlaneKernels SCU_FOR_TIER(scu_plane_kernels) = {
    .interleave = interleave,
    .extract = extract,
    .split = split,
    .pack = pack,
    .from_premultiplied = from_premultiplied,
    .count_differences = count_differences,
};
