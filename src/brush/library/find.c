/* Finding a brush by its name. A script names its brush in every stroke, so the last few that came
 * from files are cached, with the mip-maps that painting has made for them. */
#include "brush/library/defaults.h"
#include "brush/library/library.h"

#include <glib/gstdio.h>

enum { CACHE_SIZE = 8 };

typedef struct {
    char *key;
    ScuBrush *brush;
} CacheEntry;

static GMutex lock;
static CacheEntry cache[CACHE_SIZE];
static size_t oldest;

/* NULL for a file so fresh that it could change again within the same tick of its clock. */
static char *key_for(const char *path, const char *wanted, const char *name)
{
    GStatBuf about;
    if (g_stat(path, &about) != 0 || about.st_ctime + 1 >= g_get_real_time() / G_USEC_PER_SEC)
        return NULL;
    return g_strdup_printf("%ju %ju %jd %s\n%s\n%s", (uintmax_t)about.st_dev,
                           (uintmax_t)about.st_ino, (intmax_t)about.st_ctime, path, wanted,
                           name ? name : "");
}

static ScuBrush *cache_find(const char *key)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (size_t i = 0; i < CACHE_SIZE; i++) {
        if (g_strcmp0(cache[i].key, key) == 0)
            return scu_brush_ref(cache[i].brush);
    }
    return NULL;
}

static void cache_add(const char *key, const ScuBrush *brush)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    CacheEntry *slot = &cache[oldest++ % CACHE_SIZE];
    g_free(slot->key);
    g_clear_pointer(&slot->brush, scu_brush_unref);
    *slot = (CacheEntry){g_strdup(key), scu_brush_ref(brush)};
}

/* An installed brush goes by its `name` in the library, whatever its file calls it. */
static ScuBrush *load(const char *path, const char *wanted, const char *name, GError **error)
{
    g_autofree char *key = key_for(path, wanted, name);
    ScuBrush *brush = key ? cache_find(key) : NULL;
    if (brush)
        return brush;
    g_autoptr(ScuBrushFile) file = scu_brush_file_read(path, wanted, NULL, error);
    if (!file)
        return NULL;
    brush = scu_brush_ref(scu_brush_file_at(file, 0)->brush);
    if (name) {
        g_free(brush->name);
        brush->name = g_strdup(name);
    }
    if (key)
        cache_add(key, brush);
    return brush;
}

static bool looks_like_a_file(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (const char *const *extension = scu_brush_extensions; *extension; extension++) {
        g_autofree char *suffix = g_strconcat(".", *extension, NULL);
        if (strstr(lower, suffix))
            return true;
    }
    return *name == '/' || *name == '.';
}

ScuBrush *scu_brush_find_checked(const char *name, ScuPathCheck allows, const void *context,
                                 GError **error)
{
    g_autofree char *installed = scu_library_path(name);
    if (installed)
        return load(installed, "", name, error);
    if (scu_default_brush_exists(name))
        return scu_default_brush(name);

    /* Both the path and the brush's name may hold a #, so try the longest path first. */
    g_autoptr(GError) refusal = NULL;
    g_autofree char *path = g_strndup(name, PATH_MAX);
    for (char *end = path + strlen(path); end; end = strrchr(path, '#')) {
        *end = '\0';
        const char *wanted = name + (end - path);
        if ((!allows || allows(context, path, refusal ? NULL : &refusal)) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return load(path, wanted + (*wanted == '#'), NULL, error);
    }
    if (!looks_like_a_file(name))
        scu_library_fail_unknown(name, error);
    else if (refusal)
        g_propagate_error(error, g_steal_pointer(&refusal));
    else
        scu_set_error(error, SCU_ERROR_NOT_FOUND, "There is no brush file for \"%s\"", name);
    return NULL;
}

ScuBrush *scu_brush_find(const char *name, GError **error)
{
    return scu_brush_find_checked(name, NULL, NULL, error);
}
