/* The "effects" argument of `layer.set`, and what `info` says of them. */
#pragma once

#include "command/command.h"

/* Gives them to each of the draft's layers in an array of ScuLayerId. */
bool scu_call_set_effects(ScuCall *call, const GArray *ids, GError **error);

/* A new list, without the pixels of patterns, or NULL if the layer has none. */
json_object *scu_describe_effects(const ScuLayer *layer);
