/* What the tests of effects share. */
#pragma once

#include "document/layer-effects.h"
#include "document/planning.h"
#include "effects/samples.h"
#include "support/test.h"

/* Fills an ellipse, or a rectangle, of the active layer. */
void fill_shape(ScuSession *session, bool round, ScuRect rect, const char *color);
/* Over white, a backdrop of soft colours, and above it the active layer: two shapes that cross the
 * edges of tiles, one of them half transparent. */
ScuSession *session_with_shapes(void);

/* Differences are the greatest in any premultiplied channel. */
typedef struct {
    double worst;
    size_t too_far; /* pixels that differ by more than the tolerance */
} Comparison;

Comparison compare_pictures(const ScuDocument *a, const ScuDocument *b, double tolerance);
double pictures_difference(const ScuDocument *a, const ScuDocument *b);
