#include "support/measure.h"

#include "base/parallel.h"
#include "base/tier.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

double bench_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_percentile(double *samples, size_t count, double share)
{
    qsort(samples, count, sizeof *samples, compare_times);
    return samples[MAX((size_t)ceil(share * (double)count), 1) - 1];
}

double bench_median_ms(void (*work)(void *context), void *context, int runs)
{
    g_autofree double *times = g_new(double, runs);
    work(context);
    for (int run = 0; run < runs; run++) {
        double start = bench_now_ms();
        work(context);
        times[run] = bench_now_ms() - start;
    }
    return bench_percentile(times, runs, 0.5);
}

double bench_plain_write_ms(const char *folder, size_t size)
{
    static char chunk[1 << 20];
    memset(chunk, 1, sizeof chunk);
    g_autofree char *path = g_build_filename(folder, "plain", NULL);
    double start = bench_now_ms();
    int file = open(path, O_CREAT | O_WRONLY | O_TRUNC, 0600);
    for (size_t done = 0; done < size; done += sizeof chunk)
        g_assert_no_errno((int)write(file, chunk, MIN(sizeof chunk, size - done)));
    fsync(file);
    close(file);
    double time = bench_now_ms() - start;
    unlink(path);
    return time;
}

void bench_heading(const char *title)
{
    g_autofree char *about = NULL;
    g_file_get_contents("/proc/cpuinfo", &about, NULL, NULL);
    const char *model = about ? strstr(about, "model name") : NULL;
    model = model ? strchr(model, ':') + 2 : "Unnamed processor";
    printf("\n%s: %.*s, %d threads, %s\n\n", title, (int)strcspn(model, "\n"), model,
           scu_thread_count(), scu_tier_names[scu_tier()]);
    printf("| Work | Scumble | Peer | Its time | Ratio |\n|---|--:|---|--:|--:|\n");
}

void bench_row(const char *work, double our_ms, const char *peer, double peer_ms)
{
    printf("| %s | %.2f ms | %s | %.2f ms | %.2f× |\n", work, our_ms, peer, peer_ms,
           peer_ms / our_ms);
    fflush(stdout);
}

static char *scratch_folder;

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *about,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void bench_enter_scratch_folder(void)
{
    GError *error = NULL;
    scratch_folder = g_dir_make_tmp("scumble-bench-XXXXXX", &error);
    bench_check(error);
    atexit(remove_scratch_folder);
    g_assert_no_errno(chdir(scratch_folder));
    g_setenv("XDG_DATA_HOME", scratch_folder, true);
    g_setenv("XDG_CONFIG_HOME", scratch_folder, true);
    g_setenv("XDG_STATE_HOME", scratch_folder, true);
}

void bench_check(GError *error)
{
    if (!error)
        return;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

double bench_run(ScuSession *session, const char *command, ...)
{
    va_list values;
    va_start(values, command);
    g_autofree char *text = g_strdup_vprintf(command, values);
    va_end(values);

    GError *error = NULL;
    double start = bench_now_ms();
    json_object_put(scu_session_call_text(session, text, NULL, &error));
    bench_check(error);
    return bench_now_ms() - start;
}
