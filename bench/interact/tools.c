/* Every tool of the studio, from the event to the complete frame, at several sizes of canvas. */
#include "painting.h"
#include "scripts.h"

#include "base/parallel.h"
#include "base/tier.h"
#include "interact/core/editor.h"
#include "interact/studio.h"
#include "support/measure.h"

#include <glib/gstdio.h>
#include <stdatomic.h>
#include <stdio.h>

static char *sizes, *wanted, *unwanted;
static gboolean prints_all, only_idle;

typedef struct {
    const char *name;
    int side;
    double usual, longest, held, screen, thumbnails;
    double busy_usual, busy_longest, busy_held;
} Row;

static void *spin(void *stops)
{
    while (!*(atomic_bool *)stops)
        continue;
    return NULL;
}

/* False, having said why, if the script did not work. */
static bool play(FrontEnd *front_end, ScuDocument *document, const Script *script, bool is_busy)
{
    g_hash_table_remove_all(front_end->pictures);
    scu_engine_post(scu_editor_engine(scu_studio_editor(front_end->studio)),
                    &(ScuJob){open_copy, .data = document});
    front_end_finish_event(front_end);
    play_steps(front_end, "do paint");
    play_steps(front_end, script->untimed);
    front_end_clear_timings(front_end);

    atomic_bool stops = false;
    GThread *rival = is_busy ? g_thread_new("rival", spin, &stops) : NULL;
    play_steps(front_end, script->timed);
    stops = true;
    if (rival)
        g_thread_join(rival);

    g_autofree char *problem = g_steal_pointer(&front_end->problem);
    if (problem)
        fprintf(stderr, "%s: %s\n", script->name, problem);
    scu_studio_activate(front_end->studio, "cancel");
    return !problem;
}

static double frame_time(const FrontEnd *front_end, double share)
{
    GArray *frames = front_end->timings.frames;
    return bench_percentile((double *)frames->data, frames->len, share);
}

static void print_heading(void)
{
    printf("\n| Work | Canvas | Usual event | Longest | Interface held | Screen | Thumbnails "
           "| Busy: usual | Longest | Held |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
}

static void print_row(const Row *row)
{
    printf("| %s | %d² | %.1f | %.1f | %.1f | %.1f | %.0f |", row->name, row->side, row->usual,
           row->longest, row->held, row->screen, row->thumbnails);
    printf(only_idle ? " | | |\n" : " %.1f | %.1f | %.1f |\n", row->busy_usual, row->busy_longest,
           row->busy_held);
    fflush(stdout);
}

static bool contains_one_of(const char *name, const char *list)
{
    g_auto(GStrv) parts = g_strsplit(list, ",", 0);
    bool found = false;
    for (char **part = parts; *part; part++)
        found |= strstr(name, *part) != NULL;
    return found;
}

static bool is_wanted(const char *name)
{
    return (!wanted || contains_one_of(name, wanted)) &&
           !(unwanted && contains_one_of(name, unwanted));
}

static bool time_scripts(int side, GArray *rows)
{
    g_autoptr(ScuDocument) document = make_painting(side);
    FrontEnd *front_end = front_end_new();
    scu_studio_keep(front_end->studio, "layers-pinned", json_object_new_boolean(true));
    bool worked = true;
    for (const Script *script = scripts; script->name; script++) {
        if (!is_wanted(script->name))
            continue;
        worked &= play(front_end, document, script, false);
        const Timings *timings = &front_end->timings;
        Row row = {script->name,
                   side,
                   frame_time(front_end, 0.5),
                   frame_time(front_end, 1),
                   timings->held,
                   timings->screen,
                   timings->thumbnails,
                   NAN,
                   NAN,
                   NAN};
        if (!only_idle && play(front_end, document, script, true)) {
            row.busy_usual = frame_time(front_end, 0.5);
            row.busy_longest = frame_time(front_end, 1);
            row.busy_held = timings->held;
        }
        g_array_append_val(rows, row);
        if (prints_all)
            print_row(&row);
    }
    front_end_free(front_end);
    return worked;
}

static int slowest_first(const void *a, const void *b, void *offset)
{
    double first = G_STRUCT_MEMBER(double, a, GPOINTER_TO_SIZE(offset));
    double second = G_STRUCT_MEMBER(double, b, GPOINTER_TO_SIZE(offset));
    return (first < second) - (first > second);
}

/* For one size: the median tool, and the worst by each measure. */
static void print_summary(GArray *rows)
{
    static const size_t measures[] = {offsetof(Row, longest), offsetof(Row, held),
                                      offsetof(Row, usual)};
    g_autoptr(GHashTable) printed = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        g_array_sort_with_data(rows, slowest_first, GSIZE_TO_POINTER(measures[i]));
        const Row *worst = &g_array_index(rows, Row, 0);
        if (g_hash_table_add(printed, (void *)worst->name))
            print_row(worst);
    }
    Row median = g_array_index(rows, Row, rows->len / 2);
    g_autofree char *name = g_strdup_printf("The median of %u: %s", rows->len, median.name);
    median.name = name;
    print_row(&median);
}

int main(int argc, char **argv)
{
    const GOptionEntry options[] = {
        {"all", 'a', 0, G_OPTION_ARG_NONE, &prints_all, "Print every row, not just the worst"},
        {"sizes", 's', 0, G_OPTION_ARG_STRING, &sizes, "Sides of the canvas", "512,4096,12952"},
        {"tools", 't', 0, G_OPTION_ARG_STRING, &wanted, "Only rows with these words", "Ink,Fill"},
        {"except", 'x', 0, G_OPTION_ARG_STRING, &unwanted, "No rows with these words", "Text"},
        {"idle", 'i', 0, G_OPTION_ARG_NONE, &only_idle, "Leave out the runs beside a busy core"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, options, NULL);
    GError *error = NULL;
    g_option_context_parse(context, &argc, &argv, &error);
    bench_check(error);
    bench_enter_scratch_folder();
    g_mkdir_with_parents("scumble/gallery", 0700);

    printf("\nTools in a window of %d × %d, in milliseconds: %d threads, %s\n", WINDOW_WIDTH,
           WINDOW_HEIGHT, scu_thread_count(), scu_tier_names[scu_tier()]);
    print_heading();
    bool worked = true;
    g_auto(GStrv) sides = g_strsplit(sizes ? sizes : "512,4096,12952", ",", 0);
    for (char **side = sides; *side; side++) {
        g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
        worked &= time_scripts((int)g_ascii_strtod(*side, NULL), rows);
        if (!prints_all && rows->len > 0)
            print_summary(rows);
    }
    return worked ? EXIT_SUCCESS : EXIT_FAILURE;
}
