#include "cli.h"
#include "ticker.h"

#include <scumble/formats.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A line on the terminal that follows one file's reading and writing. */
typedef struct {
    char *label;
    ScuProgress *reading, *writing;
    Ticker *ticker; /* NULL if there is no terminal */
} Meter;

static void draw_meter(void *data)
{
    const Meter *meter = data;
    double done = scu_progress_fraction(meter->reading) + scu_progress_fraction(meter->writing);
    /* The cursor goes back, so that a message can take the line. */
    fprintf(stderr, "%3d%% %.70s\033[K\r", (int)(50 * done), meter->label);
}

static Meter *meter_new(const char *path, int number, int count)
{
    Meter *meter = g_new(Meter, 1);
    g_autofree char *name = g_filename_display_basename(path);
    *meter = (Meter){g_strdup_printf("[%d/%d] %s", number, count, name), scu_progress_new(),
                     scu_progress_new()};
    if (isatty(STDERR_FILENO)) {
        draw_meter(meter);
        meter->ticker = ticker_start(draw_meter, meter);
    }
    return meter;
}

static void meter_free(Meter *meter)
{
    if (meter->ticker) {
        ticker_stop(meter->ticker);
        fputs("\033[K", stderr);
    }
    scu_progress_unref(meter->reading);
    scu_progress_unref(meter->writing);
    g_free(meter->label);
    g_free(meter);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Meter, meter_free)

static bool keeps_layers(const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : ".", -1);
    const ScuFormatInfo *format;
    for (int i = 0; (format = scu_format_info(i)); i++) {
        if (g_strv_contains(format->extensions, extension + 1))
            return format->abilities & SCU_FORMAT_LAYERS;
    }
    return true;
}

static bool convert_file(const char *input, const char *output, json_object *export, int number,
                         int count, GError **error)
{
    g_autoptr(Meter) meter = meter_new(input, number, count);
    g_autoptr(ScuSession) session = scu_session_new();
    bool by_layer = g_strcmp0(text_of(export, "pages"), "layers") == 0;
    if (!check_distinct(input, output, export, error) ||
        !open_file(session, input, !by_layer && !keeps_layers(output), meter->reading, error))
        return false;
    set_text(export, "path", output);
    g_autoptr(json_object) reply = send_request(session, export, meter->writing, error);
    return reply;
}

static char *output_for(const char *input, const char *format, const char *folder)
{
    g_autofree char *own_folder = g_path_get_dirname(input);
    g_autofree char *stem = g_path_get_basename(input);
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    g_autofree char *name = g_strconcat(stem, format[0] == '.' ? "" : ".", format, NULL);
    return g_build_filename(folder ? folder : own_folder, name, NULL);
}

/* The same for a file however its path is spelled. */
static char *real_name(const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

static int convert_many(char **inputs, const char *format, const char *folder, json_object *export)
{
    /* No result may replace a file that is being converted, or another result. */
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int count = (int)g_strv_length(inputs);
    for (int i = 0; i < count; i++)
        g_hash_table_add(taken, real_name(inputs[i]));

    /* The user has typed none of the results' names. */
    if (!text_of(export, "overwrite"))
        json_object_object_add(export, "overwrite", json_object_new_boolean(false));
    int failures = 0;
    for (int i = 0; i < count; i++) {
        g_autofree char *output = output_for(inputs[i], format, folder);
        g_autofree char *real_output = real_name(output);
        g_autoptr(GError) error = NULL;
        if (g_hash_table_contains(taken, real_output))
            g_set_error(&error, SCU_ERROR, SCU_ERROR_INVALID,
                        "\"%s\" is one of the files being converted, or the result of one", output);
        else if (convert_file(inputs[i], output, export, i + 1, count, &error))
            g_hash_table_add(taken, g_steal_pointer(&real_output));
        if (error) {
            fprintf(stderr, "scumble: %s: %s\n", inputs[i], error->message);
            failures++;
        }
    }
    if (failures > 0)
        fprintf(stderr, "scumble: %d of %d files were not converted\n", failures, count);
    return failures > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

int convert_main(const Subcommand *self, char **arguments)
{
    g_autofree char *format = NULL;
    g_autofree char *folder = NULL;
    const GOptionEntry options[] = {
        {"to", 't', 0, G_OPTION_ARG_FILENAME, &format,
         "Convert every file to this format, such as png, keeping its name", "FORMAT"},
        {"into", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
         "With --to, write there and not beside each file", "FOLDER"},
        {0},
    };
    g_autoptr(json_object) export = new_request("export", NULL);
    g_auto(GStrv) operands = parse_arguments(self, arguments, options, export);
    if (!operands)
        return EXIT_USAGE;
    if (format && folder && g_mkdir_with_parents(folder, 0777) != 0) {
        fprintf(stderr, "scumble: Cannot make the folder \"%s\": %m\n", folder);
        return EXIT_FAILURE;
    }
    if (format)
        return convert_many(operands, format, folder, export);
    if (folder || g_strv_length(operands) != 2)
        return report_misuse(self, "Give a file and its result, or --to and any number of files");

    g_autoptr(GError) error = NULL;
    return convert_file(operands[0], operands[1], export, 1, 1, &error) ? EXIT_SUCCESS
                                                                        : report_failure(error);
}
