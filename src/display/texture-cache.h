/* What the CPU's screen and GL's share: keeping textures in step with frames, and working out the
 * uniforms and the part of the window that has changed. */
#pragma once

#include "display/frame.h"
#include "display/kernels.h"

/* Where the textures are kept. Rectangles and sizes are in pixels. */
typedef struct {
    /* It need not keep what the texture held. */
    bool (*resize)(void *context, int which, int width, int height, GError **error);
    /* Gives the memory to write a part of one in, and then hears that it is written. With no
     * `close`, several threads may open parts at once. */
    uint8_t *(*open)(void *context, int which, ScuRect part, size_t *stride);
    void (*close)(void *context, int which, ScuRect part);
    void *context;
} ScuTextureStore;

static inline int scu_texture_channels(int which)
{
    return which == SCU_SELECTION ? 1 : SCU_CHANNELS;
}

typedef struct ScuTextureCache ScuTextureCache;

ScuTextureCache *scu_texture_cache_new(ScuTextureStore store);
void scu_texture_cache_free(ScuTextureCache *cache);

/* `changed` bounds the window pixels that differ from the last call's. The frame may be NULL. */
bool scu_texture_cache_update(ScuTextureCache *cache, const ScuFrame *frame, const ScuView *view,
                              const ScuScreenStyle *style, ScuUniforms *uniforms, ScuRect *changed,
                              GError **error);
