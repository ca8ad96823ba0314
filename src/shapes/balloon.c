#include "shapes/balloon.h"

/* A little squarer than an ellipse, as letterers draw them, which leaves room for the words. */
static const double SPEECH_EXPONENT = 2.4;

enum { MOST_LOBES = 64 };

double scu_balloon_text_share(ScuFigureKind kind)
{
    return kind == SCU_FIGURE_SPEECH    ? 0.74
           : kind == SCU_FIGURE_THOUGHT ? 0.64
           : kind == SCU_FIGURE_SHOUT   ? 0.56
                                        : 1;
}

static ScuPoint half_of(const ScuFigure *balloon)
{
    return (ScuPoint){balloon->rect[2] / 2, balloon->rect[3] / 2};
}

/* From -1 to 1, in an order that looks like chance and never clumps. */
static double unevenness(int index)
{
    return 2 * fmod(index * 0.618034, 1) - 1;
}

/* --- Bodies --- */

static void add_speech(ScuContour *contour, ScuPoint half)
{
    int pieces = 4 * scu_arc_pieces(2 * fmax(half.x, half.y), G_PI_2);
    for (int i = 0; i < pieces; i++) {
        ScuPoint way = point_at_angle(2 * G_PI * i / pieces);
        double reach = pow(pow(fabs(way.x), SPEECH_EXPONENT) + pow(fabs(way.y), SPEECH_EXPONENT),
                           -1 / SPEECH_EXPONENT);
        scu_contour_add_point(contour, (ScuPoint){way.x * reach * half.x, way.y * reach * half.y},
                              false);
    }
}

/* An ellipse, measured so that lobes can be spaced along it. */
enum { RIM_PIECES = 256 };

typedef struct {
    ScuPoint half;
    double lengths[RIM_PIECES + 1];
} Rim;

static ScuPoint on_ellipse(ScuPoint half, double piece)
{
    ScuPoint way = point_at_angle(2 * G_PI * piece / RIM_PIECES);
    return (ScuPoint){way.x * half.x, way.y * half.y};
}

static void measure_rim(Rim *rim, ScuPoint half)
{
    *rim = (Rim){half};
    for (int i = 0; i < RIM_PIECES; i++)
        rim->lengths[i + 1] =
            rim->lengths[i] + point_distance(on_ellipse(half, i), on_ellipse(half, i + 1));
}

/* At a share of the way round, and that far outwards from there. */
static ScuPoint rim_point(const Rim *rim, double share, double outwards)
{
    double length = (share - floor(share)) * rim->lengths[RIM_PIECES];
    int i = 0;
    while (i < RIM_PIECES - 1 && rim->lengths[i + 1] < length)
        i++;
    double piece =
        i + (length - rim->lengths[i]) / fmax(rim->lengths[i + 1] - rim->lengths[i], 1e-12);
    ScuPoint normal = point_unit(on_ellipse((ScuPoint){rim->half.y, rim->half.x}, piece));
    return point_along(on_ellipse(rim->half, piece), normal, outwards);
}

/* How deep the lobes or spikes of a body are, and the rim on which they stand. */
static double measure_lobes(Rim *rim, ScuPoint half, double depth_share, double spacing, int *count)
{
    double depth = depth_share * fmin(sqrt(half.x * half.y), 1.5 * fmin(half.x, half.y));
    measure_rim(rim, (ScuPoint){half.x - depth, half.y - depth});
    *count = (int)CLAMP(rint(rim->lengths[RIM_PIECES] / (spacing * depth)), 5, MOST_LOBES);
    return depth;
}

static void add_thought(ScuContour *contour, ScuPoint half)
{
    Rim rim;
    int count;
    double depth = measure_lobes(&rim, half, 0.15, 3.3, &count);
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        ScuPoint from = rim_point(&rim, (i + 0.16 * unevenness(i)) / count, 0);
        ScuPoint to = rim_point(&rim, (next + 0.16 * unevenness(next)) / count, 0);
        ScuPoint chord = point_sub(to, from);
        ScuPoint rise = point_scale(point_quarter_turn(point_unit(chord)), -1.15 * depth);
        ScuNode start = {from, .out = point_along(rise, chord, 0.14)};
        ScuNode end = {to, .in = point_along(rise, chord, -0.14)};
        int pieces = scu_arc_pieces(point_length(chord), G_PI);
        for (int j = 0; j < pieces; j++)
            scu_contour_add_point(contour, scu_bezier_point(&start, &end, (double)j / pieces),
                                  j == 0);
    }
}

static void add_shout(ScuContour *contour, ScuPoint half)
{
    Rim rim;
    int count;
    double depth = measure_lobes(&rim, half, 0.27, 1.05, &count);
    for (int i = 0; i < count; i++) {
        scu_contour_add_point(contour, rim_point(&rim, (i + 0.15 * unevenness(i)) / count, 0),
                              true);
        scu_contour_add_point(
            contour, rim_point(&rim, (i + 0.5) / count, depth * (0.75 + 0.25 * unevenness(3 * i))),
            true);
    }
}

