#include "lines/centerline.h"

#include "lines/line.h"
#include "lines/simplify.h"

GArray *scu_centerline_new(void)
{
    return g_array_new(false, false, sizeof(ScuPathSample));
}

static void add_sample(GArray *path, ScuPathSample sample)
{
    g_array_append_val(path, sample);
}

GArray *scu_centerline_through(const ScuPoint *places, size_t count)
{
    GArray *path = scu_centerline_new();
    for (size_t i = 0; i < count; i++)
        add_sample(path, (ScuPathSample){{(double)i, places[i].x, places[i].y, 1}, 1, 1});
    return path;
}

ScuPathSample scu_centerline_at(const GArray *path, double position)
{
    position = CLAMP(position, 0, centerline_end(path));
    guint index = (guint)position;
    const ScuPathSample *from = centerline_sample(path, index);
    return position == index ? *from : scu_path_sample_between(from, from + 1, position - index);
}

ScuPoint scu_centerline_direction(const GArray *path, guint index)
{
    /* A resting pen repeats its place, and trembles about it. */
    const double least_span = 0.5;
    enum { FURTHEST = 64 };
    ScuPoint way = {0};
    for (guint apart = 1; apart <= FURTHEST && point_length(way) < least_span; apart *= 2)
        way = point_sub(centerline_place(path, MIN(index + apart, path->len - 1)),
                        centerline_place(path, index - MIN(apart, index)));
    return point_unit(way);
}

static double piece_length(const GArray *path, guint index)
{
    return point_distance(centerline_place(path, index), centerline_place(path, index + 1));
}

double *scu_centerline_distances(const GArray *path)
{
    double *distances = g_new0(double, path->len);
    for (guint i = 1; i < path->len; i++)
        distances[i] = distances[i - 1] + piece_length(path, i - 1);
    return distances;
}

double scu_centerline_distance_at(const GArray *path, const double *distances, double position)
{
    position = CLAMP(position, 0, centerline_end(path));
    guint index = (guint)position;
    return distances[index] +
           (position > index ? (position - index) * piece_length(path, index) : 0);
}

double scu_centerline_position_at(const GArray *path, const double *distances, double distance)
{
    guint low = 0, high = path->len - 1;
    if (distance <= 0 || distance >= distances[high])
        return distance <= 0 ? 0 : high;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        *(distances[middle] <= distance ? &low : &high) = middle;
    }
    return low + (distance - distances[low]) / (distances[high] - distances[low]);
}

GArray *scu_centerline_slice(const GArray *path, double from, double to)
{
    GArray *slice = scu_centerline_new();
    add_sample(slice, scu_centerline_at(path, from));
    for (guint i = (guint)from + 1; i < to; i++)
        add_sample(slice, *centerline_sample(path, i));
    if (to > from)
        add_sample(slice, scu_centerline_at(path, to));
    return slice;
}

GArray *scu_centerline_subdivide(const GArray *path, double step)
{
    g_autofree double *distances = scu_centerline_distances(path);
    double room = MAX(SCU_MAX_LINE_SAMPLES / 2.0 - path->len, 1);
    step = MAX(step, distances[path->len - 1] / room);
    GArray *fine = scu_centerline_new();
    for (guint i = 0; i < path->len; i++) {
        int count = i + 1 < path->len ? (int)ceil(piece_length(path, i) / step) : 1;
        for (int part = 0; part < MAX(count, 1); part++)
            add_sample(fine, scu_centerline_at(path, i + (part ? (double)part / count : 0)));
    }
    return fine;
}

