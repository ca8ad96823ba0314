#include "document/planning.h"

#include "document/adjustment-layer.h"
#include "document/animation.h"
#include "document/layer-effects.h"

ScuBlending scu_layer_blending(const ScuLayer *layer)
{
    const ScuLayerProps *props = &layer->props;
    return (ScuBlending){
        .blend = props->blend,
        .opacity = (float)props->opacity,
        .fill_opacity = (float)props->fill_opacity,
        .mask_unpainted = (float)props->mask_unpainted,
        .mask_density = scu_layer_is_masked(layer) ? (float)props->mask_density : 0,
    };
}

void scu_layer_show_plainly(ScuLayer *layer)
{
    layer->props.visible = true;
    layer->props.blend = SCU_BLEND_NORMAL;
    layer->props.opacity = layer->props.fill_opacity = 1;
}

static ScuBlending only_mask(ScuBlending how)
{
    how.blend = SCU_BLEND_NORMAL;
    how.opacity = how.fill_opacity = 1;
    return how;
}

/* A group that takes part in clipping needs an alpha of its own, and so cannot pass through. */
static ScuBlending isolated(ScuBlending how)
{
    if (how.blend == SCU_BLEND_PASS_THROUGH)
        how.blend = SCU_BLEND_NORMAL;
    return how;
}

static void add_children(ScuPlan *plan, const ScuLayer *group, int first, int end)
{
    if (first < end)
        scu_plan_add_layers(plan, (const ScuLayer **)group->children->pdata + first, end - first);
}

void scu_plan_add_children(ScuPlan *plan, const ScuLayer *group)
{
    add_children(plan, group, 0, scu_layer_child_count(group));
}

static void add_adjustment(ScuPlan *plan, const ScuLayer *layer, ScuBlending how)
{
    const ScuAdjustment *adjustment = scu_layer_compiled_adjustment(layer);
    how.atop = true;
    if (adjustment)
        scu_plan_add(plan,
                     (ScuStep){SCU_STEP_ADJUST, how, .mask = layer->mask, .layer = layer->id,
                               .floating_mask = layer->floating_mask, .adjustment = adjustment});
}

static void add_layer(ScuPlan *plan, const ScuLayer *layer, ScuBlending how)
{
    if (layer->kind == SCU_LAYER_ADJUSTMENT) {
        add_adjustment(plan, layer, how);
        return;
    }
    if (!layer->children) {
        if (layer->pixels || layer->floating)
            scu_plan_add(plan, (ScuStep){SCU_STEP_LAYER, isolated(how), layer->pixels, layer->mask,
                                         layer->id, layer->floating, layer->floating_mask});
        return;
    }
    bool needs_frame = how.blend != SCU_BLEND_PASS_THROUGH || how.opacity < 1 ||
                       how.fill_opacity < 1 || how.mask_density > 0;
    if (needs_frame)
        scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, how, .layer = layer->id});
    scu_plan_add_children(plan, layer);
    if (needs_frame)
        scu_plan_add(plan, (ScuStep){SCU_STEP_POP, how, .mask = layer->mask, .layer = layer->id,
                                     .floating_mask = layer->floating_mask});
}

static void add_clipped(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    for (int i = 0; i < count; i++) {
        ScuBlending how = isolated(scu_layer_blending(layers[i]));
        how.atop = true;
        if (layers[i]->props.visible && scu_layer_shows_effects(layers[i]))
            scu_plan_add_with_effects(plan, layers + i, 1, true);
        else if (layers[i]->props.visible)
            add_layer(plan, layers[i], how);
    }
}

/* An adjustment has no paint to clip to, so its mask and opacity hold back the whole run. */
static void add_adjusted_clipping(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    const ScuLayer *base = layers[0];
    ScuBlending whole = scu_layer_blending(base);
    ScuBlending own = {whole.blend, .opacity = 1, .fill_opacity = 1};
    whole.blend = SCU_BLEND_PASS_THROUGH;
    scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, whole, .layer = base->id});
    add_adjustment(plan, base, own);
    add_clipped(plan, layers + 1, count - 1);
    scu_plan_add(plan, (ScuStep){SCU_STEP_POP, whole, .mask = base->mask, .layer = base->id,
                                 .floating_mask = base->floating_mask});
}

/* The base goes into a frame through its mask, the others keep that frame's alpha, and the frame is
 * blended as the base would have been. */
static void add_clipping(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    const ScuLayer *base = layers[0];
    ScuBlending whole = isolated(scu_layer_blending(base));
    scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, whole, .layer = base->id});
    add_layer(plan, base, only_mask(whole));
    add_clipped(plan, layers + 1, count - 1);
    whole.mask_density = 0;
    scu_plan_add(plan, (ScuStep){SCU_STEP_POP, whole, .layer = base->id});
}

