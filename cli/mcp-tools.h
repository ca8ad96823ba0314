/* Script commands as an assistant's tools. One thread at a time may use them. */
#pragma once

#include <scumble/session.h>

typedef struct Tools Tools;

/* They touch files only under these folders, ended by NULL. */
Tools *tools_new(const char *const *folders, GError **error);
/* False if changes to a painting with autosave could not be written. */
bool tools_flush(Tools *tools, GError **error);
void tools_free(Tools *tools);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tools, tools_free)

/* Borrowed: the protocol's list of tools. */
json_object *tools_list(const Tools *tools);
/* The protocol's result of a call, which may say that the command failed. NULL for no such tool. */
json_object *tools_call(Tools *tools, const char *name, json_object *arguments,
                        ScuProgress *progress);
