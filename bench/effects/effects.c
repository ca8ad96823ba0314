/* A shadow of 50 pixels and an outline of 10 on a full layer: drawing them, painting on that layer
 * under five adjustments, and dragging a slider. No tile of the layer is opaque or empty, so none
 * of the work can be skipped. */
#include "command/render.h"
#include "display/sessions.h"
#include "effects/restyle.h"
#include "support/adjustments.h"

#include <scumble/brush.h>
#include <scumble/stroke.h>
#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 5, BATCHES = 600, DRAG_STEPS = 20 };

static json_object *setting_shadow(int size)
{
    g_autofree char *text =
        g_strdup_printf("{'op':'layer.set','effects':[{'kind':'drop_shadow','size':%d},"
                        "{'kind':'outline','size':10}]}",
                        size);
    return json_tokener_parse(text);
}

static double painting_p99(ScuSession *session, int side)
{
    GError *error = NULL;
    g_autoptr(ScuBrush) brush = scu_brush_find("ink/technical-pen", NULL);
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = 32;
    options.color = (ScuColor){0.8, 0.3, 0.1, 0.5};
    bench_run(session, "{'op':'render'}");
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), &options, &error);
    double times[BATCHES];
    for (int batch = 0; batch < BATCHES && !error; batch++) {
        ScuPenSample samples[2];
        for (int i = 0; i < 2; i++) {
            double time = (2 * batch + i) / 240.0;
            samples[i] = (ScuPenSample){time, side / 2.0 + 600 * sin(2 * time),
                                        side / 2.0 + 400 * sin(3 * time), 0.8};
        }
        double begun = bench_now_ms();
        if (scu_stroke_add(stroke, samples, 2, &error))
            scu_session_render(session, NULL, &error);
        times[batch] = bench_now_ms() - begun;
    }
    bench_check(error);
    scu_stroke_cancel(stroke);
    return bench_percentile(times, BATCHES, 0.99);
}

static double dragging_ms(ScuSession *session, double zoom, int side)
{
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
    ScuView view = {1920, 1080, side / 2.0, side / 2.0, zoom};
    ScuPreviewHint hint = {scu_view_visible(&view), scu_view_coarseness(&view)};
    double times[DRAG_STEPS];
    for (int step = 0; step < DRAG_STEPS; step++) {
        g_autoptr(json_object) command = setting_shadow(40 + step);
        GError *error = NULL;
        double begun = bench_now_ms();
        scu_session_preview(session, command, &hint, NULL, &error);
        bench_check(error);
        scu_frame_unref(settle(display, session, &view));
        times[step] = bench_now_ms() - begun;
    }
    scu_session_end_preview(session);
    return bench_percentile(times, DRAG_STEPS, 0.5);
}

/* With an argument: the canvas's side. */
int main(int argc, char **argv)
{
    int side = argc == 2 ? (int)strtol(argv[1], NULL, 10) : 4096;
    g_autoptr(ScuSession) session = session_of(picture_document(side, side, 1, false));
    bench_heading("Effects");
    printf("| Shadow of 50 px and outline of 10 px on a full layer, rendered | %.2f ms | | | |\n",
           bench_median_ms(restyle_and_render, session, RUNS));
    bench_row("Dragging the shadow's size, 1920×1080 at 100%", dragging_ms(session, 1, side),
              "a 60 Hz frame", 16);
    bench_row("The same with the canvas fitted", dragging_ms(session, 1080.0 / side, side),
              "a 60 Hz frame", 16);

    ScuLayerId painted = scu_painting_document(scu_session_painting(session))->active;
    for (size_t i = 0; i < G_N_ELEMENTS(usual_adjustments); i++)
        bench_run(session, "{'op':'layer.add','adjustment':{'kind':%s}}", usual_adjustments[i]);
    bench_run(session, "{'op':'layer.select','layer':%u}", painted);
    bench_row("Painting at radius 32 on that layer under five adjustments, p99",
              painting_p99(session, side), "a 120 Hz frame", 1000.0 / 120);
    return 0;
}
