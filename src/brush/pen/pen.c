/* Each mark keeps what was drawn, the curve through that, and its steadied form. The path is laid
 * from the steadied samples, or from the mark's shape, and part of it is laid again whenever
 * something that it depends on turns out otherwise: how the mark's start curves, the guide that it
 * follows, its length, or its shape. */
#include "brush/pen/pen.h"

#include "brush/pen/curve-ruler.h"
#include "brush/pen/curve.h"
#include "brush/pen/guides.h"
#include "brush/pen/shape.h"
#include "brush/pen/stabilizer.h"
#include "brush/pen/taper.h"

/* In screen pixels. */
#define HOLD_RADIUS 5.0
#define GUIDE_CHOICE_FROM 3.0
#define GUIDE_CHOICE_UNTIL 40.0
/* A mark that starts this near a curve ruler runs on it, not beside it. */
#define RULER_REACH 12.0

#define INSTANT 1e-6
#define SHAPE_STEP 3.0

enum { MAX_SHAPE_STEPS = 2048 };

/* Where the path stood after a steadied sample was laid. */
typedef struct {
    size_t path_length;
    double distance;
} Laid;

typedef struct {
    bool down;
    size_t path_start;
    ScuStabilizer stabilizer;
    ScuPoint guide; /* the way that it runs, if guides assist */
    bool guide_chosen;
    double ruler_offset; /* from a curve ruler */
    size_t held_since;   /* a drawn sample */

    bool snapped;
    bool stretching;
    bool shape_is_stale;
    size_t last_shaping; /* the last drawn sample that lends the shape its pressure */
    ScuShape gripped;    /* the shape as it was when the pen was at `grip` */
    ScuPoint grip;
    ScuShape shape;
} Mark;

struct ScuPen {
    ScuPenOptions options;
    GArray *path; /* of ScuPathSample */
    size_t unchanged;
    double delay; /* the time that catching up has added */

    Mark mark;
    GArray *drawn, *curved, *steady; /* of ScuPenSample */
    GArray *laid;                    /* of Laid */
    GArray *hover;                   /* the ScuPenSample since the mark: the first and the latest */
};

ScuPen *scu_pen_new(const ScuPenOptions *options)
{
    ScuPen *pen = g_new(ScuPen, 1);
    *pen = (ScuPen){
        .options = *options,
        .path = g_array_new(false, false, sizeof(ScuPathSample)),
        .drawn = samples_new(),
        .curved = samples_new(),
        .steady = samples_new(),
        .laid = g_array_new(false, false, sizeof(Laid)),
        .hover = samples_new(),
    };
    return pen;
}

ScuPen *scu_pen_copy(const ScuPen *pen)
{
    ScuPen *copy = g_memdup2(pen, sizeof *pen);
    GArray **arrays[] = {&copy->path,   &copy->drawn, &copy->curved,
                         &copy->steady, &copy->laid,  &copy->hover};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        *arrays[i] = g_array_copy(*arrays[i]);
    return copy;
}

void scu_pen_free(ScuPen *pen)
{
    if (!pen)
        return;
    g_array_unref(pen->path);
    g_array_unref(pen->drawn);
    g_array_unref(pen->curved);
    g_array_unref(pen->steady);
    g_array_unref(pen->laid);
    g_array_unref(pen->hover);
    g_free(pen);
}

ScuPathSample scu_path_sample_between(const ScuPathSample *from, const ScuPathSample *to,
                                      double share)
{
    return (ScuPathSample){sample_between(from->pen, to->pen, share),
                           from->size + (to->size - from->size) * share,
                           from->opacity + (to->opacity - from->opacity) * share};
}

static ScuPathSample *path_at(const ScuPen *pen, size_t index)
{
    return &g_array_index(pen->path, ScuPathSample, index);
}

static void cut_path(ScuPen *pen, size_t length)
{
    g_array_set_size(pen->path, length);
    pen->unchanged = MIN(pen->unchanged, length);
}

static bool is_assisted(const ScuPen *pen)
{
    return pen->options.guides.assist && pen->options.guides.kind != SCU_GUIDES_NONE;
}

static ScuTaper taper_for(const ScuPen *pen, double length)
{
    return scu_taper_for(&pen->options.settings, pen->options.radius, length);
}

static bool follows_curve(const ScuPen *pen)
{
    return is_assisted(pen) && pen->options.guides.kind == SCU_GUIDES_CURVE;
}

static ScuPenSample guided(const ScuPen *pen, ScuPenSample sample)
{
    if (!is_assisted(pen))
        return sample;
    if (follows_curve(pen))
        return sample_moved(sample,
                            scu_curve_ruler_snap(pen->options.guides.curve, sample_place(sample),
                                                 pen->mark.ruler_offset));
    ScuPoint start = sample_place(samples_at(pen->steady, 0));
    double reach = point_dot(point_sub(sample_place(sample), start), pen->mark.guide);
    return sample_moved(sample, point_along(start, pen->mark.guide, reach));
}

