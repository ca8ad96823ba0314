#pragma once

#include "tile/map.h"

#include <scumble/look.h>

/* A look's pixels in sRGB, with their top left corner at 0, 0. */
typedef struct {
    ScuTileMap *tiles;
    ScuRect rect;
} ScuLookImage;

/* `overview`, if it is not NULL, is a coarse copy of the whole picture to use where that will do.
 */
bool scu_look_take(const ScuDocument *document, const ScuDocument *overview, ScuLook look,
                   ScuLookImage *image, ScuProgress *progress, GError **error);

static inline void scu_look_image_clear(ScuLookImage *image)
{
    scu_tile_map_unref(image->tiles);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuLookImage, scu_look_image_clear)
