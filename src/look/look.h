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
/* Of the whole picture. It need not be exact, so even an overview of full size will do. */
bool scu_look_take_thumbnail(const ScuDocument *document, const ScuDocument *overview, int max_side,
                             ScuLookImage *image, GError **error);

/* Remembers a look, so that the next composes only what has changed since. One thread at a time may
 * use it. */
typedef struct ScuLookCache ScuLookCache;

ScuLookCache *scu_look_cache_new(void);
void scu_look_cache_free(ScuLookCache *cache);
/* Gives what scu_look_take() would, with no overview. The cache may be NULL. */
bool scu_look_take_again(ScuLookCache *cache, const ScuDocument *document, ScuLook look,
                         ScuLookImage *image, ScuProgress *progress, GError **error);

static inline void scu_look_image_clear(ScuLookImage *image)
{
    scu_tile_map_unref(image->tiles);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScuLookImage, scu_look_image_clear)
