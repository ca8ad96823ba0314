/* Rows are worked on in whole vectors. The lanes past a row's end hold leftovers, which never reach
 * those within it. */
#include "effects/field-kernels.h"

#include "compose/dialect.h"

static float *row_of(const ScuScalarField *field, int y)
{
    return field->values + y * field->stride;
}

static void read_alpha(ScuScalarField *field, const ScuNeighborhood *source, int dx, int dy,
                       bool inverted)
{
    ScuRect rect = scu_rect_grow(scu_tile_rect(source->pos), field->margin);
    rect.x += dx;
    rect.y += dy;
    float gain = (inverted ? -1.0F : 1.0F) / SCU_FIX15_ONE, bias = inverted;
    for (size_t i = 0; i < scu_rect_area(source->tiles); i++) {
        ScuRect part = scu_rect_intersect(rect, scu_tile_rect(scu_nth_tile(source->tiles, i)));
        for (int y = part.y; part.width > 0 && y < scu_rect_bottom(part); y++) {
            const uint16_t *from = &source->pixels[i]->plane[SCU_A][scu_index_in_tile(part.x, y)];
            float *to = row_of(field, y - rect.y) + part.x - rect.x;
            if (part.width < SCU_LANES) {
                for (int x = 0; x < part.width; x++)
                    to[x] = (float)from[x] * gain + bias;
                continue;
            }
            /* The last vector overlaps the one before it. */
            for (int next = 0; next < part.width; next += SCU_LANES) {
                int x = MIN(next, part.width - SCU_LANES);
                v_store(to + x, v_to_float(v_load_u16(from + x)) * gain + bias);
            }
        }
    }
}

static void read_mask(ScuScalarField *field, const ScuNeighborhood *source, float unpainted)
{
    ScuRect rect = scu_rect_grow(scu_tile_rect(source->pos), field->margin);
    for (size_t i = 0; i < scu_rect_area(source->tiles); i++) {
        ScuRect tile = scu_tile_rect(scu_nth_tile(source->tiles, i));
        ScuRect part = scu_rect_intersect(rect, tile);
        for (int y = part.y; part.width > 0 && y < scu_rect_bottom(part); y++) {
            float shown[SCU_TILE_SIDE];
            for (int x = 0; x < SCU_TILE_SIDE; x += SCU_LANES) {
                Rgba paint = v_load_fix15(source->pixels[i], scu_index_in_tile(x, y));
                v_store(shown + x, mask_factor(paint, unpainted, 1));
            }
            memcpy(row_of(field, y - rect.y) + (part.x - rect.x), shown + (part.x - tile.x),
                   part.width * sizeof *shown);
        }
    }
}

static void darkness(float *to, int stride, const ScuPixels *pixels, int width, int height)
{
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x += SCU_LANES) {
            Rgba pixel = v_load_fix15(pixels, y * SCU_TILE_SIDE + x);
            v_store(to + y * stride + x, pixel.a - luminance(rgb(pixel.r, pixel.g, pixel.b)));
        }
    }
}

/* Distances are found in two passes: to the nearest paint in each column, and then to the nearest
 * of those. In between, a distance is one number: whole pixels, and the paint's faintness as the
 * fraction. */

static void distances_in_columns(const ScuScalarField *field, const ScuScalarField *to, int reach)
{
    const float faintest = 0.5F / UINT8_MAX;
    int side = scu_field_side(field);
    for (int x = 0; x < side; x += SCU_LANES) {
        vfloat nearest = v_splat((float)reach + 1);
        for (int y = 0; y < side; y++) {
            vfloat alpha = v_load(row_of(field, y) + x);
            nearest = v_pick(alpha >= faintest, 1 - alpha, nearest + 1);
            v_store(row_of(to, y) + x, nearest);
        }
        for (int y = side - 1; y >= reach; y--) {
            nearest = v_min(v_load(row_of(to, y) + x), nearest + 1);
            v_store(row_of(to, y) + x, nearest);
        }
    }
}

SCU_INLINE vfloat nearer(vfloat best, vfloat in_column, float columns_squared)
{
    vfloat rows = v_to_float(v_truncate(in_column));
    return v_min(v_sqrt(rows * rows + columns_squared) + (in_column - rows), best);
}

static bool has_paint_within(const float *row, int width, float limit)
{
    vfloat least = v_load(row + width - SCU_LANES);
    for (int x = 0; x + SCU_LANES < width; x += SCU_LANES)
        least = v_min(least, v_load(row + x));
    return v_any(least < limit);
}

