/* Top-level layers as frames. */
#pragma once

#include "document/document.h"

/* The top-level layers from the first index up to the end are neither background nor foreground. */
int scu_animation_first_index(const ScuDocument *document);
int scu_animation_end_index(const ScuDocument *document);

/* The frames, borrowed and in order: the visible top-level layers and groups, less the fixed
 * background and foreground. A clipped layer is part of its base's frame. */
GPtrArray *scu_animation_frames(const ScuDocument *document);

/* The index among those of the frame that holds the active layer, or else of the nearest. */
int scu_animation_active_frame(const ScuDocument *document, const GPtrArray *frames);
