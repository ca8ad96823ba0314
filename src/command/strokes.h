#pragma once

#include "command/command.h"

/* A new array of the ScuPenSample in a list of points, of which there must be at least one. */
GArray *scu_arg_samples(const ScuCall *call, const char *name, GError **error);
