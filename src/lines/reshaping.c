#include "lines/reshaping.h"

#include <scumble/brush.h>

static void set_samples(ScuLine *line, GArray *taken)
{
    g_array_unref(line->samples);
    line->samples = taken;
}

/* Fine enough for a change that varies over that length. */
static void refine(ScuLine *line, double length)
{
    set_samples(line, scu_centerline_subdivide(line->samples, MAX(length / 24, 1)));
}

static void simplify(ScuLine *line)
{
    set_samples(line, scu_centerline_simplify(line->samples));
}

static void move_sample(ScuLine *line, guint index, ScuPoint to)
{
    ScuPenSample *pen = &centerline_sample(line->samples, index)->pen;
    *pen = sample_moved(*pen, to);
}

/* From 1 at no distance to 0 at `reach`, and level at both. */
static double fading(double distance, double reach)
{
    return distance < reach ? (1 + cos(G_PI * distance / reach)) / 2 : distance == 0;
}

static double distance_along(const GArray *path, double position)
{
    g_autofree double *distances = scu_centerline_distances(path);
    return scu_centerline_distance_at(path, distances, position);
}

void scu_line_pinch(ScuLine *line, double position, ScuPoint by, double length, bool fixes_ends)
{
    double grip = distance_along(line->samples, position);
    double total = distance_along(line->samples, centerline_end(line->samples));
    double before = fixes_ends ? MIN(length, grip) : length;
    double after = fixes_ends ? MIN(length, total - grip) : length;
    refine(line, MIN(MIN(length, total), 96));
    g_autofree double *distances = scu_centerline_distances(line->samples);
    for (guint i = 0; i < line->samples->len; i++) {
        double share = fading(fabs(distances[i] - grip), distances[i] < grip ? before : after);
        move_sample(line, i, point_along(centerline_place(line->samples, i), by, share));
    }
    simplify(line);
}

/* Redrawing */

/* The old stretch, laid along the path at the same speed. */
static GArray *laid_along(const GArray *old, const GArray *path)
{
    const double step = 3;
    GArray *laid = scu_centerline_subdivide(path, step);
    g_autofree double *olds = scu_centerline_distances(old);
    g_autofree double *news = scu_centerline_distances(laid);
    double old_length = olds[old->len - 1], length = MAX(news[laid->len - 1], 1e-9);
    double seconds =
        centerline_sample(old, old->len - 1)->pen.time - centerline_sample(old, 0)->pen.time;
    double speed = old_length > 1 && seconds > 0 ? old_length / seconds : 300;
    for (guint i = 0; i < laid->len; i++) {
        ScuPathSample sample = scu_centerline_at(
            old, scu_centerline_position_at(old, olds, old_length * news[i] / length));
        sample.pen = sample_moved(sample.pen, centerline_place(laid, i));
        sample.pen.time = news[i] / speed;
        *centerline_sample(laid, i) = sample;
    }
    return laid;
}

/* Bends a path's start onto a place. */
static void start_at(GArray *path, ScuPoint place)
{
    g_autofree double *distances = scu_centerline_distances(path);
    ScuPoint by = point_sub(place, centerline_place(path, 0));
    double length = MIN(8 * point_length(by), distances[path->len - 1]);
    for (guint i = 0; i < path->len; i++) {
        ScuPenSample *pen = &centerline_sample(path, i)->pen;
        *pen =
            sample_moved(*pen, point_along(sample_place(*pen), by, fading(distances[i], length)));
    }
}

static ScuPoint place_at(const GArray *path, double position)
{
    return sample_place(scu_centerline_at(path, position).pen);
}

static bool sets_out_forwards(const GArray *samples, double position, const GArray *path)
{
    g_autofree double *distances = scu_centerline_distances(path);
    double early = scu_centerline_position_at(path, distances, distances[path->len - 1] / 4);
    return point_dot(point_sub(place_at(path, early), centerline_place(path, 0)),
                     scu_centerline_direction(samples, (guint)position)) >= 0;
}

