/* Drawing with the CPU. */
#include "display/sharing.h"
#include "display/texture-cache.h"

/* A block's texels stay in the cache from row to row, whichever way the view is turned. */
enum { BLOCK_WIDTH = SCU_WIDEST_SHADED, BLOCK_HEIGHT = 256 };
/* Less than this is drawn sooner than other threads wake. */
enum { FEWEST_PIXELS_TO_SHARE = 1 << 16 };

struct ScuScreen {
    ScuTextureCache *cache;
    ScuCpuTextures textures;
    ScuUniforms uniforms;
    uint32_t *window;
    size_t window_area;
    int stride;
    ScuRect changed, blocks;
};

static bool resize_texture(void *context, int which, int width, int height,
                           G_GNUC_UNUSED GError **error)
{
    ScuCpuTextures *textures = context;
    /* Rows a power of two apart would evict each other from the cache in a turned view. */
    width += 16;
    /* The pages that it has need not be faulted in again. */
    textures->pixels[which] =
        g_realloc(textures->pixels[which], (size_t)width * height * scu_texture_channels(which));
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

static void draw_block(void *context, size_t index)
{
    const ScuScreen *screen = context;
    ScuTilePos place = scu_nth_tile(screen->blocks, index);
    ScuRect block = {screen->changed.x + place.x * BLOCK_WIDTH,
                     screen->changed.y + place.y * BLOCK_HEIGHT, BLOCK_WIDTH, BLOCK_HEIGHT};
    scu_display_kernels()->shade(screen->window, screen->stride,
                                 scu_rect_intersect(block, screen->changed), &screen->uniforms,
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
    screen->blocks = (ScuRect){0, 0, (screen->changed.width + BLOCK_WIDTH - 1) / BLOCK_WIDTH,
                               (screen->changed.height + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT};
    scu_share_if(scu_rect_area(screen->changed) >= FEWEST_PIXELS_TO_SHARE,
                 scu_rect_area(screen->blocks), draw_block, screen);
    if (changed)
        *changed = screen->changed;
    return screen->window;
}
