/* What a painter waits for, on the CPU alone, beside a frame at 120 Hz.
 *
 *     bench-window [strokes|moves] */
#include "display/display.h"
#include "display/sessions.h"

#include <scumble/brush.h>
#include <scumble/stroke.h>

enum { SIDE = 4096, LAYERS = 100, DISTINCT = 12, BATCH = 2, BATCHES = 600, MOVES = 90 };

static const double frame_ms = 1000.0 / 120;

/* So many dense layers would take 13 GB. Each has the tiles of one of a few, moved along, so that
 * no tile is read twice in one place or its neighbours. */
static ScuDocument *deep_document(const ScuDocument *few, bool mixed_modes)
{
    ScuDocument *draft = scu_document_new(SIDE, SIDE, NULL);
    draft->canvas.background = few->canvas.background;
    ScuRect tiles = scu_tiles_touching(scu_document_rect(draft));
    size_t count = scu_rect_area(tiles);
    for (int i = 0; i < LAYERS; i++) {
        const ScuTileMap *paint = scu_layer_child(few->root, i % DISTINCT)->pixels;
        ScuLayer *layer = scu_layer_new(SCU_LAYER_PAINT, "Layer");
        layer->props.opacity = 0.8;
        layer->props.blend =
            mixed_modes ? scu_layer_child(few->root, i % 8)->props.blend : SCU_BLEND_NORMAL;
        for (size_t t = 0; t < count; t++) {
            ScuTile *tile = scu_tile_map_get(
                paint, scu_nth_tile(tiles, (t + (size_t)i / DISTINCT * 455) % count));
            scu_tile_map_set(&layer->pixels, scu_nth_tile(tiles, t), scu_tile_ref(tile));
        }
        scu_document_add(draft, layer);
    }
    draft->active = scu_layer_child(draft->root, LAYERS / 2)->id;
    scu_document_settle(draft, NULL);
    return draft;
}

/* Long sweeps at up to 3,000 pixels a second, which keep reaching tiles that they have not. */
static ScuPenSample sample_at(int index)
{
    double time = index / 240.0;
    return (ScuPenSample){time, SIDE / 2.0 + 1800 * sin(1.3 * time),
                          SIDE / 2.0 + 1800 * sin(time + 0.5), 0.8};
}

/* With no view, to the full-size composite. With one, to the window's pixels. */
static void time_stroke(const char *work, const ScuDocument *document, const char *brush_name,
                        const ScuView *view)
{
    g_autoptr(ScuSession) session = session_of(scu_document_copy(document));
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
    g_autoptr(ScuScreen) screen = scu_screen_new();
    ScuScreenStyle style = scu_screen_default_style();
    GError *error = NULL;
    g_autoptr(ScuBrush) brush = scu_brush_find(brush_name, &error);
    bench_check(error);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = 32;
    g_autoptr(ScuStroke) stroke = scu_stroke_begin(painting, &options, &error);
    bench_check(error);

    double times[BATCHES + 1];
    for (int batch = 0; batch <= BATCHES; batch++) {
        double start = bench_now_ms();
        const ScuPenSample samples[BATCH] = {sample_at(BATCH * batch),
                                             sample_at(BATCH * batch + 1)};
        scu_stroke_add(stroke, samples, BATCH, &error);
        if (view) {
            g_autoptr(ScuFrame) frame = settle(display, session, view);
            scu_screen_draw(screen, frame, view, &style, NULL);
        } else {
            scu_display_render(display, painting, false, NULL, &error);
        }
        bench_check(error);
        times[batch] = bench_now_ms() - start;
    }
    /* The first composed the whole canvas. */
    uint64_t tiles = scu_display_stats(display).tiles_composed - SIDE * SIDE / SCU_TILE_AREA;
    g_autofree char *row = g_strdup_printf("%s (%s, %.0f tiles a batch), 99th percentile", work,
                                           brush_name, (double)tiles / BATCHES);
    bench_row(row, bench_percentile(times + 1, BATCHES, 0.99), "a 120 Hz frame", frame_ms);
}

static void time_moves(const ScuDocument *document, ScuView view)
{
    g_autoptr(ScuSession) session = session_of(scu_document_copy(document));
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
    g_autoptr(ScuScreen) screen = scu_screen_new();
    ScuScreenStyle style = scu_screen_default_style();
    g_autoptr(ScuFrame) first = settle(display, session, &view);
    scu_screen_draw(screen, first, &view, &style, NULL);
    uint64_t composed = scu_display_stats(display).tiles_composed;

    double frames[MOVES];
    for (int move = 0; move < MOVES; move++) {
        scu_view_zoom_at(&view, 1.03, view.width / 2.0, view.height / 2.0);
        scu_view_rotate_at(&view, 0.02, view.width / 2.0, view.height / 2.0);
        scu_view_pan(&view, 6, 3);
        double start = bench_now_ms();
        g_autoptr(ScuFrame) frame = settle(display, session, &view);
        scu_screen_draw(screen, frame, &view, &style, NULL);
        frames[move] = bench_now_ms() - start;
    }
    g_assert_cmpuint(scu_display_stats(display).tiles_composed, ==, composed);
    bench_row("A frame of panning, zooming and rotating, the median",
              bench_percentile(frames, MOVES, 0.5), "a 120 Hz frame", frame_ms);
    bench_row("The same, the slowest", bench_percentile(frames, MOVES, 1), "a 120 Hz frame",
              frame_ms);
    view.zoom = 1;
    bench_row("A step of the middle layer's opacity at 100%",
              drag_ms(display, session, &view, "layer.set", "opacity"), "a 120 Hz frame", frame_ms);
}

int main(int argc, char **argv)
{
    g_autoptr(ScuDocument) few = picture_document(SIDE, SIDE, DISTINCT, true);
    g_autoptr(ScuDocument) normal = deep_document(few, false);
    g_autoptr(ScuDocument) mixed = deep_document(few, true);
    ScuView view = scu_view_fit(1920, 1080, SIDE, SIDE);
    bench_heading("The middle of 100 dense layers, 4096², in a 1920×1080 window");
    if (argc < 2 || g_str_equal(argv[1], "strokes")) {
        time_stroke("Pen to window at radius 32, mixed modes", mixed, SCU_DEFAULT_BRUSH, &view);
        time_stroke("Pen to composite, a wide and fast stroke", mixed, "classic/brush", NULL);
    }
    if (argc < 2 || g_str_equal(argv[1], "moves"))
        time_moves(normal, view);
    return 0;
}
