/* The overlay as a render node. Most of the time it is a cursor that only moves, so its pixels are
 * kept and moved with it: stroking it anew would be a fifth of each frame's work. */
#pragma once

#include "host/host.h"

typedef struct StudioSprite StudioSprite;

StudioSprite *studio_sprite_new(void);
void studio_sprite_free(StudioSprite *sprite);
/* `scale` is how many of the screen's pixels make a unit of the snapshot. */
void studio_sprite_draw(StudioSprite *sprite, GtkSnapshot *snapshot, const ScuPath *paths,
                        int count, GdkRectangle window, int scale);
