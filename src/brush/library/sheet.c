#include "brush/library/sheet.h"

#include "base/error.h"
#include "base/parallel.h"
#include "brush/library/defaults.h"
#include "brush/library/sample-canvas.h"
#include "formats/png.h"
#include "text/layout.h"

#include <scumble/brush.h>
#include <scumble/json.h>

enum { WIDTH = 560, SAMPLER_HEIGHT = 150, RECORDING_HEIGHT = 420, LABEL = 26, GAP = 12 };

#define LARGEST_RADIUS 44.0

static const uint8_t paper[] = {251, 249, 244, 255};

typedef struct {
    const GPtrArray *brushes;
    const GArray *samples;
    int columns, cell_height;
    ScuRect rect;
    uint8_t *pixels; /* opaque RGBA */
} Sheet;

/* Back and forth with the pen laid over, lighter as it goes. */
static ScuPenSample shading(double t)
{
    double swing = sin(2 * G_PI * 5.25 * t);
    return (ScuPenSample){.x = 0.14 + 0.72 * t + 0.14 * swing,
                          .y = 0.5 - 0.5 * swing,
                          .pressure = 0.8 - 0.6 * t,
                          .tilt_x = 0.7,
                          .tilt_y = 0.7};
}

static ScuPenSample flick(double t)
{
    return (ScuPenSample){
        .x = t * t * 0.6 + t * 0.4, .y = 1 - t, .pressure = 0.1 + 0.75 * sin(G_PI * pow(t, 0.6))};
}

static ScuPenSample tap(double t)
{
    return (ScuPenSample){.pressure = 0.3 + 0.5 * sin(G_PI * t)};
}

/* A broad brush also crosses a second colour, to show how it covers or mixes. */
static bool draw_sampler(ScuPainting *canvas, ScuStrokeOptions options, GError **error)
{
    bool is_broad = options.radius > 9;
    ScuStrokeOptions under = options;
    if (is_broad)
        under.color = (ScuColor){0.95, 0.74, 0.13, 1};
    for (int i = 0; i < (is_broad ? 1 : 4); i++) {
        ScuGesture gesture = {flick, {is_broad ? 160 : 125 + 24 * i, 18, 60, 116}, 0.2};
        under.seed++;
        if (!scu_sample_canvas_draw(canvas, &under, gesture, error))
            return false;
    }
    return scu_sample_canvas_draw(canvas, &options,
                                  (ScuGesture){scu_gesture_swell, {24, 44, 330, 62}, 0.9}, error) &&
           scu_sample_canvas_draw(canvas, &options, (ScuGesture){shading, {405, 40, 125, 70}, 1.4},
                                  error) &&
           scu_sample_canvas_draw(canvas, &options, (ScuGesture){tap, {52, 118}, 0.05}, error);
}

static bool draw_recording(ScuPainting *canvas, ScuStrokeOptions options, const GArray *recording,
                           GError **error)
{
    g_autofree ScuPenSample *samples = g_memdup2(recording->data, recording->len * sizeof *samples);
    ScuPoint least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (guint i = 0; i < recording->len; i++) {
        if (samples[i].pressure > 0) {
            least = (ScuPoint){fmin(least.x, samples[i].x), fmin(least.y, samples[i].y)};
            most = (ScuPoint){fmax(most.x, samples[i].x), fmax(most.y, samples[i].y)};
        }
    }
    double scale =
        0.9 * fmin(WIDTH / fmax(most.x - least.x, 1), RECORDING_HEIGHT / fmax(most.y - least.y, 1));
    for (guint i = 0; i < recording->len; i++) {
        samples[i].x = WIDTH / 2.0 + (samples[i].x - (least.x + most.x) / 2) * scale;
        samples[i].y = RECORDING_HEIGHT / 2.0 + (samples[i].y - (least.y + most.y) / 2) * scale;
    }
    /* Each mark is a stroke of its own, as it was when it was drawn. */
    for (guint first = 0, last = 0; last < recording->len; last++) {
        bool lifts = samples[last].pressure <= 0 || last + 1 == recording->len;
        if (lifts && (last > first || samples[last].pressure > 0)) {
            options.seed++;
            if (!scu_sample_canvas_play(canvas, &options, samples + first, last + 1 - first, error))
                return false;
        }
        first = lifts ? last + 1 : first;
    }
    return true;
}

/* Without its label, which is above it. */
static ScuRect cell_of(const Sheet *sheet, size_t index)
{
    return (ScuRect){GAP + (int)(index % sheet->columns) * (WIDTH + GAP),
                     GAP + LABEL + (int)(index / sheet->columns) * (sheet->cell_height + LABEL),
                     WIDTH, sheet->cell_height};
}

