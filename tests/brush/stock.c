#include "brush/stock.h"

#include "base/hsv.h"
#include "brush/dynamics.h"

static ScuPixel *tile_pixels(const StockSurface *surface, ScuTilePos pos)
{
    size_t index = scu_rect_contains(surface->tiles, pos.x, pos.y)
                       ? (size_t)pos.y * surface->tiles.width + pos.x
                       : scu_rect_area(surface->tiles);
    return surface->pixels + index * SCU_TILE_AREA;
}

static void start_request(MyPaintTiledSurface2 *tiled, MyPaintTileRequest *request)
{
    ScuTilePos pos = {request->tx, request->ty};
    request->buffer = tile_pixels((StockSurface *)tiled, pos)->channel;
}

static void end_request(G_GNUC_UNUSED MyPaintTiledSurface2 *tiled,
                        G_GNUC_UNUSED MyPaintTileRequest *request)
{
}

StockSurface *stock_surface_new(int width, int height, const ScuTileMap *paint)
{
    StockSurface *surface = g_new0(StockSurface, 1);
    mypaint_tiled_surface2_init(&surface->tiled, start_request, end_request);
#ifndef __SANITIZE_THREAD__ /* which cannot see into libmypaint's OpenMP */
    surface->tiled.threadsafe_tile_requests = true;
#endif
    surface->tiles = scu_tiles_touching((ScuRect){0, 0, width, height});
    surface->pixels = g_new0(ScuPixel, (scu_rect_area(surface->tiles) + 1) * SCU_TILE_AREA);
    for (size_t i = 0; i < scu_rect_area(surface->tiles); i++) {
        ScuTilePos pos = scu_nth_tile(surface->tiles, i);
        ScuTile *tile = scu_tile_map_get(paint, pos);
        const ScuPixels *from = scu_tile_pin(tile, NULL);
        ScuPixel *to = tile_pixels(surface, pos);
        for (int index = 0; index < SCU_TILE_AREA; index++)
            to[index] = scu_pixels_get(from, index);
        scu_tile_unpin(tile);
    }
    return surface;
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */
static int discard_dab(MyPaintSurface2 *surface, float x, float y, float radius, float r, float g,
                       float b, float opacity, float hardness, float target_alpha, float aspect,
                       float angle, float lock_alpha, float colorize, float posterize,
                       float posterize_number, float pigment)
{
    return true;
}

static void find_grey(MyPaintSurface2 *surface, float x, float y, float radius, float *r, float *g,
                      float *b, float *a, float pigment)
{
    *r = *g = *b = 0.5F;
    *a = 1;
}
/* NOLINTEND(misc-unused-parameters) */
#pragma GCC diagnostic pop

StockSurface *stock_surface_new_idle(void)
{
    StockSurface *surface = stock_surface_new(0, 0, NULL);
    surface->tiled.parent.draw_dab_pigment = discard_dab;
    surface->tiled.parent.get_color_pigment = find_grey;
    return surface;
}

void stock_surface_free(StockSurface *surface)
{
    mypaint_tiled_surface2_destroy(&surface->tiled);
    g_free(surface->pixels);
    g_free(surface);
}

ScuPixel stock_surface_pixel(const StockSurface *surface, int x, int y)
{
    return tile_pixels(surface, scu_tile_at(x, y))[scu_index_in_tile(x, y)];
}

void stock_surface_flush(StockSurface *surface)
{
    mypaint_tiled_surface2_end_atomic(&surface->tiled, NULL);
    mypaint_tiled_surface2_begin_atomic(&surface->tiled);
}

static void send(MyPaintBrush *brush, StockSurface *surface, ScuPenSample sample, double seconds)
{
    mypaint_brush_stroke_to_2(brush, &surface->tiled.parent, (float)sample.x, (float)sample.y,
                              (float)sample.pressure, (float)sample.tilt_x, (float)sample.tilt_y,
                              seconds, 1, 0, 0);
}

/* Starts it afresh with no pressure. Doing that twice also rids it of uninitialised values. */
static void start_at(MyPaintBrush *brush, StockSurface *surface, ScuPenSample sample)
{
    sample.pressure = 0;
    send(brush, surface, sample, 10);
    send(brush, surface, sample, 0.001);
    float due = mypaint_brush_get_state(brush, MYPAINT_BRUSH_STATE_PARTIAL_DABS);
    mypaint_brush_set_state(brush, MYPAINT_BRUSH_STATE_PARTIAL_DABS, due + SCU_HEAD_START);
}

double stock_surface_stroke(StockSurface *surface, const ScuStrokeOptions *options,
                            const GArray *samples, size_t batch)
{
    g_autoptr(ScuBrush) brush = scu_brush_copy(options->brush);
    if (options->radius > 0)
        scu_brush_set_radius(brush, options->radius);
    ScuHsv hsv = scu_hsv_from_rgb(options->color.r, options->color.g, options->color.b);
    brush->base[MYPAINT_BRUSH_SETTING_COLOR_H] = (float)hsv.hue;
    brush->base[MYPAINT_BRUSH_SETTING_COLOR_S] = (float)hsv.saturation;
    brush->base[MYPAINT_BRUSH_SETTING_COLOR_V] = (float)hsv.value;

    gint64 start = g_get_monotonic_time();
    const ScuPenSample *pen = (const ScuPenSample *)samples->data;
    MyPaintBrush *engine = mypaint_brush_new_with_buckets(257);
    mypaint_brush_from_defaults(engine);
    start_at(engine, surface, pen[0]);
    scu_brush_load(brush, engine);
    start_at(engine, surface, pen[0]);
    start_at(engine, surface, pen[0]);
    for (size_t i = 0; i < samples->len; i++) {
        send(engine, surface, pen[i], i > 0 ? pen[i].time - pen[i - 1].time : 0.001);
        if (batch > 0 && ((i + 1) % batch == 0 || i + 1 == samples->len))
            stock_surface_flush(surface);
    }
    mypaint_brush_unref(engine);
    return (double)(g_get_monotonic_time() - start) / 1000;
}
