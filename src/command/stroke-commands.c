#include "base/progress.h"
#include "brush/settings.h"
#include "brush/stroke.h"
#include "brush/symmetry.h"
#include "command/brushes.h"
#include "command/render.h"
#include "command/strokes.h"

#include <math.h>
#include <stdlib.h>

static bool read_point(json_object *point, ScuPenSample *sample)
{
    double *members[] = {&sample->time,   &sample->x,      &sample->y,     &sample->pressure,
                         &sample->tilt_x, &sample->tilt_y, &sample->barrel};
    size_t count =
        json_object_is_type(point, json_type_array) ? json_object_array_length(point) : 0;
    if (count < 4 || count > G_N_ELEMENTS(members))
        return false;
    for (size_t i = 0; i < count; i++) {
        json_object *number = json_object_array_get_idx(point, i);
        if (!scu_json_is_number(number))
            return false;
        *members[i] = json_object_get_double(number);
    }
    return true;
}

GArray *scu_arg_samples(const ScuCall *call, const char *name, GError **error)
{
    json_object *points = scu_arg(call, name);
    g_autoptr(GArray) samples = g_array_new(false, true, sizeof(ScuPenSample));
    g_array_set_size(samples, json_object_array_length(points));
    for (guint i = 0; i < samples->len; i++) {
        if (!read_point(json_object_array_get_idx(points, i),
                        &g_array_index(samples, ScuPenSample, i))) {
            scu_set_error(error, SCU_ERROR_INVALID,
                          "Point %u of \"%s\" must be the finite numbers [seconds, x, y, "
                          "pressure], with tilt x, tilt y and barrel rotation optional",
                          i + 1, name);
            return NULL;
        }
    }
    if (samples->len > 0)
        return g_steal_pointer(&samples);
    scu_set_error(error, SCU_ERROR_INVALID, "\"%s\" must hold at least one point", name);
    return NULL;
}

static ScuBrush *read_brush(const ScuCall *call, GError **error)
{
    g_autoptr(ScuBrush) brush =
        scu_session_find_brush(call->session, scu_arg_text(call, "brush"), error);
    json_object *changes = scu_arg(call, "settings");
    return brush && changes ? scu_brush_with_settings(brush, changes, error)
                            : g_steal_pointer(&brush);
}