/* The path starts near `from`, and runs the same way as the line. */
static void replace_stretch(ScuLine *line, double from, double to, const GArray *path, bool rejoins)
{
    const GArray *samples = line->samples;
    g_autoptr(GArray) old = scu_centerline_slice(samples, from, to);
    g_autoptr(GArray) laid = laid_along(old, path);
    GArray *whole = scu_centerline_slice(samples, 0, from);
    start_at(laid, place_at(samples, from));
    if (rejoins) {
        scu_centerline_reverse(laid);
        start_at(laid, place_at(samples, to));
        scu_centerline_reverse(laid);
    }
    scu_centerline_append(whole, laid);
    if (rejoins) {
        g_autoptr(GArray) rest = scu_centerline_slice(samples, to, centerline_end(samples));
        scu_centerline_append(whole, rest);
    }
    set_samples(line, whole);
    simplify(line);
}

bool scu_line_redraw(ScuLine *line, const GArray *given, double reach)
{
    g_autoptr(GArray) path = g_array_copy((GArray *)given);
    ScuNearest first = scu_centerline_nearest(line->samples, centerline_place(path, 0));
    ScuNearest last = scu_centerline_nearest(line->samples, centerline_place(path, path->len - 1));
    reach += line->style.radius;
    if (MIN(first.distance, last.distance) > reach)
        return false;
    bool rejoins = MAX(first.distance, last.distance) <= reach;
    if (rejoins ? last.position < first.position : first.distance > reach) {
        scu_centerline_reverse(path);
        ScuNearest other = first;
        first = last;
        last = other;
    }
    double end = centerline_end(line->samples);
    if (rejoins || sets_out_forwards(line->samples, first.position, path)) {
        replace_stretch(line, first.position, rejoins ? last.position : end, path, rejoins);
        return true;
    }
    scu_centerline_reverse(line->samples);
    replace_stretch(line, end - first.position, end, path, false);
    scu_centerline_reverse(line->samples);
    return true;
}

/* Rubbing */

/* A new array of how much of the change each sample gets. */
static double *shares_of(const ScuLine *line, ScuRubbing where)
{
    double radius = line->style.radius;
    double *shares =
        where.path ? scu_centerline_distances_from(line->samples, where.path, where.reach + radius)
                   : g_new0(double, line->samples->len);
    for (guint i = 0; i < line->samples->len; i++)
        shares[i] = fading(MAX(shares[i] - radius, 0), where.reach * (1 - 1e-9));
    return shares;
}

void scu_line_thicken(ScuLine *line, double factor, ScuRubbing where)
{
    if (!where.path) {
        double radius = line->style.radius;
        line->style.radius = CLAMP(radius * factor, MIN(radius, SCU_MIN_RADIUS), SCU_MAX_RADIUS);
        return;
    }
    refine(line, 2 * where.reach);
    g_autofree double *shares = shares_of(line, where);
    double most = SCU_MAX_RADIUS / line->style.radius;
    for (guint i = 0; i < line->samples->len; i++) {
        ScuPathSample *sample = centerline_sample(line->samples, i);
        sample->size = MIN(sample->size * pow(factor, shares[i]), most);
    }
    simplify(line);
}

/* Beyond an end, the path goes on as its own mirror image through that end. */
static ScuPoint place_along(const GArray *path, const double *distances, double distance)
{
    double total = distances[path->len - 1];
    double end = CLAMP(distance, 0, total);
    ScuPoint mirrored =
        place_at(path, scu_centerline_position_at(path, distances, 2 * end - distance));
    if (end == distance)
        return mirrored;
    return point_between(mirrored, centerline_place(path, end > 0 ? path->len - 1 : 0), 2);
}

void scu_line_smooth(ScuLine *line, double length, ScuRubbing where)
{
    enum { TAPS = 16 }; /* to either side */
    refine(line, 2 * length);
    g_autoptr(GArray) old = g_array_copy(line->samples);
    g_autofree double *distances = scu_centerline_distances(old);
    g_autofree double *shares = shares_of(line, where);
    length = MIN(length, distances[old->len - 1]);
    for (guint i = 0; i < old->len; i++) {
        ScuPoint mean = {0};
        for (int tap = 1 - TAPS; shares[i] > 0 && tap < TAPS; tap++)
            mean =
                point_along(mean, place_along(old, distances, distances[i] + length * tap / TAPS),
                            fading(abs(tap), TAPS) / TAPS);
        move_sample(line, i, point_between(centerline_place(old, i), mean, shares[i]));
    }
    simplify(line);
}
