#include "formats/color-table.h"

#include "base/parallel.h"
#include "formats/profile.h"

enum { SLICE = SCU_TABLE_SIDE * SCU_TABLE_SIDE };

typedef struct {
    ScuColorTable *table;
    ScuTableSampler sample;
    void *context;
} Sampling;

static uint16_t level_of_node(const ScuColorTable *table, size_t node)
{
    double place = (double)node / (SCU_TABLE_SIDE - 1);
    return scu_sample16(table->takes_roots ? place * place : place);
}

static void sample_slice(void *context, size_t red)
{
    const Sampling *sampling = context;
    ScuColorTable *table = sampling->table;
    uint16_t rgb[SLICE][3];
    for (size_t i = 0; i < SLICE; i++) {
        rgb[i][0] = level_of_node(table, red);
        rgb[i][1] = level_of_node(table, i / SCU_TABLE_SIDE);
        rgb[i][2] = level_of_node(table, i % SCU_TABLE_SIDE);
    }
    sampling->sample(sampling->context, rgb, table->nodes + red * SLICE, SLICE);
}

ScuColorTable *scu_color_table_new(GBytes *from, ScuTableSampler sample, void *context)
{
    ScuColorTable *table = g_new0(ScuColorTable, 1);
    table->takes_roots = scu_color_convert((ScuColor){0.5, 0.5, 0.5}, from, NULL).g > 0.65;
    scu_parallel_for(SCU_TABLE_SIDE, sample_slice, &(Sampling){table, sample, context});
    return table;
}
