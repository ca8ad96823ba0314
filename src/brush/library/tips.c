/* Tips. Most are a formula of a place, from -1 to 1 each way, and of some noise there. The rest are
 * scattered drops, or are drawn in drawn-tips.c. */
#include "brush/library/drawn-tips.h"
#include "brush/library/generated.h"

typedef struct {
    float x, y;
    float coarse, fine; /* two noises, each with a deviation of 1 */
    float slope;        /* of those two as a surface, across the stroke; its mean is 0 */
    float progress;     /* from the first variant, 0, to the last, 1 */
} Place;

typedef struct {
    int side, variants;
    float aspect;    /* its width, as a share of its height */
    bool same_noise; /* in every variant */
    float (*coverage)(Place place);
    float (*lightness)(Place place); /* for a tip with relief; 0.5 is level */
    float coarse[2], fine[2];        /* the width and height of the noises' features, in pixels */
    void (*scatter)(float *coverage, int side, uint64_t *state);
    void (*draw)(ScuSketch *sketch);
    bool is_shaded; /* it is drawn with relief */
} Recipe;

static float distance_of(Place place)
{
    return sqrtf(place.x * place.x + place.y * place.y);
}

/* The same with corners: 1 on a rounded square. */
static float squarish_distance_of(Place place)
{
    float x2 = place.x * place.x, y2 = place.y * place.y;
    return sqrtf(sqrtf(x2 * x2 + y2 * y2));
}

/* 0 over most of the stroke's width, and 1 at its sides. */
static float outwardness(Place place)
{
    return place.y * place.y * place.y * place.y;
}

/* A bell with no kink, unlike the round tip's two straight lines. */
static float mist(Place place)
{
    float inside = fmaxf(1 - place.x * place.x - place.y * place.y, 0);
    return inside * inside * inside;
}

static float chisel(Place place)
{
    return scu_ease(1, 0.93F, squarish_distance_of(place)) * (0.92F + 0.04F * place.fine);
}

static float chunk(Place place)
{
    float body = scu_ease(0.95F, 0.6F, squarish_distance_of(place) + 0.08F * place.coarse);
    return body * scu_ease(1, 0.9F, distance_of(place) * 0.9F) * scu_ease(-2.2F, 1, place.fine);
}

static float blot(Place place)
{
    float distance = distance_of(place);
    return scu_ease(0.98F, 0.5F, distance + 0.05F * place.coarse + 0.025F * place.fine) *
           scu_ease(1, 0.95F, distance);
}

/* The noise of these runs along the stroke, so each of its ridges is a hair or a clump of hairs. */
static float hairs(Place place, float fullness)
{
    float load = 0.75F * place.coarse + 0.65F * place.fine + fullness - 1.6F * outwardness(place);
    return scu_ease(-0.4F, 0.8F, load) * scu_ease(1, 0.7F, squarish_distance_of(place));
}

static float bristles(Place place)
{
    return hairs(place, 0);
}

static float dry_bristles(Place place)
{
    return hairs(place, -0.9F + 2.3F * place.progress);
}

static float loaded(Place place)
{
    float edge = squarish_distance_of(place) + 0.06F * (place.coarse + place.fine) * fabsf(place.x);
    return scu_ease(0.97F, 0.8F, edge) *
           scu_ease(-3.2F, -0.6F, place.fine - 2 * outwardness(place) * place.y * place.y);
}

/* Lit from one side. A brush picks up its own paint, so any bias here would tint all of it. */
static float furrows(Place place)
{
    return 0.5F + 0.2F * place.slope;
}

static float sponge(Place place)
{
    float distance = distance_of(place);
    return scu_ease(0, 0.5F, place.fine + 0.5F * place.coarse + 0.4F - 2.4F * distance * distance) *
           scu_ease(1, 0.85F, distance);
}

/* Solid, with a torn edge. */
static float ragged(Place place)
{
    return scu_ease(0.8F, 0.72F, distance_of(place) + 0.075F * place.coarse + 0.04F * place.fine) *
           scu_ease(1, 0.95F, distance_of(place));
}

/* The end of a soft stick, in the dust that it sheds. */
static float crumbs(Place place)
{
    float distance = distance_of(place);
    float body = scu_ease(0.72F, 0.45F, squarish_distance_of(place) + 0.07F * place.coarse);
    float dust = scu_ease(0.4F, 1.2F, place.fine - 2.2F * distance * distance + 0.6F);
    return fmaxf(body * scu_ease(-2.6F, 0.6F, place.fine), 0.6F * dust) *
           scu_ease(1, 0.9F, distance);
}

