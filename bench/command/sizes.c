/* Every command on one painting at several sizes: through the library, idle and beside a busy core,
 * and through a `scumble run` that opens the saved painting and gives the command. */
#include "document/painting.h"
#include "examples.h"
#include "sweep.h"
#include "trial.h"

#include <glib/gstdio.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int side;
    char *folder;
    ScuDocument *document;
    double limits[TOUCHES_ALL + 1]; /* the time to copy that many bytes */
    double start_ms;                /* of a script that only opens the painting */
} Scene;

typedef struct {
    Times idle;
    double busy, script;
} Timing;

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
    bench_run(session, "{'op':'paint.dry'}");
    bench_run(session, "{'op':'layer.add','name':'Color','layer':'Layer %d'}", layers / 2);
    picture_put(session, picture_dense((ScuRect){0, 0, side, side}, 2, false));
    return scu_document_ref(scu_painting_document(scu_session_painting(session)));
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
}

/* Less the time of the set-up commands. */
static double time_script(const Scene *scene, const Example *example)
{
    g_autoptr(GString) script = g_string_new("{'op':'open','path':'painting.scumble'}\n");
    g_string_append(script, "{'op':'layer.select','name':'Color'}\n");
    int setups = 0;
    for (; example->setup[setups]; setups++)
        g_string_append_printf(script, "%s\n", example->setup[setups]);
    g_string_append(script, example->command);
    g_autofree char *text = trial_expand(script->str, NULL, scene->side, trial_next_serial());
    GError *error = NULL;
    g_file_set_contents("script.jsonl", text, -1, &error);
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *program = g_canonicalize_filename("../../scumble", self);
    bench_check(error);

    g_autofree char *output = NULL;
    int status;
    double start = bench_now_ms();
    g_spawn_sync(NULL, (char *[]){program, (char *)"run", (char *)"script.jsonl", NULL}, NULL,
                 G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, &output, NULL, &status, &error);
    double elapsed = bench_now_ms() - start;
    bench_check(error);
    if (!g_spawn_check_wait_status(status, NULL))
        return NAN;
    g_auto(GStrv) replies = g_strsplit(output, "\n", -1);
    for (int i = 0; i < setups; i++) {
        g_autoptr(json_object) reply = json_tokener_parse(replies[2 + i]);
        elapsed -= json_object_get_double(json_object_object_get(reply, "ms"));
    }
    return elapsed;
}

static Scene make_scene(const char *side, const Options *options)
{
    Scene scene = {(int)strtol(side, NULL, 10),
                   g_canonicalize_filename(side, g_get_user_data_dir())};
    g_autofree char *book = g_build_filename(scene.folder, "book", NULL);
    g_assert_no_errno(g_mkdir_with_parents(book, 0700));
    g_assert_no_errno(g_chdir(scene.folder));
    scene.document = make_painting(scene.side, options->layers);
    find_limits(&scene);
    g_autoptr(ScuSession) session = trial_session(scene.document);
    for (const char *const *command = example_files; *command; command++)
        bench_run(session, "%s", *command);
    if (!options->library_only)
        scene.start_ms = time_script(&scene, &(Example){.command = ""});
    return scene;
}

static void *spin(void *is_over)
{
    while (!atomic_load((atomic_bool *)is_over))
        continue;
    return NULL;
}

static Timing time_example(const Scene *scene, const Example *example, bool library_only)
{
    g_assert_no_errno(g_chdir(scene->folder));
    Timing timing = {trial_run(scene->document, example->setup, example->command, scene->side), NAN,
                     NAN};
    if (library_only)
        return timing;
    atomic_bool is_over = false;
    GThread *rival = g_thread_new("busy", spin, &is_over);
    timing.busy = trial_run(scene->document, example->setup, example->command, scene->side).library;
    atomic_store(&is_over, true);
    g_thread_join(rival);
    timing.script = time_script(scene, example);
    return timing;
}

static void rank_on_scene(const char *name, const Scene *scene, Touches touches, Timing timing)
{
    g_autofree char *label = g_strdup_printf("`%s` at %d²", name, scene->side);
    double ms = timing.idle.library, limit = scene->limits[touches];
    if (limit > 0)
        rank(BY_COST, label, limit, ms, trial_ratio(ms, limit));
    rank(BY_BUSY_CORE, label, ms, timing.busy, trial_ratio(timing.busy, ms));
    /* What is added to a quick command is measured against the start of the process. */
    rank(BY_COMMAND_LINE, label, ms, timing.script,
         trial_ratio(timing.script, ms + scene->start_ms));
}

static void sweep_example(const GArray *scenes, const Example *example, const Options *options)
{
    g_autofree char *name = trial_name(example->command);
    if (!trial_is_chosen(options->pattern, name))
        return;
    g_autofree char *label = g_strdup_printf("`%s`", name);
    double smaller_ms = NAN;
    for (guint i = 0; i < scenes->len; i++) {
        const Scene *scene = &g_array_index(scenes, Scene, i);
        Timing timing = time_example(scene, example, options->library_only);
        double ms = timing.idle.library;
        rank_on_scene(name, scene, example->touches, timing);
        if (options->prints_all)
            printf("| %s | %d | %.2f | %.2f | %.1f | %.2f | %.0f |\n", label, scene->side,
                   scene->limits[example->touches], ms, timing.idle.frame, timing.busy,
                   timing.script);
        if (i > 0 && i == scenes->len - 1) {
            double work = example->touches ? pow((double)scene->side / scene[-1].side, 2) : 1;
            rank(BY_AREA, label, smaller_ms, ms, trial_ratio(ms, smaller_ms) / work);
        }
        smaller_ms = ms;
    }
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

void sweep_sizes(const Options *options)
{
    report_commands_without_examples();
    g_auto(GStrv) sides = g_strsplit(options->sides ? options->sides : "512,4096,12952", ",", -1);
    g_autoptr(GArray) scenes = g_array_new(false, false, sizeof(Scene));
    for (int i = 0; sides[i]; i++) {
        Scene scene = make_scene(sides[i], options);
        g_array_append_val(scenes, scene);
    }
    if (options->prints_all)
        puts("\n| Command | Side | Copying its bytes, ms | Library | Next frame | Beside a busy "
             "core | `scumble run` |\n|---|--:|--:|--:|--:|--:|--:|");
    for (const Example *example = examples; example->command; example++)
        sweep_example(scenes, example, options);
    for (guint i = 0; i < scenes->len; i++) {
        scu_document_unref(g_array_index(scenes, Scene, i).document);
        g_free(g_array_index(scenes, Scene, i).folder);
    }
}
