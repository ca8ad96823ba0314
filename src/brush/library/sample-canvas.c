#include "brush/library/sample-canvas.h"

#include "base/error.h"
#include "document/light.h"
#include "formats/picture.h"

#include <scumble/brush.h>

enum { SAMPLES_A_SECOND = 200, STRIPES = 9, MAX_PREVIEW_SIDE = 4096 };

bool scu_brush_needs_paint(const ScuBrush *brush)
{
    const float *base = brush->base;
    bool only_smudges = base[MYPAINT_BRUSH_SETTING_SMUDGE] > 0.9F && brush->settings.body == 0;
    return brush->settings.tool > SCU_TOOL_PAINT || only_smudges ||
           base[MYPAINT_BRUSH_SETTING_ERASER] > 0.5F ||
           base[MYPAINT_BRUSH_SETTING_LOCK_ALPHA] > 0.5F ||
           base[MYPAINT_BRUSH_SETTING_COLORIZE] > 0.5F ||
           base[MYPAINT_BRUSH_SETTING_POSTERIZE] > 0.5F;
}

static bool paint_stripes(ScuRect rect, ScuTileMap **tiles, GError **error)
{
    static const uint8_t colors[][4] = {
        {44, 84, 140, 255}, {240, 196, 84, 255}, {190, 66, 58, 255}};
    g_autofree uint8_t *row = g_malloc(4 * (size_t)rect.width);
    for (int x = 0; x < rect.width; x++)
        memcpy(row + 4 * x, colors[x * STRIPES / rect.width % G_N_ELEMENTS(colors)], 4);
    return scu_tiles_from_pixels(row, 0, rect, 8, tiles, error);
}

ScuPainting *scu_sample_canvas_new(const ScuBrush *brush, int width, int height, GError **error)
{
    g_autoptr(ScuDocument) draft = scu_document_new(width, height, error);
    if (!draft || !scu_document_settle(draft, error))
        return NULL;
    ScuLayer *layer = scu_document_edit_layer(draft, draft->active);
    if (scu_brush_needs_paint(brush) &&
        !paint_stripes(scu_document_rect(draft), &layer->pixels, error))
        return NULL;
    return scu_painting_new(g_steal_pointer(&draft));
}

ScuPenSample scu_gesture_swell(double t)
{
    double along = t - 0.07 * sin(2 * G_PI * t);
    return (ScuPenSample){.x = along,
                          .y = 0.5 - 0.5 * sin(2 * G_PI * along),
                          .pressure = 0.06 + 0.94 * pow(sin(G_PI * pow(along, 0.85)), 1.4)};
}

bool scu_sample_canvas_play(ScuPainting *canvas, const ScuStrokeOptions *options,
                            const ScuPenSample *samples, size_t count, GError **error)
{
    g_autoptr(ScuStroke) stroke = scu_stroke_begin(canvas, options, error);
    return stroke && scu_stroke_add(stroke, samples, count, error) &&
           scu_stroke_end(g_steal_pointer(&stroke), error);
}

bool scu_sample_canvas_draw(ScuPainting *canvas, const ScuStrokeOptions *options,
                            ScuGesture gesture, GError **error)
{
    int last = MAX((int)(gesture.seconds * SAMPLES_A_SECOND), 1);
    g_autofree ScuPenSample *samples = g_new(ScuPenSample, last + 1);
    for (int i = 0; i <= last; i++) {
        samples[i] = gesture.shape((double)i / last);
        samples[i].time = (double)i / SAMPLES_A_SECOND;
        samples[i].x = gesture.area.x + samples[i].x * gesture.area.width;
        samples[i].y = gesture.area.y + samples[i].y * gesture.area.height;
    }
    return scu_sample_canvas_play(canvas, options, samples, last + 1, error);
}

uint8_t *scu_sample_canvas_pixels(const ScuPainting *canvas, GError **error)
{
    const ScuDocument *document = scu_painting_document(canvas);
    g_autoptr(ScuPlan) owner = scu_plan_new((ScuColor){0});
    ScuPicture picture = {
        scu_document_rect(document),
        .tiles = scu_plan_lit_paint(owner, scu_document_find(document, document->active))};
    uint8_t *pixels = scu_picture_pixels(&picture, 8, error);
    for (size_t i = 0; pixels && i < 4 * scu_rect_area(picture.rect); i += 4) {
        for (int channel = SCU_R; channel < SCU_A; channel++)
            pixels[i + channel] = (pixels[i + channel] * pixels[i + SCU_A] + 127) / 255;
    }
    return pixels;
}

bool scu_sample_check_size(int width, int height, GError **error)
{
    return (MAX(width, height) <= MAX_PREVIEW_SIDE ||
            scu_fail(error, SCU_ERROR_LIMIT, "A preview may be %d pixels across at most",
                     MAX_PREVIEW_SIDE)) &&
           scu_canvas_check_size(width, height, error);
}

GBytes *scu_brush_preview(const ScuBrush *brush, int width, int height, ScuColor color,
                          GError **error)
{
    if (!scu_sample_check_size(width, height, error))
        return NULL;
    g_autoptr(ScuPainting) canvas = scu_sample_canvas_new(brush, width, height, error);
    if (!canvas)
        return NULL;
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.color = color;
    /* Large brushes are scaled down by degrees, so that they still differ in size. */
    double most = MIN(width, height) * 0.3;
    options.radius = fmax(most * tanh(scu_brush_radius(brush) / most), SCU_MIN_RADIUS);
    int margin = (int)(0.5 * options.radius + 0.5 * most);
    ScuGesture gesture = {scu_gesture_swell, scu_rect_grow((ScuRect){0, 0, width, height}, -margin),
                          0.7};
    gesture.area.y += gesture.area.height / 5;
    gesture.area.height -= 2 * (gesture.area.height / 5);
    uint8_t *pixels = scu_sample_canvas_draw(canvas, &options, gesture, error)
                          ? scu_sample_canvas_pixels(canvas, error)
                          : NULL;
    return pixels ? g_bytes_new_take(pixels, 4 * (size_t)width * height) : NULL;
}
