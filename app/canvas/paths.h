/* Draws the studio's paths with Cairo. */
#pragma once

#include "host/host.h"

/* A new node that is only as large as what shows of them within that size, since a cursor must not
 * cost a window's worth of pixels; NULL if nothing does. */
GskRenderNode *studio_paths_node(const ScuPath *paths, int count, int width, int height);
