/* Files that are made from a painting, on a copy of it, while painting goes on. */
#pragma once

#include "interact/core/editor.h"

typedef struct {
    json_object *commands; /* a list; the last is an export */
    char *from;            /* a native file, or NULL for the open painting as it is now */
    bool needs_history;    /* which, like the time-lapse, is in the open painting's file */
    char *book;            /* a folder whose pages are exported instead, or NULL */
} ScuExportRequest;

/* These take the request's members. In the first, the export has its "path" already. */
void scu_export(ScuEditor *editor, ScuExportRequest request);
/* The extensions are the format's, without their dots. */
void scu_ask_where_to_export(ScuEditor *editor, ScuExportRequest request, const char *title,
                             const char *format_name, const char *const *extensions);

/* Asks for a folder, and makes a new one in it. */
void scu_export_layers(ScuEditor *editor);