static void distance(ScuScalarField *field, ScuScalarField *spare, int reach)
{
    distances_in_columns(field, spare, reach);
    int width = scu_field_side(field);
    field->margin -= reach;
    int side = scu_field_side(field);
    float limit = (float)reach + 1;
    for (int y = 0; y < side; y++) {
        const float *columns = row_of(spare, y + reach);
        int searched = has_paint_within(columns, width, limit) ? reach : 0;
        for (int x = 0; x < side; x += SCU_LANES) {
            const float *middle = columns + x + reach;
            vfloat best = v_min(v_load(middle), v_splat(limit));
            for (int k = 1; k <= searched && v_any(best > (float)k); k++)
                best = nearer(best, v_min(v_load(middle - k), v_load(middle + k)), (float)(k * k));
            v_store(row_of(field, y) + x, best);
        }
    }
}

/* Each row becomes the mean of `size` rows from itself down. */
static void box_columns(const ScuScalarField *field, float *sums, int width, int height, int size)
{
    float share = 1.0F / (float)size;
    memset(sums, 0, field->stride * sizeof *sums);
    for (int y = 0; y < size - 1; y++) {
        const float *row = row_of(field, y);
        for (int x = 0; x < width; x += SCU_LANES)
            v_store(sums + x, v_load(sums + x) + v_load(row + x));
    }
    for (int y = 0; y + size <= height; y++) {
        float *first = row_of(field, y);
        const float *last = row_of(field, y + size - 1);
        for (int x = 0; x < width; x += SCU_LANES) {
            vfloat sum = v_load(sums + x) + v_load(last + x);
            v_store(sums + x, sum - v_load(first + x));
            v_store(first + x, sum * share);
        }
    }
}

/* Zipping the first half of the rows with the second, log2(lanes) times, transposes a square. */
SCU_INLINE void transpose_square(float *to, const float *from, int stride)
{
    vfloat rows[SCU_LANES], zipped[SCU_LANES];
#pragma GCC unroll 16
    for (int i = 0; i < SCU_LANES; i++)
        rows[i] = v_load(from + i * stride);
#pragma GCC unroll 4
    for (int done = 1; done < SCU_LANES; done *= 2) {
#pragma GCC unroll 8
        for (int i = 0; i < SCU_LANES / 2; i++) {
            zipped[2 * i] = v_zip_low(rows[i], rows[i + SCU_LANES / 2]);
            zipped[2 * i + 1] = v_zip_high(rows[i], rows[i + SCU_LANES / 2]);
        }
#pragma GCC unroll 16
        for (int i = 0; i < SCU_LANES; i++)
            rows[i] = zipped[i];
    }
#pragma GCC unroll 16
    for (int i = 0; i < SCU_LANES; i++)
        v_store(to + i * stride, rows[i]);
}

/* A tent is a box twice over. */
static void blur_and_transpose(const ScuScalarField *to, const ScuScalarField *from, int width,
                               int height, int size)
{
    box_columns(from, to->values, width, height, size);
    box_columns(from, to->values, width, height - (size - 1), size);
    for (int y = 0; y < height - 2 * (size - 1); y += SCU_LANES) {
        for (int x = 0; x < width; x += SCU_LANES)
            transpose_square(row_of(to, x) + y, row_of(from, y) + x, from->stride);
    }
}

static void blur(ScuScalarField *field, ScuScalarField *spare, int size)
{
    if (size <= 1)
        return;
    int side = scu_field_side(field);
    field->margin -= size - 1;
    blur_and_transpose(spare, field, side, side, size);
    blur_and_transpose(field, spare, scu_field_side(field), side, size);
}

#define FOR_EACH_VECTOR(field, at)                                                                 \
    for (int side = scu_field_side(field), y = 0; y < side; y++)                                   \
        for (float *row = row_of(field, y), *(at) = row; (at) < row + side; (at) += SCU_LANES)

static void ramp(ScuScalarField *field, float gain, float bias)
{
    FOR_EACH_VECTOR(field, at)
    v_store(at, v_clamp(v_load(at) * gain + bias, 0, 1));
}

static void add(ScuScalarField *field, const ScuScalarField *other, float gain)
{
    const float *corner = scu_field_at(other, -field->margin, -field->margin);
    FOR_EACH_VECTOR(field, at)
    v_store(at, v_load(at) + v_load(corner + (at - field->values)) * gain);
}