static bool draw_cell(void *context, size_t index, GError **error)
{
    const Sheet *sheet = context;
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = sheet->brushes->pdata[index];
    options.color = scu_default_brush_color(scu_brush_name(options.brush));
    options.radius = fmin(scu_brush_radius(options.brush), LARGEST_RADIUS);
    ScuRect cell = cell_of(sheet, index);
    g_autoptr(ScuPainting) canvas =
        scu_sample_canvas_new(options.brush, cell.width, cell.height, error);
    if (!canvas || !(sheet->samples ? draw_recording(canvas, options, sheet->samples, error)
                                    : draw_sampler(canvas, options, error)))
        return false;
    g_autofree uint8_t *paint = scu_sample_canvas_pixels(canvas, error);
    for (int y = 0; paint && y < cell.height; y++) {
        uint8_t *to = sheet->pixels + 4 * ((size_t)(cell.y + y) * sheet->rect.width + cell.x);
        const uint8_t *from = paint + 4 * y * cell.width;
        for (int i = 0; i < 4 * cell.width; i++)
            to[i] = from[i] + (to[i] * (255 - from[i | SCU_A]) + 127) / 255;
    }
    return paint != NULL;
}

static bool draw_label(const Sheet *sheet, size_t index, GError **error)
{
    enum { GREY = 77 };
    g_autoptr(json_object) description = scu_json_format(
        "{'text': %s, 'x': 2, 'y': 7, 'size': 14}", scu_brush_name(sheet->brushes->pdata[index]));
    g_autoptr(ScuText) text = scu_text_new(description, error);
    g_autoptr(ScuTypeset) typeset = NULL;
    g_autoptr(ScuTextLayout) layout = text ? scu_text_lay_out(text, &typeset, error) : NULL;
    if (!layout)
        return false;
    ScuTypePass pass = {&(ScuLinePlace){0, layout->lines->origin},
                        1,
                        .matrix = layout->matrix,
                        {0, 0, WIDTH, LABEL}};
    uint8_t coverage[LABEL][WIDTH] = {0};
    if (!scu_typeset_draw_letters(typeset, &pass, *coverage, error))
        return false;
    ScuRect cell = cell_of(sheet, index);
    for (int y = 0; y < LABEL; y++) {
        uint8_t *to =
            sheet->pixels + 4 * ((size_t)(cell.y - LABEL + y) * sheet->rect.width + cell.x);
        for (int x = 0; x < WIDTH; x++, to += 4) {
            for (int channel = SCU_R; channel <= SCU_B; channel++)
                to[channel] += (GREY - to[channel]) * coverage[y][x] / 255;
        }
    }
    return true;
}

bool scu_brush_sheet_write(const GPtrArray *brushes, const GArray *samples, int columns,
                           const char *path, ScuProgress *progress, GError **error)
{
    if (brushes->len < 1 || brushes->len > SCU_MAX_BRUSHES_ON_SHEET) {
        return scu_fail(error, SCU_ERROR_LIMIT, "A sheet shows from 1 to %d brushes, not %u",
                        SCU_MAX_BRUSHES_ON_SHEET, brushes->len);
    }
    g_autoptr(ScuOutput) output = scu_output_new_file(path, error);
    if (!output)
        return false;
    Sheet sheet = {brushes, samples, MIN(columns, (int)brushes->len),
                   samples ? RECORDING_HEIGHT : SAMPLER_HEIGHT};
    sheet.rect.width = scu_rect_right(cell_of(&sheet, sheet.columns - 1)) + GAP;
    sheet.rect.height = scu_rect_bottom(cell_of(&sheet, brushes->len - 1)) + GAP;
    g_autofree uint8_t *pixels = sheet.pixels = g_malloc(4 * scu_rect_area(sheet.rect));
    for (size_t i = 0; i < scu_rect_area(sheet.rect); i++)
        memcpy(pixels + 4 * i, paper, 4);
    if (!scu_parallel_try(brushes->len, draw_cell, &sheet, progress, error))
        return false;
    for (guint i = 0; i < brushes->len; i++) {
        if (!draw_label(&sheet, i, error))
            return false;
    }

    g_autoptr(ScuTileMap) tiles = NULL;
    return scu_tiles_from_pixels(pixels, 4 * (size_t)sheet.rect.width, sheet.rect, 8, &tiles,
                                 error) &&
           scu_png_write(&(ScuPicture){sheet.rect, .tiles = tiles}, 8, output, NULL, error) &&
           scu_output_commit(output, error);
}
