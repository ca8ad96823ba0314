#include "brush/library/sample-canvas.h"

#include "base/error.h"
#include "brush/library/edit.h"
#include "document/light.h"
#include "formats/picture.h"
#include "wet/flow.h"

#include <scumble/brush.h>

enum {
    SAMPLES_A_SECOND = 200,
    STRIPES = 9,
    TICKS_OF_FLOW = 2 * SCU_TICKS_A_SECOND,
    MAX_PREVIEW_SIDE = 4096
};

static bool needs_paint(const ScuBrush *brush)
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

/* A damp wash across the canvas, for a wet brush that has no colour of its own. */
static bool lay_wash(ScuPainting *canvas, const ScuBrush *brush, GError **error)
{
    const ScuCanvas *size = &scu_painting_document(canvas)->canvas;
    g_autoptr(ScuBrush) mop = scu_brush_new_plain("mop");
    scu_brush_fix(mop, MYPAINT_BRUSH_SETTING_HARDNESS, 1);
    mop->settings.wet = (ScuWetSettings){.water = 0.3, .concentration = 0.6, .granulation = 0.2};
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = mop;
    options.color = (ScuColor){0.17, 0.33, 0.55, 1};
    options.radius = CLAMP(0.75 * size->height, SCU_MIN_RADIUS, SCU_MAX_RADIUS);
    const ScuPenSample ends[] = {{0, 0, size->height / 2.0, 1},
                                 {0.1, size->width, size->height / 2.0, 1}};
    int64_t ticks = brush->settings.wet.lift > 0.5 ? INT64_MAX : 0;
    return scu_sample_canvas_play(canvas, &options, ends, G_N_ELEMENTS(ends), error) &&
           scu_painting_flow(canvas, ticks, SCU_AMEND_QUIETLY, NULL, error);
}

ScuPainting *scu_sample_canvas_new(const ScuBrush *brush, int width, int height, GError **error)
{
    g_autoptr(ScuDocument) draft = scu_document_new(width, height, error);
    if (!draft || !scu_document_settle(draft, error))
        return NULL;
    ScuLayer *layer = scu_document_edit_layer(draft, draft->active);
    if (needs_paint(brush) && !paint_stripes(scu_document_rect(draft), &layer->pixels, error))
        return NULL;
    g_autoptr(ScuPainting) canvas = scu_painting_new(g_steal_pointer(&draft));
    bool is_clear = scu_brush_is_wet(&brush->settings) && brush->settings.wet.concentration == 0;
    return !is_clear || lay_wash(canvas, brush, error) ? g_steal_pointer(&canvas) : NULL;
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
    return scu_sample_canvas_play(canvas, options, samples, last + 1, error) &&
           scu_painting_flow(canvas, TICKS_OF_FLOW, SCU_AMEND_QUIETLY, NULL, error);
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
    /* A glaze can only darken, so it is painted in grey, and its alpha takes the colour. */
    bool is_glaze = scu_brush_is_wet(&brush->settings);
    options.color = is_glaze ? (ScuColor){0.2, 0.2, 0.2, 1} : color;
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
    const double tint[] = {color.r * color.a, color.g * color.a, color.b * color.a, color.a};
    for (size_t i = 0; is_glaze && pixels && i < 4 * (size_t)width * height; i++)
        pixels[i] = (uint8_t)lrint(pixels[i | SCU_A] * tint[i % 4]);
    return pixels ? g_bytes_new_take(pixels, 4 * (size_t)width * height) : NULL;
}