static void absolute(ScuScalarField *field)
{
    FOR_EACH_VECTOR(field, at)
    v_store(at, v_abs(v_load(at)));
}

SCU_INLINE vfloat looked_up(const ScuTable *table, vfloat value)
{
    vfloat place = v_clamp(value, 0, 1) * (SCU_TABLE_SIZE - 1);
    vint index = v_min_int(v_truncate(place), v_splat_int(SCU_TABLE_SIZE - 2));
    vfloat low = v_gather(table->values, index);
    return low + (v_gather(table->values + 1, index) - low) * (place - v_to_float(index));
}

static void look_up(ScuScalarField *field, const ScuTable *table)
{
    FOR_EACH_VECTOR(field, at)
    v_store(at, looked_up(table, v_load(at)));
}

/* Lambert's law. */
static void shade(ScuScalarField *field, const ScuLighting *lighting)
{
    ScuScalarField heights = *field;
    field->margin--;
    const float *light = lighting->light;
    float flat = light[2];
    for (int y = -field->margin; y < SCU_TILE_SIDE + field->margin; y++) {
        for (int x = -field->margin; x < SCU_TILE_SIDE + field->margin; x += SCU_LANES) {
            const float *at = scu_field_at(&heights, x, y);
            vfloat dx = (v_load(at + 1) - v_load(at - 1)) * lighting->steepness;
            vfloat dy =
                (v_load(at + heights.stride) - v_load(at - heights.stride)) * lighting->steepness;
            vfloat lit = flat - dx * light[0] - dy * light[1];
            if (!lighting->unnormalized)
                lit /= v_sqrt(dx * dx + dy * dy + 1);
            if (lighting->gloss)
                lit = looked_up(lighting->gloss, lit);
            v_store(scu_field_at(field, x, y), lit);
        }
    }
}

static void ink_tile(ScuPixels *pixels, const ScuScalarField *field, const ScuNeighborhood *source,
                     const ScuInk *given)
{
    ScuInk ink = *given;
    ScuRect tile = scu_tile_rect(source->pos);
    Rgba color = splat_color(ink.color);
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        int x = index % SCU_TILE_SIDE, y = index / SCU_TILE_SIDE;
        vfloat coverage = v_load(scu_field_at(field, x, y));
        if (ink.weights)
            coverage *= v_load(scu_field_at(ink.weights, x, y));
        if (ink.noise > 0) {
            vfloat chance =
                chance_at((whole)(tile.x + x + v_lane_numbers()), (whole)v_splat_int(tile.y + y));
            coverage = v_clamp(coverage * (1 + ink.noise * (2 * chance - 1)), 0, 1);
        }
        if (ink.knocked_out) {
            vfloat alpha = v_to_float(v_load_u16(&source->own->plane[SCU_A][index]));
            coverage *=
                (SCU_FIX15_ONE - alpha) / v_max(SCU_FIX15_ONE - alpha * ink.hidden, v_splat(1));
        }
        if (ink.gradient) {
            vfloat at = v_load(scu_field_at(ink.positions, x, y));
            color = rgba(looked_up(&ink.gradient[SCU_R], at), looked_up(&ink.gradient[SCU_G], at),
                         looked_up(&ink.gradient[SCU_B], at), looked_up(&ink.gradient[SCU_A], at));
        }
        if (ink.keeps_colors)
            color = v_load_fix15(pixels, index);
        v_store_fix15(pixels, index, v_scale_rgba(color, coverage));
    }
}

static void grey_tile(ScuPixels *pixels, const ScuScalarField *field)
{
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        vfloat level = v_load(scu_field_at(field, index % SCU_TILE_SIDE, index / SCU_TILE_SIDE));
        v_store_fix15(pixels, index, rgba(level, level, level, splat(1)));
    }
}

static void unpremultiply(ScuPixels *pixels, const ScuPixels *source)
{
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        Rgba pixel = v_straighten(v_load_fix15(source, index));
        pixel.a = v_splat(1);
        v_store_fix15(pixels, index, pixel);
    }
}

const ScuFieldKernels SCU_FOR_TIER(scu_field_kernels) = {
    read_alpha, read_mask, darkness, distance, blur,      ramp,         add,
    absolute,   look_up,   shade,    ink_tile, grey_tile, unpremultiply};
