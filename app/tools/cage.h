/* The geometry of the transform tool: where a rectangle's corners, and a mesh over it, have been
 * moved to. Each change gives a new cage, or the old one if the new would fold or vanish. */
#pragma once

#include <scumble/guides.h>

enum { STUDIO_MESH_SIDE = 4, STUDIO_MESH_POINTS = STUDIO_MESH_SIDE * STUDIO_MESH_SIDE };

typedef struct {
    ScuPoint corners[4]; /* clockwise from the top left, as it first lay */
    ScuPoint mesh[STUDIO_MESH_POINTS];
    bool warped; /* the mesh has been moved by itself */
} StudioCage;

/* The rectangle is x, y, width and height. */
StudioCage studio_cage_round(const double rect[4]);
/* Places in it are u across and v down, from 0 to 1. */
ScuPoint studio_cage_point(const StudioCage *cage, double u, double v);
ScuPoint studio_cage_place(const StudioCage *cage, ScuPoint point);
/* The least and the greatest x and y of the corners, or if it is warped, of the mesh. */
void studio_cage_extent(const StudioCage *cage, ScuPoint *low, ScuPoint *high);

StudioCage studio_cage_with_corners(const StudioCage *cage, const ScuPoint corners[4]);
StudioCage studio_cage_moved(const StudioCage *cage, double dx, double dy);
/* About its middle; a quarter turn leaves whole pixels whole. */
StudioCage studio_cage_turned(const StudioCage *cage, double radians);
/* Along its own axes, about a place in it. */
StudioCage studio_cage_scaled(const StudioCage *cage, ScuPoint place, double across, double down);
/* Pulls the mesh, most where the point is. */
StudioCage studio_cage_pulled(const StudioCage *cage, ScuPoint point, double dx, double dy);
