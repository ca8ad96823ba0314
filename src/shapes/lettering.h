/* The words of balloons. They are ordinary text layers, which belong to a balloon by lying in it,
 * so the tie survives copying, grouping and transforming the two. */
#pragma once

#include "document/text-layer.h"
#include "shapes/shapes-layer.h"

/* Of the text layers that have a box, lie above the balloon's layer in its group, and are nearer to
 * its middle than to any other balloon's, the nearest one inside it. NULL if there is none. */
const ScuLayer *scu_balloon_find_text(const ScuDocument *document, ScuLayerId layer,
                                      const ScuFigure *balloon);
/* The other way: a text layer's balloon and the layer that holds it, or NULL. */
const ScuFigure *scu_text_find_balloon(const ScuDocument *document, ScuLayerId text_layer,
                                       const ScuLayer **layer);
/* Centers a text in a balloon. One that fits its words keeps their box, and any other gives them
 * all the room that it has. */
void scu_balloon_center_text(const ScuFigure *balloon, ScuText *text);
/* Gives a text a box in which its lines make a block that suits the balloon's kind. */
bool scu_balloon_wrap_text(const ScuFigure *balloon, ScuText *text, GError **error);
/* Puts a balloon round a text. */
bool scu_balloon_fit(ScuFigure *balloon, const ScuText *text, GError **error);
/* For a text layer that has changed since `before`: its balloon follows, if that fits its words.
 * `visible` is as for scu_shapes_layer_set(). */
bool scu_balloon_follow_text(ScuDocument *draft, const ScuDocument *before, ScuLayerId text_layer,
                             const ScuRect *visible, GError **error);
