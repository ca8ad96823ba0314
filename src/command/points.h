/* Arguments that are places on the canvas. */
#pragma once

#include "base/json.h"

#define SCU_COORDINATES .min = -SCU_MAX_COORDINATE, .max = SCU_MAX_COORDINATE

/* A list of at least `least` points, as an array of doubles: x and y, and with `pressure`, that
 * too, which is 1 where it is left out. */
GArray *scu_points_from_json(json_object *list, const char *name, size_t least, bool pressure,
                             GError **error);
/* The same for a path that is followed pixel by pixel, whose length is therefore limited. */
GArray *scu_path_from_json(json_object *list, const char *name, size_t least, GError **error);
