#include "document/relief-kernels.h"

#include "document/relief.h"
#include "tile/vector.h"

/* The heights of a tile and its surroundings. Rows have a whole vector to spare at each end. */
enum {
    MARGIN = 16,
    STRIDE = SCU_TILE_SIDE + 2 * MARGIN,
    ROWS = SCU_TILE_SIDE + 2 * SCU_RELIEF_REACH,
};

typedef struct {
    alignas(64) float heights[ROWS * STRIDE];
} Field;

static const ScuPixels *middle_of(const ScuNeighborhood *source)
{
    return source->pixels[source->tiles.width + 1];
}

static void read_field(Field *field, const ScuNeighborhood *source, float scale)
{
    for (int row = 0; row < ROWS; row++) {
        int y = row - SCU_RELIEF_REACH;
        const ScuPixels *const *tiles = source->pixels + 3 * ((y >> SCU_TILE_SHIFT) + 1) + 1;
        for (int x = -MARGIN; x < SCU_TILE_SIDE + MARGIN; x += SCU_LANES) {
            const uint16_t *plane = tiles[x >> SCU_TILE_SHIFT]->plane[SCU_HEIGHT];
            v_store(field->heights + row * STRIDE + MARGIN + x,
                    v_to_float(v_load_u16(plane + scu_index_in_tile(x, y))) * scale);
        }
    }
}

/* `index` is a place in the tile. */
SCU_INLINE const float *place_in(const Field *field, int index)
{
    return field->heights + (index / SCU_TILE_SIDE + SCU_RELIEF_REACH) * STRIDE + MARGIN +
           index % SCU_TILE_SIDE;
}

SCU_INLINE vfloat height_at(const float *place, int dx, int dy)
{
    return v_load(place + dy * STRIDE + dx);
}

/* Light */

enum { SHADOW_STEPS = 4 };

/* A ScuLight, worked out. */
typedef struct {
    float x, y, z;                /* towards it */
    float half_x, half_y, half_z; /* halfway between that and the eye */
    float gloss;
    struct {
        int offset;
        float per_pixel;
    } steps[SHADOW_STEPS]; /* along the canvas, towards it */
    float steepness;
} Lamp;

static Lamp lamp_of(const ScuLight *light)
{
    const float degree = (float)(G_PI / 180), distances[] = {2, 4.3F, 7.5F, SCU_RELIEF_REACH};
    float angle = (float)light->angle * degree, altitude = (float)light->altitude * degree;
    float x = cosf(angle), y = -sinf(angle), level = cosf(altitude), z = sinf(altitude);
    float halving = 1 / sqrtf(2 + 2 * z);
    Lamp lamp = {x * level,
                 y * level,
                 z,
                 x * level * halving,
                 y * level * halving,
                 (z + 1) * halving,
                 (float)light->gloss,
                 .steepness = z / level};
    for (int i = 0; i < SHADOW_STEPS; i++) {
        lamp.steps[i].offset = (int)(lrintf(y * distances[i]) * STRIDE + lrintf(x * distances[i]));
        lamp.steps[i].per_pixel = 1 / distances[i];
    }
    return lamp;
}

/* Paint that is cut off, as by the canvas's edge, is no cliff: it would frame the picture in dark.
 */
SCU_INLINE vfloat next_to(const float *place, int dx, int dy)
{
    vfloat height = height_at(place, dx, dy);
    return v_pick(height > 0, height, v_load(place));
}

/* The share of the lamp that shows over the ridges. It is a window, not a point. */
SCU_INLINE vfloat unshadowed(const Lamp *lamp, const float *place, vfloat height)
{
    vfloat horizon = v_splat(0);
#pragma GCC unroll 4
    for (int i = 0; i < SHADOW_STEPS; i++)
        horizon = v_max((v_load(place + lamp->steps[i].offset) - height) * lamp->steps[i].per_pixel,
                        horizon);
    return v_clamp(1.22F - horizon * (0.9F / lamp->steepness), 0, 1);
}

/* Unit vectors' cosine, as a highlight of a sharpness within a broad sheen. */
SCU_INLINE vfloat lobe(vfloat cosine, vfloat sharpness)
{
    vfloat falling = 1 / (1 + sharpness * (1 - cosine));
    return falling * (0.14F + falling * falling);
}

/* In about linear light, which is the square of the encoded value. Light that has bounced between
 * ridges has taken their colour, so shadows are richer than the paint, and pale in white. */
SCU_INLINE vfloat shaded(vfloat value, vfloat shade, vfloat shine)
{
    vfloat albedo = value * value;
    vfloat reflected = albedo * (shade + (1 - shade) * albedo * 0.5F);
    return v_sqrt(reflected + shine * (1 - v_min(reflected, v_splat(1))));
}

