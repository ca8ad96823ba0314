#include "formats/color-table.h"
#include "tile/vector.h"

/* A table's four outputs, from 0 to 1. */
typedef struct {
    vfloat c, m, y, k;
} Inks;

SCU_INLINE vfloat largest(Rgba color)
{
    return v_max(v_max(color.r, color.g), color.b);
}

SCU_INLINE vfloat smallest(Rgba color)
{
    return v_min(v_min(color.r, color.g), color.b);
}

SCU_INLINE vfloat table_input(const ScuColorTable *table, vfloat value)
{
    return table->takes_roots ? v_sqrt(value) : value;
}

/* Splits a channel into the offset of its cell and its place within that. */
SCU_INLINE vfloat locate(const ScuColorTable *table, vfloat value, int stride, vint *offset)
{
    vfloat place = table_input(table, value) * (float)(SCU_TABLE_SIDE - 1);
    vint cell = v_min_int(v_truncate(place), v_splat_int(SCU_TABLE_SIDE - 2));
    *offset += cell * stride;
    return place - v_to_float(cell);
}

SCU_INLINE Inks add_node(Inks sum, const ScuColorTable *table, vint offset, vfloat weight)
{
    vuint first = (vuint)v_gather_int(table->nodes, offset);
    vuint second = (vuint)v_gather_int(&table->nodes[0][2], offset);
    weight *= 1.0F / UINT16_MAX;
    return (Inks){sum.c + v_to_float((vint)(first & 0xffff)) * weight,
                  sum.m + v_to_float((vint)(first >> 16)) * weight,
                  sum.y + v_to_float((vint)(second & 0xffff)) * weight,
                  sum.k + v_to_float((vint)(second >> 16)) * weight};
}

/* The tetrahedron crosses its cell along the three axes, in order of how far the colour lies along
 * each. Where two tie, the corner between them has no weight. */
SCU_INLINE Inks look_up(const ScuColorTable *table, Rgba color)
{
    enum { BLUE = 2, GREEN = BLUE * SCU_TABLE_SIDE, RED = GREEN * SCU_TABLE_SIDE }; /* in ints */
    vint near = {0};
    Rgba part = {locate(table, color.r, RED, &near), locate(table, color.g, GREEN, &near),
                 locate(table, color.b, BLUE, &near)};
    vint far = near + (RED + GREEN + BLUE);
    vfloat high = largest(part), low = smallest(part);
    vfloat middle = v_max(v_min(part.r, part.g), v_min(v_max(part.r, part.g), part.b));
    vint red = v_splat_int(RED), green = v_splat_int(GREEN), blue = v_splat_int(BLUE);
    vint first = v_pick_int(part.r == high, red, v_pick_int(part.g == high, green, blue));
    vint last = v_pick_int(part.r == low, red, v_pick_int(part.g == low, green, blue));
    Inks sum = add_node((Inks){0}, table, near, 1 - high);
    sum = add_node(sum, table, near + first, high - middle);
    sum = add_node(sum, table, far - last, middle - low);
    return add_node(sum, table, far, low);
}

SCU_INLINE Rgba on_paper(Rgba pixel)
{
    vfloat paper = 1 - pixel.a;
    return (Rgba){v_clamp(pixel.r + paper, 0, 1), v_clamp(pixel.g + paper, 0, 1),
                  v_clamp(pixel.b + paper, 0, 1)};
}

SCU_INLINE vuint quantize(vfloat value, float one)
{
    return (vuint)v_round(v_clamp(value, 0, 1) * one);
}

SCU_INLINE vuint pack8(Inks inks)
{
    return quantize(inks.c, UINT8_MAX) | quantize(inks.m, UINT8_MAX) << 8 |
           quantize(inks.y, UINT8_MAX) << 16 | quantize(inks.k, UINT8_MAX) << 24;
}

/* In steps, from 0 to 255. */
SCU_INLINE Rgba unpack8(vuint pixels)
{
    return (Rgba){v_to_float((vint)(pixels & 0xff)), v_to_float((vint)(pixels >> 8 & 0xff)),
                  v_to_float((vint)(pixels >> 16 & 0xff)), v_to_float((vint)(pixels >> 24))};
}

/* --- Inks --- */

SCU_INLINE vfloat black_for(const ScuSeparation *separation, vfloat gray)
{
    vfloat place = table_input(separation->table, gray) * (float)SCU_BLACK_STEPS;
    vint step = v_truncate(place);
    vfloat below = v_gather(separation->black_for_gray, step);
    vfloat above = v_gather(separation->black_for_gray + 1, step);
    return below + (above - below) * (place - v_to_float(step));
}

