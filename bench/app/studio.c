/* The real window on a private X server, with a 4096² painting of 100 layers.
 *
 *     bench-app [PAINTING]
 *
 * The painting is made if it does not exist, and is painted on. */
#include "app/window.h"
#include "canvas/input.h"
#include "canvas/picture.h"
#include "support/measure.h"

#include <stdio.h>
#include <time.h>

enum { SIDE = 4096, LAYERS = 100, PATCH = 1024 };

/* A full ground, under patches of dense paint that lie about six deep. */
static void make_painting(const char *path)
{
    static const char *const modes[] = {"normal", "multiply", "normal", "screen", "overlay"};
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    bench_run(session, "{'op': 'new', 'width': %d, 'height': %d}", SIDE, SIDE);
    picture_put(session, picture_dense((ScuRect){0, 0, SIDE, SIDE}, 0, true));
    for (int i = 1; i < LAYERS; i++) {
        bench_run(session, "{'op': 'layer.add', 'name': '%d'}", i);
        bench_run(session, "{'op': 'layer.set', 'blend': '%s', 'opacity': 0.8}", modes[i % 5]);
        ScuRect patch = {g_rand_int_range(chance, 0, SIDE - PATCH),
                         g_rand_int_range(chance, 0, SIDE - PATCH), PATCH, PATCH};
        picture_put(session, picture_dense(patch, i, false));
    }
    bench_run(session, "{'op': 'layer.select', 'name': '%d'}", LAYERS / 2);
    bench_run(session, "{'op': 'export', 'path': '%s'}", path);
}

/* And empties the list. */
static void print_spread(const char *work, GArray *times)
{
    printf("| %s | %.2f ms | %.2f ms |\n", work,
           bench_percentile((double *)times->data, times->len, 0.5),
           bench_percentile((double *)times->data, times->len, 0.99));
    g_array_set_size(times, 0);
}

static bool is_grey(ScuColor color)
{
    return fabs(color.r - color.g) + fabs(color.g - color.b) < 0.02;
}

/* From starting the program until the painting is on the screen, by which time it takes the pen. */
static void time_starts(const char *path)
{
    const ScuPoint on_canvas = {700, 450};
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    while (times->len < 5) {
        RIG_WAIT_FOR(is_grey(rig_screen_color(on_canvas)));
        double start = bench_now_ms();
        GSubprocess *studio = rig_launch(path);
        RIG_WAIT_FOR(!is_grey(rig_screen_color(on_canvas)));
        g_array_append_vals(times, &(double){bench_now_ms() - start}, 1);
        g_subprocess_send_signal(studio, SIGTERM);
        rig_finish(NULL, studio);
    }
    print_spread("Start to a paintable canvas", times);
}

/* Follows input through a frame of GTK's: its update, its layout and its painting. */
typedef struct {
    Rig *rig;
    double waiting_since; /* the oldest input whose result has not been submitted, or 0 */
    double composed_at;   /* 0 if the engine had not caught up for this frame */
    GArray *composed, *submitted;
    int frames;
} Watch;

static void event_arrived(void *canvas, const ScuInput *input)
{
    Watch *watch = g_object_get_data(canvas, "watch");
    if (input->phase != SCU_RELEASE && input->pressure > 0 && watch->waiting_since == 0)
        watch->waiting_since = bench_now_ms();
}

static void frame_updated(Watch *watch)
{
    watch->composed_at =
        scu_engine_catch_up(scu_editor_engine(watch->rig->editor), 0) ? bench_now_ms() : 0;
}

static void frame_submitted(Watch *watch)
{
    watch->frames++;
    if (watch->waiting_since == 0 || watch->composed_at < watch->waiting_since)
        return;
    g_array_append_vals(watch->composed, &(double){watch->composed_at - watch->waiting_since}, 1);
    g_array_append_vals(watch->submitted, &(double){bench_now_ms() - watch->waiting_since}, 1);
    watch->waiting_since = 0;
}

static void time_stroke(Watch *watch, const char *view)
{
    const double seconds = 5, samples_a_second = 240;
    Rig *rig = watch->rig;
    rig_settle(rig);
    ScuPoint middle = rig_place_in(rig_canvas(rig), 0.5, 0.52);
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i < seconds * samples_a_second; i++) {
        double t = i / samples_a_second;
        rig_script_add(script, t, -1,
                       (ScuPoint){middle.x + 300 * sin(2.1 * t), middle.y + 300 * sin(1.3 * t)},
                       0.7 + 0.3 * sin(5 * t));
    }
    rig_play(rig, "pen", script->str);
    watch->waiting_since = 0;
    g_autofree char *work = g_strdup_printf("Pen event to composed paint, radius 32, %s", view);
    print_spread(work, watch->composed);
    print_spread("The same, to the submitted frame", watch->submitted);
    rig_activate(rig, "undo");
}

