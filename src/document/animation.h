/* Top-level layers as frames. */
#pragma once

#include "document/document.h"

/* The frames, borrowed and in order: the visible top-level layers and groups, less the fixed
 * background and foreground. A clipped layer is part of its base's frame. */
GPtrArray *scu_animation_frames(const ScuDocument *document);

/* The index among those of the frame that holds the active layer, or else of the nearest. */
int scu_animation_active_frame(const ScuDocument *document, const GPtrArray *frames);
