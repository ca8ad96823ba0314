/* Drawing with the CPU. */
#include "base/parallel.h"
#include "display/texture-cache.h"

/* Less than this is drawn sooner than other threads wake. */
enum { PIXELS_A_BAND = 1 << 16 };
enum { BLOCK_WIDTH = 128 };

struct ScuScreen {
    ScuTextureCache *cache;
    ScuCpuTextures textures;
    ScuUniforms uniforms;
    uint32_t *window;
    size_t window_area;
    int stride;
    ScuRect changed;
    int band_height;
};

static bool resize_texture(void *context, int which, int width, int height,
                           G_GNUC_UNUSED GError **error)
{
    ScuCpuTextures *textures = context;
    /* Rows a power of two apart would evict each other from the cache in a turned view. */
    width += 16;
    g_free(textures->pixels[which]);
    textures->pixels[which] = g_malloc((size_t)width * height * scu_texture_channels(which));
    textures->width[which] = width;
    return true;
}

static uint8_t *open_texture(void *context, int which, ScuRect part, size_t *stride)
{
    const ScuCpuTextures *textures = context;
    *stride = (size_t)textures->width[which] * scu_texture_channels(which);
    return (uint8_t *)textures->pixels[which] + part.y * *stride +
           part.x * scu_texture_channels(which);
}

ScuScreen *scu_screen_new(void)
{
    ScuScreen *screen = g_new0(ScuScreen, 1);
    screen->cache = scu_texture_cache_new(
        (ScuTextureStore){resize_texture, open_texture, .context = &screen->textures});
    return screen;
}

void scu_screen_free(ScuScreen *screen)
{
    for (int which = 0; which < SCU_TEXTURE_COUNT; which++)
        g_free(screen->textures.pixels[which]);
    scu_texture_cache_free(screen->cache);
    g_free(screen->window);
    g_free(screen);
}

static void draw_band(void *context, size_t index)
{
    const ScuScreen *screen = context;
    ScuRect band = screen->changed;
    band.y += (int)index * screen->band_height;
    band.height = screen->band_height;
    /* In blocks, whose texels stay in the cache from row to row whichever way the view is turned.
     */
    for (band.width = BLOCK_WIDTH; band.x < scu_rect_right(screen->changed); band.x += BLOCK_WIDTH)
        scu_display_kernels()->shade(screen->window, screen->stride,
                                     scu_rect_intersect(band, screen->changed), &screen->uniforms,
                                     &screen->textures);
}

const uint32_t *scu_screen_draw(ScuScreen *screen, ScuFrame *frame, const ScuView *view,
                                const ScuScreenStyle *style, ScuRect *changed)
{
    size_t area = scu_rect_area((ScuRect){0, 0, view->width, view->height});
    if (area != screen->window_area) {
        g_free(screen->window);
        screen->window = g_new(uint32_t, area);
        screen->window_area = area;
    }
    screen->stride = view->width;
    scu_texture_cache_update(screen->cache, frame, view, style, &screen->uniforms, &screen->changed,
                             NULL);
    if (!scu_rect_is_empty(screen->changed)) {
        screen->band_height = PIXELS_A_BAND / screen->changed.width + 1;
        scu_parallel_for((screen->changed.height - 1) / screen->band_height + 1, draw_band, screen);
    }
    if (changed)
        *changed = screen->changed;
    return screen->window;
}
