/* Every script command on one painting, through each way in, ranked by its distance from the memory
 * limit: bench-commands SIDE LAYERS [PATTERN], which picks commands by name.
 *
 *   library  the call alone
 *   shown    the call, and then a whole 1920 x 1080 frame of the fitted canvas: the app's wait
 *   script   a `scumble run` that opens the saved painting and gives the command, less its set-up
 */
#include "base/parallel.h"
#include "command/command.h"
#include "examples.h"
#include "support/measure.h"

#include <scumble/display.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int side;
    ScuDocument *document;
    char *program;
    double limits[TOUCHES_ALL + 1]; /* the time to copy that many bytes */
} Scene;

typedef struct {
    char *name;
    double library, shown, script, limit;
} Timing;

static char *with_sizes(const char *command, int side)
{
    GString *text = g_string_new(NULL);
    while (*command) {
        if (*command == '@')
            g_string_append_printf(text, "%d",
                                   (int)(side * g_ascii_strtod(command + 1, (char **)&command)));
        else
            g_string_append_c(text, *command++);
    }
    return g_string_free(text, false);
}

static double run(ScuSession *session, const char *command, int side)
{
    g_autofree char *text = with_sizes(command, side);
    return bench_run(session, "%s", text);
}

static void paint_strokes(ScuSession *session, GRand *random, int side)
{
    static const char *const brushes[] = {"pencil/6B",       "paint/gouache",
                                          "watercolor/wash", "dry/soft-pastel",
                                          "ink/brush-pen",   "spray/soft-airbrush"};
    const char *brush = brushes[g_rand_int_range(random, 0, G_N_ELEMENTS(brushes))];
    for (int stroke = 0; stroke < 3; stroke++) {
        int x = g_rand_int_range(random, 0, side);
        int y = g_rand_int_range(random, 0, side);
        bench_run(session,
                  "{'op':'stroke','brush':'%s','radius':%d,'color':'#%06x','points':[[0,%d,%d,0.3],"
                  "[0.4,%d,%d,1],[0.8,%d,%d,0.5]]}",
                  brush, 1 + side / g_rand_int_range(random, 60, 400), g_rand_int(random) >> 8, x,
                  y, (3 * x + side / 2) / 4 + side / 9, (3 * y + side / 2) / 4, (x + side / 2) / 2,
                  (y + side / 2) / 2);
    }
}

/* A dense ground, layers of brush strokes in several modes, and a dense, active layer midway. */
static ScuDocument *make_painting(int side, int layers)
{
    static const char *const modes[] = {"normal", "normal", "multiply", "screen", "overlay"};
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(side);
    bench_run(session, "{'op':'new','width':%d,'height':%d}", side, side);
    picture_put(session, picture_dense((ScuRect){0, 0, side, side}, 1, true));
    for (int layer = 2; layer < layers; layer++) {
        bench_run(session, "{'op':'layer.add'}");
        bench_run(session, "{'op':'layer.set','blend':'%s'}", modes[layer % G_N_ELEMENTS(modes)]);
        paint_strokes(session, random, side);
    }
    bench_run(session, "{'op':'layer.add','name':'Color','layer':'Layer %d'}", layers / 2);
    picture_put(session, picture_dense((ScuRect){0, 0, side, side}, 2, false));
    return scu_document_ref(scu_painting_document(scu_session_painting(session)));
}

static ScuSession *start_session(const Scene *scene)
{
    ScuSession *session = scu_session_new();
    scu_session_set_painting(session, scu_painting_new(scu_document_copy(scene->document)));
    return session;
}

static bool copy_tile(G_GNUC_UNUSED void *context, ScuTileEntry entry, ScuTile **made,
                      GError **error)
{
    ScuDraft *draft = scu_draft_copy(entry.tile, error);
    *made = draft ? scu_draft_freeze(draft) : NULL;
    return draft;
}

static void copy_layer(void *entries)
{
    g_autoptr(ScuTileMap) copy = NULL;
    scu_tile_map_make(&copy, entries, copy_tile, NULL, NULL, NULL);
}

static void find_limits(Scene *scene)
{
    const ScuDocument *document = scene->document;
    g_autoptr(GArray) dense =
        scu_tile_map_list(scu_document_find(document, document->active)->pixels, SCU_ALL_TILES);
    size_t tiles = 0;
    for (int i = 0; i < scu_layer_child_count(document->root); i++) {
        g_autoptr(GArray) entries =
            scu_tile_map_list(scu_layer_child(document->root, i)->pixels, SCU_ALL_TILES);
        tiles += entries->len;
    }
    double layer = bench_median_ms(copy_layer, dense, 3);
    scene->limits[TOUCHES_SELECTION] = layer / sizeof(ScuPixel);
    scene->limits[TOUCHES_LAYER] = layer;
    scene->limits[TOUCHES_ALL] = layer * (double)tiles / dense->len;
    printf(
        "%d², %d layers, %.0f MB of paint, %d threads. Copying one dense layer takes %.2f ms.\n\n",
        scene->side, scu_layer_child_count(document->root), (double)tiles * sizeof(ScuPixels) / 1e6,
        scu_thread_count(), layer);
}

