/* Draws the studio's paths with Cairo. */
#pragma once

#include "host/host.h"

void studio_paths_draw(cairo_t *cr, const ScuPath *paths, int count);
/* Of what shows of them in a window whose corner is at 0, 0. */
GdkRectangle studio_paths_bounds(const ScuPath *paths, int count, GdkRectangle window);
/* A new node that is only as large as those bounds, since a cursor must not cost a window's worth
 * of pixels; NULL if nothing shows. */
GskRenderNode *studio_paths_node(const ScuPath *paths, int count, GdkRectangle window);
