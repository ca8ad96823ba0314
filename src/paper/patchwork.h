/* Spreads a small picture over an endless plane without a repeat.
 *
 * The plane is cut into square cells, laid like bricks, and each shows the picture from a place of
 * its own, chosen by chance. A cell's patch runs on into its neighbours by a band, across which one
 * fades into the other:
 *
 *     weight   /-----------\ /-----------\
 *             /             X             \
 *            |band|        |band|
 *            |    cell     |
 *
 * What is weighed is the difference from the picture's mean, and the squares of the weights add up
 * to 1, so a band has as much contrast as the rest (Heitz and Neyret, 2018). */
#pragma once

#include "tile/pixels.h"

enum { SCU_LEAST_CELL = 16 };

typedef struct {
    int cell, band; /* powers of two, from SCU_LEAST_CELL up; the band is no wider than the cell */
} ScuPatchwork;

/* For a picture that is this many pixels across. No patch is larger, unless the picture is tiny. */
static inline ScuPatchwork scu_patchwork_for(double side)
{
    int cell = SCU_LEAST_CELL;
    while (cell < SCU_TILE_SIDE ? 3 * cell <= side : 8 * cell <= side && cell < 1024)
        cell *= 2;
    return (ScuPatchwork){cell, MAX(cell / 4, SCU_LEAST_CELL)};
}
