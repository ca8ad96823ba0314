#include "lines/carving.h"

#include "lines/drawing.h"

/* Paint of which less than this is kept counts as gone. */
static const double least_kept = 0.3;

typedef enum {
    KEPT,
    AT_RISK, /* its own cross-section is kept, but its dab reaches what is not */
    GONE,
} Fate;

static bool is_clear_of_holes(ScuStencil stencil, ScuPoint center, double radius)
{
    enum { PROBES = 12 };
    for (int i = 0; i < PROBES; i++) {
        ScuPoint at = point_along(center, point_at_angle(2 * G_PI * i / PROBES), radius);
        if (stencil.kept_at(stencil.context, at) < least_kept)
            return false;
    }
    return true;
}

/* Narrows a sample to the widest part of its cross-section that is kept. */
static Fate carve_sample(ScuPathSample *sample, ScuPoint across, double radius, ScuStencil stencil,
                         bool *is_changed)
{
    int probes = (int)CLAMP(ceil(3 * radius), 3, 33) | 1;
    double step = 2 * radius / probes;
    ScuPoint edge = point_along(sample_place(sample->pen), across, -radius);
    int widest = 0, end = 0;
    double kept = 0, sum = 0;
    for (int i = 0, run = 0; i < probes; i++) {
        double share =
            stencil.kept_at(stencil.context, point_along(edge, across, (i + 0.5) * step));
        run = share >= least_kept ? run + 1 : 0;
        sum = run > 0 ? sum + share : 0;
        if (run > widest) {
            widest = run;
            end = i + 1;
            kept = sum / run;
        }
    }
    *is_changed |= widest < probes || kept < 0.98;
    if (4 * widest <= probes)
        return GONE;
    if (widest < probes) {
        sample->pen =
            sample_moved(sample->pen, point_along(edge, across, (end - widest / 2.0) * step));
        sample->size *= (double)widest / probes;
    }
    /* Several dabs lie over each pixel, so each must be fainter than the paint is to be. */
    sample->opacity *= widest < probes ? 1 : kept * kept * kept;
    return is_clear_of_holes(stencil, sample_place(sample->pen), radius * widest / probes)
               ? KEPT
               : AT_RISK;
}

/* The round end at a cut must not reach into the hole. */
static void spread_cuts(Fate *fates, guint count)
{
    for (guint i = 1; i < count; i++)
        fates[i] = fates[i] == AT_RISK && fates[i - 1] == GONE ? GONE : fates[i];
    for (guint i = count - 1; i-- > 0;)
        fates[i] = fates[i] == AT_RISK && fates[i + 1] == GONE ? GONE : fates[i];
}

bool scu_line_carve(const ScuDocument *document, const ScuExtras *brushes, const ScuLine *line,
                    ScuStencil stencil, GPtrArray **pieces, GError **error)
{
    const double step = 1, least_radius = 0.5;
    g_autoptr(ScuLine) fine =
        scu_line_new(&line->style, scu_centerline_subdivide(line->samples, step));
    g_autofree ScuEllipse *nibs = scu_line_nibs(document, brushes, fine, error);
    if (!nibs)
        return false;
    g_autoptr(GArray) path = g_array_copy(fine->samples);
    g_autofree Fate *fates = g_new(Fate, path->len);
    bool is_changed = false;
    for (guint i = 0; i < path->len; i++) {
        ScuPoint across = point_quarter_turn(scu_centerline_direction(path, i));
        double radius = MAX(point_dot(scu_nib_extreme(nibs[i], across), across), least_radius);
        fates[i] =
            carve_sample(centerline_sample(fine->samples, i), across, radius, stencil, &is_changed);
    }
    spread_cuts(fates, path->len);

    *pieces = is_changed ? scu_line_list_new() : NULL;
    for (guint first = 0, end = 0; is_changed && first < path->len; first = ++end) {
        while (end < path->len && fates[end] != GONE)
            end++;
        if (end > first)
            g_ptr_array_add(*pieces, scu_line_simplified_part(fine, first, end - 1));
    }
    return true;
}

GPtrArray *scu_line_divide(const ScuLine *line, ScuCoverageProbe *selection, bool *starts_inside)
{
    g_autoptr(ScuLine) fine =
        scu_line_new(&line->style, scu_centerline_subdivide(line->samples, 0.5));
    GPtrArray *pieces = scu_line_list_new();
    const GArray *path = fine->samples;
    bool inside = *starts_inside = scu_coverage_probe(selection, centerline_place(path, 0)) >= 0.5;
    double from = 0;
    for (guint i = 1; i < path->len; i++) {
        if ((scu_coverage_probe(selection, centerline_place(path, i)) >= 0.5) == inside)
            continue;
        g_ptr_array_add(pieces, scu_line_simplified_part(fine, from, i - 0.5));
        from = i - 0.5;
        inside = !inside;
    }
    if (pieces->len > 0)
        g_ptr_array_add(pieces, scu_line_simplified_part(fine, from, centerline_end(path)));
    else
        g_ptr_array_add(pieces, scu_line_part(line, 0, centerline_end(line->samples)));
    return pieces;
}
