#include "effects/field-kernels.h"

/* Each thread keeps its own, which is safe as drawing never waits for another tile. */
static float *scratch_floats(size_t count)
{
    static GPrivate key = G_PRIVATE_INIT((GDestroyNotify)g_array_unref);
    GArray *scratch = g_private_get(&key);
    if (!scratch) {
        scratch = g_array_new(false, true, sizeof(float));
        g_private_set(&key, scratch);
    }
    g_array_set_size(scratch, MAX(scratch->len, count + SCU_WIDEST_VECTOR));
    size_t past = (uintptr_t)scratch->data / sizeof(float) % SCU_WIDEST_VECTOR;
    return (float *)scratch->data + SCU_WIDEST_VECTOR - past;
}

void scu_scratch_fields(ScuScalarField *fields, int count, int margin)
{
    int stride = ((SCU_TILE_SIDE + 2 * margin - 1) / SCU_WIDEST_VECTOR + 2) * SCU_WIDEST_VECTOR;
    size_t area = (size_t)stride * stride;
    float *values = scratch_floats(count * area);
    for (int i = 0; i < count; i++)
        fields[i] = (ScuScalarField){values + i * area, stride, margin};
}