/* In units of what could just be seen. */
static double departure(const void *path, guint index, guint first, guint last)
{
    const ScuPathSample *sample = centerline_sample(path, index);
    const ScuPathSample *from = centerline_sample(path, first), *to = centerline_sample(path, last);
    double seconds = to->pen.time - from->pen.time;
    ScuPathSample implied = scu_path_sample_between(
        from, to, seconds > 0 ? (sample->pen.time - from->pen.time) / seconds : 0);
    const ScuPenSample *a = &sample->pen, *b = &implied.pen;
    double of_pen = fabs(a->pressure - b->pressure) + fabs(a->tilt_x - b->tilt_x) +
                    fabs(a->tilt_y - b->tilt_y) + fabs(remainder(a->barrel - b->barrel, 1));
    double of_mark = fabs(sample->size - implied.size) + fabs(sample->opacity - implied.opacity);
    return MAX(sample_distance(*a, *b) / 0.03, (of_pen + of_mark) / 0.004);
}

GArray *scu_centerline_simplify(const GArray *path)
{
    enum { LONGEST_STEP = 256 };
    g_autoptr(GArray) kept = scu_simplify(path, 0, path->len - 1, LONGEST_STEP, departure);
    GArray *simple = scu_centerline_new();
    for (guint i = 0; i < kept->len; i++)
        add_sample(simple, *centerline_sample(path, g_array_index(kept, guint, i)));
    return simple;
}

void scu_centerline_reverse(GArray *path)
{
    for (guint i = 0; i < path->len / 2; i++) {
        ScuPathSample first = *centerline_sample(path, i);
        *centerline_sample(path, i) = *centerline_sample(path, path->len - 1 - i);
        *centerline_sample(path, path->len - 1 - i) = first;
    }
    for (guint i = 0; i < path->len; i++)
        centerline_sample(path, i)->pen.time *= -1;
}

void scu_centerline_append(GArray *path, const GArray *more)
{
    const double easy_speed = 300;
    const ScuPenSample *last = &centerline_sample(path, path->len - 1)->pen;
    const ScuPenSample *next = &centerline_sample(more, 0)->pen;
    double seconds = last->time - centerline_sample(path, 0)->pen.time;
    g_autofree double *distances = scu_centerline_distances(path);
    double speed = seconds > 0 ? MAX(distances[path->len - 1] / seconds, 1) : easy_speed;
    double delay = last->time + sample_distance(*last, *next) / speed - next->time;
    for (guint i = 0; i < more->len; i++) {
        ScuPathSample sample = *centerline_sample(more, i);
        sample.pen.time += delay;
        add_sample(path, sample);
    }
}

/* Distances. The last piece of a path is its last sample alone, so that a dot has one too. */

static ScuNearest nearest_on_piece(const GArray *path, guint index, ScuPoint to)
{
    ScuPoint from = centerline_place(path, index);
    ScuPoint way = point_sub(centerline_place(path, MIN(index + 1, path->len - 1)), from);
    double square = point_dot(way, way);
    double share = square > 0 ? CLAMP(point_dot(point_sub(to, from), way) / square, 0, 1) : 0;
    return (ScuNearest){index + share, point_distance(point_along(from, way, share), to)};
}

static ScuNearest nearer(ScuNearest a, ScuNearest b)
{
    return b.distance < a.distance ? b : a;
}

ScuNearest scu_centerline_nearest(const GArray *path, ScuPoint to)
{
    ScuNearest best = {0, INFINITY};
    for (guint i = 0; i < path->len; i++)
        best = nearer(best, nearest_on_piece(path, i, to));
    return best;
}

/* Some pieces of a path. */
typedef struct {
    const GArray *path;
    guint first, count;
    ScuBox box;
} Stretch;

static Stretch stretch_of(const GArray *path, guint first, guint count)
{
    ScuPoint at = centerline_place(path, first);
    ScuBox box = {at.x, at.y, at.x, at.y};
    for (guint i = first + 1; i <= first + count && i < path->len; i++) {
        at = centerline_place(path, i);
        box = (ScuBox){MIN(box.left, at.x), MIN(box.top, at.y), MAX(box.right, at.x),
                       MAX(box.bottom, at.y)};
    }
    return (Stretch){path, first, count, box};
}

