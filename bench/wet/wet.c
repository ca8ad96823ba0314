/* Wet paint: a tick against a copy, flowing in real time under the pen, large brushes, and what a
 * wet stroke takes in the file. */
#include "base/parallel.h"
#include "brush/stroke.h"
#include "command/render.h"
#include "support/measure.h"
#include "wet/flow.h"

#include <glib/gstdio.h>
#include <scumble/brush.h>
#include <stdio.h>

enum { RUNS = 15, FRAMES = 240, SAMPLES_A_SECOND = 240 };

static ScuSession *wet_sheet(int side)
{
    ScuSession *session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", side, side);
    for (int y = 0; y <= side; y += 1024)
        bench_run(session,
                  "{'op':'stroke','brush':'watercolor/wash','color':'#6090d0','radius':900,"
                  "'points':[[0,0,%d,1],[0.05,%d,%d,1]]}",
                  y, side, y);
    return session;
}

static bool copy_tile(G_GNUC_UNUSED void *context, ScuTileEntry entry, ScuTile **made,
                      GError **error)
{
    ScuDraft *draft = scu_draft_copy(entry.tile, error);
    *made = draft ? scu_draft_show(draft) : NULL;
    scu_draft_discard(draft);
    return draft;
}

static void copy_planes(void *session)
{
    const ScuDocument *document = scu_painting_document(scu_session_painting(session));
    g_autoptr(ScuLayer) copy = scu_layer_copy(scu_document_find(document, document->active));
    for (int plane = 0; plane < SCU_PLANE_COUNT; plane++) {
        g_autoptr(GArray) tiles = scu_tile_map_list(copy->planes[plane], SCU_ALL_TILES);
        scu_tile_map_make(&copy->planes[plane], tiles, copy_tile, NULL, NULL, NULL);
    }
}

static void tick_and_draw(void *session)
{
    GError *error = NULL;
    scu_painting_flow(scu_session_painting(session), 1, SCU_AMEND_QUIETLY, NULL, &error);
    bench_check(error);
}

static void tick_and_show(void *session)
{
    tick_and_draw(session);
    scu_session_render(session, NULL, NULL);
}

static void time_ticks(void)
{
    g_autoptr(ScuSession) session = wet_sheet(4096);
    double copy = bench_median_ms(copy_planes, session, RUNS);
    bench_row("A tick of a wholly wet 4096² layer, drawn",
              bench_median_ms(tick_and_draw, session, RUNS), "Copying its planes", copy);
    bench_row("A tick of it in a long wait",
              bench_run(session, "{'op':'paint.wait','seconds':1}") / 60, "Copying its planes",
              copy);
}

static ScuStroke *begin_stroke(ScuSession *session, const char *name, double radius, bool live)
{
    GError *error = NULL;
    g_autoptr(ScuBrush) brush = scu_brush_find(name, &error);
    bench_check(error);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = radius;
    options.color = (ScuColor){0.8, 0.2, 0.3, 1};
    options.live = live;
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), &options, &error);
    bench_check(error);
    return stroke;
}

/* About 1500 pixels a second. */
static ScuPenSample sample_at(int index, int side)
{
    double time = (double)index / SAMPLES_A_SECOND;
    return (ScuPenSample){time, side / 2.0 + 600 * sin(2 * time), side / 2.0 + 400 * sin(3 * time),
                          0.8};
}

/* As in the app, a tick is a job of its own, and every second batch has to wait for one. */
static void time_real_time(int side)
{
    g_autoptr(ScuSession) session = wet_sheet(side);
    g_autofree char *frame = g_strdup_printf("A frame of %d² of wet paper, composed", side);
    bench_row(frame, bench_median_ms(tick_and_show, session, RUNS), "A sixtieth of a second",
              1000.0 / 60);

    GError *error = NULL;
    g_autoptr(ScuStroke) stroke = begin_stroke(session, "watercolor/wash", 0, true);
    double times[2 * FRAMES];
    for (int batch = 0; batch < 2 * FRAMES; batch++) {
        ScuPenSample samples[] = {sample_at(2 * batch, side), sample_at(2 * batch + 1, side)};
        double begun = bench_now_ms();
        if ((batch % 2 == 0 || scu_stroke_flow(stroke, 1, &error)) &&
            scu_stroke_add(stroke, samples, 2, &error))
            scu_session_render(session, NULL, &error);
        bench_check(error);
        times[batch] = bench_now_ms() - begun;
    }
    bench_row("The pen's p99 batch on it, with a tick", bench_percentile(times, 2 * FRAMES, 0.99),
              "The target", 4);
}

static void time_large_brush(const char *name)
{
    enum { SIDE = 4096, SECONDS = 3 };
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", SIDE, SIDE);
    GError *error = NULL;
    double begun = bench_now_ms();
    ScuStroke *stroke = begin_stroke(session, name, 256, false);
    for (int i = 0; i <= SECONDS * SAMPLES_A_SECOND && !error; i++)
        scu_stroke_add(stroke, (ScuPenSample[]){sample_at(i, SIDE)}, 1, &error);
    bench_check(error);
    scu_stroke_end(stroke, &error);
    bench_check(error);
    g_autofree char *work = g_strdup_printf("`%s` at radius 256", name);
    bench_row(work, bench_now_ms() - begun, "The hand", 1000 * SECONDS);
}

static double saved_kilobytes(const char *stroke, const char *then)
{
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':2048,'height':2048}");
    bench_run(session, "{'op':'timelapse.set','enabled':false}");
    bench_run(session,
              "{'op':'stroke',%s,'radius':38,'color':'#2a62b8','points':[[0,200,300,0.8],"
              "[0.5,900,700,0.8],[1,1700,600,0.8]]}",
              stroke);
    bench_run(session, "%s", then);
    bench_run(session, "{'op':'save','path':'stroke.scumble','overwrite':true}");
    GStatBuf status;
    return g_stat("stroke.scumble", &status) == 0 ? (double)status.st_size / 1000 : 0;
}

int main(void)
{
    bench_enter_scratch_folder();
    bench_heading("Wet paint");
    time_ticks();
    time_real_time(2048);
    static const char *const brushes[] = {"watercolor/wash", "watercolor/round",
                                          "watercolor/wet-in-wet", "watercolor/dry-brush"};
    for (size_t i = 0; i < G_N_ELEMENTS(brushes); i++)
        time_large_brush(brushes[i]);

    const char *wash = "'brush':'watercolor/wash'";
    printf(
        "\nA file with one stroke: %.0f kB while it is wet, %.0f kB once it has dried, and %.0f kB "
        "with `dry/soft-pastel`.\n",
        saved_kilobytes(wash, "{'op':'paint.wait','seconds':2}"),
        saved_kilobytes(wash, "{'op':'paint.wait','seconds':120}"),
        saved_kilobytes("'brush':'dry/soft-pastel'", "{'op':'paint.wait','seconds':2}"));
    return 0;
}
