/* Papers and cloths, as heights. */
#include "brush/library/generated.h"
#include "base/noise.h"

enum { SIDE = 512, AREA = SIDE * SIDE, LEVELS = 4096 };

#define TURN ((float)(2 * G_PI))
#define HEIGHT_RANGE 16.0F

static void add_noise(float *heights, float width, float height, float strength)
{
    scu_add_noise(heights, SIDE, width, height, strength, (uint64_t)(width * 1000 + height * 10));
}

/* Drawing paper: a fine tooth, a little longer along the fibres. */
static void make_paper(float *heights)
{
    add_noise(heights, 0.7F, 0.8F, 1);
    add_noise(heights, 1.3F, 1.9F, 0.5F);
    add_noise(heights, 7, 7, 0.12F);
}

/* Cold-pressed: rounded hills with a tooth on them. */
static void make_rough(float *heights)
{
    add_noise(heights, 0.8F, 0.8F, 0.75F);
    add_noise(heights, 1.9F, 1.7F, 1);
    add_noise(heights, 4.3F, 3.9F, 0.45F);
    add_noise(heights, 25, 25, 0.1F);
}

/* Charcoal paper, which keeps the marks of the mould's wires. */
static void make_laid(float *heights)
{
    enum { WIRES = 120 };
    add_noise(heights, 0.7F, 0.7F, 1);
    add_noise(heights, 2.1F, 1.4F, 0.7F);
    add_noise(heights, 9, 7, 0.2F);
    for (int y = 0; y < SIDE; y++) {
        float wire = 0.5F * sinf(TURN * WIRES * (float)y / SIDE);
        for (int x = 0; x < SIDE; x++)
            heights[y * SIDE + x] += wire;
    }
}

/* Plain-woven canvas: each thread rises over every other one that it crosses. */
static void make_weave(float *heights)
{
    enum { THREADS = 96 };
    add_noise(heights, 1.5F, 1.5F, 0.3F);
    add_noise(heights, 30, 3, 0.3F);
    add_noise(heights, 3, 30, 0.3F);
    add_noise(heights, 16, 16, 0.2F);
    float wave[SIDE];
    for (int i = 0; i < SIDE; i++)
        wave[i] = sinf(TURN * THREADS / 2 * (float)i / SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float warp = fabsf(wave[x]) * (0.6F + 0.4F * copysignf(1, wave[x]) * wave[y]);
            float weft = fabsf(wave[y]) * (0.6F - 0.4F * copysignf(1, wave[y]) * wave[x]);
            heights[y * SIDE + x] += 2.6F * (MAX(warp, weft) - 0.6F);
        }
    }
}

/* How a wash dries: in clouds, with pigment settled in the paper's hollows. */
static void make_wash(float *heights)
{
    add_noise(heights, 70, 70, 1);
    add_noise(heights, 27, 27, 0.55F);
    add_noise(heights, 9, 9, 0.25F);
    add_noise(heights, 2.3F, 2.3F, 0.35F);
    add_noise(heights, 1, 1, 0.3F);
}

/* A printer's screen at 45°, whose dots grow until they join. */
static void make_dots(float *heights)
{
    enum { PITCH = 16 };
    float wave[PITCH];
    for (int i = 0; i < PITCH; i++)
        wave[i] = cosf(TURN * (float)i / PITCH);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++)
            heights[y * SIDE + x] = wave[(x + y) % PITCH] + wave[(x + SIDE - y) % PITCH];
    }
}

static int level_of(float height)
{
    int level = (int)((height / HEIGHT_RANGE + 0.5F) * LEVELS);
    return CLAMP(level, 0, LEVELS - 1);
}

/* Gives each height its rank among them all. */
static ScuBrushImage *equalized(const float *heights)
{
    int counts[LEVELS] = {0};
    for (int i = 0; i < AREA; i++)
        counts[level_of(heights[i])]++;
    uint8_t ranks[LEVELS];
    for (int level = 0, below = 0; level < LEVELS; below += counts[level++])
        ranks[level] = (uint8_t)MIN((below + counts[level] / 2) * 256 / AREA, 255);
    uint8_t *pixels = g_malloc(AREA);
    for (int i = 0; i < AREA; i++)
        pixels[i] = ranks[level_of(heights[i])];
    return scu_brush_image_new(SIDE, SIDE, 1, g_bytes_new_take(pixels, AREA));
}

ScuBrushImage *scu_generated_grain(ScuGrainKind kind)
{
    static void (*const makers[SCU_GRAIN_KINDS])(float *) = {
        [SCU_GRAIN_PAPER] = make_paper, [SCU_GRAIN_ROUGH] = make_rough,
        [SCU_GRAIN_LAID] = make_laid,   [SCU_GRAIN_WEAVE] = make_weave,
        [SCU_GRAIN_WASH] = make_wash,   [SCU_GRAIN_DOTS] = make_dots,
    };
    static ScuBrushImage *made[SCU_GRAIN_KINDS];
    if (kind == SCU_GRAIN_NONE)
        return NULL;
    if (g_once_init_enter(&made[kind])) {
        g_autofree float *heights = g_new0(float, AREA);
        makers[kind](heights);
        g_once_init_leave(&made[kind], equalized(heights));
    }
    return scu_brush_image_ref(made[kind]);
}