static double show(ScuDisplay *display, ScuSession *session)
{
    ScuPainting *painting = scu_session_painting(session);
    const ScuCanvas *canvas = scu_document_canvas(scu_painting_document(painting));
    ScuView view = scu_view_fit(1920, 1080, canvas->width, canvas->height);
    double start = bench_now_ms();
    for (bool complete = false; !complete;) {
        GError *error = NULL;
        g_autoptr(ScuFrame) frame = scu_display_update(display, painting, &view, &error);
        bench_check(error);
        complete = scu_frame_is_complete(frame);
    }
    return bench_now_ms() - start;
}

static double time_script(const Scene *scene, const Example *example)
{
    g_autoptr(GString) script = g_string_new("{'op':'open','path':'painting.scumble'}\n");
    g_string_append(script, "{'op':'layer.select','name':'Color'}\n");
    int setups = 0;
    for (; example->setup[setups]; setups++)
        g_string_append_printf(script, "%s\n", example->setup[setups]);
    g_string_append(script, example->command);
    /* The same size again would repeat the names that the library's run has taken. */
    g_autofree char *text = with_sizes(script->str, scene->side - 1);
    GError *error = NULL;
    g_file_set_contents("script.jsonl", text, -1, &error);
    bench_check(error);

    g_autofree char *output = NULL;
    int status;
    double start = bench_now_ms();
    if (g_spawn_sync(NULL, (char *[]){scene->program, (char *)"run", (char *)"script.jsonl", NULL},
                     NULL, G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, &output, NULL, &status,
                     &error))
        g_spawn_check_wait_status(status, &error);
    double elapsed = bench_now_ms() - start;
    bench_check(error);
    g_auto(GStrv) replies = g_strsplit(output, "\n", -1);
    for (int i = 0; i < setups; i++) {
        g_autoptr(json_object) reply = json_tokener_parse(replies[2 + i]);
        elapsed -= json_object_get_double(json_object_object_get(reply, "ms"));
    }
    return elapsed;
}

static char *name_of(const Example *example)
{
    const char *op = example->command + strlen("{'op':'");
    const char *extension = g_str_has_prefix(op, "export'") ? strrchr(op, '.') : "";
    return g_strdup_printf("%.*s%s%.*s", (int)strcspn(op, "'"), op, *extension ? " " : "",
                           (int)strcspn(extension, "'"), extension);
}

static Timing time_example(const Scene *scene, const Example *example, ScuDisplay *display)
{
    Timing timing = {name_of(example), .limit = scene->limits[example->touches]};
    g_autoptr(ScuSession) session = start_session(scene);
    for (const char *const *setup = example->setup; *setup; setup++)
        run(session, *setup, scene->side);
    show(display, session);
    timing.library = run(session, example->command, scene->side);
    timing.shown = timing.library + show(display, session);
    scu_session_free(g_steal_pointer(&session));
    timing.script = time_script(scene, example);
    return timing;
}

/* A command that touches no paint is held to a millisecond. */
static double distance_of(const Timing *timing)
{
    return timing->library / (timing->limit > 0 ? timing->limit : 1);
}

static int farthest_first(const void *a, const void *b)
{
    return (distance_of(a) < distance_of(b)) - (distance_of(a) > distance_of(b));
}

static void report_commands_without_examples(void)
{
    g_autoptr(json_object) commands = scu_commands_describe();
    for (size_t i = 0; i < json_object_array_length(commands); i++) {
        json_object *name = json_object_object_get(json_object_array_get_idx(commands, i), "name");
        g_autofree char *start = g_strdup_printf("{'op':'%s'", json_object_get_string(name));
        const Example *example = examples;
        while (example->command && !g_str_has_prefix(example->command, start))
            example++;
        if (!example->command)
            fprintf(stderr, "No example of %s\n", json_object_get_string(name));
    }
}

int main(int argc, char **argv)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    bench_enter_scratch_folder();
    Scene scene = {argc > 2 ? (int)strtol(argv[1], NULL, 10) : 4096,
                   .program = g_canonicalize_filename("../../scumble", self)};
    scene.document = make_painting(scene.side, argc > 2 ? (int)strtol(argv[2], NULL, 10) : 50);
    report_commands_without_examples();
    find_limits(&scene);
    g_autoptr(ScuSession) session = start_session(&scene);
    for (const char *const *command = example_files; *command; command++)
        run(session, *command, scene.side);

    g_autoptr(ScuDisplay) display = scu_display_new(NULL);
    g_autoptr(GArray) timings = g_array_new(false, false, sizeof(Timing));
    for (const Example *example = examples; example->command; example++) {
        if (argc > 3 && !g_regex_match_simple(argv[3], example->command + strlen("{'op':'"),
                                              G_REGEX_ANCHORED, 0))
            continue;
        Timing timing = time_example(&scene, example, display);
        g_array_append_val(timings, timing);
    }
    g_array_sort(timings, farthest_first);
    puts("| Command | Library, ms | Shown, ms | Script, ms | × copying its bytes "
         "|\n|---|--:|--:|--:|--:|");
    const double brief_ms = 5;
    int brief = 0;
    for (guint i = 0; i < timings->len; i++) {
        const Timing *timing = &g_array_index(timings, Timing, i);
        if (argc <= 3 && timing->library < brief_ms) {
            brief++;
            continue;
        }
        printf("| `%s` | %.2f | %.1f | %.0f | ", timing->name, timing->library, timing->shown,
               timing->script);
        printf(timing->limit > 0 ? "%.1f |\n" : "|\n", distance_of(timing));
    }
    if (brief > 0)
        printf("\nThe other %d take under %g ms in the library.\n", brief, brief_ms);
    return 0;
}
