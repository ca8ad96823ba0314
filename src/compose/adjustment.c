#include "compose/adjustment.h"

#include "base/mix.h"

ScuAdjustment *scu_adjustment_new(void)
{
    ScuAdjustment *adjustment = g_new(ScuAdjustment, 1);
    *adjustment = (ScuAdjustment){g_array_new(false, false, sizeof(float)), .signature = 1};
    return adjustment;
}

void scu_adjustment_free(ScuAdjustment *adjustment)
{
    g_array_unref(adjustment->numbers);
    g_free(adjustment);
}

static void append(ScuAdjustment *adjustment, float number)
{
    adjustment->signature = scu_mix_number(adjustment->signature, number);
    g_array_append_val(adjustment->numbers, number);
}

void scu_adjustment_add_stage(ScuAdjustment *adjustment, ScuStage stage)
{
    adjustment->last_stage = adjustment->numbers->len;
    append(adjustment, stage);
    append(adjustment, 0);
}

void scu_adjustment_put(ScuAdjustment *adjustment, const double *settings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        append(adjustment, (float)settings[i]);
    g_array_index(adjustment->numbers, float, adjustment->last_stage + 1) += (float)count;
}

static bool is_plain(ScuToneLevels levels)
{
    return levels.black == 0 && levels.white == 1 && levels.gamma == 1 && levels.out_black == 0 &&
           levels.out_white == 1;
}

void scu_adjustment_add_levels(ScuAdjustment *adjustment, const ScuToneLevels levels[3])
{
    if (is_plain(levels[0]) && is_plain(levels[1]) && is_plain(levels[2]))
        return;
    bool bends = levels[0].gamma != 1 || levels[1].gamma != 1 || levels[2].gamma != 1;
    scu_adjustment_add_stage(adjustment, bends ? SCU_STAGE_LEVELS : SCU_STAGE_STRETCH);
    for (const ScuToneLevels *own = levels; own < levels + 3; own++)
        SCU_PUT_SETTINGS(adjustment, own->black, 1 / fmax(own->white - own->black, 1e-9),
                         1 / own->gamma, own->out_black, own->out_white - own->out_black);
}

static void put_stretch(ScuAdjustment *adjustment, ScuStretch stretch)
{
    SCU_PUT_SETTINGS(adjustment, stretch.start, stretch.steepness, stretch.gain[0], stretch.gain[1],
                     stretch.gain[2], stretch.gain[3]);
}

/* The channels go through their curves side by side, so the shorter ones are padded. */
void scu_adjustment_add_curves(ScuAdjustment *adjustment, const ScuCurve *const curves[3])
{
    static const ScuCurve diagonal = {1, 0, {{0, 1, {1}}}};
    int count = MAX(MAX(curves[0]->count, curves[1]->count), curves[2]->count);
    if (count == 0)
        return;
    scu_adjustment_add_stage(adjustment, SCU_STAGE_CURVES);
    SCU_PUT_SETTINGS(adjustment, count);
    for (int channel = 0; channel < 3; channel++)
        SCU_PUT_SETTINGS(adjustment, curves[channel]->count > 0 ? curves[channel]->first : 0);
    for (int i = 0; i < count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            const ScuCurve *curve = curves[channel]->count > 0 ? curves[channel] : &diagonal;
            put_stretch(adjustment, i < curve->count ? curve->stretches[i] : (ScuStretch){0});
        }
    }
}

void scu_adjustment_add_gradient_map(ScuAdjustment *adjustment, const ScuGradient *gradient)
{
    const float *first = gradient->first;
    scu_adjustment_add_stage(adjustment, SCU_STAGE_GRADIENT_MAP);
    SCU_PUT_SETTINGS(adjustment, gradient->count, first[SCU_R], first[SCU_G], first[SCU_B],
                     first[SCU_A]);
    for (int i = 0; i < gradient->count; i++)
        put_stretch(adjustment, gradient->stretches[i]);
}
