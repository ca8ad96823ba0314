#include "lines/simplify.h"

#include <stdbool.h>

GArray *scu_simplify(const void *items, guint first, guint last, guint longest_step,
                     ScuDepartureFunc departure)
{
    GArray *kept = g_array_new(false, false, sizeof(guint));
    g_autoptr(GArray) ends = g_array_new(false, false, sizeof(guint)); /* a stack, nearest on top */
    g_array_append_val(kept, first);
    for (guint from = first; from < last;) {
        if (ends->len == 0)
            g_array_append_vals(ends, &(guint){from + MIN(longest_step, last - from)}, 1);
        guint to = g_array_index(ends, guint, ends->len - 1), worst = to;
        double most = 1;
        for (guint i = from + 1; i < to; i++) {
            double amount = departure(items, i, from, to);
            worst = amount > most ? i : worst;
            most = MAX(most, amount);
        }
        if (worst != to) {
            g_array_append_val(ends, worst);
            continue;
        }
        g_array_append_val(kept, to);
        g_array_set_size(ends, ends->len - 1);
        from = to;
    }
    return kept;
}