/* Greys go to black ink alone, and colours very near them partly, so that no seam shows. */
SCU_INLINE Inks inks_for(const ScuSeparation *separation, Rgba color)
{
    const float gray_chroma = 1.25F / UINT8_MAX, full_chroma = 6.0F / UINT8_MAX;
    if (!separation->keeps_black)
        return look_up(separation->table, color);
    vfloat chroma = largest(color) - smallest(color);
    vfloat mixed = v_clamp((chroma - gray_chroma) * (1 / (full_chroma - gray_chroma)), 0, 1);
    Inks inks = v_any(mixed > 0) ? look_up(separation->table, color) : (Inks){0};
    if (v_all(mixed == 1))
        return inks;
    vfloat black = black_for(separation, color.g);
    return (Inks){inks.c * mixed, inks.m * mixed, inks.y * mixed, black + (inks.k - black) * mixed};
}

SCU_INLINE void store_inks(uint8_t *to, int depth, Inks inks)
{
    if (depth == 8) {
        V_STORE(to, pack8(inks));
        return;
    }
    vuint first = quantize(inks.c, UINT16_MAX) | quantize(inks.m, UINT16_MAX) << 16;
    vuint second = quantize(inks.y, UINT16_MAX) | quantize(inks.k, UINT16_MAX) << 16;
    V_STORE(to, v_zip_low(first, second));
    V_STORE(to + sizeof(vuint), v_zip_high(first, second));
}

SCU_INLINE uint8_t *place_in(void *pixels, size_t stride, int index, int pixel_size)
{
    return (uint8_t *)pixels + index / SCU_TILE_SIDE * stride + index % SCU_TILE_SIDE * pixel_size;
}

/* Paper and flat colour are looked up once. */
static void separate(const ScuSeparation *separation, void *cmyk, size_t stride, int depth,
                     const ScuFloatPixels *from)
{
    Rgba last = {v_splat(-1)};
    Inks inks = {0};
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba color = on_paper(v_load_floats(from, i));
        if (v_any((color.r != last.r) | (color.g != last.g) | (color.b != last.b)))
            inks = inks_for(separation, color);
        last = color;
        store_inks(place_in(cmyk, stride, i, depth / 2), depth, inks);
    }
}

static void lay_on_paper(void *rgb, size_t stride, const ScuFloatPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba color = on_paper(v_load_floats(from, i));
        V_STORE(place_in(rgb, stride, i, 4), pack8((Inks){color.r, color.g, color.b}));
    }
}

/* A pixel's neighbours lie along the eight points of the compass, as far as the reach. */
enum { WAYS = 8 };

SCU_INLINE vuint neighbors(const uint32_t *pixels, ptrdiff_t pitch, int index)
{
    static const int across[WAYS] = {-1, 1, 0, 0, -1, 1, -1, 1};
    static const int down[WAYS] = {0, 0, -1, 1, -1, -1, 1, 1};
    return V_LOAD(vuint, pixels + (down[index % WAYS] * pitch + across[index % WAYS]) *
                                      (index / WAYS + 1));
}

SCU_INLINE vint is_black(vuint pixels)
{
    return (pixels & 0xfcfcfc) == 0;
}

/* The most vivid neighbour that black ink could have darkened into each pixel: one with the same
 * proportions of red, green and blue. Any will do for a pixel that is black itself. */
SCU_INLINE Rgba color_under(const uint32_t *pixels, int reach, ptrdiff_t pitch)
{
    Rgba own = unpack8(V_LOAD(vuint, pixels));
    vuint best = V_LOAD(vuint, pixels);
    vfloat level = largest(own), best_chroma = level - smallest(own);
    vfloat tolerance = 1.5F + 0.03F * level;
    for (int i = 0; i < WAYS * reach; i++) {
        vuint neighbor = neighbors(pixels, pitch, i);
        Rgba other = unpack8(neighbor);
        vfloat other_level = largest(other), chroma = other_level - smallest(other);
        vfloat misfit = largest((Rgba){v_abs(other.r * level - own.r * other_level),
                                       v_abs(other.g * level - own.g * other_level),
                                       v_abs(other.b * level - own.b * other_level)});
        vint better =
            (misfit <= tolerance * other_level) & (chroma > best_chroma) & (other_level > level);
        best = (vuint)v_pick_int(better, (vint)neighbor, (vint)best);
        best_chroma = v_pick(better, chroma, best_chroma);
    }
    return unpack8(best);
}

