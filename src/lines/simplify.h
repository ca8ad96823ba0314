/* Ramer, Douglas and Peucker's simplification, for any row of things that can be interpolated. */
#pragma once

#include <glib.h>

/* How far an item lies from what two on either side of it imply. Up to 1 is near enough. */
typedef double (*ScuDepartureFunc)(const void *items, guint index, guint from, guint to);

/* A new array of the guint indices to keep, from `first` to `last` and with both. No two in a row
 * are more than `longest_step` apart, which bounds the time of the worst case. */
GArray *scu_simplify(const void *items, guint first, guint last, guint longest_step,
                     ScuDepartureFunc departure);
