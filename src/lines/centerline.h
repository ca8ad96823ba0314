/* The geometry of a line's path: an array of ScuPathSample, joined by straight pieces. A position
 * along one counts samples, so 2.5 is halfway from the third to the fourth. */
#pragma once

#include "base/projection.h"
#include "brush/pen/pen.h"
#include "brush/pen/samples.h"

static inline ScuPathSample *centerline_sample(const GArray *path, guint index)
{
    return &g_array_index(path, ScuPathSample, index);
}

static inline ScuPoint centerline_place(const GArray *path, guint index)
{
    return sample_place(centerline_sample(path, index)->pen);
}

static inline double centerline_end(const GArray *path)
{
    return path->len - 1;
}

GArray *scu_centerline_new(void);
/* Through some places, at full pressure. */
GArray *scu_centerline_through(const ScuPoint *places, size_t count);

ScuPathSample scu_centerline_at(const GArray *path, double position);
/* Of length 1, or 0 where the path does not move. */
ScuPoint scu_centerline_direction(const GArray *path, guint index);
/* A new array of the distance along it to each sample. */
double *scu_centerline_distances(const GArray *path);
/* From a position to a distance along it, and back. They stop at the ends. */
double scu_centerline_distance_at(const GArray *path, const double *distances, double position);
double scu_centerline_position_at(const GArray *path, const double *distances, double distance);

/* These three give new paths. */
GArray *scu_centerline_slice(const GArray *path, double from, double to);
/* With no piece longer than `step`, unless it would then have too many. */
GArray *scu_centerline_subdivide(const GArray *path, double step);
/* Without the samples that their neighbours imply. */
GArray *scu_centerline_simplify(const GArray *path);

/* Time still runs forwards. */
void scu_centerline_reverse(GArray *path);
/* Adds a path at the end, whose time goes on from there at about the same speed. */
void scu_centerline_append(GArray *path, const GArray *more);

typedef struct {
    double position, distance;
} ScuNearest;

ScuNearest scu_centerline_nearest(const GArray *path, ScuPoint to);

/* Calls a function for each piece of the first path and each of the second that may be within
 * `reach` of it. A piece has the index of its first sample. */
typedef void (*ScuPiecePairFunc)(void *context, guint first, guint second);
void scu_centerline_pair_pieces(const GArray *first, const GArray *second, double reach,
                                ScuPiecePairFunc function, void *context);
/* The shares of two such pieces at which they cross, or false. */
bool scu_pieces_cross(const GArray *first, guint a, const GArray *second, guint b,
                      double shares[2]);
/* Where on the first path it comes nearest to the second, or a distance of INFINITY if that is not
 * within reach. */
ScuNearest scu_centerline_approach(const GArray *first, const GArray *second, double reach);
/* A new array of each sample's distance from another path, as far as `reach`. */
double *scu_centerline_distances_from(const GArray *path, const GArray *other, double reach);

ScuBox scu_centerline_box(const GArray *path);