void scu_plan_add_layers(ScuPlan *plan, const ScuLayer *const *layers, int count)
{
    for (int base = 0, end; base < count; base = end) {
        bool clips = false;
        for (end = base + 1; end < count && layers[end]->props.clip; end++)
            clips |= layers[end]->props.visible;
        if (!layers[base]->props.visible)
            continue;
        if (scu_layer_shows_effects(layers[base]))
            scu_plan_add_with_effects(plan, layers + base, clips ? end - base : 1, false);
        else if (clips && layers[base]->kind == SCU_LAYER_ADJUSTMENT)
            add_adjusted_clipping(plan, layers + base, end - base);
        else if (clips)
            add_clipping(plan, layers + base, end - base);
        else
            add_layer(plan, layers[base], scu_layer_blending(layers[base]));
    }
}

void scu_plan_add_alone(ScuPlan *plan, const ScuLayer *layer, bool masked)
{
    if (layer->kind != SCU_LAYER_ADJUSTMENT)
        add_layer(plan, layer, masked ? only_mask(scu_layer_blending(layer)) : SCU_PLAIN_BLENDING);
}

ScuPlan *scu_layer_plan(const ScuLayer *layer, bool masked)
{
    ScuPlan *plan = scu_plan_new((ScuColor){0});
    scu_plan_add_alone(plan, layer, masked);
    return plan;
}

ScuPlan *scu_mask_plan(const ScuLayer *layer)
{
    double grey = layer->props.mask_unpainted;
    ScuPlan *plan = scu_plan_new((ScuColor){grey, grey, grey, 1});
    scu_plan_add(plan,
                 (ScuStep){SCU_STEP_LAYER, SCU_PLAIN_BLENDING, layer->mask, .layer = layer->id});
    return plan;
}

static void add_frame(ScuPlan *plan, const ScuDocument *document, ScuLayerId frame)
{
    int base = scu_document_top_index(document, frame);
    add_children(plan, document->root, base, scu_clipping_end(document->root, base));
}

/* The farthest first, and the faintest. */
static void add_onion_skins(ScuPlan *plan, const ScuDocument *document, const GPtrArray *frames,
                            int shown)
{
    const ScuAnimation *animation = &document->canvas.animation;
    int count = animation->onion_count;
    for (int distance = count; distance > 0; distance--) {
        for (int index = shown - distance; index <= shown + distance; index += 2 * distance) {
            if (index < 0 || index >= (int)frames->len)
                continue;
            ScuLayerId frame = scu_layer_id(frames->pdata[index]);
            ScuColor tint = index < shown ? animation->onion_before : animation->onion_after;
            ScuBlending ghost = {
                .opacity = (float)(animation->onion_opacity * (count + 1 - distance) / count),
                .fill_opacity = 1,
                .tint = {(float)tint.r, (float)tint.g, (float)tint.b, (float)tint.a},
            };
            scu_plan_add(plan, (ScuStep){SCU_STEP_PUSH, ghost, .layer = frame});
            add_frame(plan, document, frame);
            scu_plan_add(plan, (ScuStep){SCU_STEP_POP, ghost, .layer = frame});
        }
    }
}

static void add_fixed_background(ScuPlan *plan, const ScuDocument *document)
{
    add_children(plan, document->root, 0, scu_animation_first_index(document));
}

static void add_fixed_foreground(ScuPlan *plan, const ScuDocument *document)
{
    add_children(plan, document->root, scu_animation_end_index(document),
                 scu_layer_child_count(document->root));
}

ScuPlan *scu_document_frame_plan(const ScuDocument *document, ScuLayerId frame)
{
    ScuPlan *plan = scu_plan_new(document->canvas.background);
    add_fixed_background(plan, document);
    add_frame(plan, document, frame);
    add_fixed_foreground(plan, document);
    return plan;
}

ScuPlan *scu_document_plan(const ScuDocument *document, ScuPlanPurpose purpose)
{
    ScuPlan *plan =
        scu_plan_new(purpose == SCU_PLAN_PAINT_ONLY ? (ScuColor){0} : document->canvas.background);
    if (!document->canvas.animation.enabled) {
        scu_plan_add_children(plan, document->root);
        return plan;
    }
    g_autoptr(GPtrArray) frames = scu_animation_frames(document);
    add_fixed_background(plan, document);
    if (frames->len > 0) {
        int shown = scu_animation_active_frame(document, frames);
        if (purpose == SCU_PLAN_SCREEN)
            add_onion_skins(plan, document, frames, shown);
        add_frame(plan, document, scu_layer_id(frames->pdata[shown]));
    }
    add_fixed_foreground(plan, document);
    return plan;
}
