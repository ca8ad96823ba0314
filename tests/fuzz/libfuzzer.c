/* libFuzzer's way in. FUZZ_TARGET names the target, whose seeds go to the folder FUZZ_CORPUS. */
#include "fuzz.h"

#include "base/parallel.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const FuzzTarget *chosen;

static void write_seeds(const char *folder)
{
    g_autoptr(GPtrArray) seeds = fuzz_seeds(chosen);
    for (guint i = 0; i < seeds->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/seed-%u", folder, i);
        gsize size;
        const char *data = g_bytes_get_data(seeds->pdata[i], &size);
        g_assert_true(g_file_set_contents(path, data, (gssize)size, NULL));
    }
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    const GPtrArray *targets = fuzz_targets();
    for (guint i = 0; i < targets->len; i++) {
        const FuzzTarget *target = targets->pdata[i];
        if (!g_getenv("FUZZ_TARGET"))
            puts(target->name);
        else if (g_str_equal(g_getenv("FUZZ_TARGET"), target->name))
            chosen = target;
    }
    if (!chosen)
        exit(g_getenv("FUZZ_TARGET") ? EXIT_FAILURE : EXIT_SUCCESS);
    scu_set_thread_count(1);
    if (g_getenv("FUZZ_CORPUS"))
        write_seeds(g_getenv("FUZZ_CORPUS"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) input = g_bytes_new(data, size);
    chosen->run(input);
    return 0;
}
