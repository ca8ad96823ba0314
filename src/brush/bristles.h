/* A loaded brush on its way over the canvas.
 *
 * libmypaint's dabs say where it is, how large and how hard it is pressed, but are not stamped. The
 * brush is a row of bristles that lies across the path and sweeps along it in short steps. It comes
 * down behind the place where the pen lands and runs on past where it lifts, which makes the ends;
 * at a sharp corner it does both. */
#pragma once

#include "brush/bristle-kernels.h"
#include "brush/stamper.h"

/* The stamper must outlive it. `height` may be NULL, and then the paint is flat. */
ScuBristles *scu_bristles_new(const ScuStamper *stamper, ScuSurface *height, ScuRect canvas,
                              const float color[3], const ScuResidue *residue, bool erases);
void scu_bristles_free(ScuBristles *bristles);

void scu_bristles_move(ScuBristles *bristles, const ScuMappedDab *dab);
void scu_bristles_lift(ScuBristles *bristles);

/* What was on it when it last lifted. */
const ScuResidue *scu_bristles_residue(const ScuBristles *bristles);
