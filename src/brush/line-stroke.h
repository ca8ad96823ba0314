/* A stroke on a line layer. Its paint only shows the way until it ends; the layer then gets its
 * path, and draws its lines itself. */
#pragma once

#include "brush/player.h"

/* Whether a stroke there changes the layer's lines and not its paint. */
bool scu_target_takes_lines(const ScuDocument *document, const ScuTarget *target);

/* The draft is `document` with the stroke's paint, which this replaces with a change of lines. */
bool scu_stroke_turn_into_lines(ScuDocument *draft, const ScuDocument *document,
                                const ScuTarget *target, ScuPlayerOptions stroke, ScuPenPath path,
                                ScuApproach approach, GError **error);
