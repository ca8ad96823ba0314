/* Taking away from lines what an eraser or a selection takes from pixels. */
#pragma once

#include "lines/picking.h"

typedef struct {
    /* How much of the paint at a place is to stay, from 0 to 1. */
    double (*kept_at)(void *context, ScuPoint at);
    void *context;
} ScuStencil;

/* A line is cut where it is wholly taken, thinned where only an edge is, and made fainter where it
 * is partly kept. `*pieces` becomes a new list of what is left, or NULL if that is all of it. */
bool scu_line_carve(const ScuDocument *document, const ScuExtras *brushes, const ScuLine *line,
                    ScuStencil stencil, GPtrArray **pieces, GError **error);

/* Cuts a line where its middle enters or leaves a selection, and gives a new list of all the
 * pieces. Every second one is inside, from the first if `starts_inside` comes back true. */
GPtrArray *scu_line_divide(const ScuLine *line, ScuCoverageProbe *selection, bool *starts_inside);
