/* A stroke that starts the moment that a painting of 100 layers has opened, from the pen's samples
 * to the composed frame:
 *
 *     build/bench/bench-first-stroke [PAINTING]
 *
 * The painting is made if it does not exist. The strokes are not saved in it. */
#include "display/sessions.h"

#include <fcntl.h>
#include <scumble/brush.h>
#include <scumble/stroke.h>
#include <stdio.h>
#include <unistd.h>

enum { SIDE = 4096, LAYERS = 100, PATCH = 1024, FRAMES = 240, BATCH = 2 };

static const double frame_ms = 1000.0 / 120;

/* A full ground, under patches of dense paint that lie about six deep. */
static void make_painting(const char *path)
{
    g_autoptr(ScuDocument) document = picture_document(1, 1, LAYERS, true);
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    document->canvas.width = document->canvas.height = SIDE;
    for (int i = 0; i < LAYERS; i++) {
        ScuLayer *layer = scu_document_edit_layer(document, scu_layer_child(document->root, i)->id);
        ScuRect patch = {g_rand_int_range(chance, 0, SIDE - PATCH),
                         g_rand_int_range(chance, 0, SIDE - PATCH), PATCH, PATCH};
        scu_tile_map_replace(&layer->pixels,
                             picture_dense(i ? patch : scu_document_rect(document), i, i == 0));
    }
    document->active = scu_layer_child(document->root, LAYERS / 2)->id;
    g_autoptr(ScuSession) session = scu_session_new_for(document);
    bench_run(session, "{'op':'export','path':'%s'}", path);
}

static void set_cached(const char *path, bool is_cached)
{
    static char chunk[1 << 20];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    g_assert_no_errno(file);
    if (!is_cached)
        posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
    while (is_cached && read(file, chunk, sizeof chunk) > 0)
        continue;
    close(file);
}

static ScuPenSample sample_at(int index)
{
    double time = index * frame_ms / BATCH / 1000;
    return (ScuPenSample){time, SIDE / 2.0 + 1400 * sin(2.1 * time),
                          SIDE / 2.0 + 1400 * sin(1.3 * time), 0.7 + 0.3 * sin(5 * time)};
}

static void time_stroke(const char *path, bool is_cached)
{
    set_cached(path, is_cached);
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
    GError *error = NULL;
    g_autoptr(ScuBrush) brush = scu_brush_find(SCU_DEFAULT_BRUSH, &error);
    ScuView view = scu_view_fit(1440, 900, SIDE, SIDE);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = 32;
    double open_ms = bench_run(session, "{'op':'open','path':'%s','autosave':true}", path);
    double start = bench_now_ms();
    scu_frame_unref(settle(display, session, &view));
    open_ms += bench_now_ms() - start;

    g_autoptr(ScuStroke) stroke = scu_stroke_begin(scu_session_painting(session), &options, &error);
    double times[FRAMES];
    for (int frame = 0; frame < FRAMES && !error; frame++) {
        start = bench_now_ms();
        const ScuPenSample samples[] = {sample_at(BATCH * frame), sample_at(BATCH * frame + 1)};
        scu_stroke_add(stroke, samples, BATCH, &error);
        scu_frame_unref(settle(display, session, &view));
        times[frame] = bench_now_ms() - start;
        g_usleep((gulong)(1000 * fmax(frame_ms - times[frame], 0)));
    }
    bench_check(error);
    printf("| %s | %.0f ms | %.2f ms | %.2f ms | %.2f ms |\n",
           is_cached ? "In the system's cache" : "Only on the disk", open_ms,
           bench_percentile(times, FRAMES, 0.5), bench_percentile(times, FRAMES, 0.99),
           bench_percentile(times, FRAMES, 1));
}

int main(int count, char **arguments)
{
    g_autofree char *path = count > 1 ? g_canonicalize_filename(arguments[1], NULL) : NULL;
    bench_enter_scratch_folder();
    path = path ?: g_strdup("deep.scumble");
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        make_painting(path);
    printf("| The file | To the first picture | A frame of the stroke, median | 99th percentile | "
           "Worst |\n"
           "|---|--:|--:|--:|--:|\n");
    time_stroke(path, false);
    time_stroke(path, true);
    return 0;
}