/* The long edge of a square stick, which bears unevenly. */
static float stick(Place place)
{
    float bearing = 0.7F + 0.13F * place.coarse + 0.12F * place.fine - 0.2F * place.y;
    return bearing * scu_ease(1, 0.9F, fabsf(place.y)) * scu_ease(1, 0.4F, fabsf(place.x));
}

static float billows(Place place)
{
    return 0.15F * fabsf(place.coarse) + 0.075F * fabsf(place.fine) - 0.18F;
}

/* Crisp on top, and fading away below. */
static float cloud(Place place)
{
    float distance = distance_of(place), softness = 0.3F + 0.3F * place.y;
    return scu_ease(0.72F, 0.66F - softness, distance - billows(place)) *
           scu_ease(1, 0.85F, distance);
}

static float sunlit(Place place)
{
    return 0.58F - 0.6F * place.y + 0.5F * billows(place);
}

/* Its distance from the middle and its radius are shares of the tip's radius. */
static void add_drop(float *coverage, int side, uint64_t *state, float distance, float radius)
{
    float half = (float)side / 2;
    float angle = (float)(2 * G_PI) * scu_chance(state);
    distance = fminf(distance, 0.98F - radius) * half;
    radius *= half;
    float x = half + distance * cosf(angle), y = half + distance * sinf(angle);
    float lobes = 6 * scu_chance(state);
    for (int row = MAX((int)(y - radius - 1), 0); row < MIN((int)(y + radius + 2), side); row++) {
        for (int column = MAX((int)(x - radius - 1), 0); column < MIN((int)(x + radius + 2), side);
             column++) {
            float dx = (float)column + 0.5F - x, dy = (float)row + 0.5F - y;
            float edge = 0.9F * radius;
            if (radius > 3) {
                float way = atan2f(dy, dx);
                edge +=
                    radius * (0.06F * sinf(2 * way + lobes) + 0.04F * sinf(5 * way + 3 * lobes));
            }
            float *pixel = &coverage[row * side + column];
            *pixel = fmaxf(*pixel, edge + 0.5F - sqrtf(dx * dx + dy * dy));
        }
    }
}

static void spray(float *coverage, int side, uint64_t *state)
{
    for (int i = 0; i < 900; i++) {
        float distance = 0.36F * sqrtf(-2 * logf(1 - 0.975F * scu_chance(state)));
        add_drop(coverage, side, state, distance, 0.005F + 0.012F * powf(scu_chance(state), 4));
    }
}

static void drops(float *coverage, int side, uint64_t *state)
{
    for (int i = 0; i < 45; i++) {
        float size = powf(scu_chance(state), 9);
        add_drop(coverage, side, state, sqrtf(scu_chance(state)) * (1 - 0.5F * size),
                 0.008F + 0.13F * size);
    }
}

static const Recipe recipes[SCU_TIP_KINDS] = {
    [SCU_TIP_MIST] = {128, 1, 1, .coverage = mist},
    [SCU_TIP_CHISEL] = {128, 1, 0.36F, .coverage = chisel, .fine = {60, 3}},
    [SCU_TIP_CHUNK] = {128, 4, 1, .coverage = chunk, .coarse = {22, 22}, .fine = {5, 5}},
    [SCU_TIP_BLOT] = {192, 4, 1, .coverage = blot, .coarse = {34, 34}, .fine = {7, 7}},
    [SCU_TIP_BRISTLES] = {320, 1, 0.45F, .coverage = bristles, .coarse = {160, 6.5F},
                          .fine = {160, 2}},
    [SCU_TIP_DRY_BRISTLES] = {320, 8, 0.45F, .coverage = dry_bristles, .coarse = {160, 6.5F},
                              .fine = {160, 2}, .same_noise = true},
    [SCU_TIP_LOADED] = {320, 1, 0.5F, .coverage = loaded, .lightness = furrows, .coarse = {160, 7},
                        .fine = {160, 2.2F}},
    [SCU_TIP_SPRAY] = {256, 4, 1, .scatter = spray},
    [SCU_TIP_DROPS] = {256, 6, 1, .scatter = drops},
    [SCU_TIP_SPONGE] = {192, 4, 1, .coverage = sponge, .coarse = {16, 16}, .fine = {4, 4}},
    [SCU_TIP_RAGGED] = {128, 6, 1, .coverage = ragged, .coarse = {20, 20}, .fine = {6, 6}},
    [SCU_TIP_CRUMBS] = {128, 6, 1, .coverage = crumbs, .coarse = {20, 20}, .fine = {3, 3}},
    [SCU_TIP_STICK] = {192, 1, 0.25F, .coverage = stick, .coarse = {96, 16}, .fine = {96, 4}},
    [SCU_TIP_CLOUD] = {256, 4, 1, .coverage = cloud, .lightness = sunlit, .coarse = {36, 33},
                       .fine = {11, 10}},
    [SCU_TIP_RAKE] = {192, 1, .draw = scu_sketch_rake},
    [SCU_TIP_STRANDS] = {256, 1, .draw = scu_sketch_strands, .is_shaded = true},
    [SCU_TIP_HATCHES] = {192, 6, .draw = scu_sketch_hatches},
    [SCU_TIP_CROSS_HATCHES] = {240, 6, .draw = scu_sketch_cross_hatches},
    [SCU_TIP_FUR] = {192, 4, .draw = scu_sketch_fur, .is_shaded = true},
    [SCU_TIP_GRASS] = {256, 6, .draw = scu_sketch_grass, .is_shaded = true},
    [SCU_TIP_LEAF] = {160, 4, .draw = scu_sketch_leaf, .is_shaded = true},
    [SCU_TIP_FOLIAGE] = {256, 4, .draw = scu_sketch_foliage, .is_shaded = true},
    [SCU_TIP_NEEDLES] = {192, 4, .draw = scu_sketch_needles, .is_shaded = true},
    [SCU_TIP_STARS] = {256, 6, .draw = scu_sketch_stars},
};

