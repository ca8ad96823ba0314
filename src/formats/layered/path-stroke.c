#include "formats/layered/path-stroke.h"

#include <math.h>

typedef struct {
    ScuPathFill *fill;
    const ScuLineStyle *style;
    double radius;
} Pen;

/* A direction is a unit vector, and `aside` goes to its right on the screen. */
static ScuPoint beside(ScuPoint point, ScuPoint direction, double ahead, double aside)
{
    return (ScuPoint){point.x + direction.x * ahead - direction.y * aside,
                      point.y + direction.y * ahead + direction.x * aside};
}

static void add_disc(const Pen *pen, ScuPoint center)
{
    enum { FEWEST_SIDES = 8, MOST_SIDES = 128 };
    ScuPoint corners[MOST_SIDES];
    int sides = (int)CLAMP(10 * sqrt(pen->radius), FEWEST_SIDES, MOST_SIDES);
    for (int i = 0; i < sides; i++) {
        double angle = 2 * G_PI * i / sides;
        corners[i] = beside(center, (ScuPoint){cos(angle), sin(angle)}, pen->radius, 0);
    }
    scu_path_fill_add_polygon(pen->fill, corners, sides);
}

static void add_bar(const Pen *pen, ScuPoint start, ScuPoint direction, double from, double to)
{
    const ScuPoint corners[] = {
        beside(start, direction, from, -pen->radius), beside(start, direction, to, -pen->radius),
        beside(start, direction, to, pen->radius), beside(start, direction, from, pen->radius)};
    scu_path_fill_add_polygon(pen->fill, corners, G_N_ELEMENTS(corners));
}

/* `outwards` is 1 at an end and -1 at a start. */
static void add_cap(const Pen *pen, ScuPoint point, ScuPoint direction, double outwards)
{
    if (pen->style->cap == SCU_CAP_ROUND)
        add_disc(pen, point);
    else if (pen->style->cap == SCU_CAP_SQUARE)
        add_bar(pen, point, direction, fmin(outwards, 0) * pen->radius,
                fmax(outwards, 0) * pen->radius);
}

static void add_join(const Pen *pen, ScuPoint point, ScuPoint in, ScuPoint out)
{
    const double gentle = 0.95; /* the cosine of a turn at which a mitre is as good as an arc */
    double cosine = in.x * out.x + in.y * out.y;
    bool turns_right = in.x * out.y - in.y * out.x > 0;
    if (pen->style->join == SCU_JOIN_ROUND && cosine < gentle) {
        add_disc(pen, point);
        return;
    }
    double outside = turns_right ? -pen->radius : pen->radius, limit = pen->style->miter_limit;
    bool is_pointed = pen->style->join != SCU_JOIN_BEVEL && (1 + cosine) * limit * limit > 2;
    double reach = is_pointed ? pen->radius * sqrt(fabs((1 - cosine) / (1 + cosine))) : 0;
    ScuPoint first = beside(point, in, 0, outside), last = beside(point, out, 0, outside);
    const ScuPoint corners[] = {point, turns_right ? first : last,
                                beside(point, in, reach, outside), turns_right ? last : first};
    scu_path_fill_add_polygon(pen->fill, corners, G_N_ELEMENTS(corners));
}

/* Where along its dashes a line has got to. */
typedef struct {
    const ScuLineStyle *style;
    int index; /* even while it draws */
    double left;
} Dashing;

static void next_dash(Dashing *dashing)
{
    dashing->index = (dashing->index + 1) % (2 * dashing->style->dash_count);
    dashing->left += dashing->style->dashes[dashing->index % dashing->style->dash_count];
}

static Dashing start_dashing(const ScuLineStyle *style)
{
    if (style->dash_count == 0)
        return (Dashing){style, 0, INFINITY};
    double period = 0;
    for (int i = 0; i < style->dash_count; i++)
        period += 2 * style->dashes[i];
    Dashing dashing = {style, 0,
                       style->dashes[0] - fmod(fmod(style->dash_offset, period) + period, period)};
    while (dashing.left < 0)
        next_dash(&dashing);
    return dashing;
}

static bool is_drawing(const Dashing *dashing)
{
    return dashing->index % 2 == 0;
}

static void add_piece(const Pen *pen, Dashing *dashing, ScuPoint start, ScuPoint direction,
                      double length)
{
    for (double done = 0;; next_dash(dashing)) {
        double run = fmin(dashing->left, length - done);
        if (is_drawing(dashing))
            add_bar(pen, start, direction, done, done + run);
        done += run;
        dashing->left -= run;
        if (dashing->left > 0)
            return;
        add_cap(pen, beside(start, direction, done, 0), direction, is_drawing(dashing) ? 1 : -1);
    }
}

void scu_path_stroke(ScuPathFill *fill, const ScuLineStyle *style, const ScuPoint *points,
                     size_t count, bool closed)
{
    const double negligible = 1e-6;
    Pen pen = {fill, style, style->width / 2};
    Dashing dashing = start_dashing(style);
    bool starts_drawing = is_drawing(&dashing), has_begun = false;
    ScuPoint first = {1, 0}, direction = first;
    for (size_t i = 0; i + 1 < count; i++) {
        double dx = points[i + 1].x - points[i].x, dy = points[i + 1].y - points[i].y;
        double length = hypot(dx, dy);
        if (length < negligible)
            continue;
        ScuPoint before = direction;
        direction = (ScuPoint){dx / length, dy / length};
        if (!has_begun)
            first = direction;
        else if (is_drawing(&dashing))
            add_join(&pen, points[i], before, direction);
        has_begun = true;
        add_piece(&pen, &dashing, points[i], direction, length);
    }
    if (has_begun && closed && starts_drawing && is_drawing(&dashing)) {
        add_join(&pen, points[0], direction, first);
    } else if (has_begun) {
        if (starts_drawing)
            add_cap(&pen, points[0], first, -1);
        if (is_drawing(&dashing))
            add_cap(&pen, points[count - 1], direction, 1);
    }
}
