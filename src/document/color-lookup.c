#include "document/color-lookup.h"

#include "base/error.h"
#include "document/adjustment-compilers.h"
#include "io/values.h"

const ScuField scu_color_lookup_fields[] = {
    {"table", SCU_FIELD_OBJECT,
     "The table. Its `side` is from 2 to 33. Its `values` are side³ RGB colours, with blue varying "
     "fastest, as 16-bit big-endian samples in base64.",
     .required = true},
    {0},
};

json_object *scu_lookup_table_new(int side, const uint16_t *samples)
{
    size_t count = scu_lookup_sample_count(side);
    g_autofree uint16_t *stored = g_new(uint16_t, count);
    for (size_t i = 0; i < count; i++)
        stored[i] = GUINT16_TO_BE(samples[i]);
    g_autofree char *values = g_base64_encode((const guchar *)stored, count * sizeof *stored);
    json_object *table = json_object_new_object();
    json_object_object_add(table, "side", json_object_new_int(side));
    json_object_object_add(table, "values", json_object_new_string(values));
    return table;
}

uint16_t *scu_lookup_table_read(json_object *table, int *side, GError **error)
{
    static const ScuField fields[] = {
        {"side", SCU_FIELD_INT, .required = true, .min = 2, .max = SCU_MAX_LOOKUP_SIDE},
        {"values", SCU_FIELD_TEXT, .required = true},
        {0},
    };
    if (!scu_fields_check((const ScuField *[]){fields, NULL}, table, "member of \"table\"", error))
        return NULL;
    *side = (int)scu_member_number(table, "side", 0);
    size_t count = scu_lookup_sample_count(*side);
    gsize size;
    g_autofree uint16_t *samples =
        (uint16_t *)g_base64_decode(scu_member_text(table, "values", ""), &size);
    if (size != count * sizeof *samples) {
        scu_set_error(error, SCU_ERROR_INVALID, "A table of that side needs %zu 16-bit values",
                      count);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        samples[i] = GUINT16_FROM_BE(samples[i]);
    return g_steal_pointer(&samples);
}

bool scu_compile_color_lookup(json_object *description, ScuAdjustment *adjustment, GError **error)
{
    int side;
    g_autofree uint16_t *samples =
        scu_lookup_table_read(scu_member(description, "table"), &side, error);
    if (!samples)
        return false;
    scu_adjustment_add_stage(adjustment, SCU_STAGE_LOOKUP);
    SCU_PUT_SETTINGS(adjustment, side);
    for (size_t i = 0; i < scu_lookup_sample_count(side); i++)
        SCU_PUT_SETTINGS(adjustment, samples[i] / (double)UINT16_MAX);
    SCU_PUT_SETTINGS(adjustment, 0);
    return true;
}
