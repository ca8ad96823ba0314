#include "io/file.h"

#include "base/error.h"
#include "base/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

GBytes *scu_file_read(const char *path, GError **error)
{
    /* Opening a pipe would wait for ever. */
    struct stat status;
    const char *fault = stat(path, &status) != 0   ? g_strerror(errno)
                        : S_ISDIR(status.st_mode)  ? _("it is a folder")
                        : !S_ISREG(status.st_mode) ? _("it is not an ordinary file")
                                                   : NULL;
    if (fault) {
        g_autofree char *shown = g_filename_display_name(path);
        scu_set_error(error, SCU_ERROR_IO, "Could not read \"%s\": %s", shown, fault);
        return NULL;
    }
    return scu_path_map(path, error);
}

const char *scu_file_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, G_DIR_SEPARATOR) ? dot : path + strlen(path);
}

char *scu_file_stem(const char *path)
{
    char *name = g_filename_display_basename(path);
    size_t length = scu_file_extension(name) - name;
    if (length > 0)
        name[length] = '\0';
    return name;
}

void scu_name_file_in_error(GError **error, const char *path, GBytes *content, ScuFileUse use)
{
    if (!error || g_error_matches(*error, SCU_ERROR, SCU_ERROR_CANCELLED))
        return;
    /* What its content shows counts for more than its name. */
    bool not_understood = g_error_matches(*error, SCU_ERROR, SCU_ERROR_UNSUPPORTED) ||
                          g_error_matches(*error, SCU_ERROR, SCU_ERROR_DAMAGED);
    const ScuFileKind *kind = not_understood && scu_file_check_readable(content, NULL)
                                  ? scu_file_kind_by_name(path, use)
                                  : NULL;
    if (kind) {
        g_clear_error(error);
        scu_file_kind_fail(kind, error);
    }
    g_autofree char *shown = g_filename_display_name(path);
    g_prefix_error(error, _("Could not read \"%s\". "), shown);
}
