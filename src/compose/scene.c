#include "compose/scene.h"

#include "base/mix.h"
#include "compose/adjustment.h"
#include "compose/floating.h"

static uint64_t sign_color(ScuColor color)
{
    return scu_mix_number(
        scu_mix_number(scu_mix_number(scu_mix_number(0, color.r), color.g), color.b), color.a);
}

static uint64_t sign_blending(const ScuStep *step)
{
    const ScuBlending *how = &step->how;
    const float values[] = {step->kind,         how->blend,         how->atop,
                            how->opacity,       how->fill_opacity,  how->mask_unpainted,
                            how->mask_density,  how->tint[SCU_R],   how->tint[SCU_G],
                            how->tint[SCU_B],   how->tint[SCU_A],   how->mask_is_shape,
                            how->alpha_is_fill, how->kept_channels, how->in_linear_light,
                            how->in_text_gamma};
    uint64_t signature = step->adjustment ? step->adjustment->signature : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        signature = scu_mix_number(signature, values[i]);
    for (size_t i = 0; how->ranges && i < G_N_ELEMENTS(how->ranges->numbers); i++)
        signature = scu_mix_number(signature, how->ranges->numbers[i]);
    return signature;
}

static uint64_t mix_paint(uint64_t signature, uint64_t pixels, uint64_t mask)
{
    return scu_mix(scu_mix(signature, pixels), mask);
}

static uint64_t mix_floating(uint64_t signature, const ScuFloating *pixels, const ScuFloating *mask)
{
    if (!pixels && !mask)
        return signature;
    return mix_paint(signature, pixels ? pixels->revision : 0, mask ? mask->revision : 0);
}

bool scu_scene_is_hot(const ScuScene *scene, const ScuStep *step)
{
    return step->layer == scene->hot_layer || step->floating || step->floating_mask;
}

ScuScene *scu_scene_new(const ScuPlan *plan, ScuLayerId hot_layer)
{
    ScuScene *scene = g_new(ScuScene, 1);
    *scene = (ScuScene){plan, hot_layer, g_ptr_array_new(), g_new(uint64_t, plan->steps->len),
                        .cold = sign_color(plan->background)};
    uint64_t hot_paint = 0;
    for (guint i = 0; i < plan->steps->len; i++) {
        ScuStep *step = &g_array_index(plan->steps, ScuStep, i);
        uint64_t pixels = scu_tile_map_revision(step->pixels);
        uint64_t mask = scu_tile_map_revision(step->mask);
        scene->blendings[i] = sign_blending(step);
        if (scu_scene_is_hot(scene, step)) {
            g_ptr_array_add(scene->hot_steps, step);
            scene->hot_blending = scu_mix(scene->hot_blending, scene->blendings[i]);
            scene->cold = scu_mix(scene->cold, step->layer);
            hot_paint = mix_floating(mix_paint(hot_paint, pixels, mask), step->floating,
                                     step->floating_mask);
        } else {
            scene->cold = mix_paint(scu_mix(scene->cold, scene->blendings[i]), pixels, mask);
        }
    }
    scene->everything = scu_mix(scu_mix(scene->cold, scene->hot_blending), hot_paint);
    return scene;
}

void scu_scene_free(ScuScene *scene)
{
    g_ptr_array_unref(scene->hot_steps);
    g_free(scene->blendings);
    g_free(scene);
}

uint64_t scu_scene_sign_cold(const ScuScene *scene, ScuTilePos pos, int level)
{
    const GArray *steps = scene->plan->steps;
    uint64_t signature = sign_color(scene->plan->background);
    for (guint i = 0; i < steps->len; i++) {
        const ScuStep *step = &g_array_index(steps, ScuStep, i);
        if (scu_scene_is_hot(scene, step)) {
            signature = scu_mix(signature, step->layer);
            continue;
        }
        uint64_t pixels = scu_tile_map_block_revision(step->pixels, pos, level);
        if (pixels || step->kind != SCU_STEP_LAYER) {
            signature = mix_paint(scu_mix(signature, scene->blendings[i]), pixels,
                                  scu_tile_map_block_revision(step->mask, pos, level));
        }
    }
    return signature;
}

uint64_t scu_scene_sign_hot(const ScuScene *scene, ScuTilePos pos, int level)
{
    uint64_t signature = 0;
    for (guint i = 0; i < scene->hot_steps->len; i++) {
        const ScuStep *step = scene->hot_steps->pdata[i];
        signature = mix_paint(signature, scu_tile_map_block_revision(step->pixels, pos, level),
                              scu_tile_map_block_revision(step->mask, pos, level));
        signature = mix_paint(signature, scu_floating_block_revision(step->floating, pos, level),
                              scu_floating_block_revision(step->floating_mask, pos, level));
    }
    return signature;
}

uint64_t scu_scene_sign_ops(const ScuScene *scene, const ScuOp *ops, size_t count,
                            ScuColor background)
{
    const ScuStep *first_step = (const ScuStep *)scene->plan->steps->data;
    uint64_t signature = sign_color(background);
    for (size_t i = 0; i < count; i++) {
        const ScuOp *op = &ops[i];
        signature =
            scu_mix_number(signature ^ scene->blendings[op->step - first_step], op->opacity);
        signature = mix_paint(signature, scu_tile_revision(op->tile), scu_tile_revision(op->mask));
        signature = mix_floating(signature, op->floating, op->floating_mask);
    }
    return signature;
}