/* As a gesture's motion does, each move arrives at the start of a frame. */
static gboolean move_view(G_GNUC_UNUSED GtkWidget *canvas, G_GNUC_UNUSED GdkFrameClock *clock,
                          void *data)
{
    Watch *watch = data;
    ScuViewport *view = scu_editor_viewport(watch->rig->editor);
    int move = watch->frames;
    if (watch->waiting_since == 0)
        watch->waiting_since = bench_now_ms();
    scu_viewport_pan(view, 6 * sin(move), 6 * cos(move));
    scu_viewport_pinch(view, scu_viewport_middle(view), move % 20 < 10 ? 0.97 : 1 / 0.97, 0.01);
    scu_engine_catch_up(scu_editor_engine(watch->rig->editor), G_USEC_PER_SEC);
    return G_SOURCE_CONTINUE;
}

static void time_moves(Watch *watch)
{
    enum { MOVES = 100 };
    Rig *rig = watch->rig;
    uint64_t composed = scu_studio_display_stats(rig->studio).tiles_composed;
    guint tick = gtk_widget_add_tick_callback(rig_canvas(rig), move_view, watch, NULL);
    RIG_WAIT_FOR(watch->submitted->len >= MOVES);
    gtk_widget_remove_tick_callback(rig_canvas(rig), tick);
    g_autofree char *work = g_strdup_printf(
        "A frame of panning, zooming and rotating: %" G_GUINT64_FORMAT " tiles recomposed in all",
        scu_studio_display_stats(rig->studio).tiles_composed - composed);
    print_spread(work, watch->submitted);
}

static void watch_idling(Watch *watch)
{
    const double until_saved = 3, seconds = 2;
    rig_pause(until_saved);
    watch->frames = 0;
    clock_t start = clock();
    rig_pause(seconds);
    printf("\nIdle for %g s: %d frames, %.1f ms of processor time\n", seconds, watch->frames,
           1e3 * (double)(clock() - start) / CLOCKS_PER_SEC);
}

int main(int argc, char **argv)
{
    /* The app chooses how to draw, as it does for a painter. */
    g_unsetenv("GSK_RENDERER");
    g_unsetenv("GDK_DEBUG");
    g_unsetenv("GDK_DISABLE");
    g_autofree char *given = argc > 1 ? g_canonicalize_filename(argv[1], NULL) : NULL;
    bench_enter_scratch_folder();
    g_autofree char *here = g_get_current_dir();
    g_setenv("XDG_CONFIG_HOME", here, TRUE);
    g_autofree char *path = given ? g_strdup(given) : g_build_filename(here, "deep.scumble", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        make_painting(path);
    printf("| Work | Median | 99th percentile |\n|---|--:|--:|\n");
    time_starts(path);

    g_autoptr(GArray) composed = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) submitted = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(Rig) rig = rig_window();
    Watch watch = {rig, .composed = composed, .submitted = submitted};
    gtk_window_set_default_size(rig_toplevel(rig), 1440, 900);
    scu_studio_open(rig->studio, path);
    scu_kit_set_radius(scu_editor_kit(rig->editor), 32);
    scu_studio_keep(rig->studio, "hold-to-pick", json_object_new_boolean(false));
    g_object_set_data(G_OBJECT(rig_canvas(rig)), "watch", &watch);
    studio_read_input(rig_canvas(rig), event_arrived, false);
    GdkFrameClock *frame_clock = gtk_widget_get_frame_clock(rig_canvas(rig));
    g_signal_connect_data(frame_clock, "update", G_CALLBACK(frame_updated), &watch, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_swapped(frame_clock, "after-paint", G_CALLBACK(frame_submitted), &watch);

    time_stroke(&watch, "all in view, the moment that the file is open");
    time_stroke(&watch, "all in view");
    time_moves(&watch);
    g_array_set_size(composed, 0);
    rig_activate(rig, "actual-size");
    time_stroke(&watch, "at 100%");
    watch_idling(&watch);
    printf("Drawn by: %s\n",
           studio_picture_method(STUDIO_PICTURE(gtk_widget_get_first_child(rig_canvas(rig)))));
    g_signal_handlers_disconnect_by_data(frame_clock, &watch);
    return 0;
}
