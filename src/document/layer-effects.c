#include "document/layer-effects.h"

#include "document/sources.h"
#include "io/values.h"

static void *parse(json_object *list, GError **error)
{
    return scu_effects_parse(list, error);
}

static void release(void *effects)
{
    scu_effects_unref(effects);
}

const ScuMemberKind scu_effects_member = {"effects", .is_required = true, parse, release};

const ScuEffects *scu_layer_effects(const ScuLayer *layer)
{
    return scu_extras_parsed(&layer->extras, &scu_effects_member);
}

json_object *scu_layer_effects_to_json(const ScuLayer *layer)
{
    return scu_extras_to_json(&layer->extras, scu_effects_member.name);
}

bool scu_layer_shows_effects(const ScuLayer *layer)
{
    bool can_show = layer->props.effects_enabled && layer->kind != SCU_LAYER_ADJUSTMENT;
    const ScuEffects *effects = can_show ? scu_layer_effects(layer) : NULL;
    for (int i = 0; effects && i < effects->count; i++) {
        if (effects->effects[i].enabled)
            return true;
    }
    return false;
}

bool scu_effects_replace_paint(const ScuLayer *layer)
{
    const ScuEffects *effects = scu_layer_shows_effects(layer) ? scu_layer_effects(layer) : NULL;
    for (int i = 0; effects && i < effects->count; i++) {
        if (effects->effects[i].enabled && scu_effect_replaces_paint(effects->effects[i].kind))
            return true;
    }
    return false;
}

bool scu_effects_blend_with_backdrop(const ScuLayer *layer)
{
    const ScuEffects *effects = scu_layer_shows_effects(layer) ? scu_layer_effects(layer) : NULL;
    for (int i = 0; effects && i < effects->count; i++) {
        const ScuEffect *effect = &effects->effects[i];
        if (effect->enabled &&
            (effect->blend != SCU_BLEND_NORMAL || effect->shadow_blend != SCU_BLEND_NORMAL))
            return true;
    }
    return false;
}

bool scu_layer_set_effects(ScuLayer *layer, json_object *list, GError **error)
{
    if (!scu_extras_set(&layer->extras, scu_effects_member.name,
                        scu_json_length(list) > 0 ? list : NULL, error))
        return false;
    scu_extras_attach(&layer->extras, SCU_EFFECTS_SOURCE, NULL, SCU_ATTACHED_ALWAYS);
    return true;
}

bool scu_layer_effects_follow(ScuLayer *layer, const ScuMatrix *matrix, GError **error)
{
    layer->props.mask_feather =
        MIN(layer->props.mask_feather * scu_length_factor(matrix), SCU_MAX_MASK_FEATHER);
    g_autoptr(json_object) list = scu_layer_effects_to_json(layer);
    scu_effects_follow(list, matrix);
    return !list || scu_layer_set_effects(layer, list, error);
}
