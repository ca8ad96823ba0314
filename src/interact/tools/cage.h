/* The geometry of the transform and crop tools: where a rectangle's corners, and a mesh over it,
 * have been moved to. Each change gives a new cage, or the old one if the new would fold or vanish.
 */
#pragma once

#include <scumble/guides.h>

enum { SCU_MESH_SIDE = 4, SCU_MESH_POINTS = SCU_MESH_SIDE * SCU_MESH_SIDE, SCU_CAGE_HANDLES = 8 };

typedef struct {
    ScuPoint corners[4]; /* clockwise from the top left, as it first lay */
    ScuPoint mesh[SCU_MESH_POINTS];
    bool warped; /* the mesh has been moved by itself */
} ScuCage;

/* Places in a cage are across and down it, from 0 to 1. These are its corners, and then the middles
 * of the sides that start at those. */
extern const ScuPoint scu_cage_handle_places[SCU_CAGE_HANDLES];

/* The rectangle is x, y, width and height. */
ScuCage scu_cage_round(const double rect[4]);
ScuPoint scu_cage_point(const ScuCage *cage, ScuPoint place);
ScuPoint scu_cage_place(const ScuCage *cage, ScuPoint point);
void scu_cage_handles(const ScuCage *cage, ScuPoint handles[SCU_CAGE_HANDLES]);
/* The least and the greatest x and y of the corners, or if it is warped, of the mesh. */
void scu_cage_extent(const ScuCage *cage, ScuPoint *low, ScuPoint *high);

ScuCage scu_cage_with_corners(const ScuCage *cage, const ScuPoint corners[4]);
ScuCage scu_cage_moved(const ScuCage *cage, ScuPoint by);
/* About its middle; a quarter turn leaves whole pixels whole. */
ScuCage scu_cage_turned(const ScuCage *cage, double degrees);
/* Along its own axes, about a place in it. */
ScuCage scu_cage_scaled(const ScuCage *cage, ScuPoint place, double across, double down);
/* As large as fits a canvas, and in the middle of it. */
ScuCage scu_cage_fitted(const ScuCage *cage, double width, double height);
/* Pulls the mesh, most where the point is. */
ScuCage scu_cage_pulled(const ScuCage *cage, ScuPoint point, ScuPoint by);
