#include "brush/library/sketch.h"

#include "base/geometry.h"

ScuSketch scu_sketch_new(int side, int variant)
{
    size_t area = (size_t)side * side;
    return (ScuSketch){side, variant, variant + 1, g_new0(float, area), g_new0(float, area)};
}

void scu_sketch_clear(ScuSketch *sketch)
{
    g_clear_pointer(&sketch->coverage, g_free);
    g_clear_pointer(&sketch->lightness, g_free);
}

static float width_at(ScuMarkShape shape, float along)
{
    switch (shape) {
    case SCU_MARK_PEN:
        return (0.7F + 0.3F * scu_ease(0, 0.15F, along)) * (1 - 0.75F * scu_ease(0.55F, 1, along));
    case SCU_MARK_BLADE:
        return (1 - along * along) * (0.4F + 0.6F * scu_ease(0, 0.15F, along));
    case SCU_MARK_LEAF: {
        float blade = MAX(along - 0.1F, 0) / 0.9F;
        return MAX(2.6F * powf(blade, 0.62F) * (1 - blade) * (1 - 0.25F * blade),
                   0.06F * (1 - along));
    }
    default:
        return 1;
    }
}

/* In pixels. */
typedef struct {
    float x, y, radius;
    float cos, sin; /* of the way that the mark is going */
} Disc;

static void draw_disc(ScuSketch *sketch, const ScuMark *mark, Disc disc, float lightness)
{
    /* What is thinner than a pixel gets fainter instead. */
    float strength = (1 - mark->faintness) * MIN(2 * disc.radius, 1);
    float reach = MAX(disc.radius, 0.5F) + 0.5F, fold = mark->shape == SCU_MARK_LEAF ? 0.09F : 0;
    int side = sketch->side;
    ScuRect near = {(int)floorf(disc.x - reach), (int)floorf(disc.y - reach), (int)(2 * reach) + 2,
                    (int)(2 * reach) + 2};
    near = scu_rect_intersect(near, (ScuRect){0, 0, side, side});
    for (int y = near.y; y < scu_rect_bottom(near); y++) {
        for (int x = near.x; x < scu_rect_right(near); x++) {
            float dx = (float)x + 0.5F - disc.x, dy = (float)y + 0.5F - disc.y;
            float cover = MIN(reach - sqrtf(dx * dx + dy * dy), 1);
            if (cover <= 0)
                continue;
            int i = y * side + x;
            float across = dy * disc.cos - dx * disc.sin;
            float shade = lightness + fold * CLAMP(across, -1, 1);
            sketch->lightness[i] +=
                (shade - sketch->lightness[i]) * (sketch->coverage[i] > cover ? cover : 1);
            sketch->coverage[i] = MAX(sketch->coverage[i], cover * strength);
        }
    }
}

void scu_sketch_draw(ScuSketch *sketch, ScuMark mark)
{
    float half = (float)sketch->side / 2, length = mark.length * half;
    Disc disc = {(mark.x + 1) * half, (mark.y + 1) * half};
    float along = 0;
    do {
        disc.radius = mark.radius * half * width_at(mark.shape, along);
        sincosf(mark.angle + mark.bend * along, &disc.sin, &disc.cos);
        /* A blade is in shadow at its root. */
        float light = mark.light + (mark.shape == SCU_MARK_BLADE ? along - 0.6F : 0) / 2;
        draw_disc(sketch, &mark, disc, 0.5F + light / 2);
        float step = MAX(disc.radius / 6, 0.5F);
        disc.x += step * disc.cos;
        disc.y += step * disc.sin;
        along += length > 0 ? step / length : 1;
    } while (along < 1);
}
