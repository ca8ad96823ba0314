#include "lines/joining.h"

#include "lines/reshaping.h"

/* End 2n is the start of picked line n, and 2n + 1 is its finish. */
enum { UNJOINED = -1 };

typedef struct {
    ScuPoint place;
    int number;
} End;

typedef struct {
    double gap;
    int ends[2];
} Joint;

static int compare_ends(const void *a, const void *b)
{
    double first = ((const End *)a)->place.x, second = ((const End *)b)->place.x;
    return (first > second) - (first < second);
}

static int compare_joints(const void *a, const void *b)
{
    double first = ((const Joint *)a)->gap, second = ((const Joint *)b)->gap;
    return (first > second) - (first < second);
}

/* Each end offers itself to its nearest few to the right. */
static GArray *possible_joints(GArray *ends, double gap)
{
    enum { MOST_TRIES = 4096, MOST_OFFERS = 16 };
    GArray *joints = g_array_new(false, false, sizeof(Joint));
    g_array_sort(ends, compare_ends);
    const End *all = (End *)ends->data;
    for (guint i = 0; i < ends->len; i++) {
        guint most = joints->len + MOST_OFFERS;
        for (guint j = i + 1; j < MIN(ends->len, i + MOST_TRIES) && joints->len < most &&
                              all[j].place.x - all[i].place.x <= gap;
             j++) {
            Joint joint = {point_distance(all[i].place, all[j].place),
                           {all[i].number, all[j].number}};
            if (joint.gap <= gap)
                g_array_append_val(joints, joint);
        }
    }
    g_array_sort(joints, compare_joints);
    return joints;
}

/* A new array of each end's partner. `far_ends` has, for each free end, the other of its chain. */
static int *pair_ends(GArray *ends, guint count, double gap)
{
    g_autoptr(GArray) joints = possible_joints(ends, gap);
    int *partners = g_new(int, count);
    g_autofree int *far_ends = g_new(int, count);
    for (guint i = 0; i < count; i++) {
        partners[i] = UNJOINED;
        far_ends[i] = (int)i ^ 1;
    }
    for (guint i = 0; i < joints->len; i++) {
        int a = g_array_index(joints, Joint, i).ends[0],
            b = g_array_index(joints, Joint, i).ends[1];
        if (partners[a] != UNJOINED || partners[b] != UNJOINED || far_ends[a] == b)
            continue;
        partners[a] = b;
        partners[b] = a;
        int beyond_a = far_ends[a], beyond_b = far_ends[b];
        far_ends[beyond_a] = beyond_b;
        far_ends[beyond_b] = beyond_a;
    }
    return partners;
}

static double weight_of(const ScuPathSample *sample)
{
    return sample->pen.pressure * sample->size * sample->opacity;
}

/* Where a line tapers off at its finish, it keeps the weight that it had before. */
static void fill_out_finish(ScuLine *line)
{
    const double nearly = 0.85;
    GArray *path = line->samples;
    g_autofree double *distances = scu_centerline_distances(path);
    double from = distances[path->len - 1] / 2;
    guint first = (guint)scu_centerline_position_at(path, distances, from);
    double heaviest = 0;
    for (guint i = first; i < path->len; i++)
        heaviest = MAX(heaviest, weight_of(centerline_sample(path, i)));
    guint full = path->len - 1;
    while (weight_of(centerline_sample(path, full)) < nearly * heaviest)
        full--;
    const ScuPathSample *model = centerline_sample(path, full);
    for (guint i = full + 1; i < path->len; i++) {
        ScuPathSample *sample = centerline_sample(path, i);
        sample->pen.pressure = model->pen.pressure;
        sample->size = model->size;
        sample->opacity = model->opacity;
    }
}

/* Lines that run past each other both give up the overlap. */
static void trim_finish(ScuLine *line, ScuPoint joint)
{
    const GArray *path = line->samples;
    double position = scu_centerline_nearest(path, joint).position;
    if (position < centerline_end(path) / 2)
        return;
    GArray *trimmed = scu_centerline_slice(path, 0, position);
    g_array_unref(line->samples);
    line->samples = trimmed;
}