/* Paint ramps up from the sample before a mark. Where the mark has been moved or thinned, it
 * lands first. */
static void lay_start(ScuPen *pen, const ScuTaper *taper, ScuPenSample first, bool moved)
{
    ScuPathSample start = scu_taper_sample(taper, first, 0);
    if ((moved || taper->start > 0) && pen->path->len > 0) {
        ScuPathSample landing = start;
        landing.pen.time -= INSTANT;
        landing.pen.pressure = 0;
        g_array_append_val(pen->path, landing);
    }
    g_array_append_val(pen->path, start);
    path_at(pen, pen->mark.path_start)->begins_mark = true;
}

/* Up to a steadied sample, from the one before, and gives the distance then. Along a curve ruler a
 * long step would cut the corner, so it is laid in pieces. */
static double lay_step(ScuPen *pen, const ScuTaper *taper, size_t index, double distance)
{
    ScuPenSample start = samples_at(pen->steady, index - 1), end = samples_at(pen->steady, index);
    int pieces = follows_curve(pen) ? (int)CLAMP(ceil(sample_distance(start, end) / SHAPE_STEP), 1,
                                                 MAX_SHAPE_STEPS)
                                    : 1;
    ScuPenSample from = guided(pen, start);
    for (int i = 1; i <= pieces; i++) {
        ScuPenSample to =
            guided(pen, i < pieces ? sample_between(start, end, (double)i / pieces) : end);
        scu_taper_segment(taper, from, to, distance, pen->path);
        distance += sample_distance(from, to);
        from = to;
    }
    return distance;
}

/* Keeps what was laid for the steadied samples before `first`, and lays the rest. */
static void lay_steady(ScuPen *pen, size_t first, const ScuTaper *taper)
{
    Laid laid =
        first > 0 ? g_array_index(pen->laid, Laid, first - 1) : (Laid){pen->mark.path_start};
    g_array_set_size(pen->laid, first);
    cut_path(pen, laid.path_length);
    for (size_t i = first; i < pen->steady->len; i++) {
        if (i == 0) {
            lay_start(pen, taper, guided(pen, samples_at(pen->steady, 0)), is_assisted(pen));
        } else {
            laid.distance = lay_step(pen, taper, i, laid.distance);
        }
        laid.path_length = pen->path->len;
        g_array_append_val(pen->laid, laid);
    }
}

/* A mark's first few pixels say little, so it may change its guide until it is well under way. */
static void lay_new_samples(ScuPen *pen)
{
    Mark *mark = &pen->mark;
    size_t first = pen->laid->len;
    if (follows_curve(pen)) {
        double offset = scu_curve_ruler_offset(pen->options.guides.curve,
                                               sample_place(samples_at(pen->drawn, 0)));
        mark->ruler_offset = fabs(offset) * pen->options.zoom < RULER_REACH ? 0 : offset;
    } else if (is_assisted(pen) && !mark->guide_chosen) {
        ScuPoint start = sample_place(samples_at(pen->drawn, 0));
        ScuPoint heading = point_sub(sample_place(samples_last(pen->drawn)), start);
        double reach = point_length(heading) * pen->options.zoom;
        ScuPoint guide = scu_guides_direction(&pen->options.guides, start, heading);
        if (reach >= GUIDE_CHOICE_FROM && point_distance(guide, mark->guide) > 0) {
            mark->guide = guide;
            first = MIN(first, 1);
        }
        mark->guide_chosen = reach >= GUIDE_CHOICE_UNTIL;
    }
    ScuTaper taper = taper_for(pen, INFINITY);
    lay_steady(pen, first, &taper);
}

static void taper_the_end(ScuPen *pen)
{
    size_t first = pen->laid->len;
    ScuTaper live = taper_for(pen, INFINITY);
    ScuTaper taper = taper_for(pen, g_array_index(pen->laid, Laid, first - 1).distance);
    if (live.start == 0 && live.end == 0)
        return;
    if (taper.start != live.start || taper.size != live.size || taper.opacity != live.opacity ||
        taper.pressure != live.pressure)
        first = 0;
    while (first > 0 &&
           g_array_index(pen->laid, Laid, first - 1).distance > taper.length - taper.end)
        first--;
    lay_steady(pen, first, &taper);
}

/* Stretching, or a nearly straight arc, can throw a shape far out. */
static ScuPenSample sample_within_reach(ScuPoint place)
{
    return sample_moved((ScuPenSample){0}, point_within_reach(place));
}

