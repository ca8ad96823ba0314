#include "brush/pen/curve.h"

#define TOLERANCE 0.1         /* in pixels */
#define LONGEST_INTERVAL 0.04 /* the slowest devices send 30 samples a second */
#define SHARP_TURN (50 * SCU_DEGREE)
#define REVERSAL (100 * SCU_DEGREE)

enum { HISTORY = 5, MAX_PIECES = 32 };

/* From one sample to another. */
typedef struct {
    ScuPoint step;
    double length, seconds;
} Segment;

static Segment segment_between(const ScuPenSample *from, const ScuPenSample *to)
{
    ScuPoint step = {to->x - from->x, to->y - from->y};
    return (Segment){step, point_length(step), fabs(to->time - from->time)};
}

/* The bulge of `out` for a pen that accelerates evenly through both, or 0 if they meet in a corner.
 * A sharp turn is no corner if it bulges little more than the segment before it, as at the tip of a
 * narrow loop. */
static double bulge_after(const Segment *in, const Segment *out, double previous)
{
    const double most_tightening = 1.75;
    double turn = point_turn(in->step, out->step);
    if (fabs(turn) > REVERSAL || in->length * out->length * in->seconds == 0 ||
        MAX(in->seconds, out->seconds) > LONGEST_INTERVAL)
        return 0;
    double timed =
        in->length / in->seconds * out->seconds * out->seconds / (in->seconds + out->seconds);
    /* Timestamps can be far out, so it stays near the circle through the three places. */
    double round = out->length * out->length / (in->length + out->length);
    double bulge = -turn / 4 * MIN(CLAMP(timed, round / 2, round * 2), 2 * in->length);
    return fabs(turn) > SHARP_TURN && fabs(bulge) > most_tightening * fabs(previous) ? 0 : bulge;
}

/* Of the segment that ends at `index` and those before it, newest first. Samples that repeat a
 * place, as when only the pressure changes, are passed over. */
static void recent_bulges(const GArray *samples, size_t index, double bulges[HISTORY])
{
    const ScuPenSample *places[HISTORY + 2] = {&g_array_index(samples, ScuPenSample, index)};
    int count = 1;
    while (count < HISTORY + 2 && index-- > 0) {
        const ScuPenSample *sample = &g_array_index(samples, ScuPenSample, index);
        const ScuPenSample *later = places[count - 1];
        if (later->time - sample->time > LONGEST_INTERVAL)
            break;
        count += sample->x != later->x || sample->y != later->y;
        places[count - 1] = sample;
    }
    Segment segments[HISTORY + 1];
    for (int i = 0; i + 1 < count; i++)
        segments[i] = segment_between(places[i + 1], places[i]);
    double bulge = 0;
    for (int i = HISTORY - 1; i >= 0; i--) {
        if (i + 2 < count)
            bulge = bulge_after(&segments[i + 1], &segments[i], bulge);
        bulges[i] = bulge;
    }
}

/* A corner makes one turn, or two if it falls between samples, and neither moves the median. */
static double largest_credible(const double bulges[HISTORY])
{
    if (bulges[0] * bulges[1] < 0 && bulges[1] * bulges[2] < 0)
        return 0;
    double median = 0;
    for (int i = 0; i < HISTORY; i++) {
        int as_large = 0;
        for (int j = 0; j < HISTORY; j++)
            as_large += fabs(bulges[j]) >= fabs(bulges[i]);
        if (as_large > HISTORY / 2)
            median = MAX(median, fabs(bulges[i]));
    }
    return 2 * median;
}

static double minmod(double a, double b)
{
    return a * b <= 0 ? 0 : copysign(MIN(fabs(a), fabs(b)), a);
}

/* Most samples of a real pen pass this, which spares them the rest. */
static bool is_nearly_straight(const GArray *samples, size_t index)
{
    if (index < 3)
        return false;
    const ScuPenSample *last = &g_array_index(samples, ScuPenSample, index);
    bool straight = true;
    for (const ScuPenSample *end = last - 1; end <= last; end++) {
        ScuPoint in = point_sub(sample_place(end[-1]), sample_place(end[-2]));
        ScuPoint out = point_sub(sample_place(*end), sample_place(end[-1]));
        /* The bulge is about an eighth of how far the pen has swerved. */
        straight &=
            point_dot(in, out) > 0 && fabs(point_cross(in, out)) < 4 * TOLERANCE * point_length(in);
    }
    return straight;
}

static double bulge_at(const GArray *samples, size_t index)
{
    const double shortest_that_bulges = 1;
    if (samples->len < SCU_CURVE_OPENING || is_nearly_straight(samples, index) ||
        samples_length(samples, index - 1, index) < shortest_that_bulges)
        return 0;
    double bulges[HISTORY];
    recent_bulges(samples, index, bulges);
    double bulge = bulges[0];
    if (index == 1) {
        const ScuPenSample *first = &g_array_index(samples, ScuPenSample, 0);
        Segment in = segment_between(first + 2, first + 1), out = segment_between(first + 1, first);
        bulge = -bulge_after(&in, &out, 0);
    }
    /* A turn measures the curvature at the segment's start, half a segment before its middle. */
    if (index >= SCU_CURVE_OPENING - 1)
        bulge += minmod(bulges[0] - bulges[1], bulges[1] - bulges[2]) / 2;
    else
        recent_bulges(samples, SCU_CURVE_OPENING - 1, bulges);
    if (fabs(bulge) <= TOLERANCE)
        return 0;
    double most = largest_credible(bulges);
    bulge = CLAMP(bulge, -most, most);
    return fabs(bulge) > TOLERANCE ? bulge : 0;
}

ScuArc scu_curve_arc(const GArray *samples, size_t index)
{
    double bulge = index > 0 ? bulge_at(samples, index) : 0;
    return (ScuArc){samples_at(samples, MAX(index, 1) - 1), samples_at(samples, index), bulge,
                    (int)CLAMP(ceil(sqrt(fabs(bulge) / TOLERANCE)), 1, MAX_PIECES)};
}

bool scu_curve_revises_start(const GArray *samples)
{
    bool bulges = false;
    for (size_t index = 1; samples->len == SCU_CURVE_OPENING && index + 1 < samples->len; index++)
        bulges |= bulge_at(samples, index) != 0;
    return bulges;
}

/* A parabola, which over so small a turn passes for a circle. */
ScuPenSample scu_arc_at(const ScuArc *arc, int piece)
{
    if (piece == arc->pieces)
        return arc->to;
    double share = (double)piece / arc->pieces;
    ScuPenSample sample = sample_between(arc->from, arc->to, share);
    ScuPoint right =
        point_quarter_turn(point_unit(point_sub(sample_place(arc->to), sample_place(arc->from))));
    return sample_moved(
        sample, point_along(sample_place(sample), right, 4 * share * (1 - share) * arc->bulge));
}
