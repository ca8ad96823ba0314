/* Halftone screens: for each pixel, its turn to be inked as the grey darkens.
 *
 * Dots and lines lie on a lattice of whole pixels, as in a PostScript screen. That moves the pitch
 * and the angle a little, but it makes every dot the same, so the screen cannot beat against the
 * pixels. Any such lattice is a wall of bricks, each row of which is shifted from the one above. */
#pragma once

#include "effects/effects.h"

typedef struct {
    ScuScreenKind kind;
    int across, down; /* from one dot to the next; for noise, `across` is the size of a grain */
} ScuLattice;

typedef struct {
    ScuLattice lattice;
    int width, height, shift; /* of a brick */
    int levels;               /* ranks run from 0 up to this, and each covers an equal share */
    float ranks[];            /* each row goes on for a tile's side, into the next brick */
} ScuHalftone;

/* The nearest to a pitch in pixels, of at least 2, and an angle in degrees anticlockwise. */
ScuLattice scu_lattice_near(ScuScreenKind kind, double pitch, double angle);

/* What it has in fact, in the same units. */
double scu_lattice_pitch(ScuLattice lattice);
double scu_lattice_angle(ScuLattice lattice);

/* A new reference. The last few are cached. Thread-safe. */
ScuHalftone *scu_halftone_get(ScuLattice lattice);
void scu_halftone_unref(ScuHalftone *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuHalftone, scu_halftone_unref)

/* The ranks of a tile's side of pixels, from any place rightwards. */
const float *scu_halftone_row(const ScuHalftone *screen, int x, int y);
