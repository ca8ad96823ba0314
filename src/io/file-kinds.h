/* Files that painters bring and that cannot be read, or not for the use that they are offered for:
 * what each is, and what to do instead. Thread-safe. */
#pragma once

#include <scumble/core.h>

typedef enum {
    SCU_FILE_UNREADABLE,
    SCU_FILE_PICTURE,
    SCU_FILE_BRUSHES,
    SCU_FILE_PALETTE
} ScuFileUse;

typedef struct {
    const char *name;   /* "a GIMP painting" */
    const char *advice; /* a sentence, without its full stop */
    const char *extensions;
    const char *signature; /* what its content starts with, or NULL */
    ScuFileUse use;        /* that it can be read for */
    bool holds_brushes;    /* that cannot be read */
} ScuFileKind;

/* NULL if its extension says nothing against that use. */
const ScuFileKind *scu_file_kind_by_name(const char *path, ScuFileUse use);
bool scu_file_kind_fail(const ScuFileKind *kind, GError **error);

/* Fails if the content shows it to be of a kind that cannot be read at all. */
bool scu_file_check_readable(GBytes *bytes, GError **error);
