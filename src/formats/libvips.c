#include "formats/libvips.h"

#include "base/error.h"

#include <dlfcn.h>

#define LIBRARY "libvips.so.42"

ScuLibvips scu_libvips;

/* Its warnings are about oddities that it has coped with, and a library should not print. */
static void drop_message(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                         const char *message G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
}

/* Gives what went wrong, or NULL. */
static void *load(void *unused G_GNUC_UNUSED)
{
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return g_strdup(dlerror());
    bool complete = true;
#define FIND(name) complete &= (scu_libvips.name = dlsym(library, #name)) != NULL;
    SCU_LIBVIPS_FUNCTIONS(FIND)
#undef FIND
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, drop_message, NULL);
    if (!complete || scu_libvips.vips_init("scumble") != 0)
        return g_strdup("the installed version does not start");
    /* Each file is read once, so its cache would only hold on to memory. */
    scu_libvips.vips_cache_set_max(0);
    return NULL;
}

bool scu_libvips_load(GError **error)
{
    static GOnce once = G_ONCE_INIT;
    const char *fault = g_once(&once, load, NULL);
    return !fault || scu_fail(error, SCU_ERROR_UNSUPPORTED,
                              "This format needs libvips, which could not be loaded: %s", fault);
}

bool scu_libvips_fail(GError **error, ScuError code, const char *sentence)
{
    /* Lines of "where: what", of which the first has the cause. */
    g_autofree char *lines = scu_libvips.vips_error_buffer_copy();
    lines[strcspn(lines, "\n")] = '\0';
    const char *colon = strstr(lines, ": ");
    g_autofree char *reason = g_utf8_make_valid(colon ? colon + 2 : lines, -1);
    return scu_fail(error, code, "%s%s%s", sentence, *reason ? ": " : "", reason);
}
