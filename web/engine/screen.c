/* Draws a studio's picture for the worker: with WebGL, or as pixels for a 2D context. */
#include "base/geometry.h"

#include <scumble/studio.h>

#include <emscripten.h>

#define EXPORT EMSCRIPTEN_KEEPALIVE
#pragma clang diagnostic ignored "-Wmissing-prototypes"

/* The view's size in device pixels, which lasts until the next call. */
EXPORT const int *web_view_size(ScuStudio *studio)
{
    static int size[2];
    ScuView view = scu_studio_picture(studio).view;
    size[0] = view.width;
    size[1] = view.height;
    return size;
}

EXPORT ScuGlScreen *web_gl_screen_new(void)
{
    g_autoptr(GError) error = NULL;
    ScuGlScreen *screen = scu_gl_screen_new(&error);
    if (!screen)
        g_message("%s", error->message);
    return screen;
}

EXPORT bool web_gl_screen_draw(ScuGlScreen *screen, ScuStudio *studio)
{
    g_autoptr(GError) error = NULL;
    ScuStudioPicture picture = scu_studio_picture(studio);
    if (!scu_gl_screen_draw(screen, picture.frame, &picture.view, &picture.style, &error))
        g_message("%s", error->message);
    return !error;
}

typedef struct {
    ScuRect rect;
    uint32_t rgba[];
} Patch;

/* What has changed since the last call. The caller frees it. */
EXPORT Patch *web_screen_draw(ScuScreen *screen, ScuStudio *studio)
{
    ScuStudioPicture picture = scu_studio_picture(studio);
    ScuRect rect;
    const uint32_t *pixels =
        scu_screen_draw(screen, picture.frame, &picture.view, &picture.style, &rect);
    Patch *patch = g_malloc(sizeof *patch + scu_rect_area(rect) * sizeof *patch->rgba);
    patch->rect = rect;
    uint32_t *to = patch->rgba;
    for (int y = rect.y; y < scu_rect_bottom(rect); y++, to += rect.width) {
        const uint32_t *from = pixels + (size_t)y * picture.view.width + rect.x;
        for (int x = 0; x < rect.width; x++)
            to[x] = (from[x] & 0xff00ff00) | (from[x] >> 16 & 0xff) | (from[x] & 0xff) << 16;
    }
    return patch;
}
