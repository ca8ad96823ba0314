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

/* The value that `shaded` turns into this one, or the nearest. */
SCU_INLINE vfloat unshaded(vfloat value, vfloat shade, vfloat shine)
{
    vfloat reflected = v_max(value * value - shine, v_splat(0)) / (1.0001F - shine);
    vfloat root = v_sqrt(v_max(shade * shade + 2 * (1 - shade) * reflected, v_splat(0)));
    return v_sqrt(2 * reflected / (shade + root));
}

typedef struct {
    vfloat shade, shine;
} Lighting;

SCU_INLINE Lighting lighting_at(const Field *field, const Lamp *lamp, const ScuPixels *own,
                                int index)
{
    const float ambient = 0.36F;
    const float *place = place_in(field, index);
    vfloat height = v_load(place);
    vfloat fall_x = 0.5F * (next_to(place, -1, 0) - next_to(place, 1, 0));
    vfloat fall_y = 0.5F * (next_to(place, 0, -1) - next_to(place, 0, 1));
    vfloat up = 1 / v_sqrt(1 + fall_x * fall_x + fall_y * fall_y);
    vfloat direct = unshadowed(lamp, place, height);

    vfloat hollow = 0.25F * ((height_at(place, -3, -1) + height_at(place, 3, 1)) +
                             (height_at(place, -1, 3) + height_at(place, 1, -3))) -
                    height;
    vfloat open = v_clamp(1 - 0.3F * hollow, 0.3F, 1.05F);
    vfloat facing = (fall_x * (lamp->x / lamp->z) + fall_y * (lamp->y / lamp->z) + 1) * up;
    vfloat shade = ambient * open + (1 - ambient) * v_clamp(facing, 0, 1.6F) * direct;

    vfloat gloss = v_to_float(v_load_u16(own->plane[SCU_GLOSS] + index)) /
                   (v_to_float(v_load_u16(own->plane[SCU_HEIGHT] + index)) + 1);
    vfloat sharpness = 8 + 150 * gloss * gloss;
    vfloat mirroring = (fall_x * lamp->half_x + fall_y * lamp->half_y + lamp->half_z) * up;
    vfloat glint = lobe(mirroring, sharpness) - lobe(v_splat(lamp->half_z), sharpness);
    vfloat shine = v_clamp(glint * gloss * gloss * gloss * direct * (0.95F * lamp->gloss), 0, 1);
    return (Lighting){shade, shine};
}

/* Runs `shaded` or its inverse on premultiplied paint. */
SCU_INLINE Rgba each_channel(vfloat (*change)(vfloat, vfloat, vfloat), Rgba paint, Lighting at)
{
    vfloat per_step = 1 / v_max(paint.a, v_splat(1));
    return (Rgba){change(paint.r * per_step, at.shade, at.shine) * paint.a,
                  change(paint.g * per_step, at.shade, at.shine) * paint.a,
                  change(paint.b * per_step, at.shade, at.shine) * paint.a, paint.a};
}

static Lamp set_scene(Field *field, const ScuLight *light, const ScuNeighborhood *source)
{
    read_field(field, source, (float)light->depth * SCU_GREATEST_HEIGHT / SCU_FIX15_ONE);
    return lamp_of(light);
}

static void light_tile(const ScuLight *light, const ScuNeighborhood *source, ScuPixels *lit)
{
    Field field;
    Lamp lamp = set_scene(&field, light, source);
    const ScuPixels *own = middle_of(source);
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES)
        v_store_steps(lit, index,
                      each_channel(shaded, v_load_steps(source->own, index),
                                   lighting_at(&field, &lamp, own, index)));
}

/* In fix15 steps: a difference that no eye can see. */
enum { UNSEEN = 48 };

static bool dull(const ScuLight *light, const ScuNeighborhood *source, ScuPixels *height)
{
    Field field;
    Lamp lamp = set_scene(&field, light, source);
    bool changed = false;
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        Rgba wanted = v_load_steps(source->own, index), thick = v_load_steps(height, index);
        vfloat highlight = v_sqrt(lighting_at(&field, &lamp, height, index).shine) * wanted.a;
        vfloat excess = highlight - v_min(wanted.r, v_min(wanted.g, wanted.b)) - UNSEEN;
        thick.r = v_pick(excess > 0, v_splat(0), thick.r);
        changed |= v_any(excess > 0);
        v_store_steps(height, index, thick);
    }
    return changed;
}

SCU_INLINE vfloat distance_of(vfloat lit, vfloat wanted, vfloat alpha)
{
    vfloat difference = v_min(lit, alpha) - wanted;
    return v_max(difference, -difference);
}

static bool unlight(const ScuLight *light, const ScuNeighborhood *source, ScuPixels *paint)
{
    Field field;
    Lamp lamp = set_scene(&field, light, source);
    bool changed = false;
    for (int index = 0; index < SCU_TILE_AREA; index += SCU_LANES) {
        Lighting at = lighting_at(&field, &lamp, middle_of(source), index);
        Rgba wanted = v_load_steps(source->own, index), old = v_load_steps(paint, index);
        Rgba lit = each_channel(shaded, old, at), needed = each_channel(unshaded, wanted, at);
        vfloat error =
            v_max(distance_of(lit.r, wanted.r, old.a),
                  v_max(distance_of(lit.g, wanted.g, old.a), distance_of(lit.b, wanted.b, old.a)));
        changed |= v_any(error > UNSEEN);
        v_store_steps(paint, index,
                      (Rgba){v_pick(error > UNSEEN, needed.r, old.r),
                             v_pick(error > UNSEEN, needed.g, old.g),
                             v_pick(error > UNSEEN, needed.b, old.b), old.a});
    }
    return changed;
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

const ScuReliefKernels SCU_FOR_TIER(scu_relief_kernels) = {.light = light_tile,
                                                           .dull = dull,
                                                           .unlight = unlight,
                                                           .bury = bury,
                                                           .follow = follow,
                                                           .cover = cover,
                                                           .add = add};
