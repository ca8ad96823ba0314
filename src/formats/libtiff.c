#include "formats/libtiff.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#define LIBRARY "libtiff.so.6"

ScuLibtiff scu_libtiff;

/* Gives what went wrong, or NULL. */
static void *load(void *unused G_GNUC_UNUSED)
{
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    bool complete = library != NULL;
#define FIND(name) complete = complete && (scu_libtiff.name = dlsym(library, #name)) != NULL;
    SCU_LIBTIFF_FUNCTIONS(FIND)
#undef FIND
    return complete ? NULL : g_strdup(dlerror());
}

static tmsize_t read_bytes(thandle_t context, void *to, tmsize_t wanted)
{
    ScuTiff *tiff = context;
    size_t start = MIN(tiff->position, tiff->bytes.left);
    size_t size = MIN((size_t)wanted, tiff->bytes.left - start);
    memcpy(to, tiff->bytes.at + start, size);
    tiff->position += size;
    return (tmsize_t)size;
}

static tmsize_t write_nothing(thandle_t context G_GNUC_UNUSED, void *from G_GNUC_UNUSED,
                              tmsize_t size G_GNUC_UNUSED)
{
    return -1;
}

static toff_t seek(thandle_t context, toff_t offset, int from)
{
    ScuTiff *tiff = context;
    uint64_t origin = from == SEEK_CUR ? tiff->position : from == SEEK_END ? tiff->bytes.left : 0;
    tiff->position = origin + offset;
    return tiff->position;
}

static int close_nothing(thandle_t context G_GNUC_UNUSED)
{
    return 0;
}

static toff_t measure(thandle_t context)
{
    return ((const ScuTiff *)context)->bytes.left;
}

static int map(thandle_t context, void **start, toff_t *size)
{
    *start = (void *)((const ScuTiff *)context)->bytes.at;
    *size = measure(context);
    return true;
}

/* With no context it only keeps libtiff from printing, as a warning is of something that it has
 * coped with. */
G_GNUC_PRINTF(4, 0)
static int take_message(TIFF *handle G_GNUC_UNUSED, void *context, const char *module G_GNUC_UNUSED,
                        const char *format, va_list arguments)
{
    ScuTiff *tiff = context;
    if (tiff) {
        g_autofree char *message = g_strdup_vprintf(format, arguments);
        g_free(tiff->last_error);
        tiff->last_error = g_utf8_make_valid(message, -1);
    }
    return true;
}

ScuTiff *scu_tiff_open(GBytes *bytes, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    const char *fault = g_once(&once, load, NULL);
    if (fault) {
        scu_set_error(error, SCU_ERROR_UNSUPPORTED,
                      "This format needs libtiff, which could not be loaded: %s", fault);
        return NULL;
    }
    g_autoptr(ScuTiff) tiff = g_new0(ScuTiff, 1);
    tiff->bytes = scu_reader_of(bytes);
    TIFFOpenOptions *options = scu_libtiff.TIFFOpenOptionsAlloc();
    scu_libtiff.TIFFOpenOptionsSetErrorHandlerExtR(options, take_message, tiff);
    scu_libtiff.TIFFOpenOptionsSetWarningHandlerExtR(options, take_message, NULL);
    tiff->handle = scu_libtiff.TIFFClientOpenExt("TIFF", "r", tiff, read_bytes, write_nothing, seek,
                                                 close_nothing, measure, map, NULL, options);
    scu_libtiff.TIFFOpenOptionsFree(options);
    return tiff->handle || scu_tiff_fail(tiff, error) ? g_steal_pointer(&tiff) : NULL;
}

void scu_tiff_close(ScuTiff *tiff)
{
    if (tiff->handle)
        scu_libtiff.TIFFClose(tiff->handle);
    g_free(tiff->last_error);
    g_free(tiff);
}

bool scu_tiff_fail(const ScuTiff *tiff, GError **error)
{
    return scu_fail(error, SCU_ERROR_DAMAGED, "The image is damaged: %s",
                    tiff->last_error ? tiff->last_error : "its pixels are cut short");
}
