/* Times every script command as the canvas grows (sizes.c) and as what is on it multiplies
 * (counts.c), and prints those that rank worst. `bench-commands --help` lists the options. */
#include "base/parallel.h"
#include "support/measure.h"
#include "sweep.h"

#include <stdio.h>

typedef struct {
    char *name;
    double before, after, ratio;
} Entry;

static GArray *rankings[RANKINGS];

void rank(Ranking ranking, const char *name, double before, double after, double ratio)
{
    if (!isnan(ratio))
        g_array_append_vals(rankings[ranking], &(Entry){g_strdup(name), before, after, ratio}, 1);
}

static int worst_first(const void *a, const void *b)
{
    double first = ((const Entry *)a)->ratio, second = ((const Entry *)b)->ratio;
    return (first < second) - (first > second);
}

static void print_entry(const char *title, const Entry *entry, const char *note)
{
    printf("| %s | %s%s | %.1f | %.1f | %.1f× |\n", title, note, entry->name, entry->before,
           entry->after, entry->ratio);
}

static void print_rankings(void)
{
    static const char *const titles[RANKINGS] = {
        [BY_COST] = "Copying its bytes, then the command",
        [BY_AREA] = "A smaller canvas, then the largest (ratio over the work's)",
        [BY_COUNT] = "Few things, then ten times as many (ratio over the work's)",
        [BY_BUSY_CORE] = "Idle, then beside a busy core",
        [BY_COMMAND_LINE] =
            "The library, then `scumble run` (ratio with its start added to the first)",
    };
    const guint worst = 3;
    printf("\nEvery command, on %d threads\n\n| Compared | Command | First, ms | Second, ms | "
           "Ratio |\n|---|---|--:|--:|--:|\n",
           scu_thread_count());
    for (int ranking = 0; ranking < RANKINGS; ranking++) {
        GArray *entries = rankings[ranking];
        g_array_sort(entries, worst_first);
        for (guint i = 0; i < MIN(entries->len, worst); i++)
            print_entry(i == 0 ? titles[ranking] : "", &g_array_index(entries, Entry, i), "");
        if (entries->len > 2 * worst)
            print_entry("", &g_array_index(entries, Entry, entries->len / 2), "The median: ");
    }
}

int main(int argc, char **argv)
{
    Options options = {.layers = 50, .count_scale = 1};
    const GOptionEntry entries[] = {
        {"all", 'a', 0, G_OPTION_ARG_NONE, &options.prints_all, "Also print every row"},
        {"sides", 's', 0, G_OPTION_ARG_STRING, &options.sides,
         "Only grow the canvas, through these sides", "512,4096,12952"},
        {"layers", 'l', 0, G_OPTION_ARG_INT, &options.layers, "The layers on that canvas", "50"},
        {"library", 'i', 0, G_OPTION_ARG_NONE, &options.library_only,
         "Leave out the busy core and the command line"},
        {"things", 't', 0, G_OPTION_ARG_STRING, &options.things,
         "Only multiply things, such as 'layers|lines', or . for all", "PATTERN"},
        {"scale", 'x', 0, G_OPTION_ARG_DOUBLE, &options.count_scale, "Scale their numbers", "1"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[PATTERN OF COMMAND NAMES]");
    g_option_context_add_main_entries(context, entries, NULL);
    GError *error = NULL;
    g_option_context_parse(context, &argc, &argv, &error);
    bench_check(error);
    options.pattern = argv[1];

    setvbuf(stdout, NULL, _IOLBF, 0);
    bench_enter_scratch_folder();
    for (int ranking = 0; ranking < RANKINGS; ranking++)
        rankings[ranking] = g_array_new(false, false, sizeof(Entry));
    if (options.sides || !options.things)
        sweep_sizes(&options);
    if (options.things || !options.sides)
        sweep_counts(&options);
    print_rankings();
    return 0;
}