static ScuPoint finish_of(const ScuLine *line)
{
    return centerline_place(line->samples, line->samples->len - 1);
}

/* Joins the finish of another line to this one's. */
static void join_finishes(ScuLine *line, ScuLine *other)
{
    ScuPoint joint = point_between(finish_of(line), finish_of(other), 0.5);
    double reach = 2 * point_distance(finish_of(line), finish_of(other)) + line->style.radius;
    for (guint i = 0; i < other->samples->len; i++)
        centerline_sample(other->samples, i)->size *= other->style.radius / line->style.radius;
    ScuLine *both[] = {line, other};
    for (int i = 0; i < 2; i++) {
        fill_out_finish(both[i]);
        trim_finish(both[i], joint);
    }
    scu_centerline_reverse(other->samples);
    scu_centerline_append(line->samples, other->samples);
    g_autoptr(GArray) around = scu_centerline_through(&joint, 1);
    scu_line_smooth(line, reach / 2, (ScuRubbing){around, reach});
}

static guint index_of_end(const GArray *picks, int end)
{
    return g_array_index(picks, ScuPick, end / 2).index;
}

/* Moves all but the last `length` of a line to the end of a path. */
static void set_aside(GArray *path, ScuLine *line, double length)
{
    g_autofree double *distances = scu_centerline_distances(line->samples);
    double position = scu_centerline_position_at(line->samples, distances,
                                                 distances[line->samples->len - 1] - length);
    g_autoptr(GArray) whole = line->samples;
    g_array_append_vals(path, whole->data, (guint)ceil(position));
    line->samples = scu_centerline_slice(whole, position, centerline_end(whole));
}

/* Adds all that is joined on from one end of a line, which is now its finish. Each joint works on
 * only the last part of the line, so that a long chain costs no more than its parts. */
static int extend(ScuLineSet *set, const GArray *picks, int *partners, int end, ScuLine *line)
{
    const double least_length = 64;
    g_autoptr(GArray) finished = scu_centerline_new();
    int count = 0;
    for (int next; (next = partners[end]) != UNJOINED; end = next ^ 1, count++) {
        partners[end] = partners[next] = UNJOINED;
        guint index = index_of_end(picks, next);
        g_autoptr(ScuLine) other = scu_line_set_line(set, index);
        if (next % 2 == 0)
            scu_centerline_reverse(other->samples);
        join_finishes(line, other);
        scu_line_set_replace(set, index, NULL);
        if (partners[next ^ 1] != UNJOINED)
            set_aside(finished, line, 2 * scu_line_set_record(set, index)->length + least_length);
    }
    g_array_prepend_vals(line->samples, finished->data, finished->len);
    return count;
}

static GArray *list_ends(const ScuLineSet *set, const GArray *picks, const GArray *path,
                         double reach)
{
    GArray *ends = g_array_new(false, false, sizeof(End));
    for (int i = 0; i < 2 * (int)picks->len; i += 2) {
        g_autoptr(ScuLine) line = scu_line_set_line(set, index_of_end(picks, i));
        End both[] = {{centerline_place(line->samples, 0), i}, {finish_of(line), i + 1}};
        for (int side = 0; side < 2; side++) {
            if (!path || scu_centerline_nearest(path, both[side].place).distance <=
                             reach + line->style.radius)
                g_array_append_val(ends, both[side]);
        }
    }
    return ends;
}

int scu_lines_join(ScuLineSet *set, const GArray *picks, double gap, const GArray *path,
                   double reach)
{
    g_autoptr(GArray) ends = list_ends(set, picks, path, reach);
    g_autofree int *partners = pair_ends(ends, 2 * picks->len, gap);
    int count = 0;
    for (int start = 0; start < 2 * (int)picks->len; start += 2) {
        if (partners[start] == UNJOINED && partners[start + 1] == UNJOINED)
            continue;
        ScuLine *line = scu_line_set_line(set, index_of_end(picks, start));
        count += extend(set, picks, partners, start + 1, line);
        scu_centerline_reverse(line->samples);
        count += extend(set, picks, partners, start, line);
        scu_centerline_reverse(line->samples);
        scu_line_set_replace(set, index_of_end(picks, start), line);
    }
    return count;
}
