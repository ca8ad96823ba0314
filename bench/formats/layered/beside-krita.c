#include "formats/layered/beside-krita.h"

#include "exchange/table.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Each run starts with nothing waiting for the disk, and Krita with no settings of the user's. */
static double try_command(const Arena *arena, const char *command, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(command, NULL, &words, error))
        return 0;
    g_auto(GStrv) environment = g_get_environ();
    static const char *const homes[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"};
    g_autofree char *home = g_build_filename(arena->folder, "home", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++)
        environment = g_environ_setenv(environment, homes[i], home, TRUE);

    sync();
    int status;
    double start = bench_now_ms();
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    if (!g_spawn_sync(arena->folder, words, environment, flags, NULL, NULL, NULL, NULL, &status,
                      error) ||
        !g_spawn_check_wait_status(status, error))
        g_prefix_error(error, "%s: ", command);
    return bench_now_ms() - start;
}

static double time_command(const Arena *arena, const char *command)
{
    GError *error = NULL;
    double time = try_command(arena, command, &error);
    bench_check(error);
    return time;
}

static void write_painting(const Arena *arena, const char *name, int side, int layers, int depth)
{
    GError *error = NULL;
    g_autoptr(ScuDocument) document = picture_document(side, side, layers, false);
    document->canvas.background = (ScuColor){0};
    g_autofree char *path = g_build_filename(arena->folder, name, NULL);
    scu_format_write(path, &(ScuExport){document, {depth}}, &error);
    bench_check(error);
}

Arena *arena_new(const char *title, int depth, int count, char **arguments)
{
    bool skips_krita = count > 1 && g_str_equal(arguments[1], "--no-krita");
    count -= skips_krita;
    arguments += skips_krita;
    int side = count > 1 ? atoi(arguments[1]) : 4096, layers = count > 2 ? atoi(arguments[2]) : 16;
    g_autofree char *heading =
        g_strdup_printf("%s, %d layers of %d x %d at %d bits", title, layers, side, side, depth);
    bench_heading(heading);
    GError *error = NULL;
    Arena *arena = g_new(Arena, 1);
    *arena = (Arena){.side = side, .has_krita = !skips_krita};
    arena->folder = g_dir_make_tmp("scumble-bench-XXXXXX", &error);
    bench_check(error);
    write_painting(arena, "dense.psd", side, layers, depth);
    write_painting(arena, "speck.psd", 1, 1, depth);

    /* The first run also sets up Krita's resources. */
    double starts[3];
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        starts[i] = arena_krita(arena, "speck.psd", "speck.png");
    arena->krita_start_ms = bench_percentile(starts, G_N_ELEMENTS(starts), 0.5);
    return arena;
}

void arena_free(Arena *arena)
{
    if (arena->has_krita)
        printf("\nKrita's start-up, left out of its times: %.0f ms\n", arena->krita_start_ms);
    g_autofree char *folder = g_shell_quote(arena->folder);
    g_autofree char *command = g_strconcat("rm -r ", folder, NULL);
    time_command(arena, command);
    g_free(arena->folder);
    g_free(arena);
}

double arena_scumble(const Arena *arena, const char *verb, const char *from, const char *to)
{
    g_autofree char *own = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(own);
    g_autofree char *quoted = g_shell_quote(folder);
    g_autofree char *command = g_strdup_printf("%s/../scumble %s %s %s", quoted, verb, from, to);
    g_autofree char *target = g_build_filename(arena->folder, to, NULL);
    double times[3];
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        g_unlink(target);
        times[i] = time_command(arena, command);
    }
    return bench_percentile(times, G_N_ELEMENTS(times), 0.5);
}

double arena_krita(const Arena *arena, const char *from, const char *to)
{
    if (!arena->has_krita)
        return NAN;
    g_autofree char *command =
        g_strdup_printf("xvfb-run -a krita --export --export-filename %s %s", to, from);
    /* Krita 5.1 now and then aborts on a file with layer styles. */
    g_autoptr(GError) error = NULL;
    double time = try_command(arena, command, &error);
    if (error) {
        g_printerr("%s; trying once more\n", error->message);
        time = time_command(arena, command);
    }
    arena_size(arena, to); /* Krita can fail without saying so */
    return time - arena->krita_start_ms;
}

double arena_size(const Arena *arena, const char *name)
{
    g_autofree char *path = g_build_filename(arena->folder, name, NULL);
    GStatBuf status;
    g_assert_no_errno(g_stat(path, &status));
    return (double)status.st_size / 1e6;
}

void arena_row(const Arena *arena, const char *work, double our_ms, const char *krita_file,
               double krita_ms)
{
    if (!arena->has_krita) {
        printf("| %s | %.2f ms | | | |\n", work, our_ms);
        return;
    }
    g_autofree char *peer = krita_file
                                ? g_strdup_printf("Krita (%.0f MB)", arena_size(arena, krita_file))
                                : g_strdup("Krita");
    bench_row(work, our_ms, peer, krita_ms);
}

void arena_disk_row(const Arena *arena, const char *our_file, double our_ms)
{
    double times[3];
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        times[i] = bench_plain_write_ms(arena->folder, (size_t)(1e6 * arena_size(arena, our_file)));
    bench_row("The same", our_ms, "a plain file, synced",
              bench_percentile(times, G_N_ELEMENTS(times), 0.5));
}