static float *noise_for(int side, const float features[2], uint64_t seed)
{
    float *field = g_new0(float, (size_t)side *side);
    if (features[0] > 0)
        scu_add_noise(field, side, features[0], features[1], 1, seed);
    return field;
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(255 * CLAMP(value, 0, 1) + 0.5F);
}

static ScuBrushImage *draw_tip(const Recipe *recipe, int variant)
{
    g_auto(ScuSketch) sketch = scu_sketch_new(recipe->side, variant);
    recipe->draw(&sketch);
    int area = recipe->side * recipe->side, channels = recipe->is_shaded ? 4 : 1;
    uint8_t *pixels = g_malloc((size_t)area * channels);
    for (int i = 0; i < area; i++) {
        memset(pixels + i * channels, to_byte(sketch.lightness[i]), channels - 1);
        pixels[i * channels + channels - 1] = to_byte(sketch.coverage[i]);
    }
    return scu_brush_image_new(recipe->side, recipe->side, channels,
                               g_bytes_new_take(pixels, (size_t)area * channels));
}

static ScuBrushImage *make_tip(ScuTipKind kind, int variant)
{
    const Recipe *recipe = &recipes[kind];
    if (recipe->draw)
        return draw_tip(recipe, variant);
    int height = recipe->side, width = (int)((float)height * recipe->aspect);
    int channels = recipe->lightness ? 4 : 1;
    uint64_t state = scu_mix(kind, recipe->same_noise ? 0 : variant);
    g_autofree float *coarse = noise_for(height, recipe->coarse, state + 1);
    g_autofree float *fine = noise_for(height, recipe->fine, scu_mix(state, 2));
    if (recipe->scatter)
        recipe->scatter(fine, height, &state);

    size_t size = (size_t)width * height * channels;
    uint8_t *pixels = g_malloc(size);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int here = y * height + x, next = (y + 1) % height * height + x;
            Place place = {
                .x = (float)(2 * x + 1) / (float)width - 1,
                .y = (float)(2 * y + 1) / (float)height - 1,
                .coarse = coarse[here],
                .fine = fine[here],
                .slope = 6 * (coarse[next] - coarse[here]) + fine[next] - fine[here],
                .progress = (float)variant / (float)MAX(recipe->variants - 1, 1),
            };
            uint8_t *pixel = pixels + (y * width + x) * channels;
            if (recipe->lightness)
                memset(pixel, to_byte(recipe->lightness(place)), 3);
            pixel[channels - 1] = to_byte(recipe->scatter ? place.fine : recipe->coverage(place));
        }
    }
    return scu_brush_image_new(width, height, channels, g_bytes_new_take(pixels, size));
}

void scu_add_generated_tips(ScuBrush *brush, ScuTipKind kind)
{
    static GPtrArray *made[SCU_TIP_KINDS];
    if (g_once_init_enter(&made[kind])) {
        GPtrArray *tips = g_ptr_array_new();
        for (int variant = 0; variant < recipes[kind].variants; variant++)
            g_ptr_array_add(tips, make_tip(kind, variant));
        g_once_init_leave(&made[kind], tips);
    }
    for (guint i = 0; i < made[kind]->len; i++)
        g_ptr_array_add(brush->tips, scu_brush_image_ref(made[kind]->pdata[i]));
}
