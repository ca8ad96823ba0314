/* From the pen's samples to the display's composite, on the CPU, in the middle of 100 layers. */
#include "brush/strokes.h"
#include "command/command.h"
#include "command/render.h"
#include "recording.h"
#include "support/measure.h"

enum { SIDE = 4096, LAYERS = 100, BATCH = 2 };

static const double frame_ms = 1000.0 / 120;

static double seconds = 30, scale = 1;
static char *pattern;
static gboolean list;

static const GOptionEntry entries[] = {
    {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &seconds, "How much of the recording to play", "N"},
    {"scale", 0, 0, G_OPTION_ARG_DOUBLE, &scale, "Enlarges the recording", "FACTOR"},
    {"only", 0, 0, G_OPTION_ARG_STRING, &pattern, "Brushes whose names match", "GLOB"},
    {"list", 0, 0, G_OPTION_ARG_NONE, &list, "Rows for each brush", NULL},
    {0},
};

/* Every layer is painted all over. To fit in memory they have tiles of their own only where the
 * recording goes at its own size, and elsewhere share those of a few. */
static ScuSession *deep_session(void)
{
    enum { KINDS = 4 };
    const ScuRect drawn_on = {0, 0, 896, 704};
    ScuDocument *document = picture_document(drawn_on.width, drawn_on.height, LAYERS, true);
    document->canvas.width = document->canvas.height = SIDE;
    for (int kind = 0; kind < KINDS; kind++) {
        g_autoptr(ScuTileMap) ground = picture_dense(scu_document_rect(document), kind, false);
        for (int i = kind; i < LAYERS; i += KINDS) {
            ScuLayer *layer =
                scu_document_edit_layer(document, scu_layer_child(document->root, i)->id);
            ScuTileMap *tiles = scu_tile_map_ref(ground);
            scu_tile_map_add_all(&tiles, layer->pixels);
            scu_tile_map_replace(&layer->pixels, tiles);
        }
    }
    document->active = scu_layer_child(document->root, LAYERS / 2)->id;
    ScuSession *session = scu_session_new();
    scu_session_set_painting(session, scu_painting_new(document));
    return session;
}

typedef struct {
    double p99, total;
} Timing;

static Timing play(ScuSession *session, const ScuBrush *brush, double radius, const GArray *samples)
{
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = radius;
    options.color = (ScuColor){0.8, 0.3, 0.1, 1};
    size_t batches = samples->len / BATCH;
    g_autofree double *times = g_new(double, batches);
    GError *error = NULL;
    scu_session_render(session, NULL, &error);
    bench_check(error);

    double start = bench_now_ms();
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), &options, &error);
    for (size_t batch = 0; batch < batches && !error; batch++) {
        double begun = bench_now_ms();
        if (scu_stroke_add(stroke, &g_array_index(samples, ScuPenSample, batch * BATCH), BATCH,
                           &error))
            scu_session_render(session, NULL, &error);
        times[batch] = bench_now_ms() - begun;
    }
    bench_check(error);
    scu_stroke_commit(stroke, NULL, &error);
    bench_check(error);
    double total = bench_now_ms() - start;
    bench_run(session, "{'op':'undo'}");
    return (Timing){bench_percentile(times, batches, 0.99), total};
}

typedef struct {
    const char *name;
    double ms;
} Result;

static void print_small(const char *prefix, Result result)
{
    g_autofree char *work =
        g_strdup_printf("%s%s, radius 32, 100 layers: 99th-percentile batch", prefix, result.name);
    bench_row(work, result.ms, "a 120 Hz frame", frame_ms);
}

static void print_large(const char *prefix, Result result, const GArray *samples)
{
    g_autofree char *work =
        g_strdup_printf("%s%s, radius 256, one layer: all of it", prefix, result.name);
    bench_row(work, result.ms, "the hand",
              1000 * g_array_index(samples, ScuPenSample, samples->len - 1).time);
}

int main(int argc, char **argv)
{
    const char *recording = recording_from_arguments(argc, argv, entries);
    g_autoptr(GArray) samples = recording_read(recording, seconds, scale);
    g_setenv("SCUMBLE_BACKEND", "cpu", true);
    g_autoptr(ScuSession) deep = deep_session();
    g_autoptr(ScuSession) plain = scu_session_new();
    bench_run(plain, "{'op':'new','width':%d,'height':%d}", SIDE, SIDE);
    picture_put(plain, picture_dense((ScuRect){0, 0, SIDE, SIDE}, 1, true));

    bench_heading("Recorded strokes on 4096 x 4096, composed after every two samples");
    g_autoptr(ScuBrush) pen = strokes_find_brush("classic/pen");
    print_small("", (Result){pen->name, play(deep, pen, 32, samples).p99});

    g_auto(GStrv) names = strokes_brush_names(false);
    Result worst_small = {""}, worst_large = {""};
    for (char **name = names; *name; name++) {
        if (pattern && !g_pattern_match_simple(pattern, *name))
            continue;
        g_autoptr(ScuBrush) brush = strokes_find_brush(*name);
        Result small = {*name, play(deep, brush, 32, samples).p99};
        Result large = {*name, play(plain, brush, 256, samples).total};
        worst_small = small.ms > worst_small.ms ? small : worst_small;
        worst_large = large.ms > worst_large.ms ? large : worst_large;
        if (list) {
            print_small("", small);
            print_large("", large, samples);
        }
    }
    print_small("The slowest built-in brush, ", worst_small);
    print_large("The slowest built-in brush, ", worst_large, samples);
    return 0;
}
