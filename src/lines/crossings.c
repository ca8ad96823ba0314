#include "lines/crossings.h"

/* All lengths are along the line that is being erased. */
typedef struct {
    double distance;
    double other_radius;
} Crossing;

typedef struct {
    const ScuLine *line, *other;
    double *distances;
    GArray *crossings;
} Search;

static double radius_at(const ScuLine *line, double position)
{
    ScuPathSample sample = scu_centerline_at(line->samples, position);
    return scu_line_radius_at(line, &sample);
}

static double distance_at(const Search *search, double position)
{
    return scu_centerline_distance_at(search->line->samples, search->distances, position);
}

/* A pen that trembles makes loops too small to see. */
static bool is_same_place(const Search *search, double position, double other_position)
{
    return search->other == search->line &&
           fabs(distance_at(search, position) - distance_at(search, other_position)) <
               8 * search->line->style.radius + 2;
}

static void add_crossing(Search *search, double position, double other_position)
{
    Crossing crossing = {distance_at(search, position), radius_at(search->other, other_position)};
    if (!is_same_place(search, position, other_position))
        g_array_append_val(search->crossings, crossing);
}

static void try_pieces(void *context, guint own, guint other)
{
    Search *search = context;
    double shares[2];
    if (scu_pieces_cross(search->line->samples, own, search->other->samples, other, shares))
        add_crossing(search, own + shares[0], other + shares[1]);
}

/* Unless the other line has just crossed, and ends in an overshoot of its own. */
static void try_end(Search *search, double end, guint first_of_other)
{
    ScuPoint place = centerline_place(search->other->samples, (guint)end);
    ScuNearest nearest = scu_centerline_nearest(search->line->samples, place);
    double touching = radius_at(search->line, nearest.position) + search->other->style.radius + 0.5;
    if (nearest.distance > touching)
        return;
    double distance = distance_at(search, nearest.position);
    for (guint i = first_of_other; i < search->crossings->len; i++) {
        if (fabs(g_array_index(search->crossings, Crossing, i).distance - distance) < 4 * touching)
            return;
    }
    add_crossing(search, nearest.position, end);
}

static void find_crossings(Search *search, const ScuLineSet *set, guint index,
                           const GPtrArray *borders)
{
    ScuRect bounds = scu_rect_grow(scu_line_set_record(set, index)->bounds, 1);
    for (guint i = 0; (i = scu_line_set_next_near(set, i, bounds)) < scu_line_set_count(set); i++) {
        g_autoptr(ScuLine) other = i == index ? NULL : scu_line_set_line(set, i);
        search->other = other ? other : search->line;
        guint first = search->crossings->len;
        scu_centerline_pair_pieces(search->line->samples, search->other->samples, 1e-6, try_pieces,
                                   search);
        if (other) {
            try_end(search, 0, first);
            try_end(search, centerline_end(other->samples), first);
        }
    }
    for (guint i = 0; i < borders->len; i++) {
        search->other = borders->pdata[i];
        scu_centerline_pair_pieces(search->line->samples, search->other->samples, 1e-6, try_pieces,
                                   search);
    }
}

typedef struct {
    const Search *search;
    const GArray *path;
    GArray *touches; /* of distances */
} Touching;

static void try_touch(void *context, guint own, guint other)
{
    Touching *touching = context;
    double shares[2];
    if (scu_pieces_cross(touching->search->line->samples, own, touching->path, other, shares))
        g_array_append_vals(touching->touches,
                            &(double){distance_at(touching->search, own + shares[0])}, 1);
}

static int compare_distances(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A line that is the wider of the two ends a little early, so that its round end does not show on
 * the far side. What is left of one that hardly got past the crossing would be a dot. */
static void keep_between(const Search *search, const Crossing *from, const Crossing *to,
                         GPtrArray *pieces)
{
    const ScuLine *line = search->line;
    double ends[] = {from ? from->distance : 0,
                     to ? to->distance : search->distances[line->samples->len - 1]};
    double positions[] = {0, centerline_end(line->samples)};
    double hidden = 0;
    for (int side = 0; side < 2; side++) {
        const Crossing *crossing = side ? to : from;
        if (!crossing)
            continue;
        double at = scu_centerline_position_at(line->samples, search->distances, ends[side]);
        ends[side] += (side ? -1 : 1) * MAX(radius_at(line, at) - crossing->other_radius, 0);
        positions[side] = scu_centerline_position_at(line->samples, search->distances, ends[side]);
        hidden = MAX(hidden, crossing->other_radius);
    }
    if (ends[1] - ends[0] > hidden)
        g_ptr_array_add(pieces, scu_line_part(line, positions[0], positions[1]));
}

/* Both lists are in order. */
static GPtrArray *untouched_pieces(const Search *search, const GArray *touches)
{
    GPtrArray *pieces = scu_line_list_new();
    const Crossing *crossings = (Crossing *)search->crossings->data;
    guint count = search->crossings->len;
    guint kept_from = 0; /* stretch n lies before crossing n */
    for (guint stretch = 0, touch = 0; touch < touches->len; touch++) {
        while (stretch < count &&
               crossings[stretch].distance < g_array_index(touches, double, touch))
            stretch++;
        if (stretch > kept_from)
            keep_between(search, kept_from ? &crossings[kept_from - 1] : NULL,
                         &crossings[stretch - 1], pieces);
        kept_from = stretch + 1;
    }
    if (kept_from <= count)
        keep_between(search, &crossings[kept_from - 1], NULL, pieces);
    return pieces;
}

static void erase(ScuLineSet *set, ScuPick pick, const GArray *path, const GPtrArray *borders)
{
    g_autoptr(ScuLine) line = scu_line_set_line(set, pick.index);
    g_autofree double *distances = scu_centerline_distances(line->samples);
    g_autoptr(GArray) crossings = g_array_new(false, false, sizeof(Crossing));
    g_autoptr(GArray) touches = g_array_new(false, false, sizeof(double));
    Search search = {line, NULL, distances, crossings};
    find_crossings(&search, set, pick.index, borders);
    g_array_append_vals(touches, &(double){distance_at(&search, pick.position)}, 1);
    if (path)
        scu_centerline_pair_pieces(line->samples, path, 1e-6, try_touch,
                                   &(Touching){&search, path, touches});
    G_STATIC_ASSERT(offsetof(Crossing, distance) == 0);
    g_array_sort(crossings, compare_distances);
    g_array_sort(touches, compare_distances);
    scu_line_set_split(set, pick.index, untouched_pieces(&search, touches));
}

void scu_lines_erase_to_crossings(ScuLineSet *set, const GArray *picks, const GArray *path,
                                  const GPtrArray *borders)
{
    for (guint i = 0; i < picks->len; i++)
        erase(set, g_array_index(picks, ScuPick, i), path, borders);
}
