/* Descriptions of adjustments and fills, as commands are given them. */
#pragma once

#include "command/command.h"

/* A new copy in which a pattern's "path" has been read into its "image". */
json_object *scu_call_read_description(ScuCall *call, json_object *given, GError **error);

/* Gives the draft's layer the "adjustment" argument, and draws it if it is a fill. */
bool scu_call_describe_layer(ScuCall *call, ScuLayerId id, GError **error);
