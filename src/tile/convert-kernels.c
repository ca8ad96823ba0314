#include "tile/convert.h"
#include "tile/vector.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static void fill(ScuPixels *to, ScuPixel pixel)
{
    for (int channel = 0; channel < SCU_CHANNELS; channel++) {
        vwords value = pixel.channel[channel] + (vwords){0};
        for (int i = 0; i < SCU_TILE_AREA; i += 2 * SCU_LANES)
            V_STORE(&to->plane[channel][i], value);
    }
}

static void to_floats(ScuFloatPixels *to, const ScuPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        v_store_floats(to, i, v_load_fix15(from, i));
}

static void to_fix15(ScuPixels *to, const ScuFloatPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        v_store_fix15(to, i, v_load_floats(from, i));
}

SCU_INLINE size_t interleaved_offset(int index, size_t stride, size_t pixel_size)
{
    return (size_t)(index / SCU_TILE_SIDE) * stride + (size_t)(index % SCU_TILE_SIDE) * pixel_size;
}

/* Alpha is rounded first and the colour premultiplied by that, so that it comes back the same.
 * Dividing last rounds 8-bit colours exactly, and the codec then finds their levels again. */
SCU_INLINE void import(ScuPixels *to, int index, vuint r, vuint g, vuint b, vuint a, float one)
{
    vfloat alpha = v_to_float(v_round(v_to_float((vint)a) * SCU_FIX15_ONE / one));
    v_store_steps(to, index,
                  (Rgba){v_to_float((vint)r) * alpha / one, v_to_float((vint)g) * alpha / one,
                         v_to_float((vint)b) * alpha / one, alpha});
}

static void from_straight8(ScuPixels *to, const void *from, size_t stride)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        vuint rgba = V_LOAD(vuint, (const char *)from + interleaved_offset(i, stride, 4));
        import(to, i, rgba & 0xff, rgba >> 8 & 0xff, rgba >> 16 & 0xff, rgba >> 24, UINT8_MAX);
    }
}

static void from_straight16(ScuPixels *to, const void *from, size_t stride)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        const char *start = (const char *)from + interleaved_offset(i, stride, 8);
        vuint first = V_LOAD(vuint, start);
        vuint second = V_LOAD(vuint, start + sizeof(vuint));
        vuint rg = v_evens(first, second);
        vuint ba = v_odds(first, second);
        import(to, i, rg & 0xffff, rg >> 16, ba & 0xffff, ba >> 16, UINT16_MAX);
    }
}

SCU_INLINE vuint quantize(vfloat value, float one)
{
    return (vuint)v_round(v_clamp(value, 0, 1) * one);
}

SCU_INLINE vuint pack8(Rgba pixel)
{
    return quantize(pixel.r, UINT8_MAX) | quantize(pixel.g, UINT8_MAX) << 8 |
           quantize(pixel.b, UINT8_MAX) << 16 | quantize(pixel.a, UINT8_MAX) << 24;
}

/* Where alpha rounds to nothing the colour goes too, or erased paint could be read from a file. */
static void to_straight8(void *to, size_t stride, const ScuFloatPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        vuint rgba = pack8(v_straighten(v_load_floats(from, i)));
        V_STORE((char *)to + interleaved_offset(i, stride, 4), rgba & (vuint)(rgba >> 24 != 0));
    }
}

static void to_straight16(void *to, size_t stride, const ScuFloatPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba pixel = v_straighten(v_load_floats(from, i));
        vuint alpha = quantize(pixel.a, UINT16_MAX);
        vuint shown = (vuint)(alpha != 0);
        vuint rg = (quantize(pixel.r, UINT16_MAX) | quantize(pixel.g, UINT16_MAX) << 16) & shown;
        vuint ba = (quantize(pixel.b, UINT16_MAX) | alpha << 16) & shown;
        char *start = (char *)to + interleaved_offset(i, stride, 8);
        V_STORE(start, v_zip_low(rg, ba));
        V_STORE(start + sizeof(vuint), v_zip_high(rg, ba));
    }
}

static void to_screen(void *to, size_t stride, const ScuFloatPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES)
        V_STORE((char *)to + interleaved_offset(i, stride, 4), pack8(v_load_floats(from, i)));
}

const ScuConvertKernels SCU_FOR_TIER(scu_convert_kernels) = {
    .fill = fill,
    .to_floats = to_floats,
    .to_fix15 = to_fix15,
    .from_straight8 = from_straight8,
    .from_straight16 = from_straight16,
    .to_straight8 = to_straight8,
    .to_straight16 = to_straight16,
    .to_screen = to_screen,
};
