/* Dragging a tool over one dense 4096² layer in a 1920 × 1080 view, with the CPU alone. A time is
 * from the command's text to a complete frame for the window, and the peer is a 60 Hz screen.
 *
 *     bench-drag [TOOL [COARSENESS]]
 *
 * With a tool's name, it times that alone. */
#include "base/json.h"
#include "display/sessions.h"

#include <stdio.h>

enum { SIDE = 4096, STEPS = 20 };
static const double frame_ms = 16;
static const char peer[] = "a 60 Hz frame";

typedef char *(*Drag)(int step);

static char *rotate(int step)
{
    return g_strdup_printf("{'op':'transform.by','rotate':%d}", 10 + step);
}

static char *shrink(int step)
{
    return g_strdup_printf("{'op':'transform.by','scale':[0.%d,0.%d]}", 80 - step, 80 - step);
}

static char *perspective(int step)
{
    return g_strdup_printf("{'op':'transform.corners','corners':[%d,99,4096,0,4096,4096,0,4096]}",
                           300 + 20 * step);
}

static char *warp(int step)
{
    return g_strdup_printf("{'op':'transform.warp','columns':3,'rows':2,'points':[[0,0],[2048,%d],"
                           "[4096,0],[0,4096],[2048,4300],[4096,4096]]}",
                           200 + 10 * step);
}

static char *hue(int step)
{
    return g_strdup_printf("{'op':'adjust.hsb','hue':%d,'saturation':0.2}", 10 + step);
}

static char *curves(int step)
{
    return g_strdup_printf("{'op':'adjust.curves','all':[[0,0],[0.3,0.%d],[0.7,0.8],[1,1]]}",
                           10 + step);
}

static char *blur(int step)
{
    return g_strdup_printf("{'op':'adjust.blur','sigma':%d}", 1 + step * step / 4);
}

static char *threshold(int step)
{
    return g_strdup_printf(
        "{'op':'fill','x':2048,'y':2048,'color':'#ff0000','grow':2,'threshold':0.%d}",
        20 + 2 * step);
}

static char *liquify(int step)
{
    GString *text = g_string_new(
        "{'op':'liquify','strokes':[{'tool':'push','radius':200,'points':[[1500,1800]");
    for (int i = 1; i <= 3 * (step + 1); i++)
        g_string_append_printf(text, ",[%d,%d]", 1500 + 12 * i, 1800 + 5 * i);
    return g_string_free(g_string_append(text, "]}]}"), false);
}

/* The median step. */
static double step_ms(ScuSession *session, Drag drag, double zoom, int coarseness)
{
    g_autoptr(ScuDisplay) display = scu_display_new(&(ScuDisplayOptions){SCU_BACKEND_CPU});
    ScuView view = {1920, 1080, SIDE / 2.0, SIDE / 2.0, zoom};
    int width = (int)(view.width / zoom);
    int height = (int)(view.height / zoom);
    ScuPreviewHint hint = {{(SIDE - width) / 2, (SIDE - height) / 2, width, height}, coarseness};

    double times[1 + STEPS];
    for (int step = 0; step <= STEPS; step++) {
        g_autofree char *text = drag(step);
        GError *error = NULL;
        double start = bench_now_ms();
        g_autoptr(json_object) command = scu_json_parse(text, -1, &error);
        bench_check(error);
        scu_session_preview(session, command, &hint, NULL, &error);
        bench_check(error);
        scu_frame_unref(settle(display, session, &view));
        times[step] = bench_now_ms() - start;
    }
    scu_session_end_preview(session);
    return bench_percentile(times + 1, STEPS, 0.5);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        Drag drag;
    } drags[] = {{"Rotate", rotate},
                 {"Shrink", shrink},
                 {"Perspective", perspective},
                 {"Warp", warp},
                 {"Hue", hue},
                 {"Curves", curves},
                 {"Blur", blur},
                 {"Fill threshold", threshold},
                 {"Liquify", liquify}};
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", SIDE, SIDE);
    picture_put(session, picture_dense((ScuRect){0, 0, SIDE, SIDE}, 1, false));

    bench_heading("A step of a drag, at 100% and full resolution");
    double slowest_coarse = 0, slowest_far = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(drags); i++) {
        if (argc > 1 && g_ascii_strcasecmp(argv[1], drags[i].name) != 0)
            continue;
        int coarseness = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 0;
        bench_row(drags[i].name, step_ms(session, drags[i].drag, 1, coarseness), peer, frame_ms);
        if (argc == 1) {
            slowest_coarse = fmax(slowest_coarse, step_ms(session, drags[i].drag, 1, 1));
            slowest_far = fmax(slowest_far, step_ms(session, drags[i].drag, 0.25, 2));
        }
    }
    if (argc == 1) {
        bench_row("The slowest of these at half resolution", slowest_coarse, peer, frame_ms);
        bench_row("The slowest of these at 25% zoom", slowest_far, peer, frame_ms);
    }
    return 0;
}
