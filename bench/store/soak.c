/* Random commands with autosave on, for as long as it is asked to:
 *
 *     build/bench/bench-soak [SECONDS [SEED [LOG]]]
 *
 * The budgets are small, so that tiles are dropped and steps forgotten all along. Ten times over it
 * prints its memory, then closes the file, checks it, and opens it again at the same hash. It is
 * meant to be run under the sanitizers too. LOG gets each command before it runs. */
#include "store/chance.h"
#include "support/measure.h"

#include <glib/gstdio.h>
#include <malloc.h>
#include <scumble/store.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIDE = 400, ROUNDS = 10, MEMORY_BUDGET = 32 << 20 };

static long resident_mb(void)
{
    g_autofree char *pages = NULL;
    g_file_get_contents("/proc/self/statm", &pages, NULL, NULL);
    return atol(strchr(pages, ' ')) * sysconf(_SC_PAGESIZE) >> 20;
}

static json_object *ask(ScuSession *session, const char *command)
{
    GError *error = NULL;
    json_object *reply = scu_session_call_text(session, command, NULL, &error);
    bench_check(error);
    return reply;
}

static void reopen(ScuSession *session)
{
    g_autoptr(json_object) before = ask(session, "{'op':'hash'}");
    bench_run(session, "{'op':'new','width':1,'height':1}");
    bench_run(session, "{'op':'check','path':'soak.scumble'}");
    bench_run(session, "{'op':'open','path':'soak.scumble','autosave':true}");
    g_autoptr(json_object) after = ask(session, "{'op':'hash'}");
    g_assert_true(json_object_equal(before, after));
}

/* Says whether it was carried out. One that is refused must have changed nothing. */
static bool run_one(ScuSession *session, GRand *rand, FILE *log)
{
    g_autoptr(json_object) command = chance_command(session, rand, CHANCE_EVERYTHING, SIDE);
    if (log) {
        fprintf(log, "%s\n", json_object_to_json_string(command));
        fflush(log);
    }
    ScuPainting *painting = scu_session_painting(session);
    g_autoptr(ScuDocument) before = scu_document_ref(scu_painting_document(painting));
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = scu_session_call(session, command, NULL, &error);
    g_assert_true(reply ? !error : error && scu_painting_document(painting) == before);
    g_assert_cmpint(scu_painting_save_state(painting, NULL), !=, SCU_SAVE_FAILED);
    if (log && error)
        fprintf(log, "# %s\n", error->message);
    return reply;
}

int main(int count, char **arguments)
{
    double seconds = count > 1 ? atof(arguments[1]) : 3600;
    g_autoptr(GRand) rand = g_rand_new_with_seed(count > 2 ? atoi(arguments[2]) : 1);
    FILE *log = count > 3 ? fopen(arguments[3], "w") : NULL;
    bench_enter_scratch_folder();
    scu_set_memory_budget(MEMORY_BUDGET);
    g_autoptr(ScuSession) session = scu_session_new();
    bench_run(session, "{'op':'new','width':%d,'height':%d}", SIDE, SIDE);
    bench_run(session, "{'op':'save','path':'soak.scumble','autosave':true,'history_mb':32}");

    printf("| Seconds | Commands | Refused | Resident | On the heap | File | Undo steps |\n"
           "|--:|--:|--:|--:|--:|--:|--:|\n");
    double start = bench_now_ms();
    long commands = 0;
    long refused = 0;
    for (int round = 1; round <= ROUNDS; round++) {
        for (; bench_now_ms() - start < 1000 * seconds * round / ROUNDS; commands++)
            refused += !run_one(session, rand, log);
        GStatBuf file;
        g_assert_no_errno(g_stat("soak.scumble", &file));
        printf("| %.0f | %ld | %ld | %ld MB | %zu MB | %ld MB | %d |\n",
               (bench_now_ms() - start) / 1000, commands, refused, resident_mb(),
               mallinfo2().uordblks >> 20, (long)file.st_size >> 20,
               scu_painting_undo_count(scu_session_painting(session)));
        fflush(stdout);
        reopen(session);
    }
    return log ? fclose(log) : 0;
}
