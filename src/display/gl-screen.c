/* Drawing with GL. */
#include "display/gl-screen.h"

#include "display/renderer.h"
#include "display/texture-cache.h"
#include "gpu/program.h"
#include "gpu/raster.h"

const char scu_screen_shader[] =
#include "uniforms.h.inc"

#include "textures.glsl.inc"

#include "shade.h.inc"

#include "screen.frag.inc"
    ;

struct ScuGlScreen {
    ScuTextureCache *cache;
    ScuRaster *raster;
    GByteArray *strip; /* on its way to a texture */
    ScuScreen *cpu;    /* draws in the shader's place, or is NULL */
};

static bool resize_texture(void *context, int which, int width, int height, GError **error)
{
    const ScuGlScreen *screen = context;
    return scu_raster_resize_texture(screen->raster, which, width, height,
                                     scu_texture_channels(which), error);
}

static uint8_t *open_strip(void *context, int which, ScuRect part, size_t *stride)
{
    const ScuGlScreen *screen = context;
    *stride = (size_t)part.width * scu_texture_channels(which);
    return g_byte_array_set_size(screen->strip, *stride * part.height)->data;
}

static void upload_strip(void *context, int which, ScuRect part)
{
    const ScuGlScreen *screen = context;
    scu_raster_upload(screen->raster, which, part, scu_texture_channels(which),
                      screen->strip->data);
}

ScuGlScreen *scu_gl_screen_new_full(bool shading, GError **error)
{
    static const char *const samplers[SCU_TEXTURE_COUNT + 1] = {[SCU_DETAIL] = "detail_texture",
                                                                [SCU_OVERVIEW] = "overview_texture",
                                                                [SCU_SELECTION] =
                                                                    "selection_texture"};
    ScuRaster *raster = scu_raster_new(shading ? scu_screen_shader : NULL, samplers, error);
    if (!raster)
        return NULL;
    ScuGlScreen *screen = g_new(ScuGlScreen, 1);
    *screen = (ScuGlScreen){
        scu_texture_cache_new((ScuTextureStore){resize_texture, open_strip, upload_strip, screen}),
        raster, g_byte_array_new(), shading ? NULL : scu_screen_new()};
    return screen;
}

/* Software GL runs the shader ten times slower than our own vectors do. */
ScuGlScreen *scu_gl_screen_new(GError **error)
{
    return scu_gl_screen_new_full(!scu_gl_is_software() || scu_default_backend() == SCU_BACKEND_GPU,
                                  error);
}

void scu_gl_screen_free(ScuGlScreen *screen)
{
    g_clear_pointer(&screen->cpu, scu_screen_free);
    scu_raster_free(screen->raster);
    scu_texture_cache_free(screen->cache);
    g_byte_array_unref(screen->strip);
    g_free(screen);
}

bool scu_gl_screen_draw(ScuGlScreen *screen, ScuFrame *frame, const ScuView *view,
                        const ScuScreenStyle *style, GError **error)
{
    ScuRect changed;
    if (screen->cpu) {
        const uint32_t *pixels = scu_screen_draw(screen->cpu, frame, view, style, &changed);
        return scu_raster_show(screen->raster, pixels, view->width, view->height, changed, error);
    }
    ScuUniforms uniforms;
    return scu_texture_cache_update(screen->cache, frame, view, style, &uniforms, &changed,
                                    error) &&
           scu_raster_draw(screen->raster, &uniforms, sizeof uniforms, view->width, view->height,
                           changed, error);
}
