#include "fuzz.h"

#include <glib/gstdio.h>
#include <unistd.h>

static GPtrArray *targets;

void fuzz_register(const FuzzTarget *target)
{
    if (!targets)
        targets = g_ptr_array_new();
    g_ptr_array_add(targets, (void *)target);
}

const GPtrArray *fuzz_targets(void)
{
    return targets;
}

GPtrArray *fuzz_seeds(const FuzzTarget *target)
{
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    target->add_seeds(seeds);
    return seeds;
}

char *fuzz_file(const char *name, GBytes *contents)
{
    g_autofree char *folder =
        g_strdup_printf("%s/scumble-fuzz-%d", g_get_user_cache_dir(), getpid());
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    char *path = g_build_filename(folder, name, NULL);
    g_unlink(path);
    if (contents) {
        gsize size;
        const char *data = g_bytes_get_data(contents, &size);
        g_assert_true(g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                               0600, NULL));
    }
    return path;
}