/* Places in short steps along a shape. */
static GArray *trace(const ScuShape *shape)
{
    g_autoptr(GArray) outline = scu_shape_outline(shape);
    GArray *samples = samples_new();
    ScuPenSample to = sample_within_reach(g_array_index(outline, ScuPoint, 0));
    g_array_append_val(samples, to);
    double most_steps = ceil((double)MAX_SHAPE_STEPS / outline->len);
    for (guint i = 1; i < outline->len; i++) {
        ScuPenSample from = to;
        to = sample_within_reach(g_array_index(outline, ScuPoint, i));
        int steps = (int)fmin(ceil(sample_distance(from, to) / SHAPE_STEP), most_steps);
        for (int step = 1; step <= steps; step++) {
            ScuPenSample sample = sample_between(from, to, (double)step / steps);
            g_array_append_val(samples, sample);
        }
    }
    return samples;
}

/* Along the shape at an even speed, with the pressure and tilt that the pen had as far through the
 * drawn mark. */
static GArray *shape_samples(const ScuPen *pen)
{
    GArray *samples = trace(&pen->mark.shape);
    const GArray *drawn = pen->drawn;
    size_t last = pen->mark.last_shaping;
    double drawn_length = samples_length(drawn, 0, last);
    double length = fmax(samples_length(samples, 0, samples->len - 1), INSTANT);
    double distance = 0, passed = 0;
    size_t from = 0;
    for (guint i = 0; i < samples->len; i++) {
        distance += samples_length(samples, i > 0 ? i - 1 : 0, i);
        double goal = distance / length * drawn_length;
        for (; from + 1 < last && passed + samples_length(drawn, from, from + 1) < goal; from++)
            passed += samples_length(drawn, from, from + 1);
        size_t to = MIN(from + 1, last);
        double share = fmin((goal - passed) / fmax(samples_length(drawn, from, to), INSTANT), 1);
        ScuPenSample sample = sample_between(samples_at(drawn, from), samples_at(drawn, to), share);
        sample.time =
            sample_between(samples_at(drawn, 0), samples_at(drawn, last), distance / length).time;
        g_array_index(samples, ScuPenSample, i) =
            sample_moved(sample, sample_place(samples_at(samples, i)));
    }
    return samples;
}

/* Paint ramps down to the sample after a mark, which therefore stays at the end of a moved one. */
static void lay_hover(ScuPen *pen, ScuPenSample sample, bool ends_mark)
{
    ScuPathSample hover = {sample, 1, 1};
    if (ends_mark) {
        hover = *path_at(pen, pen->path->len - 1);
        hover.begins_mark = false;
        bool moved = pen->mark.snapped || is_assisted(pen);
        hover.pen = moved ? sample_moved(sample, sample_place(hover.pen)) : sample;
    }
    g_array_append_val(pen->path, hover);
}

static void lay_shape(ScuPen *pen)
{
    g_autoptr(GArray) samples = shape_samples(pen);
    double length = samples_length(samples, 0, samples->len - 1);
    /* A closed shape has no ends to taper. */
    ScuTaper taper = taper_for(pen, scu_shape_is_closed(&pen->mark.shape) ? 0 : length);
    cut_path(pen, pen->mark.path_start);
    lay_start(pen, &taper, samples_at(samples, 0), true);
    double distance = 0;
    for (guint i = 1; i < samples->len; i++) {
        scu_taper_segment(&taper, samples_at(samples, i - 1), samples_at(samples, i), distance,
                          pen->path);
        distance += samples_length(samples, i - 1, i);
    }
    for (guint i = 0; i < pen->hover->len; i++)
        lay_hover(pen, samples_at(pen->hover, i), i == 0);
    pen->mark.shape_is_stale = false;
}

static void start_steadying(ScuPen *pen)
{
    const ScuPenSettings *settings = &pen->options.settings;
    pen->mark.stabilizer =
        scu_stabilizer_start(settings->smoothing, settings->string / pen->options.zoom);
    g_array_set_size(pen->curved, 0);
    g_array_set_size(pen->steady, 0);
    g_array_set_size(pen->laid, 0);
}

static void steady_segment(ScuPen *pen, size_t index)
{
    ScuArc arc = scu_curve_arc(pen->drawn, index);
    for (int piece = 1; piece <= arc.pieces; piece++) {
        ScuPenSample sample = scu_arc_at(&arc, piece);
        g_array_append_val(pen->curved, sample);
        scu_stabilizer_follow(&pen->mark.stabilizer, pen->curved, pen->steady);
    }
}

static void steady_last_sample(ScuPen *pen)
{
    size_t first = pen->drawn->len - 1;
    if (scu_curve_revises_start(pen->drawn)) {
        start_steadying(pen);
        first = 0;
    }
    for (size_t index = first; index < pen->drawn->len; index++)
        steady_segment(pen, index);
}

static void begin_mark(ScuPen *pen)
{
    pen->mark = (Mark){.down = true, .path_start = pen->path->len};
    g_array_set_size(pen->drawn, 0);
    g_array_set_size(pen->hover, 0);
    start_steadying(pen);
}

