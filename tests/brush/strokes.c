#include "brush/strokes.h"

#include "document/painting.h"

ScuBrush *strokes_round_brush(double radius)
{
    ScuBrush *brush = scu_brush_new("round");
    scu_brush_set_radius(brush, radius);
    scu_brush_set_spacing(brush, 0.1);
    brush->base[MYPAINT_BRUSH_SETTING_OPAQUE_LINEARIZE] = 0;
    const ScuCurvePoint on_contact[] = {{0, 0}, {0.01F, 1}, {1, 1}};
    scu_brush_set_curve(brush, MYPAINT_BRUSH_SETTING_OPAQUE_MULTIPLY, MYPAINT_BRUSH_INPUT_PRESSURE,
                        on_contact, G_N_ELEMENTS(on_contact), NULL);
    return brush;
}

ScuBrushImage *strokes_noise_image(int side, int channels, bool disc)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(side);
    size_t size = (size_t)side * side * channels;
    uint8_t *values = g_malloc(size);
    for (int i = 0; i < (int)size; i++) {
        int x = i / channels % side, y = i / channels / side;
        bool outside = disc && hypot(2 * x + 1 - side, 2 * y + 1 - side) > side;
        values[i] = outside ? 0 : (uint8_t)g_rand_int(random);
    }
    return scu_brush_image_new(side, side, channels, g_bytes_new_take(values, size));
}

ScuBrush *strokes_find_brush(const char *name)
{
    GError *error = NULL;
    ScuBrush *brush = scu_brush_find(name, &error);
    g_assert_no_error(error);
    return brush;
}

char **strokes_brush_names(bool mypaint)
{
    const char *const mypaint_sets[] = {"Dieterle",   "classic", "deevad", "experimental",
                                        "kaerhon_v1", "ramon",   "tanda",  NULL};
    g_autoptr(GStrvBuilder) chosen = g_strv_builder_new();
    g_auto(GStrv) names = scu_library_names(NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *set = g_strndup(*name, strcspn(*name, "/"));
        if (scu_library_origin(*name) == SCU_BRUSH_STOCK &&
            g_strv_contains(mypaint_sets, set) == mypaint)
            g_strv_builder_add(chosen, *name);
    }
    return g_strv_builder_end(chosen);
}

GArray *strokes_line(ScuPoint from, ScuPoint to, int count)
{
    GArray *samples = g_array_new(false, false, sizeof(ScuPenSample));
    for (int i = 0; i < count; i++) {
        double share = count > 1 ? (double)i / (count - 1) : 0;
        ScuPenSample sample = {i / 100.0, from.x + (to.x - from.x) * share,
                               from.y + (to.y - from.y) * share, 1};
        g_array_append_val(samples, sample);
    }
    return samples;
}

GArray *strokes_scribble(ScuRect area, int count)
{
    GArray *samples = g_array_new(false, false, sizeof(ScuPenSample));
    for (int i = 0; i < count; i++) {
        double t = (double)i / count;
        ScuPenSample sample = {
            .time = i / 100.0,
            .x = area.x + area.width * (0.5 - 0.5 * cos(7 * t)),
            .y = area.y + area.height * (0.5 + 0.5 * sin(11 * t)),
            .pressure = abs(i - count / 2) < 2 ? 0 : 0.6 + 0.4 * sin(13 * t),
            .tilt_x = 0.6 * sin(5 * t),
            .tilt_y = 0.4 * cos(3 * t),
        };
        g_array_append_val(samples, sample);
    }
    return samples;
}

ScuStrokeStats strokes_play(ScuSession *session, const ScuStrokeOptions *options,
                            const GArray *samples, size_t batch)
{
    GError *error = NULL;
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), options, &error);
    for (size_t i = 0; i < samples->len && !error; i += batch) {
        if (scu_stroke_add(stroke, &g_array_index(samples, ScuPenSample, i),
                           MIN(batch, samples->len - i), &error))
            scu_stroke_flush(stroke, &error);
    }
    ScuStrokeStats stats = {0};
    g_assert_no_error(error);
    scu_stroke_commit(stroke, &stats, &error);
    g_assert_no_error(error);
    return stats;
}

const ScuTileMap *strokes_tiles(ScuSession *session)
{
    const ScuDocument *document = scu_painting_document(scu_session_painting(session));
    return scu_document_find(document, document->active)->pixels;
}
