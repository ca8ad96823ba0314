/* Every command, at random and with autosave on, while other programs copy, replace, restore and
 * move the painting's file:
 *
 *     build/bench/bench-soak [SECONDS [SEED [LOG]]]
 *
 * The budgets are small, so that tiles are dropped and steps forgotten all along. It is meant to be
 * run under the sanitizers too. LOG gets each command and each program before it runs. */
#include "soak.h"

#include <glib/gstdio.h>
#include <malloc.h>
#include <scumble/store.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROUNDS = 10, MEMORY_BUDGET = 32 << 20, MOST_UNDISTURBED_COMMANDS = 100 };

void soak_log(Soak *soak, const char *format, ...)
{
    if (!soak->log)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    fprintf(soak->log, "%s\n", line);
    fflush(soak->log);
}

static long resident_mb(void)
{
    g_autofree char *pages = NULL;
    g_file_get_contents("/proc/self/statm", &pages, NULL, NULL);
    return atol(strchr(pages, ' ')) * sysconf(_SC_PAGESIZE) >> 20;
}

static void print_row(const Soak *soak, double seconds)
{
    ScuPainting *painting = scu_session_painting(soak->session);
    g_autofree char *path = scu_painting_file(painting);
    GStatBuf file;
    g_assert_no_errno(g_stat(path, &file));
    printf("| %.0f | %ld | %ld | %ld | %ld | %ld MB | %zu MB | %ld MB | %d |\n", seconds,
           soak->commands, soak->refused, soak->disturbances, soak->conflicts, resident_mb(),
           mallinfo2().uordblks >> 20, (long)file.st_size >> 20, scu_painting_undo_count(painting));
    fflush(stdout);
}

static void start_painting(Soak *soak)
{
    /* A file above 16 MB is copied in another way. */
    int history_mb = g_rand_boolean(soak->rand) ? 6 : 32;
    g_autofree char *start =
        g_strdup_printf("{'op':'new','width':%d,'height':%d}", SOAK_SIDE, SOAK_SIDE);
    g_autofree char *save = g_strdup_printf(
        "{'op':'save','path':'soak.scumble','autosave':true,'history_mb':%d}", history_mb);
    soak_run(soak, start);
    soak_run(soak, save);
}

static void paint_undisturbed(Soak *soak)
{
    for (int left = g_rand_int_range(soak->rand, 0, MOST_UNDISTURBED_COMMANDS); left > 0; left--) {
        soak_run_any(soak);
        g_autoptr(GError) failure = NULL;
        scu_painting_save_state(scu_session_painting(soak->session), &failure);
        g_assert_no_error(failure);
    }
}

int main(int count, char **arguments)
{
    double seconds = count > 1 ? atof(arguments[1]) : 3600;
    g_autoptr(GRand) rand = g_rand_new_with_seed(count > 2 ? atoi(arguments[2]) : 1);
    FILE *log = count > 3 ? fopen(arguments[3], "w") : NULL;
    bench_enter_scratch_folder();
    scu_set_memory_budget(MEMORY_BUDGET);
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(GHashTable) carried_out =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Soak soak = {session, rand, log, carried_out, hashes};
    start_painting(&soak);

    printf("| Seconds | Commands | Refused | Other programs | Conflict copies | Resident "
           "| On the heap | File | Undo steps |\n|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    double start = bench_now_ms();
    for (int round = 1; round <= ROUNDS; round++) {
        soak_reset_inputs(&soak);
        while (bench_now_ms() - start < 1000 * seconds * round / ROUNDS) {
            paint_undisturbed(&soak);
            soak_disturb(&soak);
        }
        if (round == ROUNDS)
            soak_run_the_rest(&soak);
        print_row(&soak, (bench_now_ms() - start) / 1000);
        soak_reopen(&soak);
    }
    printf("\n%u different commands were carried out.\n", g_hash_table_size(carried_out));
    g_free(soak.hash);
    return log ? fclose(log) : 0;
}
