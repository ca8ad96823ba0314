/* Fills a framebuffer from a fragment shader, some 8-bit textures and a block named Uniforms. Every
 * call needs the same GL 3.3 or GLES 3.0 context to be current. */
#pragma once

#include <scumble/core.h>

typedef struct ScuRaster ScuRaster;

/* The samplers' names, ended by NULL, number the textures. See program.h for the shader, which
 * may be NULL if only scu_raster_show() will be used. */
ScuRaster *scu_raster_new(const char *shader, const char *const *samplers, GError **error);
void scu_raster_free(ScuRaster *raster);

/* With 1 or 4 channels. */
bool scu_raster_resize_texture(ScuRaster *raster, int which, int width, int height, int channels,
                               GError **error);
void scu_raster_upload(ScuRaster *raster, int which, ScuRect part, int channels,
                       const void *pixels);

/* Shades only what has changed, counted from the top left, and keeps the rest from the last call.
 */
bool scu_raster_draw(ScuRaster *raster, const void *uniforms, size_t size, int width, int height,
                     ScuRect changed, GError **error);
/* The same from a window's worth of 0xAARRGGBB, in place of the shader. */
bool scu_raster_show(ScuRaster *raster, const uint32_t *pixels, int width, int height,
                     ScuRect changed, GError **error);