void scu_balloon_add_body(ScuContour *contour, const ScuFigure *balloon)
{
    (balloon->kind == SCU_FIGURE_THOUGHT ? add_thought
     : balloon->kind == SCU_FIGURE_SHOUT ? add_shout
                                         : add_speech)(contour, half_of(balloon));
}

/* --- Tails --- */

/* 0 at the body's middle, and 1 on the ellipse in its frame. */
static double share_of_radius(const ScuFigure *balloon, ScuPoint point)
{
    ScuMatrix to_frame;
    if (!scu_matrix_invert(scu_figure_frame(balloon), &to_frame))
        return 0;
    ScuPoint half = half_of(balloon), place = scu_matrix_project(&to_frame, point);
    return hypot(place.x / half.x, place.y / half.y);
}

void scu_balloon_expose_tails(ScuFigure *balloon)
{
    const double least = 1.5;
    for (int i = 0; i < balloon->tail_count; i++) {
        double share = share_of_radius(balloon, balloon->tails[i].tip);
        if (share > 0 && share < least)
            balloon->tails[i].tip =
                point_between(scu_figure_middle(balloon), balloon->tails[i].tip, least / share);
    }
}

ScuSpine scu_balloon_spine(const ScuFigure *balloon, int tail)
{
    const double root_depth = 0.5;
    ScuPoint tip = balloon->tails[tail].tip, half = half_of(balloon);
    ScuPoint root = point_between(scu_figure_middle(balloon), tip,
                                  root_depth / fmax(share_of_radius(balloon, tip), 1));
    ScuPoint control =
        point_along(point_between(root, tip, 0.5), point_quarter_turn(point_sub(tip, root)),
                    2 * balloon->tails[tail].bend);
    double width = balloon->tail_width > 0 ? balloon->tail_width : 0.55 * fmin(half.x, half.y);
    return (ScuSpine){{root, control, tip}, width};
}

ScuPoint scu_spine_point(const ScuSpine *spine, double share)
{
    const ScuPoint *p = spine->points;
    return point_between(point_between(p[0], p[1], share), point_between(p[1], p[2], share), share);
}

void scu_balloon_bend_tail(ScuFigure *balloon, int tail, double share, ScuPoint to)
{
    ScuSpine spine = scu_balloon_spine(balloon, tail);
    ScuPoint chord = point_sub(spine.points[2], spine.points[0]);
    double aside =
        point_cross(chord, point_sub(to, spine.points[0])) / fmax(point_dot(chord, chord), 1);
    balloon->tails[tail].bend = CLAMP(aside / (4 * share * (1 - share)), -1, 1);
}

static ScuPoint beside_spine(const ScuSpine *spine, double share, double side)
{
    const ScuPoint *p = spine->points;
    ScuPoint way = point_between(point_sub(p[1], p[0]), point_sub(p[2], p[1]), share);
    return point_along(scu_spine_point(spine, share), point_quarter_turn(point_unit(way)),
                       side * (1 - share) * spine->width / 2);
}

/* It is closed at the body's middle. Straight across its root, its outline would meet that of a
 * small body, and leave specks there. */
static void add_spike(GArray *contours, const ScuSpine *spine, ScuPoint middle)
{
    ScuContour *contour = scu_contours_add(contours, true);
    const ScuPoint *p = spine->points;
    int pieces = scu_arc_pieces(point_distance(p[1], point_between(p[0], p[2], 0.5)), G_PI);
    for (int i = -pieces; i <= pieces; i++)
        scu_contour_add_point(
            contour, beside_spine(spine, 1 - (double)abs(i) / pieces, i < 0 ? -1 : 1), false);
    scu_contour_add_point(contour, middle, false);
}

/* Three bubbles that shrink from the body's edge to the tip, and shrink more to fit a short tail.
 */
static void add_bubbles(GArray *contours, const ScuFigure *balloon, const ScuSpine *spine)
{
    static const double places[] = {0.26, 0.68, 1}, sizes[] = {1, 0.7, 0.45};
    double edge = 0;
    while (edge < 1 && share_of_radius(balloon, scu_spine_point(spine, edge)) < 0.96)
        edge += 1.0 / 256;
    double room = point_distance(scu_spine_point(spine, edge), spine->points[2]);
    double radius = fmin(0.34 * spine->width, 0.2 * room);
    for (size_t i = 0; edge < 1 && i < G_N_ELEMENTS(places); i++)
        scu_contour_add_ellipse(scu_contours_add(contours, true),
                                scu_spine_point(spine, edge + (1 - edge) * places[i]),
                                point_scale((ScuPoint){1, 1}, radius * sizes[i]));
}

void scu_balloon_add_tail(GArray *contours, const ScuFigure *balloon, int tail)
{
    ScuSpine spine = scu_balloon_spine(balloon, tail);
    if (balloon->kind == SCU_FIGURE_THOUGHT)
        add_bubbles(contours, balloon, &spine);
    else
        add_spike(contours, &spine, scu_figure_middle(balloon));
}