static ScuStrokeOptions read_options(const ScuCall *call, const ScuBrush *brush)
{
    double center[] = {call->document->canvas.width / 2.0, call->document->canvas.height / 2.0};
    if (scu_arg_given(call, "symmetry_center"))
        scu_arg_tuple(call, "symmetry_center", center);
    double offset[2];
    scu_arg_tuple(call, "clone_offset", offset);

    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.tool = scu_arg_choice(call, "tool");
    if (options.tool == SCU_TOOL_BRUSH && scu_arg_given(call, "clone_offset"))
        options.tool = SCU_TOOL_CLONE;
    options.color = scu_arg_color(call, "color");
    options.radius = scu_arg_number(call, "radius");
    options.opacity = scu_arg_number(call, "opacity");
    options.seed = (uint32_t)json_object_get_int64(scu_arg(call, "seed"));
    options.symmetry =
        (ScuSymmetry){scu_arg_choice(call, "symmetry"), center[0], center[1],
                      scu_arg_number(call, "symmetry_angle"), scu_arg_int(call, "symmetry_count")};
    options.clone_x = (int)lrint(offset[0]);
    options.clone_y = (int)lrint(offset[1]);
    return options;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static bool play_batches(ScuCall *call, ScuStroke *stroke, const GArray *samples, GError **error)
{
    size_t count = samples->len;
    size_t size = scu_arg_int(call, "batch"), batches = (count + size - 1) / size;
    bool render = scu_arg_bool(call, "render");
    /* Whatever was out of date before the stroke is no part of its first batch. */
    if (render && !scu_session_render(call->session, NULL, error))
        return false;

    g_autofree gint64 *microseconds = g_new(gint64, batches);
    for (size_t batch = 0; batch < batches; batch++) {
        gint64 start = g_get_monotonic_time();
        if (!scu_progress_report(call->progress, (double)batch / batches, error) ||
            !scu_stroke_add(stroke, &g_array_index(samples, ScuPenSample, batch * size),
                            MIN(size, count - batch * size), error) ||
            (render && !scu_session_render(call->session, NULL, error)))
            return false;
        microseconds[batch] = g_get_monotonic_time() - start;
    }
    if (render) {
        size_t rank = (size_t)ceil(0.99 * (double)batches);
        qsort(microseconds, batches, sizeof *microseconds, compare_times);
        scu_reply(call, "batch_ms_p99", scu_json_number((double)microseconds[rank - 1] / 1000));
    }
    return true;
}

static bool paint_stroke(ScuCall *call, GError **error)
{
    if (scu_arg_choice(call, "tool") == SCU_TOOL_CLONE && !scu_arg_given(call, "clone_offset"))
        return scu_fail(error, SCU_ERROR_INVALID, "To clone, give a \"clone_offset\"");
    g_autoptr(ScuBrush) brush = read_brush(call, error);
    g_autoptr(GArray) samples = brush ? scu_arg_samples(call, "points", error) : NULL;
    if (!samples)
        return false;
    ScuStrokeOptions options = read_options(call, brush);
    g_autoptr(ScuStroke) stroke = scu_stroke_begin(call->painting, &options, error);
    ScuStrokeStats stats;
    if (!stroke || !play_batches(call, stroke, samples, error) ||
        (scu_arg_bool(call, "snap") && !scu_stroke_snap(stroke, error)) ||
        !scu_stroke_commit(g_steal_pointer(&stroke), &stats, error))
        return false;
    scu_reply(call, "dabs", json_object_new_uint64(stats.dabs));
    scu_reply(call, "tile_copies", json_object_new_uint64(stats.tile_copies));
    return true;
}

static const ScuField stroke_fields[] = {
    {"brush", SCU_FIELD_TEXT,
     "An installed brush such as \"classic/pen\", a brush file, or FILE#NAME for one of several in "
     "a file.",
     .fallback = "\"" SCU_DEFAULT_BRUSH "\""},
    {"points", SCU_FIELD_LIST,
     "The pen's samples, each [seconds, x, y, pressure], with tilt x and y (from -1 to 1, where 1 "
     "is 60 degrees from upright) and barrel rotation (in turns) optional. A pressure of 0 lifts "
     "the pen. Points up to 0.04 seconds apart are joined by a curve, and others by straight "
     "lines.",
     .required = true},
    {"color", SCU_FIELD_COLOR, "The paint's colour. Its alpha scales the opacity.",
     .fallback = "\"#000000\""},
    {"radius", SCU_FIELD_NUMBER,
     "The base radius in pixels. By default the brush's own, which for a built-in brush follows "
     "the painting's DPI.",
     .min = SCU_MIN_RADIUS, .max = SCU_MAX_RADIUS},
    {"opacity", SCU_FIELD_NUMBER,
     "The opacity of the whole stroke, however often it crosses itself. For a smudge it is the "
     "strength.",
     .fallback = "1", .max = 1},
    {"tool", SCU_FIELD_CHOICE, "What to do with the brush; \"brush\" is what it was made for.",
     .fallback = "\"brush\"", .choices = scu_tool_names},
    {"clone_offset", SCU_FIELD_TUPLE,
     "Makes it a clone stroke, which copies from this [x, y] offset in whole pixels. It reads the "
     "layer as it was when the stroke began.",
     .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE, .count = 2},
    {"settings", SCU_FIELD_OBJECT,
     "Brush settings to change for this stroke, such as {\"hardness\": 0.5, \"blend\": "
     "\"multiply\"}."},
    {"seed", SCU_FIELD_NUMBER, "Chooses the jitter: the same seed gives the same pixels.",
     .fallback = "0", .max = UINT32_MAX},
    {"symmetry", SCU_FIELD_CHOICE, "Repeats the stroke in mirrors, or around a centre.",
     .fallback = "\"none\"", .choices = scu_symmetry_names},
    {"symmetry_center", SCU_FIELD_TUPLE,
     "The centre of symmetry, as [x, y]. By default it is the middle of the canvas.",
     .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE, .count = 2},
    {"symmetry_angle", SCU_FIELD_NUMBER, "Turns the mirrors clockwise, in degrees.",
     .fallback = "0", .min = -360, .max = 360},
    {"symmetry_count", SCU_FIELD_INT, "The number of turned copies, for radial and kaleidoscope.",
     .fallback = "6", .min = 2, .max = SCU_MAX_SYMMETRY_COUNT},
    {"snap", SCU_FIELD_BOOL,
     "Paints the line, arc, ellipse, rectangle or polygon that the stroke is nearest to."},
    {"batch", SCU_FIELD_INT,
     "The number of samples in each batch, as one frame would bring. It does not affect the "
     "result.",
     .fallback = "2", .min = 1, .max = INT32_MAX},
    {"render", SCU_FIELD_BOOL, "Also brings the display's composite up to date after each batch."},
    {0},
};

const ScuCommand scu_stroke_commands[] = {
    {"stroke",
     "Paints one stroke on the active layer, or on its mask if that is active. The reply has "
     "`dabs`, and `tile_copies`, how many existing tiles were duplicated. With `render` it also "
     "has `batch_ms_p99`, the 99th percentile of the time from a batch's samples to its composite.",
     SCU_COMMAND_PAINTING, paint_stroke, stroke_fields},
    {0},
};
