/* The grains that are no paper: textures, and a printer's screens. */
#include "base/noise.h"
#include "brush/library/generated.h"
#include "paper/height-map.h"

enum { SIDE = 512 };
/* One period of a screen. Halving it gives just the sizes that 600, 300 and 150 dpi need. */
enum { SCREEN_SIDE = 48 };

#define TURN ((float)(2 * G_PI))

static void add_noise(ScuHeightMap *map, float size, float strength)
{
    scu_add_noise(map->values, SIDE, size, size, strength, (uint64_t)(size * 1010));
}

static float as_it_is(float rank)
{
    return rank;
}

static ScuHeightMap *evened_out(ScuHeightMap *map)
{
    scu_height_map_rank(map, as_it_is);
    return map;
}

/* Fine, sharp specks. */
static ScuHeightMap *make_grit(void)
{
    ScuHeightMap *map = scu_height_map_new(SIDE, SIDE);
    add_noise(map, 1.2F, 1);
    add_noise(map, 2.4F, 0.5F);
    add_noise(map, 7, 0.2F);
    return evened_out(map);
}

/* Soft blotches, with a little sediment. */
static ScuHeightMap *make_mottle(void)
{
    ScuHeightMap *map = scu_height_map_new(SIDE, SIDE);
    add_noise(map, 14, 1);
    add_noise(map, 6, 0.6F);
    add_noise(map, 2.3F, 0.35F);
    add_noise(map, 1, 0.25F);
    return evened_out(map);
}

static ScuHeightMap *make_screen(float (*height)(float x, float y))
{
    ScuHeightMap *map = scu_height_map_new(SCREEN_SIDE, SCREEN_SIDE);
    for (int y = 0; y < SCREEN_SIDE; y++) {
        for (int x = 0; x < SCREEN_SIDE; x++)
            map->values[y * SCREEN_SIDE + x] = height(TURN * ((float)x + 0.5F) / SCREEN_SIDE,
                                                      TURN * ((float)y + 0.5F) / SCREEN_SIDE);
    }
    return evened_out(map);
}

/* At 45°, with dots that grow until they join. */
static float dot_height(float x, float y)
{
    return cosf(x + y) + cosf(x - y);
}

static float line_height(float x, float y)
{
    return cosf(x + y);
}

static ScuHeightMap *make_dots(void)
{
    return make_screen(dot_height);
}

static ScuHeightMap *make_lines(void)
{
    return make_screen(line_height);
}

/* Takes the map, whose heights are from 0 to 1. */
static ScuBrushImage *image_of(ScuHeightMap *taken)
{
    g_autoptr(ScuHeightMap) map = taken;
    int area = map->width * map->height;
    uint8_t *pixels = g_malloc(area);
    for (int i = 0; i < area; i++)
        pixels[i] = (uint8_t)(255 * map->values[i] + 0.5F);
    return scu_brush_image_new(map->width, map->height, 1, g_bytes_new_take(pixels, area));
}

ScuBrushImage *scu_generated_grain(ScuGrainKind kind)
{
    static ScuHeightMap *(*const makers[SCU_GRAIN_KINDS])(void) = {
        [SCU_GRAIN_GRIT] = make_grit,
        [SCU_GRAIN_MOTTLE] = make_mottle,
        [SCU_GRAIN_DOTS] = make_dots,
        [SCU_GRAIN_LINES] = make_lines,
    };
    static ScuBrushImage *made[SCU_GRAIN_KINDS];
    if (kind == SCU_GRAIN_NONE)
        return NULL;
    if (g_once_init_enter(&made[kind]))
        g_once_init_leave(&made[kind], image_of(makers[kind]()));
    return scu_brush_image_ref(made[kind]);
}
