#include "lines/line.h"

#include "base/error.h"
#include "lines/centerline.h"

#include <scumble/brush.h>

ScuLine *scu_line_new(const ScuLineSettings *style, GArray *taken)
{
    return g_memdup2(&(ScuLine){0, *style, taken}, sizeof(ScuLine));
}

void scu_line_free(ScuLine *line)
{
    if (line)
        g_array_unref(line->samples);
    g_free(line);
}

GPtrArray *scu_line_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)scu_line_free);
}

ScuLine *scu_line_part(const ScuLine *line, double from, double to)
{
    ScuLine *part = scu_line_new(&line->style, scu_centerline_slice(line->samples, from, to));
    if (from > 0)
        part->style.approach = (ScuApproach){0};
    return part;
}

ScuLine *scu_line_simplified_part(const ScuLine *line, double from, double to)
{
    g_autoptr(ScuLine) part = scu_line_part(line, from, to);
    return scu_line_new(&part->style, scu_centerline_simplify(part->samples));
}

/* What a matrix does close to a place. */
typedef struct {
    ScuPoint x_axis, y_axis;
    double scale;
} Local;

static Local local_at(const ScuMatrix *matrix, ScuPoint at)
{
    const double *m = matrix->m;
    ScuPoint to = scu_matrix_project(matrix, at);
    double w = m[6] * at.x + m[7] * at.y + m[8];
    Local local = {{(m[0] - to.x * m[6]) / w, (m[3] - to.y * m[6]) / w},
                   {(m[1] - to.x * m[7]) / w, (m[4] - to.y * m[7]) / w}};
    local.scale = sqrt(fabs(point_cross(local.x_axis, local.y_axis)));
    return local;
}

static void transform_style(ScuLineSettings *style, Local local)
{
    /* The turn or reflection that is nearest to it. */
    bool mirrors = point_cross(local.x_axis, local.y_axis) < 0;
    ScuPoint x_by_y = point_scale(point_quarter_turn(local.y_axis), mirrors ? 1 : -1);
    double turn = point_angle(point_add(local.x_axis, x_by_y));
    style->turn = remainder(mirrors ? turn - style->turn : turn + style->turn, 2 * G_PI);
    style->mirrored ^= mirrors;

    style->radius = MIN(style->radius * local.scale, SCU_MAX_RADIUS);
    style->log_scale += log(local.scale);
    /* A brush sees speed on the screen, which stays as it was. */
    style->zoom /= local.scale;
    style->approach.speed *= local.scale;
}

bool scu_line_transform(ScuLine *line, const ScuMatrix *matrix, GError **error)
{
    const GArray *samples = line->samples;
    Local middle = local_at(matrix, centerline_place(samples, samples->len / 2));
    for (guint i = 0; i < samples->len; i++) {
        ScuPathSample *sample = centerline_sample(samples, i);
        double at[] = {sample->pen.x, sample->pen.y};
        if (!(scu_matrix_apply(matrix, at) > SCU_HORIZON && fabs(at[0]) <= SCU_MAX_COORDINATE &&
              fabs(at[1]) <= SCU_MAX_COORDINATE && middle.scale > 0))
            return scu_fail(error, SCU_ERROR_LIMIT,
                            "That would take a line too far from the canvas");
        if (!scu_matrix_is_affine(matrix))
            sample->size *= local_at(matrix, sample_place(sample->pen)).scale / middle.scale;
        sample->pen = sample_moved(sample->pen, (ScuPoint){at[0], at[1]});
    }
    transform_style(&line->style, middle);
    return true;
}
