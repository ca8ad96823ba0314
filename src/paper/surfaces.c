#include "paper/surfaces.h"

#include "base/noise.h"

enum { SIDE = 512, AREA = SIDE * SIDE };

#define TURN ((float)(2 * G_PI))

static void add_noise(float *heights, float width, float height, float strength)
{
    scu_add_noise(heights, SIDE, width, height, strength, (uint64_t)(width * 1000 + height * 10));
}

static float *height_at(float *heights, int x, int y)
{
    return &heights[(y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))];
}

/* Short, curved hairs that lie every way on the surface. */
static void add_fibers(float *heights, int count, float longest, float strength)
{
    uint64_t state = (uint64_t)count;
    for (int fiber = 0; fiber < count; fiber++) {
        float x = SIDE * (1 + scu_chance(&state)), y = SIDE * (1 + scu_chance(&state));
        float angle = TURN * scu_chance(&state), bend = 0.24F * (scu_chance(&state) - 0.5F);
        float dx = cosf(angle), dy = sinf(angle), rise = strength * (0.4F + scu_chance(&state));
        for (int step = (int)(longest * (0.3F + 0.7F * scu_chance(&state))); step > 0; step--) {
            int left = (int)x, top = (int)y;
            float right = x - (float)left, below = y - (float)top;
            *height_at(heights, left, top) += rise * (1 - right) * (1 - below);
            *height_at(heights, left + 1, top) += rise * right * (1 - below);
            *height_at(heights, left, top + 1) += rise * (1 - right) * below;
            *height_at(heights, left + 1, top + 1) += rise * right * below;
            dx -= bend * dy;
            dy += bend * dx;
            x += dx;
            y += dy;
        }
    }
}

/* The felt that a wet sheet is pressed on leaves rounded hills, with narrow creases between. */
static void add_felt_marks(float *heights, float width, float height, float strength)
{
    g_autofree float *felt = g_new0(float, AREA);
    add_noise(felt, width, height, 1);
    for (int i = 0; i < AREA; i++) {
        float hill = fabsf(felt[i]);
        heights[i] += 4 * strength * hill / (1 + 0.6F * hill);
    }
}

/* Hot-pressed, which leaves only the fibres. */
static void make_smooth(float *heights)
{
    add_noise(heights, 0.8F, 0.9F, 1);
    add_noise(heights, 1.7F, 2, 0.6F);
    add_noise(heights, 9, 9, 0.15F);
    add_fibers(heights, 5000, 14, 0.9F);
}

static void make_cold_press(float *heights)
{
    add_noise(heights, 0.7F, 0.7F, 0.66F);
    add_noise(heights, 1.6F, 1.4F, 0.72F);
    add_noise(heights, 3.4F, 2.9F, 0.66F);
    add_felt_marks(heights, 6.5F, 5.5F, 0.26F);
    add_fibers(heights, 4000, 16, 0.5F);
}

static void make_rough(float *heights)
{
    add_noise(heights, 0.7F, 0.7F, 0.4F);
    add_noise(heights, 1.9F, 1.7F, 0.5F);
    add_noise(heights, 4.6F, 4.1F, 0.8F);
    add_noise(heights, 8, 7.4F, 0.55F);
    add_felt_marks(heights, 12, 10.5F, 0.35F);
    add_fibers(heights, 3000, 18, 0.25F);
}

/* The crown of a thread that runs down, in threads from the corner. It rises over every other one
 * that it crosses. */
static float thread_height(float across, float along)
{
    int number = (int)across;
    float off_center = 2 * (across - (float)number) - 1;
    float phase = along + (float)(number & 1);
    phase = phase - (float)((int)phase & ~1) - 1;
    float wave = 4 * phase * (1 - fabsf(phase));
    return (1 - off_center * off_center) * (0.62F + 0.38F * wave);
}

/* Plain-woven linen under a coat of gesso. Its threads wander, and swell here and there. */
static void make_canvas(float *heights)
{
    enum { THREADS = 80, MARGIN = 8 };
    const float pitch = (float)SIDE / THREADS;
    g_autofree float *sway = g_new0(float, AREA), *sag = g_new0(float, AREA);
    add_noise(sway, 11, 42, 0.3F);
    add_noise(sag, 42, 11, 0.3F);
    for (int y = 0, i = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++, i++) {
            float u = MARGIN + (float)x / pitch + sway[i], v = MARGIN + (float)y / pitch + sag[i];
            heights[i] = 3.2F * MAX(thread_height(u, v), thread_height(v, u + 1));
        }
    }
    add_noise(heights, 1.2F, 1.2F, 0.26F);
    add_noise(heights, 9, 2.8F, 0.26F);
    add_noise(heights, 2.8F, 9, 0.26F);
}

ScuHeightMap *scu_surface_of_paper(ScuPaperKind kind)
{
    static void (*const makers[])(float *) = {
        [SCU_PAPER_SMOOTH] = make_smooth,
        [SCU_PAPER_COLD_PRESS] = make_cold_press,
        [SCU_PAPER_ROUGH] = make_rough,
        [SCU_PAPER_CANVAS] = make_canvas,
    };
    static const int evenness[SCU_PAPER_IMAGE] = {
        [SCU_PAPER_COLD_PRESS] = 6, [SCU_PAPER_ROUGH] = 11};
    ScuHeightMap *map = scu_height_map_new(SIDE, SIDE);
    makers[kind](map->values);
    /* A mould or a felt spaces its marks more evenly than chance would, so they do not clump. */
    if (evenness[kind] > 0)
        scu_height_map_level(map, evenness[kind]);
    add_noise(map->values, 22, 22, 0.07F);
    return map;
}
