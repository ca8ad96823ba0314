#include "recording.h"

#include "support/measure.h"

#include <stdio.h>

const char *recording_from_arguments(int argc, char **argv, const GOptionEntry *entries)
{
    g_autoptr(GOptionContext) context = g_option_context_new("RECORDING");
    g_option_context_set_summary(context, "The recording has lines of \"seconds x y pressure\", as "
                                          "libmypaint's tests/events/painting30sec.dat does.");
    g_option_context_add_main_entries(context, entries, NULL);
    if (g_option_context_parse(context, &argc, &argv, NULL) && argc == 2)
        return argv[1];
    g_autofree char *help = g_option_context_get_help(context, true, NULL);
    fputs(help, stderr);
    exit(2);
}

GArray *recording_read(const char *path, double seconds, double scale)
{
    g_autofree char *text = NULL;
    GError *error = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    bench_check(error);
    GArray *samples = g_array_new(false, false, sizeof(ScuPenSample));
    for (char *rest = text;;) {
        double numbers[4];
        const char *line = rest;
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            numbers[i] = g_ascii_strtod(rest, &rest);
        if (rest == line || numbers[0] > seconds)
            return samples;
        ScuPenSample sample = {numbers[0], numbers[1] * scale, numbers[2] * scale, numbers[3]};
        g_array_append_val(samples, sample);
    }
}

GArray *recording_of_loops(int side, double seconds)
{
    const double samples_a_second = 200;
    GArray *samples = g_array_new(false, false, sizeof(ScuPenSample));
    for (int i = 0; i < seconds * samples_a_second; i++) {
        double time = i / samples_a_second;
        ScuPenSample sample = {time, side * (0.5 + 0.35 * sin(0.9 * time) + 0.08 * sin(7 * time)),
                               side * (0.5 + 0.35 * sin(0.7 * time + 1) + 0.08 * cos(7 * time)),
                               0.65 + 0.3 * sin(3 * time)};
        g_array_append_val(samples, sample);
    }
    return samples;
}
