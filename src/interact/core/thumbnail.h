/* The small pictures of panels, which are drawn in the background. */
#pragma once

#include "interact/core/engine.h"

typedef struct {
    /* Gives straight 8-bit RGBA in the screen's profile. The size comes in as the most that is
     * wanted, and goes out as what was drawn. */
    GBytes *(*draw)(void *data, int *width, int *height, ScuProgress *progress, GError **error);
    void *data;
    GDestroyNotify free_data;
} ScuThumbnail;

/* Takes the thumbnail. See scu_studio_thumbnail(). */
void scu_thumbnail_draw(ScuEngine *engine, ScuThumbnail thumbnail, int width, int height,
                        ScuProgress *progress, ScuThumbnailFunc done, void *data);
