/* The "table" of a colour lookup, whose form its field describes. */
#pragma once

#include "base/fields.h"

#include <stdint.h>

enum { SCU_MAX_LOOKUP_SIDE = 33 };

extern const ScuField scu_color_lookup_fields[];

static inline size_t scu_lookup_sample_count(int side)
{
    return (size_t)3 * side * side * side;
}

/* These two have samples in the machine's byte order. */
json_object *scu_lookup_table_new(int side, const uint16_t *samples);
uint16_t *scu_lookup_table_read(json_object *table, int *side, GError **error);