static void light_tile(const ScuLight *light, const ScuNeighborhood *source, ScuPixels *lit)
{
    const float ambient = 0.36F;
    Field field;
    read_field(&field, source, (float)light->depth * SCU_GREATEST_HEIGHT / SCU_FIX15_ONE);
    Lamp lamp = lamp_of(light);
    const ScuPixels *own = middle_of(source);
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        const float *place = place_in(&field, index);
        vfloat height = v_load(place);
        vfloat fall_x = 0.5F * (next_to(place, -1, 0) - next_to(place, 1, 0));
        vfloat fall_y = 0.5F * (next_to(place, 0, -1) - next_to(place, 0, 1));
        vfloat up = 1 / v_sqrt(1 + fall_x * fall_x + fall_y * fall_y);
        vfloat direct = unshadowed(&lamp, place, height);

        vfloat hollow = 0.25F * ((height_at(place, -3, -1) + height_at(place, 3, 1)) +
                                 (height_at(place, -1, 3) + height_at(place, 1, -3))) -
                        height;
        vfloat open = v_clamp(1 - 0.3F * hollow, 0.3F, 1.05F);
        vfloat facing = (fall_x * (lamp.x / lamp.z) + fall_y * (lamp.y / lamp.z) + 1) * up;
        vfloat shade = ambient * open + (1 - ambient) * v_clamp(facing, 0, 1.6F) * direct;

        vfloat gloss = v_to_float(v_load_u16(own->plane[SCU_GLOSS] + index)) /
                       (v_to_float(v_load_u16(own->plane[SCU_HEIGHT] + index)) + 1);
        vfloat sharpness = 8 + 150 * gloss * gloss;
        vfloat mirroring = (fall_x * lamp.half_x + fall_y * lamp.half_y + lamp.half_z) * up;
        vfloat glint = lobe(mirroring, sharpness) - lobe(v_splat(lamp.half_z), sharpness);
        vfloat shine = v_clamp(glint * gloss * gloss * gloss * direct * (0.95F * lamp.gloss), 0, 1);

        Rgba paint = v_load_steps(source->own, index);
        vfloat per_step = 1 / v_max(paint.a, v_splat(1));
        v_store_steps(lit, index,
                      (Rgba){shaded(paint.r * per_step, shade, shine) * paint.a,
                             shaded(paint.g * per_step, shade, shine) * paint.a,
                             shaded(paint.b * per_step, shade, shine) * paint.a, paint.a});
    }
}

/* Heights */

SCU_INLINE vfloat alpha_at(const ScuPixels *pixels, int index)
{
    return v_to_float(v_load_u16(pixels->plane[SCU_A] + index));
}

static void bury(const ScuNeighborhood *source, ScuPixels *height)
{
    enum { RADIUS = SCU_RELIEF_REACH - 1 };
    const float weight_of_all = (RADIUS + 1) * (RADIUS + 1);
    Field field, across;
    read_field(&field, source, 1 / (weight_of_all * weight_of_all));
    for (int row = 0; row < ROWS; row++) {
        for (int at = row * STRIDE + MARGIN; at < (row + 1) * STRIDE - MARGIN; at += SCU_LANES) {
            vfloat sum = v_splat(0);
            for (int dx = -RADIUS; dx <= RADIUS; dx++)
                sum += height_at(field.heights + at, dx, 0) * (float)(RADIUS + 1 - abs(dx));
            v_store(across.heights + at, sum);
        }
    }
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        vfloat smooth = v_splat(0);
        for (int dy = -RADIUS; dy <= RADIUS; dy++)
            smooth += height_at(place_in(&across, index), 0, dy) * (float)(RADIUS + 1 - abs(dy));
        Rgba old = v_load_steps(middle_of(source), index);
        vfloat covered = alpha_at(source->own, index) * (1.0F / SCU_FIX15_ONE);
        Rgba buried = v_scale_rgba(old, 1 - covered);
        buried.r += covered * smooth * old.r / (old.a + 1);
        buried.a += covered * smooth;
        v_store_steps(height, index, buried);
    }
}

/* Says whether that changed any. */
SCU_INLINE bool scale_heights(ScuPixels *height, int index, vfloat factor)
{
    Rgba old = v_load_steps(height, index);
    v_store_steps(height, index, v_scale_rgba(old, factor));
    return v_any(old.a * factor < old.a);
}

static bool follow(ScuPixels *height, const ScuPixels *before, const ScuPixels *after)
{
    bool changed = false;
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        vfloat was = alpha_at(before, index), now = alpha_at(after, index);
        changed |= scale_heights(height, index, v_min(now / was, v_splat(1)));
    }
    return changed;
}

static bool cover(ScuPixels *height, const ScuPixels *paint, G_GNUC_UNUSED const ScuPixels *unused)
{
    bool changed = false;
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES)
        changed |=
            scale_heights(height, index, 1 - alpha_at(paint, index) * (1.0F / SCU_FIX15_ONE));
    return changed;
}

static bool add(ScuPixels *height, const ScuPixels *other, G_GNUC_UNUSED const ScuPixels *unused)
{
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        Rgba sum = v_load_steps(height, index), added = v_load_steps(other, index);
        /* The upper paint's gloss is what shows. */
        vfloat gloss = v_pick(sum.a > 0, sum.r / sum.a, added.r / (added.a + 1));
        sum.a += added.a;
        sum.r = gloss * v_min(sum.a, v_splat(SCU_FIX15_ONE));
        v_store_steps(height, index, sum);
    }
    return true;
}

const ScuReliefKernels SCU_FOR_TIER(scu_relief_kernels) = {
    .light = light_tile, .bury = bury, .follow = follow, .cover = cover, .add = add};