ScuBox scu_centerline_box(const GArray *path)
{
    return stretch_of(path, 0, path->len).box;
}

static Stretch half_of(const Stretch *stretch, int which)
{
    guint half = stretch->count / 2;
    return which ? stretch_of(stretch->path, stretch->first + half, stretch->count - half)
                 : stretch_of(stretch->path, stretch->first, half);
}

typedef struct {
    double reach;
    ScuPiecePairFunc function;
    void *context;
} Pairing;

static void pair_stretches(const Pairing *pairing, const Stretch *a, const Stretch *b)
{
    if (MAX(a->box.left - b->box.right, b->box.left - a->box.right) > pairing->reach ||
        MAX(a->box.top - b->box.bottom, b->box.top - a->box.bottom) > pairing->reach)
        return;
    if (a->count == 1 && b->count == 1) {
        pairing->function(pairing->context, a->first, b->first);
        return;
    }
    bool splits_first = a->count >= b->count;
    for (int which = 0; which < 2; which++) {
        Stretch half = half_of(splits_first ? a : b, which);
        pair_stretches(pairing, splits_first ? &half : a, splits_first ? b : &half);
    }
}

void scu_centerline_pair_pieces(const GArray *first, const GArray *second, double reach,
                                ScuPiecePairFunc function, void *context)
{
    Stretch a = stretch_of(first, 0, first->len), b = stretch_of(second, 0, second->len);
    pair_stretches(&(Pairing){reach, function, context}, &a, &b);
}

bool scu_pieces_cross(const GArray *first, guint a, const GArray *second, guint b, double shares[2])
{
    if (a + 1 >= first->len || b + 1 >= second->len)
        return false;
    ScuPoint way = point_sub(centerline_place(first, a + 1), centerline_place(first, a));
    ScuPoint other = point_sub(centerline_place(second, b + 1), centerline_place(second, b));
    ScuPoint between = point_sub(centerline_place(second, b), centerline_place(first, a));
    double area = point_cross(way, other);
    if (area == 0)
        return false;
    shares[0] = point_cross(between, other) / area;
    shares[1] = point_cross(between, way) / area;
    const double rounding = 1e-9;
    return fabs(shares[0] - 0.5) <= 0.5 + rounding && fabs(shares[1] - 0.5) <= 0.5 + rounding;
}

typedef struct {
    const GArray *first, *second;
    ScuNearest best;
    double *distances;
} Measuring;

static void approach_pieces(void *context, guint a, guint b)
{
    Measuring *measuring = context;
    const GArray *first = measuring->first, *second = measuring->second;
    double shares[2];
    ScuNearest best =
        nearer(nearest_on_piece(first, a, centerline_place(second, b)),
               (ScuNearest){a, nearest_on_piece(second, b, centerline_place(first, a)).distance});
    if (scu_pieces_cross(first, a, second, b, shares))
        best = (ScuNearest){a + shares[0], 0};
    measuring->best = nearer(measuring->best, best);
}

ScuNearest scu_centerline_approach(const GArray *first, const GArray *second, double reach)
{
    Measuring measuring = {first, second, {0, INFINITY}};
    scu_centerline_pair_pieces(first, second, reach, approach_pieces, &measuring);
    return measuring.best.distance <= reach ? measuring.best : (ScuNearest){0, INFINITY};
}

static void measure_sample(void *context, guint a, guint b)
{
    Measuring *measuring = context;
    ScuNearest nearest =
        nearest_on_piece(measuring->second, b, centerline_place(measuring->first, a));
    measuring->distances[a] = MIN(measuring->distances[a], nearest.distance);
}

double *scu_centerline_distances_from(const GArray *path, const GArray *other, double reach)
{
    Measuring measuring = {path, other, .distances = g_new(double, path->len)};
    for (guint i = 0; i < path->len; i++)
        measuring.distances[i] = reach;
    scu_centerline_pair_pieces(path, other, reach, measure_sample, &measuring);
    return measuring.distances;
}