/* `shade` is the share of the colour's light that is left. */
SCU_INLINE Inks overprinted(const ScuSeparation *separation, Rgba color, vfloat shade)
{
    Inks inks = inks_for(separation, color);
    vfloat black = 1 - (1 - inks.k) * (1 - black_for(separation, shade));
    vfloat room = separation->ink_limit - black;
    vfloat kept = room / v_max(inks.c + inks.m + inks.y, room);
    return (Inks){inks.c * kept, inks.m * kept, inks.y * kept, black};
}

static void overprint_edges(const ScuSeparation *separation, void *cmyk, int depth,
                            const uint32_t *rgb, ptrdiff_t pitch, int width)
{
    size_t pixel_size = depth / 2;
    for (int x = 0; x < width; x += SCU_LANES) {
        vuint pixels = V_LOAD(vuint, rgb + x);
        vint is_colored = ((pixels ^ pixels >> 8) & 0xffff) != 0;
        vint chosen = separation->traps ? is_colored | is_black(pixels) : is_colored;
        if (!v_any(chosen))
            continue;
        vint near_edge = {0};
        for (int i = 0; i < WAYS * separation->edge_width; i++)
            near_edge |= is_black(neighbors(rgb + x, pitch, i)) ^ is_black(pixels);
        chosen &= near_edge & (v_lane_numbers() < width - x);
        if (!v_any(chosen))
            continue;
        Rgba under = color_under(rgb + x, separation->reach, pitch);
        vfloat level = largest(unpack8(pixels));
        chosen &= largest(under) > level;
        if (!v_any(chosen))
            continue;
        uint8_t samples[2 * sizeof(vuint)];
        store_inks(samples, depth,
                   overprinted(separation, v_scale_rgba(under, v_splat(1.0F / UINT8_MAX)),
                               level / v_max(largest(under), v_splat(1))));
        for (unsigned lanes = v_bits(chosen); lanes; lanes &= lanes - 1) {
            size_t lane = __builtin_ctz(lanes);
            memcpy((uint8_t *)cmyk + (x + lane) * pixel_size, samples + lane * pixel_size,
                   pixel_size);
        }
    }
}

/* --- Grey --- */

static void to_gray(const ScuColorTable *table, ScuFloatPixels *to, const ScuFloatPixels *from)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba color = v_straighten(v_load_floats(from, i));
        vfloat gray = look_up(table, color).c * color.a;
        v_store_floats(to, i, (Rgba){gray, gray, gray, color.a});
    }
}

/* The dither is Roberts's R2 sequence, which spreads its thresholds evenly with no table. */
static void to_one_bit(ScuFloatPixels *gray, ScuTilePos pos, float threshold)
{
    const uint32_t step_x = 3242174889U, step_y = 2447445414U; /* in 2^-32 of a turn */
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        vuint x = (vuint)(v_lane_numbers() + (pos.x * SCU_TILE_SIDE + i % SCU_TILE_SIDE));
        uint32_t y = (uint32_t)(pos.y * SCU_TILE_SIDE + i / SCU_TILE_SIDE);
        vfloat noise = (v_to_float((vint)((x * step_x + y * step_y) >> 24)) + 0.5F) * (1.0F / 256);
        vfloat level = on_paper(v_load_floats(gray, i)).g;
        vfloat white =
            v_pick(level >= (threshold > 0 ? v_splat(threshold) : noise), v_splat(1), v_splat(0));
        v_store_floats(gray, i, (Rgba){white, white, white, v_splat(1)});
    }
}

/* --- The screen --- */

static void proof(const ScuColorTable *table, uint32_t *to, const uint32_t *from, float limit)
{
    for (int i = 0; i < SCU_TILE_AREA; i += SCU_LANES) {
        Rgba color = v_straighten(unpack8(V_LOAD(vuint, from + i)));
        Inks shown = look_up(table, color);
        vint warns = shown.k > limit;
        vfloat gray = v_splat(0.5F), alpha = color.a * (1.0F / UINT8_MAX);
        V_STORE(to + i, pack8((Inks){v_pick(warns, gray, shown.c) * alpha,
                                     v_pick(warns, gray, shown.m) * alpha,
                                     v_pick(warns, gray, shown.y) * alpha, alpha}));
    }
}

const ScuColorTableKernels SCU_FOR_TIER(scu_color_table_kernels) = {
    separate, lay_on_paper, overprint_edges, to_gray, to_one_bit, proof,
};
