/* Line layers and flats on an A4 page at 600 dpi.
 *
 *     bench-lines [lines [BRUSH] | flats [gmic]]
 *
 * The lines are 10,000 curves of 60 to 600 pixels, a sample every five, with the pen at radius 3.
 * The page that is flatted has 1,500 longer ones in six panels. With `gmic`, G'MIC's line-art
 * colouring gets the same page, which takes it minutes. */
#include "document/live-layer.h"
#include "support/measure.h"

#include <math.h>
#include <scumble/brush.h>

enum { WIDTH = 4961, HEIGHT = 7016, RUNS = 41 };

static void draw_curve(ScuSession *session, const ScuBrush *brush, GRand *chance, double longest)
{
    const double step = 5;
    ScuStrokeOptions options = SCU_STROKE_DEFAULTS;
    options.brush = brush;
    options.radius = 3;
    options.seed = g_rand_int(chance);
    ScuPenSample pen = {0, g_rand_double_range(chance, 0, WIDTH),
                        g_rand_double_range(chance, 0, HEIGHT)};
    double heading = g_rand_double_range(chance, 0, 2 * G_PI);
    int count = (int)(longest * pow(10, -g_rand_double(chance)) / step);
    double bend = g_rand_double_range(chance, -3, 3) / count;

    GError *error = NULL;
    ScuStroke *stroke = scu_stroke_begin(scu_session_painting(session), &options, &error);
    for (int i = 0; i <= count && !error; i++, heading += bend) {
        pen.pressure = 0.5 + 0.5 * sin(G_PI * i / count);
        scu_stroke_add(stroke, &pen, 1, &error);
        pen = (ScuPenSample){pen.time + 0.005, pen.x + step * cos(heading),
                             pen.y + step * sin(heading)};
    }
    bench_check(error);
    scu_stroke_end(stroke, &error);
    bench_check(error);
}

static ScuSession *inked_page(const char *brush_name, int count, double longest)
{
    ScuSession *session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d,'dpi':600}", WIDTH, HEIGHT);
    /* A painter's time-lapse keeps up, where that of thousands of steps at once would still be at
     * work during the timing. */
    bench_run(session, "{'op':'timelapse.set','enabled':false}");
    bench_run(session, "{'op':'layer.add','kind':'lines','name':'Ink'}");
    GError *error = NULL;
    g_autoptr(ScuBrush) brush = scu_brush_find(brush_name, &error);
    bench_check(error);
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    while (count-- > 0)
        draw_curve(session, brush, chance, longest);
    bench_run(session, "{'op':'timelapse.set','enabled':true}");
    return session;
}

static void time_edit(ScuSession *session, const char *work, const char *command)
{
    const double frame_ms = 16;
    g_autoptr(GRand) chance = g_rand_new_with_seed(2);
    double times[RUNS];
    for (int run = 0; run < RUNS; run++)
        times[run] =
            bench_run(session, "{'op':%s,'x':%d,'y':%d,'reach':200}", command,
                      g_rand_int_range(chance, 0, WIDTH), g_rand_int_range(chance, 0, HEIGHT));
    bench_row(work, bench_percentile(times, RUNS, 0.5), "a frame", frame_ms);
    bench_row("The slowest of 41", bench_percentile(times, RUNS, 1), "a frame", frame_ms);
}

static void draw_all(void *session)
{
    g_autoptr(ScuDocument) draft =
        scu_document_copy(scu_painting_document(scu_session_painting(session)));
    GError *error = NULL;
    scu_live_layer_draw(draft, scu_document_edit_layer(draft, draft->active), NULL, &error);
    bench_check(error);
}

static void time_lines(const char *brush)
{
    const double target_ms = 2000;
    g_autoptr(ScuSession) session = inked_page(brush, 10000, 600);
    bench_row("Draw all 10,000 again", bench_median_ms(draw_all, session, 3), "the target",
              target_ms);
    bench_run(session, "{'op':'save','path':'page.scumble','autosave':true}");
    time_edit(session, "Erase to a crossing, among 10,000 lines", "'line.erase'");
    time_edit(session, "Move a line", "'line.move','by':[40,25]");
    time_edit(session, "Pinch a line", "'line.pinch','by':[40,25]");
    time_edit(session, "Recolour a line", "'line.set','color':'#c02010'");
    bench_row("Turn the layer by 5°", bench_run(session, "{'op':'transform.by','rotate':5}"),
              "the target", target_ms);
}

static double time_gmic(ScuSession *session)
{
    bench_run(session, "{'op':'export','path':'page.png'}");
    double start = bench_now_ms();
    int status;
    GError *error = NULL;
    g_spawn_command_line_sync("gmic v -1 page.png to_gray fx_colorize_lineart_smart "
                              "0,95,0,0,1,24,200,0,75,2,60,20,90,1,10,1,0",
                              NULL, NULL, &status, &error);
    bench_check(error);
    g_spawn_check_wait_status(status, &error);
    bench_check(error);
    return bench_now_ms() - start;
}

static void time_flats(bool beside_gmic)
{
    g_autoptr(ScuSession) session = inked_page(SCU_DEFAULT_BRUSH, 1500, 2500);
    for (int i = 0; i < 6; i++) {
        int x = 200 + i % 2 * 2320, y = 200 + i / 2 * 2230;
        bench_run(session,
                  "{'op':'stroke','brush':'ink/technical-pen','radius':8,'points':"
                  "[[0,%d,%d,1],[1,%d,%d,1],[2,%d,%d,1],[3,%d,%d,1],[4,%d,%d,1]]}",
                  x, y, x + 2240, y, x + 2240, y + 2150, x, y + 2150, x, y);
    }
    const char *const rows[][2] = {
        {"Flat the page", "{'op':'fill.flats'}"},
        {"Fill an area, closing gaps of 3 mm",
         "{'op':'fill','x':1300,'y':1300,'gap':71,'color':'#ff0000'}"},
        {"Enclose and fill a panel",
         "{'op':'fill.enclose','points':[[150,150],[2480,150],[2480,2390],[150,2390]],'gap':71,"
         "'color':'#ff0000'}"},
    };
    double gmic_ms = beside_gmic ? time_gmic(session) : 0;
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        double times[5];
        for (size_t run = 0; run < G_N_ELEMENTS(times); run++) {
            times[run] = bench_run(session, "%s", rows[row][1]);
            bench_run(session, "{'op':'undo'}");
            bench_run(session, "{'op':'layer.select','layer':'Ink'}");
        }
        bool is_like_gmic = beside_gmic && row == 0;
        bench_row(rows[row][0], bench_percentile(times, G_N_ELEMENTS(times), 0.5),
                  is_like_gmic ? "G'MIC" : "a second", is_like_gmic ? gmic_ms : 1000);
    }
}

int main(int argc, char **argv)
{
    bench_enter_scratch_folder();
    bench_heading("Lines and flats on A4 at 600 dpi");
    if (argc < 2 || g_str_equal(argv[1], "lines"))
        time_lines(argc > 2 ? argv[2] : SCU_DEFAULT_BRUSH);
    if (argc < 2 || g_str_equal(argv[1], "flats"))
        time_flats(argc > 2);
    return 0;
}