static void extend_mark(ScuPen *pen, ScuPenSample sample)
{
    Mark *mark = &pen->mark;
    g_array_append_val(pen->drawn, sample);
    double hold_radius = HOLD_RADIUS / pen->options.zoom;
    if (sample_distance(samples_at(pen->drawn, mark->held_since), sample) > hold_radius)
        mark->held_since = pen->drawn->len - 1;

    if (!mark->snapped) {
        steady_last_sample(pen);
        lay_new_samples(pen);
        return;
    }
    mark->stretching |= point_distance(mark->grip, sample_place(sample)) > hold_radius;
    if (mark->stretching &&
        samples_length(pen->drawn, pen->drawn->len - 2, pen->drawn->len - 1) > 0) {
        mark->shape = mark->gripped;
        scu_shape_stretch(&mark->shape, mark->grip, sample_place(sample));
        mark->shape_is_stale = true;
    }
}

void scu_pen_lift(ScuPen *pen)
{
    Mark *mark = &pen->mark;
    if (mark->down && !mark->snapped) {
        scu_stabilizer_catch_up(&mark->stabilizer, pen->curved, pen->steady);
        pen->delay += samples_last(pen->steady).time - samples_last(pen->drawn).time;
        lay_new_samples(pen);
        taper_the_end(pen);
    }
    if (mark->shape_is_stale)
        lay_shape(pen);
    mark->down = false;
}

void scu_pen_add(ScuPen *pen, ScuPenSample sample)
{
    bool was_down = pen->mark.down;
    if (sample.pressure <= 0) {
        scu_pen_lift(pen);
        sample.time += pen->delay;
        lay_hover(pen, sample, was_down);
        g_array_set_size(pen->hover, MIN(pen->hover->len, 1));
        g_array_append_val(pen->hover, sample);
        return;
    }
    if (!was_down)
        begin_mark(pen);
    sample.time += pen->delay;
    sample.pressure =
        scu_pressure_through(pen->options.settings.pressure_curve,
                             scu_pressure_through(pen->options.device_curve, sample.pressure));
    extend_mark(pen, sample);
}

double scu_pen_held_for(const ScuPen *pen)
{
    if (!pen->mark.down)
        return 0;
    return samples_last(pen->drawn).time - samples_at(pen->drawn, pen->mark.held_since).time;
}

bool scu_pen_snap(ScuPen *pen)
{
    if (pen->mark.snapped || pen->drawn->len == 0)
        return pen->mark.snapped;
    /* The trembling of the held pen is no part of the shape; where it ends up is. */
    size_t count = pen->mark.held_since + 2;
    g_autofree ScuPoint *points = g_new(ScuPoint, count);
    for (size_t i = 0; i < count; i++)
        points[i] =
            sample_place(i + 1 < count ? samples_at(pen->drawn, i) : samples_last(pen->drawn));
    ScuShape shape;
    if (!scu_shape_fit(points, count, &shape))
        return false;
    scu_pen_set_shape(pen, &shape);
    return true;
}

const ScuShape *scu_pen_shape(const ScuPen *pen)
{
    return pen->mark.snapped ? &pen->mark.shape : NULL;
}

void scu_pen_set_shape(ScuPen *pen, const ScuShape *shape)
{
    g_return_if_fail(shape->count >= 2 && shape->count <= SCU_MAX_SHAPE_HANDLES);
    Mark *mark = &pen->mark;
    if (pen->drawn->len == 0)
        return;
    if (!mark->snapped)
        mark->last_shaping = mark->held_since;
    mark->snapped = true;
    mark->stretching = false;
    mark->shape = mark->gripped = *shape;
    mark->grip = sample_place(samples_last(pen->drawn));
    lay_shape(pen);
}

/* Taking back the start of a mark plays the marks before it again, which a script with hundreds of
 * them cannot afford. */
static bool start_is_held_back(const ScuPen *pen)
{
    const Mark *mark = &pen->mark;
    return !pen->options.live && mark->down && !mark->snapped && mark->path_start > 0 &&
           pen->drawn->len < SCU_CURVE_OPENING;
}

ScuPenPath scu_pen_take(ScuPen *pen)
{
    if (pen->mark.shape_is_stale)
        lay_shape(pen);
    for (size_t i = MAX(pen->unchanged, 1); i < pen->path->len; i++) {
        double previous = path_at(pen, i - 1)->pen.time;
        if (path_at(pen, i)->pen.time <= previous)
            path_at(pen, i)->pen.time = previous + INSTANT;
    }
    size_t count = start_is_held_back(pen) ? pen->mark.path_start : pen->path->len;
    ScuPenPath path = {(const ScuPathSample *)pen->path->data, count, pen->unchanged};
    pen->unchanged = count;
    return path;
}
